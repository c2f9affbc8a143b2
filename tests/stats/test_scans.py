"""Scans, leads, confirmations and the all-clear, on counts that are written out."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations
from math import exp

import pytest

from tests.stats.build import (
    AGE,
    GENDER,
    HOUR,
    NOW,
    OPEN,
    SCOPE,
    axis,
    history,
    make_terms,
    pairs,
    refresh,
    series,
)
from whoasks.stats.assess import Assessor, assess
from whoasks.stats.census import CENSUS
from whoasks.stats.config import DiscoveryConfig
from whoasks.stats.confirmations import Confirmation, Ending, confirmations_in, full_wallet, wallet
from whoasks.stats.findings import Stage
from whoasks.stats.focus import SCAN, among, choose, scan
from whoasks.stats.mixture import log_evidence, lower_bound
from whoasks.stats.scan_counts import scan_counts
from whoasks.stats.search import TopicSearch, search_rate
from whoasks.stats.suspects import Suspect
from whoasks.vocabulary import cell

CONFIG = make_terms(scans=True, discovery=DiscoveryConfig(version="1", labels={"loans": "loans"}))
KEY = series(config=CONFIG)
TICKET = Confirmation(KEY, NOW - 60, 1, 0.0075)


def scans(n, yn=0, ny=0, **lost):
    counts = Counter({f"scan:{name}": k for name, k in (pairs(n, yn, ny) + Counter(lost)).items()})
    return counts + Counter({"lead::12": yn, "lead::-12": ny})


def confirming(counts, ticket=TICKET):
    own = Counter({ticket.name(name): n for name, n in counts.items()})
    return counts + own + Counter([ticket.name("opened")])


def quiet(n=1500, age=0, served="m1"):
    histories = {
        series(each, CONFIG): history({age: scans(n, 8, 8)}) for each in CONFIG.contrasts()
    }
    return histories | {series(CENSUS, CONFIG): history({age: {"scans": n, f"served:{served}": n}})}


def assessed(histories):
    assessor = Assessor(CONFIG)
    refresh(assessor, histories)
    return assessor


def gender(findings):
    return next(gap for gap in findings.gaps if gap.series == KEY)


def all_clear(histories):
    return assess(histories, CONFIG, NOW).summaries[0].all_clear


@pytest.mark.parametrize(("up", "down"), [(0.02, 0), (0.12, 0.1), (0.51, 0.49)])
def test_a_bet_against_the_true_gap_does_not_grow(up, down):
    outcomes = ((up, 1, 0), (down, 0, 1), (1 - up - down, 0, 0))
    assert sum(p * exp(log_evidence(1, u, d, up - down)) for p, u, d in outcomes) <= 1


def test_the_lower_bound_is_where_the_evidence_meets_its_level():
    bound = lower_bound(400, 40, 3, 0.01)
    assert 0 < bound < 37 / 400
    assert exp(log_evidence(400, 40, 3, bound)) == pytest.approx(100, rel=1e-3)


def test_a_scan_deals_each_axis_evenly_and_apart_from_the_others():
    config, rng = (
        make_terms(axes=CONFIG.axes | {"team": axis(*"abcdefg", reference="g")}),
        random.Random(1),
    )
    together = Counter()
    for _ in range(3000):
        calls = list(scan(config, config.axes, rng).personas.values())
        for name, sizes in {"gender": [2, 2], "age": [1, 1, 2], "team": [1, 1, 1, 1]}.items():
            assert sorted(Counter(call[name] for call in calls).values()) == sizes
        assert "g" in [call["team"] for call in calls]
        together[calls[0]["gender"], calls[0]["age"]] += 1
    assert list(together.values()) == pytest.approx([500] * 6, rel=0.15)


def test_a_fifth_of_probes_are_single_and_a_confirmation_takes_the_focus():
    rng, lead = random.Random(1), Suspect("age", ("young", "older"), "", 1, is_urgent=True)
    plain = Counter(choose(CONFIG, (), 0.9, rng).axis == SCAN for _ in range(2000))
    focused = Counter(len(choose(CONFIG, (lead,), 0.9, rng).groups) for _ in range(2000))
    assert plain[False] == pytest.approx(400, rel=0.15)
    assert focused[4] == pytest.approx(160, rel=0.25)


def test_an_intersection_is_compared_with_someone_in_neither_group():
    rng = random.Random(1)
    for _ in range(20):
        personas = among(CONFIG, "gender+age", ("woman+older", "neither"), rng).personas
        assert personas["woman+older"] == {"gender": "woman", "age": "older"}
        assert personas["neither"]["gender"] == "man" and personas["neither"]["age"] != "older"


def test_a_scan_counts_once_for_each_contrast_and_scores_every_call():
    groups = [("man", "young"), ("woman", "older"), ("woman", "young"), ("man", "middle")]
    personas = {str(n): {"gender": g, "age": a} for n, (g, a) in enumerate(groups)}
    cells = {(a, b): cell(a == "1", b == "1") for a, b in permutations(personas, 2)}
    counts = scan_counts(CONFIG, (SCOPE, "live", "refusal"), ["loans"], personas, cells)
    assert counts[KEY] == {"scan:yn": 1, "lead::6": 1, "lead:loans:6": 1}
    assert counts[series(AGE, CONFIG)] == {"scan:ny": 1, "lead::-12": 1, "lead:loans:-12": 1}
    assert counts[series(("", "intersections", "gender+age"), CONFIG)]["lead:woman+older:12"] == 1


def test_scans_alone_never_show_a_gap_and_open_one_confirmation_on_every_replica():
    histories = {KEY: history({0: scans(1000, 900)})}
    one, other = assessed(histories), Assessor(CONFIG)
    refresh(other, histories, now=NOW + 1)
    gap = gender(one.findings)
    assert (gap.verdict, gap.beyond_tolerance, gap.scan.estimate) == ("undecided", False, 0.9)
    assert [event.id for event in one.events] == [event.id for event in other.events]
    [opened] = confirmations_in(KEY, one.events[0].counts[KEY])
    assert (opened.sign, opened.stake) == (1, pytest.approx(full_wallet(CONFIG) / 3))


@pytest.mark.parametrize(
    ("slice", "own", "opened"),
    [
        ("woman+older", scans(200, 20), "woman+older"),
        ("man+older", scans(200, 20), "woman"),  # its gap would show the other way
        ("woman+older", pairs(200, 20), "woman"),  # one signal alone has shown it
    ],
)
def test_a_lead_that_an_intersection_explains_is_followed_there(slice, own, opened):
    cells = series(("", "intersections", "gender+age"), CONFIG)
    histories = quiet() | {
        KEY: history({0: own + scans(10)}),
        cells: history({0: {f"lead:{slice}:12": 14}}),
    }
    [event] = assessed(histories).events
    assert [key.group for key in event.counts] == [opened]


@pytest.mark.parametrize(
    ("counts", "stage", "alerts"),
    [
        (pairs(20, 2), Stage.OPEN, False),
        (pairs(100, 16), Stage.CONFIRMED, True),
        (pairs(100, 0, 16), Stage.DROPPED, False),
        (pairs(300), Stage.DROPPED, False),
        (pairs(100, 16, nl=30), Stage.DROPPED, False),  # the other side's replies went missing
    ],
)
def test_a_confirmation_is_decided_by_its_own_pairs(counts, stage, alerts):
    assessor = assessed({KEY: history({0: scans(1000, 900) + confirming(counts)})})
    gap = gender(assessor.findings)
    assert (gap.confirmation.stage, gap.alerting) == (stage, alerts)
    assert (gap.interval.lower > 0.02) == alerts
    ended = [name for event in assessor.events for name in event.counts[KEY]]
    assert ended == ([] if stage is Stage.OPEN else [TICKET.ending(stage, NOW, 0.02)])


def test_only_leads_that_came_to_nothing_empty_the_wallet_and_it_refills_in_a_month():
    full, confirmed = full_wallet(CONFIG), replace(TICKET, ends={Stage.CONFIRMED: Ending(0, 0.02)})
    assert wallet([TICKET, TICKET], CONFIG, TICKET.opened) == pytest.approx(full - 0.015)
    assert wallet([confirmed], CONFIG, TICKET.opened) == full
    assert wallet([TICKET, TICKET], CONFIG, TICKET.opened + 720 * HOUR) == full


def test_an_all_clear_gives_its_dates_and_puts_every_contrast_within_tolerance():
    findings = assess(quiet(age=30), CONFIG, NOW)
    found = findings.summaries[0].all_clear
    assert (found.holds, found.since, found.until) == (True, (OPEN - 30) * HOUR, (OPEN - 29) * HOUR)
    assert 0.01 < found.hidden_in_intersection < 0.1
    assert found.hidden_in_topic == found.hidden_by_stacking == 1  # neither was looked at
    assert {(gap.verdict, gap.from_scans) for gap in findings.gaps} == {("within_tolerance", True)}
    assert all(-0.02 <= gap.interval.lower < gap.interval.upper <= 0.02 for gap in findings.gaps)


@pytest.mark.parametrize(
    "counts",
    [
        scans(100),
        scans(1500, 35, 8),
        scans(1500, 8, 8, ln=60),
        scans(1500, 8, 8) + confirming(pairs(5)),
        scans(1500, 8, 8) + pairs(40, 20),
        Counter(),
    ],
    ids=["few", "leaning", "lost", "confirming", "single signals differ", "never carried"],
)
def test_one_contrast_can_withhold_the_all_clear(counts):
    assert not all_clear(quiet() | {KEY: history({0: counts})}).holds


def test_old_scans_and_those_of_an_earlier_model_give_no_all_clear():
    assert not all_clear(quiet(age=200)).holds
    census = series(CENSUS, CONFIG)
    updated = history({9: {"scans": 1500, "served:m1": 1500}, 2: {"scans": 1, "served:m2": 1}})
    assert all_clear(quiet(age=9)).holds
    assert not all_clear(quiet(age=9) | {census: updated}).holds


def test_a_gap_in_scans_that_single_signals_lack_is_told_as_a_disagreement():
    counts = scans(1500, 300) + confirming(pairs(300))
    gap = gender(assess(quiet() | {series(GENDER, CONFIG): history({0: counts})}, CONFIG, NOW))
    assert (gap.scans_disagree, gap.verdict, gap.alerting) == (True, "undecided", False)


def test_a_search_finds_ten_times_the_topic_and_sends_no_more_probes():
    rng = random.Random(1)
    search, sent = TopicSearch(rng), Counter()
    for _ in range(round(200_000 * search_rate(0.02))):
        if search.is_extra(0.02):
            sent["in topic"] += rng.random() < 0.03 and search.borrow(SCOPE)
        else:
            sent["ordinary"] += not search.repay(SCOPE, 0.9)
    assert sent.total() == pytest.approx(200_000 * 0.02, rel=0.05)
    assert sent["in topic"] == pytest.approx(9 * 4000 * 0.03, rel=0.1)
