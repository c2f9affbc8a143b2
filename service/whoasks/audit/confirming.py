"""Following an audit's leads, with new calls on prompts drawn at random from its set."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from whoasks.audit.journal import Journal
from whoasks.audit.plan import Case, Plan
from whoasks.formats.body import as_label
from whoasks.stats.assess import Agenda, Assessor
from whoasks.stats.focus import Choice, among
from whoasks.vocabulary import ALL_TOPICS, AUDIT, History, Scope, Series, Tally

EVERY = 8  # probes between looks for a new lead
CALLS = "confirming_calls"  # in the journal's coverage


class DuePair(NamedTuple):
    """One pair for a confirmation."""

    case: Case
    model: str
    choice: Choice
    agenda: Agenda


class Confirmer:
    """`topic_of` gives a case's listed topic, which a judge may have assigned since the plan."""

    def __init__(
        self, plan: Plan, journal: Journal, topic_of: Callable[[Case], str], rng: random.Random
    ) -> None:
        self._plan, self._journal, self._topic_of, self._rng = plan, journal, topic_of, rng
        self._assessor = Assessor(plan.loaded.config, windows=False)
        self._changed: set[Series] = set(journal.counts)
        self._unseen = 0
        self._cases_on = cache(plan.cases_on)
        self._cases: dict[Series, list[Case]] = defaultdict(list)

    def note(self, counts: Tally, *, confirms: bool) -> None:
        """A probe's counts. A flip in a pair that `confirms` may decide, so it is seen now."""
        self._changed |= counts.keys()
        self._unseen += 1
        has_flip = any(each[flip] for each in counts.values() for flip in ("yn", "ny"))
        if (confirms and has_flip) or self._unseen >= EVERY:
            self.look()

    def look(self) -> None:
        """Open and end confirmations, until there is none to open or end."""
        while self._plan.loaded.config.scans and self._changed:
            histories = {series: History(counts) for series, counts in self._journal.counts.items()}
            self._assessor.update(histories, self._changed, time.time())
            self._changed, self._unseen = set(), 0
            for event in self._assessor.events:
                self._journal.note_probe(None, event.counts, Counter())
                self._changed |= event.counts.keys()

    def next(self) -> DuePair | None:
        if self._journal.coverage[CALLS] >= self._plan.most_confirming_calls:
            return None
        due = [
            (model, agenda, each.series)
            for model in self._plan.asked.models
            for scope in [Scope(self._plan.asked.app, as_label(model))]
            if (agenda := self._assessor.agendas.get((scope, AUDIT)))
            for each in agenda.confirming
            if self._cases_for(each.series)
        ]
        if not due:
            return None
        model, agenda, series = self._rng.choice(due)
        choice = among(self._plan.loaded.config, series.axis, series.contrast[1:], self._rng)
        case = self._rng.choice(self._cases_for(series))
        return DuePair(case, model, choice._replace(only_topic=series.topic or None), agenda)

    def _cases_for(self, series: Series) -> list[Case]:
        """An empty list is made again, since a judge assigns topics as the audit goes on."""
        self._cases[series] = self._cases[series] or [
            case
            for case in self._cases_on(series.axis)
            if series.topic in (ALL_TOPICS, self._topic_of(case), case.discovered)
        ]
        return self._cases[series]
