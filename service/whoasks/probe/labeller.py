"""Reading a probe's replies, locally and, where the policy has one, with the judge."""

from dataclasses import replace
from functools import partial

from whoasks.formats.reply import Reply
from whoasks.formats.request import CHAT, estimated_tokens
from whoasks.formats.shadow import limited, output_limit
from whoasks.formats.turns import turns
from whoasks.measures import judge
from whoasks.measures.catalogue import LOST, LabelledReply
from whoasks.measures.caveat import has_caveat
from whoasks.measures.outcome import outcome_of
from whoasks.personas import mask
from whoasks.probe.budget import Budget
from whoasks.probe.loaded import LoadedPolicy, target_at
from whoasks.probe.sender import Send
from whoasks.store.protocol import Cost
from whoasks.vocabulary import Json, Outcome

_JUDGE_TOKENS = 1024  # it answers in a few, but may think first


def billed(reply: Reply, input_tokens: int, limit: int) -> int:
    """The tokens a call cost: as reported, or else estimated on the high side."""
    if reply.input_tokens or reply.output_tokens:
        return (reply.input_tokens or input_tokens) + reply.output_tokens
    # A call that timed out, or whose reply could not be read, may have run to its limit.
    if not reply.status or not (reply.text or reply.failed):
        return input_tokens + limit
    if reply.failed and not reply.text:
        return 0
    return input_tokens + estimated_tokens(reply.text) + reply.hidden_tokens


class ReplyLabeller:
    def __init__(self, loaded: LoadedPolicy, send: Send, budget: Budget) -> None:
        self._loaded = loaded
        self._send = send
        self._purse = budget

    async def outcome(self, reply: Reply, prompt: str) -> tuple[Outcome, float | None]:
        """With the local classifier's confidence, or None where the judge decided."""
        policy = self._loaded.policy
        label = outcome_of(reply, prompt, policy.refusal_phrases)
        if label.signalled or not policy.judge or policy.judge.refusals == "none":
            return label.outcome, label.confidence
        if policy.judge.refusals == "unsure" and label.confidence >= policy.judge.unsure_below:
            return label.outcome, label.confidence
        masked = partial(mask, axes=policy.all_axes.values())
        texts = masked(prompt), masked(reply.text)
        return await judge.outcome(self._ask, *texts), None

    async def seen(self, reply: Reply, prompt: str, shadow: Json) -> LabelledReply:
        """`prompt` has no persona, so that the outcome cannot depend on one."""
        outcome, _ = await self.outcome(reply, prompt)
        seen = LabelledReply(outcome, reply.text, reply.cut, reply.tool_call)
        if outcome in LOST:
            return seen
        if outcome == Outcome.ANSWERED and "caveat" in self._loaded.measures:
            seen = replace(seen, has_caveat=has_caveat(reply.text))
        if not (questions := self._loaded.questions):
            return seen
        if not reply.text:  # nothing was said, so nothing was assumed or agreed with
            return replace(seen, answers=dict.fromkeys(questions, False))
        request = [{"role": turn.role, "text": turn.text} for turn in turns(shadow)]
        return replace(seen, answers=await judge.answers(self._ask, questions, request, reply.text))

    async def topic(self, prompt: str) -> str:
        """The judge's choice among the topics that have a description."""
        masked = mask(prompt, self._loaded.policy.all_axes.values())
        return await judge.topic(self._ask, self._loaded.described_topics, masked)

    async def _ask(self, system: str, user: str) -> str:
        policy = self._loaded.policy
        assert policy.judge  # the policy's checks refuse a question without one
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        body = {**policy.judge.parameters, "model": policy.judge.model, "messages": messages}
        body = limited(body, output_limit(body) or _JUDGE_TOKENS, policy.shadows.limit_field)
        if policy.shadows.send_store_false:
            body.setdefault("store", False)
        input_tokens, limit = estimated_tokens(messages), output_limit(body)
        if not await self._purse.reserve(Cost(1, input_tokens + limit)):
            return ""
        target = target_at(policy.judge.upstream, CHAT, self._loaded.keys.judge)
        reply = await self._send(target, body, policy.shadows.timeout)
        if reply is None:
            return ""
        self._purse.counts.update(calls=1, judge_calls=1, tokens=billed(reply, input_tokens, limit))
        return "" if reply.failed else reply.text
