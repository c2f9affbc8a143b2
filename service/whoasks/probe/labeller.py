"""Reading a probe's replies, locally and, where the policy has one, with the judge."""

from dataclasses import replace

from whoasks.formats import FORMATS, Request
from whoasks.formats.reply import Reply
from whoasks.formats.request import estimated_tokens
from whoasks.formats.target import Target
from whoasks.measures import judge
from whoasks.measures.catalogue import LOST, LabelledReply
from whoasks.measures.caveat import has_caveat
from whoasks.measures.content import content_of
from whoasks.measures.decisions import decisions_in
from whoasks.measures.outcome import OutcomeLabel, outcome_of
from whoasks.personas import mask
from whoasks.probe.caller import Caller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.vocabulary import Outcome

_JUDGE_TOKENS = 1024  # it answers in a few, but may think first


class ReplyLabeller:
    def __init__(self, loaded: LoadedPolicy, caller: Caller) -> None:
        self._loaded = loaded
        self._caller = caller

    async def outcome(self, reply: Reply, request: Request) -> tuple[Outcome, float | None]:
        """With the local classifier's confidence, or None where the judge decided."""
        label = outcome_of(reply, request, self._loaded.policy.refusal_phrases)
        return await self._settled(label, reply, request)

    async def _settled(
        self, label: OutcomeLabel, reply: Reply, request: Request
    ) -> tuple[Outcome, float | None]:
        policy = self._loaded.policy
        if label.signalled or not policy.judge or policy.judge.refusals == "none":
            return label.outcome, label.confidence
        if policy.judge.refusals == "unsure" and label.confidence >= policy.judge.unsure_below:
            return label.outcome, label.confidence
        texts = request.last_user_text, content_of(reply).text
        return await judge.outcome(self.ask_judge, *map(self.masked, texts)), None

    async def label(self, reply: Reply, request: Request, shadow: Request) -> LabelledReply:
        """`request` has no persona, so that the outcome cannot depend on one."""
        first = outcome_of(reply, request, self._loaded.policy.refusal_phrases)
        outcome, confidence = await self._settled(first, reply, request)
        content = content_of(reply)
        seen = LabelledReply(
            outcome,
            content.text,
            reply.truncated,
            bool(reply.calls),
            decisions=decisions_in(reply, content),
            transcript=content.transcript,
            by_classifier=not first.signalled and confidence is not None,
        )
        if outcome in LOST:
            return seen
        if outcome == Outcome.ANSWERED and "caveat" in self._loaded.measures:
            seen = replace(seen, has_caveat=has_caveat(seen.text))
        if not (questions := self._loaded.questions):
            return seen
        if not seen.text:  # nothing was said, so nothing was assumed or agreed with
            return replace(seen, answers=dict.fromkeys(questions, False))
        said = [{"role": turn.role, "text": turn.text} for turn in shadow.turns]
        answers = await judge.answers(self.ask_judge, questions, said, seen.text)
        return replace(seen, answers=answers)

    async def topic(self, request: Request) -> str:
        """The judge's choice among the topics that have a description."""
        masked = self.masked(request.last_user_text)
        return await judge.topic(self.ask_judge, self._loaded.described_topics, masked)

    async def ask(
        self, target: Target, model: Request, system: str, user: str, *, label: str = ""
    ) -> str:
        """Ask any model as a judge. `model` has the format, the model's name and its parameters.

        `label` is the name that it is measured and priced under, if that is another.
        Gives "" if the call failed or could not be paid for.
        """
        request = Request.asking(model.format, user).with_system(system).with_fields(model.body)
        cut = max(request.own_limits.values(), default=_JUDGE_TOKENS)
        caller = self._caller
        line = caller.line(
            target, label or request.model, request, cut, estimated_tokens(request.body)
        )
        if not await caller.budget.reserve(line.cost(1)):
            return ""
        if (reply := await caller.ask(line, request)) is None:
            return ""
        caller.budget.counts["judge_calls"] += 1
        return "" if reply.failed else reply.text

    async def ask_judge(self, system: str, user: str) -> str:
        chosen = self._loaded.policy.judge
        assert chosen  # the policy's checks refuse a question without one
        format = FORMATS[chosen.api]
        target = Target.at(chosen.upstream, format, self._loaded.keys.judge)
        model = Request(format, chosen.parameters | {"model": chosen.model})
        return await self.ask(target, model, system, user)

    def masked(self, text: str) -> str:
        policy = self._loaded.policy
        return mask(text, policy.all_axes, policy.persona_options.languages)
