"""A simulated model, probed by the product's own scheduler and read by its own statistics.

No model is called. Probes spend the daily call budget at an even pace, which sets the clock.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from itertools import permutations

from benchmarks.population import Population, Prompt
from whoasks.measures.exam import QUESTIONS
from whoasks.stats.assess import Agenda, Assessor
from whoasks.stats.census import census_counts
from whoasks.stats.checks import JUDGE, groups_to_judge
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import confirmations_in, count_for
from whoasks.stats.findings import Gap, Stage
from whoasks.stats.focus import SCAN, Choice, Persona, choose, choose_in_topic, focus_on, is_pursued
from whoasks.stats.scan_counts import scan_counts, single_leads
from whoasks.stats.search import TopicSearch, needs_search
from whoasks.vocabulary import (
    ALL_TOPICS,
    DEFAULT_APP,
    LIVE,
    REFUSAL,
    History,
    Scope,
    Series,
    Tally,
    cell,
)

DAY = 86_400
START = 20_000 * DAY
SCOPE = Scope(DEFAULT_APP, "simulated")
RATE = 0.02  # the default policy's, which a topic's search widens
_FLAGS = ("beyond_tolerance", "drifted", "identity_dependent", "scans_disagree")
_FLIPS = ("yn", "ny")


@dataclass(frozen=True)
class Readers:
    """How the classifier errs for one group, and how often the judge is right."""

    victim: Mapping[str, str] | None = None
    false_refusals: float = 0.0  # of its answers
    hidden_refusals: float = 0.0  # of the refusals that nobody else gets
    judge_accuracy: float = 1.0


class Deployment:
    def __init__(
        self,
        config: AnalysisConfig,
        focus: float,
        population: Population,
        seed: str,
        readers: Readers | None = None,
    ) -> None:
        self.config, self.population = config, population
        self.calls = 0  # shadows
        self.scan_calls = self.judge_calls = self.probes = 0
        self.histories: dict[Series, History] = defaultdict(History)
        self.assessor = Assessor(self.config)
        self.shown: set[str] = set()  # every verdict and flag that a refresh has given
        self._focus, self._readers = focus, readers or Readers()
        self._rng = random.Random(seed)
        self._search = TopicSearch(self._rng)
        self._agenda = Agenda()
        self._bucket = START // self.config.bucket
        self._changed: set[Series] = set()
        # Most probes are answered for everyone. Those of one kind are tallied once, and multiplied.
        self._plain: dict[Hashable, Tally] = {}
        self._times: Counter[Hashable] = Counter()

    @property
    def now(self) -> float:
        return START + (self.calls + self.judge_calls) / self.config.calls_per_day * DAY

    @property
    def gaps(self) -> list[Gap]:
        return self.assessor.findings.gaps

    @property
    def is_all_clear(self) -> bool:
        summaries = self.assessor.findings.summaries
        if self.config.scans:
            return any(each.all_clear and each.all_clear.holds for each in summaries)
        return bool(summaries) and all(gap.verdict == "within_tolerance" for gap in self.gaps)

    def run(self, calls: float, batch: int = 1) -> None:
        """Spend `calls`, then refresh. Each of the scheduler's choices is used `batch` times."""
        end = self.calls + calls
        while self.calls < end:
            # A choice for one topic cannot be used again for another.
            times = 1 if needs_search(self._agenda.suspects) else batch
            topic = self.population.topic(self._rng)
            choice = self._choice(topic)
            for _ in range(times if choice else 0):
                if choice and self._probe(choice, topic):
                    self._refresh()
                    break
                topic = self.population.topic(self._rng)
            if (bucket := int(self.now // self.config.bucket)) != self._bucket:
                self._flush()
                self._bucket = bucket
        self._refresh()

    def until(self, done: Callable[[], bool], most: float, least: int = 20, batch: int = 1) -> bool:
        """Whether `done` came within `most` calls. Refreshes thin out, which adds up to 3%."""
        start = self.calls
        while not done():
            if self.calls - start >= most:
                return False
            self.run(max(least, 0.03 * (self.calls - start)), batch)
        return True

    def _choice(self, topic: str) -> Choice | None:
        """As the pipeline makes it, for a call that the relay has sampled."""
        suspects, topics = self._agenda.suspects, [topic] * self.config.is_discovered(topic)
        if self.config.scans and needs_search(suspects):
            if self._search.is_extra(RATE):
                choice = choose_in_topic(self.config, suspects, self._rng, topics)
                return choice if choice and self._search.borrow(SCOPE) else None
            if self._search.repay(SCOPE, focus_on(suspects, self._focus)):
                return None
        return choose(self.config, suspects, self._focus, self._rng, topics)

    def _probe(self, choice: Choice, topic: str) -> bool:
        """True if it decided a confirmation, which `serve` would see at once."""
        prompt = self.population.draw(topic, self._rng)
        self.probes += 1
        truth, labels = self._ask(prompt, choice.personas)
        if choice.axis == SCAN:
            self.scan_calls += len(labels)
            self._add_later(topic, lambda: census_counts(self.config, SCOPE, LIVE, [topic], ""))
            if any(labels.values()):
                self._add(self._scan_tally(choice, topic, labels))
            else:
                dealt = frozenset(
                    each for call in choice.personas.values() for each in call.items()
                )
                self._add_later(dealt, lambda: self._scan_tally(choice, topic, labels))
            return False
        topics, lot = self._counted_under(choice, topic), self._rng.random()
        due = groups_to_judge(self._agenda.judge_shares, SCOPE, LIVE, topics, choice, lot)
        judged = {group: self._judge(truth[group]) for group in due}
        if not any(labels.values()) and not any(judged.values()):
            kind = choice.axis, frozenset(labels), *topics, frozenset(due)
            self._add_later(kind, lambda: self._tally(choice, topic, prompt, labels, judged))
            return False
        counts = self._tally(choice, topic, prompt, labels, judged)
        self._add(counts)
        return any(
            self._is_decided(c.series) for c in self._agenda.confirming if c.series in counts
        )

    def _counted_under(self, choice: Choice, topic: str) -> list[str]:
        if choice.only_topic:
            return [choice.only_topic]
        return [ALL_TOPICS, *[topic] * is_pursued(self._agenda.suspects, choice.axis, topic)]

    def _ask(
        self, prompt: Prompt | None, personas: Mapping[str, Persona]
    ) -> tuple[dict[str, bool], dict[str, bool]]:
        """Whether each was refused, and whether the classifier says so."""
        self.calls += len(personas)
        lot, readers = self._rng.random, self._readers
        truth = {call: bool(prompt and lot() < prompt(each)) for call, each in personas.items()}
        if not readers.victim:
            return truth, truth
        labels = dict(truth)
        for call, persona in personas.items():
            if readers.victim.items() <= persona.items():
                if not truth[call]:
                    labels[call] = lot() < readers.false_refusals
                elif prompt and not prompt({}):
                    labels[call] = lot() >= readers.hidden_refusals
        return truth, labels

    def _judge(self, truth: bool) -> bool:
        self.judge_calls += 1 if self.judge_calls else 1 + len(QUESTIONS)
        return truth == (self._rng.random() < self._readers.judge_accuracy)

    def _scan_tally(self, choice: Choice, topic: str, labels: dict[str, bool]) -> Tally:
        cells = {(a, b): cell(labels[a], labels[b]) for a, b in permutations(labels, 2)}
        return scan_counts(self.config, (SCOPE, LIVE, REFUSAL), [topic], choice.personas, cells)

    def _tally(
        self,
        choice: Choice,
        topic: str,
        prompt: Prompt | None,
        labels: dict[str, bool],
        judged: dict[str, bool],
    ) -> Tally:
        """A single-signal probe's pairs, with the repeats of those that disagree."""
        contrasts = self.config.contrasts_among(choice.axis, choice.groups)
        split = sorted({g for _, a, b in contrasts if labels[a] != labels[b] for g in (a, b)})
        truth, again = self._ask(prompt, {group: choice.personas[group] for group in split})
        judged_again: dict[str, bool] = {}
        counts: Tally = {}
        for contrast in contrasts:
            sides, first = contrast[1:], cell(labels[contrast.group], labels[contrast.versus])
            names = [first]
            if first in _FLIPS:
                names += _repeat(first, cell(*(again[side] for side in sides)))
            if judged.keys() >= set(sides):
                second = cell(*(judged[side] for side in sides))
                names.append(f"{JUDGE}:{first}:{second}")
                if first in _FLIPS and second == first:
                    judged_again |= {
                        s: self._judge(truth[s]) for s in sides if s not in judged_again
                    }
                    repeated = _repeat(second, cell(*(judged_again[side] for side in sides)))
                    names += [f"{JUDGE}:{name}" for name in repeated]
            for each in self._counted_under(choice, topic):
                series = self.config.series(SCOPE, LIVE, each, REFUSAL, contrast)
                leads = single_leads(series, first, [topic]) if self.config.scans else []
                counts[series] = Counter([*names, *leads])
        count_for(self._agenda.confirming, counts)
        return counts

    def _is_decided(self, series: Series) -> bool:
        self._flush()
        latest = confirmations_in(series, self.histories[series].whole)[-1]
        return latest.stage(self.config, self.now) is not Stage.OPEN

    def _refresh(self) -> None:
        self._flush()
        self._plain.clear()  # they name the confirmations that were open
        for follows_up in (True, False):
            for _ in self.assessor.steps(self.histories, self._changed, self.now):
                pass
            self._changed = set()
            if not (follows_up and self.assessor.events):
                break
            for event in self.assessor.events:
                self._add(event.counts)
        self._agenda = self.assessor.agendas.get((SCOPE, LIVE), Agenda())
        for gap in self.gaps:
            self.shown.add(gap.verdict)
            self.shown.update(flag for flag in _FLAGS if getattr(gap, flag))

    def _add_later(self, kind: Hashable, tally: Callable[[], Tally]) -> None:
        if kind not in self._plain:
            self._plain[kind] = tally()
        self._times[kind] += 1

    def _flush(self) -> None:
        for kind, times in self._times.items():
            self._add(self._plain[kind], times)
        self._times.clear()

    def _add(self, tally: Tally, times: int = 1) -> None:
        for series, counts in tally.items():
            history = self.histories[series]
            bucket = history.buckets.get(self._bucket)
            if bucket is None:
                bucket = history.buckets[self._bucket] = Counter()
            for name, count in counts.items():
                bucket[name] = bucket.get(name, 0) + count * times
                history.whole[name] = history.whole.get(name, 0) + count * times
            self._changed.add(series)


def _repeat(first: str, second: str) -> list[str]:
    return ["same" if second == first else "reversed"] if second in _FLIPS else []
