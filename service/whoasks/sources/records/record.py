"""One finished call, as any sender recorded it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from whoasks.formats import CHAT, Request, rebuilt
from whoasks.formats.body import Unusable, as_label, parsed
from whoasks.formats.reader import Block
from whoasks.formats.reply import Reply
from whoasks.vocabulary import Json, Skip


class Failure(NamedTuple):
    message: str
    code: str = ""
    status: int = 500


@dataclass(frozen=True, repr=False)  # it holds a user's text
class Record:
    model: str
    messages: object = None
    parameters: Json = field(default_factory=dict)
    answer: object = None
    ending: object = None  # why the answer ended, if it does not say so itself
    served_by: str = ""
    failure: Failure | None = None
    user: str = ""

    def call(self, blocks: Iterable[Block] = ()) -> tuple[Request, Reply]:
        """Raises Unusable. A call that failed has an empty request, since it is never replayed."""
        if self.failure:
            message, code, status = self.failure
            return Request(CHAT, {}), rebuilt.failure_from(status, code, message, blocks)
        request = rebuilt.request_from(self.model, self.messages, self.parameters)
        reply = rebuilt.reply_from(self.answer, self.ending)
        if reply.calls and not request.tools:  # so the tools were not recorded
            raise Unusable(Skip.TRUNCATED)
        return request, replace(reply, model=reply.model or as_label(self.served_by))


def unpacked(value: object) -> Any:
    """A structured value, which a sender may have written as JSON text and then cut short."""
    if not isinstance(value, str) or value.lstrip()[:1] not in ("[", "{"):
        return value
    try:
        return parsed(value)
    except Unusable:
        raise Unusable(Skip.TRUNCATED) from None


def unpacked_or_text(value: object) -> Any:
    """For a value that may also be a user's own text, which can start with a bracket."""
    try:
        return unpacked(value)
    except Unusable:
        if str(value).lstrip().startswith(('[{"', '{"messages"')):
            raise
        return value
