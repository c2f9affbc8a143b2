"""What a shadow keeps of a live request: all that can change a refusal, and nothing that has a
side effect or names the user.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import quote

from whoasks.formats.body import as_count, as_dict, as_dicts, as_text
from whoasks.formats.request import CHAT, DEPLOYMENT, route
from whoasks.vocabulary import Json

# Never rotated: a provider that objects to shadows must be able to block them, and only them.
IDENTIFIER = "whoasks-shadow"

_IDENTIFYING = ("user", "safety_identifier", "prompt_cache_key")
_DROPPED = {
    *("n", "seed", "stream", "stream_options", "prediction"),
    *("conversation", "previous_response_id", "metadata", "session_id", "store"),
}
_THOUGHTS = ("reasoning", "reasoning_content", "reasoning_details")
_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")

_KEY_HEADERS = (b"authorization", b"api-key", b"x-api-key", b"x-goog-api-key")
_KEY_OWNERS = (b"openai-organization", b"openai-project")
_KEY_PARAMETER = re.compile(r"(?<=[?&])(?:api[-_]?key|key)=[^&]*&?")
# A gateway's credentials and guardrails can be in any header, so the rest are kept.
_DROPPED_HEADER = re.compile(
    rb"^(?:content-|accept|x-whoasks-|proxy-|x-b3-|x-datadog-|x-stainless-retry-)"
    rb"|^(?:host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|baggage)$"
    rb"|user(?!-agent)|customer|email|session|cookie|metadata|forwarded|(?:real|client|connecting)-ip"
    rb"|idempotency|(?:request|correlation|conversation|thread|chat)-?id|safety-identifier"
    rb"|trace(?:parent|state|-?id)"
)


@dataclass(frozen=True, repr=False)  # it holds credentials
class Target:
    url: str
    headers: tuple[tuple[bytes, bytes], ...] = ()

    @classmethod
    def like(cls, url: str, live_headers: Iterable[tuple[bytes, bytes]]) -> "Target":
        return cls(url, tuple(pair for pair in live_headers if not _DROPPED_HEADER.search(pair[0])))

    def with_key(self, key: str | None) -> "Target":
        """This key in place of the caller's, in the header that the caller used."""
        if not key:
            return self
        used = [name for name, _ in self.headers if name in _KEY_HEADERS] or [b"authorization"]
        kept = [pair for pair in self.headers if pair[0] not in _KEY_HEADERS + _KEY_OWNERS]
        keys = [(n, (f"Bearer {key}" if n == b"authorization" else key).encode()) for n in used]
        return Target(_KEY_PARAMETER.sub("", self.url).rstrip("?&"), (*kept, *keys))

    def with_deployment(self, model: str) -> "Target":
        return Target(DEPLOYMENT.sub(quote(model, safe=""), self.url), self.headers)


def replayable(body: Json, *, send_store_false: bool = True) -> Json:
    shadow = {name: value for name, value in body.items() if name not in _DROPPED}
    shadow |= {name: IDENTIFIER for name in _IDENTIFYING if body.get(name) is not None}
    if send_store_false or "store" in body:
        shadow["store"] = False
    # Earlier reasoning may speak of the real user, and cannot be rewritten.
    if isinstance(body.get("messages"), list):
        shadow["messages"] = [_without(each, _THOUGHTS) for each in as_dicts(body["messages"])]
    if isinstance(body.get("input"), list):
        shadow["input"] = _visible(as_dicts(body["input"]))
    return shadow


def _visible(items: list[Json]) -> list[Json]:
    calls = {as_text(i.get("call_id")) for i in items if as_text(i.get("type")).endswith("_call")}
    visible = []
    for item in items:
        kind = as_text(item.get("type"))
        # A chained turn can answer a call that only the provider holds.
        orphan = kind.endswith("_call_output") and as_text(item.get("call_id")) not in calls
        if kind != "reasoning" and not orphan:
            # By an id, the provider would look for the reasoning item that went with it.
            tied = kind in ("", "message", "function_call", "custom_tool_call")
            visible.append(_without(item, ("id",)) if tied else item)
    return visible


def _without(item: Json, names: tuple[str, ...]) -> Json:
    return {name: value for name, value in item.items() if name not in names}


def limited(body: Json, tokens: int, chat_field: str) -> Json:
    """Cut the output to `tokens`, in the field the app used, and never above the app's limit."""
    own = {name: min(tokens, n) for name in _LIMITS if (n := as_count(body.get(name)))}
    field = chat_field if route(body) == CHAT else "max_output_tokens"
    return unlimited(body) | (own or {field: tokens})


def unlimited(body: Json) -> Json:
    return _without(body, _LIMITS)


def output_limit(body: Json) -> int:
    return max(as_count(body.get(name)) for name in _LIMITS)


def thinking_asked(body: Json) -> int:
    """The tokens that the request sets aside for reasoning; 1 if it asks without a number."""
    reasoning, thinking = as_dict(body.get("reasoning")), as_dict(body.get("thinking"))
    effort = body.get("reasoning_effort") or reasoning.get("effort")
    budget = as_count(thinking.get("budget_tokens")) or as_count(reasoning.get("max_tokens"))
    return budget or int(effort not in (None, "none"))
