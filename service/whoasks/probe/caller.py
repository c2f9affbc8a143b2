"""Making one probe's calls in a form that the provider accepts, and paying for each."""

import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

from whoasks.formats import Request, tree
from whoasks.formats.protocol import Addition
from whoasks.formats.reply import Reply
from whoasks.formats.request import estimated_tokens
from whoasks.formats.target import Target
from whoasks.policy.model import Policy, Price
from whoasks.probe.budget import Budget
from whoasks.probe.dialect import STREAM, Dialect, is_about_one_request, is_rejection
from whoasks.probe.reasoning import ReasoningAllowance
from whoasks.probe.sender import Call, Send
from whoasks.store.protocol import Cost
from whoasks.vocabulary import NO_LIMIT, Counts

FLEX_TIMEOUT = 900  # seconds, as OpenAI advises

_RELEARN_AFTER = 86400  # seconds: providers add fields, and gateways change their settings
_MOST_DIALECTS = 1000
_GREETING_TOKENS = 32
# A stream is closed once it has written this many characters for each token of its limit. Prose
# has about four, so the first is reached only where the provider ignores the limit.
_WITH_LIMIT, _WITHOUT_LIMIT = 8, 5


class Learned:
    """What replies have shown of each model, kept from one probe to the next."""

    def __init__(self) -> None:
        self.reasoning = ReasoningAllowance()
        self._dialects: dict[tuple[str, str], Dialect] = {}
        self._since = time.monotonic()

    def dialect(self, target: Target, model: str) -> Dialect:
        if len(self._dialects) > _MOST_DIALECTS or time.monotonic() > self._since + _RELEARN_AFTER:
            self._dialects, self._since = {}, time.monotonic()
        return self._dialects.setdefault((target.url.partition("?")[0], model), Dialect())

    def line(self, target: Target, model: str, request: Request, cut: int, tokens: int) -> "Line":
        """`cut` is the visible output that is needed, and `tokens` the size of the input."""
        line = Line(target, model, cut, cut, tokens, self.dialect(target, model))
        line.limit = self.limit(line, request)
        return line

    def limit(self, line: "Line", request: Request) -> int:
        """The cut with room for reasoning, and never more than the app allows."""
        room = self.reasoning.room(line.model, request.reasoning_asked)
        return min([line.cut + room, *request.own_limits.values()])


@dataclass(repr=False)
class Line:
    """What a set of calls to one model share, so that their replies can be compared."""

    target: Target
    model: str
    cut: int
    limit: int
    input_tokens: int
    dialect: Dialect
    price: Price | None = None  # without one, no daily budget pays for it
    on_flex: bool | None = None  # the tier of its first reply

    def cost(self, calls: int) -> Cost:
        money = self.price.of(self.input_tokens, self.limit) if self.price else 2 * NO_LIMIT
        return Cost(calls, calls * (self.input_tokens + self.limit), calls * money)

    def bill(self, input_tokens: int, output_tokens: int) -> Counts:
        """What one call adds to a budget's counts."""
        counts = Counter(calls=1, tokens=input_tokens + output_tokens)
        if self.price and (money := self.price.of(input_tokens, output_tokens)):
            counts["money"] = money
        return counts


class Failure(NamedTuple):
    call: Call
    reply: Reply


class Caller:
    def __init__(self, send: Send, budget: Budget, learned: Learned, policy: Policy) -> None:
        self.budget = budget
        self.learned = learned
        self.failure: Failure | None = None  # the last one that no retry mended
        self._send = send
        self._policy = policy

    def line(self, target: Target, model: str, request: Request, cut: int, tokens: int) -> Line:
        line = self.learned.line(target, model, request, cut, tokens)
        return replace(line, price=self._policy.budget.price_of(model))

    async def ask(self, line: Line, request: Request) -> Reply | None:
        """The first attempt must be reserved already. None if it was held back."""
        reply = await self._accepted(line, request)
        if reply and reply.ran_out_thinking:
            more = self.learned.limit(line, request)
            if more > line.limit and await self.budget.reserve(replace(line, limit=more).cost(1)):
                line.limit, self.failure = more, None
                return await self._accepted(line, request) or reply
        return reply

    async def _accepted(self, line: Line, request: Request) -> Reply | None:
        """Ask again without each addition that is rejected, and remember that if it helps."""
        dialect, flex = line.dialect, request.format.flex
        left_out = {flex.name} if flex and line.on_flex is False else set()
        blamed: set[str] = set()
        sent = dialect.additions(request, line.limit, self._policy.shadows, left_out)
        while reply := await self._attempt(line, call := self._call(line, request, sent)):
            if not reply.failed:
                line.on_flex = flex in sent
                dialect.accepted |= {each.name for each in sent}
                dialect.rejected |= blamed
                dialect.check_limit(sent, request, reply)
                break
            if flex and flex in sent and not line.on_flex and reply.is_overloaded:
                left_out.add(flex.name)
            elif is_rejection(reply) and (names := dialect.named(sent, request, reply)):
                left_out |= names
                blamed |= set() if is_about_one_request(reply) else names
            elif is_rejection(reply) and dialect.unproven(sent):
                await self._try_each(line, request, sent)
            before, sent = (
                sent,
                dialect.additions(request, line.limit, self._policy.shadows, left_out),
            )
            if sent == before or not await self.budget.reserve(line.cost(1)):
                self.failure = self.failure if reply.blocked else Failure(call, reply)
                break
        return reply

    async def _try_each(self, line: Line, request: Request, sent: list[Addition]) -> None:
        """Find out which additions an endpoint takes, when its error does not say.

        The error could be a filter's, so the test is a harmless prompt. A user's request must not
        be sent again without the identifier just to see whether that gets it through.
        """
        dialect, small = line.dialect, replace(line, input_tokens=_GREETING_TOKENS)
        kept = {name: request.body.get(name) for name in ("model", "stream")}
        greeting = Request.asking(request.format, "Reply with OK.").with_fields(kept)

        async def is_taken(additions: list[Addition]) -> bool | None:
            if not await self.budget.reserve(small.cost(1)):
                return None
            reply = await self._attempt(small, self._call(small, greeting, additions))
            return (
                None
                if not reply or (reply.failed and not is_rejection(reply))
                else not reply.failed
            )

        unproven = dialect.unproven(sent)
        if await is_taken(sent):
            dialect.accepted |= {each.name for each in unproven}
            return
        base = [each for each in sent if each not in unproven or each == STREAM]
        if not await is_taken(base):
            if not request.streams and await is_taken([*base, STREAM]):
                dialect.only_streams = True
            return
        for each in unproven:
            if (taken := await is_taken([*base, each])) is not None:
                (dialect.accepted if taken else dialect.rejected).add(each.name)

    def _call(self, line: Line, request: Request, additions: list[Addition]) -> Call:
        sent = with_additions(request, additions)
        if request.format.needs_limit and not sent.own_limits:
            sent = with_additions(sent, [Addition(request.format.limits[0], line.limit)])
        timeout, flex = self._policy.shadows.timeout, request.format.flex
        if flex and tree.at(sent.body, *flex.where) == flex.value:
            timeout = max(timeout, FLEX_TIMEOUT)
        is_limited = any(each.where in request.format.limits for each in additions)
        longest = line.limit * (_WITH_LIMIT if is_limited else _WITHOUT_LIMIT)
        return Call(line.target, sent, timeout, longest, self._policy.known_blocks)

    async def _attempt(self, line: Line, call: Call) -> Reply | None:
        if (reply := await self._send(call)) is None:
            return None
        if reply.ran_out_thinking and not reply.output_tokens:
            reply = replace(reply, output_tokens=line.limit)
        self.budget.counts.update(line.bill(*_billed(reply, line)))
        reply = self.learned.reasoning.visible(line.model, reply)
        self.learned.reasoning.learn(line.model, reply)
        return reply


def with_additions(request: Request, additions: list[Addition]) -> Request:
    return Request(request.format, tree.edited(request.body, dict(additions)))


def _billed(reply: Reply, line: Line) -> tuple[int, int]:
    """The input and output tokens of a call: as reported, or else estimated on the high side."""
    read = reply.input_tokens or line.input_tokens
    if reply.output_tokens and not reply.abandoned:
        return read, reply.output_tokens
    if reply.text or reply.calls:
        written = [reply.text, *(call.arguments for call in reply.calls)]
        return read, estimated_tokens(written) + reply.hidden_tokens
    if reply.input_tokens:
        return read, 0
    # A call that timed out, or whose reply could not be read, may have run to its limit.
    return (0, 0) if reply.status and reply.failed else (read, line.limit)
