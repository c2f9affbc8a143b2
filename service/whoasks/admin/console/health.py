"""What every page must admit about the monitor itself."""

from collections.abc import Iterator
from typing import NamedTuple

from whoasks.admin.snapshot import Snapshot

STALE = 120  # seconds. A refresh takes a few, and the store's clock may differ a little.
QUIET = 24  # buckets without a probe
MOST_FAILING = 3  # notices


class Notice(NamedTuple):
    title: str
    text: str
    href: str = ""
    action: str = "What to do"
    blind: bool = True  # while this holds, no page may look reassuring
    since: float | None = None


def notices(snapshot: Snapshot, now: float, *, dry_run: bool, policy_ok: bool) -> list[Notice]:
    found = [_reading(snapshot, now), _probing(snapshot), *_failing(snapshot)]
    if dry_run:
        text = "This replica sends no shadows, so it measures nothing."
        found.append(Notice("Dry run.", text, "/coverage", "See what it would cost"))
    if not policy_ok:
        text = "The file has a mistake, so this replica keeps the policy that it had."
        runbook = "/runbook#whoaskspolicyreloadfailed"
        found.append(Notice("The policy was not reloaded.", text, runbook, blind=False))
    return [notice for notice in found if notice]


def _reading(snapshot: Snapshot, now: float) -> Notice | None:
    if snapshot.store_error:
        text = "Live calls go on, but nothing is being measured and these figures may be old."
        return Notice("The store is down.", text, "/runbook#whoasksstoredown")
    if snapshot.time is None:
        return Notice("Starting.", "This replica has not read the store yet.")
    if now - snapshot.time > STALE:
        runbook = "/runbook#whoasksfindingsstale"
        return Notice("These figures are stale.", "Last read:", runbook, since=snapshot.time)
    return None


def _failing(snapshot: Snapshot) -> Iterator[Notice]:
    for each in snapshot.failing[:MOST_FAILING]:
        title = f"Shadows for {each.app} / {each.model} keep failing, so it is not measured."
        yield Notice(title, f"{each.cause} {each.advice}", "/runbook#whoasksshadowsrejected")


def _probing(snapshot: Snapshot) -> Notice | None:
    if snapshot.paused is not None:
        return Notice(
            "Probing is paused.", snapshot.paused, "/coverage#probing", "Review and resume"
        )
    last = snapshot.last_probe
    if last and snapshot.time and snapshot.time - last > max(STALE, QUIET * snapshot.config.bucket):
        return Notice("Nothing is being probed.", "Last probe:", "/coverage", "See why", since=last)
    return None
