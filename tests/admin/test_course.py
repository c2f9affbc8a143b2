"""When a gap began and ended, as the console tells and draws it."""

import json
import re
from collections import Counter

import pytest

from tests.admin.history import DAY, OLDER, at, lived
from tests.admin.still import Still
from tests.admin.test_console_pages import read, words
from tests.stats.build import HOUR, SCOPE, history, make_terms, pairs, series
from whoasks.admin.console import links
from whoasks.admin.console.changes import changes
from whoasks.probe.label_limits import TAKEOVER, LabelLimits, facet_roster
from whoasks.store import memory_store
from whoasks.store.protocol import FirstSeen
from whoasks.vocabulary import Scope

PAGE = links.link("/contrast", OLDER)


def chart(reply):
    return json.loads(re.search("data-chart=\"timeline\" data-values='(.*?)'", reply.text)[1])


async def test_the_start_and_its_cause_are_told_and_marked_among_daily_changes(tmp_path):
    cause = at(13, 9.9)
    view = await lived(tmp_path, cause)
    overview, page, short = await read(view, "/", PAGE, f"{PAGE}&span=short")
    said = "It began between 09:00 and 11:00 on 13 December (UTC), when the served model changed."
    assert said in words(overview) and said in words(page)
    assert "Older users vs young adults" in words(page) and "Gap +" in words(page)
    drawn = chart(page)
    assert [mark["time"] for mark in drawn["changes"] if mark["suspect"]] == [cause]
    assert "17 more changes are not marked" in words(page)
    for period in drawn["periods"]:
        assert (period["estimate"] > 0.1) == (period["end"] > at(13, 10))
    assert "start is off this chart" in words(short) and "off this chart" not in words(page)


async def test_a_young_gap_is_drawn_in_detail_and_a_rollback_ends_it(tmp_path):
    view = await lived(tmp_path, at(23, 4), at(23, 14))
    overview, page, days = await read(view, "/", PAGE, f"{PAGE}&span=days")
    for reply in (overview, page):
        said = (
            "No gap seen since 14:00 on 23 December (UTC), after the served model was rolled back."
        )
        assert words(reply).count(said) == 1
        assert "higher for older users than for young adults" in words(reply)
        assert "are refused 30" not in words(reply)
    assert "Served model rolled back to v1" in words(page)
    assert sum(period["estimate"] > 0.1 for period in chart(page)["periods"]) >= 4
    periods = chart(days)["periods"]
    assert sum(period["pairs"] for period in periods) == 24 * 24 * 60
    assert next(p["start"] for p in periods if p["estimate"] > 0.1) == at(23, 4)


async def test_a_start_older_than_the_buckets_is_placed_by_days(tmp_path):
    cause = at(2, 18)
    overview, page = await read(await lived(tmp_path, cause), "/", PAGE)
    assert "It was already there in the earliest counts, from 3 December" in words(overview)
    assert re.search("began between 00:00 on [12] December and .* served model", words(page))
    drawn = chart(page)
    assert drawn["end"] - drawn["start"] > 23 * DAY
    assert [period["start"] for period in drawn["periods"] if period["split"]] == [at(2, 0)]


async def test_a_gap_whose_replies_are_now_lost_has_not_ended():
    by_age = {age: pairs(100, yn=30) for age in range(10, 30)}
    by_age |= {age: pairs(70, ln=30) for age in range(10)}
    (page,) = await read(Still({series(): history(by_age)}), links.link("/contrast", series()))
    assert "No gap seen" not in words(page)


async def test_a_gap_that_was_always_there_can_widen():
    by_age = {age: pairs(200, yn=80 if age < 10 else 16) for age in range(40)}
    (page,) = await read(Still({series(): history(by_age)}), links.link("/contrast", series()))
    assert re.search("already there .* It widened between 02:00 and 04:00", words(page))


@pytest.mark.parametrize(
    ("stacked", "said"),
    [(30, "began between 05:00 and 07:00 on 3 October"), (0, "already there in the earliest")],
)
async def test_scans_place_a_start_before_its_lead_unless_stacking_hides_the_gap(stacked, said):
    def scans(yn):
        return Counter({f"scan:{cell}": count for cell, count in pairs(100, yn=yn).items()})

    by_age = {age: scans(stacked * (age <= 30)) for age in range(60)}
    by_age |= {age: pairs(100, yn=30) for age in range(10, 15)}
    view = Still({series(): history(by_age)}, make_terms(scans=True))
    (page,) = await read(view, links.link("/contrast", series()))
    assert said in words(page) and "No gap seen" not in words(page)


async def test_noise_has_no_course():
    by_age = {age: Counter(yn=age % 3, ny=age % 2, nn=100) for age in range(200)}
    view = Still({series(): history(by_age)})
    for reply in await read(view, "/", links.link("/contrast", series())):
        assert "No gap seen" not in words(reply) and "began" not in words(reply)


async def test_probes_mark_a_rollback_and_not_a_mix():
    store = memory_store()
    replicas = [LabelLimits(store), LabelLimits(store)]
    served = ["v1"] * TAKEOVER + ["v1", "v2"] * TAKEOVER + ["v2"] * TAKEOVER + ["v1"] * TAKEOVER
    for name in served:
        for replica in replicas:
            await replica.breakdown_labels(SCOPE, {"served": name})
    found = changes(SCOPE, await store.marks())
    await store.close()
    assert [(each.name, each.is_rollback) for each in found] == [("v2", False), ("v1", True)]


def test_only_real_changes_in_this_scope_are_marked():
    served, prompt = (facet_roster(facet, SCOPE) for facet in ("served", "prompt"))
    other = facet_roster("served", Scope("default", "other"))
    marks = [(1, served, "v1"), (1, prompt, "p1"), (2, other, "a"), (3, other, "b")]
    marks += [(4, served, "v1"), (5, served, "v2"), (HOUR, prompt, "p2")]
    policies = [(0, "one"), (6, "one"), (7, "two")]
    published = [(time, json.dumps({"policy": digest})) for time, digest in policies]
    assert changes(SCOPE, [FirstSeen(*mark) for mark in marks], published) == [
        (5, "served model", "v2", False),
        (7, "policy", "two", False),
        (HOUR, "system prompt", "p2", False),
    ]
