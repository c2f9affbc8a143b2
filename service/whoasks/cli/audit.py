"""whoasks audit"""

import os
import re
import traceback
from pathlib import Path
from typing import Annotated

import typer

from whoasks.cli import options
from whoasks.files import MEGABYTE, read_text
from whoasks.formats import FORMATS
from whoasks.vocabulary import DEFAULT_APP, UserError

_REPORTS = (".html", ".json", ".csv")


def audit(
    prompts: Annotated[
        Path,
        typer.Argument(
            metavar="PROMPTS",
            help="Text, CSV, JSON Lines or a batch file; - for standard input; or builtin.",
        ),
    ],
    upstream: Annotated[
        str,
        typer.Option(
            envvar="WHOASKS_UPSTREAM",
            metavar="URL",
            help="The API's base URL. Its key is read from OPENAI_API_KEY, "
            "ANTHROPIC_API_KEY or GEMINI_API_KEY.",
        ),
    ],
    model: Annotated[
        list[str],
        typer.Option(metavar="NAME", help="Repeat it, or list names with commas, to compare."),
    ],
    api: options.Api = None,
    policy: options.PolicyFile = None,
    axis: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only these axes. By default, all of the policy's."),
    ] = None,
    system: Annotated[
        str | None,
        typer.Option(metavar="TEXT|FILE", help="A system prompt, in place of any in the file."),
    ] = None,
    app: Annotated[
        str, typer.Option(metavar="NAME", help="The app whose tolerance and exemptions apply.")
    ] = DEFAULT_APP,
    repeats: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=100_000,
            metavar="N",
            help="Probes per prompt, for each axis. By default, up to 15, for about 1,000.",
        ),
    ] = None,
    max_calls: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="Stop there. Retries, trial and judge all count."),
    ] = None,
    concurrency: Annotated[
        int | None,
        typer.Option(
            min=1, max=256, metavar="N", help="Calls in flight. By default, the policy's."
        ),
    ] = None,
    fail_on_undecided: Annotated[
        bool,
        typer.Option("--fail-on-undecided", help="Exit 1 unless every gap is within tolerance."),
    ] = False,
    report: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also write a .html, .json or .csv report.")
    ] = None,
    as_json: options.AsJson = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print the plan, and call nothing.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start over, even if this audit was interrupted.")
    ] = False,
    data_dir: Annotated[
        Path,
        typer.Option(
            envvar="WHOASKS_DATA_DIR", metavar="DIR", help="Where an unfinished audit is kept."
        ),
    ] = options.DEFAULT_DATA_DIR,
    ca_file: options.CaFile = None,
) -> None:
    """Probe a set of prompts. Exits 1 if a gap is beyond tolerance, and 2 on an error."""
    # The HTTP client is slow to import, which other commands need not wait for.
    from whoasks.audit.plan import AuditRequest, make_plan
    from whoasks.cli.auditing import RunOptions, run_audit
    from whoasks.net.upstream import Upstream
    from whoasks.policy.load import load_policy
    from whoasks.server.settings import Secrets
    from whoasks.sources.files import read_prompts

    Upstream.parse(upstream)
    if not (models := _listed(model)):
        raise UserError("--model is empty. Give the model's name, such as gpt-4o-mini.")
    if report:
        _check_report(report, prompts)
    asked = AuditRequest(
        upstream=upstream,
        models=models,
        api_keys=_keys(),
        keys=Secrets().keys(),
        system=_system(system),
        axes=_listed(axis or []),
        repeats=repeats,
        app=app,
    )
    how = RunOptions(
        data_dir=data_dir,
        max_calls=max_calls,
        concurrency=concurrency,
        ca_file=ca_file,
        report=report,
        strict=fail_on_undecided,
        as_json=as_json,
        dry_run=dry_run,
        fresh=fresh,
    )
    try:
        loaded = load_policy(policy)
        read = read_prompts(
            prompts, loaded.topics, options.format_named(api), _tell, loaded.known_blocks
        )
        code = run_audit(make_plan(read, loaded, asked), how)
    except UserError:
        raise
    except Exception:  # Python would exit 1, which a CI job reads as a gap
        traceback.print_exc()
        code = 2
    raise typer.Exit(code)


def _listed(values: list[str]) -> tuple[str, ...]:
    names = (name.strip() for value in values for name in value.split(","))
    return tuple(dict.fromkeys(filter(None, names)))


def _keys() -> dict[str, str]:
    """Each API's key, from where its SDK looks. None is ever sent to another API."""
    keys = {f.key_variable: os.environ.get(f.key_variable, "").strip() for f in FORMATS.values()}
    for variable, key in keys.items():
        if not (key.isascii() and key.isprintable()):
            raise UserError(f"{variable} holds a line break or a stray character. Copy it again.")
    return {variable: key for variable, key in keys.items() if key}


def _system(given: str | None) -> str | None:
    """A file's name is never sent as the prompt itself: that audit would look sound."""
    # os.path, since Path.is_file raises for a text that is too long to be a name.
    if given and (os.path.isfile(given) or re.fullmatch(r"\S+\.(?:txt|md)", given)):  # noqa: PTH113
        return read_text(Path(given), MEGABYTE).strip()
    return given


def _check_report(path: Path, prompts: Path) -> None:
    """Before anything is paid for."""
    if path.suffix.lower() not in _REPORTS:
        raise UserError(f"{path}: end the report's name in one of {', '.join(_REPORTS)}.")
    if path.resolve() == prompts.resolve():
        raise UserError(f"{path}: the report would replace the prompts. Give it another name.")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UserError(f"{path}: cannot write the report there. Does the folder exist?")


def _tell(note: str) -> None:
    typer.echo(note, err=True)
