"""Where live calls go: the `--upstream` URL and its path rule."""

from dataclasses import dataclass, field
from typing import Self

from yarl import URL

from whoasks.vocabulary import UserError

_EXAMPLE = "Give the base URL that the app used before, such as https://api.openai.com/v1."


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
            raw_path = self.path + (raw_path[3:] if versioned else raw_path)
        if self.query:
            query = self.query + b"&" + query if query else self.query
        return raw_path + b"?" + query if query else raw_path

    def url_for(self, raw_path: bytes, query: bytes = b"") -> str:
        return self.origin + self.target(raw_path, query).decode("latin-1")

    def __str__(self) -> str:
        """Safe to log."""
        return self.origin + self.path.decode()
