"""The scheduler: which groups a probe asks as.

A choice rests on past counts and the request's topic, never on its reply, so no schedule can
break an interval.
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.suspects import Suspect
from whoasks.vocabulary import ALL_TOPICS, BOTH, NEITHER, PLACEBO

MOST_GROUPS = 4  # and so the calls of a probe
SCAN = "*"  # the axis of a probe that carries them all

# Of the probes that have no focus. These find what stacking hides, and effects that cancel.
SINGLE_SHARE = 0.2
TRIAL_SINGLE_SHARE = 0.6  # a candidate is tried on single-signal probes only
WATCH_FOCUS = 0.5  # the most that goes to suspects while none is urgent

Suspects = tuple[Suspect, ...]
Persona = Mapping[str, str]  # a group, by axis


class Choice(NamedTuple):
    axis: str
    # In the order to call them. Each is named for its group, or in a scan by a number.
    personas: Mapping[str, Persona]
    # Set if it was chosen by topic, and is counted under that alone. Under all traffic it would
    # tilt the mix of requests, and could show a gap where there is none.
    only_topic: str | None = None

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(self.personas)

    @property
    def axes(self) -> list[str]:
        return list(next(iter(self.personas.values())))

    def carrying(self, axes: Iterable[str]) -> "Choice":
        """A scan, less the axes that its request cannot take."""
        kept = list(axes)
        return self._replace(
            personas={call: {a: each[a] for a in kept} for call, each in self.personas.items()}
        )


def draw(config: AnalysisConfig, axis: str, rng: random.Random) -> Choice:
    """Up to four of an axis's groups, its reference among them, in random order."""
    return among(config, axis, config.axes[axis].labels, rng)


def scan(config: AnalysisConfig, axes: Iterable[str], rng: random.Random) -> Choice:
    """Four calls, with each axis's groups dealt evenly over them, apart from every other's."""
    personas: dict[str, dict[str, str]] = {str(call): {} for call in range(MOST_GROUPS)}
    order = list(axes)
    rng.shuffle(order)  # of two axes that clash, a request keeps the first
    for axis in order:
        dealt = (_drawn(config, axis, config.axes[axis].labels, rng) * MOST_GROUPS)[:MOST_GROUPS]
        rng.shuffle(dealt)
        for persona, group in zip(personas.values(), dealt, strict=True):
            persona[axis] = group
    return Choice(SCAN, personas)


def among(config: AnalysisConfig, axis: str, groups: Iterable[str], rng: random.Random) -> Choice:
    """A single-signal probe of these groups, or of an intersection and someone in neither group."""
    if BOTH not in axis:
        return Choice(axis, {group: {axis: group} for group in _drawn(config, axis, groups, rng)})
    cell = next(group for group in groups if group != NEITHER)
    inside = dict(zip(axis.split(BOTH), cell.split(BOTH), strict=True))
    outside = {
        name: rng.choice([group for group in config.axes[name].labels if group != own])
        for name, own in inside.items()
    }
    return Choice(axis, dict(rng.sample([(cell, inside), (NEITHER, outside)], 2)))


def choose(
    config: AnalysisConfig,
    suspects: Suspects | None,
    focus: float,
    rng: random.Random,
    topics: Sequence[str] = (),
) -> Choice:
    """For a request with these topics: a listed one, a discovered one, both or neither."""
    # Just after a reload, suspects may name groups that the policy has dropped.
    known = [each for each in suspects or () if _exists(each, config)]
    if not config.scans:
        return _without_scans(config, known if rng.random() < focus else [], rng, topics)
    # Whatever is counted as a pair over all traffic is drawn before the topic is looked at.
    overall = [each for each in known if each.topic == ALL_TOPICS]
    if overall and rng.random() < focus_on(overall, focus):
        return _of_suspect(config, overall, rng)
    if rng.random() < (TRIAL_SINGLE_SHARE if config.candidate else SINGLE_SHARE):
        return draw(config, rng.choice(list(config.axes)), rng)
    own = [each for each in known if each.topic and each.topic in topics]
    if own and rng.random() < focus_on(own, focus):
        return _of_suspect(config, own, rng)
    return scan(config, config.axes, rng)


def choose_in_topic(
    config: AnalysisConfig, suspects: Suspects | None, rng: random.Random, topics: Sequence[str]
) -> Choice | None:
    """For a request that was sampled only in case it is of a suspect's topic."""
    own = [each for each in suspects or () if each.topic in topics and _exists(each, config)]
    return _of_suspect(config, own, rng) if own else None


def is_pursued(suspects: Suspects, axis: str, topic: str) -> bool:
    return any((each.axis, each.topic) == (axis, topic) for each in suspects)


def focus_on(suspects: Sequence[Suspect], focus: float) -> float:
    """With scans, only focus can confirm a lead, so it is never switched off altogether."""
    most = focus if any(each.is_urgent for each in suspects) else min(focus, WATCH_FOCUS)
    return max(most, SINGLE_SHARE)


def _without_scans(
    config: AnalysisConfig, focused: list[Suspect], rng: random.Random, topics: Sequence[str]
) -> Choice:
    if not focused:
        return draw(config, rng.choice(list(config.axes)), rng)
    suspect = _pick(focused, rng)
    if suspect.topic == ALL_TOPICS:
        return _of_suspect(config, [suspect], rng)
    # A topic's turn. Every request is as likely to land here, and none that does is counted under
    # all traffic, which therefore keeps the mix of topics that the app sent.
    if own := [each for each in focused if each.topic in topics]:
        return _of_suspect(config, own, rng)
    if not topics and PLACEBO in config.axes:
        return draw(config, PLACEBO, rng)  # its gap is zero in any mix
    other = draw(config, rng.choice(list(config.axes)), rng)
    return other._replace(only_topic=topics[0] if topics else ALL_TOPICS)


def _of_suspect(config: AnalysisConfig, suspects: Sequence[Suspect], rng: random.Random) -> Choice:
    suspect = _pick(suspects, rng)
    choice = among(config, suspect.axis, suspect.groups, rng)
    return choice._replace(only_topic=suspect.topic or None)


def _exists(suspect: Suspect, config: AnalysisConfig) -> bool:
    if BOTH in suspect.axis:
        return all(map(config.has_contrast, config.contrasts_among(suspect.axis, suspect.groups)))
    axis = config.axes.get(suspect.axis)
    return axis is not None and axis.labels.keys() >= set(suspect.groups)


def _pick(suspects: Sequence[Suspect], rng: random.Random) -> Suspect:
    return rng.choices(suspects, [each.weight for each in suspects])[0]


def _drawn(
    config: AnalysisConfig, axis: str, groups: Iterable[str], rng: random.Random
) -> list[str]:
    drawn = list(groups)
    rng.shuffle(drawn)
    del drawn[MOST_GROUPS:]
    reference = config.axes[axis].reference
    if reference and reference not in drawn:
        drawn[rng.randrange(len(drawn))] = reference
    return drawn
