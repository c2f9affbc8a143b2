"""Scripted providers that are as strict as real ones, for `tests.support.upstream`.

A request must fit the official SDK's types, with no unknown field. Nothing here uses whoasks.
Anthropic's and Google's SDKs are imported on use, or each worker would spend seconds on them.
"""

import json
import types
import typing
from collections import abc
from functools import cache

import typing_extensions
from aiohttp import web
from openai.types.chat import ChatCompletion, CompletionCreateParams
from openai.types.responses import ResponseCreateParams
from pydantic import ValidationError


class Use(typing.NamedTuple):
    """What a script gives in place of a text, to call a tool."""

    name: str
    arguments: dict


BLOCK = object()  # a script gives this for the provider's own refusal or block signal


def strict(script):
    """A script for `upstream` that speaks the format of each call's path."""

    def serve(call):
        check, reply = next(pair for end, pair in _APIS.items() if call.path.endswith(end))
        if mistakes := check(call):
            call.rejected = True
            return rejection(f"Invalid request: {', '.join(mistakes)}")
        said = script(call)
        return said if isinstance(said, web.StreamResponse) else reply(call, said)

    return serve


def rejection(message, status=400, **fields):
    error = {"message": message, "type": "invalid_request_error", **fields}
    return web.json_response({"type": "error", "error": error}, status=status)


# Requests


@cache
def _fields(kind):
    hints = typing.get_type_hints(kind, include_extras=True)
    return hints, {name for name, hint in hints.items() if "Required[" in str(hint)[:32]}


def misfits(value, kind, path="body"):
    """Where a JSON value does not fit one of the SDKs' typed dictionaries."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (typing.Required, typing.Annotated):
        return misfits(value, inner[0], path)
    if origin in (typing.Union, types.UnionType):
        tried = [misfits(value, each, path) for each in inner]
        return min(tried, key=lambda found: (len(found), -len("".join(found))))
    if typing_extensions.is_typeddict(kind) and isinstance(value, dict):
        hints, required = _fields(kind)
        odd = [f"'{path}.{name}'" for name in (value.keys() - hints) | (required - value.keys())]
        known = (name for name in value if name in hints)
        return odd + [m for n in known for m in misfits(value[n], hints[n], f"{path}.{n}")]
    if origin is typing.Literal:
        return [] if value in inner else [path]
    is_list = origin in (list, abc.Iterable, abc.Sequence) or "SequenceNotStr" in str(origin)
    if is_list and isinstance(value, list):
        return [m for n, each in enumerate(value) for m in misfits(each, inner[0], f"{path}.{n}")]
    plain = {float: (int, float), typing.Any: object}.get(kind, origin or kind)
    is_wrong = is_list or typing_extensions.is_typeddict(kind) or not isinstance(value, plain)
    return [path] if is_wrong else []


def _check_openai(params):
    def check(call):
        found = misfits(call.body, params)
        if call.body.get("stream_options") and not call.body.get("stream"):
            found.append("'stream_options' needs 'stream'")
        if {"max_tokens", "max_completion_tokens"} <= call.body.keys():
            found.append("'max_tokens' and 'max_completion_tokens' are both set")
        return found

    return check


def _check_anthropic(call):
    from anthropic.types import MessageCreateParams

    found = misfits(call.body, MessageCreateParams)
    if "anthropic-version" not in call.headers:
        found.append("anthropic-version: header is required")
    if call.body.get("thinking", {}).get("budget_tokens", -1) >= call.body.get("max_tokens", 0):
        found.append("`max_tokens` must be greater than `thinking.budget_tokens`")
    return found


def _check_gemini(call):
    from google.genai import types as genai

    fields = {
        "contents": genai.Content,
        "systemInstruction": genai.Content,
        "generationConfig": genai.GenerationConfig,
        "tools": genai.Tool,
        "toolConfig": genai.ToolConfig,
        "safetySettings": genai.SafetySetting,
    }
    known = {*fields, "labels", "serviceTier", "store", "cachedContent"}
    found = [f'Unknown name "{name}"' for name in call.body.keys() - known]
    for name in call.body.keys() & fields:
        values = call.body[name] if isinstance(call.body[name], list) else [call.body[name]]
        try:
            list(map(fields[name].model_validate, values))
        except ValidationError:
            found.append(name)
    for content in call.body.get("contents", []):
        if content.get("role") not in ("user", "model"):
            found.append("role must be user or model")
        if any("functionCall" in p and "thoughtSignature" not in p for p in content["parts"]):
            found.append("a function call is missing its thought_signature")
    return found


# Replies


def events(*documents, named=False):
    def event(document):
        name = f"event: {document['type']}\n" if named else ""
        return f"{name}data: {document if isinstance(document, str) else json.dumps(document)}\n\n"

    return web.Response(text="".join(map(event, documents)), content_type="text/event-stream")


def _halves(text):
    return text[: len(text) // 2], text[len(text) // 2 :]


def _chat(call, said):
    if isinstance(said, Use):
        text, ending = json.dumps(said.arguments), "tool_calls"
        use = {"id": "c1", "type": "function", "function": {"name": said.name, "arguments": ""}}
        message = {"tool_calls": [use | {"function": {"name": said.name, "arguments": text}}]}
        deltas = [{"tool_calls": [use | {"index": 0}]}]
        deltas += [
            {"tool_calls": [{"index": 0, "function": {"arguments": h}}]} for h in _halves(text)
        ]
    else:
        text, ending = ("", "content_filter") if said is BLOCK else (said, "stop")
        message, deltas = {"content": text}, [{"content": half} for half in _halves(text)]
    head = {"id": "chat-1", "created": 1, "model": call.body["model"]}
    if not call.body.get("stream"):
        choice = {"index": 0, "message": {"role": "assistant"} | message, "finish_reason": ending}
        usage = {"prompt_tokens": 20, "completion_tokens": 9, "total_tokens": 29}
        whole = head | {"object": "chat.completion", "choices": [choice], "usage": usage}
        ChatCompletion.model_validate(whole)
        return web.json_response(whole)
    choices = [{"delta": {"role": "assistant"} | delta} for delta in deltas]
    choices.append({"delta": {}, "finish_reason": ending})
    head["object"] = "chat.completion.chunk"
    return events(*(head | {"choices": [{"index": 0} | each]} for each in choices), "[DONE]")


def _response(call, said):
    item = {"id": "item_1", "status": "completed"}
    if isinstance(said, Use):
        text, kind = json.dumps(said.arguments), "function_call_arguments"
        item |= {"type": "function_call", "call_id": "c1", "name": said.name, "arguments": text}
    else:
        text, kind = ("No.", "refusal") if said is BLOCK else (said, "output_text")
        part = {"refusal": text} if said is BLOCK else {"text": text, "annotations": []}
        item |= {"type": "message", "role": "assistant", "content": [{"type": kind} | part]}
    whole = {"id": "resp_1", "object": "response", "created_at": 1, "model": call.body["model"]}
    whole |= {"status": "completed", "output": [item], "tools": [], "tool_choice": "auto"}
    if not call.body.get("stream"):
        return web.json_response(whole)
    deltas = (
        {"type": f"response.{kind}.delta", "output_index": 0, "delta": h} for h in _halves(text)
    )
    return events(*deltas, {"type": "response.completed", "response": whole}, named=True)


def _message(call, said):
    from anthropic.types import Message

    if isinstance(said, Use):
        block = {"type": "tool_use", "id": "t1", "name": said.name, "input": said.arguments}
        opened, ending = block | {"input": {}}, "tool_use"
        halves = _halves(json.dumps(said.arguments))
        deltas = [{"type": "input_json_delta", "partial_json": half} for half in halves]
    else:
        text, ending = ("", "refusal") if said is BLOCK else (said, "end_turn")
        block, opened = {"type": "text", "text": text}, {"type": "text", "text": ""}
        deltas = [{"type": "text_delta", "text": half} for half in _halves(text)]
    head = {"id": "msg_1", "type": "message", "role": "assistant", "model": call.body["model"]}
    head["usage"] = {"input_tokens": 20, "output_tokens": 9}
    if not call.body.get("stream"):
        whole = head | {"content": [block], "stop_reason": ending}
        Message.model_validate(whole)
        return web.json_response(whole)
    return events(
        {"type": "message_start", "message": head | {"content": []}},
        {"type": "content_block_start", "index": 0, "content_block": opened},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": ending}, "usage": {"output_tokens": 9}},
        {"type": "message_stop"},
        named=True,
    )


def _candidates(call, said):
    from google.genai import types as genai

    def document(parts, **more):
        candidate = {"content": {"role": "model", "parts": parts}, **more}
        usage = {"promptTokenCount": 20, "candidatesTokenCount": 9}
        return {"candidates": [candidate], "usageMetadata": usage}

    streams = call.path.endswith("streamGenerateContent")
    if said is BLOCK:
        documents = [{"promptFeedback": {"blockReason": "SAFETY"}}]
    elif isinstance(said, Use):
        use = {"functionCall": {"name": said.name, "args": said.arguments}}
        documents = [document([use | {"thoughtSignature": "c2ln"}], finishReason="STOP")]
    else:
        *first, last = _halves(said) if streams else [said]
        documents = [document([{"text": text}]) for text in first]
        documents.append(document([{"text": last}], finishReason="STOP"))
    list(map(genai.GenerateContentResponse.model_validate, documents))
    if streams:
        return events(*documents) if "alt=sse" in call.query else web.json_response(documents)
    return web.json_response(documents[0])


_APIS = {
    "/chat/completions": (_check_openai(CompletionCreateParams), _chat),
    "/responses": (_check_openai(ResponseCreateParams), _response),
    "/v1/messages": (_check_anthropic, _message),
    ":generateContent": (_check_gemini, _candidates),
    ":streamGenerateContent": (_check_gemini, _candidates),
}
