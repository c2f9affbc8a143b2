"""LiteLLM's standard logging payload, as its callbacks send it and its spend logs keep it."""

from whoasks.formats.body import Unusable, as_dict, as_list, as_text
from whoasks.formats.protocol import IDENTIFIER
from whoasks.formats.tree import at
from whoasks.sources.records.record import Failure, Record, unpacked
from whoasks.vocabulary import Json, Skip

_CONVERSATIONS = ("completion", "acompletion", "responses", "aresponses", "anthropic_messages")
_OTHER_GENERATIONS = ("text_completion", "generate_content", "pass_through", "realtime")


def is_row(row: Json) -> bool:
    """A data set of support calls may have a `call_type` too."""
    return "call_type" in row and not row.keys().isdisjoint(("model_group", "litellm_call_id"))


def is_generation(row: Json) -> bool:
    """False for embeddings, images and the like. A call that was refused early has no type."""
    kind = as_text(row.get("call_type"))
    return not kind or kind in _CONVERSATIONS or any(each in kind for each in _OTHER_GENERATIONS)


def id_of(row: Json) -> str:
    """The attempts of one call share its id, and `id` alone is the provider's, which may repeat."""
    names = "litellm_call_id", "id", "request_id", "startTime", "status"
    return " ".join(str(row.get(name)) for name in names)


def is_marked(row: Json) -> bool:
    parameters = as_dict(row.get("model_parameters"))
    users = row.get("end_user"), parameters.get("user"), parameters.get("safety_identifier")
    return IDENTIFIER in users


def app_names(row: Json) -> list[object]:
    """Any of them may name the app, the likeliest first."""
    header = at(row, "metadata", "requester_custom_headers", "x-whoasks-app")
    return [header, *as_list(row.get("request_tags"))]


def record_of(row: Json) -> Record:
    """Raises Unusable."""
    # The group is the name that the app asked for, and so the one that the gateway routes.
    model = as_text(row.get("model_group") or row.get("model"))
    guardrails = row.get("guardrail_information")
    verdicts = [at(each, "guardrail_status") for each in as_list(guardrails) or [guardrails]]
    if "guardrail_intervened" in (at(row, "status_fields", "guardrail_status"), *verdicts):
        raise Unusable(Skip.LIVE_BLOCKED)
    if row.get("status") == "failure":
        return Record(model, failure=_failure(row))
    if row.get("cache_hit") in (True, "True"):
        raise Unusable(Skip.CACHED)
    if row.get("call_type") not in _CONVERSATIONS:
        raise Unusable(Skip.UNSUPPORTED_API)
    sent = as_dict(unpacked(row.get("proxy_server_request")))  # where spend logs keep the body
    return Record(
        model,
        messages=unpacked(row.get("messages")) or sent.get("messages") or sent.get("input"),
        parameters=as_dict(row.get("model_parameters")) or sent,
        answer=unpacked(row.get("response")),
        user=as_text(row.get("end_user")),
    )


def _failure(row: Json) -> Failure:
    error = as_dict(row.get("error_information"))
    message = as_text(error.get("error_message") or row.get("error_str"))
    code = as_text(error.get("error_code"))  # a status, or the provider's own word
    if error.get("error_class") == "ContentPolicyViolationError":
        return Failure(message, "content_policy_violation", 400)
    status = code if code.isdecimal() else as_text(error.get("normalized_error"))[:3]
    is_status = len(status) == 3 and status.isdecimal() and status >= "400"
    return Failure(message, code, int(status) if is_status else 500)
