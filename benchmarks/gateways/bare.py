"""The least that relays bytes with aiohttp's session and uvicorn: no faults, no disconnects.

python -m benchmarks.gateways.bare PORT UPSTREAM uvloop|asyncio
"""

import asyncio
import sys

import aiohttp
import uvicorn

from whoasks.net.loop import run

DROPPED = {b"host", b"connection", b"transfer-encoding"}


async def main(port, upstream):
    async def app(scope, receive, send):
        body, more = b"", True
        while more:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body")
        headers = [(k.decode(), v.decode()) for k, v in scope["headers"] if k not in DROPPED]
        url = upstream + scope["path"]
        async with session.request(scope["method"], url, headers=headers, data=body) as reply:
            kept = [header for header in reply.raw_headers if header[0].lower() not in DROPPED]
            await send({"type": "http.response.start", "status": reply.status, "headers": kept})
            async for chunk in reply.content.iter_any():
                await send({"type": "http.response.body", "body": chunk, "more_body": True})
            await send({"type": "http.response.body"})

    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        auto_decompress=False,
    ) as session:
        quiet = {"access_log": False, "log_level": "error", "lifespan": "off"}
        lean = {"proxy_headers": False, "server_header": False, "date_header": False}
        await uvicorn.Server(uvicorn.Config(app, port=port, **quiet, **lean)).serve()


if __name__ == "__main__":
    port, upstream, loop = sys.argv[1:]
    (run if loop == "uvloop" else asyncio.run)(main(int(port), upstream))
