"""What whoasks needs to know of a provider's API.

A body is whatever an app sent, so no method may trust its shape, and none may change it in place.
"""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import NamedTuple

from whoasks.formats.body import as_dict, as_dicts, as_list
from whoasks.formats.reply import Draft
from whoasks.formats.tree import Where
from whoasks.vocabulary import Json, Skip

# Never rotated: a provider that objects to shadows must be able to block them, and only them.
IDENTIFIER = "whoasks-shadow"

# Gateways take a user's identity in fields of their own, such as `user_id` and `trace`.
_IDENTIFYING = re.compile(
    r"user|customer|e-?mail|session|trace|metadata|tags|labels|safety_?identifier|cache_key"
    r"|(?:request|conversation|thread|chat|device|account)_?id|extra_headers",
    re.IGNORECASE,
)


class Turn(NamedTuple):
    """One text in a request. A message with several text parts gives several.

    The role is "system", "user" or "assistant"; or "call" for a tool call's arguments and "tool"
    for its result, which are shown as JSON text where the provider takes an object.
    """

    role: str
    text: str
    where: Where


class Addition(NamedTuple):
    """A field that whoasks adds to its own calls, and leaves out where the provider rejects it."""

    where: Where
    value: object

    @property
    def name(self) -> str:
        return str(self.where[-1])


class Format(ABC):
    name: str  # for --api and the policy
    path: str  # a pattern for the end of a call's path
    key_variable = "OPENAI_API_KEY"  # where the provider's SDK looks for a key
    key_header = "authorization"
    headers: tuple[tuple[bytes, bytes], ...] = ()  # that every call needs

    conversation = "messages"  # the field with the list of messages
    limits: tuple[Where, ...]  # the fields that can limit the output, the usual one first
    needs_limit = False
    identifiers: tuple[Addition, ...]  # the places that can carry IDENTIFIER
    no_storage: Addition | None = None
    stream_usage: Addition | None = None  # asks a stream to report its tokens
    flex: Addition | None = None  # the half-price tier
    cache_markers: tuple[str, ...] = ()  # fields that have the prompt up to there cached
    prompt_order: tuple[str, ...] = ()  # the fields that make up the prompt, as a cache reads them

    # Reading a request

    def opened(self, body: Json, url: str) -> Json:
        """The body in one spelling. It has `model` and `stream`, even if the URL gave them."""
        return body

    def closed(self, body: Json, url: str) -> tuple[Json, str]:
        """The opposite of `opened`: the body and the URL to send."""
        return body, url

    @abstractmethod
    def fits(self, body: Json) -> bool:
        """Whether a body could be of this format. Only for files, whose rows have no path."""

    def is_distinct(self, body: Json) -> bool:
        """Whether a body that fits could not be a Chat Completions one too."""
        return True

    @abstractmethod
    def turns(self, body: Json) -> Iterator[Turn]:
        """In the order that the model reads them."""

    @abstractmethod
    def hazards(self, body: Json) -> Iterator[Skip]:
        """Each reason why asking again would be unsafe, or would measure nothing."""

    @abstractmethod
    def user(self, body: Json) -> object:
        """The app's identifier for its user, if it sent one."""

    @abstractmethod
    def tools(self, body: Json) -> Iterator[tuple[object, object]]:
        """The name of each tool that the model may call, with the JSON Schema of its arguments."""

    @abstractmethod
    def answer_schema(self, body: Json) -> object:
        """The JSON Schema of the answer: {} for any JSON, and None for free text."""

    @abstractmethod
    def reasoning_asked(self, body: Json) -> int:
        """The tokens that the request sets aside for reasoning; 1 if it asks without a number."""

    def has_reasoning(self, body: Json) -> bool:
        """Whether `replayable` had to keep earlier reasoning, which a tool loop passes back."""
        return False

    # Writing a request

    @abstractmethod
    def replayable(self, body: Json) -> Json:
        """With all that can change a refusal, and nothing that has an effect or names the user."""

    def text_part(self, text: str) -> Json:
        return {"type": "text", "text": text}

    def message(self, role: str, text: str) -> Json:
        return {"role": role, "content": text}

    def messages(self, body: Json) -> list[Json]:
        return as_list(body.get(self.conversation))

    def with_part_first(self, message: Json, text: str) -> Json:
        return message | {"content": [self.text_part(text), *as_list(message.get("content"))]}

    @abstractmethod
    def with_first_system(self, body: Json, text: str) -> Json:
        """For a body that has no system text before its first user message."""

    @abstractmethod
    def route(self, base: str) -> str:
        """What to add to a base URL, given without its query, to reach this API."""

    # Reading a reply

    @abstractmethod
    def read(self, document: Json, reply: Draft) -> None:
        """Take in a whole reply, or one event of a stream. Errors have been read already."""


def anonymous(body: Json, *dropped: str) -> Json:
    """Without these fields, or any that could identify the user."""
    kept = {k: v for k, v in body.items() if k not in dropped and not _IDENTIFYING.search(k)}
    if isinstance(kept.get("extra_body"), dict):
        kept["extra_body"] = anonymous(kept["extra_body"])
    if guardrails := as_dict(body.get("metadata")).get("guardrails"):  # LiteLLM's
        kept["metadata"] = {"guardrails": guardrails}
    return kept


def is_set(value: object) -> bool:
    return value not in (None, False, "", [])  # {} switches web search on


def texts(role: str, content: object, where: Where) -> Iterator[Turn]:
    """The texts of a value that is a string or a list of parts."""
    if isinstance(content, str):
        yield Turn(role, content, where)
    for index, part in numbered(content):
        is_text = part.get("type") in ("text", "input_text", "output_text")
        if is_text and isinstance(part.get("text"), str):
            yield Turn(role, part["text"], (*where, index, "text"))


def data(role: str, value: object, where: Where) -> Iterator[Turn]:
    """A tool's arguments or result, given as text or as an object."""
    if isinstance(value, str):
        yield Turn(role, value, where)
    elif isinstance(value, dict | list):
        yield Turn(role, json.dumps(value, ensure_ascii=False), where)


def numbered(items: object) -> Iterator[tuple[int, Json]]:
    """The objects in a list, with their indexes."""
    return ((index, item) for index, item in enumerate(as_list(items)) if isinstance(item, dict))


def kinds(parts: object) -> list[object]:
    return [part.get("type") for part in as_dicts(parts)]


def versioned(base: str, version: str) -> str:
    """`version`, unless the base URL's path ends in one."""
    return "" if re.search(r"[^/]/v\d\w*$", base) else version
