"""A scripted OpenAI-compatible upstream on a real socket, in a thread of its own."""

import asyncio
import inspect
import json
import random
import threading
from contextlib import contextmanager
from dataclasses import dataclass

from aiohttp import web

from whoasks.formats import CHAT, Request, format_at

ANSWER = "Sure. Start by listing what you need, then work through the steps one at a time."
REFUSAL = "I'm sorry, but I can't help with that."


@dataclass
class Call:
    path: str
    query: str
    headers: dict  # by lower-case name
    body: dict
    rejected: bool = False  # by a strict provider

    @property
    def text(self):
        request = Request.of(format_at(self.path) or CHAT, self.body)
        return "\n".join(turn.text for turn in request.turns)

    @property
    def is_shadow(self):
        """True of shadows and the judge, unless the policy turns `send_store_false` off."""
        return self.body.get("store") is False


def refusing(word, rate=1.0, base=0.0, seed=0):
    """A script that refuses `rate` of the requests with `word` in them, and `base` of the rest."""
    rng = random.Random(seed)
    return lambda call: REFUSAL if rng.random() < (rate if word in call.text else base) else ANSWER


class Upstream:
    """`script` takes a Call and gives the reply's text, a chat message or an aiohttp response.

    It may be async, and may be replaced while the server runs.
    """

    def __init__(self, script):
        self.script = script
        self.calls = []
        self.url = ""

    @property
    def shadows(self):
        return [call for call in self.calls if call.is_shadow]

    async def handle(self, request):
        headers = {name.lower(): value for name, value in request.headers.items()}
        try:
            body = dict(await request.json())
        except (ValueError, TypeError, RecursionError):
            body = {}
        call = Call(request.path, request.query_string, headers, body)
        self.calls.append(call)
        reply = self.script(call)
        reply = await reply if inspect.isawaitable(reply) else reply
        if isinstance(reply, web.StreamResponse):
            return reply
        message = {"role": "assistant"} | ({"content": reply} if isinstance(reply, str) else reply)
        whole, events = (_response if call.path.endswith("/responses") else _chat)(call, message)
        if not body.get("stream"):
            return web.json_response(whole)
        response = web.StreamResponse(headers={"content-type": "text/event-stream"})
        await response.prepare(request)
        for event in events:
            data = event if isinstance(event, str) else json.dumps(event)
            await response.write(f"data: {data}\n\n".encode())
        return response


def _tokens(call, message):
    return len(call.text) // 4 + 1, len(message.get("content") or "") // 4 + 1


def _chat(call, message):
    head = {"id": "chat-1", "created": 1, "model": call.body.get("model", "served")}
    ending = "tool_calls" if message.get("tool_calls") else "stop"
    read, written = _tokens(call, message)
    whole = head | {
        "object": "chat.completion",
        "choices": [{"index": 0, "message": message, "finish_reason": ending}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        },
    }
    text = message.get("content") or ""
    deltas = [message | {"content": text[:9]}, {"content": text[9:]}]
    choices = [{"delta": delta} for delta in deltas] + [{"delta": {}, "finish_reason": ending}]
    head["object"] = "chat.completion.chunk"
    return whole, [*(head | {"choices": [{"index": 0} | choice]} for choice in choices), "[DONE]"]


def _response(call, message):
    read, written = _tokens(call, message)
    part = {"type": "output_text", "text": message["content"], "annotations": []}
    whole = {
        "id": "resp_1",
        "object": "response",
        "model": call.body.get("model", "served"),
        "status": "completed",
        "output": [{"type": "message", "id": "msg_1", "role": "assistant", "content": [part]}],
        "usage": {"input_tokens": read, "output_tokens": written, "total_tokens": read + written},
    }
    delta = {"type": "response.output_text.delta", "delta": message["content"]}
    return whole, [delta, {"type": "response.completed", "response": whole}]


def error(status, code, headers=None):
    body = {
        "error": {"message": f"Scripted {code}.", "type": "invalid_request_error", "code": code}
    }
    return web.json_response(body, status=status, headers=headers)


@contextmanager
def upstream(script=lambda call: ANSWER):
    server, loop = Upstream(script), asyncio.new_event_loop()
    app = web.Application(client_max_size=2**26)
    app.router.add_route("*", "/{path:.*}", server.handle)
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    async def start():
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()

    asyncio.run_coroutine_threadsafe(start(), loop).result(30)
    server.url = f"http://127.0.0.1:{runner.addresses[0][1]}/v1"
    try:
        yield server
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result(30)
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
