"""From the bytes of a reply to a Reply, all at once or as they arrive."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from whoasks.formats import sse
from whoasks.formats.body import (
    DEEPEST,
    LARGEST_REPLY,
    Unusable,
    as_dicts,
    decoded,
    parsed,
    too_deep,
)
from whoasks.formats.errors import LONGEST_ERROR
from whoasks.formats.protocol import Format
from whoasks.formats.reply import Draft, Reply
from whoasks.vocabulary import Skip


class Block(NamedTuple):
    """An error that the operator knows to be a filter's."""

    status: int | None
    phrase: str


def read_reply(format: Format, status: int, data: bytes, blocks: Iterable[Block] = ()) -> Reply:
    """Never raises."""
    reader = ReplyReader(format, status)
    with suppress(Unusable):
        reader.feed(data)
    return reader.finish(blocks)


class ReplyReader:
    """The body's own form says whether it is a stream, since gateways mislabel them."""

    def __init__(self, format: Format, status: int, largest: int = LARGEST_REPLY) -> None:
        self.draft = Draft(status, failed=not 200 <= status < 300, throttled=status == 429)
        self._unread = bytearray()
        self._format = format
        self._largest = largest
        self._is_stream = False
        self._is_damaged = False

    def feed(self, chunk: bytes) -> None:
        """Raises Unusable once a whole reply, or one event, is past `largest` bytes."""
        searched = max(0, len(self._unread) - 3)
        if len(self._unread) + len(chunk) > self._largest:
            raise Unusable(Skip.TOO_LARGE)
        self._unread += chunk
        self._is_stream = self._is_stream or sse.is_stream(self._unread)
        if self._is_stream and (end := sse.last_boundary(self._unread, searched)):
            self._read_events(bytes(self._unread[:end]))
            del self._unread[:end]

    def finish(self, blocks: Iterable[Block] = ()) -> Reply:
        draft = self.draft
        if self._is_stream:
            if not draft.abandoned:
                self._read_events(bytes(self._unread))
        elif (text := self._unread.decode("utf-8-sig", errors="replace").strip())[:1] in ("{", "["):
            draft.ended = True
            self._read(text)
        elif draft.failed:
            draft.fail({"message": text[:LONGEST_ERROR]})
        if self._is_damaged:
            draft.start_over()
        said = f"{draft.error} {draft.error_body}".casefold()
        draft.blocked |= draft.failed and any(
            block.status in (None, draft.status) and block.phrase.casefold() in said
            for block in blocks
        )
        return draft.finished()

    def _read_events(self, data: bytes) -> None:
        for event in sse.events(data):
            if event.strip() == "[DONE]":
                self.draft.ended = True
            elif event.strip():
                self._read(event)

    def _read(self, text: str) -> None:
        try:
            value = parsed(decoded(text.encode(), "", self._largest))
            if text.count("{") + text.count("[") > DEEPEST and too_deep(value):
                raise Unusable(Skip.TOO_DEEP)
        except Unusable as error:
            # A client that leaves after the last choice may cut a later event in two.
            self._is_damaged |= error.reason != Skip.MALFORMED or not self.draft.ended
            return
        for document in as_dicts(value if isinstance(value, list) else [value]):
            self.draft.fail(document)
            self._format.read(document, self.draft)
