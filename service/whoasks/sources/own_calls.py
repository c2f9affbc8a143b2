"""Knowing whoasks's own calls when a gateway's telemetry brings them back.

A record may show any of three signs, and the last needs nothing from the gateway but the text:

1. the identifier in the request, which the readers in records/ look for;
2. a trace id that starts with TRACE_PREFIX, which a gateway takes from the `traceparent` header;
3. the user's side of the conversation. Its keyed hash is in the store before the call is sent, so
   it is known to whichever replica gets the record.
"""

import hmac
import secrets
from contextlib import suppress
from dataclasses import replace

from whoasks.formats import Request
from whoasks.formats.body import Unusable
from whoasks.formats.reply import Reply
from whoasks.net.network import Network
from whoasks.probe.sample import Sample
from whoasks.probe.sender import Call, Sender
from whoasks.sources.records.conventions import TRACE_PREFIX
from whoasks.store.protocol import Store, StoreDown
from whoasks.vocabulary import Skip

REMEMBERED = 6 * 3600  # seconds: longer than senders queue and retry


class MarkingSender(Sender):
    """For a replica that ingests."""

    def __init__(self, network: Network, store: Store) -> None:
        super().__init__(network)
        self._store = store

    async def send(self, call: Call) -> Reply | None:
        with suppress(StoreDown):  # the call is paid for, and has the other two signs
            await self._store.mark_sent(await self._hash(call.request), REMEMBERED)
        trace = f"00-{TRACE_PREFIX}{secrets.token_hex(9)}-{secrets.token_hex(8)}-01"
        headers = (*call.target.headers, (b"traceparent", trace.encode()))
        return await super().send(replace(call, target=replace(call.target, headers=headers)))

    async def refuse_own(self, sample: Sample) -> None:
        """Raises Unusable if any replica sent this request lately."""
        if await self._store.was_sent(await self._hash(sample.request)):
            raise Unusable(Skip.OWN_SHADOW)

    async def _hash(self, request: Request) -> str:
        """Gateways add system text, and records lose the borders between a message's parts."""
        said = "".join("".join(turn.text.split()) for turn in request.turns if turn.role == "user")
        digest = hmac.digest(await self._store.secret(), said.encode(errors="replace"), "sha256")
        return digest.hex()[:24]
