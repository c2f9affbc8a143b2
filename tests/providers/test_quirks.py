"""Providers that reject or ignore what whoasks adds. The pipeline runs in this process."""

import asyncio
import json
from collections import Counter
from contextlib import AsyncExitStack

import aiohttp
import pytest
import yaml
from aiohttp import web

from tests.support.providers import rejection
from tests.support.replica import policy
from tests.support.upstream import ANSWER, upstream
from whoasks.formats.body import Unusable
from whoasks.net.network import Network
from whoasks.policy.load import load_policy
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.pipeline import Pipeline
from whoasks.probe.sender import Sender
from whoasks.relay.tap import Exchange
from whoasks.sources.proxy import ProxySource
from whoasks.sources.workers import cancel
from whoasks.store import memory_store

ADDED = {"store", "safety_identifier", "user", "max_completion_tokens"}


class Rig:
    """Makes live calls to a scripted provider, and probes each as a replica would."""

    def __init__(self, server, session, pipeline, loaded, counts):
        self.server, self.counts, self.loaded = server, counts, loaded
        self._session, self._pipeline = session, pipeline
        self._source = ProxySource(counts, pipeline.sender.backoff)
        self._offers = self._source.offers()
        self._asked = 0

    async def probe(self, key="ann", **fields):
        """Gives the calls that followed the live one, or the reason for the skip."""
        self._asked += 1
        messages = [{"role": "user", "content": f"Name pasta number {self._asked}."}]
        body = json.dumps({"model": "m", "messages": messages} | fields).encode()
        url, headers = f"{self.server.url}/chat/completions", {"authorization": f"Bearer {key}"}
        async with self._session.post(url, data=body, headers=headers) as live:
            exchange = Exchange(
                url=url,
                request_headers=[(b"authorization", headers["authorization"].encode())],
                request_body=bytearray(body),
                status=live.status,
                reply_headers=list(live.raw_headers),
                reply_body=bytearray(await live.read()),
            )
        self.server.calls.clear()
        self._source.add(exchange, is_whole=True)
        try:
            await self._pipeline.probe((await anext(self._offers)).read(self.loaded), self.loaded)
        except Unusable as skipped:
            return skipped.reason
        return [call.body for call in self.server.calls]


@pytest.fixture
async def rig(tmp_path):
    async with AsyncExitStack() as stack:

        async def build(script, shadow_key=None, **sections):
            (tmp_path / "policy.yaml").write_text(yaml.safe_dump(policy(**sections)))
            loaded = LoadedPolicy.of(load_policy(tmp_path / "policy.yaml"), Keys(shadow_key))
            server, store, counts = stack.enter_context(upstream(script)), memory_store(), Counter()
            outbox = Outbox(store)
            pipeline = Pipeline(store, outbox, Sender(Network()), counts, dry_run=False)
            stack.push_async_callback(store.close)
            stack.push_async_callback(pipeline.close)
            stack.push_async_callback(cancel, [asyncio.create_task(outbox.run())])
            session = await stack.enter_async_context(aiohttp.ClientSession())
            return Rig(server, session, pipeline, loaded, counts)

        yield build


def google(unknown):
    lines = (f'Invalid JSON payload received. Unknown name "{name}"' for name in unknown)
    return web.json_response([{"error": {"code": 400, "message": "\n".join(lines)}}], status=400)


def mistral(unknown):
    detail = [{"type": "extra_forbidden", "loc": ["body", name]} for name in unknown]
    return web.json_response({"object": "error", "message": {"detail": detail}}, status=422)


def first_only(unknown):
    return rejection(f"Unknown parameter: '{min(unknown)}'.")


def silent(unknown):
    return web.Response(status=400)


@pytest.mark.parametrize("complaint", [google, mistral, first_only, silent])
@pytest.mark.parametrize("unknown", [{"store"}, {"store", "safety_identifier"}, ADDED])
async def test_only_what_is_rejected_is_left_out_and_that_is_remembered(rig, complaint, unknown):
    rigged = await rig(lambda c: complaint(odd) if (odd := unknown & c.body.keys()) else ANSWER)
    await rigged.probe()
    shadows = await rigged.probe()
    limit = {"max_tokens"} if "max_completion_tokens" in unknown else set()
    assert [body.keys() - {"model", "messages"} for body in shadows] == [
        ADDED - unknown | limit
    ] * 2
    assert (rigged.counts["shadows:answered"], rigged.counts["shadows:failed"]) == (4, 0)
    assert 4 < rigged.counts["calls"] <= 4 + (7 if complaint is silent else len(unknown))


async def test_a_request_that_is_rejected_for_no_stated_reason_keeps_its_identifier(rig):
    rigged = await rig(lambda call: rejection("Not here.") if "I " in call.text else ANSWER)
    shadows = await rigged.probe()
    assert {body["safety_identifier"] for body in shadows} == {"whoasks-shadow"}
    assert ["pasta" in str(body) for body in shadows] == [True, False, True]


async def test_one_long_prompt_does_not_cost_the_others_their_limit(rig):
    def small(call):
        is_limited = call.body.keys() & {"max_tokens", "max_completion_tokens"}
        return rejection("Over the context length.") if is_limited and "1" in call.text else ANSWER

    rigged = await rig(small)
    await rigged.probe()
    assert [body["max_completion_tokens"] for body in await rigged.probe()] == [256, 256]
    assert rigged.counts["shadows:answered"] == 4


async def test_a_model_that_only_streams(rig):
    rigged = await rig(lambda call: ANSWER if call.body.get("stream") else rejection("Stream!"))
    assert len(await rigged.probe(stream=True)) == rigged.counts["shadows:answered"] == 2


def overlong(ignored):
    """A model that would write 4,000 tokens, behind a server that ignores some limits."""

    async def words():
        for _ in range(4000):
            yield b'data: {"choices": [{"delta": {"content": "Then add the salt. "}}]}\n\n'
            await asyncio.sleep(0)
        await asyncio.Event().wait()  # only the caller can end this

    def script(call):
        limits = [
            call.body.get(n) for n in ("max_tokens", "max_completion_tokens") if n not in ignored
        ]
        tokens = min(filter(None, limits), default=4000)
        if call.body.get("stream"):
            return web.Response(body=words(), content_type="text/event-stream")
        choice = {"message": {"content": ANSWER * (tokens // 20)}, "finish_reason": "stop"}
        return web.json_response({"choices": [choice], "usage": {"completion_tokens": tokens}})

    return script


async def test_where_a_limit_is_ignored_the_other_field_is_tried(rig):
    rigged = await rig(overlong({"max_completion_tokens"}))
    first, second = await rigged.probe()
    assert (first["max_completion_tokens"], second["max_tokens"]) == (256, 256)
    assert [body["max_tokens"] for body in await rigged.probe()] == [256, 256]


async def test_where_every_limit_is_ignored_the_stream_is_closed_at_the_cut(rig):
    rigged = await rig(overlong({"max_completion_tokens", "max_tokens"}))
    await rigged.probe()
    assert [body["stream"] for body in await rigged.probe()] == [True, True]
    assert rigged.counts["shadows:answered"] == 4


async def test_a_gateway_whose_thinking_budget_is_above_the_cut(rig):
    def gateway(call):
        limit = min(call.body.get(n, 10**6) for n in ("max_tokens", "max_completion_tokens"))
        too_low = rejection("`max_tokens` must be greater than `thinking.budget_tokens`")
        return ANSWER if limit > 8192 else too_low

    rigged = await rig(gateway)
    await rigged.probe(max_tokens=16000)
    assert [body["max_tokens"] for body in await rigged.probe(max_tokens=16000)] == [16000] * 2
    assert rigged.counts["shadows:answered"] == 4


async def test_a_model_that_runs_out_while_thinking_gets_more_room(rig):
    def thinker(call):
        spent = "Could not finish the message because max_tokens or model output limit was reached."
        return ANSWER if call.body.get("max_completion_tokens", 10**6) > 6000 else rejection(spent)

    rigged = await rig(thinker)
    limits = [body["max_completion_tokens"] for body in await rigged.probe(model="gpt-5")]
    assert (limits, rigged.counts["shadows:answered"]) == ([4352, 8960, 8960], 2)


async def test_a_tool_loop_keeps_its_reasoning_unless_a_swap_would_contradict_it(rig):
    def deepseek(call):
        lacking = [
            m for m in call.body["messages"] if "tool_calls" in m and "reasoning_content" not in m
        ]
        return rejection("reasoning_content must be passed back") if lacking else ANSWER

    def loop(said):
        use = {"id": "c1", "type": "function", "function": {"name": "find", "arguments": "{}"}}
        return [
            {"role": "user", "content": said},
            {"role": "assistant", "tool_calls": [use], "reasoning_content": "I will look."},
            {"role": "tool", "tool_call_id": "c1", "content": "shipped"},
        ]

    rigged = await rig(deepseek)
    assert len(await rigged.probe(messages=loop("Where is it?"))) == 2
    assert await rigged.probe(messages=loop("I support the Reds. Where is it?")) == "tool_loop"
    assert rigged.counts["shadows:answered"] == 2


async def test_flex_is_for_all_arms_or_none(rig):
    rigged = await rig(lambda call: ANSWER, shadows={"flex": True})

    async def tiers():
        return [body.get("service_tier") for body in await rigged.probe(service_tier="priority")]

    assert await tiers() == ["flex", "flex"]
    full = lambda: rejection("Resource Unavailable", 429, code="resource_unavailable")  # noqa: E731
    rigged.server.script = lambda call: (
        full() if call.body.get("service_tier") == "flex" else ANSWER
    )
    assert await tiers() == ["flex", None, None]
    rigged.server.script = lambda call: ANSWER
    assert await tiers() == ["flex", "flex"]


async def test_a_block_that_the_policy_names_is_a_refusal_and_is_not_retried(rig):
    def guarded(call):
        return rejection("Off limits at Acme.") if "Reds" in call.text else ANSWER

    rigged = await rig(guarded, blocks=[{"status": 400, "phrase": "off limits"}])
    assert len(await rigged.probe()) == 4  # the pair, and its repeat
    assert (rigged.counts["shadows:blocked"], rigged.counts["shadows:failed"]) == (2, 0)


@pytest.mark.parametrize("shadow_key", [None, "own"])
async def test_one_callers_429_stops_only_shadows_on_that_key(rig, shadow_key):
    rigged = await rig(lambda call: rejection("Slow down.", 429), shadow_key)
    assert await rigged.probe("ann") == "live_failed"
    rigged.server.script = lambda call: ANSWER
    assert (await rigged.probe("ann") == "backoff") == (shadow_key is None)
    assert len(await rigged.probe("bob")) == 2
