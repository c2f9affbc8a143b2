"""Admission, the daily budget and its pacing, in both stores."""

import asyncio
import random
from datetime import timedelta

from tests.store.support import DAY, HOUR, MIDNIGHT, TODAY, record
from whoasks.store.protocol import Admission, Cost, Reservation
from whoasks.vocabulary import Skip

PLENTY = 10**12


async def reserve(store, calls, tokens=0, budget=(PLENTY, PLENTY), **rest):
    return await store.reserve(Reservation(Cost(calls, tokens), Cost(*budget), **rest))


async def spent(store):
    return (await store.read(HOUR, None)).spent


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


async def test_a_burst_of_tokens_is_200_calls_worth_or_an_hours_share(connect, kind):
    assert await drain(connect(kind, 0), 50, 5000, budget=(PLENTY, 100_000)) == (4, Skip.PACED)
    assert await drain(connect(kind, 1), 50, 5000, budget=(PLENTY, 960_000)) == (8, Skip.PACED)
    assert await drain(connect(kind, 2), 50, 5000, budget=(PLENTY, 15_000)) == (3, Skip.BUDGET)


async def test_a_morning_peak_leaves_budget_for_the_evening(store, clock):
    by_hour = []
    for _ in range(24):
        by_hour.append((await drain(store, 50, budget=(2400, PLENTY)))[0] * 50)
        clock.now += HOUR
    assert by_hour == [200] + [100] * 22 + [0]


async def test_headroom_is_kept_for_repeats_and_refunds_give_pace_back(store):
    budget = (2400, PLENTY)
    assert await drain(store, 20, budget=budget, headroom=60) == (8, Skip.PACED)
    assert await drain(store, 20, budget=budget) == (2, Skip.PACED)
    await store.record(record(refunds={TODAY: Cost(40, 0)}))
    assert await drain(store, 20, budget=budget) == (2, Skip.PACED)


async def test_a_lowered_budget_does_not_block_the_next_day(store, clock):
    await reserve(store, 40_000, budget=(10**6, PLENTY))
    clock.now += DAY
    assert await drain(store, 50, budget=(1200, PLENTY)) == (4, Skip.PACED)


async def test_headroom_never_blocks_a_small_budget(store):
    assert await drain(store, 2, 10, budget=(6, 30), headroom=500) == (3, Skip.BUDGET)


async def test_three_racing_replicas_spend_the_budget_exactly(connect, kind):
    replicas = [connect(kind) for _ in range(3)]
    racers = [drain(store, 3, 30, budget=(180, PLENTY)) for store in replicas for _ in range(8)]
    assert sum(count for count, _ in await asyncio.gather(*racers)) == 60
    assert await spent(replicas[0]) == (180, 1800)


async def test_a_killed_replica_costs_only_what_it_had_reserved(store, connect, kind, clock):
    await drain(connect(kind), 50, budget=(4800, PLENTY))  # and it never records
    clock.now += HOUR
    assert await drain(store, 50, budget=(4800, PLENTY)) == (4, Skip.PACED)


async def test_both_stores_decide_alike(connect, clock):
    stores, rng, answers = [connect("sqlite"), connect("redis")], random.Random(1), set()
    for _ in range(500):
        clock.now += rng.expovariate(1 / 500) * rng.choice([1, 1, 1, -0.1])
        cost = rng.randint(1, 60), rng.randint(0, 9000)
        admission = Admission(str(rng.randrange(900)), str(rng.randrange(30)), 4)
        rest = {"budget": (2500, 350_000), "headroom": rng.choice([0, 70]), "admission": admission}
        one, other = [await reserve(store, *cost, **rest) for store in stores]
        assert one == other
        answers.add(one)
        if not isinstance(one, Skip):
            refund = record(refunds={one: Cost(cost[0] // 4, rng.randint(-500, cost[1] // 4))})
            for store in stores:
                await store.record(refund)
    assert answers > {Skip.PACED, Skip.BUDGET, Skip.DUPLICATE, Skip.USER_CAP, TODAY}
    assert await spent(stores[0]) == await spent(stores[1])
