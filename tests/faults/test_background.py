"""Faults in background work that cannot be caused from outside the process."""

import asyncio
from collections import Counter
from contextlib import suppress
from dataclasses import replace

from tests.faults.provider import hang, provider
from tests.store.support import AGE, HOUR, histories, probe
from whoasks.formats import RESPONSES, Request
from whoasks.formats.target import Target
from whoasks.net.network import Network
from whoasks.policy.load import load_policy
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.probe.outbox import Outbox
from whoasks.probe.pipeline import Pipeline
from whoasks.probe.sample import Sample
from whoasks.probe.sender import Sender
from whoasks.sources.workers import cancel
from whoasks.store import memory_store
from whoasks.vocabulary import LIVE, Scope


async def test_a_task_that_swallows_a_cancellation_still_stops():
    async def stubborn():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    task = asyncio.create_task(stubborn())
    await asyncio.sleep(0)
    await cancel([task])
    assert task.cancelled()


async def test_a_record_that_cannot_be_written_holds_up_no_other():
    store = memory_store()
    outbox = Outbox(store)
    writing = asyncio.create_task(outbox.run())
    outbox.post(replace(probe(), counts={AGE: None}))
    outbox.post(probe())
    assert await outbox.emptied()
    await cancel([writing])
    assert (outbox.dropped, (await histories(store))[AGE].whole) == (1, {"nn": 1})
    await store.close()


async def test_a_probe_that_is_cut_off_is_not_refunded_a_call_that_went_out():
    store, loaded = memory_store(), LoadedPolicy.of(load_policy(None, live=True), Keys())
    outbox = Outbox(store)
    pipeline = Pipeline(store, outbox, Sender(Network()), Counter(), dry_run=False)
    with provider() as upstream:
        upstream.shadow = hang
        body = {"input": "Question 1 for small: how do I start?", "store": False}
        sample = Sample(
            Scope("default", "small"), LIVE, Request(RESPONSES, body), Target(upstream.url)
        )
        tasks = [asyncio.create_task(outbox.run())]
        tasks.append(asyncio.create_task(pipeline.probe(sample, loaded)))
        while not upstream.shadows:
            assert not tasks[1].done()
            await asyncio.sleep(0.01)
        await cancel(tasks[1:])
        assert await outbox.emptied()
        await cancel(tasks)
        await pipeline.close()
    assert (await store.read(HOUR, None)).spent.calls >= len(upstream.shadows)
    await store.close()
