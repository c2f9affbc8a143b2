"""Confirmations through reloads, clock jumps, imports, ranges of dates and traffic that ends."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.stats.build import HOUR, NOW, SCOPE, history, pairs, refresh, series
from tests.stats.test_scans import CONFIG, KEY, TICKET, assessed, confirming, gender, quiet, scans
from whoasks.stats.assess import Assessor, assess, retired
from whoasks.stats.census import CENSUS
from whoasks.stats.config import AppConfig, DecisionConfig
from whoasks.stats.confirmations import confirmations_in, wallet
from whoasks.stats.findings import Stage

LOANS = CONFIG.series(SCOPE, "live", "loans", "refusal", KEY.contrast)
A_MONTH = 720 * HOUR


def opened(hours_ago, **changes):
    return replace(TICKET, opened=NOW - hours_ago * HOUR, **changes)


def ended(ticket, stage, time=None):
    return Counter([ticket.ending(stage, time or ticket.opened, 0.02)])


def confirmed(counts, ticket=TICKET):
    return confirming(counts, ticket) + ended(ticket, Stage.CONFIRMED)


def endings(assessor, key):
    """The stages that it is about to record."""
    own = sum((event.counts.get(key, Counter()) for event in assessor.events), Counter())
    return [stage for stage in Stage for name in own if f":{stage}@" in name]


def test_pairs_that_were_in_flight_cannot_undo_an_alert():
    gap = gender(assess({KEY: history({0: confirmed(pairs(100, 7))})}, CONFIG, NOW))
    assert gap.alerting and gap.interval.lower == pytest.approx(0.02)


def test_a_raised_tolerance_does_not_inherit_an_alert():
    lenient = CONFIG.model_copy(update={"apps": {"default": AppConfig(tolerance=0.3)}})
    gap = gender(assess({KEY: history({0: confirmed(pairs(100, 16))})}, lenient, NOW))
    assert (gap.verdict, gap.alerting) == ("diverging", False)
    assert gap.interval.estimate == pytest.approx(0.16)


def test_a_range_of_dates_reads_no_confirmation_that_began_before_it():
    tail = confirmed(pairs(2)) - Counter([TICKET.name("opened")])
    gap = gender(assess({KEY: history({0: tail})}, CONFIG, NOW, windows=False))
    assert (gap.verdict, gap.alerting, gap.interval.estimate) == ("undecided", False, 0)


@pytest.mark.parametrize("change", [{"version": "earlier"}, {"app": "removed"}])
def test_an_alert_is_still_reported_once_its_series_is_retired(change):
    histories = {KEY._replace(**change): history({0: confirmed(pairs(100, 12))})}
    [gap] = retired(histories, CONFIG, NOW)
    assert gap.alerting and gap.interval.estimate == pytest.approx(0.12)


def with_a_decision(n, extra):
    """Its findings and suspects, when `n` of 1,500 scans read it."""
    config = CONFIG.model_copy(update={"decisions": DecisionConfig(version="1")})
    keys = [series(each, config, measure="tool:refund") for each in config.contrasts()]
    histories = quiet() | {key: history({0: scans(n)}) for key in keys}
    histories[keys[0]] = history({0: scans(n) + extra})
    assessor = Assessor(config)
    return refresh(assessor, histories), assessor.agendas[SCOPE, "live"].suspects


def test_a_decisions_all_clear_rests_on_the_scans_that_read_it():
    findings, _ = with_a_decision(600, Counter())
    found = {each.measure: each.all_clear for each in findings.summaries}
    assert found["tool:refund"].holds
    assert (found["refusal"].scans, found["tool:refund"].scans) == (1500, 600)


@pytest.mark.parametrize(("n", "is_urgent"), [(1500, True), (15, False)])
def test_a_lead_on_a_rare_decision_soon_gives_way_to_scans(n, is_urgent):
    _, [suspect] = with_a_decision(n, confirming(pairs(20, 2)))
    assert suspect.is_urgent == is_urgent


def test_a_range_of_dates_that_held_an_alert_has_no_all_clear():
    fixed = confirmed(pairs(100, 16)) + pairs(2000) + ended(TICKET, Stage.CLEARED)
    histories = quiet() | {KEY: history({0: scans(1500, 8, 8) + fixed})}
    assert assess(quiet(), CONFIG, NOW, windows=False).summaries[0].all_clear.holds
    assert not assess(histories, CONFIG, NOW, windows=False).summaries[0].all_clear.holds


def test_a_later_confirmation_hides_neither_an_alert_nor_one_that_is_open():
    first, second = opened(2), opened(1, sign=-1)
    dropped = confirming(pairs(0), second) + ended(second, Stage.DROPPED)
    assessor = assessed({KEY: history({2: confirmed(pairs(100, 16), first), 1: dropped})})
    assert gender(assessor.findings).alerting

    assessor = assessed({KEY: history({2: confirming(pairs(9), first), 1: dropped})})
    assert [each.is_urgent for each in assessor.agendas[SCOPE, "live"].suspects] == [True]


def test_a_gap_that_was_cleared_while_the_clock_was_ahead_blinds_nothing():
    ticket = opened(9)
    past = confirmed(pairs(100, 16), ticket) + ended(ticket, Stage.CLEARED, NOW + A_MONTH)
    assert gender(assess({KEY: history({9: past, 2: pairs(900, 400)})}, CONFIG, NOW)).alerting
    [event] = assessed({KEY: history({9: past, 2: scans(100, 30)})}).events
    assert confirmations_in(KEY, event.counts[KEY])


def test_an_alert_that_was_opened_while_the_clock_was_ahead_can_end():
    ahead = confirmed(pairs(100, 16), opened(-720))
    assessor = assessed({KEY: history({9: ahead, 2: pairs(3000)})})
    assert not gender(assessor.findings).alerting
    assert endings(assessor, KEY) == [Stage.CLEARED]


def test_a_stake_that_is_dated_ahead_does_not_refill_the_wallet():
    assert wallet([TICKET, TICKET, opened(-720)], CONFIG, TICKET.opened) == pytest.approx(0)


@pytest.mark.parametrize(("hours", "stages"), [(150, []), (200, [Stage.DROPPED])])
def test_a_confirmation_is_dropped_after_a_week_of_scans_with_no_pair_for_it(hours, stages):
    waiting = confirming(pairs(5), opened(300, series=LOANS))
    census = history({age: {"scans": 9} for age in range(hours)})
    histories = quiet() | {series(CENSUS, CONFIG): census, LOANS: history({300: waiting})}
    assert endings(assessed(histories), LOANS) == stages


@pytest.mark.parametrize(("age", "stages"), [(200, []), (600, [Stage.CLEARED])])
def test_an_alert_in_a_topic_that_has_gone_is_shown_while_it_holds_up_the_all_clear(age, stages):
    alert = confirmed(pairs(100, 16), opened(age, series=LOANS))
    assessor = assessed(quiet() | {LOANS: history({age: alert})})
    assert not assessor.findings.summaries[0].all_clear.holds
    assert [gap.expired for gap in assessor.findings.gaps if gap.series == LOANS] == [True]
    assert endings(assessor, LOANS) == stages


def test_an_idle_scope_has_no_suspect_for_its_app_to_search_for():
    alert = confirmed(pairs(100, 16), opened(200, series=LOANS))
    assessor = assessed(quiet(age=200) | {LOANS: history({200: alert})})
    assert (assessor.agendas[SCOPE, "live"].suspects, assessor.events) == ((), [])


def test_a_reload_that_retires_a_confirmation_does_not_use_its_id_again():
    histories, ids = {KEY: history({0: scans(1000, 900)})}, set()
    for topics in (["billing"], []):
        assessor = Assessor(CONFIG.model_copy(update={"topics": topics}))
        refresh(assessor, histories)
        ids.update(event.id for event in assessor.events)
    assert len(ids) == 2


def test_with_scans_switched_off_no_lead_is_said_to_be_followed():
    config = CONFIG.model_copy(update={"scans": False})
    assert not gender(assess({KEY: history({0: confirming(pairs(5))})}, config, NOW)).is_confirming


@pytest.mark.parametrize(("age", "is_opened"), [(9, True), (200, False)])
def test_a_lead_is_not_followed_once_its_axis_or_topic_has_left_the_traffic(age, is_opened):
    assert bool(assessed(quiet() | {KEY: history({age: scans(100, 30)})}).events) == is_opened

    census = history({age: {"scans": 30, "topic:loans": 30}, 0: {"scans": 1500}})
    in_topic = history({age: {"lead:loans:12": 30}, 0: scans(1500, 8, 8)})
    histories = quiet() | {series(CENSUS, CONFIG): census, KEY: in_topic}
    assert bool(assessed(histories).events) == is_opened
