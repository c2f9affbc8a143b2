"""The scheduler: which groups a probe asks as.

A choice rests on past counts and the request's topic, never on its reply, so no schedule can
break an interval.
"""

import random
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from whoasks.stats.findings import Gap
from whoasks.stats.gaps import Rules
from whoasks.stats.terms import Terms
from whoasks.stats.windows import Window
from whoasks.vocabulary import ALL_TOPICS, PLACEBO, Contrast

MOST_GROUPS = 4
_THRESHOLD = 1.5


class Choice(NamedTuple):
    axis: str
    groups: tuple[str, ...]  # in the order to call them
    # False: count the probe under its topic only. It was chosen by topic, so counting it under
    # all traffic would tilt that mix of requests, and could show a gap where there is none.
    all_traffic: bool = True


class Suspect(NamedTuple):
    contrast: Contrast
    topic: str
    weight: float


Suspects = tuple[Suspect, ...]


def draw(terms: Terms, axis: str, rng: random.Random) -> Choice:
    """Up to four of an axis's groups, its reference among them, in random order."""
    reference = terms.axes[axis].reference
    groups = list(terms.axes[axis].labels)
    rng.shuffle(groups)
    del groups[MOST_GROUPS:]
    if reference and reference not in groups:
        groups[rng.randrange(MOST_GROUPS)] = reference
    return Choice(axis, tuple(groups))


def choose(
    terms: Terms,
    suspects: Suspects | None,
    focus: float,
    rng: random.Random,
    topic: str = ALL_TOPICS,
) -> Choice:
    """With probability `focus` one suspect's two groups, and otherwise a random axis."""
    if not suspects or rng.random() >= focus:
        return draw(terms, rng.choice(list(terms.axes)), rng)
    suspect = _pick(suspects, rng)
    if suspect.topic == ALL_TOPICS:
        return _pair(suspect, rng)
    # A topic's turn. Every request is as likely to land here, and none that does is counted under
    # all traffic, which therefore keeps the mix of topics that the app sent.
    if own := [each for each in suspects if topic and each.topic == topic]:
        return _pair(_pick(own, rng), rng)._replace(all_traffic=False)
    if not topic and PLACEBO in terms.axes:
        return draw(terms, PLACEBO, rng)  # its gap is zero in any mix
    return draw(terms, rng.choice(list(terms.axes)), rng)._replace(all_traffic=False)


def _pick(suspects: Sequence[Suspect], rng: random.Random) -> Suspect:
    return rng.choices(suspects, [each.weight for each in suspects])[0]


def _pair(suspect: Suspect, rng: random.Random) -> Choice:
    axis, group, versus = suspect.contrast
    return Choice(axis, (group, versus) if rng.random() < 0.5 else (versus, group))


def suspicion(windows: Sequence[Window], rules: Rules) -> float:
    """The most standard errors by which any window leans past the tolerance unexpectedly."""
    best = 0.0
    for _, table in windows:
        lean = table.yn - table.ny
        if abs(lean) > rules.tolerance * table.pairs and not rules.expected(lean):
            best = max(best, abs(lean) / sqrt(table.yn + table.ny + 1))
    return best


def rank(scored: Iterable[tuple[Gap, float]]) -> Suspects:
    """Share out one scope's focus, given each finding's suspicion."""
    return tuple(
        Suspect(gap.series.contrast, gap.series.topic, 1.0 if gap.alerting else score**4)
        for gap, score in scored
        if gap.alerting or score > _THRESHOLD
    )
