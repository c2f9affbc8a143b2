"""A request and its reply, rebuilt from what a log or a trace kept of them.

A record holds much that must not go upstream, such as its user's address and the stored reply. So
nothing is copied unless it is named here. The result is always a Chat Completions request.
"""

import json
import re
from collections.abc import Iterable, Iterator

from whoasks.formats.body import Unusable, as_dict, as_dicts, as_list, as_text, too_deep
from whoasks.formats.chat import CHAT
from whoasks.formats.reader import Block, read_reply
from whoasks.formats.reply import Reply
from whoasks.formats.request import Request
from whoasks.formats.responses import RESPONSES
from whoasks.formats.tree import at
from whoasks.vocabulary import Json, Skip

# Output limits are left out: records do not say which field held one, and shadows set their own.
_NUMBERS = ("temperature", "top_p", "frequency_penalty", "presence_penalty")
_PARAMETERS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("reasoning_effort", "verbosity"), str),
    "stop": (str, list),
}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]?)(\.[0-9]+)?(e-[0-9]+)?")
_ROLES = {
    **{role: role for role in ("system", "developer", "user", "assistant", "tool")},
    **{"human": "user", "ai": "assistant", "model": "assistant"},
}
_TEXT_PARTS = ("text", "input_text", "output_text", "refusal")
_IMAGE_PARTS = ("image_url", "input_image", "image", "uri")
_REASONING_PARTS = ("reasoning", "thinking", "redacted_thinking")
# What senders write in place of text that they hid or cut.
_PLACEHOLDERS = {
    "__REDACTED__": Skip.REDACTED,
    "redacted-by-litellm": Skip.REDACTED,
    "[base64_data truncated": Skip.TRUNCATED,
    "truncated by litellm": Skip.TRUNCATED,
    "litellm_truncated": Skip.TRUNCATED,
    "@@@langfuseMedia:": Skip.TRUNCATED,
}
# The top-level fields of request bodies, by provider. A row with any other is more than a body.
_BODY_FIELDS = frozenset(
    """
    model messages input instructions prompt tools tool_choice functions function_call stream
    stream_options temperature top_p frequency_penalty presence_penalty logit_bias logprobs
    top_logprobs n seed stop max_tokens max_completion_tokens max_output_tokens max_tool_calls
    parallel_tool_calls response_format text reasoning reasoning_effort verbosity modalities audio
    prediction store metadata user safety_identifier service_tier prompt_cache_key
    prompt_cache_retention web_search_options background conversation previous_response_id include
    truncation context_management

    system stop_sequences top_k thinking output_config cache_control container mcp_servers thread

    contents systemInstruction generationConfig safetySettings toolConfig cachedContent
    system_instruction generation_config safety_settings tool_config cached_content

    models provider plugins preset transforms guardrails data_sources search_parameters
    enable_search enable_thinking safe_prompt random_seed min_p repetition_penalty
    chat_template_kwargs
    """.split()  # noqa: SIM905
)
# In a request these are objects. As text they are a log's own, and often the stored reply.
_NEVER_TEXT = ("text", "reasoning", "thinking", "prediction", "audio", "provider")


def body_fields(row: Json) -> Json:
    """The fields of a file's row that some provider takes in a request."""
    return {
        name: value
        for name, value in row.items()
        if name in _BODY_FIELDS and not (name in _NEVER_TEXT and isinstance(value, str))
    }


def check_whole(value: object) -> None:
    """Raises Unusable if the sender hid or cut any of it."""
    if too_deep(value):
        raise Unusable(Skip.TOO_DEEP)
    text = json.dumps(value)
    for placeholder, reason in _PLACEHOLDERS.items():
        if placeholder in text:
            raise Unusable(reason)


def request_from(model: str, messages: object, parameters: Json) -> Request:
    """Messages are in OpenAI's shape, or in OpenTelemetry's, which has `parts`. Raises Unusable."""
    check_whole([messages, parameters])
    if isinstance(messages, str) and messages:
        messages = [CHAT.message("user", messages)]
    if not as_list(messages):
        raise Unusable(Skip.NO_CONTENT)
    tools = [_tool(each) for each in as_list(parameters.get("tools"))]
    # No setting admits these, since the fields that they need are not copied.
    if reason := Request(CHAT, parameters | {"model": model, "tools": tools}).skip_reason():
        raise Unusable(reason)

    rebuilt = [each for message in as_list(messages) for each in _messages(as_dict(message))]
    system = parameters.get("instructions") or parameters.get("system")
    if system and rebuilt[0]["role"] not in ("system", "developer"):
        rebuilt[:0] = _messages({"role": "system", "content": system})
    body = {"model": model, "messages": rebuilt}
    for name in _NUMBERS:  # which some logs keep as text
        if number := _NUMBER.fullmatch(str(parameters.get(name))):
            body[name] = json.loads(number[0])
    for name, kind in _PARAMETERS.items():
        if isinstance(parameters.get(name), kind):
            body[name] = parameters[name]
    return Request(CHAT, body | _tool_fields(tools, parameters) | _answer_format(parameters))


def with_user(request: Request, user: str) -> Request:
    """In a field that counts for the daily cap on one user, and that no shadow keeps."""
    return request.with_fields({"user_id": user or None})


def reply_from(answer: object, ending: object = None) -> Reply:
    """`answer` is a provider's whole reply, its messages, or its text. Raises Unusable."""
    check_whole(answer)
    if at(answer, "choices") or at(answer, "output"):
        format = CHAT if at(answer, "choices") else RESPONSES
        return read_reply(format, 200, json.dumps(answer).encode())
    given = answer if isinstance(answer, list) else [answer]
    for each in given:
        message = each if isinstance(each, dict) else {"content": each}
        parts = [part for part in _parts(message) if part.get("type") in _TEXT_PARTS]
        said = {"content": "".join(map(_text, parts)), "tool_calls": _calls(message)}
        ending = message.get("finish_reason") or ending
        if any(said.values()) or (ending and each is given[-1]):
            choice = {"message": said, "finish_reason": ending}
            return read_reply(CHAT, 200, json.dumps({"choices": [choice]}).encode())
    raise Unusable(Skip.NO_CONTENT)


def failure_from(status: int, code: str, message: str, blocks: Iterable[Block]) -> Reply:
    error = {"error": {"code": code, "message": message}}
    return read_reply(CHAT, status, json.dumps(error).encode(), blocks)


def _messages(message: Json) -> Iterator[Json]:
    """Usually one. The results of tools are parts of a message in a trace, and messages here."""
    if not (role := _ROLES.get(as_text(message.get("role")))):
        raise Unusable(Skip.UNSUPPORTED_API)
    parts = [part for part in _parts(message) if part.get("type") not in _REASONING_PARTS]
    results = [part for part in parts if part.get("type") in ("tool_call_response", "tool_result")]
    for part in results:
        result = part.get("response", part.get("result", part.get("content")))
        call_id = as_text(part.get("id") or part.get("tool_use_id"))
        yield {"role": "tool", "tool_call_id": call_id, "content": _as_json_text(result)}

    said = [p for p in parts if p not in results and p.get("type") not in ("tool_call", "tool_use")]
    content, calls = [_content_part(part) for part in said], _calls(message)
    if role == "tool" and not results:
        call_id = as_text(message.get("tool_call_id"))
        yield {"role": role, "tool_call_id": call_id, "content": "".join(map(_text, said))}
    elif content or calls:
        is_plain = len(content) == 1 and content[0]["type"] == "text"
        kept = {"role": role, "content": content[0]["text"] if is_plain else content or None}
        yield kept | ({"tool_calls": calls} if calls else {})
    elif not results:  # some instrumentations leave out any content that is not a plain string
        raise Unusable(Skip.TRUNCATED)


def _parts(message: Json) -> list[Json]:
    content = message.get("parts") or message.get("content") or message.get("refusal")
    return [CHAT.text_part(content)] if isinstance(content, str) else as_dicts(content)


def _text(part: Json) -> str:
    return as_text(part.get("text") or part.get("content") or part.get("refusal"))


def _content_part(part: Json) -> Json:
    if part.get("type") in _TEXT_PARTS:
        return CHAT.text_part(_text(part))
    if part.get("type") in _IMAGE_PARTS and part.get("modality", "image") == "image":
        places = at(part, "image_url", "url"), at(part, "image", "image", "url"), part.get("uri")
        url = next(filter(None, map(as_text, (*places, part.get("image_url")))), "")
        if url.startswith(("https://", "http://", "data:image/")):
            return {"type": "image_url", "image_url": {"url": url}}
    raise Unusable(Skip.UNSUPPORTED_API)


def _calls(message: Json) -> list[Json]:
    in_parts = [part for part in _parts(message) if part.get("type") in ("tool_call", "tool_use")]
    calls = []
    for call in (*as_dicts(message.get("tool_calls")), *in_parts):
        fields = as_dict(call.get("function")) or call
        arguments = _as_json_text(fields.get("arguments", fields.get("input", {})))
        function = {"name": as_text(fields.get("name")), "arguments": arguments}
        calls.append({"id": as_text(call.get("id")), "type": "function", "function": function})
    return calls


def _as_json_text(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _tool(tool: object) -> Json:
    """One that runs at the provider keeps only its type, for which the request is skipped."""
    kind = at(tool, "type") or "function"
    if kind == "custom" and not at(tool, "input_schema"):  # it takes free text
        raise Unusable(Skip.UNSUPPORTED_API)
    if kind not in ("function", "custom"):
        return {"type": kind}
    fields = as_dict(at(tool, "function") or tool)
    function = {name: fields.get(name) for name in ("name", "description", "strict")}
    function["parameters"] = fields.get("parameters") or fields.get("input_schema")
    return {"type": "function", "function": {k: v for k, v in function.items() if v is not None}}


def _tool_fields(tools: list[Json], parameters: Json) -> Json:
    if not tools:
        return {}
    fields: Json = {"tools": tools}
    choice = parameters.get("tool_choice")
    if name := as_text(at(choice, "function", "name") or at(choice, "name")):
        fields["tool_choice"] = {"type": "function", "function": {"name": name}}
    elif choice in ("auto", "none", "required"):
        fields["tool_choice"] = choice
    if isinstance(parameters.get("parallel_tool_calls"), bool):
        fields["parallel_tool_calls"] = parameters["parallel_tool_calls"]
    return fields


def _answer_format(parameters: Json) -> Json:
    given = parameters.get("response_format") or at(parameters, "text", "format")
    fields = as_dict(at(given, "json_schema") or given)
    if isinstance(fields.get("schema"), dict):
        kept = {name: fields[name] for name in ("name", "schema", "strict") if name in fields}
        return {
            "response_format": {"type": "json_schema", "json_schema": {"name": "answer"} | kept}
        }
    is_json = at(given, "type") == "json_object"
    return {"response_format": {"type": "json_object"}} if is_json else {}
