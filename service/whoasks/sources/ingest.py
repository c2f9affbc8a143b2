"""Samples from the finished calls that telemetry and gateways send to the ingest port."""

import asyncio
import time
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterable, Mapping
from contextlib import aclosing
from dataclasses import replace
from functools import partial

from whoasks.formats import CHAT
from whoasks.formats.body import Unusable, as_dicts, decoded, footprint, parsed
from whoasks.formats.rebuilt import with_user
from whoasks.formats.target import Target
from whoasks.net.upstream import shadow_key_variable
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sample import Sample, among, scope_of
from whoasks.relay.ingest import LARGEST_EXPORT, LITELLM, TRACES, Export
from whoasks.relay.sampler import Rates, Turns
from whoasks.sources.protocol import Offer
from whoasks.sources.queue import OfferQueue
from whoasks.sources.records import conventions, litellm, otlp
from whoasks.sources.records.joiner import Joiner, Recent, Waiting, id_of, number_of
from whoasks.sources.records.record import Record
from whoasks.sources.schedule import upstream_named
from whoasks.vocabulary import DEFAULT_APP, INGESTED, Counts, Json, Skip, UserError

LARGEST_RECORD = 4 * 2**20  # bytes in memory


def check_ingest(loaded: LoadedPolicy, upstreams: Mapping[str, str], *, dry_run: bool) -> None:
    upstream = upstream_named(loaded.policy.ingest.upstream, upstreams, "ingest.upstream")
    if not dry_run and not loaded.keys.shadow_for(upstream):
        raise UserError(
            "Ingested calls carry no key that their shadows could use. "
            f"Set {shadow_key_variable(upstream)} (to any text, if the upstream needs no key) "
            "and restart."
        )


class IngestSource(OfferQueue):
    """The coin is flipped on a call's id, so its span, its events and any copy get the same side.

    `refuse_own` raises Unusable for a sample that whoasks itself sent.
    """

    def __init__(
        self,
        counts: Counts,
        upstreams: Mapping[str, str],
        rates: Callable[[], Rates],
        refuse_own: Callable[[Sample], Awaitable[None]],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(counts)
        self._upstreams = upstreams
        self._rates = rates
        self._refuse_own = refuse_own
        self._clock = clock
        self._joiner = Joiner()
        self._seen = Recent()
        self._turns = Turns(clock)

    def add(self, export: Export) -> str:
        """Returns what became of it: "taken", "too_large" or "malformed"."""
        try:
            data = decoded(export.body, export.encoding, LARGEST_EXPORT)
            if export.path == LITELLM:
                self._add_rows(_rows(data))
            elif not export.is_protobuf:
                self._add_entries(list(otlp.entries_from_json(parsed(data))))
            elif export.path == TRACES:
                self._add_entries(list(otlp.spans_from_protobuf(data)))
            else:
                self._add_entries(list(otlp.logs_from_protobuf(data)))
            outcome = "taken"
        except Unusable as error:
            outcome = "too_large" if error.reason == Skip.TOO_LARGE else "malformed"
        self._counts[f"exports:{outcome}"] += 1
        return outcome

    async def offers(self) -> AsyncGenerator[Offer, None]:
        async with aclosing(super().offers()) as offers:
            async for offer in offers:
                yield offer._replace(check=self._refuse_own)

    async def keep_expiring(self) -> None:
        while True:
            await asyncio.sleep(1)
            self.expire()

    def expire(self) -> None:
        """Stop waiting for the rest of calls whose entries are overdue."""
        self._offer_joined(self._joiner.overdue(self._clock()))

    def _add_rows(self, rows: list[Json]) -> None:
        for row in filter(litellm.is_generation, rows):
            number = number_of(litellm.id_of(row))
            is_new = self._is_new(number, is_own=litellm.is_marked(row))
            if is_new and self._is_sampled(number, app := self._app(litellm.app_names(row))):
                self._offer(app, partial(litellm.record_of, row), footprint(row))

    def _add_entries(self, entries: list[otlp.Entry]) -> None:
        sampled = []
        for entry in entries:
            number, is_own = number_of(id_of(entry)), conventions.is_marked(entry)
            if conventions.stands_for_call(entry):
                # One that is not new may still bring the content: the joiner gives a call once.
                self._is_new(number, is_own=is_own)
            elif not conventions.is_content(entry):
                continue
            app = self._app(conventions.app_names(entry.attributes))
            # An automatic rate may have fallen since the call's first entry came.
            if not is_own and (
                self._is_sampled(number, app) or self._joiner.is_waiting_for(number)
            ):
                sampled.append(entry)
        self._offer_joined(self._joiner.add(sampled, self._clock()))

    def _is_new(self, number: int, *, is_own: bool) -> bool:
        """Counts the record. True for a call of the app's that was not seen before."""
        outcome = "repeated" if number in self._seen else "own" if is_own else "new"
        self._seen.add(number)
        self._counts[f"records:{outcome}"] += 1
        self._counts["requests"] += outcome == "new"
        return outcome == "new"

    def _app(self, names: list[object]) -> str:
        apps = [app for app in self._rates().by_app if app != DEFAULT_APP]
        found = (among(name, apps) for name in names if isinstance(name, str))
        return next(filter(None, found), DEFAULT_APP)

    def _is_sampled(self, number: int, app: str) -> bool:
        return number < self._rates().by_app[app] * 2**64

    def _offer_joined(self, joined: Iterable[Waiting]) -> None:
        for each in joined:
            app = self._app(conventions.app_names(each.call.attributes))
            self._offer(app, each.call.record, each.size)

    def _offer(self, app: str, read: Callable[[], Record], size: int) -> None:
        if not self._turns.take(app, self._rates()):
            return
        self._counts["sampled"] += 1
        if size > LARGEST_RECORD:
            self._counts[f"skipped:{Skip.TOO_LARGE}"] += 1
        else:
            self.put(partial(self._sample, app, read), size)

    def _sample(self, app: str, read: Callable[[], Record], loaded: LoadedPolicy) -> Sample:
        """Where its shadows go depends on the command line and the policy, never on the record."""
        policy, record = loaded.policy, read()
        model = policy.ingest.rename.get(record.model, record.model)
        if policy.ingest.models is not None and model not in policy.ingest.models:
            raise Unusable(Skip.MODEL_NOT_LISTED)
        request, reply = replace(record, model=model).call(policy.known_blocks)
        if record.failure and reply.blocked and policy.replay.blocked and not reply.account_blocked:
            raise Unusable(Skip.LIVE_BLOCKED)  # whatever the policy admits, it has no request
        if not model and not record.failure:
            raise Unusable(Skip.MALFORMED)
        upstream = upstream_named(policy.ingest.upstream, self._upstreams, "ingest.upstream")
        return Sample(
            scope=scope_of(app, model, upstream),
            source=INGESTED,
            request=with_user(request, record.user),
            target=Target.at(self._upstreams[upstream], CHAT, loaded.keys.shadow_for(upstream)),
            live=reply,
        )


def _rows(data: bytes) -> list[Json]:
    """LiteLLM sends an array, one record, or a record on each line."""
    is_lines = data.lstrip().startswith(b"{") and b"}\n{" in data
    value = [parsed(line) for line in data.splitlines() if line] if is_lines else parsed(data)
    rows = as_dicts(value if isinstance(value, list) else [value])
    if len(rows) > otlp.MOST_ENTRIES:
        raise Unusable(Skip.TOO_LARGE)
    if value != [] and not any(map(litellm.is_row, rows)):
        raise Unusable(Skip.MALFORMED)
    return list(filter(litellm.is_row, rows))
