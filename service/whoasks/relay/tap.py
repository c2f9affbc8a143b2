"""How the rest of whoasks sees live calls, and the relay's only tie to it.

The relay tells a tap nothing but bytes, and survives anything a tap raises.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Protocol

Headers = list[tuple[bytes, bytes]]


def named(headers: Headers) -> dict[str, str]:
    return {name.decode("latin-1").lower(): value.decode("latin-1") for name, value in headers}


class Ending(Enum):
    COMPLETE = auto()
    CLIENT_LEFT = auto()
    UPSTREAM_FAILED = auto()


@dataclass
class Exchange:
    """A copy of one live call. Bodies are as they were on the wire, still encoded."""

    url: str = ""  # the upstream's, with the query
    request_headers: Headers = field(default_factory=list)  # the client's, x-whoasks-* included
    request_body: bytearray = field(default_factory=bytearray)
    is_uploaded: bool = False  # the client has sent all of the request
    status: int = 0  # the upstream's; 0 if it sent none
    reply_headers: Headers = field(default_factory=list)
    reply_body: bytearray = field(default_factory=bytearray)
    ending: Ending = Ending.COMPLETE
    upstream: str = ""  # its name. The unnamed one has "".


class Copy(Protocol):
    """A tap's interest in one call. The relay fills in `exchange`."""

    exchange: Exchange

    def request_chunk(self, chunk: bytes) -> None: ...

    def reply_chunk(self, chunk: bytes) -> None: ...

    def finish(self) -> None:
        """Called exactly once, after the live reply has ended, however it ended."""


class Tap(Protocol):
    def __call__(self, method: str, path: str, headers: Headers) -> Copy | None:
        """Flip the coin, before the body is read. Like a copy's methods, it must not wait."""
