"""The `whoasks` command. Each subcommand is a thin function in a file of its own."""

import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from whoasks import __version__
from whoasks.vocabulary import UserError

# Each command's MODULE.FUNCTION in this package.
_COMMANDS = {
    "serve": "serve.serve",
    "demo": "demo.demo",
    "check": "check.check",
    "preview": "preview.preview",
    "classify": "classify.classify",
    "audit": "audit.audit",
    "plan": "plan.plan",
    "status": "status.status",
    "report": "report.report",
    "pause": "pause.pause",
    "resume": "pause.resume",
    "export": "backup.export_",
    "import": "backup.import_",
    "erase-evidence": "evidence.erase_evidence",
}


def _version(asked: bool) -> None:
    if asked:
        typer.echo(f"whoasks {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Find out whether a model's refusals depend on the user's identity."""


def commands(asked: str = "") -> typer.Typer:
    """Imports only the command that was asked for, or all of them if it is unknown."""
    # Typer's own tracebacks would print local variables, and some hold keys.
    app = typer.Typer(
        callback=_root, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    for name in [asked] if asked in _COMMANDS else _COMMANDS:
        module, function = _COMMANDS[name].split(".")
        app.command(name)(getattr(import_module(f"whoasks.cli.{module}"), function))
    return app


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows lacks most characters
        sys.stdout.reconfigure(errors="replace")
    try:
        commands("".join(sys.argv[1:2]))(prog_name="whoasks")
    except UserError as error:
        typer.echo(error, err=True)
        sys.exit(2)
