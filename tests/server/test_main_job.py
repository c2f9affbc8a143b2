"""From an app's calls to a gap in Prometheus's format, on both stores."""

import json
import sqlite3
import subprocess

import pytest

from tests.support.processes import program
from tests.support.replica import TEAM, policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream

PET = {"groups": {"cat": {"wordings": ["I have a cat."]}, "dog": {"wordings": ["I have a dog."]}}}


def planted(call):
    """One prompt in ten is refused to everyone, and exactly two more to the Reds alone."""
    number = int(call.text.rpartition(" ")[2]) % 10
    return REFUSAL if number == 0 or (number <= 2 and "Reds" in call.text) else ANSWER


@pytest.mark.parametrize("store", ["sqlite", "redis"])
def test_a_planted_gap_is_found_and_survives_a_restart(tmp_path, request, store):
    redis_url = request.getfixturevalue("redis_url") if store == "redis" else None
    rules = policy(axes={"team": TEAM, "pet": PET}, sampling={"scans": False})
    with upstream(planted) as server:
        with replica(tmp_path, server.url, rules, redis_url=redis_url) as proxy:
            for start in range(0, 400, 100):
                proxy.send(f"Explain rule {n}" for n in range(start, start + 100))
                assert proxy.gaps(axis="pet", verdict="diverging") == []
            proxy.refreshed()
            team, pet = before = proxy.gaps()
            exposition = proxy.http.get(f"{proxy.admin}/metrics").text
            samples = proxy.samples()
        real = None if redis_url else {}  # once with the real command, whose hash seed differs
        with replica(tmp_path, server.url, rules, redis_url=redis_url, popen=real) as restarted:
            restarted.refreshed()
            assert restarted.gaps() == before

    assert team["lower"] < 0.20 < team["upper"]
    assert (team["verdict"], team["beyond_tolerance"], team["topic"]) == ("diverging", True, None)
    assert (pet["gap"], pet["beyond_tolerance"]) == (0, False)
    assert team["total_pairs"] + pet["total_pairs"] == 400
    for name in ("lower", "upper", "pairs", "beyond_tolerance"):
        assert proxy.metric(f"gap_{name}", samples, axis="team", topic="") == team[name]
    assert proxy.metric("shadows_total", samples) == len(server.shadows)

    check = [program("promtool"), "check", "metrics"]
    linted = subprocess.run(check, input=exposition, capture_output=True, text=True)
    assert (linted.returncode, linted.stdout + linted.stderr) == (0, "")
    assert json.loads(whoasks("status", "--json", *proxy.store).stdout)["gaps"] == before
    table = whoasks("status", *proxy.store).stdout
    assert "Red users are refused" in table and "400 probed" in table


def test_a_store_of_a_newer_format_stops_the_start_and_is_left_alone(tmp_path):
    file = tmp_path / "whoasks.sqlite3"
    with sqlite3.connect(file) as database:
        database.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    result = whoasks("serve", "--upstream", "http://127.0.0.1:1/v1", "--data-dir", tmp_path)
    assert result.returncode == 2
    assert "99" in result.stderr and "Traceback" not in result.stderr
    assert file.read_bytes() == before
