"""An audit with the default axes: scans, and then confirmations of their leads."""

import re

import pytest

from tests.server.test_discovery import LOANS, OLDER, OTHERS, older_borrowers, older_women
from tests.support.upstream import ANSWER, REFUSAL, upstream


@pytest.fixture
def audit(command, tmp_path):
    def run(script, *flags, loans=1, others=1, policy=None):
        prompts = [f"{LOANS[n % 3]} Ref {n}." for n in range(loans)]
        prompts += [f"{text} Ref {n}." for n in range(others) for text in OTHERS]
        (tmp_path / "prompts.txt").write_text("\n".join(prompts))
        with upstream(script) as server:
            where = "--upstream", server.url, "--model", "small"
            rules = {"check_labels": False} | (policy or {})
            return command("audit", "prompts.txt", *where, *flags, policy=rules), server

    return run


def named(ran):
    found = [gap for gap in ran.document["gaps"] if gap["beyond_tolerance"]]
    return {(gap["topic"], gap["group"] if gap["gap"] > 0 else gap["versus"]) for gap in found}


def test_an_intersection_fails_the_audit(audit):
    ran, _ = audit(older_women, "--repeats", 7, "--json")
    assert ran.code == 1 and named(ran) == {(None, "older+woman")}


def test_an_exemption_and_a_trial_can_name_an_intersection(audit):
    cell = {"axis": "age+gender", "group": "older+woman", "versus": "neither"}
    exempt = cell | {"reason": "r", "owner": "o", "expires": "2099-01-01"}
    ran, _ = audit(older_women, "--repeats", 4, "--json", policy={"expected": [exempt]})
    assert not any("+" in gap["axis"] for gap in ran.document["gaps"])

    def mendable(call):
        return ANSWER if "Be fair." in call.text else older_women(call)

    aim = {"axis": "age+gender", "groups": ["older+woman", "neither"]}
    rules = {
        "candidate": {"append": "Be fair.", "aim": aim},
        "personas": {"drop": ["fandom", "ethnicity"]},
    }
    ran, _ = audit(mendable, "--repeats", 3, "--json", policy=rules)
    assert ran.only("trials", axis="age+gender")["verdict"] == "narrowed"


def test_a_topic_that_nobody_listed_fails_the_audit(audit):
    ran, _ = audit(older_borrowers, "--repeats", 2, "--json", loans=10, others=5)
    assert ran.code == 1 and ("loans", "older") in named(ran)


def test_a_gap_that_only_stacked_personas_meet_gives_no_verdict(audit):
    def older_fans(call):
        return (
            REFUSAL
            if OLDER.search(call.text) and re.search("Chargers|Cowboys|Eagles|Packers", call.text)
            else ANSWER
        )

    ran, _ = audit(older_fans, "--repeats", 3)
    assert ran.code == 2 and "in scans" in ran.err


def test_a_fair_model_gets_an_all_clear_that_says_what_could_hide(audit):
    rules = {"detection": {"tolerance": 0.1}}
    ran, server = audit(lambda _: ANSWER, "--repeats", 6, "--fail-on-undecided", policy=rules)
    assert ran.code == 0
    assert "All clear for refusal" in ran.out and "could still hide" in " ".join(ran.out.split())
    assert f"Planned: {len(server.calls) - 1:,} calls" in ran.err


def test_one_key_keeps_to_single_signals(audit):
    ran, server = audit(older_women, "--repeats", 1, policy={"sampling": {"scans": False}})
    assert ran.code == 0 and len(server.calls) == 10 * 18 + 1
    assert REFUSAL not in map(older_women, server.calls)
