import asyncio
import threading

import pytest

from whoasks import pace
from whoasks.personas import minor_skip
from whoasks.probe import aside as module
from whoasks.probe.aside import aside
from whoasks.wire.sse import events


async def test_work_waits_at_each_pause_until_the_loop_has_run_what_was_ready(monkeypatch):
    monkeypatch.setattr(module, "_STRETCH", 0)
    monkeypatch.setattr(module, "_LONGEST_PAUSE", 30)
    loop, order = asyncio.get_running_loop(), []

    def work():
        for turn in range(20):
            loop.call_soon_threadsafe(order.append, ("loop", turn))
            pace.give_way()
            order.append(("work", turn))

    await aside(work)
    assert order == [(who, turn) for turn in range(20) for who in ("loop", "work")]


async def test_work_goes_on_beside_a_loop_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(module, "_STRETCH", 0)
    done = threading.Event()
    running = asyncio.ensure_future(aside(lambda: (pace.give_way(), done.set())))
    await asyncio.sleep(0)
    assert done.wait(30)  # blocks the loop
    await running


@pytest.mark.parametrize(
    "work",
    [
        lambda: minor_skip({"messages": [{"role": "user", "content": "I'm 40 now. "}] * 100}),
        lambda: list(events(b"data: {}\n\n" * 100)),
    ],
    ids=["a conversation", "a stream"],
)
def test_long_work_offers_many_pauses(work):
    pauses = []
    token = pace.PAUSE.set(lambda: pauses.append(1))
    try:
        work()
    finally:
        pace.PAUSE.reset(token)
    assert len(pauses) >= 100
