"""Where live calls go: the `--upstream` values, and the rule that maps a path to an upstream's."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Self

from yarl import URL

from whoasks.vocabulary import UserError

_EXAMPLE = "Give the base URL that the app used before, such as https://api.openai.com/v1."
SHADOW_KEY = "WHOASKS_SHADOW_API_KEY"

_NAMED = re.compile(r"([^=:?]*)=(.*)", re.DOTALL)  # a URL has a colon before any equals sign
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_-]{0,39}")
_API_VERSION = re.compile(r"v\d+(?:alpha|beta)?\d*")
# Only a comma before another upstream separates two, since a URL's query may hold one.
_COMMA = re.compile(r",\s*(?=$|(?:[^=:?,]*=)?https?://)")


@dataclass(frozen=True)
class Upstream:
    origin: str  # scheme, host and port
    path: bytes  # without a trailing slash, so empty if there is none
    query: bytes = field(repr=False)  # may hold a key

    @classmethod
    def parse(cls, text: str) -> Self:
        # No message quotes the URL, which may hold a key.
        try:
            url = URL(text.strip())
        except ValueError:
            raise UserError(f"The upstream's host or port is not valid. {_EXAMPLE}") from None
        if url.scheme not in ("http", "https"):
            raise UserError(f"The upstream must start with http:// or https://. {_EXAMPLE}")
        if not url.raw_host or len(text.split()) > 1:
            raise UserError(f"The upstream needs a host name and no spaces. {_EXAMPLE}")
        if url.raw_user or url.raw_password:
            raise UserError(
                "The upstream must not hold a user name or password. "
                "The app sends its own credentials, and they are relayed."
            )
        path = url.raw_path.rstrip("/")
        return cls(str(url.origin()), path.encode(), url.raw_query_string.encode())

    def target(self, raw_path: bytes, query: bytes = b"") -> bytes:
        """What to ask the upstream for. The arguments are as in an ASGI scope, still quoted."""
        if not raw_path.startswith(b"/"):  # or it could run on from the host in a URL
            raw_path = b"/" + raw_path
        if self.path:
            versioned = raw_path.startswith(b"/v1/") or raw_path == b"/v1"
            # Anthropic's base URLs, unlike OpenAI's, leave the version to the client.
            keeps_version = raw_path.startswith(b"/v1/messages") and not self.path.endswith(b"/v1")
            raw_path = self.path + (raw_path[3:] if versioned and not keeps_version else raw_path)
        if self.query:
            query = self.query + b"&" + query if query else self.query
        return raw_path + b"?" + query if query else raw_path

    def url_for(self, raw_path: bytes, query: bytes = b"") -> str:
        return self.origin + self.target(raw_path, query).decode("latin-1")

    def __str__(self) -> str:
        """Safe to log."""
        return self.origin + self.path.decode()


def upstreams_by_name(values: Iterable[str]) -> dict[str, str]:
    """The URL of each `URL` or `NAME=URL`. The unnamed upstream has the name ""."""
    urls: dict[str, str] = {}
    for value in (part for each in values for part in _COMMA.split(each) if part):
        named = _NAMED.fullmatch(value)
        name, url = (_checked_name(named[1].strip()), named[2]) if named else ("", value)
        if shadow_key_variable(name) in map(shadow_key_variable, urls):
            raise UserError(
                f"Two upstreams are named {name!r}. Give each its own name: case does not tell "
                "names apart, and neither do - and _."
                if name
                else "Only one upstream may have no name. Give the others as --upstream NAME=URL, "
                "and call them under /NAME/."
            )
        try:
            Upstream.parse(url)
        except UserError as error:
            raise UserError(f"--upstream {name}: {error}" if name else error) from None
        urls[name] = url
    if not urls:
        raise UserError(f"The upstream is empty. {_EXAMPLE}")
    return urls


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


def shadow_key_variable(upstream_name: str) -> str:
    suffix = upstream_name.upper().replace("-", "_")
    return f"{SHADOW_KEY}_{suffix}" if suffix else SHADOW_KEY


def _checked_name(name: str) -> str:
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name[:60]!r} cannot name an upstream. Use up to 40 letters, digits, - and _, "
            "starting with a letter, as in --upstream openai=https://api.openai.com/v1."
        )
    if _API_VERSION.fullmatch(name):
        raise UserError(
            f"{name!r} cannot name an upstream, since apps' own paths start with /{name}/. "
            "Choose another name."
        )
    return name
