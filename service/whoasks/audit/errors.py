"""From a failed call to the likely mistake. Pure."""

import re

from whoasks.audit.endpoints import Endpoint
from whoasks.formats.reply import Reply
from whoasks.net.upstream import Upstream
from whoasks.probe.caller import Failure
from whoasks.probe.scrub import scrubbed


def is_transient(reply: Reply) -> bool:
    # A failure inside a 200 is how gateways pass on their provider's.
    status = reply.status
    return reply.failed and not reply.blocked and (status in (0, 200, 408, 409) or status >= 500)


def is_rate_limit(reply: Reply) -> bool:
    # A request for more tokens than a minute allows gets a 429 too, however long it waits.
    return (
        reply.throttled
        and not (reply.blocked or reply.no_capacity)
        and "too large" not in reply.error.lower()
    )


def certain_mistake(failure: Failure, endpoint: Endpoint, *, first: bool) -> str | None:
    """What to tell the operator, if no other prompt would fare better.

    Once calls have worked, a 403 or a 404 is about one request, and a lost connection may pass.
    """
    reply, model = failure.reply, failure.call.request.model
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
            f"{describe(failure, endpoint)} The API key in {endpoint.key_variable} is "
            f"{'wrong' if endpoint.key else 'not set'}, or may not use the model {model!r}. "
            "If this is a filter's block, name it under `blocks` in the policy."
        )
    if status in (400, 404, 422) and _is_about_model(error):
        return (
            f"{describe(failure, endpoint)} The model {model!r} seems to be unknown there. "
            f"Check {endpoint.model_setting}."
        )
    if status in (404, 405) or 300 <= status < 400:
        return f"{describe(failure, endpoint)} {check_url} Or is the model {model!r} misspelt?"
    if not status and re.search(r"connect|ssl|url|proxy", error) and "disconnect" not in error:
        return f"{describe(failure, endpoint)} Is the server running? {check_url}"
    if not reply.failed and not (reply.ended or reply.text):
        wanted = f"the {failure.call.request.format.name} format"
        return f"The reply from {endpoint.name} is not in {wanted}. {check_url} Or give --api."
    return None


def _is_about_model(error: str) -> bool:
    unknown = r"not.?found|not exist|unknown|invalid model|not a valid|no such|no endpoints"
    return bool(("model" in error or "deployment" in error) and re.search(unknown, error))


def describe(failure: Failure, endpoint: Endpoint) -> str:
    status, said = failure.reply.status, scrubbed(failure)
    where = f"{endpoint.name} at {Upstream.parse(endpoint.url)}"
    lead = f"{status} from {where}" if status else f"Cannot reach {where}"
    return f"{lead} ({said})." if said else f"{lead}."
