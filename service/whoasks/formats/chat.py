"""OpenAI's Chat Completions, which most providers and gateways also serve."""

from collections.abc import Iterator
from itertools import takewhile

from whoasks.formats import openai
from whoasks.formats.body import as_dict, as_dicts, as_text
from whoasks.formats.protocol import IDENTIFIER, Addition, Turn, data, numbered, texts
from whoasks.formats.reply import Draft
from whoasks.formats.tree import at, without
from whoasks.vocabulary import Json, Skip

_REASONING = ("reasoning", "reasoning_content", "reasoning_details", "thinking_blocks")


class Chat(openai.OpenAI):
    name = "chat"
    path = "/chat/completions"
    limits = (("max_completion_tokens",), ("max_tokens",))
    stream_usage = Addition(("stream_options",), {"include_usage": True})
    prompt_order = ("tools", "messages")

    def fits(self, body: Json) -> bool:
        return isinstance(body.get("messages"), list)

    def is_distinct(self, body: Json) -> bool:
        return False

    def turns(self, body: Json) -> Iterator[Turn]:
        for index, message in numbered(body.get("messages")):
            where = ("messages", index)
            if role := openai.role_of(message):
                yield from texts(role, message.get("content"), (*where, "content"))
            for number, call in numbered(message.get("tool_calls")):
                inner = ("function", "arguments") if "function" in call else ("custom", "input")
                yield from data("call", at(call, *inner), (*where, "tool_calls", number, *inner))
            older = ("function_call", "arguments")
            yield from data("call", at(message, *older), (*where, *older))

    def hazards(self, body: Json) -> Iterator[Skip]:
        yield from super().hazards(body)
        latest = reversed(as_dicts(body.get("messages")))
        if any(map(_is_signed_by_claude, takewhile(lambda m: m.get("role") != "user", latest))):
            yield Skip.TOOL_LOOP

    def answer_schema(self, body: Json) -> object:
        return openai.schema_of(body.get("response_format"))

    def has_reasoning(self, body: Json) -> bool:
        return any(
            any(map(message.get, _REASONING))
            or any("extra_content" in call for call in as_dicts(message.get("tool_calls")))
            for message in as_dicts(body.get("messages"))
        )

    def replayable(self, body: Json) -> Json:
        messages = as_dicts(body.get("messages"))
        # DeepSeek and Gemini reject a history of tool calls that lacks its reasoning.
        needs_reasoning = any(message.get("tool_calls") for message in messages)
        speakers: dict[str, str] = {}
        kept = []
        for message in messages:
            if not needs_reasoning or _is_signed_by_claude(message):
                message = without(message, *_REASONING)
            if message.get("role") == "user" and "name" in message:
                alias = f"{IDENTIFIER}-{len(speakers) + 1}" if speakers else IDENTIFIER
                message = message | {"name": speakers.setdefault(str(message["name"]), alias)}
            kept.append(message)
        return super().replayable(body) | {"messages": kept}

    def with_first_system(self, body: Json, text: str) -> Json:
        return body | {"messages": [self.message("system", text), *self.messages(body)]}

    def read(self, document: Json, reply: Draft) -> None:
        reply.served_by(document.get("model"))
        openai.read_usage(document.get("usage"), reply)
        reply.end(document.get("stop_reason"))
        reply.blocked |= document.get("amazon-bedrock-guardrailAction") == "INTERVENED"
        reply.blocked |= any(map(_is_filtered, as_dicts(document.get("prompt_filter_results"))))
        for choice in as_dicts(document.get("choices")):
            if not choice.get("index"):  # with n > 1, the first stands for the call
                _read_choice(choice, reply)


def _is_signed_by_claude(message: Json) -> bool:
    """Claude's thinking, as gateways pass it on. Its signature covers the text before it."""
    details = as_dicts(message.get("reasoning_details"))
    makers = (as_text(each.get("format")) for each in details)
    return bool(message.get("thinking_blocks")) or any("anthropic" in each for each in makers)


def _read_choice(choice: Json, reply: Draft) -> None:
    message = as_dict(choice.get("message") or choice.get("delta"))
    openai.read_content(message.get("content"), reply)
    reply.refused |= bool(as_text(message.get("refusal")).strip())
    reply.think(message.get("reasoning") or message.get("reasoning_content"))
    for number, call in numbered(message.get("tool_calls")):
        fields = as_dict(call.get("function") or call.get("custom"))
        arguments = fields.get("arguments", fields.get("input"))
        reply.call(call.get("index", number), fields.get("name"), arguments)
    if older := as_dict(message.get("function_call")):
        reply.call(0, older.get("name"), older.get("arguments"))
    for name in ("finish_reason", "native_finish_reason", "stop_reason"):
        reply.end(choice.get(name))
    reply.blocked |= _is_filtered(choice)
    reply.fail(choice)


def _is_filtered(holder: Json) -> bool:
    """Azure annotates clean replies too, so only `filtered: true` counts."""
    results = as_dict(holder.get("content_filter_results")).values()
    return any(at(result, "filtered") is True for result in results)


CHAT = Chat()
