"""Google's generateContent, on the Gemini API and on Vertex AI."""

import re
from collections.abc import Iterator
from urllib.parse import quote, unquote

from whoasks.formats.body import as_count, as_dict, as_dicts, as_list, as_text
from whoasks.formats.protocol import (
    IDENTIFIER,
    Addition,
    Format,
    Turn,
    anonymous,
    data,
    is_set,
    numbered,
    versioned,
)
from whoasks.formats.reply import Draft
from whoasks.formats.tree import at, without
from whoasks.vocabulary import Json, Skip

_CALL = re.compile(r"([^/?]+?)(?::|%3[aA])(generateContent|streamGenerateContent)/?(?=\?|$)")
# Some of Google's clients ask for enums as numbers, which Vertex AI and Gemini assign differently.
_NUMBERED_ENUMS = re.compile(r"(?<=[?&])(?:\$|%24)?alt=json[^&]*&?")
_SHARED_ENDINGS = {"1": "stop", "2": "max_tokens", **dict.fromkeys("3478", "content_filter")}
# Every other kind of tool runs at Google too, and no setting admits it.
_SEARCHES = {
    **dict.fromkeys(("googleSearch", "googleSearchRetrieval"), Skip.WEB_SEARCH),
    **dict.fromkeys(("fileSearch", "retrieval"), Skip.FILE_SEARCH),
}


class Gemini(Format):
    name = "gemini"
    path = ":(?:generateContent|streamGenerateContent)"
    key_variable = "GEMINI_API_KEY"
    key_header = "x-goog-api-key"
    conversation = "contents"
    limits = (("generationConfig", "maxOutputTokens"),)
    identifiers = (Addition(("labels",), {"safety_identifier": IDENTIFIER}),)
    flex = Addition(("serviceTier",), "flex")

    def opened(self, body: Json, url: str) -> Json:
        """Google also takes snake_case, a role in any case or none, and one object for a list."""
        body = _camel(body)
        contents = map(_content, _listed(body.get("contents")))
        body["contents"] = [each | {"role": _role(each)} for each in contents]
        if body.get("systemInstruction"):
            body["systemInstruction"] = _content(as_dict(body["systemInstruction"]))
        if body.get("tools"):
            body["tools"] = list(map(_camel, _listed(body["tools"])))
        if body.get("generationConfig"):
            body["generationConfig"] = _camel(body["generationConfig"])
        if call := _CALL.search(url):
            body |= {"model": unquote(call[1]), "stream": call[2].startswith("stream")}
        return body

    def closed(self, body: Json, url: str) -> tuple[Json, str]:
        method = "streamGenerateContent" if body.get("stream") else "generateContent"
        model = as_text(body.get("model")).removeprefix("models/")
        url = _CALL.sub(f"{quote(model, safe='@', errors='replace')}:{method}", url, count=1)
        url = _NUMBERED_ENUMS.sub("", url).rstrip("?&")
        if body.get("stream") and "alt=sse" not in url:
            url += ("&" if "?" in url else "?") + "alt=sse"
        return without(body, "model", "stream"), url

    def fits(self, body: Json) -> bool:
        return isinstance(body.get("contents"), list | dict)

    def turns(self, body: Json) -> Iterator[Turn]:
        yield from _turns("system", body.get("systemInstruction"), ("systemInstruction",))
        for index, content in numbered(body.get("contents")):
            role = "assistant" if content.get("role") == "model" else "user"
            yield from _turns(role, content, ("contents", index))

    def hazards(self, body: Json) -> Iterator[Skip]:
        if is_set(body.get("cachedContent")) or is_set(body.get("continuationToken")):
            yield Skip.ITEM_REFERENCE
        modalities = as_list(at(body, "generationConfig", "responseModalities"))
        if any(as_text(each).upper() != "TEXT" for each in modalities):
            yield Skip.AUDIO
        for tool in as_dicts(body.get("tools")):
            for kind, value in without(tool, "functionDeclarations").items():
                if value is not None:
                    yield _SEARCHES.get(kind, Skip.HOSTED_TOOL)

    def user(self, body: Json) -> object:
        return at(body, "labels", "safety_identifier")

    def tools(self, body: Json) -> Iterator[tuple[object, object]]:
        for tool in as_dicts(body.get("tools")):
            for each in map(_camel, _listed(tool.get("functionDeclarations"))):
                yield each.get("name"), each.get("parameters") or each.get("parametersJsonSchema")

    def answer_schema(self, body: Json) -> object:
        config = as_dict(body.get("generationConfig"))
        any_json: Json | None = {} if config.get("responseMimeType") == "application/json" else None
        return config.get("responseSchema") or config.get("responseJsonSchema") or any_json

    def reasoning_asked(self, body: Json) -> int:
        config = _camel(at(body, "generationConfig", "thinkingConfig"))
        budget = config.get("thinkingBudget")  # 0 is off, and -1 is automatic
        return as_count(budget) or int(budget == -1 or bool(config.get("thinkingLevel")))

    def has_reasoning(self, body: Json) -> bool:
        contents = as_dicts(body.get("contents"))
        return any("thoughtSignature" in p for c in contents for p in as_dicts(c.get("parts")))

    def replayable(self, body: Json) -> Json:
        dearer = () if as_text(body.get("serviceTier")).lower() == "flex" else ("serviceTier",)
        shadow = anonymous(body, "cacheControl", *dearer)
        contents = map(_without_thoughts, as_dicts(body.get("contents")))
        shadow["contents"] = [content for content in contents if content["parts"]]
        if config := as_dict(body.get("generationConfig")):
            shadow["generationConfig"] = without(config, "candidateCount", "seed")
        return shadow | ({"store": False} if "store" in body else {})

    def message(self, role: str, text: str) -> Json:
        return {"role": "model" if role == "assistant" else role, "parts": [{"text": text}]}

    def with_part_first(self, message: Json, text: str) -> Json:
        return message | {"parts": [{"text": text}, *as_list(message.get("parts"))]}

    def with_first_system(self, body: Json, text: str) -> Json:
        return body | {"systemInstruction": {"parts": [{"text": text}]}}

    def route(self, base: str) -> str:
        version = (
            "" if "/projects/" in base else versioned(base, "/v1beta")
        )  # Vertex AI's is earlier
        return version + "/models/MODEL:generateContent"  # `closed` puts the model's name in

    def read(self, document: Json, reply: Draft) -> None:
        document = _camel(document)  # as Google's SDK saves a reply
        reply.served_by(document.get("modelVersion"))
        if usage := _camel(document.get("usageMetadata")):
            thinking = reply.reasoning_tokens = as_count(usage.get("thoughtsTokenCount"))
            reply.input_tokens = as_count(usage.get("promptTokenCount"))
            reply.output_tokens = as_count(usage.get("candidatesTokenCount")) + thinking
        if _camel(document.get("promptFeedback")).get("blockReason"):
            reply.end("content_filter")
        for candidate in map(_camel, as_dicts(document.get("candidates"))):
            if candidate.get("index"):  # the first stands for the call
                continue
            for part in map(_camel, as_dicts(at(candidate, "content", "parts"))):
                (reply.think if part.get("thought") else reply.say)(part.get("text"))
                if call := as_dict(part.get("functionCall")):
                    reply.call(None, call.get("name"), call.get("args"))
            ending = candidate.get("finishReason")
            reply.end(_SHARED_ENDINGS.get(str(ending), ending))


def _camel(fields: object) -> Json:
    return {
        re.sub(r"_([a-z])", lambda found: found[1].upper(), name): value
        for name, value in as_dict(fields).items()
    }


def _listed(value: object) -> list[Json]:
    return [value] if isinstance(value, dict) else as_dicts(value)


def _role(content: Json) -> str:
    return "model" if as_text(content.get("role")).lower() in ("model", "assistant") else "user"


def _content(content: Json) -> Json:
    return content | {"parts": list(map(_camel, _listed(content.get("parts"))))}


def _turns(role: str, content: object, where: tuple[str | int, ...]) -> Iterator[Turn]:
    for index, part in numbered(at(content, "parts")):
        if isinstance(part.get("text"), str) and not part.get("thought"):
            yield Turn(role, part["text"], (*where, "parts", index, "text"))
        for kind, *inner in (
            ("call", "functionCall", "args"),
            ("tool", "functionResponse", "response"),
        ):
            yield from data(kind, at(part, *inner), (*where, "parts", index, *inner))


def _without_thoughts(content: Json) -> Json:
    """A function call keeps its signature, without which Gemini 3 rejects the history."""
    parts = (
        part if "functionCall" in part else without(part, "thoughtSignature")
        for part in as_dicts(content.get("parts"))
        if not part.get("thought")
    )
    return content | {"parts": [part for part in parts if part not in ({}, {"text": ""})]}


GEMINI = Gemini()
