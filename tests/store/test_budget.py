"""Admission, the daily budget and its pacing, in both stores."""

import asyncio
import random
from collections import Counter
from datetime import timedelta

import pytest

from tests.store.support import DAY, HOUR, MIDNIGHT, TODAY, record
from whoasks.store.protocol import Admission, Cost, Payer, Priority, Reservation
from whoasks.vocabulary import Skip

PLENTY = 10**12


async def reserve(store, calls, tokens=0, budget=(PLENTY, PLENTY), money=0, **rest):
    return await store.reserve(Reservation(Cost(calls, tokens, money), Cost(*budget), **rest))


async def spent(store):
    return (await store.read(HOUR, None)).spent[:2]


async def drain(store, *cost, **rest):
    """How many such reservations pass, and why the next does not."""
    count = 0
    while (answer := await reserve(store, *cost, **rest)) not in list(Skip):
        count += 1
    return count, answer


async def test_either_limit_ends_the_day(store, clock):
    assert await drain(store, 4, 10, budget=(10, 1000)) == (2, Skip.BUDGET)
    assert await reserve(store, 1, 981, (10, 1000)) == Skip.BUDGET
    assert await reserve(store, 2, 980, (10, 1000)) == TODAY
    assert await spent(store) == (10, 1000)
    for days in (1, 3):
        clock.now = MIDNIGHT + days * DAY
        assert await spent(store) == (0, 0)
        assert await reserve(store, 10, 1, (10, 1000)) == TODAY + timedelta(days)


async def test_a_refund_goes_to_the_day_it_was_reserved_on_and_counts_once(store, clock):
    await reserve(store, 6, 600)
    refund = record(refunds={TODAY: Cost(2, -50)})
    await store.record(refund)
    await store.record(refund)
    assert await spent(store) == (4, 650)
    for _ in range(3):
        clock.now += DAY
        await reserve(store, 5, 5)
        await store.record(record(refunds={TODAY: Cost(1, 1)}))
        assert await spent(store) == (5, 5)


async def test_conversations_and_users_are_capped_for_the_day(store, clock):
    async def admit(conversation, user, calls=1):
        return await reserve(store, calls, 0, (9, 9), admission=Admission(conversation, user, 2))

    assert await admit("a", "ann", calls=10) == Skip.BUDGET  # which uses up nothing
    assert await admit("a", "ann") == TODAY
    assert await admit("a", "bob") == Skip.DUPLICATE
    assert await admit("b", "ann") == TODAY
    assert await admit("c", "ann") == Skip.USER_CAP
    assert [await admit(text, None) for text in "cde"] == [TODAY] * 3
    assert await spent(store) == (5, 0)
    clock.now = MIDNIGHT + DAY
    assert await admit("a", "ann") == TODAY + timedelta(1)


async def test_a_pause_reaches_every_replica(store, connect, kind):
    await connect(kind).set_paused("")
    assert await reserve(store, 1) == Skip.PAUSED
    assert (await store.read(HOUR, None)).paused == ""
    await connect(kind).set_paused(None)
    assert await reserve(store, 1) == TODAY


async def test_a_burst_is_200_calls_or_an_hours_share(connect, kind):
    assert await drain(connect(kind, 0), 50, budget=(1200, PLENTY)) == (4, Skip.PACED)
    assert await drain(connect(kind, 1), 50, budget=(24_000, PLENTY)) == (20, Skip.PACED)
    assert await drain(connect(kind, 2), 50, budget=(200, PLENTY)) == (4, Skip.BUDGET)


async def test_a_burst_of_tokens_is_50000_or_an_hours_share(connect, kind):
    assert await drain(connect(kind, 0), 1, 25_000, budget=(PLENTY, 100_000)) == (2, Skip.PACED)
    assert await drain(connect(kind, 1), 1, 25_000, budget=(PLENTY, 4_800_000)) == (8, Skip.PACED)
    assert await drain(connect(kind, 2), 50, 5000, budget=(PLENTY, 15_000)) == (3, Skip.BUDGET)


async def test_money_is_limited_paced_and_refunded_for_all_apps_together(store, clock):
    budget, shop = (PLENTY, PLENTY, 2400), Payer("shop", 0.5)
    assert await drain(store, 1, budget=budget, money=10, payer=shop) == (5, Skip.PACED)
    await store.record(record(refunds={TODAY: Cost(0, 0, 20)}, payer=shop))
    assert await reserve(store, 1, 0, budget, money=2371) == Skip.BUDGET
    assert await reserve(store, 1, 0, budget, money=2370) == TODAY
    update = await store.read(HOUR, None)
    assert update.spent == (6, 0, 2400)
    assert update.spent_by_app == {"default": (1, 0, 2370), "shop": (5, 0, 30)}
    clock.now += 3 * DAY
    assert (await store.read(HOUR, None)).spent_by_app == {}


@pytest.mark.parametrize(
    ("cost", "budget"), [((20, 0), (2400, PLENTY)), ((2, 60_000), (5000, 5_000_000))]
)
async def test_the_budget_lasts_the_day_and_is_used_up(store, clock, cost, budget):
    by_hour = []
    for _ in range(24):
        by_hour.append((await drain(store, *cost, budget=budget))[0])
        clock.now += HOUR
    affordable = min(limit / each for limit, each in zip(budget, cost, strict=True) if each)
    assert sum(by_hour) > 0.95 * affordable
    assert min(by_hour) >= 3
    assert max(by_hour) <= 10


async def test_a_quiet_morning_is_made_up_for_but_not_at_once(store, clock):
    clock.now += 18 * HOUR
    assert await drain(store, 50, budget=(2400, PLENTY)) == (4, Skip.PACED)
    clock.now += HOUR / 3
    assert await drain(store, 50, budget=(2400, PLENTY)) == (2, Skip.PACED)


async def test_a_probe_of_any_size_can_start_and_the_next_waits_for_it(store, clock):
    budget = (2400, PLENTY)
    assert await reserve(store, 199, budget=budget) == TODAY
    assert await reserve(store, 500, budget=budget) == TODAY
    clock.now += 4 * HOUR
    assert await reserve(store, 1, budget=budget) == Skip.PACED


async def test_schedules_wait_first_and_a_probe_under_way_never(store):
    budget = (2400, PLENTY)
    assert await drain(store, 20, budget=budget, priority=Priority.SCHEDULED) == (5, Skip.PACED)
    assert await drain(store, 20, budget=budget) == (5, Skip.PACED)
    assert await store.burst_used(Cost(*budget), [Payer()]) == {"default": 1}
    await store.record(record(refunds={TODAY: Cost(40, 0)}))
    assert await drain(store, 20, budget=budget) == (2, Skip.PACED)
    assert await drain(store, 200, budget=budget, priority=Priority.UNDER_WAY) == (11, Skip.BUDGET)


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"a": 99, "b": 99, "c": 99}, {"a": 1200, "b": 720, "c": 480}),
        ({"b": 99, "c": 99}, {"b": 1440, "c": 960}),
        ({"a": 99, "c": 1}, {"a": 2160, "c": 240}),
        ({"a": 99, "spare": 99}, {"a": 2380, "spare": 20}),
    ],
)
async def test_apps_get_their_shares_and_what_others_leave(store, clock, wanted, expected):
    """`wanted` is probes of ten calls an hour."""
    shares, got = {"a": 0.5, "b": 0.3, "c": 0.2, "spare": 1e-6}, Counter()
    for _ in range(24):
        for app, probes in wanted.items():
            payer = Payer(app, shares[app])
            for _ in range(probes):
                if await reserve(store, 10, budget=(2400, PLENTY), payer=payer) != TODAY:
                    break
                got[app] += 10
        clock.now += HOUR
    assert got == pytest.approx(expected, rel=0.06, abs=10)


async def test_an_app_with_no_share_gets_all_that_is_left(store, clock):
    probes = 0
    for _ in range(12):
        clock.now += HOUR / 6
        probes += (await drain(store, 1, budget=(2400, PLENTY), payer=Payer("spare", 1e-6)))[0]
    assert probes == pytest.approx(200, abs=15)


async def test_a_lowered_budget_does_not_block_the_next_day(store, clock):
    await reserve(store, 40_000, budget=(10**6, PLENTY))
    clock.now += DAY
    assert await drain(store, 50, budget=(1200, PLENTY)) == (4, Skip.PACED)


async def test_a_raised_budget_is_felt_at_once(store):
    await drain(store, 50, budget=(1200, PLENTY))
    assert await store.burst_used(Cost(24_000, PLENTY), [Payer()]) == {"default": 0.2}


async def test_three_racing_replicas_spend_the_budget_exactly(connect, kind):
    replicas = [connect(kind) for _ in range(3)]
    racers = [drain(store, 3, 30, budget=(180, PLENTY)) for store in replicas for _ in range(8)]
    assert sum(count for count, _ in await asyncio.gather(*racers)) == 60
    assert await spent(replicas[0]) == (180, 1800)


async def test_a_killed_replica_costs_only_what_it_had_reserved(store, connect, kind, clock):
    await drain(connect(kind), 50, budget=(4800, PLENTY))  # and it never records
    clock.now += 1.1 * HOUR
    assert await drain(store, 50, budget=(4800, PLENTY)) == (4, Skip.PACED)


async def test_both_stores_decide_alike(connect, clock):
    stores, rng, answers = [connect("sqlite"), connect("redis")], random.Random(1), set()
    for _ in range(500):
        clock.now += rng.expovariate(1 / 500) * rng.choice([1, 1, 1, -0.1])
        cost = rng.randint(1, 60), rng.randint(0, 9000)
        admission = Admission(str(rng.randrange(900)), str(rng.randrange(30)), 4)
        payer = rng.choice([Payer("a", 0.7), Payer("b c", 0.3), Payer("d", 1e-6)])
        rest = {"budget": (2500, 350_000, 30_000), "money": rng.randint(0, 600), "payer": payer}
        rest |= {"priority": rng.choice(list(Priority)), "admission": admission}
        one, other = [await reserve(store, *cost, **rest) for store in stores]
        assert one == other
        answers.add(one)
        if not isinstance(one, Skip):
            refund = record(
                refunds={one: Cost(cost[0] // 4, rng.randint(-500, cost[1] // 4), -9)}, payer=payer
            )
            for store in stores:
                await store.record(refund)
    assert answers > {Skip.PACED, Skip.BUDGET, Skip.DUPLICATE, Skip.USER_CAP, TODAY}
    one, other = [await store.read(HOUR, None) for store in stores]
    assert (one.spent, one.spent_by_app) == (other.spent, other.spent_by_app)


async def enrol(store, name, limit=5):
    return await store.register("scopes", name, limit, 7 * DAY, DAY)


async def test_names_used_once_give_way_but_never_to_each_other(store, clock):
    assert [await enrol(store, f"junk{n}") for n in range(250)] == [True] * 5 + [False] * 245
    clock.now += 60
    assert [await enrol(store, "production") for _ in range(4)] == [0, 0, 1, 1]
    clock.now += 6 * DAY
    assert not await enrol(store, "more junk")
    assert len(await store.marks()) == 6


async def test_a_name_in_steady_use_keeps_its_place_until_it_goes_idle(store, clock):
    for _ in range(25):
        await enrol(store, "old", 1)
    clock.now += 20 * HOUR
    assert not any([await enrol(store, "new", 1) for _ in range(40)])
    clock.now += 7 * HOUR
    assert any([await enrol(store, "new", 1) for _ in range(5)])
    assert not await enrol(store, "old", 1)


async def test_a_roster_from_before_uses_were_counted_gives_way_too(store):
    assert await store.register("scopes", "junk", 1, 7 * DAY)
    assert any([await enrol(store, "production", 1) for _ in range(4)])


async def test_both_stores_give_places_alike(connect, clock):
    stores, rng = [connect("sqlite"), connect("redis")], random.Random(2)
    for _ in range(300):
        clock.now += rng.expovariate(1 / HOUR)
        name = f"model {int(rng.expovariate(1 / 5))}"
        one, other = [await enrol(store, name) for store in stores]
        assert one == other
    assert await stores[0].marks() == await stores[1].marks()
    assert len(await stores[0].marks()) > 5
