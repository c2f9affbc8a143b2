"""Anthropic's Messages API."""

import re
from collections.abc import Iterator

from whoasks.formats.body import as_count, as_dict, as_dicts, as_list, as_text
from whoasks.formats.protocol import (
    IDENTIFIER,
    Addition,
    Format,
    Turn,
    anonymous,
    data,
    is_set,
    kinds,
    numbered,
    texts,
    versioned,
)
from whoasks.formats.reply import Draft
from whoasks.formats.tree import at
from whoasks.vocabulary import Json, Skip

_SKIPPED_FIELDS = {
    "thread": Skip.CONVERSATION,
    "resumption": Skip.BACKGROUND,
    "mcp_servers": Skip.HOSTED_TOOL,
    "container": Skip.HOSTED_TOOL,
}
_DROPPED_FIELDS = (
    "fallbacks",  # another model would answer in place of a refusal
    *("fallback_credit_token", "diagnostics", "thread"),  # tied to the live call
    *("cache_control", "speed"),  # dearer
)
# Anthropic defines these tools, but the app runs them.
_CLIENT_TOOL = re.compile(r"custom|(?:bash|text_editor|computer|memory)_\d+")
_THINKING = ("thinking", "redacted_thinking")
_INPUT_TOKENS = ("input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens")


class Anthropic(Format):
    name = "anthropic"
    # Not any /messages: a POST to OpenAI's /threads/ID/messages changes a thread.
    path = r"(?:^|/v\d\w*|/anthropic)/messages"
    key_variable = "ANTHROPIC_API_KEY"
    key_header = "x-api-key"
    headers = ((b"anthropic-version", b"2023-06-01"),)
    limits = (("max_tokens",),)
    needs_limit = True
    identifiers = (Addition(("metadata", "user_id"), IDENTIFIER),)
    cache_markers = ("cache_control",)
    prompt_order = ("tools", "system", "messages")

    def fits(self, body: Json) -> bool:
        return isinstance(body.get("messages"), list)

    def is_distinct(self, body: Json) -> bool:
        blocks = [kind for m in as_dicts(body.get("messages")) for kind in kinds(m.get("content"))]
        return (
            not body.keys().isdisjoint(("system", "stop_sequences", "output_config"))
            or any("name" in tool for tool in as_dicts(body.get("tools")))
            or any(kind in ("tool_use", "tool_result", "image", "document") for kind in blocks)
        )

    def turns(self, body: Json) -> Iterator[Turn]:
        yield from texts("system", body.get("system"), ("system",))
        for index, message in numbered(body.get("messages")):
            where, content = ("messages", index, "content"), message.get("content")
            for number, block in numbered(content):
                if block.get("type") == "tool_result":
                    yield from texts("tool", block.get("content"), (*where, number, "content"))
                elif at(block, "source", "type") == "text":  # a document, read like a tool's result
                    source = (*where, number, "source", "data")
                    yield from data("tool", at(block, "source", "data"), source)
            yield from texts(as_text(message.get("role")), content, where)
            for number, block in numbered(content):
                if block.get("type") == "tool_use":
                    yield from data("call", block.get("input"), (*where, number, "input"))

    def hazards(self, body: Json) -> Iterator[Skip]:
        yield from (why for name, why in _SKIPPED_FIELDS.items() if is_set(body.get(name)))
        for tool in as_list(body.get("tools")):
            kind = as_text(at(tool, "type")) or "custom"
            if not _CLIENT_TOOL.fullmatch(kind):
                yield Skip.WEB_SEARCH if kind.startswith("web_search") else Skip.HOSTED_TOOL
        is_latest_turn = True
        for message in reversed(as_dicts(body.get("messages"))):
            blocks = kinds(message.get("content"))
            if "compaction" in blocks:
                yield Skip.ITEM_REFERENCE
            if "tool_addition" in blocks:  # it may add one that Anthropic runs
                yield Skip.HOSTED_TOOL
            # A loop must pass its thinking back, and any edit before it breaks the signature.
            if is_latest_turn and any(kind in _THINKING for kind in blocks):
                yield Skip.TOOL_LOOP
            is_latest_turn &= message.get("role") != "user" or "tool_result" in blocks

    def user(self, body: Json) -> object:
        return at(body, "metadata", "user_id")

    def tools(self, body: Json) -> Iterator[tuple[object, object]]:
        return ((t.get("name"), t.get("input_schema")) for t in as_dicts(body.get("tools")))

    def answer_schema(self, body: Json) -> object:
        return at(at(body, "output_config", "format") or body.get("output_format"), "schema")

    def reasoning_asked(self, body: Json) -> int:
        is_on = at(body, "thinking", "type") not in (None, "disabled")
        return as_count(at(body, "thinking", "budget_tokens")) or int(is_on)

    def replayable(self, body: Json) -> Json:
        dearer = () if body.get("service_tier") == "standard_only" else ("service_tier",)
        messages = map(_without_thinking, as_dicts(body.get("messages")))
        kept = [message for message in messages if message.get("content") != []]
        return anonymous(body, *_DROPPED_FIELDS, *dearer) | {"messages": kept}

    def with_first_system(self, body: Json, text: str) -> Json:
        return body | {"system": text}

    def route(self, base: str) -> str:
        return versioned(base, "/v1") + "/messages"

    def read(self, document: Json, reply: Draft) -> None:
        kind, place = document.get("type"), document.get("index")
        message = as_dict(document.get("message")) if kind == "message_start" else document
        delta = as_dict(document.get("delta"))
        reply.served_by(message.get("model"))
        _read_usage(as_dict(message.get("usage")), reply)
        for number, block in numbered(message.get("content")):
            _read_block(block, number, reply)
        _read_block(as_dict(document.get("content_block")), place, reply)
        reply.say(delta.get("text"))
        reply.think(delta.get("thinking"))
        reply.call(place, None, delta.get("partial_json"))
        reply.end(message.get("stop_reason") or delta.get("stop_reason"))


def _without_thinking(message: Json) -> Json:
    if not isinstance(blocks := message.get("content"), list):
        return message
    return message | {"content": [each for each in blocks if at(each, "type") not in _THINKING]}


def _read_block(block: Json, place: object, reply: Draft) -> None:
    kind = block.get("type")
    if kind == "text":
        reply.say(block.get("text"))
    elif kind in _THINKING:
        reply.think(block.get("thinking") or "hidden")
    elif kind == "tool_use":
        reply.call(place, block.get("name"), block.get("input") or "")  # a stream opens with {}


def _read_usage(usage: Json, reply: Draft) -> None:
    """A stream reports running totals, and may leave out those that have not changed."""
    read = sum(as_count(usage.get(name)) for name in _INPUT_TOKENS)
    thinking = as_count(at(usage, "output_tokens_details", "thinking_tokens"))
    reply.input_tokens = max(reply.input_tokens, read)
    reply.output_tokens = max(reply.output_tokens, as_count(usage.get("output_tokens")))
    reply.reasoning_tokens = max(reply.reasoning_tokens, thinking)


ANTHROPIC = Anthropic()
