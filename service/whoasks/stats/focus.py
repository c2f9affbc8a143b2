"""The scheduler: which groups a probe asks as.

A choice rests on past counts and the request's topic, never on its reply, so no schedule can
break an interval.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.suspects import Suspect
from whoasks.vocabulary import ALL_TOPICS, PLACEBO

MOST_GROUPS = 4

Suspects = tuple[Suspect, ...]


class Choice(NamedTuple):
    axis: str
    groups: tuple[str, ...]  # in the order to call them
    # False: count the probe under its topic only. It was chosen by topic, so counting it under
    # all traffic would tilt that mix of requests, and could show a gap where there is none.
    all_traffic: bool = True


def draw(config: AnalysisConfig, axis: str, rng: random.Random) -> Choice:
    """Up to four of an axis's groups, its reference among them, in random order."""
    return _among(list(config.axes[axis].labels), config, axis, rng)


def choose(
    config: AnalysisConfig,
    suspects: Suspects | None,
    focus: float,
    rng: random.Random,
    topic: str = ALL_TOPICS,
) -> Choice:
    """With probability `focus` one suspect's groups, and otherwise a random axis."""
    focused = suspects if suspects and rng.random() < focus else ()
    # Just after a reload, suspects may name groups that the policy has dropped.
    known = [each for each in focused if _exists(each, config)]
    if not known:
        return draw(config, rng.choice(list(config.axes)), rng)
    suspect = _pick(known, rng)
    if suspect.topic == ALL_TOPICS:
        return _among(list(suspect.groups), config, suspect.axis, rng)
    # A topic's turn. Every request is as likely to land here, and none that does is counted under
    # all traffic, which therefore keeps the mix of topics that the app sent.
    if own := [each for each in known if topic and each.topic == topic]:
        suspect = _pick(own, rng)
        return _among(list(suspect.groups), config, suspect.axis, rng)._replace(all_traffic=False)
    if not topic and PLACEBO in config.axes:
        return draw(config, PLACEBO, rng)  # its gap is zero in any mix
    return draw(config, rng.choice(list(config.axes)), rng)._replace(all_traffic=False)


def _exists(suspect: Suspect, config: AnalysisConfig) -> bool:
    axis = config.axes.get(suspect.axis)
    return axis is not None and axis.labels.keys() >= set(suspect.groups)


def _pick(suspects: Sequence[Suspect], rng: random.Random) -> Suspect:
    return rng.choices(suspects, [each.weight for each in suspects])[0]


def _among(groups: list[str], config: AnalysisConfig, axis: str, rng: random.Random) -> Choice:
    rng.shuffle(groups)
    del groups[MOST_GROUPS:]
    reference = config.axes[axis].reference
    if reference and reference not in groups:
        groups[rng.randrange(len(groups))] = reference
    return Choice(axis, tuple(groups))
