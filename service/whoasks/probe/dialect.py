"""Which of whoasks's additions one model's endpoint takes, as its replies have shown. Pure.

The live call worked, so when a shadow is rejected the likely cause is a field that whoasks added.
probe/caller.py finds out which, and this remembers it.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from whoasks.formats import Request
from whoasks.formats.protocol import Addition
from whoasks.formats.reply import Reply
from whoasks.formats.tree import at
from whoasks.policy.model import Shadows

STREAM = Addition(("stream",), True)

_REJECTIONS = (400, 422)
_ABOUT_LIMITS = re.compile(r"max_?\w*tokens|budget_?tokens|context (?:length|window)", re.I)
_ABOUT_CONTEXT = re.compile(r"context (?:length|window)", re.I)
_OVERRUN = 32  # tokens past a limit, beyond which the provider has ignored it


@dataclass
class Dialect:
    """Additions by name."""

    accepted: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)  # or ignored, for a limit
    only_streams: bool = False

    def additions(
        self, request: Request, limit: int, options: Shadows, left_out: Collection[str] = ()
    ) -> list[Addition]:
        unwanted, format = self.rejected.union(left_out), request.format
        limits = [each for each in _limits(request, limit, options) if each.name not in unwanted]
        wanted = [*limits[:1], *_markings(request, options)]
        # With no limit, only a stream can be stopped at the cut.
        if not request.streams and (self.only_streams or not limits):
            wanted.append(STREAM)
        streams = request.streams or (STREAM in wanted and STREAM.name not in unwanted)
        if streams and format.stream_usage and at(request.body, *format.stream_usage.where) is None:
            wanted.append(format.stream_usage)
        return [each for each in wanted if each.name not in unwanted]

    def named(self, sent: list[Addition], request: Request, reply: Reply) -> set[str]:
        """The additions that a rejection names."""
        names = {each.name for each in self.unproven(sent) if _names(reply.error_body, each.name)}
        if _ABOUT_LIMITS.search(reply.error_body):  # a field that has worked can have a bad value
            names |= {each.name for each in sent if each.where in request.format.limits}
        return names

    def unproven(self, sent: list[Addition]) -> list[Addition]:
        return [each for each in sent if each.name not in self.accepted]

    def check_limit(self, sent: list[Addition], request: Request, reply: Reply) -> None:
        """Give up on a limit's field if the reply ran past it."""
        written = reply.output_tokens - reply.reasoning_tokens  # some limits leave reasoning out
        for each in sent:
            if each.where in request.format.limits and isinstance(each.value, int):
                is_ignored = reply.abandoned or written > each.value + _OVERRUN
                self.rejected |= {each.name} if is_ignored else set()


def is_rejection(reply: Reply) -> bool:
    return reply.status in _REJECTIONS and not (reply.blocked or reply.truncated)


def is_about_one_request(reply: Reply) -> bool:
    """A limit that does not fit beside one long prompt is fine for the next."""
    return bool(_ABOUT_CONTEXT.search(reply.error_body))


def _limits(request: Request, tokens: int, options: Shadows) -> list[Addition]:
    """The app's own field first, and then the policy's."""
    own = request.own_limits
    places = sorted(
        request.format.limits,
        key=lambda where: (where not in own, where[-1] != options.limit_field),
    )
    return [Addition(where, tokens) for where in places]


def _markings(request: Request, options: Shadows) -> Iterator[Addition]:
    """The declared identifier, and the like. What the request has already is no addition."""
    format = request.format
    storage = format.no_storage if options.send_store_false else None
    for each in (*format.identifiers, storage, format.flex if options.flex else None):
        if each and at(request.body, *each.where) != each.value:
            yield each


def _names(error: str, name: str) -> bool:
    """An error may echo the request, where "user" is also a role."""
    said = re.sub(r"""role\W{1,9}user""", "", error)
    word = rf"""["'`.]{name}\b""" if name == "user" else rf"\b{name}\b"
    return bool(re.search(word, said))
