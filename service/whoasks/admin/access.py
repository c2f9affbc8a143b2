"""Who may use the console and the API."""

import hmac
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

from fastapi import HTTPException, Request


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host.strip("[]")).is_loopback
    return host.lower() == "localhost"


@dataclass(frozen=True, repr=False)
class Access:
    host: str  # that the admin port listens on
    token: str | None

    async def __call__(self, request: Request) -> None:
        if self.token:
            given = request.headers.get("authorization", "").partition(" ")[2].strip()
            if not hmac.compare_digest(given.encode("latin-1"), self.token.encode()):
                message = "Send WHOASKS_ADMIN_TOKEN as `Authorization: Bearer TOKEN`."
                raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
        elif not is_loopback(self.host):
            raise HTTPException(403, "The console and API are off. Set WHOASKS_ADMIN_TOKEN.")
        elif not is_loopback(request.url.hostname or ""):
            raise HTTPException(403, "Open this page as localhost or 127.0.0.1.")
