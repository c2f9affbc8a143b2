"""Which headers cross the relay. The rest keep their order, repeats and bytes."""

from collections.abc import Iterable

from whoasks.relay.tap import Headers

_OURS = b"x-whoasks-"
_FRAMING = frozenset({b"content-length", b"transfer-encoding"})
_HOP_BY_HOP = frozenset(
    b"connection keep-alive proxy-authenticate proxy-authorization proxy-connection "
    b"te trailer upgrade".split()
)
# Each side of a relayed WebSocket makes its own handshake.
_HANDSHAKE = frozenset(
    b"sec-websocket-" + name for name in b"accept extensions key protocol version".split()
)

# A request keeps its framing. A reply is chunked again by the server if it has no length.
NOT_IN_REQUEST = _HOP_BY_HOP | {b"host"}
NOT_IN_REPLY = _HOP_BY_HOP | {b"transfer-encoding"}
NOT_IN_HANDSHAKE = NOT_IN_REQUEST | _FRAMING | _HANDSHAKE


def without(dropped: frozenset[bytes], headers: Iterable[tuple[bytes, bytes]]) -> Headers:
    """Leave out `dropped`, our own headers and any that Connection names. Names are lower case."""
    kept = []
    named: set[bytes] = set()
    for header in headers:
        name = header[0]
        if name not in dropped:
            if not name.startswith(_OURS):
                kept.append(header)
        elif name == b"connection" and (value := header[1].lower()) != b"keep-alive":
            named.update(map(bytes.strip, value.split(b",")))
    if named:
        named -= _FRAMING  # without which a body would be read as the next request
        return [header for header in kept if header[0] not in named]
    return kept
