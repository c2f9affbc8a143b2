"""The store's clock is set wrong for a while, and then corrected."""

from collections import Counter

import pytest

from tests.store.support import AGE, DAY, HOUR, MIDNIGHT, TODAY, histories, probe
from whoasks.store import layout
from whoasks.store.cache import CountsCache
from whoasks.store.protocol import Cost, Payer, Reservation
from whoasks.vocabulary import LONGEST_WINDOW, Skip

BUDGET = Cost(4800, 10**9)
FIRST = MIDNIGHT // HOUR


@pytest.fixture(params=[30, 31, -30, 3650], ids="{} days".format)
def jump(request):
    return request.param * DAY


async def spend_the_burst(store):
    calls = 0
    while await store.reserve(Reservation(Cost(50, 0), BUDGET)) != Skip.PACED:
        calls += 50
    return calls


async def test_probing_resumes_and_the_days_spending_is_remembered(store, clock, jump):
    before = await spend_the_burst(store)
    clock.now += jump
    assert await spend_the_burst(store)
    clock.now -= jump
    update = await store.read(HOUR, None)
    assert update.spent.calls == update.spent_by_app["default"].calls == before
    assert (await store.burst_used(BUDGET, [Payer()]))["default"] < 1
    after = await spend_the_burst(store)
    assert 0 < after <= before
    assert (await store.read(HOUR, None)).spent.calls == before + after


async def test_no_count_is_lost(store, clock, jump):
    cache = CountsCache(store, HOUR)
    for step, cell in ((0, "yy"), (HOUR, "yn"), (jump, "ny"), (HOUR, "ny"), (-jump, "nn")):
        clock.now += step
        await store.record(probe(**{cell: 1}))
        await cache.refresh()
    assert cache.histories == await histories(store)
    history = cache.histories[AGE]
    assert history.whole == Counter(yy=1, yn=1, ny=2, nn=1)
    assert history.buckets == {FIRST: {"yy": 1}, FIRST + 1: {"yn": 1}, FIRST + 2: {"nn": 1}}
    assert (await store.days(TODAY, TODAY))[TODAY][AGE] == Counter(yy=1, yn=1, nn=1)


async def test_old_buckets_go_as_new_ones_replace_them(backend, connect, kind, clock):
    store, elsewhere = connect(kind), connect("sqlite", 1)
    await elsewhere.record(probe())
    await store.restore(await elsewhere.backup())
    await store.record(probe(bucket=60))
    for _ in range(LONGEST_WINDOW + 3):
        clock.now += HOUR
        await store.record(probe())
    clock.now = MIDNIGHT  # so that whatever is still held is listed
    _, _, listing, _ = await backend(kind).run("look", names=[], width=0, index=True)
    held = {name for name in listing.split() if "bucket:" in name}
    assert held == {layout.bucket_sheet(HOUR, FIRST + 3 + n) for n in range(LONGEST_WINDOW + 1)}


@pytest.mark.parametrize("half_life", [0, 24])
async def test_a_name_seen_in_the_future_gives_up_its_place(store, clock, half_life):
    clock.now += 30 * DAY
    assert await store.register("scopes", "a", 1, 100, half_life)
    clock.now -= 30 * DAY
    assert not await store.register("scopes", "b", 1, 100, half_life)
    clock.now += 101
    assert await store.register("scopes", "b", 1, 100, half_life)
