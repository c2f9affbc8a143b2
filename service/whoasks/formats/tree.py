"""Reading and changing a JSON document by path.

A change copies only the containers on the way to it, and shares the rest with the original.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from whoasks.formats.body import as_dict
from whoasks.vocabulary import Json

# The keys and indexes that lead from a document to one value.
Where = tuple[str | int, ...]


def at(value: Any, *where: str | int) -> Any:
    """None if the path leads nowhere."""
    for step in where:
        if isinstance(step, str):
            value = as_dict(value).get(step)
        else:
            value = value[step] if isinstance(value, list) and step < len(value) else None
    return value


def edited(body: Json, values: Mapping[Where, object]) -> Json:
    """A copy with a new value at each place. Objects that are missing on the way are made."""
    copies: dict[Where, Any] = {(): dict(body)}
    for where, value in values.items():
        for depth in range(1, len(where)):
            if where[:depth] not in copies:
                parent, step = copies[where[: depth - 1]], where[depth - 1]
                old = at(parent, step)
                new = list(old) if isinstance(where[depth], int) else dict(as_dict(old))
                copies[where[:depth]] = parent[step] = new
        copies[where[:-1]][where[-1]] = value
    copy: Json = copies[()]
    return copy


def removed(body: Json, places: Iterable[Where]) -> Json:
    """A copy without the part or message that holds each place, or any list that this empties."""
    for where in sorted(places, reverse=True):  # from the end, so that indexes stay true
        body = _removed(body, where)
    return body


def _removed(body: Json, where: Where) -> Json:
    for depth in reversed(range(len(where))):
        items, index = at(body, *where[:depth]), where[depth]
        if isinstance(index, int) and len(items) > 1:
            return edited(body, {where[:depth]: items[:index] + items[index + 1 :]})
    return without(body, str(where[0]))


def without(item: Json, *names: str) -> Json:
    return {name: value for name, value in item.items() if name not in names}
