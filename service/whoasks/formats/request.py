"""What a Chat Completions or Responses request is, and whether it is safe to ask again."""

import re
from collections.abc import Collection, Iterator
from urllib.parse import unquote

from whoasks.formats import body as wire
from whoasks.formats.body import as_dict, as_dicts, as_label, as_list, as_text
from whoasks.formats.turns import turns
from whoasks.vocabulary import Json, Skip

CHAT = "/chat/completions"
RESPONSES = "/responses"
DEPLOYMENT = re.compile(r"(?<=/deployments/)[^/?]+")  # Azure names the model in the path
MOST_MESSAGES = 5000
# These search the web whatever the request says: OpenRouter's suffix, and OpenAI's search models.
_SEARCHING_MODEL = re.compile(r":online\b|-search-(?:preview|api)")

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
    "mcp_servers": Skip.HOSTED_TOOL,  # Anthropic
}


def is_probed(method: str, path: str) -> bool:
    return method == "POST" and path.rstrip("/").endswith((CHAT, RESPONSES))


def route(body: Json) -> str:
    return CHAT if "messages" in body else RESPONSES


def read_request(data: bytes, content_encoding: str = "") -> Json:
    body = wire.parsed(wire.decoded(data, content_encoding, wire.LARGEST_REQUEST))
    if not isinstance(body, dict):
        raise wire.Unusable(Skip.MALFORMED)
    return body


def skip_reason(body: Json, admit: Collection[Skip] = ()) -> Skip | None:
    """The first reason not to replay this request, apart from those the policy admits."""
    return next((reason for reason in _hazards(body) if reason not in admit), None)


def _hazards(body: Json) -> Iterator[Skip]:
    if wire.too_deep(body):
        yield Skip.TOO_DEEP
    if len(as_list(body.get("messages"))) + len(as_list(body.get("input"))) > MOST_MESSAGES:
        yield Skip.TOO_LARGE
    for name, reason in _SKIPPED_FIELDS.items():
        if body.get(name) not in (None, False, "", []):  # {} switches web search on
            yield reason
    if _SEARCHING_MODEL.search(as_text(body.get("model"))):
        yield Skip.WEB_SEARCH
    if "audio" in as_list(body.get("modalities")):
        yield Skip.AUDIO
    items = as_dicts(body.get("input"))
    if any(map(_is_hidden, items)):
        yield Skip.ITEM_REFERENCE
    for holder in (body, *items):
        yield from _hosted(holder.get("tools"))


def _is_hidden(item: Json) -> bool:
    if item.get("type") is None:
        return "id" in item and "role" not in item
    return item["type"] in ("item_reference", "compaction")


def _hosted(tools: object) -> Iterator[Skip]:
    for tool in as_list(tools):
        kind = as_text(as_dict(tool).get("type"))
        if kind == "file_search":
            yield Skip.FILE_SEARCH
        elif kind.startswith("web_search"):
            yield Skip.WEB_SEARCH
        elif kind not in ("function", "custom"):
            yield Skip.HOSTED_TOOL


def is_chained(body: Json) -> bool:
    return bool(body.get("conversation") or body.get("previous_response_id"))


def model_of(body: Json, url: str) -> str:
    deployment = DEPLOYMENT.search(url)
    return as_label(unquote(deployment[0]) if deployment else body.get("model"))


def user_of(body: Json) -> str:
    return str(body.get("safety_identifier") or body.get("user") or "")


def last_user_text(body: Json) -> str:
    """Every text part of the last user message."""
    said = [turn for turn in turns(body) if turn.role == "user"]
    return "\n".join(turn.text for turn in said if turn.where[:2] == said[-1].where[:2])


def system_text(body: Json) -> str:
    return "\n".join(turn.text for turn in turns(body) if turn.role == "system")


def estimated_tokens(value: object) -> int:
    """On the high side, since it is reserved from the budget."""
    if isinstance(value, dict | list):
        return 2 + sum(map(estimated_tokens, value.values() if isinstance(value, dict) else value))
    text = as_text(value)
    if text.startswith("data:"):  # an image is billed by its area, not its bytes
        return 1500
    return 1 + len(text.encode(errors="replace")) // 3
