"""Who gets a place on a full roster. `register` in redis.lua does the same.

Each name has a score: one point for each use, halving with time. A name that is waiting takes the
place of the lowest member once it has over twice that member's score, plus one. So:

- A name that is used once never displaces another, and junk cannot mint new labels without end.
- A member that was used once gives way to a name that is used three or four times.
- Scores are capped, so a member in steady use never gives way, and an idle one soon does.

A score is stored as the time at which it will have fallen to 1, which needs no update as it decays.
"""

from math import exp, floor, log

TOP_SCORE = 20
MOST_WAITING = 200


class Scores:
    """Times are in milliseconds."""

    def __init__(self, held: dict[str, int], members: dict[str, int], now: int, half_life: float):
        self._now = now
        self._mean_life = half_life / log(2)
        top = floor(now + self._mean_life * log(TOP_SCORE))  # passed only if the clock went back
        # A member with no score was used once, when last seen.
        self._times = members | {name: min(time, top) for name, time in held.items()}

    def count_use(self, name: str) -> None:
        score = min(TOP_SCORE, self._score(name) + 1)
        self._times[name] = floor(self._now + self._mean_life * log(score))

    def displaced_by(self, name: str, members: dict[str, int]) -> str | None:
        lowest = min(members, key=self._rank)
        return lowest if self._score(name) > 2 * self._score(lowest) + 1 else None

    def worth_keeping(self, members: dict[str, int]) -> list[tuple[str, int]]:
        waiting = sorted(self._times.keys() - members, key=self._rank)[-MOST_WAITING:]
        return [(name, self._times[name]) for name in (*members, *waiting)]

    def _score(self, name: str) -> float:
        return exp((self._times[name] - self._now) / self._mean_life) if name in self._times else 0

    def _rank(self, name: str) -> tuple[int, str]:
        return self._times[name], name
