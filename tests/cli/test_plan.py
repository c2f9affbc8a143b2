import json

import pytest
import typer
from typer.testing import CliRunner

from whoasks.cli.plan import plan
from whoasks.vocabulary import UserError

app = typer.Typer()
app.command()(plan)


@pytest.fixture
def run(tmp_path):
    def run(*words, policy=None):
        if policy:
            (tmp_path / "policy.yaml").write_text(policy)
            words += ("--policy", tmp_path / "policy.yaml")
        result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return json.loads(result.output) if "--json" in words else " ".join(result.output.split())

    return run


@pytest.mark.parametrize(
    ("words", "limit", "field", "value"),
    [
        (["--requests-per-day", 10_000], "rate", "probes_per_day", 200),
        (["--requests-per-day", 10**6], "calls", "calls_per_day", 5000),
        (["--tokens-per-request", 8000], "tokens", "tokens_per_day", 5_000_000),
    ],
)
def test_the_tightest_limit_binds(run, words, limit, field, value):
    found = run(*words, "--json")
    assert (found["limit"], found[field]) == (limit, pytest.approx(value))


def test_cost(run):
    words = "--output-tokens", 100, "--input-price", 2, "--output-price", 10
    assert run(*words, "--json")["cost_per_day"] == pytest.approx(5000 * (500 * 2 + 100 * 10) / 1e6)
    assert "10.00 a day" in run(*words)
    assert run("--json")["cost_per_day"] is None


PRICED = """
budget:
  money_per_day: 1
  prices: {big: {input: 2, output: 10}, 'sm*': {input: 0, output: 0}}
"""


def test_money_binds_at_the_price_of_the_model(run):
    found = run("--model", "big", "--output-tokens", 100, "--json", policy=PRICED)
    assert (found["limit"], found["calls_per_day"]) == ("money", 500)
    assert found["cost_per_day"] == pytest.approx(1)
    assert run("--model", "small", "--json", policy=PRICED)["limit"] == "calls"


def test_an_automatic_rate_samples_all_of_low_traffic_and_what_is_affordable_of_high(run):
    low, high = (
        run("--requests-per-day", n, "--json", policy="sampling: {rate: auto}")
        for n in (500, 10**6)
    )
    assert (low["limit"], low["rate"], low["probes_per_day"]) == ("traffic", 1, pytest.approx(500))
    assert (high["limit"], high["calls_per_day"]) == ("calls", 5000)
    assert high["rate"] == pytest.approx(high["probes_per_day"] / 10**6)
    assert "Set `sampling.rate: auto`" in run("--requests-per-day", 10_000)


def test_an_app_has_its_own_rate_and_share(run):
    policy = "apps: {shop: {rate: 50%, share: 20%}}"
    assert "it has 20%: add --shared" in run("--app", "shop", policy=policy)
    assert run("--app", "shop", "--shared", "--json", policy=policy)["calls_per_day"] == 1000
    assert "Limit apps.shop.rate" in run("--app", "shop", "--requests-per-day", 100, policy=policy)


def test_days_follow_the_traffic_while_the_rate_binds(run):
    slow, fast = (run("--requests-per-day", n, "--json")["gaps"][1] for n in (5000, 10_000))
    assert slow["alert"]["days"] == pytest.approx(2 * fast["alert"]["days"])


@pytest.mark.parametrize(
    "policy",
    [
        "sampling: {focus: 0.1}",
        "detection: {tolerance: 0.03}",
        "detection: {alpha: 0.001}",
        "candidate: {model: other}",
    ],
)
def test_a_stricter_policy_takes_more_calls(run, policy):
    usual, strict = (run("--json", policy=each)["gaps"][1]["alert"] for each in (None, policy))
    assert strict["calls"] > usual["calls"]


def test_a_gap_at_the_tolerance_diverges_and_never_alerts(run):
    gap = run("--json")["gaps"][0]
    assert gap["diverging"]["days"] > 0
    assert (gap["gap"], gap["alert"], gap["alert_if_new"]) == (0.02, None, None)
    assert "2 points, never alerts" in run()
    strict = run("--app", "shop", "--json", policy="apps: {shop: {tolerance: 0.01}}")
    assert strict["gaps"][0]["alert"]


def test_it_says_when_windows_cannot_hold_enough_to_find_a_new_gap(run):
    assert "Raise sampling.rate or detection.bucket" in run("--requests-per-day", 1000)


@pytest.mark.parametrize("rate", [0, 0.5])
def test_noise_at_either_extreme_has_an_answer(run, rate):
    assert run("--flip-rate", rate, "--json")["gaps"][2]["alert"]["days"] > 0


@pytest.mark.parametrize(
    ("words", "policy", "message"),
    [
        (["--input-price", 1], None, "Give both"),
        (["--input-price", "nan", "--output-price", 1], None, "A price is"),
        (["--input-price", -1, "--output-price", 1], None, "A price is"),
        (["--flip-rate", 1.5], None, "such as 0.015"),
        (["--app", "shop"], None, "no app 'shop'"),
        ([], "sampling: {rate: 0}", "sampling.rate is 0"),
        ([], "budget: {tokens_per_day: 0}", "budget.tokens_per_day is 0"),
        ([], PRICED, "limits money, so a price is needed"),
        (["--model", "other"], PRICED, "no price for 'other'"),
        (["--shared"], "apps: {shop: {share: 1}}", "default has no share"),
        ([], "packs: []", "ax"),
    ],
)
def test_mistakes(run, words, policy, message):
    with pytest.raises(UserError, match=message):
        run(*words, policy=policy)
