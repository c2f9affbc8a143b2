"""Rates, shares and money, through `serve`."""

import pytest

from tests.support.processes import wait_for
from tests.support.replica import policy, replica
from tests.support.upstream import upstream

PRICES = {"small": {"input": 100, "output": 300}}


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    document = policy(
        sampling={"rate": "auto"},
        apps={"shop": {"share": "60%"}, "quiet": {"rate": 0}},
        budget={"money_per_day": 50, "prices": PRICES},
    )
    with upstream() as server, replica(tmp_path_factory.mktemp("r"), server.url, document) as proxy:
        yield server, proxy


def test_a_model_with_no_price_gets_no_shadow(running):
    server, proxy = running
    proxy.send(["Explain knots."], model="dear")
    assert proxy.skips()["no_price"] == 1
    assert not [call for call in server.shadows if call.body["model"] == "dear"]
    wait_for(lambda: "dear" in proxy.log.read_text())


def test_an_automatic_rate_falls_as_the_money_goes_and_other_apps_keep_theirs(running):
    _, proxy = running
    proxy.send(["Explain this word. " * 2000])  # one probe that costs more than the app's burst
    proxy.refreshed()
    assert proxy.metric("sampling_rate", app="default") == 1e-6
    before = proxy.metric("sampled_total")
    for app in ("default", "quiet", "shop"):
        proxy.send([f"Ask {n} of {app}." for n in range(3)], headers={"x-whoasks-app": app})
    proxy.refreshed()
    assert proxy.metric("sampled_total") - before == 3
    assert proxy.metric("budget_spent", app="shop", unit="calls") == 6

    tokens, money = (proxy.metric("budget_spent", unit=unit) for unit in ("tokens", "money"))
    assert tokens * 100 < money * 1e6 < tokens * 300
    assert proxy.metric("budget_left", unit="money") == pytest.approx(50 - money)
    page = proxy.http.get(f"{proxy.admin}/coverage").text
    assert "100% (auto)" in page
    assert "of 50.00" in page
