import asyncio
import copy
import random

import pytest

from tests.store.support import AGE, GENDER, HOUR, MIDNIGHT, Spy, histories, probe
from whoasks.store import pieces
from whoasks.store.cache import CountsCache
from whoasks.store.protocol import StoreDown
from whoasks.store.sheet_store import SheetStore
from whoasks.vocabulary import LONGEST_WINDOW


async def test_it_equals_a_fresh_read_whatever_happens(store, connect, clock):
    rng, cache, elsewhere = random.Random(2), CountsCache(store, HOUR), connect("sqlite", 1)
    for _ in range(50):
        before = copy.deepcopy(cache.histories)
        held = dict(cache.histories)
        for _ in range(rng.randrange(4)):
            clock.now += HOUR * rng.choice([0, 0, 0, 0.5, 1, 1, 3, 255, -1, LONGEST_WINDOW])
            series = AGE._replace(model=rng.choice("abcd"))
            width = rng.choice([HOUR] * 5 + [60])
            await rng.choice([store] * 4 + [elsewhere]).record(probe(series, width, yn=1))
        if rng.random() < 0.1:
            await store.restore(await elsewhere.backup())
        await cache.refresh()
        assert cache.histories == await histories(store)
        assert cache.take_changed() == {s for s, h in cache.histories.items() if h != before.get(s)}
        assert held == before
    assert len(cache.histories) == 4


async def test_a_closed_bucket_is_read_once(store, backend, kind, clock):
    spy = Spy(backend(kind))
    cache = CountsCache(SheetStore(spy), HOUR)
    await store.record(probe())
    await cache.refresh()
    spy.calls.clear()
    for step in (0, HOUR, 0, 0):
        clock.now += step
        await store.record(probe())
        assert not (await cache.refresh()).full
    named = [name for _, arguments in spy.calls for name in arguments["names"]]
    assert named == [f"bucket:{HOUR}:{MIDNIGHT // HOUR}"]  # once more, as it closed
    assert len(spy.calls) == 5


async def test_a_replica_with_another_width_causes_no_full_read(store):
    cache = CountsCache(store, HOUR)
    await store.record(probe())
    await cache.refresh()
    await store.record(probe(GENDER, bucket=60))
    assert not (await cache.refresh()).full
    assert cache.histories == await histories(store)


async def test_old_buckets_are_forgotten(store, clock):
    cache = CountsCache(store, HOUR)
    await store.record(probe())
    for hours, buckets in ((0, 1), (LONGEST_WINDOW - 1, 1), (1, 0)):
        clock.now += hours * HOUR
        await cache.refresh()
        assert len(cache.histories[AGE].buckets) == buckets
    assert cache.histories[AGE].whole == {"nn": 1}


async def test_it_notices_a_loss_that_new_counts_make_up_for(connect, server, clock):
    store = connect("redis")
    cache = CountsCache(store, HOUR)
    await store.record(probe())
    earlier = {key: server.dump(key) for key in server.scan_iter()}
    await store.record(probe(GENDER))
    clock.now += HOUR
    await cache.refresh()
    cache.take_changed()

    server.flushall()
    for key, value in earlier.items():
        server.restore(key, 0, value)
    await store.record(probe())
    await cache.refresh()
    assert cache.histories == await histories(store)
    assert list(cache.histories) == [AGE]
    assert cache.take_changed() == {AGE, GENDER}


async def test_a_failed_refresh_changes_nothing(store, backend, kind, clock):
    async def fail_on_second_call(_):
        if len(spy.calls) == 2:
            raise StoreDown

    spy = Spy(backend(kind))
    cache = CountsCache(SheetStore(spy), HOUR)
    await store.record(probe())
    await cache.refresh()
    await store.record(probe())
    clock.now += HOUR
    spy.calls, spy.before = [], fail_on_second_call
    with pytest.raises(StoreDown):
        await cache.refresh()
    assert cache.histories[AGE].whole == {"nn": 1}
    await cache.refresh()
    assert cache.histories[AGE].whole == {"nn": 2}


async def test_others_run_during_a_full_read_and_never_see_half_of_it(store, monkeypatch):
    monkeypatch.setattr(pieces, "PIECE", 0)
    for n in range(20):
        await store.record(probe(AGE._replace(model=str(n))))
    update = await store.read(HOUR, None)

    class Instant:
        async def read(self, *_):
            return update

    cache, sizes = CountsCache(Instant(), HOUR), []
    refresh = asyncio.create_task(cache.refresh())
    while not refresh.done():
        sizes.append(len(cache.histories))
        await asyncio.sleep(0)
    assert len(sizes) > 20
    assert set(sizes) == {0}
    assert len(cache.histories) == 20
