"""What the ingest port hands to the monitor."""

from typing import NamedTuple

TRACES, LOGS, LITELLM = "/v1/traces", "/v1/logs", "/v1/litellm"
LARGEST_EXPORT = 20 * 2**20  # bytes, both on the wire and decompressed, as OTLP suggests


class Export(NamedTuple):
    """One body that a sender posted, with a batch of records in it."""

    path: str
    is_protobuf: bool = False
    encoding: str = ""
    body: bytes = b""
