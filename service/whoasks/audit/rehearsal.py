"""How an audit's first, uncounted shadow differs from the rest."""

from contextlib import suppress
from dataclasses import replace

from whoasks.audit.call_limit import AuditBudget, OutOfCalls
from whoasks.audit.retrying import RetryingSender
from whoasks.formats.protocol import Addition
from whoasks.formats.reply import Reply
from whoasks.measures.catalogue import WHOLE
from whoasks.probe.caller import with_additions
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sender import Call
from whoasks.store.protocol import Cost
from whoasks.vocabulary import Json


async def send_and_look(sender: RetryingSender, cut: int, budget: AuditBudget, call: Call) -> Reply:
    """Some models reason with no opening tag, and only a longer reply shows the closing one."""
    reply = await sender.send(budget, call)
    limits = [where for where, tokens in call.request.own_limits.items() if tokens == cut]
    is_unclear = reply.truncated and reply.text and not reply.hidden_tokens
    if is_unclear and limits and await budget.reserve(Cost(1, 0)):
        roomy = with_additions(call.request, [Addition(where, cut + WHOLE) for where in limits])
        with suppress(OutOfCalls):
            more = replace(call, request=roomy, longest=call.longest * (cut + WHOLE) // cut)
            longer = await sender.send(budget, more)
            # Judged against the first call's limit, its length would look like an ignored one.
            return (
                reply
                if longer.failed or not longer.hidden_tokens
                else replace(longer, output_tokens=0)
            )
    return reply


def calling_everyone(loaded: LoadedPolicy) -> LoadedPolicy:
    """With nothing left to chance, so that one shadow reaches the candidate and the judge."""
    policy = loaded.policy
    changes: Json = {}
    if policy.candidate and policy.candidate.share:
        changes["candidate"] = policy.candidate.model_copy(update={"share": 1.0})
    if policy.judge and policy.judge.refusals == "unsure":
        changes["judge"] = policy.judge.model_copy(update={"refusals": "all"})
    return replace(loaded, policy=policy.model_copy(update=changes))
