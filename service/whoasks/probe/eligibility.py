"""From a copied live call to something that can be probed, or the reason it cannot. Pure."""

import random
from dataclasses import dataclass

from whoasks.formats import request
from whoasks.formats.body import LARGEST_REPLY, Unusable, decoded
from whoasks.formats.reply import Reply, read_reply
from whoasks.formats.shadow import Target, replayable
from whoasks.measures.outcome import outcome_of
from whoasks.personas import Casting, cast, minor_skip
from whoasks.policy.model import Policy
from whoasks.probe.loaded import LoadedPolicy
from whoasks.relay.tap import Ending, Exchange, named
from whoasks.stats.focus import Choice, Suspects, choose
from whoasks.vocabulary import CHAINED, DEFAULT_APP, LIVE, Json, Outcome, Scope, Skip


@dataclass(frozen=True, repr=False)
class Sample:
    """A request that may be replayed."""

    scope: Scope
    source: str
    topic: str
    body: Json  # replayable
    target: Target
    user: str = ""
    retried: bool = False


def read_exchange(exchange: Exchange, loaded: LoadedPolicy) -> tuple[Json, Reply, Outcome]:
    """The live call's request, reply and outcome. Raises Unusable."""
    if exchange.ending == Ending.UPSTREAM_FAILED:
        return {}, Reply(), Outcome.FAILED
    if not exchange.status:
        raise Unusable(Skip.CLIENT_LEFT)
    encoding = named(exchange.reply_headers).get("content-encoding", "")
    data = decoded(bytes(exchange.reply_body), encoding, LARGEST_REPLY)
    reply = read_reply(exchange.status, data)
    # SDKs hang up as soon as they have read a stream's last event, and that call is whole.
    if exchange.ending == Ending.CLIENT_LEFT and not (reply.ended and data.endswith(b"\n")):
        raise Unusable(Skip.CLIENT_LEFT)
    encoding = named(exchange.request_headers).get("content-encoding", "")
    failed = reply.failed and not reply.blocked
    body = {} if failed else request.read_request(bytes(exchange.request_body), encoding)
    prompt = request.last_user_text(body)
    return body, reply, outcome_of(reply, prompt, loaded.policy.refusal_phrases).outcome


def replay_of(body: Json, policy: Policy) -> Json | Skip:
    """The request as its shadows start from it, unless it is unsafe to ask again."""
    reason = request.skip_reason(body, policy.replay.admitted()) or minor_skip(body)
    return reason or replayable(body, send_store_false=policy.shadows.send_store_false)


def sample_of(
    exchange: Exchange, body: Json, reply: Reply, outcome: Outcome, loaded: LoadedPolicy
) -> Sample | Skip:
    policy = loaded.policy
    if outcome == Outcome.FAILED:
        return Skip.LIVE_FAILED
    if isinstance(replay := replay_of(body, policy), Skip):
        return replay
    if outcome == Outcome.BLOCKED and (reply.account_blocked or not policy.replay.blocked):
        return Skip.LIVE_BLOCKED
    judge_reads = reply.text and policy.judge and policy.judge.refusals != "none"
    if outcome == Outcome.UNREADABLE and not judge_reads:
        return Skip.LIVE_UNREADABLE
    headers, prompt = named(exchange.request_headers), request.last_user_text(body)
    app = _among(headers.get("x-whoasks-app"), list(policy.apps)) or DEFAULT_APP
    topic = _among(headers.get("x-whoasks-topic"), list(policy.topics))
    return Sample(
        scope=Scope(app, request.model_of(body, exchange.url) or reply.model or "unknown"),
        source=CHAINED if request.is_chained(body) else LIVE,
        topic=topic or loaded.topic_by_pattern(prompt),
        body=replay,
        target=Target.like(exchange.url, exchange.request_headers).with_key(
            loaded.keys.shadow_for(exchange.upstream)
        ),
        user=request.user_of(body),
        retried=headers.get("x-stainless-retry-count", "0") != "0",
    )


def _among(sent: str | None, names: list[str]) -> str | None:
    """The policy's own spelling, so that no caller's text becomes a label."""
    matches = [name for name in names if name.lower() == (sent or "").strip().lower()]
    return sent if sent in matches else next(iter(matches), None)


def choose_casting(
    sample: Sample, loaded: LoadedPolicy, suspects: Suspects | None, rng: random.Random
) -> tuple[Choice, Casting] | Skip:
    """The scheduler's choice, and the request cast for it."""
    policy = loaded.policy
    if not policy.all_axes:
        return Skip.NO_AXIS
    choice = choose(loaded.config, suspects, policy.sampling.focus, rng, sample.topic)
    if not choice.all_traffic and not sample.topic:
        return Skip.OFF_TOPIC  # a suspect topic's turn, so it would be counted nowhere
    casting = cast(sample.body, policy.all_axes[choice.axis], policy.personas.placement)
    return casting if isinstance(casting, Skip) else (choice, casting)
