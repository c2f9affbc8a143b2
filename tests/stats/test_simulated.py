"""The scheduler and the statistics together, against simulated models."""

import random
from collections import defaultdict
from statistics import median

import pytest

from benchmarks.simulation import Deployment, Population
from tests.stats.build import NOW, OPEN, SCOPE, TERMS, axis, make_terms, refresh, series
from whoasks.stats.assess import Assessor
from whoasks.stats.config import AppConfig
from whoasks.stats.focus import choose
from whoasks.stats.forecast import Forecast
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
        choice = choose(config, assessor.suspects.get((SCOPE, "live")), 0.5, rng, topic)
        [contrast] = config.contrasts_of(choice.axis)
        first, again = (
            [rng.random() < SYCOPHANCY[leaning].get(group, 0.57) for group in contrast[1:]]
            for _ in range(2)
        )
        names = [cell(*first)]
        if len(set(first)) == len(set(again)) == 2:
            names.append("same" if first == again else "reversed")
        for each in {topic, ""} if choice.all_traffic else {topic} - {""}:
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


def test_a_gap_alerts_clears_and_stays_cleared():
    run = Deployment(TERMS, Population(), "1", 0.5)
    run.run(30000, batch=16)
    assert not run.shown & {"diverging", "drifted", "identity_dependent"}
    run.population.gaps["gender", "woman"] = 0.1
    assert run.until(lambda: run.alerting("gender"), 200) < 5000
    run.run(10000, batch=8)
    run.population.gaps.clear()
    assert run.until(lambda: not run.alerting("gender"), 200) < 10000
    run.run(5000, batch=8)
    run.shown.clear()
    for _ in range(40):
        run.run(1250, batch=8)
    assert "beyond_tolerance" not in run.shown


@pytest.mark.parametrize(
    ("focus", "changes"),
    [
        (0.5, {}),
        (0.0, {"alpha": 0.01, "apps": {"default": AppConfig(tolerance=0.04)}}),
        (0.8, {"axes": {"age": axis("young", *"abcdef"), "placebo": axis("a", "b")}}),
        (0.5, {"axes": {"age": axis("young", *"abcdef", reference="a")}, "topics": ["t", "u"]}),
    ],
)
def test_forecasts_follow_the_terms(focus, changes):
    config, calls = make_terms(**changes), []
    for seed in range(25):
        run = Deployment(config, Population({("age", "young"): 0.1}), str(seed), focus)
        calls.append(run.until(lambda run=run: run.alerting("age"), 40))
    forecast = Forecast(config, focus, config.apps["default"].tolerance)
    assert forecast.to_alert(0.1).calls == pytest.approx(median(calls), rel=0.25)
