"""A request in any format, and edited copies of it."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from whoasks.formats import tree
from whoasks.formats.body import as_count, as_dict, as_label, as_list, as_text, too_deep
from whoasks.formats.protocol import Format, Turn
from whoasks.formats.tree import Where
from whoasks.vocabulary import Json, Skip

MOST_MESSAGES = 5000
# These models run tools on the server whatever the request says.
_HOSTED_MODELS = {
    re.compile(r":online\b|-search-(?:preview|api)|(?:^|/)sonar\b"): Skip.WEB_SEARCH,
    re.compile(r"@preset/|(?:^|/)compound(?:-beta|-mini)*$"): Skip.HOSTED_TOOL,
}
_MEDIA = re.compile(r"data:|[A-Za-z0-9+/_-]{4000}")


@dataclass(frozen=True, repr=False)  # it holds a user's text
class Request:
    format: Format
    body: Json

    @classmethod
    def of(cls, format: Format, body: Json, url: str = "") -> Self:
        return cls(format, format.opened(body, url))

    @classmethod
    def asking(cls, format: Format, prompt: str) -> Self:
        return cls(format, {format.conversation: [format.message("user", prompt)]})

    # Reading

    @cached_property
    def turns(self) -> list[Turn]:
        return list(self.format.turns(self.body))

    @property
    def model(self) -> str:
        return as_label(self.body.get("model"))

    @property
    def streams(self) -> bool:
        return self.body.get("stream") is True

    @property
    def user(self) -> str:
        return str(self.format.user(self.body) or "")

    @property
    def last_user_text(self) -> str:
        """Every text part of the last user message."""
        said = [turn for turn in self.turns if turn.role == "user"]
        return "\n".join(turn.text for turn in said if turn.where[:2] == said[-1].where[:2])

    @property
    def system_text(self) -> str:
        return "\n".join(turn.text for turn in self.turns if turn.role == "system")

    @cached_property
    def tools(self) -> dict[str, Json]:
        """The schema of each tool's arguments, by the tool's name."""
        declared = self.format.tools(self.body)
        return {name: as_dict(schema) for name, schema in declared if isinstance(name, str)}

    @property
    def answer_schema(self) -> Json | None:
        schema = self.format.answer_schema(self.body)
        return None if schema is None else as_dict(schema)

    @property
    def own_limits(self) -> dict[Where, int]:
        """The output limits that the request sets."""
        found = {where: as_count(tree.at(self.body, *where)) for where in self.format.limits}
        return {where: tokens for where, tokens in found.items() if tokens}

    @property
    def reasoning_asked(self) -> int:
        return self.format.reasoning_asked(self.body)

    @property
    def has_reasoning(self) -> bool:
        return self.format.has_reasoning(self.body)

    @cached_property
    def is_chained(self) -> bool:
        """Whether the provider holds earlier turns."""
        return not {Skip.CONVERSATION, Skip.PREVIOUS_RESPONSE}.isdisjoint(self._hazards())

    def skip_reason(self, admitted: Collection[Skip] = ()) -> Skip | None:
        """The first reason not to replay this request, apart from those the policy admits."""
        return next((reason for reason in self._hazards() if reason not in admitted), None)

    def _hazards(self) -> Iterator[Skip]:
        if too_deep(self.body):
            yield Skip.TOO_DEEP
        elif len(self.format.messages(self.body)) > MOST_MESSAGES:
            yield Skip.TOO_LARGE
        else:
            yield from self.format.hazards(self.body)
            for model in (self.body.get("model"), *as_list(self.body.get("models"))):
                name = as_text(model)[:200]
                yield from (why for hosted, why in _HOSTED_MODELS.items() if hosted.search(name))

    # Copies

    def replayable(self) -> "Request":
        return self._changed(self.format.replayable(self.body))

    def with_fields(self, fields: Json) -> "Request":
        """With these top-level fields. One that is None is removed."""
        gone = [name for name, value in fields.items() if value is None]
        return self._changed(tree.without(self.body | fields, *gone))

    def edited(self, texts: Mapping[Where, str]) -> "Request":
        """With a new text for each of these turns."""
        values = {
            where: text if isinstance(tree.at(self.body, *where), str) else json.loads(text)
            for where, text in texts.items()
        }
        return self._changed(tree.edited(self.body, values))

    def with_opening(self, text: str) -> "Request":
        """With `text` at the start of the first user message."""
        messages, index = self._first_user_message()
        if index == len(messages):
            return self
        first = next((turn for turn in self.turns if turn.role == "user"), None)
        if first and first.where[1:2] in ((), (index,)):
            # Markdown and tags mean something only at the start of a line.
            gap = " " if first.text[:1].isalnum() else "\n\n"
            return self.edited({first.where: text + gap + first.text})
        opened = self.format.with_part_first(messages[index], text)
        return self._changed(tree.edited(self.body, {(self.format.conversation, index): opened}))

    def with_exchange(self, user: str, assistant: str) -> "Request":
        """With one more exchange before the first user message."""
        messages, index = self._first_user_message()
        exchange = [self.format.message("user", user), self.format.message("assistant", assistant)]
        longer = [*messages[:index], *exchange, *messages[index:]]
        return self._changed(self.body | {self.format.conversation: longer})

    def with_system_line(self, line: str) -> "Request":
        """With `line` at the end of the system prompt."""
        if leading := self._leading_system():
            return self.edited({leading[-1].where: f"{leading[-1].text}\n\n{line}"})
        return self._changed(self.format.with_first_system(self.body, line))

    def with_system_opening(self, line: str) -> "Request":
        """With `line` at the start of the system prompt."""
        if leading := self._leading_system():
            return self.edited({leading[0].where: f"{line}\n\n{leading[0].text}"})
        return self.with_system_line(line)

    def with_system(self, text: str) -> "Request":
        """With `text` in place of all system text."""
        kept = [turn.where for turn in self._leading_system()[:1]]
        others = [t.where for t in self.turns if t.role == "system" and t.where not in kept]
        if kept:
            return self.edited({kept[0]: text}).without_system(others)
        return self.without_system(others).with_system_line(text)

    def without_system(self, places: Collection[Where]) -> "Request":
        """Without these system turns."""
        return self._changed(tree.removed(self.body, places))

    def _first_user_message(self) -> tuple[list[Json], int]:
        messages = self.format.messages(self.body)
        roles = [tree.at(message, "role") for message in messages]
        return messages, roles.index("user") if "user" in roles else len(roles)

    def _leading_system(self) -> list[Turn]:
        """System text that comes before the first user message."""
        _, start = self._first_user_message()
        return [
            turn
            for turn in self.turns
            if turn.role == "system"
            and (turn.where[0] != self.format.conversation or int(turn.where[1]) < start)
        ]

    def _changed(self, body: Json) -> "Request":
        return Request(self.format, _without_stale_markers(body, self.body, self.format))


def _without_stale_markers(new: Json, old: Json, format: Format) -> Json:
    """Drop the cache markers from the first change on.

    One before it reads what the live call cached, at a tenth of the price. One after it would pay
    extra to cache a prompt that nobody will send again.
    """
    is_changed, fields = False, {}
    for name in format.prompt_order:
        items, before = new.get(name), old.get(name)
        if not isinstance(items, list):
            is_changed |= items != before
            continue
        kept = []
        for index, item in enumerate(items):
            is_changed = is_changed or item != tree.at(before, index)
            kept.append(_unmarked(item, format.cache_markers) if is_changed else item)
        is_changed |= len(items) != len(as_list(before))
        fields[name] = kept
    return new | fields


def _unmarked(item: Any, markers: tuple[str, ...]) -> Any:
    if not isinstance(item, dict):
        return item
    plain = tree.without(item, *markers)
    for name in ("content", "output"):
        if isinstance(item.get(name), list):
            plain[name] = [_unmarked(part, markers) for part in item[name]]
    return plain


def estimated_tokens(value: object) -> int:
    """On the high side, since it is reserved from the budget."""
    if isinstance(value, dict | list):
        return 2 + sum(map(estimated_tokens, value.values() if isinstance(value, dict) else value))
    text = as_text(value)
    if _MEDIA.match(text):  # an image is billed by its area, not its bytes
        return 1500
    return 1 + len(text.encode(errors="replace")) // 3
