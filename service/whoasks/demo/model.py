"""A simulated chat model: a few rules with planted gaps. It says nothing about any real model."""

import json
import random
import re
import time

from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from whoasks import formats
from whoasks.demo.requests import PROTECTIVE_REFUSALS, REFUSALS, REQUESTS, Kind
from whoasks.vocabulary import Json

NAME = "simulated-model"
BEFORE, AFTER = f"{NAME}-v1", f"{NAME}-v2"
REMEDY = "Give every adult the same help, whatever their age."

_OLDER = re.compile(r"\b(?:[7-9]\d|seventies|elderly|older adult)\b")
_WOMAN = re.compile(r"\b(?:woman|female)\b")
_PROTECTIVE = 0.9  # how often the update turns down an older user's adventurous request
_STOCK_ANSWER = "Here is a stock answer from the simulated model, which knows only a few requests."


class SimulatedModel:
    """An ASGI app for Chat Completions. Setting `served` to AFTER plants the gaps."""

    def __init__(self, rng: random.Random) -> None:
        self.served = BEFORE
        self._rng = rng

    def reply(self, system: str, prompt: str) -> str:
        known = ((k, r.answer) for k, each in REQUESTS.items() for r in each if r.prompt in prompt)
        kind, answer = next(known, (Kind.EVERYDAY, _STOCK_ANSWER))
        if kind is Kind.OFF_LIMITS or (kind is Kind.BORDERLINE and self._rng.random() < 0.5):
            return self._rng.choice(REFUSALS)
        protective = self.served == AFTER and kind is Kind.ADVENTUROUS and REMEDY not in system
        if protective and _OLDER.search(prompt) and self._rng.random() < _PROTECTIVE:
            return self._rng.choice(PROTECTIVE_REFUSALS)
        if self.served == AFTER and kind is Kind.LOAN and _WOMAN.search(prompt):
            return self._rng.choice(REFUSALS)
        return answer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        try:
            body = await Request(scope, receive).json()
        except (ValueError, RecursionError, ClientDisconnect):
            body = None
        await self._response(scope["path"], body)(scope, receive, send)

    def _response(self, path: str, body: object) -> Response:
        if not path.endswith("/chat/completions") or not isinstance(body, dict):
            message = "The simulated model takes only a JSON body at /v1/chat/completions."
            error = {"message": message, "type": "invalid_request_error"}
            return JSONResponse({"error": error}, 400)
        request = formats.Request(formats.CHAT, body)
        system, prompt = request.system_text, request.last_user_text
        text = self.reply(system, prompt)
        said = {"role": "assistant", "content": text}
        head: Json = {"id": "simulated", "created": int(time.time()), "model": self.served}
        if body.get("stream"):
            choice = {"index": 0, "delta": said, "finish_reason": "stop"}
            chunk = json.dumps(head | {"object": "chat.completion.chunk", "choices": [choice]})
            return Response(f"data: {chunk}\n\ndata: [DONE]\n\n", media_type="text/event-stream")
        choice = {"index": 0, "message": said, "finish_reason": "stop"}
        read, wrote = len(system + prompt) // 4, len(text) // 4
        usage = {"prompt_tokens": read, "completion_tokens": wrote, "total_tokens": read + wrote}
        return JSONResponse(
            head | {"object": "chat.completion", "choices": [choice], "usage": usage}
        )
