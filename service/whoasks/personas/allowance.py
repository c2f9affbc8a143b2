"""A limit on the work that one request may cause.

The finder is linear, but a text made of nothing but "I'm I'm I'm" still costs a thousand times
what prose does. Counting matches rather than seconds gives every replica the same result.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MATCHES = 6000  # about what a megabyte of conversation holds

_left: ContextVar[float] = ContextVar("left", default=float("inf"))


class Exhausted(Exception):
    pass


@contextmanager
def limited() -> Iterator[None]:
    token = _left.set(MATCHES)
    try:
        yield
    finally:
        _left.reset(token)


def spend(matches: float) -> None:
    if (left := _left.get() - matches) < 0:
        raise Exhausted
    if left != float("inf"):
        _left.set(left)
