"""The files that the console hands out, under names that say what they hold."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, timedelta

from fastapi.responses import Response

from whoasks import dates
from whoasks.admin.console.pages import HEADERS
from whoasks.admin.report import Report
from whoasks.admin.report.content import day_of
from whoasks.admin.snapshot import Snapshot
from whoasks.vocabulary import Series, UserError

MOST_DAYS = 366
_USUAL_DAYS = 30
_TYPES = {"html": "text/html", "json": "application/json", "csv": "text/csv"}
_LONGEST_PART = 32  # characters of each name in a file's name


def series_file(kind: str, series: Series, snapshot: Snapshot, lines: bytes) -> Response:
    where = series.app, series.model, series.source, series.topic, series.measure
    parts = kind, *where, series.group, "vs", series.versus, str(_today())
    # Only these characters are safe both in a header and on every file system.
    safe = (re.sub(r"[^A-Za-z0-9.]+", "-", part).strip("-.")[:_LONGEST_PART] for part in parts)
    name = "-".join(filter(None, safe))
    return _file(f"{name}.jsonl", "application/jsonl", lines, simulated=snapshot.config.simulated)


def report_file(report: Report, form: str, text: bytes) -> Response:
    name = f"report-{report.first}-to-{report.last}.{form}"
    return _file(name, _TYPES[form], text, simulated=report.simulated)


def report_fields(query: Mapping[str, str], installed: float = 0) -> dict[str, str]:
    """The days before whoasks was installed are not offered, since they would count as blind."""
    first = max(_today() - timedelta(_USUAL_DAYS - 1), day_of(installed))
    usual = {"from": str(first), "to": str(_today())}
    return {key: query.get(key) or value for key, value in (usual | {"format": "html"}).items()}


def asked_report(query: Mapping[str, str]) -> tuple[date, date, str]:
    """The first day, the last day and the format. Raises UserError."""
    fields, today = report_fields(query), _today()
    try:
        first, last = dates.days_in(fields["from"])[0], dates.days_in(fields["to"])[1]
    except ValueError as error:
        raise UserError(f"{error}.") from None
    if fields["format"] not in _TYPES:
        raise UserError(f"The format is one of: {', '.join(_TYPES)}.")
    if first > today:
        raise UserError(f"{first} is in the future. Days are in UTC, where it is {today}.")
    if first > last:
        raise UserError(f"The first day, {first}, is after the last, {last}. Swap them.")
    if (min(last, today) - first).days >= MOST_DAYS:
        raise UserError(f"That is over {MOST_DAYS} days. For more, run `whoasks report`.")
    return first, last, fields["format"]


def _file(name: str, media_type: str, body: bytes, *, simulated: bool) -> Response:
    name = f"{'simulated-' * simulated}whoasks-{name}"
    headers = HEADERS | {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(body, headers=headers, media_type=media_type)


def _today() -> date:
    return datetime.now(UTC).date()
