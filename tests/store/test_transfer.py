"""Backups, and merging them into stores."""

import asyncio
from collections import Counter

import pytest

from tests.store.support import (
    AGE,
    DAY,
    GENDER,
    HOUR,
    ODD,
    Spy,
    everything,
    histories,
    probe,
    record,
)
from whoasks.store import backup, transfer
from whoasks.store.protocol import Admission, Cost, Evidence, Reservation, StoreDown
from whoasks.store.sheet_store import SheetStore
from whoasks.vocabulary import UserError


async def export(store):
    return backup.loads(backup.dumps(await store.backup()), "export")


async def fill(store, clock):
    for n in range(4):
        for series in (AGE, GENDER._replace(model=ODD)):
            await store.record(probe(series, yn=n, nn=5))
        await store.register(f"served:{ODD}", f"{ODD}{n}", 9, 99 * DAY)
        await store.publish_config(f"{ODD}{n}")
        clock.now += 13 * HOUR


async def totals(store):
    """The pairs of AGE, which its whole, its buckets and its days must agree on."""
    held = await everything(store)
    history = held["histories"][AGE]
    assert history.whole == sum(history.buckets.values(), Counter())
    assert history.whole == sum(
        (day.get(AGE, Counter()) for day in held["days"].values()), Counter()
    )
    return history.whole


@pytest.fixture
def source(connect):
    return connect("sqlite", 9)


async def test_sqlite_to_redis_and_back_is_identical(source, connect, clock):
    await fill(source, clock)
    expected = await everything(source)
    assert all(expected.values())
    redis, sqlite = connect("redis"), connect("sqlite")
    assert await redis.restore(await export(source))
    assert await sqlite.restore(await export(redis))
    assert await everything(redis) == await everything(sqlite) == expected
    # A name that was already on a roster is no news after the move.
    assert await redis.register(f"served:{ODD}", f"{ODD}3", 9, 99 * DAY)
    assert await redis.marks() == expected["marks"]


async def test_importing_twice_changes_nothing_even_after_new_probes(source, store, clock):
    await fill(source, clock)
    exported = await export(source)
    await store.restore(exported)
    await fill(store, clock)
    before, cursor = await everything(store), (await store.read(HOUR, None)).cursor
    assert await store.restore(exported) == 0
    assert await everything(store) == before
    assert not (await store.read(HOUR, cursor)).full


async def test_later_earlier_own_and_returning_exports_all_add_up(source, store):
    await source.record(probe(yn=1))
    await store.record(probe(yn=10))
    early, own = await export(source), await export(store)
    await store.restore(early)
    assert await totals(store) == {"yn": 11}

    await source.record(probe(yn=2, nn=1))
    await store.record(probe(yn=20))
    for exported in (await export(source), early, own, await export(store)):
        await store.restore(exported)
        assert await totals(store) == {"yn": 33, "nn": 1}

    await source.record(probe(yn=4))
    await source.restore(await export(store))
    await store.restore(await export(source))
    assert await totals(source) == await totals(store) == {"yn": 37, "nn": 1}


async def test_two_imports_at_once_count_once(source, connect, kind, clock):
    await fill(source, clock)
    exported = await export(source)
    await asyncio.gather(connect(kind).restore(exported), connect(kind).restore(exported))
    assert await everything(connect(kind)) == await everything(source)


@pytest.mark.parametrize("writes", [1, 2, 9, 18])
async def test_an_interrupted_import_can_be_run_again(
    source, store, backend, kind, clock, monkeypatch, writes
):
    async def cut(_):
        if sum(operation == "merge" for operation, _ in spy.calls) > writes:
            raise StoreDown

    monkeypatch.setattr(transfer, "BATCH", 1)
    await fill(source, clock)
    exported, spy = await export(source), Spy(backend(kind), cut)
    with pytest.raises(StoreDown):
        await SheetStore(spy).restore(exported)
    await store.restore(exported)
    assert await everything(store) == await everything(source)


async def test_an_export_is_of_one_moment_while_probes_arrive(store, source, backend, kind, clock):
    steps = iter([0, DAY, HOUR, 0, HOUR, HOUR])

    async def record_one(_):
        clock.now += next(steps, 0)
        await store.record(probe())

    for _ in range(40):
        clock.now += HOUR
        await store.record(probe())
    await source.restore(await export(SheetStore(Spy(backend(kind), record_one))))
    pairs, held = (await totals(source))["nn"], await everything(source)
    assert 40 < pairs < (await totals(store))["nn"]
    assert sum(hour["probes"] for hour in held["coverage"].values()) == pairs
    assert held["breakdowns"][AGE].total() == pairs


async def test_an_old_export_brings_no_expired_buckets(source, store, clock):
    await source.record(probe())
    exported = await export(source)
    clock.now += 30 * DAY
    await store.restore(exported)
    history = (await histories(store))[AGE]
    assert (history.whole, history.buckets) == ({"nn": 1}, {})


async def test_a_store_that_lost_counts_is_refused_where_no_sum_is_right(connect, server, source):
    redis = connect("redis")
    await redis.record(probe(nn=1))
    earlier = {key: server.dump(key) for key in server.scan_iter()}
    await redis.record(probe(yn=1))
    before_the_loss = await export(redis)
    await source.restore(before_the_loss)
    server.flushall()
    for key, value in earlier.items():
        server.restore(key, 0, value)
    await redis.record(probe(ny=1))

    with pytest.raises(UserError, match=r"no longer holds.*empty store"):
        await redis.restore(before_the_loss)
    with pytest.raises(UserError, match=r"copied or lost data.*empty store"):
        await source.restore(await export(redis))
    assert await totals(redis) == {"nn": 1, "ny": 1}
    assert await totals(source) == {"nn": 1, "yn": 1}


async def test_a_backup_restores_a_redis_that_came_back_empty_and_went_on(connect, server):
    redis = connect("redis")
    await redis.record(probe(nn=5))
    exported = await export(redis)
    server.flushall()
    await redis.record(probe(nn=2))
    await redis.restore(exported)
    assert await totals(redis) == {"nn": 7}


async def test_the_terms_of_running_replicas_stay_in_force(source, store, clock):
    await store.publish_config("ours")
    clock.now += HOUR
    await source.publish_config("theirs")
    for _ in range(2):
        await store.restore(await export(source))
        assert [config for _, config in await store.config()] == ["ours", "theirs", "ours"]


async def test_a_pause_moves_with_the_counts_once(source, store):
    await source.record(probe())
    await source.set_paused("account blocked")
    await store.restore(await export(source))
    assert await store.paused() == "account blocked"
    await store.set_paused(None)
    await store.restore(await export(source))
    assert await store.paused() is None


async def test_an_export_holds_no_secret_hash_or_evidence(store):
    admission = Admission("private-prompt", "private-user", 1)
    await store.reserve(Reservation(Cost(1, 1), Cost(9, 9), admission=admission))
    await store.record(probe())
    await store.record(record(evidence=(Evidence(AGE, {"text": "private"}, 1, 60),)))
    secret = await store.secret()
    text = backup.dumps(await store.backup())
    assert "private" not in text
    assert secret.hex() not in text
