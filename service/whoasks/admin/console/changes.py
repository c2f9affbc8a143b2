"""What changed around a scope, and when: its served model, its system prompt, and the policy."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from whoasks.probe.label_limits import facet_roster, takeover_roster
from whoasks.stats.onset import Moment
from whoasks.store.layout import DAY
from whoasks.store.protocol import FirstSeen
from whoasks.vocabulary import Scope

_FACETS = {"served": "served model", "prompt": "system prompt"}


class Change(NamedTuple):
    time: float
    what: str
    name: str
    is_rollback: bool = False

    @property
    def title(self) -> str:
        """What stands before the name in a list."""
        return f"{self.what.capitalize()} {'rolled back' if self.is_rollback else 'changed'} to"

    @property
    def clause(self) -> str:
        return f"the {self.what} {'was rolled back' if self.is_rollback else 'changed'}"


def changes(
    scope: Scope, marks: Sequence[FirstSeen], published: Sequence[tuple[float, str]] = ()
) -> list[Change]:
    own = (change for facet in _FACETS for change in _of_facet(facet, scope, marks))
    return sorted([*own, *_of_policy(published)])


def suspects(moment: Moment, changed: Sequence[Change]) -> list[Change]:
    """The app's changes that fit a moment, the likeliest first.

    Each kind of change is equally suspect, so one new model outranks one of many daily prompts.
    whoasks's own policy cannot change what a model does.
    """
    kinds = Counter((change.what, change.is_rollback) for change in changed)
    fits = {
        change: moment.chance_at(change.time) / kinds[change.what, change.is_rollback]
        for change in changed
        if change.what in _FACETS.values()
    }
    return sorted((change for change in fits if fits[change]), key=lambda change: -fits[change])


def _of_facet(facet: str, scope: Scope, marks: Sequence[FirstSeen]) -> Iterator[Change]:
    seen, took_over = (
        [mark for mark in marks if mark.roster == roster]
        for roster in (facet_roster(facet, scope), takeover_roster(facet, scope))
    )
    first_seen = {mark.name: mark.time for mark in reversed(seen)}
    # A new value is marked when it is first seen. A known one is marked when it takes over.
    returns = [
        Change(mark.time, _FACETS[facet], mark.name, since < first_seen.get(before.name, inf))
        for before, mark in pairwise(took_over)
        if mark.name != before.name and (since := first_seen.get(mark.name, inf)) < before.time
    ]
    yield from returns
    # The first value is no change, and nor is the same one after a quiet week.
    for before, mark in pairwise(seen):
        is_told = mark.time > first_seen[mark.name] and any(
            each.name == mark.name and abs(each.time - mark.time) < DAY for each in returns
        )
        if mark.name != before.name and not is_told:
            yield Change(mark.time, _FACETS[facet], mark.name)


def _of_policy(published: Sequence[tuple[float, str]]) -> Iterator[Change]:
    parsed = ((time, json.loads(text)) for time, text in published)
    for (_, old), (time, new) in pairwise(parsed):
        for key in ("policy", "classifier"):
            if old.get(key) != new.get(key):
                yield Change(time, key, new.get(key, ""))
