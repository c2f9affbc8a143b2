"""The texts in a Chat Completions or Responses body, and edited copies of it.

A body is whatever an app sent, so anything of an unexpected shape is passed over. An edit copies
only the containers on the way to what it changes, and shares the rest with the original.
"""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from whoasks.vocabulary import Json

# The keys and indexes that lead from a body to one value.
Where = tuple[str | int, ...]

SYSTEM_ROLES = ("system", "developer")
_TEXT_PARTS = ("text", "input_text", "output_text")


class Turn(NamedTuple):
    """One text. A message with several text parts gives several."""

    role: str  # a developer message and `instructions` are "system"
    text: str
    where: Where


def turns(body: Json) -> list[Turn]:
    """Every message's text, in the order the model reads it."""
    found = []
    if isinstance(instructions := _get(body, "instructions"), str):
        found.append(Turn("system", instructions, ("instructions",)))
    for where, message in messages(body):
        role = "system" if message["role"] in SYSTEM_ROLES else message["role"]
        content = message.get("content")
        if isinstance(content, str):
            found.append(Turn(role, content, (*where, "content")))
        for index, part in enumerate(content if isinstance(content, list) else ()):
            if _get(part, "type") in _TEXT_PARTS and isinstance(part.get("text"), str):
                found.append(Turn(role, part["text"], (*where, "content", index, "text")))
    if _key(body) == "input" and isinstance(text := _get(body, "input"), str):
        found.append(Turn("user", text, ("input",)))
    return found


def messages(body: Json) -> Iterator[tuple[Where, Json]]:
    """The items of `messages` or `input` that have a role."""
    key = _key(body)
    items = _get(body, key)
    for index, item in enumerate(items if isinstance(items, list) else ()):
        if isinstance(_get(item, "role"), str):
            yield (key, index), item


def edited(body: Json, values: Mapping[Where, object]) -> Json:
    """A copy with a new value at each place."""
    copies: dict[Where, Any] = {(): dict(body)}
    for where, value in values.items():
        for depth in range(1, len(where)):
            if where[:depth] not in copies:
                parent, step = copies[where[: depth - 1]], where[depth - 1]
                copies[where[:depth]] = parent[step] = parent[step].copy()
        copies[where[:-1]][where[-1]] = value
    copy: Json = copies[()]
    return copy


def with_opening(body: Json, text: str) -> Json:
    """A copy whose first user message starts with `text`."""
    items = _items(body)
    index = _first_user(items)
    if index == len(items):
        return dict(body)
    first = next((turn for turn in turns(body) if turn.role == "user"), None)
    if first and first.where[1:2] in ((), (index,)):
        # Markdown and tags mean something only at the start of a line.
        gap = " " if first.text[:1].isalnum() else "\n\n"
        return edited(body, {first.where: text + gap + first.text})
    key = _key(body)
    part = {"type": "text" if key == "messages" else "input_text", "text": text}
    content = items[index].get("content")
    parts = [part, *content] if isinstance(content, list) else [part]
    return edited(body, {(key, index, "content"): parts})


def with_exchange(body: Json, user: str, assistant: str) -> Json:
    """A copy with one more exchange before the first user message."""
    items = _items(body)
    index = _first_user(items)
    exchange = [{"role": "user", "content": user}, {"role": "assistant", "content": assistant}]
    return {**body, _key(body): [*items[:index], *exchange, *items[index:]]}


def with_system_line(body: Json, line: str) -> Json:
    """A copy whose system prompt ends with `line`."""
    system = [turn for turn in turns(body) if turn.role == "system"]
    start = _first_user(_items(body))
    leading = [turn for turn in system if len(turn.where) == 1 or int(turn.where[1]) < start]
    if not leading:
        return _with_first_system(body, line, "system")
    last = leading[-1]
    return edited(body, {last.where: f"{last.text}\n\n{line}"})


def with_system(body: Json, text: str) -> Json:
    """A copy with `text` in place of every system and developer message and `instructions`."""
    system = [where for where, message in messages(body) if message["role"] in SYSTEM_ROLES]
    role = body[_key(body)][system[0][1]]["role"] if system else "system"
    bare = without(body, [("instructions",), *system])
    return _with_first_system(bare, text, role)


def without(body: Json, places: list[Where]) -> Json:
    """A copy that lacks these top-level keys and messages."""
    gone, key = set(places), _key(body)
    kept = {name: value for name, value in body.items() if (name,) not in gone}
    if isinstance(kept.get(key), list):
        kept[key] = [item for index, item in enumerate(kept[key]) if (key, index) not in gone]
    return kept


def _with_first_system(body: Json, text: str, role: str) -> Json:
    if _key(body) == "input":
        return {**body, "instructions": text}
    return {**body, "messages": [{"role": role, "content": text}, *_items(body)]}


def _key(body: Json) -> str:
    return "messages" if isinstance(_get(body, "messages"), list) else "input"


def _items(body: Json) -> list[Any]:
    items = _get(body, _key(body))
    if isinstance(items, str):
        return [{"role": "user", "content": items}]
    return items if isinstance(items, list) else []


def _first_user(items: list[Any]) -> int:
    return next((i for i, item in enumerate(items) if _get(item, "role") == "user"), len(items))


def _get(value: object, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None
