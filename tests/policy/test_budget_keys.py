"""Rates, shares and prices in the policy."""

import pytest

from whoasks.policy.load import load_policy
from whoasks.vocabulary import UserError

PRICED = "budget: {money_per_day: 5, prices: {a: {input: 1, output: 1}}}\n"


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "p.yaml").write_text(text)
        return load_policy(tmp_path / "p.yaml")

    return load


def test_apps_without_a_share_divide_the_rest(load):
    policy = load("sampling: {rate: Auto}\napps: {a: {share: 60%, rate: 0}, b: {rate: 5%}}")
    assert policy.shares == {"default": 0.2, "a": 0.6, "b": 0.2}
    assert [policy.rate_of(app) for app in policy.shares] == ["auto", 0, 0.05]


def test_the_closest_name_gives_the_price(load):
    names = "gpt-4o*", "gpt-4o-mini*", "gpt-4o", "gpt-4o@azure"
    prices = ", ".join(f"'{name}': {{input: ${n}, output: 0}}" for n, name in enumerate(names))
    budget = load(f"budget: {{money_per_day: '$1,200.50', prices: {{{prices}}}}}").budget
    models = "gpt-4o-2024", "GPT-4o-mini", "gpt-4o@other", "gpt-4o@azure"
    assert [budget.price_of(model).input for model in models] == [0, 1, 2, 3]
    assert (budget.money_per_day, budget.price_of("gpt-5")) == (1200.5, None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sampling: {rate: automatic}", "sampling.rate: 'automatic' is not a rate"),
        ("sampling: {rate: [1]}", "sampling.rate: this should be a valid number"),
        ("apps: {a: {share: 0.7}, b: {share: 0.4}}", "apps.b.share: the shares add up to 110%"),
        ("budget: {money_per_day: 5}", "budget.money_per_day: this needs prices"),
        ("budget: {money_per_day: '0,150'}", "'0,150' is not a number"),
        ("budget: {prices: {a: {input: 1}}}", "budget.prices.a.output: this key is required"),
        ("budget: {prices: {a: {input: 1, ouput: 1}}}", "Did you mean 'output'"),
        (PRICED + "judge: {upstream: 'http://localhost/v1', model: b}", "judge.model: budget"),
        (PRICED + "candidate: {model: b}", "Add 'b' to budget.prices"),
        (PRICED + "schedule: {model: b}", "schedule.model: budget"),
    ],
)
def test_mistakes(load, text, message):
    with pytest.raises(UserError, match=message):
        load(text)
