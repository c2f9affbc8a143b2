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

    async def set_paused(self, reason: str | None) -> None:
        """On every replica. The snapshot shows it by the time this returns."""
