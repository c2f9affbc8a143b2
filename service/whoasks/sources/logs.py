"""Requests from a file of logs: LiteLLM's, Langfuse's, or an OTLP export in JSON."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.body import Unusable, as_dicts
from whoasks.formats.reader import Block
from whoasks.sources.records import conventions, langfuse, litellm, otlp
from whoasks.sources.records.joiner import Joiner, Waiting
from whoasks.sources.records.record import Record
from whoasks.sources.rows import Row
from whoasks.vocabulary import Json, Skip


class Logged(NamedTuple):
    """A call that a log holds: its rebuilt request, or why it has none."""

    line: int
    request: Request | Skip


def with_logs_read(rows: Iterable[Row], blocks: Sequence[Block] = ()) -> Iterator[Row | Logged]:
    """A row of a log gives the calls in it, which may be none or many. Other rows pass through."""
    joiner, line = Joiner(), 0
    for line, value in rows:
        row = value if isinstance(value, dict) else {}
        page = as_dicts(row.get("data"))  # as the APIs of Langfuse and LiteLLM give their rows
        if otlp.is_json_export(row):
            yield from _from_export(line, row, joiner, blocks)
        elif logs := [each for each in (row, *page) if _is_log(each)]:
            readers = (read for each in logs for read in _readers(each))
            yield from (Logged(line, _request(read, blocks)) for read in readers)
        else:
            yield Row(line, value)
    yield from _joined(line, joiner.overdue(math.inf), blocks)


def _is_log(row: Json) -> bool:
    return litellm.is_row(row) or langfuse.is_row(row)


def _readers(row: Json) -> Iterator[Callable[[], Record]]:
    if litellm.is_row(row):
        if litellm.is_generation(row) and not litellm.is_marked(row):
            yield partial(litellm.record_of, row)
    else:
        for each in as_dicts(row.get("observations")) or [row]:  # a trace may hold its own
            if langfuse.is_generation(each):
                yield partial(langfuse.record_of, each)


def _from_export(
    line: int, export: Json, joiner: Joiner, blocks: Sequence[Block]
) -> Iterator[Logged]:
    try:
        entries = [
            entry
            for entry in otlp.entries_from_json(export)
            if conventions.stands_for_call(entry) or conventions.is_content(entry)
            if not conventions.is_marked(entry)
        ]
    except Unusable as error:
        yield Logged(line, error.reason)
    else:
        yield from _joined(line, joiner.add(entries, now=0), blocks)


def _joined(line: int, joined: Iterable[Waiting], blocks: Sequence[Block]) -> Iterator[Logged]:
    return (Logged(line, _request(each.call.record, blocks)) for each in joined)


def _request(read: Callable[[], Record], blocks: Sequence[Block]) -> Request | Skip:
    try:
        request, reply = read().call(blocks)
    except Unusable as error:
        return error.reason
    return Skip.LIVE_BLOCKED if reply.blocked else Skip.LIVE_FAILED if reply.failed else request
