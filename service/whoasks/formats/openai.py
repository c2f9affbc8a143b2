"""What Chat Completions and Responses share, on OpenAI and on the many servers that imitate it."""

import re
from collections.abc import Iterator
from urllib.parse import urlsplit

from whoasks.formats.body import as_count, as_dict, as_dicts, as_list, as_text
from whoasks.formats.protocol import IDENTIFIER, Addition, Format, anonymous, is_set
from whoasks.formats.reply import Draft
from whoasks.formats.tree import at
from whoasks.vocabulary import Json, Skip

_SKIPPED_FIELDS = {
    "background": Skip.BACKGROUND,
    "conversation": Skip.CONVERSATION,
    "previous_response_id": Skip.PREVIOUS_RESPONSE,
    "prompt": Skip.STORED_PROMPT,
    "web_search_options": Skip.WEB_SEARCH,
    "search_parameters": Skip.WEB_SEARCH,  # xAI
    "enable_search": Skip.WEB_SEARCH,  # DashScope
    "audio": Skip.AUDIO,
    "data_sources": Skip.HOSTED_TOOL,  # Azure
    "plugins": Skip.HOSTED_TOOL,  # OpenRouter
    "preset": Skip.HOSTED_TOOL,  # OpenRouter
    "mcp_servers": Skip.HOSTED_TOOL,  # Anthropic
}
_DROPPED_FIELDS = (
    *("n", "seed", "random_seed", "prediction", "conversation", "previous_response_id"),
    *("prompt_cache_retention", "cache_control", "storage_routing"),
)
_CHEAP_TIERS = ("default", "flex")
_AZURE = re.compile(r"\.(?:openai|cognitiveservices|services\.ai)\.azure\.(?:com|us|cn)$")


class OpenAI(Format):
    identifiers = (Addition(("safety_identifier",), IDENTIFIER), Addition(("user",), IDENTIFIER))
    no_storage = Addition(("store",), False)
    flex = Addition(("service_tier",), "flex")
    cache_markers = ("cache_control", "prompt_cache_breakpoint")

    def hazards(self, body: Json) -> Iterator[Skip]:
        yield from (why for name, why in _SKIPPED_FIELDS.items() if is_set(body.get(name)))
        if "audio" in as_list(body.get("modalities")):
            yield Skip.AUDIO
        for tool in self._declared(body):
            kind = as_text(at(tool, "type"))
            if kind == "file_search":
                yield Skip.FILE_SEARCH
            elif kind.startswith("web_search"):
                yield Skip.WEB_SEARCH
            elif kind not in ("function", "custom"):
                yield Skip.HOSTED_TOOL

    def user(self, body: Json) -> object:
        return body.get("safety_identifier") or body.get("user") or body.get("user_id")

    def tools(self, body: Json) -> Iterator[tuple[object, object]]:
        for tool in (*self._declared(body), *as_list(body.get("functions"))):
            fields = at(tool, "function") or at(tool, "custom") or tool
            yield at(fields, "name"), at(fields, "parameters")

    def _declared(self, body: Json) -> Iterator[object]:
        """A message can declare more tools, and a namespace groups them."""
        for holder in (body, *as_dicts(body.get(self.conversation))):
            for tool in as_list(holder.get("tools")):
                yield from as_list(tool.get("tools")) if at(tool, "type") == "namespace" else [tool]

    def reasoning_asked(self, body: Json) -> int:
        effort = body.get("reasoning_effort") or at(body, "reasoning", "effort")
        budgets = at(body, "thinking", "budget_tokens"), at(body, "reasoning", "max_tokens")
        is_on = body.get("enable_thinking") is True or at(body, "thinking", "type") == "enabled"
        return max(*map(as_count, budgets), int(is_on or effort not in (None, "none")))

    def replayable(self, body: Json) -> Json:
        dearer = () if body.get("service_tier") in _CHEAP_TIERS else ("service_tier",)
        shadow = anonymous(body, *_DROPPED_FIELDS, *dearer)
        # The live call had these fields, so the provider takes them.
        if "store" in body:
            shadow["store"] = False
        for name in ("user", "safety_identifier", "prompt_cache_key"):
            if body.get(name) is not None:
                shadow[name] = IDENTIFIER
        return shadow

    def route(self, base: str) -> str:
        url = urlsplit(base)
        if _AZURE.search(url.hostname or "") and url.path in ("", "/openai"):
            return "/openai/v1".removeprefix(url.path) + self.path
        return self.path if url.path else f"/v1{self.path}"


def role_of(message: Json) -> str:
    role = as_text(message.get("role"))
    return {"developer": "system", "function": "tool"}.get(role, role)


def schema_of(answer_format: object) -> object:
    fields = as_dict(at(answer_format, "json_schema") or answer_format)
    is_json = at(answer_format, "type") in ("json_schema", "json_object")
    return as_dict(fields.get("schema")) if is_json else None


def read_content(content: object, reply: Draft) -> None:
    reply.say(content)
    for part in as_dicts(content):
        kind = part.get("type")
        reply.refused |= kind == "refusal"
        reply.thoughts += kind == "thinking"
        if kind in ("text", "output_text"):
            reply.say(part.get("text"))


def read_usage(usage: object, reply: Draft) -> None:
    if not (fields := as_dict(usage)):
        return
    reply.input_tokens = as_count(fields.get("prompt_tokens", fields.get("input_tokens")))
    output = as_count(fields.get("completion_tokens", fields.get("output_tokens")))
    # Gemini's thinking shows only in the total.
    reply.output_tokens = max(output, as_count(fields.get("total_tokens")) - reply.input_tokens)
    details = fields.get("completion_tokens_details") or fields.get("output_tokens_details")
    reported = as_count(at(details, "reasoning_tokens"))
    reply.reasoning_tokens = reported or reply.output_tokens - output
