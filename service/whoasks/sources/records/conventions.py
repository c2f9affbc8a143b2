"""What OpenTelemetry's entries say of a call, in each convention that instrumentations follow.

GenAI           gen_ai.input.messages, on the span or on one event. OpenLLMetry writes it too.
older GenAI     an event for each message, such as gen_ai.user.message, and gen_ai.choice
OpenLLMetry     formerly gen_ai.prompt.0.content and gen_ai.completion.0.content
OpenInference   llm.input_messages.0.message.content and llm.output_messages.0…
"""

import re
from dataclasses import dataclass, field
from typing import Any

from whoasks.formats.body import DEEPEST, Unusable, as_dict, as_dicts, as_list, as_text
from whoasks.formats.protocol import IDENTIFIER
from whoasks.formats.rebuilt import check_whole
from whoasks.formats.tree import at
from whoasks.sources.records.otlp import DROPPED, ERROR, Entry
from whoasks.sources.records.record import Failure, Record, unpacked, unpacked_or_text
from whoasks.vocabulary import Json, Skip

TRACE_PREFIX = b"whoasks".hex()  # how the trace ids of whoasks's own calls start

_DETAILS = "gen_ai.client.inference.operation.details"
_CHOICE = "gen_ai.choice"
_MESSAGE = re.compile(r"gen_ai\.(system|user|assistant|tool)\.message")
_CONTENT = ("gen_ai.content.prompt", "gen_ai.content.completion")  # their attributes hold it
_INPUTS = ("gen_ai.input.messages", "gen_ai.prompt", "llm.input_messages")
_OUTPUTS = ("gen_ai.output.messages", "gen_ai.completion", "llm.output_messages")
_CONVERSATIONS = ("chat", "generate_content", "completion", "acompletion", "responses")
_USERS = ("user.id", "enduser.id", "gen_ai.user", "llm.user")
_RENAMED = {"stop_sequences": "stop"}
_STATUS = re.compile(r"Error code: ([45]\d\d)")  # as the providers' SDKs write it
_CODE = re.compile(r"""["']code["']: ["'](\w+)""")


def stands_for_call(entry: Entry) -> bool:
    """Whether it is the span of a call that makes a model write, or the event that repeats it."""
    attributes = entry.attributes
    if entry.event not in ("", _DETAILS):
        return False
    if kind := attributes.get("openinference.span.kind"):
        return bool(kind == "LLM")
    if operation := attributes.get("gen_ai.operation.name") or attributes.get("llm.request.type"):
        return operation in (*_CONVERSATIONS, "text_completion")
    return "gen_ai.request.model" in attributes


def is_content(entry: Entry) -> bool:
    """Whether it is an event with a message, and names the span that it belongs to."""
    return bool(
        entry.span and (entry.event in (_CHOICE, *_CONTENT) or _MESSAGE.fullmatch(entry.event))
    )


def is_marked(entry: Entry) -> bool:
    """As a call that whoasks made."""
    names = *_USERS, "llm.invocation_parameters"
    has_identifier = any(IDENTIFIER in as_text(entry.attributes.get(name)) for name in names)
    return has_identifier or entry.span.startswith(TRACE_PREFIX)


def app_names(attributes: Json) -> list[object]:
    """Any of them may name the app, the likeliest first."""
    tags = as_list(attributes.get("tag.tags"))
    return [attributes.get("whoasks.app"), *tags, attributes.get("service.name")]


@dataclass(repr=False)
class Call:
    """The entries of one span. They may arrive in any order, and more than once."""

    attributes: Json = field(default_factory=dict)
    events: dict[tuple[int, int], Entry] = field(default_factory=dict)  # by place
    has_ended: bool = False

    def add(self, entry: Entry) -> None:
        if entry.event in ("", _DETAILS, *_CONTENT):
            self.attributes |= entry.attributes
            self.has_ended |= entry.event not in _CONTENT
        else:
            self.events[entry.place] = entry

    @property
    def is_complete(self) -> bool:
        if not self.has_ended:
            return False
        names = [*self.attributes, *(entry.event for entry in self.events.values())]
        has_input = any(name.startswith(_INPUTS) or _MESSAGE.fullmatch(name) for name in names)
        has_output = any(name.startswith((*_OUTPUTS, _CHOICE)) for name in names)
        return self._failure() is not None or (has_input and has_output)

    def record(self) -> Record:
        """Raises Unusable."""
        attributes = self.attributes
        if not self.has_ended:  # events alone do not name the model
            raise Unusable(Skip.TRUNCATED)
        parameters = _parameters(attributes)
        served = as_text(
            attributes.get("gen_ai.response.model") or attributes.get("llm.model_name")
        )
        model = as_text(parameters.get("model")) or served
        if failure := self._failure():
            return Record(model, failure=failure)
        _check(attributes)
        messages, answer = self._content()
        endings = as_list(attributes.get("gen_ai.response.finish_reasons"))
        users = *map(attributes.get, _USERS), *map(parameters.get, ("safety_identifier", "user"))
        return Record(
            model,
            messages=messages,
            parameters=parameters,
            answer=answer,
            ending=at(endings, 0) or attributes.get("llm.finish_reason"),
            served_by=served,
            user=next(filter(None, map(as_text, users)), ""),
        )

    def _failure(self) -> Failure | None:
        if self.attributes.get(ERROR) is None and not self.attributes.get("error.type"):
            return None
        message = as_text(self.attributes.get(ERROR))
        status, code = _STATUS.search(message), _CODE.search(message)
        return Failure(message, code[1] if code else "", int(status[1]) if status else 500)

    def _content(self) -> tuple[object, object]:
        """The request's messages and the reply's, in whichever convention has them."""
        messages, answer = (_messages(self.attributes, names) for names in (_INPUTS, _OUTPUTS))
        said, choices = [], []
        for _, entry in sorted(self.events.items()):
            body = _event_body(entry)
            if found := _MESSAGE.fullmatch(entry.event):
                said.append({"role": found[1], "tool_call_id": body.get("id")} | body)
            elif not body.get("index"):
                ending = {"finish_reason": body.get("finish_reason")}
                choices.append(as_dict(unpacked(body.get("message"))) | ending)
        # With capture off, these events are still sent, but without their text.
        has_text = any(message.get("content") for message in said)
        return messages or (said if has_text else None), answer or choices


def _check(attributes: Json) -> None:
    if attributes.get("gen_ai.operation.name") == "text_completion":
        raise Unusable(Skip.UNSUPPORTED_API)
    if attributes.get(DROPPED):
        raise Unusable(Skip.TRUNCATED)
    # A limit on the length of attributes cuts plain text with no sign, but it shows in this copy
    # of the whole request, which is then not valid JSON.
    if attributes.get("input.mime_type") == "application/json":
        unpacked(attributes.get("input.value"))
    if not any(name.startswith(_INPUTS) for name in attributes):
        check_whole(attributes.get("input.value"))
    if not any(name.startswith(_OUTPUTS) for name in attributes):
        check_whole(attributes.get("output.value"))


def _parameters(attributes: Json) -> Json:
    prefix = "gen_ai.request."
    own = {k.removeprefix(prefix): v for k, v in attributes.items() if k.startswith(prefix)}
    parameters = {_RENAMED.get(name, name): value for name, value in own.items()}
    parameters |= as_dict(unpacked(attributes.get("llm.invocation_parameters")))
    if system := attributes.get("gen_ai.system_instructions"):
        parameters["system"] = unpacked_or_text(system)
    if schema := own.get("structured_output_schema"):
        parameters["response_format"] = {"schema": unpacked(schema)}
    declared = (at(each, "tool", "json_schema") for each in _indexed(attributes, "llm.tools"))
    functions = _indexed(attributes, "llm.request.functions")
    tools = [
        *as_list(unpacked(attributes.get("gen_ai.tool.definitions"))),
        *map(unpacked, declared),
        *(each | {"parameters": unpacked(each.get("parameters"))} for each in functions),
    ]
    return parameters | ({"tools": tools} if tools else {})


def _messages(attributes: Json, names: tuple[str, str, str]) -> object:
    genai, openllmetry, openinference = names
    return (
        unpacked(attributes.get(genai))
        or [_from_openinference(each) for each in _indexed(attributes, openinference)]
        or [_from_openllmetry(each) for each in _indexed(attributes, openllmetry)]
        or unpacked_or_text(attributes.get(openllmetry))
    )


def _from_openinference(item: Json) -> Json:
    message = as_dict(item.get("message"))
    parts = [at(each, "message_content") for each in as_list(message.get("contents"))]
    calls = [at(each, "tool_call") for each in as_list(message.get("tool_calls"))]
    return message | {"parts": parts, "tool_calls": calls}


def _from_openllmetry(message: Json) -> Json:
    """It wrote a list of parts as JSON, in the attribute that otherwise has plain text."""
    is_parts = as_text(message.get("content")).startswith(('[{"type"', '[{"text"'))
    return message | {"content": unpacked(message["content"])} if is_parts else message


def _event_body(entry: Entry) -> Json:
    """An event on a span has no body, and keeps its fields in attributes."""
    packed = entry.body or entry.attributes.get("gen_ai.event.content")
    return as_dict(unpacked(packed)) or entry.attributes


def _indexed(attributes: Json, prefix: str) -> list[Json]:
    """The list that was flattened into attributes such as PREFIX.0.role."""
    tree: Json = {}
    for name, value in attributes.items():
        if name.startswith(f"{prefix}."):
            *path, last = name.removeprefix(f"{prefix}.").split(".", DEEPEST)
            holder = tree
            for step in path:
                holder[step] = as_dict(holder.get(step))
                holder = holder[step]
            holder[last] = value
    return as_dicts(_with_lists({k: v for k, v in tree.items() if k.isdecimal()}))


def _with_lists(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    if not all(key.isdecimal() for key in value):
        return {key: _with_lists(each) for key, each in value.items()}
    indexes = [str(index) for index in range(len(value))]
    if value.keys() != set(indexes):  # an item is missing
        raise Unusable(Skip.TRUNCATED)
    return [_with_lists(value[index]) for index in indexes]
