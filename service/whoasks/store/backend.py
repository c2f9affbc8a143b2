"""The few atomic operations that a database must provide.

redis.lua and operations.py each implement them, under the same names and with the same arguments.
Everything else a store does is written once, on top of these.
"""

from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, Literal, ParamSpec, Protocol, TypeVar

from whoasks.store.layout import FORMAT
from whoasks.store.protocol import NewerFormat, StoreDown

Operation = Literal[
    "look",
    "get",
    "evidence",
    "swap",
    "reserve",
    "record",
    "register",
    "merge",
    "pause",
    "erase",
    "remember",
    "recall",
]
READS = ("look", "get", "evidence", "recall")

TIMEOUT = 5.0  # seconds for one operation, queueing included

Clock = Callable[[], float]
P = ParamSpec("P")
T = TypeVar("T")


class Backend(Protocol):
    async def run(self, operation: Operation, **arguments: Any) -> list[str]:
        """Apply all of an operation or none of it. Raises StoreDown or NewerFormat."""

    async def close(self) -> None: ...


def newer_format(where: object, found: object) -> NewerFormat:
    return NewerFormat(
        f"{where} holds data of format {found}, and this release reads format {FORMAT}. "
        "Nothing was changed. Upgrade whoasks, or use another store."
    )


def parsing(read: Callable[P, Coroutine[Any, Any, T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """For a method that parses rows. Neither database notices damage inside a row's text."""

    @wraps(read)
    async def explained(*args: P.args, **kwargs: P.kwargs) -> T:
        try:
            return await read(*args, **kwargs)
        except (ValueError, TypeError):
            raise StoreDown(
                "The store is damaged: a row cannot be read. Import your last export into a new "
                "store. From SQLite, `whoasks export --salvage FILE` saves the other rows."
            ) from None

    return explained


async def change(backend: Backend, sheet: str, row: str, edit: Callable[[str, float], str]) -> str:
    """Replace a seldom written row by `edit(old, now)`, and lose no other writer's change."""
    for _ in range(50):
        now, old = await backend.run("get", sheet=sheet, row=row)
        new = edit(old, float(now))
        if new == old or await backend.run("swap", sheet=sheet, row=row, old=old, new=new):
            return new
    raise StoreDown(f"The store's {sheet} keep changing. Try again.")
