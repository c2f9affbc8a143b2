"""Which of whoasks's additions one model's endpoint takes, as its replies have shown. Pure.

The live call worked, so when a shadow is rejected the likely cause is a field that whoasks added.
If the error names it, that one goes. If not, all that are unproven go, and later calls try them
again one at a time. Nothing is remembered unless the retry succeeds.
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
_OVERRUN = 32  # tokens past a limit, beyond which the provider has ignored it


@dataclass
class Dialect:
    """Additions by name."""

    accepted: set[str] = field(default_factory=set)
    rejected: set[str] = field(default_factory=set)  # or ignored, for a limit
    doubted: set[str] = field(default_factory=set)  # one or more of these was rejected

    def additions(
        self, request: Request, limit: int, options: Shadows, left_out: Collection[str] = ()
    ) -> list[Addition]:
        unwanted = self.rejected.union(left_out)
        limits = [each for each in _limits(request, limit, options) if each.name not in unwanted]
        wanted = [*limits[:1], *_markings(request, options)]
        if request.format.needs_limit and not request.own_limits:
            wanted[:0] = [] if limits else [Addition(request.format.limits[0], limit)]
            unwanted -= {wanted[0].name}
        elif not limits and not request.streams:
            wanted.append(STREAM)  # so that it can be closed at the cut
        usage = request.format.stream_usage
        if usage and (request.streams or (STREAM in wanted and STREAM.name not in unwanted)):
            wanted += [usage] if at(request.body, *usage.where) is None else []
        wanted = [each for each in wanted if each.name not in unwanted]
        untried = [each for each in wanted if each.name in self.doubted][1:]
        return [each for each in wanted if each not in untried]

    def blame(self, sent: list[Addition], request: Request, reply: Reply) -> tuple[set[str], bool]:
        """The additions that may have caused a rejection, and whether the error says so."""
        if reply.status not in _REJECTIONS or reply.blocked or reply.truncated:
            return set(), False
        unproven = {each.name for each in sent} - self.accepted
        named = {name for name in unproven if _names(reply.error_body, name)}
        if _ABOUT_LIMITS.search(reply.error_body):  # its value can be wrong for one request only
            named |= {each.name for each in sent if each.where in request.format.limits}
        return (named, True) if named else (unproven, len(unproven) == 1)

    def succeeded(self, sent: list[Addition], blamed: set[str], guessed: set[str]) -> None:
        self.accepted |= {each.name for each in sent}
        self.rejected |= blamed
        self.doubted = (self.doubted | guessed) - self.accepted - self.rejected

    def check_limit(self, sent: list[Addition], request: Request, reply: Reply) -> None:
        """Give up on a limit's field if the reply ran past it."""
        written = reply.output_tokens - reply.reasoning_tokens  # some limits leave reasoning out
        for each in sent:
            if each.where in request.format.limits and isinstance(each.value, int):
                is_ignored = reply.abandoned or written > each.value + _OVERRUN
                self.rejected |= {each.name} if is_ignored else set()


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
