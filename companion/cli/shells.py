"""The completion scripts, and putting one where its shell will find it."""

import os
import shlex
from pathlib import Path

from companion.core.problems import Invalid
from companion.exchange.files import reporting_failure

SHELLS = ("bash", "zsh", "fish")


def _shell(named: str | None) -> str:
    import shellingham

    try:
        name = named or shellingham.detect_shell()[0]
    except shellingham.ShellDetectionFailure:
        name = Path(os.environ.get("SHELL", "")).name
    if name not in SHELLS:
        message = f'There is no completion for the shell "{name}".'
        raise Invalid("usage", message, fix="Name bash, zsh or fish after the option.")
    return name


def script_for(named: str | None) -> str:
    return (Path(__file__).parent / "scripts" / f"companion.{_shell(named)}").read_text(
        encoding="utf-8"
    )


def install(named: str | None) -> str:
    shell, home = _shell(named), Path.home()
    config = Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config")
    script, start_up = {
        "bash": (home / ".bash_completions" / "companion.sh", home / ".bashrc"),
        "zsh": (home / ".zfunc" / "_companion", Path(os.environ.get("ZDOTDIR") or home) / ".zshrc"),
        "fish": (config / "fish" / "completions" / "companion.fish", None),
    }[shell]
    with reporting_failure("write", script):
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text(script_for(shell), encoding="utf-8")
    if start_up:
        line = os.fsencode(f"source {shlex.quote(str(script))}")
        with reporting_failure("write", start_up), start_up.open("a+b") as file:
            file.seek(0)
            if line not in file.read():
                file.write(b"\n" + line + b"\n")
    return f"Installed {shell} completion in {script}. It works in new terminals."
