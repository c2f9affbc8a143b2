"""What the console, the API and the findings' metrics may see and do of their monitor."""

from typing import Protocol

from whoasks.admin.snapshot import Snapshot
from whoasks.store.protocol import Store


class View(Protocol):
    store: Store
    policy_ok: bool  # the last reload
    dry_run: bool

    @property
    def snapshot(self) -> Snapshot: ...

    @property
    def base_urls(self) -> list[str]:
        """What apps are pointed at, one for each upstream. Empty if the data port is off."""

    @property
    def ingest_url(self) -> str | None: ...

    @property
    def budget_refused_at(self) -> float | None:
        """When this replica last skipped a sample for the day's budget, under this policy."""

    def wordings(self, axis: str) -> dict[str, tuple[str, ...]]:
        """By group, in the policy now in force."""

    async def set_paused(self, reason: str | None) -> None:
        """On every replica. The snapshot shows it by the time this returns."""
