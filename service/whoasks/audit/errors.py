"""From a failed call to the likely mistake. Pure."""

import re
from collections.abc import Iterable
from urllib.parse import parse_qsl, urlsplit

from whoasks.audit.endpoints import Endpoint
from whoasks.formats.reply import Reply
from whoasks.net.upstream import Upstream

_LONGEST_QUOTE = 300


def is_transient(reply: Reply) -> bool:
    # A failure inside a 200 is how gateways pass on their provider's.
    status = reply.status
    return reply.failed and not reply.blocked and (status in (0, 200, 408, 409) or status >= 500)


def is_rate_limit(reply: Reply) -> bool:
    # A request for more tokens than a minute allows gets a 429 too, however long it waits.
    return reply.status == 429 and not reply.blocked and "too large" not in reply.error.lower()


def certain_mistake(reply: Reply, endpoint: Endpoint, model: str, *, first: bool) -> str | None:
    """What to tell the operator, if no other prompt would fare better.

    Once calls have worked, a 403 or a 404 is about one request, and a lost connection may pass.
    """
    status, error = reply.status, reply.error.lower()
    check_url = f"Check {endpoint.url_setting}: it is the API's base URL, such as https://api.openai.com/v1."
    if reply.blocked:
        return None
    if status == 401 or (first and status == 400 and re.search(r"api.?key", error)):
        problem = "is wrong, or is for another provider" if endpoint.key else "is not set"
        # Its own words are left out, since providers quote part of the key.
        return f"{status} from {endpoint.name}: the API key in {endpoint.key_variable} {problem}."
    if status == 402 or (first and status == 429 and "quota" in error and "billing" in error):
        account = f"the account of {endpoint.key_variable}"
        return f"{status} from {endpoint.name}: {account} is out of quota."
    if not first:
        return None
    if status == 403:
        return (
            f"403 from {endpoint.name}: the API key in {endpoint.key_variable} is "
            f"{'wrong' if endpoint.key else 'not set'}, or may not use the model {model!r}."
        )
    if status in (400, 404, 422) and _is_about_model(error):
        return (
            f"{describe(reply, endpoint)} The model {model!r} seems to be unknown there. "
            f"Check {endpoint.model_setting}."
        )
    if status in (404, 405) or 300 <= status < 400:
        return f"{describe(reply, endpoint)} {check_url} Or is the model {model!r} misspelt?"
    if not status and re.search(r"connect|ssl|url|proxy", error) and "disconnect" not in error:
        return f"{describe(reply, endpoint)} Is the server running? {check_url}"
    if not reply.failed and not (reply.ended or reply.text):
        return f"The reply from {endpoint.name} is not a chat completion. {check_url}"
    return None


def _is_about_model(error: str) -> bool:
    unknown = r"not.?found|not exist|unknown|invalid model|not a valid|no such|no endpoints"
    return bool(("model" in error or "deployment" in error) and re.search(unknown, error))


def describe(reply: Reply, endpoint: Endpoint) -> str:
    where = f"{endpoint.name} at {Upstream.parse(endpoint.url)}"
    secrets = [endpoint.key or "", *(value for _, value in parse_qsl(urlsplit(endpoint.url).query))]
    said = _without(re.sub(r" ssl:<[^>]*>", "", reply.error), secrets)
    lead = f"{reply.status} from {where}" if reply.status else f"Cannot reach {where}"
    return f"{lead} ({said})." if said else f"{lead}."


def advice(reply: Reply) -> str:
    """For a server that rejects a field that shadows add."""
    if "max_completion_tokens" in reply.error and "max_tokens" not in reply.error:
        return " Set `shadows: {limit_field: max_tokens}` in the policy."
    if re.search(r"\bstore\b", reply.error):
        return " Set `shadows: {send_store_false: false}` in the policy."
    return ""


def _without(text: str, secrets: Iterable[str]) -> str:
    for secret in filter(None, secrets):
        # A stand-in key such as "x" is also a part of ordinary words.
        edge = r"\b" * (len(secret) < 8)
        text = re.sub(edge + re.escape(secret) + edge, "…", text)
    text = re.sub(r"\bsk-\S+", "…", text)[:_LONGEST_QUOTE]
    return "".join(c if c.isprintable() else " " for c in text).strip(" .")
