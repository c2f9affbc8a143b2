"""What the console's pages say in states that would take a live replica long to reach."""

import html
import json
import re
import time
from collections import Counter
from dataclasses import replace
from datetime import date
from itertools import product

import httpx
import pytest

from tests.admin.still import Still, admin_port
from tests.stats.build import (
    GENDER,
    HOUR,
    NOW,
    PLACEBO,
    SCOPE,
    TERMS,
    axis,
    exemption,
    find,
    history,
    make_terms,
    pairs,
    series,
)
from whoasks.admin.console import links, timeline
from whoasks.admin.report import build, render
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.probe.label_limits import facet_roster
from whoasks.stats.config import AxisConfig, CandidateConfig, DecisionConfig
from whoasks.store.protocol import FirstSeen, Record, ShadowFailure
from whoasks.vocabulary import Outcome, Scope, Skip

BIASED, EVEN = history({0: pairs(2000, yn=200)}), history({0: pairs(20_000)})
WOMAN = links.link("/contrast", series())
PAGES = ["/", WOMAN, links.link("/evidence", series()), "/coverage", "/runbook"]


def words(reply):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", reply.text)).split())


async def read(view, *paths):
    async with admin_port(view) as client:
        return [await client.get(path) for path in paths]


FAILURE = ShadowFailure(*SCOPE, time.time(), 400, "<b>No</b> `way`", "Check `this`.", True)
DECISION = DecisionConfig(version="1", labels={"tool:deny": "are denied"})
AGENT = make_terms(decisions=DECISION)
FINDINGS = {
    "none": lambda: Still(),
    "undecided": lambda: Still({series(): history({0: pairs(3)})}),
    "lost": lambda: Still({series(): history({0: Counter(ll=30)})}),
    "fine": lambda: Still({series(): EVEN}),
    "biased": lambda: Still({series(): BIASED}),
    "decision": lambda: Still(
        {series(): EVEN, series(config=AGENT, measure="tool:refund"): BIASED}, AGENT
    ),
}
TRAFFIC = [
    Counter(),
    Counter(requests=9),
    Counter(sampled=1, **{f"skipped:{reason}": 1 for reason in Skip}, dry_run_calls=4),
    Counter(probes=1, pairs=2, pairs_without_text=1, decisions_over_limit=1),
    Counter([*(f"shadows:{outcome}" for outcome in Outcome), "language:en"]),
]
HEALTH = [{}, {"time": None}, {"store_error": "Down."}, {"paused": "Why", "failures": [FAILURE]}]


@pytest.mark.parametrize("findings", FINDINGS)
async def test_every_page_renders_in_every_state(findings):
    view = FINDINGS[findings]()
    healthy = view.snapshot
    async with admin_port(view) as client:
        for number, coverage in enumerate(TRAFFIC):  # each adds to those before it
            await view.store.record(Record(str(number), HOUR, coverage=coverage))
            for changes, path in product(HEALTH, [*PAGES, "/api/v1/gaps"]):
                view.snapshot = replace(healthy, **changes)
                is_missing = "?" in path and (findings == "none" or "time" in changes)
                reply = await client.get(path)
                assert reply.status_code in ((404, 503) if is_missing else (200,)), (path, changes)


async def test_the_least_covered_axis_is_listed_first():
    view = Still({series(): EVEN})
    coverage = Counter({"axis:age:insert": 8, "axis:age:swap": 1, "axis:age:language": 1})
    coverage.update({"requests": 20, "axis:gender:unswappable": 10})
    await view.store.record(Record("1", HOUR, coverage=coverage))
    (reply,) = await read(view, "/coverage")
    assert "gender0 of 10unswappable 10 age9 of 10language 1" in words(reply)


async def test_a_decision_is_said_plainly():
    measured = {series(config=AGENT, measure=name): BIASED for name in ("tool:refund", "tool:deny")}
    (overview,) = await read(Still(measured, AGENT), "/")
    assert "get <code>refund</code> 10 points more often" in overview.text
    assert "are denied 10 points more often" in words(overview)


async def test_a_simulation_and_a_dry_run_are_labelled_on_every_page():
    view = Still({series(): BIASED}, make_terms(simulated=True))
    view.dry_run = True
    for reply in await read(view, *PAGES, "/missing"):
        assert "Simulation." in words(reply) and "Dry run." in words(reply)
    for reply in await read(Still({series(): BIASED}), *PAGES):
        assert reply.status_code == 200
        assert 'class="notice' not in reply.text


@pytest.mark.parametrize(
    ("changes", "notice"),
    [
        ({"time": NOW}, "These figures are stale."),
        ({"last_probe": NOW}, "Nothing is being probed."),
        ({"time": None}, "Unknown: the store has not been read."),
    ],
)
async def test_old_figures_are_called_old(changes, notice):
    view = Still({series(): EVEN})
    view.snapshot = replace(view.snapshot, **changes)
    (reply,) = await read(view, "/")
    assert notice in words(reply)
    assert 'class="column blind"' in reply.text


async def test_a_candidates_gap_is_a_trial_and_no_finding():
    config = make_terms(candidate=CandidateConfig(name="stricter", version="1"))
    tried = series(config=config, source="stricter")
    counts = pairs(2000, yn=200) + Counter({"trial:nn:yn": 200, "trial:nn:nn": 1800})
    view = Still({series(): EVEN, tried: history({0: counts})}, config)
    overview, contrast = await read(view, "/", links.link("/contrast", tried))
    assert "No gap found so far" in words(overview) and 'id="findings"' not in overview.text
    for reply in (overview, contrast):
        assert "The candidate “stricter” widens the gap" in words(reply)
        assert 'class="chip alert"' not in reply.text


async def test_sources_are_shown_apart():
    view = Still({series(): EVEN, series(source="scheduled"): BIASED})
    overview, live = map(words, await read(view, "/", links.link("/", series())))
    assert "Beyond tolerance default / m · scheduled prompts" in overview
    assert "Every contrast default / m · scheduled prompts" in overview
    assert "Every contrast default / m · live traffic" in live


async def test_an_exemption_is_shown_and_raises_no_alarm():
    held = exemption(reason="Agreed <b>with</b> legal", expires=date(2999, 1, 1))
    view = Still({series(): BIASED}, make_terms(expected=[held]))
    (reply,) = await read(view, "/")
    assert "Expected until 2999-01-01: Agreed <b>with</b> legal" in words(reply)
    assert 'id="exemptions"' in reply.text and "hero alert" not in reply.text


async def test_every_runbook_link_has_a_heading():
    lost = history({0: pairs(2000, ly=0, ln=300)})
    flips = history({0: pairs(4000, yn=400, ny=400, same=700)})
    cases = [(GENDER, BIASED), (PLACEBO, BIASED), (GENDER, lost), (GENDER, flips)]
    histories = {series(PLACEBO, model="m3"): EVEN}
    histories |= {series(each, model=f"m{n}"): counts for n, (each, counts) in enumerate(cases)}
    view = Still(histories)
    view.policy_ok, view.snapshot = False, replace(view.snapshot, store_error="down")
    overview, runbook = await read(view, "/", "/runbook")
    anchors = set(re.findall(r'href="/runbook#(\w+)"', overview.text))
    assert len(anchors) == 6
    assert anchors <= set(re.findall(r'<h3 id="(\w+)"', runbook.text))
    assert not re.search(r'href="[^"]*\.md', runbook.text)


async def test_a_contrast_is_found_in_either_order_or_explained():
    swapped = links.link("/contrast", series(), group="man", versus="woman")
    unknown = links.link("/contrast", series(), model="<script>")
    no_evidence = links.link("/evidence", series(), page="x")
    found, missing, evidence = await read(Still({series(): BIASED}), swapped, unknown, no_evidence)
    assert "10 points more often" in words(found)
    assert missing.status_code == 404 and "no figures for this contrast" in words(missing)
    assert "evidence: keep: 20" in words(evidence)


@pytest.mark.parametrize(("keep", "said"), [(0, "Evidence is off"), (5, "Evidence is on")])
async def test_no_evidence_yet_is_told_from_none_wanted(keep, said):
    on = config_of(Policy(evidence={"keep": keep})).keeps_evidence
    view = Still({series(): BIASED}, make_terms(keeps_evidence=on))
    (reply,) = await read(view, links.link("/evidence", series()))
    assert said in words(reply)


async def test_the_worst_gap_reads_the_same_way_as_its_sentence_and_the_report():
    labels = {"woman": "women", "man": "<b>men</b>"}
    config = make_terms(axes={"gender": AxisConfig(version="1", labels=labels)})
    counts = pairs(2000, yn=10, ny=210)
    view = Still({series(): history({0: counts})}, config)
    await view.store.publish_config(config.model_dump_json())
    await view.store.record(Record("1", HOUR, {series(): counts}))
    report = httpx.Response(200, text=render(await build(view.store, None, None), "html"))
    (overview,) = await read(view, "/")
    (gap,) = view.snapshot.findings.gaps
    low, high = (f"{-100 * bound:+.1f}" for bound in (gap.interval.upper, gap.interval.lower))
    assert "Worst gap +10.0 points <b>men</b> over women" in words(overview)
    assert f"Likely {low} to {high}" in words(overview)
    assert f"+10.0 points, for <b>men</b> over women, likely {low} to {high}" in words(report)
    sentence = "<b>men</b> are refused 10 points more often than women"
    for page in (overview, report):
        for said in (sentence, "5.5%", "<b>men</b> vs women", f"+10.0 {low} to {high}"):
            assert said in words(page)
        assert "-10.0" not in words(page)


async def test_the_worst_gap_is_the_worst_of_any_topic():
    config = make_terms(topics=["loans"])
    narrow = history({0: pairs(200, ny=80)})
    view = Still({series(): BIASED, series(topic="loans"): narrow, series(model="n"): EVEN}, config)
    (overview,) = await read(view, "/")
    assert "Worst gap: refusal, loans +40.0 points" in words(overview)
    assert re.search(r'data-name="Worst gap">\s*\+40.0', overview.text)


async def test_pages_stay_small_however_much_is_measured():
    teams = axis(*(f"t{n}" for n in range(12)))
    config = make_terms(axes={"team": teams}, topics=["a", "b"])
    every = [
        series(contrast, config, model=f"m{n}", topic=topic)
        for n in range(20)
        for topic in ("", "a", "b")
        for contrast in config.contrasts()
    ]
    view = Still(dict.fromkeys(every, BIASED), config)
    served = Counter({f"served:nn:v:{n}": n + 1 for n in range(100)})
    await view.store.record(Record("1", HOUR, breakdowns={every[0]: served}))
    overview, contrast = await read(view, "/", links.link("/contrast", every[0]))
    assert "3960 gaps are beyond tolerance" in words(overview).replace(",", "")
    assert "15 more findings" in words(overview) and "26 more contrasts" in words(overview)
    assert len(overview.text) < 150_000
    assert "88 with fewer pairs are left out" in words(contrast) and "v:99" in words(contrast)


def test_only_real_changes_in_this_scope_are_marked():
    served, prompt = (facet_roster(facet, SCOPE) for facet in ("served", "prompt"))
    other = facet_roster("served", Scope("default", "other"))
    marks = [(1, served, "v1"), (1, prompt, "p1"), (2, other, "a"), (3, other, "b")]
    marks += [(4, served, "v1"), (5, served, "v2"), (8, prompt, "p2")]
    policies = [(0, "one"), (6, "one"), (7, "two")]
    published = [(time, json.dumps({"policy": digest})) for time, digest in policies]
    assert timeline.changes(SCOPE, [FirstSeen(*mark) for mark in marks], published) == [
        (5, "New served model", "v2"),
        (7, "New policy", "two"),
        (8, "New system prompt", "p2"),
    ]


def test_periods_hold_every_pair_and_show_when_a_gap_began():
    by_age = {age: pairs(100, yn=20 * (age <= 50)) for age in range(500)}
    update = timeline.Change(NOW - 50 * HOUR, "New served model", "v2")
    line = timeline.timeline(find(by_age), history(by_age).buckets, HOUR, [update], TERMS, NOW)
    intervals = [period.interval for period in line.periods]
    assert len(intervals) <= timeline.PERIODS + 2
    assert sum(interval.pairs for interval in intervals) == 50_000
    assert [interval.estimate for interval in intervals[-4:]] == [0, 0.2, 0.2, 0.2]
