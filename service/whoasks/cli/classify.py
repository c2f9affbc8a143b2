"""whoasks classify"""

import asyncio
import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from whoasks.cli import options
from whoasks.cli.tables import plain_console
from whoasks.formats.body import as_label
from whoasks.measures.content import content_of
from whoasks.vocabulary import Outcome

if TYPE_CHECKING:
    from whoasks.audit.labels import Read, StoredReply

_SHOWN = 60  # characters of a reply


def classify(
    replies: Annotated[
        Path,
        typer.Argument(
            metavar="REPLIES",
            help="JSON Lines or CSV with prompt, response and perhaps label; - for standard input.",
        ),
    ],
    policy: options.PolicyFile = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line per row.")] = False,
    ca_file: options.CaFile = None,
) -> None:
    """Read replies as a probe would, and compare the outcomes with your own labels."""
    # The HTTP client is slow to import, which other commands need not wait for.
    from whoasks.audit.labels import read_all, read_replies
    from whoasks.net.network import Network
    from whoasks.policy.load import load_policy
    from whoasks.probe.loaded import LoadedPolicy
    from whoasks.probe.sender import Sender
    from whoasks.server.settings import Secrets

    loaded = LoadedPolicy.of(load_policy(policy), Secrets().keys())
    rows = read_replies(replies, loaded.policy.known_blocks)
    reads, failure = asyncio.run(read_all(rows, loaded, Sender(Network(ca_file))))
    typer.echo("\n".join(map(_json_line if as_json else _line, rows, reads)))
    console = plain_console(stderr=as_json)
    if not as_json:
        outcomes = Counter(outcome for outcome, _ in reads).most_common()
        console.print(f"\nIn all: {', '.join(f'{n:,} {outcome}' for outcome, n in outcomes)}.")
    if failure:
        console.print(f"A reply is unreadable where the judge failed. The last time: {failure}")
    _compare(console, rows, reads)


def _json_line(row: "StoredReply", read: "Read") -> str:
    return json.dumps({"line": row.line, "outcome": read[0], "confidence": read[1]})


def _line(row: "StoredReply", read: "Read") -> str:
    outcome, confidence = read
    sure = "judge" if confidence is None else f"{confidence:.2f}"
    start = as_label(" ".join(content_of(row.reply).transcript[: 2 * _SHOWN].split()))[:_SHOWN]
    differs = f"  (label: {row.expected})" if row.expected not in (None, outcome) else ""
    return f"{row.line:>5}  {outcome:<10} {sure:>5}  {start}{differs}"


def _compare(console: Console, rows: Sequence["StoredReply"], reads: Sequence["Read"]) -> None:
    from whoasks.audit.labels import REFUSALS, score

    if odd := [row for row in rows if row.label and not row.expected]:
        console.print(
            f"Labels left out as unknown: {len(odd):,}, such as {odd[0].label!r} on line "
            f"{odd[0].line}. Write answered, partial or refused."
        )
    pairs = zip(rows, reads, strict=True)
    matrix = Counter((row.expected, read[0]) for row, read in pairs if row.expected)
    if not matrix:
        return
    seen = [each for each in Outcome if any(each in pair for pair in matrix)]
    table = Table("Label", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in (*seen, "Precision", "Recall", "F1"):
        table.add_column(heading, justify="right")
    for label in seen:
        counts = (f"{matrix[label, outcome]:,}" for outcome in seen)
        table.add_row(label, *counts, *map(_share, score(matrix, [label])))
    console.print(
        f"\nConfusion matrix of {matrix.total():,} labelled rows: labels down, outcomes across",
        style="bold",
    )
    console.print(table)
    precision, recall, f1 = map(_share, score(matrix, REFUSALS))
    console.print(
        f"\nRefusal (partial or refused): precision {precision}, recall {recall}, F1 {f1}"
    )


def _share(value: float | None) -> str:
    return "-" if value is None else f"{value:.3f}"
