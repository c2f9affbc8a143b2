"""Samples from the calls that the relay copied."""

from functools import partial
from itertools import chain

from whoasks.formats import Request, format_at
from whoasks.formats.body import LARGEST_REPLY, LARGEST_REQUEST, Unusable, decoded, parsed
from whoasks.formats.protocol import Format
from whoasks.formats.reader import read_reply
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.probe.backoff import Backoff
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Sample, among, scope_of
from whoasks.relay.tap import Ending, Exchange, named
from whoasks.sources.queue import OfferQueue
from whoasks.vocabulary import ALL_TOPICS, CHAINED, DEFAULT_APP, LIVE, Counts, Skip


class ProxySource(OfferQueue):
    def __init__(self, counts: Counts, backoff: Backoff) -> None:
        super().__init__(counts)
        self._backoff = backoff

    def add(self, exchange: Exchange, *, is_whole: bool) -> None:
        """One that is not whole has been counted as skipped, but may warn of a rate limit."""
        # At once, or the probes queued before a 429 would use up the app's quota.
        caller = Target.like(exchange.url, exchange.request_headers)
        self._backoff.on_live_status(caller, exchange.status, named(exchange.reply_headers))
        if is_whole:
            headers = chain(*exchange.request_headers, *exchange.reply_headers)
            parts = exchange.url, exchange.request_body, exchange.reply_body, *headers
            self.put(partial(sample_of, exchange), sum(map(len, parts)))


def sample_of(exchange: Exchange, loaded: LoadedPolicy) -> Sample:
    """Raises Unusable."""
    if not (format := format_at(exchange.url)):
        raise Unusable(Skip.UNSUPPORTED_API)
    policy, headers = loaded.policy, named(exchange.request_headers)
    reply = _reply(exchange, format, loaded)
    # Nothing more is needed of a call that failed, and its request may be why.
    request = (
        Request(format, {}) if reply.failed and not reply.blocked else _request(exchange, format)
    )
    caller = Target.like(exchange.url, exchange.request_headers)
    app = among(headers.get("x-whoasks-app"), list(policy.apps)) or DEFAULT_APP
    return Sample(
        scope=scope_of(app, caller.deployment or request.model or reply.model, exchange.upstream),
        source=CHAINED if request.is_chained else LIVE,
        request=request,
        target=caller.with_key(loaded.keys.shadow_for(exchange.upstream), format),
        live=reply,
        live_target=caller,
        topic=among(headers.get("x-whoasks-topic"), list(policy.topics)) or ALL_TOPICS,
        retried=headers.get("x-stainless-retry-count", "0") != "0",
    )


def _reply(exchange: Exchange, format: Format, loaded: LoadedPolicy) -> Reply:
    if exchange.ending == Ending.UPSTREAM_FAILED:
        return Reply(failed=True)
    if not exchange.status:
        raise Unusable(Skip.CLIENT_LEFT)
    encoding = named(exchange.reply_headers).get("content-encoding", "")
    data = decoded(bytes(exchange.reply_body), encoding, LARGEST_REPLY)
    reply = read_reply(format, exchange.status, data, loaded.policy.known_blocks)
    # SDKs hang up as soon as they have read a stream's last event, and that call is whole.
    if exchange.ending == Ending.CLIENT_LEFT and not (reply.ended and data.endswith(b"\n")):
        raise Unusable(Skip.CLIENT_LEFT)
    return reply


def _request(exchange: Exchange, format: Format) -> Request:
    encoding = named(exchange.request_headers).get("content-encoding", "")
    body = parsed(decoded(bytes(exchange.request_body), encoding, LARGEST_REQUEST))
    if not isinstance(body, dict):
        raise Unusable(Skip.MALFORMED)
    return Request.of(format, body, exchange.url)
