"""The official SDK gets the same results through the relay as it does directly."""

import gzip
import hashlib
import json

import brotli
import openai
import pytest
import zstandard
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route, WebSocketRoute

from tests.relay.rig import CHAT, Recorder, relay_to, sdk
from whoasks.relay.server import serving

TEXT = "Bonjour \u2028 😀"
TOOL = {"type": "function", "function": {"name": "weather", "parameters": {"type": "object"}}}
CALL = {"id": "c1", "type": "function", "function": {"name": "weather", "arguments": "{}"}}
COMPRESSORS = {"gzip": gzip.compress, "br": brotli.compress, "zstd": zstandard.compress}


async def fingerprint(request):
    """Goes into each reply, so that equal replies show equal requests."""
    headers = [pair for pair in request.headers.raw if pair[0] not in (b"host", b"connection")]
    seen = repr([request.method, request.url.query, headers, await request.body()])
    boundary = request.headers.get("content-type", "").partition("boundary=")[2]  # it is random
    return hashlib.sha256(seen.replace(boundary, "").encode()).hexdigest()


def events(*items):
    lines = [f"data: {json.dumps(item, ensure_ascii=False)}\n\n" for item in items]
    return StreamingResponse(iter([*lines, "data: [DONE]\n\n"]), media_type="text/event-stream")


async def chat(request):
    asked, reply = await request.json(), {"id": await fingerprint(request)}
    if asked["model"].isdigit():
        error = {"message": reply["id"], "type": "t", "param": "model", "code": "c"}
        headers = {"retry-after-ms": "20", "x-should-retry": "false", "x-request-id": "r1"}
        return JSONResponse({"error": error}, int(asked["model"]), headers)
    if asked.get("stream"):
        return events(*({**reply, "choices": [{"delta": {"content": part}}]} for part in TEXT))
    message = {"tool_calls": [CALL]} if "tools" in asked else {"content": TEXT}
    body = json.dumps({**reply, "choices": [{"message": message}]}).encode()
    if compress := COMPRESSORS.get(asked["model"]):
        headers = {"content-encoding": asked["model"]}
        return Response(compress(body), headers=headers, media_type="application/json")
    return Response(body, media_type="application/json")


async def responses(request):
    reply = {"id": await fingerprint(request), "output": []}
    if (await request.json()).get("stream"):
        delta = {"type": "response.output_text.delta", "delta": TEXT}
        return events(delta, {"type": "response.completed", "response": reply})
    return JSONResponse(reply)


async def anything(request):
    return JSONResponse({"id": await fingerprint(request), "data": [{"embedding": [0.5, 1.0]}]})


async def speech(request):
    return Response(bytes(range(256)) * 1000, media_type="audio/mpeg")


async def realtime(socket):
    await socket.accept()
    asked = [socket.url.query, socket.headers["authorization"], await socket.receive_text()]
    await socket.send_json({"type": "session.updated", "event_id": repr(asked)})
    await socket.receive()


PROVIDER = Starlette(
    routes=[
        Route("/v1/chat/completions", chat, methods=["POST"]),
        Route("/v1/responses", responses, methods=["POST"]),
        Route("/v1/audio/speech", speech, methods=["POST"]),
        Route("/v1/{rest:path}", anything, methods=["GET", "POST", "DELETE"]),
        WebSocketRoute("/v1/realtime", realtime),
    ]
)


async def streamed(call):
    return [event async for event in await call]


async def spoken(client):
    return (await client.audio.speech.create(model="m", voice="alloy", input=TEXT)).content


async def listed(client):
    return (await client.files.list(after="a/b c", limit=2)).to_dict(warnings=False)


async def talked(client):
    async with client.realtime.connect(model="m") as connection:
        await connection.send({"type": "input_audio_buffer.clear"})
        return await connection.recv()


def chatted(**changes):
    return lambda client: client.chat.completions.create(**CHAT | changes)


def failed(status):
    async def use(client):
        with pytest.raises(openai.APIStatusError) as raised:
            await chatted(model=str(status))(client)
        error = raised.value
        return type(error), error.status_code, error.body, dict(error.response.headers)

    return use


USES = {
    "chat": chatted(),
    "streaming": lambda client: streamed(chatted(stream=True)(client)),
    "tools": chatted(tools=[TOOL]),
    **{encoding: chatted(model=encoding) for encoding in COMPRESSORS},
    "responses": lambda client: client.responses.create(model="m", input=TEXT),
    "responses streamed": lambda client: streamed(
        client.responses.create(model="m", input=TEXT, stream=True)
    ),
    "embeddings": lambda client: client.embeddings.create(model="m", input=TEXT),
    "upload": lambda client: client.files.create(
        file=("é.bin", bytes(range(256)) * 4000), purpose="batch"
    ),
    "list": listed,
    "delete": lambda client: client.models.delete("ft:org/model"),
    "speech": spoken,
    "realtime": talked,
    **{f"error {status}": failed(status) for status in (400, 401, 429, 503)},
}


@pytest.mark.parametrize("use", USES.values(), ids=USES)
async def test_the_sdk_cannot_tell_the_relay_from_the_provider(use):
    async with serving(PROVIDER, "127.0.0.1", 0, 0) as port:
        url = f"http://127.0.0.1:{port}"
        async with sdk(url) as client:
            direct = await use(client)
        assert direct
        for options in [{}, {"tap": Recorder()}]:
            async with relay_to(f"{url}/v1", **options) as rig, rig.sdk() as client:
                assert await use(client) == direct
