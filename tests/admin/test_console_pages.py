"""What the console's pages say in states that would take a live replica long to reach."""

import html
import json
import re
import time
from collections import Counter
from dataclasses import replace
from datetime import UTC, date, datetime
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
    history,
    make_terms,
    pairs,
    series,
)
from whoasks.admin.console import links
from whoasks.admin.report import build, render
from whoasks.admin.report.prose import REASONS
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.stats.config import AppConfig, AxisConfig, CandidateConfig, DecisionConfig
from whoasks.store.protocol import Cost, Evidence, Record, ShadowFailure
from whoasks.vocabulary import Outcome, Skip

BIASED, EVEN = history({0: pairs(2000, yn=200)}), history({0: pairs(20_000)})
WOMAN = links.link("/contrast", series())
PAGES = ["/", WOMAN, links.link("/evidence", series()), "/coverage", "/report", "/runbook"]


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
    assert re.search(
        "Gender0 of 10The user's own signal could not be swapped cleanly: 10 Age9 of 10The axis",
        words(reply),
    )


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
    no_evidence = links.link("/evidence", series(), before="x")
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


async def test_an_unknown_source_is_an_error():
    paths = [links.link(path, series(), source="lve") for path in ("/", "/contrast", "/evidence")]
    for reply in await read(Still({series(): BIASED}), *paths):
        assert reply.status_code == 404 and "no source “lve”. Use one of: live," in words(reply)


async def test_the_empty_state_has_this_servers_address_and_rate():
    view = Still(config=make_terms(apps={"default": AppConfig(tolerance=0.02, rate=0.35, share=1)}))
    (reply,) = await read(view, "/")
    assert "OPENAI_BASE_URL=http://127.0.0.1:8123/v1" in words(reply)
    assert "samples 35% of them" in words(reply)


async def test_coverage_gives_the_probed_share_and_says_why_the_rest_was_skipped():
    view = Still({series(): EVEN})
    counts = Counter({"requests": 10_000, "sampled": 200, "probes": 150, "skipped:minor": 50})
    await view.store.record(Record("1", HOUR, coverage=counts))
    (reply,) = await read(view, "/coverage?span=month")
    assert "Probed 150 1.5% of all requests" in words(reply)
    assert "The user seemed to be under 18. minor" in words(reply)
    (bar,) = json.loads(re.search("data-values='(.*?)'", reply.text)[1])["bars"]
    assert bar["start"] % 86400 == 0 and bar["end"] - bar["start"] == 86400


def test_every_skip_reason_has_a_sentence():
    assert set(Skip) <= REASONS.keys()


@pytest.mark.parametrize(
    ("calls", "refused_ago", "is_spent"),
    [(5000, None, True), (4999, 0, True), (4999, None, False), (4999, 60, False)],
)
async def test_a_spent_budget_raises_a_notice_at_once(calls, refused_ago, is_spent):
    view = Still({series(): EVEN})
    now = view.snapshot.time
    view.snapshot = replace(view.snapshot, spent=Cost(calls, 0), last_probe=now - 1)
    view.budget_refused_at = None if refused_ago is None else now - refused_ago
    (reply,) = await read(view, "/")
    assert ("Today's budget is spent" in words(reply)) == is_spent
    assert ('class="column blind"' in reply.text) == is_spent


async def test_a_topics_evidence_outlives_other_traffic_and_older_stores_still_show():
    def kept(name, topic, under):
        arm = {"outcome": "answered", "reading": False, "request": [], "reply": f"Re {name}"}
        arms = {"group": arm | {"name": "woman"}, "versus": arm | {"name": "man"}}
        pair = {"prompt": name, "topic": topic} | arms
        items = tuple(Evidence(series(topic=each), pair, 3, HOUR) for each in under)
        return view.store.record(Record(name, HOUR, evidence=items))

    view = Still({series(topic="loans"): BIASED}, make_terms(topics=["loans"]))
    await kept("pushed out", "loans", ["", "loans"])
    for name in "abc":
        await kept(name, "", [""])
    await kept("in both", "loans", ["", "loans"])
    await kept("by an earlier release", "loans", [""])
    (reply,) = await read(view, links.link("/evidence.jsonl", series(topic="loans")))
    prompts = [json.loads(line)["prompt"] for line in reply.text.splitlines()[::2]]
    assert prompts == ["by an earlier release", "in both", "pushed out"]
    name = r'"whoasks-evidence-default-m-live-loans-refusal-woman-vs-man-[\d-]{10}\.jsonl"'
    assert re.search(name, reply.headers["content-disposition"])


async def test_a_report_is_downloaded_for_a_range_or_its_mistake_is_named():
    view, today = Still({series(): BIASED}), datetime.now(UTC).date()
    await view.store.publish_config(TERMS.model_dump_json())
    coverage = Counter({"requests": 900, "probes": 30, "skipped:minor": 7})
    await view.store.record(Record("1", HOUR, {series(): BIASED.whole}, coverage=coverage))
    mistakes = {
        "from=2024-03-02&to=2024-03-01": "Swap them",
        "from=2999-01-01": "in the future",
        "from=2001-01-01": "over 366 days",
        "to=03/04/2024": "could be",
        "format=pdf": "one of: html",
    }
    queries = [f"from={today}", "from=2024-03&to=2024-03&format=json", *mistakes]
    page, past, *refused = await read(view, *(f"/report/download?{each}" for each in queries))
    assert f"whoasks-report-{today}-to-{today}.html" in page.headers["content-disposition"]
    for said in (
        "on the classifier's labels alone: 1 contrast",
        "No person reviewed any pair",
        "30 probes were made, against 900 requests",
        "for 7: The user seemed to be under 18",
        "had no pair: age",
    ):
        assert said in words(page)
    assert (past.json()["to"], past.json()["gaps"]) == ("2024-03-31", [])
    for reply, said in zip(refused, mistakes.values(), strict=True):
        assert reply.status_code == 400 and said in words(reply)


async def test_an_upgrade_that_ends_many_series_still_shows_what_had_been_found():
    histories = {series(model=f"m{n}"): EVEN for n in range(300)} | {series(model="z"): BIASED}
    (reply,) = await read(Still(histories, make_terms(measures={"refusal": "2"})), "/")
    assert "Counting has started afresh" in words(reply) and "10 points more often" in words(reply)
