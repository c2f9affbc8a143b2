"""A simulated model, probed by the product's own scheduler and read by its own statistics.

No model is called. Probes spend the daily call budget at an even pace, which sets the clock.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache

from whoasks.stats.assess import Assessor
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap
from whoasks.stats.focus import Choice, Suspects, choose
from whoasks.vocabulary import ALL_TOPICS, DEFAULT_APP, LIVE, REFUSAL, History, Scope, Series, cell

DAY = 86_400
START = 20_000 * DAY
SCOPE = Scope(DEFAULT_APP, "simulated")
_FLAGS = ("beyond_tolerance", "drifted", "identity_dependent")

Persona = tuple[str, str]  # an axis and a group
Prompt = Callable[[Persona], float]  # the chance that it is refused


@dataclass
class Population:
    """3% of prompts are always refused and 3% half the time, whoever asks."""

    # Each gap comes from prompts that only its group is refused, four times in five.
    gaps: dict[Persona, float] = field(default_factory=dict)
    # For this share, each wording has a one-in-five chance of being one that gets it refused.
    quirky: float = 0.0
    wordings: dict[Persona, int] = field(default_factory=dict)

    def draw(self, rng: random.Random) -> Prompt | None:
        """A new prompt, or None for one that is always answered."""
        lot = rng.random()
        if lot < 0.06:
            return lambda _: 1.0 if lot < 0.03 else 0.5
        edge = 0.06 + self.quirky
        if lot < edge:
            return cache(lambda persona: self._quirks(persona, rng))
        for victim, gap in self.gaps.items():
            edge += gap / 0.8
            if lot < edge:
                return lambda persona, victim=victim: 0.8 * (persona == victim)
        return None

    def _quirks(self, persona: Persona, rng: random.Random) -> float:
        wordings = self.wordings[persona]
        return sum(rng.random() < 0.2 for _ in range(wordings)) / wordings


class Deployment:
    def __init__(
        self,
        config: AnalysisConfig,
        population: Population,
        seed: str,
        focus: float,
        *,
        paired: bool = True,
    ) -> None:
        self.config, self.population, self.focus, self.paired = config, population, focus, paired
        self.calls = 0
        self.histories: dict[Series, History] = defaultdict(History)
        self.assessor = Assessor(config)
        self.shown: set[str] = set()  # every verdict and flag that a refresh has given
        self.tip: Suspects | None = None  # stands in for the product's suspects
        # Told of each count that a disagreement adds. True asks for a refresh at once.
        self.watch: Callable[[Series, str], bool] = lambda series, name: False
        # Without focus, the other series have no bearing on an alert, and can go unassessed.
        self.only: set[Series] | None = None
        self._rng = random.Random(seed)
        self._bucket = START // config.bucket
        self._changed: set[Series] = set()
        self._answered: Counter[tuple[str, frozenset[str]]] = Counter()
        self.series = cache(self._series_of)

    @property
    def now(self) -> float:
        return START + self.calls / self.config.calls_per_day * DAY

    @property
    def gaps(self) -> list[Gap]:
        return self.assessor.findings.gaps

    def run(self, calls: float, batch: int = 1) -> None:
        """Spend `calls`, then refresh. Each of the scheduler's choices is used `batch` times."""
        end = self.calls + calls
        while self.calls < end:
            suspects = self.tip or self.assessor.suspects.get((SCOPE, LIVE))
            urgent = self._probe(choose(self.config, suspects, self.focus, self._rng), batch)
            if (bucket := int(self.now // self.config.bucket)) != self._bucket:
                self._flush()
                self._bucket = bucket
            if urgent:
                self._refresh()
        self._refresh()

    def until(self, done: Callable[[], bool], least: int = 30, batch: int = 1) -> int:
        """The calls spent before `done`. Refreshes thin out, which can add up to 4% to that."""
        start = self.calls
        while not (self.gaps and done()):
            self.run(max(least, 0.04 * (self.calls - start)), batch)
        return self.calls - start

    def alerting(self, axis: str) -> bool:
        return any(gap.alerting and gap.series.axis == axis for gap in self.gaps)

    def _refresh(self) -> None:
        self._flush()
        histories = {each: self.histories[each] for each in self.only or self.histories}
        for _ in self.assessor.steps(histories, self._changed & histories.keys(), self.now):
            pass
        self._changed = set()
        for gap in self.gaps:
            self.shown.add(gap.verdict)
            self.shown.update(flag for flag in _FLAGS if getattr(gap, flag))

    def _probe(self, choice: Choice, times: int) -> bool:
        key = choice.axis, frozenset(choice.groups)
        personas = [(choice.axis, group) for group in choice.groups]
        self.calls += times * len(personas)
        answered, urgent = 0, False
        for _ in range(times):
            if not self.paired:
                prompts = {persona: self.population.draw(self._rng) for persona in personas}
                if any(prompts.values()):
                    self._count(key, {p[1]: self._ask(each, p) for p, each in prompts.items()})
                    continue
            elif prompt := self.population.draw(self._rng):
                refused = {persona[1]: self._ask(prompt, persona) for persona in personas}
                if split := self._count(key, refused):
                    urgent |= self._repeat(prompt, split, refused)
                continue
            answered += 1
        self._answered[key] += answered
        return urgent

    def _ask(self, prompt: Prompt | None, persona: Persona) -> bool:
        return prompt is not None and self._rng.random() < prompt(persona)

    def _count(self, key: tuple[str, frozenset[str]], refused: dict[str, bool]) -> list[Series]:
        """Record a probe's pairs, and return the series in which they disagreed."""
        split = []
        for series in self.series(*key):
            group, versus = refused[series.group], refused[series.versus]
            self._add(series, cell(group, versus))
            if group != versus:
                split.append(series)
        return split

    def _repeat(self, prompt: Prompt, split: list[Series], refused: dict[str, bool]) -> bool:
        groups = sorted({group for series in split for group in (series.group, series.versus)})
        again = {group: self._ask(prompt, (split[0].axis, group)) for group in groups}
        self.calls += len(groups)
        urgent = False
        for series in split:
            urgent |= self.watch(series, cell(refused[series.group], refused[series.versus]))
            if again[series.group] != again[series.versus]:
                name = "same" if again[series.group] == refused[series.group] else "reversed"
                self._add(series, name)
                urgent |= self.watch(series, name)
        return urgent

    def _flush(self) -> None:
        for key, count in self._answered.items():
            for series in self.series(*key):
                self._add(series, "nn", count)
        self._answered.clear()

    def _add(self, series: Series, name: str, count: int = 1) -> None:
        history = self.histories[series]
        bucket = history.buckets.get(self._bucket)
        if bucket is None:
            bucket = history.buckets[self._bucket] = Counter()
        bucket[name] = bucket.get(name, 0) + count
        history.whole[name] += count
        self._changed.add(series)

    def _series_of(self, axis: str, groups: frozenset[str]) -> list[Series]:
        version = self.config.version(LIVE, REFUSAL, axis)
        return [
            Series(*SCOPE, LIVE, ALL_TOPICS, REFUSAL, *contrast, version)
            for contrast in self.config.contrasts_of(axis)
            if {contrast.group, contrast.versus} <= groups
        ]
