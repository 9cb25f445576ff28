"""How every command behaves: help that opens with examples, `--json`, and refusals."""

from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from companion.cli.output import MOST_SKIPPED_NAMED, print_json, refusal_lines, say
from companion.core.problems import Refusal


def json_option() -> TyperOption:
    def remember(ctx: Any, parameter: Any, is_set: bool) -> None:
        ctx.meta["json"] = is_set or ctx.meta.get("json")

    return TyperOption(
        param_decls=["--json"],
        is_flag=True,
        expose_value=False,
        callback=remember,
        help="Print one JSON object.",
    )


def examples_and_text(command: Any) -> tuple[list[str], str]:
    examples, _, text = command.help.partition("\n\n")
    return examples.splitlines(), text


def summary_of(command: Any) -> str:
    return " ".join(examples_and_text(command)[1].partition("\n\n")[0].split())


def _refuse(command: Any, ctx: Any, refusal: Refusal) -> typer.Exit:
    # A file that was skipped may be why something was not found.
    skipped = ctx.meta["book"].skipped if "book" in ctx.meta else []
    problems = [*refusal.problems, *skipped[:MOST_SKIPPED_NAMED]]
    if ctx.meta.get("json"):
        print_json({"problems": [problem.as_json() for problem in problems]})
    else:
        can_force = refusal.can_be_forced and "force" in ctx.params
        lines = refusal_lines(
            problems,
            outcome="Nothing was saved." if hasattr(command.callback, "changes_book") else "",
            way_out="To keep it as it is, add --force." if can_force else "",
            numbered="number" in ctx.params,
        )
        say(*lines, err=True)
    return typer.Exit(refusal.exit_code)


class _SharedBehaviour:
    """Click is vendored and private, so its own types appear here as Any."""

    def format_help(self: Any, ctx: Any, formatter: Any) -> None:
        examples, text = examples_and_text(self)
        with formatter.section("Examples" if len(examples) > 1 else "Example"):
            formatter.write("".join(f"  {example}\n" for example in examples))
        formatter.write_paragraph()
        formatter.write_text(text)
        formatter.write_paragraph()
        self.format_usage(ctx, formatter)
        self.format_options(ctx, formatter)

    def get_short_help_str(self, limit: int = 0) -> str:
        return summary_of(self)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)  # type: ignore[misc]
        except Refusal as refusal:
            raise _refuse(self, ctx, refusal) from None


class Command(_SharedBehaviour, TyperCommand):
    pass


class Group(_SharedBehaviour, TyperGroup):
    pass
