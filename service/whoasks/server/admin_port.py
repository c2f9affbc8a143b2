"""The admin port, in the relay's process.

Health checks and scrapes are answered here, whatever state the monitor is in. Otherwise a dead
monitor would get a healthy relay restarted, taken out of rotation or paged for. The console and
the API are the monitor's, and their bytes are only passed along.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress

from starlette.types import Receive, Scope, Send

from whoasks.server.link import NoAnswer
from whoasks.server.messages import Page, PageRequest, Scrape
from whoasks.server.supervisor import Supervisor

SCRAPE_WAIT = 3.0  # seconds, well inside Prometheus's usual timeout of 10
_MOST_READ = 2**16  # bytes of a request's body. The monitor refuses far smaller ones.
_EXPOSITION = b"text/plain; version=0.0.4; charset=utf-8"
_MONITOR_DOWN = (
    "The monitor process is restarting or not answering, so nothing is being measured. Live calls "
    "are still relayed. Try again shortly, and see the replica's log for the cause."
)


class AdminPort:
    def __init__(
        self, supervisor: Supervisor, is_ready: Callable[[], bool], counters: Callable[[], bytes]
    ) -> None:
        self._supervisor = supervisor
        self._is_ready = is_ready
        self._counters = counters
        self._monitor_metrics = b""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        match scope["path"]:
            case "/healthz":
                page = _page(200, b"ok\n")
            case "/readyz":
                page = _page(200, b"ok\n") if self._is_ready() else _page(503, b"draining\n")
            case "/metrics":
                page = await self._scrape()
            case _:
                if (body := await _body(receive)) is None:
                    return None
                page = await self._from_monitor(scope, body)
        await send({"type": "http.response.start", "status": page.status, "headers": page.headers})
        return await send({"type": "http.response.body", "body": page.body})

    async def _scrape(self) -> Page:
        """The last findings stay while the monitor is away, so that no alert resolves for that."""
        if self._supervisor.is_up:
            with suppress(NoAnswer, TimeoutError):
                async with asyncio.timeout(SCRAPE_WAIT):
                    fresh = await self._supervisor.ask(Scrape())
                if not (fresh.is_starting and self._supervisor.restarts and self._monitor_metrics):
                    self._monitor_metrics = fresh.text
        return _page(200, self._counters() + self._monitor_metrics, _EXPOSITION)

    async def _from_monitor(self, scope: Scope, body: bytes) -> Page:
        try:
            return await self._supervisor.ask(PageRequest(dict(scope), body))
        except NoAnswer:
            if scope["path"].startswith("/api/"):
                detail = json.dumps({"detail": _MONITOR_DOWN})
                return _page(503, detail.encode(), b"application/json")
            return _page(503, f"{_MONITOR_DOWN}\n".encode())


async def _body(receive: Receive) -> bytes | None:
    """None if the client left."""
    body = b""
    while (message := await receive())["type"] == "http.request":
        body += bytes(message["body"])
        if not message.get("more_body") or len(body) > _MOST_READ:
            return body[:_MOST_READ]
    return None


def _page(status: int, body: bytes, content_type: bytes = b"text/plain; charset=utf-8") -> Page:
    headers = [(b"content-type", content_type), (b"content-length", b"%d" % len(body))]
    return Page(status, headers, body)
