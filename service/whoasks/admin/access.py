"""Who may use the console and the API. docs/reference/security.md states the rule."""

import hmac
import time
from collections.abc import Hashable
from dataclasses import dataclass, field

from fastapi import HTTPException, Request

from whoasks.net.guesses import Guesses, TooManyGuesses
from whoasks.net.upstream import is_loopback

SESSION = 12 * 3600  # seconds
COOKIE = "whoasks_session"
LARGEST_BODY = 16 * 1024

OFF = (
    "The console and the API are off: the admin port listens beyond loopback and has no token. "
    "Set WHOASKS_ADMIN_TOKEN and restart."
)


@dataclass(frozen=True, repr=False)
class Access:
    host: str  # that the admin port listens on
    token: str | None
    guesses: Guesses = field(default_factory=Guesses)

    @property
    def needs_token(self) -> bool:
        return not is_loopback(self.host)

    async def __call__(self, request: Request) -> None:
        await self.before_sign_in(request)
        if self.needs_token and not (self._has_bearer(request) or self._has_session(request)):
            message = "Send WHOASKS_ADMIN_TOKEN as `Authorization: Bearer TOKEN`."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    async def before_sign_in(self, request: Request) -> None:
        """What holds for every request, with the token or without."""
        if self.needs_token and not self.token:
            raise HTTPException(403, OFF)
        # Any web page can point its own name at 127.0.0.1, but the Host header still names it.
        if not self.needs_token and not is_loopback(_named_host(request)):
            raise HTTPException(403, "Open this page as localhost or 127.0.0.1.")
        if request.method not in ("GET", "HEAD") and _is_cross_site(request):
            raise HTTPException(403, "Refused: this request came from another site's page.")

    def is_token(self, given: bytes, request: Request) -> bool:
        given = given.strip()
        is_right = self.token is not None and hmac.compare_digest(given, self.token.encode())
        return bool(given) and self._limited(b"token " + given, is_right, request, request.client)

    def new_session(self) -> str:
        session = self.session(int(time.time()) + SESSION)
        self.guesses.admit(("session", session))
        return session

    def session(self, expires: int) -> str:
        """A cookie's value. It needs no state, so any replica takes it, even with no store."""
        assert self.token
        signature = hmac.digest(self.token.encode(), b"console session %d" % expires, "sha256")
        return f"{expires}.{signature.hex()}"

    def _has_bearer(self, request: Request) -> bool:
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        return scheme.lower() == "bearer" and self.is_token(given.encode("latin-1"), request)

    def _has_session(self, request: Request) -> bool:
        given = request.cookies.get(COOKIE, "")
        try:
            expires = int(given.partition(".")[0])
        except ValueError:
            return False
        # One from further ahead was made while a clock was wrong.
        if not time.time() < expires < time.time() + 2 * SESSION:
            return False
        # Anyone can sign a cookie with a guess at the token, so cookies are limited too.
        is_right = hmac.compare_digest(given.encode(), self.session(expires).encode())
        return self._limited(b"session " + given.encode(), is_right, request, ("session", given))

    def _limited(self, given: bytes, is_right: bool, request: Request, holder: Hashable) -> bool:
        address = request.client.host if request.client else ""
        try:
            return self.guesses.check(given, is_right, address, holder)
        except TooManyGuesses as error:
            raise HTTPException(429, str(error), {"Retry-After": str(error.seconds)}) from None


async def small_body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_BODY:
            raise HTTPException(413, f"The request is over {LARGEST_BODY // 1024} KB.")
    return body


def _named_host(request: Request) -> str:
    host = request.headers.get("host", "")
    name, _, port = host.rpartition(":")
    return name if port.isdigit() else host


def _is_cross_site(request: Request) -> bool:
    """Browsers send one of these two headers with every write. Other clients send neither."""
    if site := request.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = request.headers.get("origin")
    return origin is not None and origin.partition("://")[2] != request.headers.get("host")
