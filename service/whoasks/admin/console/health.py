"""What every page must admit about the monitor itself."""

from collections.abc import Iterator
from typing import NamedTuple

from whoasks.admin import spending
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.view import View
from whoasks.store.layout import DAY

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


def notices(snapshot: Snapshot, view: View, now: float) -> list[Notice]:
    found = [_reading(snapshot, now), _probing(snapshot, view), *_failing(snapshot)]
    if view.dry_run:
        text = "This replica sends no shadows, so it measures nothing."
        found.append(Notice("Dry run.", text, "/coverage", "See what it would cost"))
    if not view.policy_ok:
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


def _probing(snapshot: Snapshot, view: View) -> Notice | None:
    if snapshot.paused is not None:
        since, link = snapshot.paused_since, ("/coverage#probing", "Review and resume")
        text = f"{snapshot.paused.removesuffix('.')}. Since" if since else snapshot.paused
        return Notice("Probing is paused.", text, *link, since=since)
    if _is_budget_spent(snapshot, view.budget_refused_at):
        text = "Nothing more is probed until midnight UTC, unless the policy's `budget` is raised."
        return Notice("Today's budget is spent.", text, "/coverage#budget", "See the budget")
    last = snapshot.last_probe
    if last and snapshot.time and snapshot.time - last > max(STALE, QUIET * snapshot.config.bucket):
        return Notice("Nothing is being probed.", "Last probe:", "/coverage", "See why", since=last)
    return None


def _is_budget_spent(snapshot: Snapshot, refused_at: float | None) -> bool:
    """A budget seldom reaches its limit exactly: what is left is just too little for a probe."""
    if snapshot.time is None:
        return False
    if any(0 < each.limit <= each.spent for each in spending.totals(snapshot)):
        return True
    midnight = snapshot.time // DAY * DAY
    return refused_at is not None and refused_at >= max(midnight, snapshot.last_probe or 0)
