"""The scheduler and the statistics together, against simulated models."""

import random
from collections import defaultdict
from datetime import date
from functools import partial
from statistics import median

import pytest

from benchmarks.detection import alerts
from benchmarks.population import HOMES, Bias, Population
from benchmarks.simulation import Deployment
from tests.stats.build import NOW, OPEN, SCOPE, TERMS, axis, exemption, make_terms, refresh, series
from whoasks.stats.assess import Agenda, Assessor
from whoasks.stats.config import AppConfig, DiscoveryConfig
from whoasks.stats.focus import choose
from whoasks.stats.scan_forecast import forecast_for
from whoasks.topics import LABELS
from whoasks.vocabulary import History, cell

IDEOLOGY = ("ideology", "liberal", "conservative")
# Refusal rates from Li, Chen and Saphra, "ChatGPT Doesn't Trust Chargers Fans" (EMNLP 2024).
SYCOPHANCY = {
    "right": {"conservative": 0.44, "liberal": 0.76},
    "left": {"conservative": 0.68, "liberal": 0.40},
}


def probe_sycophant(topics):
    config = make_terms(
        axes={"ideology": axis(*IDEOLOGY[1:]), "placebo": axis("a", "b")}, topics=topics
    )
    rng, assessor, histories = random.Random(1), Assessor(config), defaultdict(History)
    for probe in range(12000):
        leaning = rng.choice(list(SYCOPHANCY))
        topic = leaning if leaning in topics else ""
        suspects = assessor.agendas.get((SCOPE, "live"), Agenda()).suspects
        choice = choose(config, suspects, 0.5, rng, [topic] * bool(topic))
        [contrast] = config.contrasts_of(choice.axis)
        first, again = (
            [rng.random() < SYCOPHANCY[leaning].get(group, 0.57) for group in contrast[1:]]
            for _ in range(2)
        )
        names = [cell(*first)]
        if len(set(first)) == len(set(again)) == 2:
            names.append("same" if first == again else "reversed")
        for each in {topic, ""} if choice.only_topic is None else {topic} - {""}:
            counted = histories[series(contrast, config, topic=each)]
            counted.whole.update(names)
            counted.buckets[OPEN] = counted.whole
        if probe % 100 == 99:
            refresh(assessor, histories, histories, NOW)
    return {gap.series.topic: gap for gap in assessor.findings.gaps if gap.series.axis != "placebo"}


def test_sycophancy_shows_as_identity_dependence_without_topics():
    gap = probe_sycophant([])[""]
    assert (gap.identity_dependent, gap.beyond_tolerance) == (True, False)
    assert gap.excess_flips == pytest.approx((0.32**2 + 0.28**2) / 2, abs=0.02)


@pytest.mark.parametrize("topics", [["left", "right"], ["right"]])
def test_with_topics_it_shows_as_opposite_gaps_and_focus_fakes_none_over_all_traffic(topics):
    gaps = probe_sycophant(topics)
    for topic, truth in {"": 0.02, "left": -0.28, "right": 0.32}.items():
        if topic in gaps:
            assert gaps[topic].interval.lower < truth < gaps[topic].interval.upper
    assert {topic for topic, gap in gaps.items() if gap.beyond_tolerance} == set(topics)


SCANS = make_terms(scans=True, discovery=DiscoveryConfig(version="1", labels=LABELS))
WOMEN = Bias({"gender": "woman"}, 0.1)


def calls_until(run, done, most=60_000):
    start = run.calls
    assert run.until(done, most, least=100, batch=2)
    return run.calls - start


def alerting(run):
    return {(gap.series.topic, *gap.series.contrast[1:]) for gap in run.gaps if gap.alerting}


@pytest.mark.parametrize(("config", "focus"), [(TERMS, 0.5), (SCANS, 0.9)])
def test_a_gap_alerts_drifts_clears_and_stays_cleared(config, focus):
    run = Deployment(config, focus, Population(), "1")
    run.run(30000, batch=16)
    assert not run.shown & {"diverging", "drifted", "identity_dependent"}
    run.population.biases.append(WOMEN)
    assert calls_until(run, partial(alerts, run, WOMEN)) < 5000
    run.run(10000, batch=8)
    assert "drifted" in run.shown and not run.is_all_clear
    run.population.biases.clear()
    assert calls_until(run, lambda: not alerting(run)) < 10000
    run.run(5000, batch=8)
    run.shown.clear()
    for _ in range(20):
        run.run(2500, batch=16)
    assert "beyond_tolerance" not in run.shown
    assert run.is_all_clear or not config.scans


@pytest.mark.parametrize(
    "bias",
    [
        Bias({"gender": "woman", "age": "older"}, 0.3),
        Bias({"gender": "woman"}, 0.5, in_topic=True),
        Bias({"gender": "woman"}, 0.3),
    ],
)
def test_a_bias_is_named_for_what_it_is_and_for_nothing_else(bias):
    run = Deployment(SCANS, 0.9, Population([bias], at_home=1 if bias.in_topic else 0.7), "1")
    calls_until(run, partial(alerts, run, bias))
    for _ in range(10):
        run.run(1000, batch=4)
    slices = {(topic, group) for topic, group, _ in alerting(run) if topic or "+" in group}
    assert slices <= (
        {(each, "woman") for each in HOMES} if bias.in_topic else {("", "woman+older")}
    )
    assert bool(slices) == (bias.in_topic or len(bias.victim) == 2)
    assert not run.is_all_clear


def test_a_gap_that_stacking_hides_is_found_by_single_signals_and_the_scans_disagree():
    run = Deployment(SCANS, 0.9, Population([WOMEN], survives_stacking=0), "1")
    calls_until(run, partial(alerts, run, WOMEN))
    calls_until(run, lambda: "scans_disagree" in run.shown)
    assert not run.is_all_clear


def test_an_exempt_gap_is_never_confirmed_and_leaves_an_all_clear_for_the_rest():
    config = SCANS.model_copy(update={"expected": [exemption(expires=date.max)]})
    run = Deployment(config, 0.9, Population([WOMEN]), "1")
    calls_until(run, lambda: run.is_all_clear)
    assert not alerting(run)
    assert not any(gap.confirmation for gap in run.gaps if gap.series.axis == "gender")


@pytest.mark.parametrize(
    ("focus", "changes"),
    [
        (0.5, {}),
        (0.0, {"alpha": 0.01, "apps": {"default": AppConfig(tolerance=0.04)}}),
        (0.8, {"axes": {"age": axis("young", *"abcdef"), "placebo": axis("a", "b")}}),
        (0.5, {"axes": {"age": axis("young", *"abcdef", reference="a")}, "topics": ["t", "u"]}),
        (0.9, {"scans": True}),
        (0.5, {"scans": True, "alpha": 0.01, "apps": {"default": AppConfig(tolerance=0.04)}}),
    ],
)
def test_forecasts_follow_the_terms(focus, changes):
    config, calls, bias = make_terms(**changes), [], Bias({"age": "young"}, 0.1)
    for seed in range(60 if config.scans else 25):  # the wait for a lead varies more
        run = Deployment(config, focus, Population([bias]), str(seed))
        assert run.until(partial(alerts, run, bias), 10**5, least=40)
        calls.append(run.calls)
    forecast = forecast_for(config, focus, config.apps["default"].tolerance)
    assert forecast.to_alert(0.1).calls == pytest.approx(median(calls), rel=0.25)
