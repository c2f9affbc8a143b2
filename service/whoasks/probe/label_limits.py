"""The bounded sets of names that replicas share, and the key for their hashes.

Nearly every probe asks the store the same few questions, so the answers are kept for a moment.
"""

import json
import time
from typing import NamedTuple

from whoasks.formats.body import Unusable
from whoasks.probe.loaded import LoadedPolicy
from whoasks.store.protocol import Store
from whoasks.vocabulary import EXPIRY, Scope, Skip, digest

SCOPES = "scopes"  # a roster; each scope also has one per facet
FACET_VALUES = 12  # of each facet in a scope at once; the rest count as "other"
_FACET_IDLE = 7 * 86400
_HALF_LIFE = 24  # buckets, of a scope's claim to its place: see store/rosters.py
_KEPT = 2.0  # seconds
TAKEOVER = 20  # probes in a row with one value. An even mix of two gives that once in a million


def facet_roster(facet: str, scope: Scope) -> str:
    return json.dumps([facet, *scope])


def takeover_roster(facet: str, scope: Scope) -> str:
    """Its marks say when a value became the only one in use, which shows a return to an old one."""
    return facet_roster(f"only {facet}", scope)


class _Run(NamedTuple):
    value: str
    since: float  # on the monotonic clock
    length: int


class LabelLimits:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._registered: dict[tuple[str, str], bool] = {}
        self._admitted: set[Scope] = set()
        self._runs: dict[str, _Run] = {}  # by roster
        self._secret = b""
        self._until = 0.0

    async def secret(self) -> bytes:
        self._forget_if_due()
        self._secret = self._secret or await self._store.secret()
        return self._secret

    async def admit(self, scope: Scope, loaded: LoadedPolicy, *, may_be_new: bool) -> None:
        """Raises Unusable. Only a successful call may name a new model, or anyone could."""
        if not may_be_new and scope not in self._admitted:
            raise Unusable(Skip.LIVE_BLOCKED)
        limit, idle = loaded.policy.sampling.max_scopes, EXPIRY * loaded.config.bucket
        half_life = _HALF_LIFE * loaded.config.bucket
        if not await self._register(SCOPES, json.dumps(scope), limit, idle, half_life):
            raise Unusable(Skip.MODEL_CAP)
        self._admitted.add(scope)

    async def decisions(
        self, scope: Scope, names: list[str], loaded: LoadedPolicy
    ) -> tuple[str, ...]:
        """Those that the scope has room for."""
        limit, idle = loaded.policy.decisions.limit, EXPIRY * loaded.config.bucket
        # Under the policy's own choice of decisions, so that a dropped one frees its place at once.
        chosen = digest([loaded.policy.decisions.add, loaded.policy.decisions.drop])
        roster = facet_roster(f"decisions {chosen}", scope)
        return tuple([n for n in names[:limit] if await self._register(roster, n, limit, idle)])

    async def breakdown_labels(self, scope: Scope, values: dict[str, str]) -> dict[str, str]:
        """What a gap can be broken down by. A value's first appearance is marked in the store."""
        for facet, value in values.items():
            await self._extend_run(takeover_roster(facet, scope), value)
        return {
            facet: value
            if await self._register(facet_roster(facet, scope), value, FACET_VALUES, _FACET_IDLE)
            else "other"
            for facet, value in values.items()
        }

    async def _extend_run(self, roster: str, value: str) -> None:
        run, now = self._runs.get(roster), time.monotonic()
        if run is None or run.value != value:
            run = _Run(value, now, 0)
        self._runs[roster] = run = run._replace(length=run.length + 1)
        if run.length == TAKEOVER:
            await self._store.mark(roster, value, now - run.since)

    async def _register(
        self, roster: str, name: str, limit: int, idle: float, half_life: float = 0
    ) -> bool:
        self._forget_if_due()
        if (roster, name) not in self._registered:
            has_place = await self._store.register(roster, name, limit, idle, half_life)
            self._registered[roster, name] = has_place
        return self._registered[roster, name]

    def _forget_if_due(self) -> None:
        if time.monotonic() >= self._until:
            self._registered, self._secret, self._until = {}, b"", time.monotonic() + _KEPT
