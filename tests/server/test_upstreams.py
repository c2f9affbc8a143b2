"""Several upstreams in one replica: whose key goes where."""

import pytest

from tests.support.processes import wait_for
from tests.support.replica import policy, replica
from tests.support.upstream import upstream

KEYS = {
    "WHOASKS_SHADOW_API_KEY": "sk-plain",
    "WHOASKS_SHADOW_API_KEY_EU_WEST": "sk-eu",
    "WHOASKS_SHADOW_API_KEY_LOCL": "sk-typo",
    "WHOASKS_CANDIDATE_API_KEY": "sk-candidate",
}


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    with upstream() as plain, upstream() as eu, upstream() as local:
        flags = "--upstream", f"eu-west={eu.url}", "--upstream", f"local={local.url}"
        folder = tmp_path_factory.mktemp("upstreams")
        with replica(folder, plain.url, policy(), *flags, **KEYS) as proxy:
            yield proxy, {"": plain, "/eu-west": eu, "/local": local}


def keys_in(calls):
    return {call.headers["authorization"].removeprefix("Bearer ") for call in calls}


def test_each_upstream_gets_its_own_shadow_key_or_else_the_callers(three):
    proxy, servers = three
    for prefix in servers:
        url = proxy.url.replace("/v1", f"{prefix}/v1/chat/completions")
        body = {"model": "small", "messages": [{"role": "user", "content": f"Where is {prefix}?"}]}
        proxy.http.post(url, json=body, headers={"authorization": "Bearer sk-caller"})
    proxy.refreshed()
    assert {gap["model"] for gap in proxy.gaps()} == {"small", "small@eu-west", "small@local"}
    used = [keys_in(server.shadows) for server in servers.values()]
    assert used == [{"sk-plain"}, {"sk-eu"}, {"sk-caller"}]
    log = proxy.log.read_text()
    assert "WHOASKS_SHADOW_API_KEY_LOCL" in log and "sk-" not in log


@pytest.mark.parametrize(
    ("sections", "advice"),
    [
        ({"schedule": {"model": "small", "upstream": "eu"}}, "NAME=URL: eu-west, local"),
        ({"schedule": {"model": "small", "upstream": "local"}}, "Set WHOASKS_SHADOW_API_KEY_LOCAL"),
        ({"candidate": {"model": "large"}}, "would be sent to every upstream"),
    ],
)
def test_a_policy_that_leaves_the_upstream_in_doubt_is_refused(three, sections, advice):
    proxy, _ = three
    proxy.reload(policy(**sections))
    wait_for(lambda: advice in proxy.log.read_text())


def test_a_schedule_runs_on_the_upstream_that_it_names(three):
    proxy, servers = three
    for server in servers.values():
        server.calls.clear()
    proxy.reload(policy(schedule={"model": "timed", "upstream": "eu-west", "every": "20s"}))
    wait_for(lambda: proxy.gaps(source="scheduled", model="timed@eu-west"))
    assert [keys_in(server.calls) for server in servers.values()] == [set(), {"sk-eu"}, set()]
