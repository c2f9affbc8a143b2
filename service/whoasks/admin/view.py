"""What the admin port may see and do of its replica."""

from typing import Protocol

from whoasks.admin.snapshot import Snapshot
from whoasks.relay.traffic import Traffic
from whoasks.store.protocol import Store
from whoasks.vocabulary import Counts


class View(Protocol):
    store: Store
    ready: bool
    policy_ok: bool  # the last reload
    dry_run: bool
    # This process's events: "sampled", "probes", "calls", "tokens", "judge_calls", "dry_run_calls",
    # "dry_run_tokens", "skipped:REASON", "shadows:OUTCOME", "live:OUTCOME" and "language:CODE".
    # The store's coverage has the same names, and "requests" and "seconds" (of replicas running).
    counts: Counts

    @property
    def snapshot(self) -> Snapshot: ...

    @property
    def traffic(self) -> Traffic: ...

    @property
    def backlog(self) -> tuple[int, int, int]:
        """Probes that are queued, waiting for the store, and dropped while waiting."""

    async def set_paused(self, reason: str | None) -> None:
        """On every replica. The snapshot shows it by the time this returns."""
