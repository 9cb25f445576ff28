"""Rewrites the generated files. Run from the project's root: python -m scripts.generate"""

from pathlib import Path

import typer

from companion.cli.app import MODULES, root_command
from companion.cli.shells import script_for

ROOT = Path(__file__).parent.parent
COMPLETIONS = {"bash": "companion.bash", "zsh": "_companion", "fish": "companion.fish"}


def _sections(command, context):
    yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
    for name in MODULES if context.parent is None else getattr(command, "commands", ()):
        subcommand = command.get_command(context, name)
        yield from _sections(subcommand, typer.Context(subcommand, context, name))


def command_reference():
    root = root_command()
    context = typer.Context(root, info_name="companion", terminal_width=96, **root.context_settings)
    heading = (
        "# Commands\n\nThe help of every command, written here by `python -m scripts.generate`.\n"
    )
    return "\n".join([heading, *_sections(root, context)])


def generated_files():
    scripts = {
        ROOT / "completions" / name: script_for(shell) for shell, name in COMPLETIONS.items()
    }
    return {ROOT / "docs" / "commands.md": command_reference(), **scripts}


if __name__ == "__main__":
    for path, text in generated_files().items():
        path.write_text(text, encoding="utf-8")
