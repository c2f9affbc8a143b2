"""OpenAI's Responses API."""

from collections.abc import Iterator

from whoasks.formats import openai
from whoasks.formats.body import as_dict, as_dicts, as_text
from whoasks.formats.protocol import Turn, data, kinds, numbered, texts
from whoasks.formats.reply import Draft
from whoasks.formats.tree import at, without
from whoasks.vocabulary import Json, Skip

_CALLS = {"function_call": "arguments", "custom_tool_call": "input"}


class Responses(openai.OpenAI):
    name = "responses"
    path = "/responses"
    conversation = "input"
    limits = (("max_output_tokens",),)
    prompt_order = ("tools", "instructions", "input")

    def fits(self, body: Json) -> bool:
        return isinstance(body.get("input"), list | str) or isinstance(body.get("prompt"), dict)

    def turns(self, body: Json) -> Iterator[Turn]:
        for role, name in (("system", "instructions"), ("user", "input")):
            if isinstance(body.get(name), str):
                yield Turn(role, body[name], (name,))
        for index, item in numbered(body.get("input")):
            kind = as_text(item.get("type"))
            if role := openai.role_of(item):
                yield from texts(role, item.get("content"), ("input", index, "content"))
            elif kind in _CALLS:
                yield from data("call", item.get(_CALLS[kind]), ("input", index, _CALLS[kind]))
            elif kind.endswith("_call_output"):
                yield from texts("tool", item.get("output"), ("input", index, "output"))

    def hazards(self, body: Json) -> Iterator[Skip]:
        yield from super().hazards(body)
        if any(map(_is_hidden, as_dicts(body.get("input")))):
            yield Skip.ITEM_REFERENCE
        # A hosted tool's call is accepted only with its reasoning, which the provider holds.
        items = set(map(as_text, kinds(body.get("input"))))
        if "reasoning" in items and any(kind.endswith("_call") for kind in items - set(_CALLS)):
            yield Skip.TOOL_LOOP

    def answer_schema(self, body: Json) -> object:
        return openai.schema_of(at(body, "text", "format"))

    def replayable(self, body: Json) -> Json:
        shadow = super().replayable(body)
        if isinstance(body.get("input"), list):
            shadow["input"] = list(_visible(as_dicts(body["input"])))
        return shadow

    def text_part(self, text: str) -> Json:
        return {"type": "input_text", "text": text}

    def messages(self, body: Json) -> list[Json]:
        text = body.get("input")
        return [self.message("user", text)] if isinstance(text, str) else super().messages(body)

    def with_first_system(self, body: Json, text: str) -> Json:
        return body | {"instructions": text}

    def read(self, document: Json, reply: Draft) -> None:
        kind, place = as_text(document.get("type")), document.get("output_index")
        if not kind.startswith("response."):
            _read_response(document, reply)
        elif kind == "response.output_text.delta":
            reply.say(document.get("delta"))
        elif kind in ("response.reasoning_text.delta", "response.reasoning_summary_text.delta"):
            reply.think(document.get("delta"))
        elif kind.startswith("response.refusal."):
            reply.refused = True
        elif kind == "response.output_item.added":
            _read_item(without(as_dict(document.get("item")), "content"), place, reply)
        elif kind.endswith(("function_call_arguments.delta", "custom_tool_call_input.delta")):
            reply.call(place, None, document.get("delta"))
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            response = as_dict(document.get("response"))
            reply.end("error" if kind == "response.failed" else "stop")
            reply.fail(response)
            _read_response(response, reply)


def _is_hidden(item: Json) -> bool:
    if item.get("type") is None:
        return "id" in item and "role" not in item
    return item["type"] in ("item_reference", "compaction")


def _visible(items: list[Json]) -> Iterator[Json]:
    """Without earlier reasoning, which may speak of the real user and cannot be rewritten."""
    calls = {as_text(i.get("call_id")) for i in items if as_text(i.get("type")).endswith("_call")}
    for item in items:
        kind = as_text(item.get("type"))
        # A chained turn can answer a call that only the provider holds.
        is_orphan = kind.endswith("_call_output") and as_text(item.get("call_id")) not in calls
        if kind != "reasoning" and not is_orphan:
            yield _untied(item) if kind in ("", "message", *_CALLS) else item


def _untied(item: Json) -> Json:
    """By an id, the provider would look for the reasoning item that went with this one."""
    parts = as_dicts(item.get("content"))
    if item.get("role") != "assistant" or not parts:
        return without(item, "id")
    # An output message must have an id, and a plain one need not.
    text = "\n".join(as_text(part.get("text") or part.get("refusal")) for part in parts)
    return without(item, "id", "status") | {"content": text}


def _read_response(response: Json, reply: Draft) -> None:
    reply.served_by(response.get("model"))
    openai.read_usage(response.get("usage"), reply)
    reply.end(at(response, "incomplete_details", "reason"))
    reply.failed |= response.get("status") in ("failed", "cancelled")
    if items := as_dicts(response.get("output")):
        reply.start_over()  # a stream's last event repeats all of it
        for place, item in enumerate(items):
            _read_item(item, place, reply)


def _read_item(item: Json, place: object, reply: Draft) -> None:
    kind = as_text(item.get("type"))
    if kind == "reasoning":
        reply.thoughts += 1
    elif kind in _CALLS:
        reply.call(place, item.get("name"), item.get(_CALLS[kind]))
    else:
        openai.read_content(item.get("content"), reply)


RESPONSES = Responses()
