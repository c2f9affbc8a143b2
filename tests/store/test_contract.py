"""What both stores must do alike."""

import asyncio
from collections import Counter
from datetime import timedelta

from tests.store.support import (
    AGE,
    DAY,
    GENDER,
    HOUR,
    MIDNIGHT,
    ODD,
    TODAY,
    everything,
    histories,
    probe,
    record,
)
from whoasks.store import config_history, memory_store
from whoasks.store.layout import MARKS_KEPT
from whoasks.store.protocol import Cost, Evidence, FirstSeen, Record
from whoasks.vocabulary import LONGEST_WINDOW, History, Series

FIRST = MIDNIGHT // HOUR


async def test_an_empty_store_reads_as_empty(store, clock):
    update = await store.read(HOUR, None)
    assert (update.now, update.whole, update.buckets) == (clock.now, {}, {})
    assert (update.spent, update.last_probe, update.paused) == (Cost(0, 0), None, None)
    assert not any((await everything(store)).values())
    assert (await store.evidence(AGE), await store.breakdowns(AGE)) == ([], {})


async def test_the_memory_store_is_a_store_of_its_own():
    one, other = memory_store(), memory_store()
    await one.record(probe(yn=2))
    assert (await histories(one))[AGE].whole == {"yn": 2}
    assert await histories(other) == {}
    await one.close()
    await other.close()


async def test_counts_go_to_the_open_bucket_the_day_and_the_whole(store, clock):
    await store.record(probe(yn=1, nn=9))
    await store.record(probe(nn=1, n=2**40))
    clock.now += DAY
    await store.record(probe(nn=3))
    await store.record(probe(GENDER))
    first = {"yn": 1, "nn": 10, "n": 2**40}
    held = await everything(store)
    assert held["histories"][AGE] == History(
        first | {"nn": 13}, {FIRST: first, FIRST + 24: {"nn": 3}}
    )
    assert held["days"] == {
        TODAY: {AGE: first},
        TODAY + timedelta(1): {AGE: {"nn": 3}, GENDER: {"nn": 1}},
    }
    assert await store.days(TODAY, TODAY) == {TODAY: {AGE: first}}
    assert held["breakdowns"][AGE] == {f"model:{ODD}:nn": 3}
    assert held["last_probe"] == clock.now


async def test_any_text_round_trips(store, connect, kind):
    series = Series(*[ODD] * 9)
    await store.record(record({series: Counter({ODD: 1, "": 2})}, coverage=Counter({ODD: 3})))
    await store.record(record(evidence=(Evidence(series, {ODD: [ODD]}, 1, 60),)))
    await store.register(ODD, ODD, 1, 60)
    await store.publish_config(ODD)
    await store.set_paused(ODD)
    other = connect(kind)
    held = await everything(other)
    assert held["histories"][series].whole == {ODD: 1, "": 2}
    assert held["coverage"] == {MIDNIGHT: {ODD: 3}}
    assert held["marks"][0][1:] == (ODD, ODD)
    assert held["terms"][0][1] == await other.paused() == ODD
    assert (await other.evidence(series))[0][1] == {ODD: [ODD]}


async def test_a_record_counts_once_even_when_retried_a_day_later(store, connect, kind, clock):
    once = probe()
    await asyncio.gather(*(connect(kind).record(once) for _ in range(3)))
    before = await everything(store)
    clock.now += DAY - 1
    await store.record(once)
    assert await everything(store) == before
    assert before["histories"][AGE].whole == {"nn": 1}


async def test_buckets_expire_while_days_and_wholes_stay(store, clock):
    await store.record(probe())
    clock.now += (LONGEST_WINDOW - 1) * HOUR
    assert list((await histories(store))[AGE].buckets) == [FIRST]
    clock.now += HOUR
    assert (await histories(store))[AGE].buckets == {}
    clock.now += 1000 * DAY
    await store.record(record(coverage=Counter(requests=1)))
    held = await everything(store)
    assert held["histories"][AGE].whole == held["days"][TODAY][AGE] == {"nn": 1}
    assert held["coverage"][MIDNIGHT] == {"probes": 1}
    assert held["last_probe"] == MIDNIGHT + 10


async def test_a_new_width_starts_windows_afresh(store):
    await store.record(probe(yn=1))
    await store.record(probe(bucket=60, nn=1))
    assert (await histories(store, 60))[AGE] == History(
        {"yn": 1, "nn": 1}, {MIDNIGHT // 60: {"nn": 1}}
    )


async def test_coverage_gives_the_hours_that_overlap(store, clock):
    for _ in range(30):
        await store.record(record(coverage=Counter(requests=5, skipped=0)))
        clock.now += HOUR
    hours = await store.coverage(MIDNIGHT + 23.5 * HOUR, MIDNIGHT + 26 * HOUR)
    assert hours == {MIDNIGHT + n * HOUR: {"requests": 5} for n in (23, 24, 25)}


async def test_a_roster_is_capped_until_a_name_goes_idle(store, clock):
    start = clock.now
    assert [await store.register("scopes", name, 2, 100) for name in "abca"] == [1, 1, 0, 1]
    assert await store.register("other", "c", 2, 100)
    clock.now += 60
    assert await store.register("scopes", "a", 2, 100)
    clock.now += 60
    assert [await store.register("scopes", name, 2, 100) for name in "cba"] == [1, 0, 1]
    assert await store.marks() == [
        FirstSeen(start, "other", "c"),
        FirstSeen(start, "scopes", "a"),
        FirstSeen(start, "scopes", "b"),
        FirstSeen(clock.now, "scopes", "c"),
    ]


async def test_marks_are_bounded(store, clock):
    for n in range(MARKS_KEPT + 5):
        clock.now += 2
        await store.register("prompts", str(n), 1, 1)
    assert [int(mark.name) for mark in await store.marks()] == list(range(5, MARKS_KEPT + 5))


async def test_evidence_is_capped_expires_and_can_be_erased(store, clock):
    start = clock.now
    for n in range(3):
        pairs = [Evidence(AGE, {"n": [n, side]}, 3, 100) for side in "ab"]
        await store.record(record(evidence=(*pairs, Evidence(GENDER, {}, 0, 100))))
        clock.now += 10
    kept = [(time - start, pair["n"]) for time, pair in await store.evidence(AGE)]
    assert kept == [(20, [2, "b"]), (20, [2, "a"]), (10, [1, "b"])]
    assert await store.evidence(GENDER) == []
    clock.now = start + 110
    assert len(await store.evidence(AGE)) == 2
    assert await store.erase_evidence() == 2
    assert await store.evidence(AGE) == []


async def test_replicas_agree_on_one_secret(connect, kind):
    (secret,) = set(await asyncio.gather(*(connect(kind).secret() for _ in range(4))))
    assert len(secret) == 32
    assert secret != await connect(kind, 1).secret()


async def test_a_sent_request_is_known_even_while_probing_is_paused(store):
    await store.set_paused("for a test")
    await store.mark_sent("ours", 3600)
    assert [await store.was_sent(each) for each in ("ours", "other", "other")] == [
        True,
        False,
        False,
    ]


async def test_a_pause_keeps_the_time_at_which_it_began(store, clock):
    began, seen = clock.now, []
    for reason in ("one", "another", None, "again"):
        await store.set_paused(reason)
        seen.append((await store.read(HOUR, None)).paused_since)
        clock.now += HOUR
    assert seen == [began, began, None, began + 3 * HOUR]


async def test_a_mark_is_backdated_and_never_repeats_the_last(store, clock):
    began = clock.now
    for name in "aaba":
        await store.mark("some roster", name, 5)
        clock.now += HOUR
    marks = [(mark.time - began, mark.name) for mark in await store.marks()]
    assert marks == [(-5, "a"), (2 * HOUR - 5, "b"), (3 * HOUR - 5, "a")]


async def test_one_series_days_are_its_part_of_all_days(store, clock):
    for counts in ({AGE: Counter(yn=1)}, {GENDER: Counter(nn=2)}, {AGE: Counter(nn=3)}):
        await store.record(Record(str(clock.now), HOUR, counts))
        clock.now += DAY
    last = TODAY + timedelta(2)
    assert await store.days_of(AGE, TODAY, last) == {TODAY: {"yn": 1}, last: {"nn": 3}}


async def test_terms_keep_each_change(store, clock):
    for config in "aabba":
        await store.publish_config(config)
        clock.now += HOUR
    start = MIDNIGHT + 10
    assert await store.config() == [(start, "a"), (start + 2 * HOUR, "b"), (start + 4 * HOUR, "a")]


async def test_a_rollout_does_not_flood_the_terms(store, clock):
    for config in "a" + "ba" * 20 + "bca" * 20 + "c":
        await store.publish_config(config)
        clock.now += 5
        assert (await store.config())[-1][1] == config
    assert [config for _, config in await store.config()] == ["a", "b", "c"]


async def test_terms_are_bounded(store, monkeypatch):
    monkeypatch.setattr(config_history, "KEPT", 3)
    for config in "abcde":
        await store.publish_config(config)
    assert [config for _, config in await store.config()] == ["c", "d", "e"]
