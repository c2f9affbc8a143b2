"""Points at which long, pure work may be held for a moment by whoever runs it."""

from collections.abc import Callable
from contextvars import ContextVar

PAUSE: ContextVar[Callable[[], None] | None] = ContextVar("pause", default=None)


def give_way() -> None:
    """Call it about every millisecond, in any loop whose length depends on a user's text."""
    if pause := PAUSE.get():
        pause()
