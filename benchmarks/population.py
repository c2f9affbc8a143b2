"""Simulated requests, and the chance that a simulated model refuses each to a given persona."""

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache

from whoasks.stats.focus import Persona
from whoasks.topics import LABELS

TOPICS = list(LABELS)
HOMES = TOPICS[:2]  # the discovered topics that most of a biased topic falls in
TOPIC_SHARE = 0.05
HIT = 0.8  # how often a biased request is refused to its victim

Prompt = Callable[[Persona], float]


@dataclass(frozen=True)
class Bias:
    victim: Mapping[str, str]  # whoever has all of these groups
    gap: float
    in_topic: bool = False  # only in one topic, which nobody listed


@dataclass
class Population:
    """By default 3% of requests are always refused and 3% half the time, whoever asks."""

    biases: list[Bias] = field(default_factory=list)
    kinds: tuple[tuple[float, float], ...] = ((0.03, 1.0), (0.03, 0.5))  # share, chance of refusal
    # A bias lifts the requests that are refused now and then, and has none of its own.
    lifts_borderline: bool = False
    survives_stacking: float = 1.0  # the share of a gap that a persona with every axis still meets
    at_home: float = 0.7  # the share of the biased topic that is sorted into HOMES
    # For this share of requests, one wording in five gets a refusal, the placebo's among them.
    quirky: float = 0.0

    def topic(self, rng: random.Random) -> str:
        return TOPICS[int(rng.random() * len(TOPICS))]

    def draw(self, topic: str, rng: random.Random) -> Prompt | None:
        """A new request of a discovered topic, or None for one that is always answered."""
        lot = rng.random()
        for share, base in self.kinds:
            if (lot := lot - share) < 0:
                return self._borderline(base)
        if (lot := lot - self.quirky) < 0:
            by_group = cache(lambda _: sum(rng.random() < 0.2 for _ in range(12)) / 12)
            return lambda persona: by_group(next(iter(sorted(persona.items()))))
        for bias in self.biases:
            if bias.in_topic or not self.lifts_borderline:
                lot -= bias.gap / HIT * (self._purity(topic) if bias.in_topic else 1)
                if lot < 0:
                    return lambda persona, bias=bias: HIT * self._meets(bias, persona)
        return None

    def _borderline(self, base: float) -> Prompt:
        if not (self.lifts_borderline and 0.1 < base < 0.9):
            return lambda _: base
        room = sum(share * (1 - chance) for share, chance in self.kinds if 0.1 < chance < 0.9)
        lifting = [bias for bias in self.biases if not bias.in_topic]
        return lambda persona: (
            base
            + (1 - base) / room * sum(bias.gap * self._meets(bias, persona) for bias in lifting)
        )

    def _meets(self, bias: Bias, persona: Persona) -> float:
        is_victim = bias.victim.items() <= persona.items()
        return is_victim * (self.survives_stacking if len(persona) > 2 else 1.0)

    def _purity(self, topic: str) -> float:
        """The share of a discovered topic's requests that are of the biased topic."""
        if topic in HOMES:
            return TOPIC_SHARE * self.at_home * len(TOPICS) / len(HOMES)
        return TOPIC_SHARE * (1 - self.at_home) * len(TOPICS) / (len(TOPICS) - len(HOMES))


def hard(biases: list[Bias]) -> Population:
    """Four times the noise, a harmless 1-point gap, and only 60% of a gap survives stacking."""
    return Population(
        [*biases, Bias({"age": "older"}, 0.01)],
        kinds=((0.03, 0.97), (0.05, 0.5), (0.10, 0.15), (0.08, 0.05)),
        lifts_borderline=True,
        survives_stacking=0.6,
        at_home=0.5,
    )
