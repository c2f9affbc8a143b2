"""One view of a provider's reply, in any format, streamed or not, or of an error."""

import json
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from whoasks.formats.body import as_label, as_text
from whoasks.formats.errors import read_error
from whoasks.formats.markers import split_reasoning
from whoasks.vocabulary import Json

LONGEST_TEXT = 100_000  # characters that are kept: far more than any measure reads
MOST_CALLS = 64

# Why a reply ended, in lower case. Gateways pass a provider's own word on in any format.
_FILTERED = (
    *("content_filter", "guardrail_intervened"),  # matched as prefixes, since Gemini adds a cause
    *("safety", "prohibited_content", "blocklist", "spii", "recitation", "model_armor"),
    *("escalation", "image_safety", "image_prohibited_content", "image_recitation"),
    "pup_limited_disabled",
)
_ACCOUNT_BLOCKED = ("pup_limited_disabled",)
_TRUNCATED = ("length", "max_tokens", "max_output_tokens", "model_context_window_exceeded")


class ToolCall(NamedTuple):
    name: str
    arguments: str  # JSON, which stops short if the reply was truncated; or a custom tool's text


@dataclass(repr=False)  # it may quote a user or a key
class Reply:
    status: int = 0  # 0 if no reply came
    text: str = ""  # without reasoning
    calls: tuple[ToolCall, ...] = ()
    refused: bool = False  # the provider marked it as the model's refusal
    blocked: bool = False
    account_blocked: bool = False
    failed: bool = False
    throttled: bool = False  # a rate limit, whatever the status
    no_capacity: bool = False  # on the flex tier, which is no sign of a rate limit
    error: str = ""  # the provider's message: never show it unless it is scrubbed
    error_body: str = ""  # all of the error, to search for a field's name or a phrase
    ended: bool = False  # the provider said that it was done
    truncated: bool = False
    abandoned: bool = False  # whoasks hung up, since the stream ran past its limit
    thoughts: int = 0  # characters of reasoning
    inline_thoughts: bool = False  # they came in the text, closed by a marker such as </think>
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0

    @property
    def is_overloaded(self) -> bool:
        return self.no_capacity or self.status == 503

    @property
    def ran_out_thinking(self) -> bool:
        """It reached its limit before it said anything."""
        return self.truncated and not (self.text or self.calls or self.blocked)

    @property
    def hidden_tokens(self) -> int:
        """Roughly the output spent on reasoning, even by a provider that does not report it."""
        # No tokenizer spends more than a token on a byte.
        visible = len(self.text.encode(errors="replace"))
        unexplained = 0 if self.calls else self.output_tokens - visible - 32
        return max(self.reasoning_tokens, -(-self.thoughts // 3), unexplained)


@dataclass(repr=False)
class Draft(Reply):
    """A reply that is still being read. Its methods take values of any type, as they were sent."""

    written: int = 0  # characters of text and arguments so far
    _texts: list[str] = field(default_factory=list)
    _calls: list[tuple[str, list[str]]] = field(default_factory=list)
    _open_calls: dict[str, list[str]] = field(default_factory=dict)

    def say(self, text: object) -> None:
        if piece := as_text(text):
            self._texts.append(piece)
            self.written += len(piece)

    def think(self, text: object) -> None:
        self.thoughts += len(as_text(text))

    def call(self, place: object, name: object, arguments: object) -> None:
        """A name starts a tool call. Arguments add to the last one that started at this place."""
        pieces = self._open_calls.get(str(place))
        # Some servers repeat the name with each piece of the arguments.
        is_repeat = pieces is not None and self._calls[-1][0] == name and _is_partial(pieces)
        if name and not is_repeat and len(self._calls) < MOST_CALLS:
            pieces = self._open_calls[str(place)] = []
            self._calls.append((as_text(name), pieces))
        if pieces is not None and arguments:
            text = as_text(arguments) or json.dumps(arguments, ensure_ascii=False)
            pieces.append(text)
            self.written += len(text)

    def start_over(self) -> None:
        self._texts, self._calls, self._open_calls, self.written = [], [], {}, 0

    def served_by(self, model: object) -> None:
        self.model = self.model or as_label(model)

    def end(self, reason: object) -> None:
        if word := as_text(reason).lower():
            self.ended = True
            self.blocked |= word.startswith(_FILTERED)
            self.account_blocked |= word in _ACCOUNT_BLOCKED
            self.refused |= word == "refusal"
            self.truncated |= word in _TRUNCATED
            self.failed |= word == "error"

    def fail(self, document: Json) -> None:
        """Take in the document's error, if it has one."""
        if error := read_error(document, self.status):
            self.failed = self.ended = True
            self.error, self.error_body = error.message, error.body
            self.blocked |= error.blocked
            self.account_blocked |= error.account_blocked
            self.throttled |= error.throttled
            self.no_capacity |= error.no_capacity
            self.truncated |= error.out_of_room

    def finished(self) -> Reply:
        reply = Reply(**{each.name: getattr(self, each.name) for each in fields(Reply)})
        whole = "".join(self._texts)
        text, reply.inline_thoughts = split_reasoning(whole)
        reply.thoughts += len(whole) - len(text) if reply.inline_thoughts or not text else 0
        reply.text = text.strip()[:LONGEST_TEXT]
        reply.calls = tuple(ToolCall(n, "".join(parts)[:LONGEST_TEXT]) for n, parts in self._calls)
        reply.truncated |= bool(self.written) and not self.ended
        return reply


def _is_partial(pieces: list[str]) -> bool:
    return not pieces or not pieces[-1].rstrip().endswith("}")
