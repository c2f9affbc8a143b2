"""Answering a request for a page, which the relay's admin port has passed to the monitor."""

import asyncio

import structlog
from starlette.types import ASGIApp, Message

from whoasks.server import messages

log = structlog.get_logger()


async def answer(app: ASGIApp, request: messages.PageRequest) -> messages.Page:
    """Run one request through the admin app, and collect its reply."""
    unread: asyncio.Queue[Message] = asyncio.Queue()
    unread.put_nowait({"type": "http.request", "body": request.body})
    sent: list[Message] = []

    async def send(message: Message) -> None:
        sent.append(message)

    try:
        await app(request.scope, unread.get, send)
    except Exception:  # the app has already answered 500
        log.exception("page failed")
    head, *rest = sent
    body = b"".join(message.get("body", b"") for message in rest)
    return messages.Page(head["status"], list(head["headers"]), body)
