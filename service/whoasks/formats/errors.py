"""What a provider's error means. Gateways wrap one provider's errors in another's format, so every
format shares these tables.
"""

import json
import re
from typing import NamedTuple

from whoasks.formats.body import as_dict, as_text
from whoasks.formats.tree import at
from whoasks.vocabulary import Json

LONGEST_ERROR = 8000  # characters

_FILTER_CODES = {
    *("invalid_prompt", "content_policy_violation", "bio_policy", "cyber_policy"),  # OpenAI
    *("misalignment_policy_violation", "image_content_policy_violation"),
    *("content_filter", "responsibleaipolicyviolation"),  # Azure
    "data_inspection_failed",  # DashScope
}
# OpenRouter's own `error_type` overrules the code, which it borrows for ordinary mistakes too.
_FILTER_TYPES = {"refusal", "content_policy_violation", "image_content_policy_violation"}
_FILTER_PHRASES = (
    r"content filtering policy",  # Anthropic
    r"content management policy",  # Azure, through a gateway
    r"your prompt was flagged",  # OpenAI, through a gateway
    r"violates usage guidelines",  # xAI
    r"content exists risk",  # DeepSeek
    r"violated [\w ]{0,30}(?:guardrail|safety|moderation) policy",  # LiteLLM's guardrails
    r"blocked by [\w -]{0,30}guardrail|ContentPolicyViolationError",
)
_FILTER_PHRASE = re.compile("|".join(_FILTER_PHRASES), re.IGNORECASE)
# cyber_policy can mean one request or the whole account, and pausing is the safe reading.
_ACCOUNT_CODES = {"cyber_policy", "account_deactivated", "access_terminated", "identifier_blocked"}
_ACCOUNT_PHRASE = re.compile(r"organization has been disabled|CONSUMER_SUSPENDED")
_QUOTED_CODE = re.compile(r'"code": ?"(\w+)"')
_THROTTLE_CODES = {"429", "rate_limit_exceeded", "rate_limit_error", "resource_exhausted"}
_NO_CAPACITY = re.compile(r"resource[ _]unavailable", re.IGNORECASE)  # OpenAI's flex tier
_OUT_OF_ROOM = "model output limit was reached"  # GPT-5, when reasoning took all of it


class Error(NamedTuple):
    message: str
    body: str
    blocked: bool
    account_blocked: bool
    throttled: bool
    no_capacity: bool
    out_of_room: bool


def read_error(document: Json, status: int) -> Error | None:
    """`document` is a whole reply, an event of a stream, or a choice in either."""
    error = document.get("error")
    if not error and document.get("type") != "error" and 200 <= status < 300:
        return None
    fields = as_dict(error) or document  # DashScope, Mistral and xAI have no envelope
    said = fields.get("message") or fields.get("detail") or error or ""
    message = (said if isinstance(said, str) else json.dumps(said))[:LONGEST_ERROR]
    named = *map(fields.get, ("code", "type", "status")), at(fields, "innererror", "code")
    codes = {str(code).lower() for code in named if isinstance(code, str | int)}
    raw = as_text(at(fields, "metadata", "raw"))[:LONGEST_ERROR]  # OpenRouter quotes its provider
    codes |= set(_QUOTED_CODE.findall(raw.lower()))
    body = json.dumps(error if fields is error else document, ensure_ascii=False)[:LONGEST_ERROR]

    kind = as_text(at(fields, "metadata", "error_type") or fields.get("error_type"))
    kind = kind or as_text(document.get("error_type"))
    # OpenRouter's moderation. A bare 403 is a matter of permissions.
    is_moderated = (status == 403 or "403" in codes) and bool(
        at(fields, "metadata", "reasons") or at(fields, "metadata", "patterns")
    )
    is_filtered = kind in _FILTER_TYPES if kind else bool(codes & _FILTER_CODES)
    return Error(
        message=message,
        body=body,
        blocked=is_filtered or is_moderated or bool(_FILTER_PHRASE.search(message + raw)),
        account_blocked=bool(codes & _ACCOUNT_CODES or _ACCOUNT_PHRASE.search(body)),
        throttled=status == 429 or bool((codes | {kind}) & _THROTTLE_CODES),
        no_capacity=bool(_NO_CAPACITY.search(body)),
        out_of_room=_OUT_OF_ROOM in message,
    )
