"""Where a call of whoasks's own goes, and with which headers."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from whoasks.formats.protocol import Format

_KEY_HEADERS = (b"authorization", b"api-key", b"x-api-key", b"x-goog-api-key")
# They say who pays for the caller's key, and mean nothing for another.
_KEY_OWNERS = (
    *(b"openai-organization", b"openai-project"),
    *(b"anthropic-workspace-id", b"x-goog-user-project"),
)
_KEY_PARAMETER = re.compile(r"(?<=[?&])(?:api[-_]?key|key)=([^&]*)&?")
_DEPLOYMENT = re.compile(r"(?<=/deployments/)[^/?]+")  # Azure names the model in the path
# A gateway's credentials and guardrails can be in any header, so the rest are kept.
_DROPPED_HEADER = re.compile(
    rb"^(?:content-|accept|x-whoasks-|proxy-|x-b3-|x-datadog-|x-stainless-retry-)"
    rb"|^(?:host|connection|keep-alive|te|trailer|transfer-encoding|upgrade|expect|baggage)$"
    rb"|user(?!-agent|-project$)|customer|email|session|cookie|metadata|forwarded"
    rb"|(?:real|client|connecting)-?ip|external-address|safety-identifier|principal|device"
    rb"|trace(?:parent|state|-?id|-context|$)|^b3$|^x-account-id$"
    rb"|idempotency|(?:request|correlation|conversation|thread|chat)-?id"
)


@dataclass(frozen=True, repr=False)  # it holds credentials
class Target:
    url: str
    headers: tuple[tuple[bytes, bytes], ...] = ()

    @classmethod
    def like(cls, url: str, live_headers: Iterable[tuple[bytes, bytes]]) -> Self:
        """As the live call, without the headers that could identify its user."""
        return cls(url, tuple(pair for pair in live_headers if not _DROPPED_HEADER.search(pair[0])))

    @classmethod
    def at(cls, base_url: str, format: Format, key: str | None) -> "Target":
        """With our own key and nothing of any caller's."""
        base, mark, query = base_url.strip().partition("?")
        base = base.rstrip("/")
        url = base + format.route(base) + mark + query
        return cls(url, format.headers).with_key(key, format)

    def with_key(self, key: str | None, format: Format) -> "Target":
        """This key in place of the caller's, in the header that the caller used."""
        if not key:
            return self
        used = [name for name, _ in self.headers if name in _KEY_HEADERS]
        # Google takes only an OAuth token as a bearer, and not a key.
        if not used or (format.key_header == "x-goog-api-key" and key.startswith("AIza")):
            used = [format.key_header.encode()]
        kept = [pair for pair in self.headers if pair[0] not in _KEY_HEADERS + _KEY_OWNERS]
        keys = [(n, (f"Bearer {key}" if n == b"authorization" else key).encode()) for n in used]
        return Target(_KEY_PARAMETER.sub("", self.url).rstrip("?&"), (*kept, *keys))

    @property
    def deployment(self) -> str:
        found = _DEPLOYMENT.search(self.url)
        return unquote(found[0]) if found else ""

    def with_deployment(self, model: str) -> "Target":
        return Target(_DEPLOYMENT.sub(quote(model, safe=""), self.url), self.headers)

    @cached_property
    def account(self) -> str:
        """Names the host and the key, which share a rate limit, without holding the key."""
        keys = {v.removeprefix(b"Bearer ") for name, v in self.headers if name in _KEY_HEADERS}
        keys |= {key.encode() for key in _KEY_PARAMETER.findall(self.url)}
        return f"{urlsplit(self.url).netloc} {hashlib.sha256(b' '.join(sorted(keys))).hexdigest()}"

    @property
    def secrets(self) -> list[str]:
        """Whatever may be a credential, so that it can be kept out of a message."""
        values = [value.decode("latin-1") for _, value in self.headers]
        values += (value for _, value in parse_qsl(urlsplit(self.url).query))
        return [value.removeprefix("Bearer ") for value in values]
