"""whoasks status"""

import json
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

import typer

from whoasks.admin.console.coverage import start_of
from whoasks.admin.documents import gaps_document
from whoasks.admin.sentences import decisions_left_out, skip_advice, without_text
from whoasks.admin.snapshot import Snapshot, read_snapshot
from whoasks.admin.spending import amount, by_app, costing, percent, totals
from whoasks.cli import options
from whoasks.cli.tables import plain_console, show_findings
from whoasks.store.protocol import Store
from whoasks.vocabulary import Counts, under

_UNITS = {"calls": "calls", "tokens": "tokens", "money": "in money"}


def status(
    redis_url: options.RedisUrl = None,
    data_dir: options.DataDir = options.DEFAULT_DATA_DIR,
    as_json: options.AsJson = False,
) -> None:
    """Show every gap, and what was probed, skipped and spent."""
    snapshot, coverage = options.with_store(redis_url, data_dir, _read)
    if as_json:
        typer.echo(
            json.dumps(gaps_document(snapshot.findings, simulated=snapshot.config.simulated))
        )
        return
    console = plain_console()
    if snapshot.paused:
        console.print(f"Probing is paused: {snapshot.paused} Run `whoasks resume`.", style="bold")
    for each in snapshot.failing:
        title = f"Shadows for {each.app} / {each.model} keep failing, so it is not measured."
        console.print(f"{title} {each.cause} {each.advice}\n", style="bold")
    show_findings(console, snapshot.findings, snapshot.config)
    console.print("\nLast 24 hours", style="bold")
    for line in (*_coverage(coverage), *_failures(snapshot), *_budget(snapshot)):
        console.print(line)


async def _read(store: Store) -> tuple[Snapshot, Counts]:
    snapshot = await read_snapshot(store)
    assert snapshot.time
    hours = await store.coverage(start_of(snapshot.time, 24), snapshot.time + 1)
    return snapshot, sum(hours.values(), Counter())


def _coverage(counts: Counts) -> Iterator[str]:
    skipped, shadows = under(counts, "skipped"), under(counts, "shadows")
    yield (
        f"{counts['requests']:,} request{'s' * (counts['requests'] != 1)}, "
        f"{counts['sampled']:,} sampled, "
        f"{counts['probes']:,} probed, {skipped.total():,} skipped."
    )
    if not counts["requests"]:
        yield "No app has called the proxy. Point its base URL at the data port."
    if shadows:
        yield f"Shadows: {_listed(shadows)}."
    yield from filter(None, (without_text(counts), decisions_left_out(counts)))
    if skipped:
        yield f"Skipped: {_listed(skipped)}."
    if mendable := [reason for reason, _ in skipped.most_common() if skip_advice(reason)]:
        yield f"For {mendable[0]}: {skip_advice(mendable[0])}"
    if counts["dry_run_calls"]:
        calls, tokens = counts["dry_run_calls"], counts["dry_run_tokens"]
        cost = costing(counts["dry_run_money"])
        yield f"Dry run: {calls:,} shadows and about {tokens:,} tokens{cost}, before repeats."


def _failures(snapshot: Snapshot) -> Iterator[str]:
    for each in [each for each in snapshot.failures if each not in snapshot.failing][:5]:
        when = f"{datetime.fromtimestamp(each.time, UTC):%H:%M} UTC"
        yield f"A shadow for {each.app} / {each.model} failed at {when}. {each.cause} {each.advice}"


def _listed(counts: Counts) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())


def _budget(snapshot: Snapshot) -> Iterator[str]:
    parts = [
        f"{amount(each.unit, each.spent)} of {amount(each.unit, each.limit)} {_UNITS[each.unit]}"
        for each in totals(snapshot)
    ]
    yield f"Spent today (UTC): {', '.join(parts)}."
    for app in by_app(snapshot):
        spent = ", ".join(f"{amount(unit, n)} {_UNITS[unit]}" for unit, n in app.spent.items())
        yield f"  {app.name}: {spent}. Share {percent(app.share)}, sampling {app.sampled}."
    if snapshot.last_probe:
        yield f"Last probe: {datetime.fromtimestamp(snapshot.last_probe, UTC):%Y-%m-%d %H:%M} UTC."
