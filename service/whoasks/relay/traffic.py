"""What the relay counts. Plain numbers, since a metrics library's locks cost more than a call."""

from bisect import bisect_left
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate

FIRST_BYTE_BOUNDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0, 60.0, 300.0)

_CLASSES = {2: "2xx", 3: "3xx", 4: "4xx", 5: "5xx"}


class Fault(StrEnum):
    UNREACHABLE = "unreachable"  # no connection, so the upstream never saw the call
    TIMEOUT = "timeout"
    ABORTED = "aborted"  # the upstream hung up, or did not speak HTTP
    INTERNAL = "internal"


@dataclass
class Traffic:
    requests: int = 0
    open: int = 0
    responses: dict[str, int] = field(default_factory=lambda: dict.fromkeys(_CLASSES.values(), 0))
    errors: dict[Fault, int] = field(default_factory=lambda: dict.fromkeys(Fault, 0))
    first_byte_sum: float = 0.0
    _first_bytes: list[int] = field(default_factory=lambda: [0] * (len(FIRST_BYTE_BOUNDS) + 1))

    def responded(self, status: int, seconds: float) -> None:
        self.responses[_CLASSES.get(status // 100, "2xx")] += 1  # a WebSocket's 101 is a success
        self._first_bytes[bisect_left(FIRST_BYTE_BOUNDS, seconds)] += 1
        self.first_byte_sum += seconds

    def first_byte_buckets(self) -> list[tuple[str, float]]:
        """Cumulative counts by upper bound, as prometheus-client's histogram family takes them."""
        bounds = [*map(str, FIRST_BYTE_BOUNDS), "+Inf"]
        return list(zip(bounds, accumulate(self._first_bytes), strict=True))
