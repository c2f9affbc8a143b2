"""whoasks report"""

import sys
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from whoasks import dates
from whoasks.cli import options
from whoasks.vocabulary import UserError

_DAYS_AGO = {"today": 0, "yesterday": 1}


class Format(StrEnum):
    HTML = "html"
    JSON = "json"
    CSV = "csv"


def report(
    first: Annotated[
        str | None,
        typer.Option(
            "--from",
            metavar="DAY",
            help="The first day, in UTC, such as 2027-03-01. A month, 2027-03, works too.",
            show_default="the earliest",
        ),
    ] = None,
    last: Annotated[
        str | None,
        typer.Option("--to", metavar="DAY", help="The last day, included.", show_default="today"),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output",
            "-o",
            metavar="FILE",
            help="The file to write, or - for standard output.",
            show_default="whoasks-report-FROM-to-TO.html",
        ),
    ] = None,
    form: Annotated[
        Format | None,
        typer.Option("--format", case_sensitive=False, show_default="by the file's ending"),
    ] = None,
    redis_url: options.RedisUrl = None,
    data_dir: options.DataDir = options.DEFAULT_DATA_DIR,
) -> None:
    """Write the findings, coverage and method for a range of days, as HTML, JSON or CSV."""
    from whoasks.admin.report import build, render  # its templates are slow to import

    form = form or _format_of(output)
    since = days_in(first, "--from")[0] if first else None
    until = days_in(last, "--to")[1] if last else None
    built = options.with_store(redis_url, data_dir, lambda store: build(store, since, until))
    data = render(built, form).encode()
    if str(output) == "-":
        sys.stdout.buffer.write(data)
        return
    output = output or Path(f"whoasks-report-{built.first}-to-{built.last}.{form}")
    try:
        output.write_bytes(data)
    except OSError as error:
        raise UserError(f"{output}: cannot write it: {error.strerror}.") from None
    empty = "" if built.days else " Nothing was measured on those days."
    typer.echo(f"Wrote {output}, for {built.first} to {built.last}.{empty}", err=True)


def _format_of(output: Path | None) -> Format:
    if output is None or str(output) == "-" or output.suffix.lower() == ".htm":
        return Format.HTML
    with suppress(ValueError):
        return Format(output.suffix.lower()[1:])
    raise UserError(
        f"{output}: end the name in .html, .json or .csv, or give --format. "
        "For a PDF, print the HTML file from a browser."
    )


def days_in(typed: str, flag: str) -> tuple[date, date]:
    if (ago := _DAYS_AGO.get(typed.strip().lower())) is not None:
        typed = str(datetime.now(UTC).date() - timedelta(ago))
    try:
        return dates.days_in(typed)
    except ValueError as error:
        raise UserError(f"{flag} {error}.") from None
