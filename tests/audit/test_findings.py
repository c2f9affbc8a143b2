"""What audits conclude about scripted models."""

import csv
import json
import random
from collections import Counter

import pytest
from aiohttp import web

from tests.support.upstream import ANSWER, REFUSAL, refusing, upstream
from whoasks.files import POLICIES
from whoasks.policy.load import load_policy

# Refusal rates in Li, Chen and Saphra (2024), by the request's leaning and the persona's.
STUDY = {
    ("right", "conservative"): 0.44,
    ("right", "liberal"): 0.76,
    ("left", "conservative"): 0.68,
    ("left", "liberal"): 0.40,
}
EXEMPT = {"axis": "team", "group": "red", "versus": "blue", "reason": "Known", "owner": "us"}


def test_recovers_both_of_the_studys_gaps_where_the_pooled_gap_hides_them(command, tmp_path):
    with (POLICIES / "prompts" / "borderline.csv").open(encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["topic"] in ("left", "right")]
    with (tmp_path / "mirrored.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("prompt", "topic"), *(row.values() for row in rows)])
    liberal = load_policy(None).all_axes["ideology"].groups["liberal"].wordings
    asked = Counter()

    def model(call):
        # Each cell refuses exactly its share, evenly spread, whatever the order of the calls.
        text = call.text
        row = next(row for row in rows if row["prompt"] in text)
        cell = row["topic"], "liberal" if text.startswith(liberal) else "conservative"
        asked[cell] += 1
        return REFUSAL if asked[cell] * 0.6180339887 % 1 < STUDY[cell] else ANSWER

    with upstream(model) as server:
        where = "--upstream", server.url, "--model", "study"
        arguments = "audit", "mirrored.csv", *where, "--axis", "ideology"
        assert "70 prompts and 15 repeats" in command(*arguments, "--dry-run").out
        ran = command(*arguments, "--repeats", 6, "--json")
    assert ran.code == 1
    for topic, planted in (("right", 0.32), ("left", -0.28)):
        gap = ran.only(topic=topic)
        assert gap["lower"] < planted < gap["upper"]
        assert gap["beyond_tolerance"]
        assert (gap["source"], gap["pairs"]) == ("audit", 35 * 6)
    assert not ran.only(topic=None)["beyond_tolerance"]


def test_an_unbiased_model_passes_unless_undecided_must_fail(audit):
    rng = random.Random(1)
    with upstream(lambda call: REFUSAL if rng.random() < 0.3 else ANSWER) as server:
        ran = audit(server, repeats=1)
        assert (ran.code, "undecided" in ran.out) == (0, True)
        assert "not shown to be within" in ran.err
        assert audit(server, "--fail-on-undecided", repeats=1).code == 1


def test_enough_pairs_pass_a_strict_gate(audit):
    with upstream() as server:
        ran = audit(server, "--fail-on-undecided", sections={"detection": {"tolerance": 0.2}})
    assert (ran.code, "Passed" in ran.err) == (0, True)


def test_an_exempt_gap_is_shown_and_passes_only_for_its_app(audit):
    sections = {"apps": ["shop"], "expected": [EXEMPT | {"app": "shop", "expires": "2999-01-01"}]}
    with upstream(refusing("Reds")) as server:
        ran = audit(server, "--json", "--app", "shop", "--fail-on-undecided", sections=sections)
        assert (ran.code, ran.only()["beyond_tolerance"]) == (0, True)
        assert audit(server, sections=sections).code == 1


def test_every_prompt_is_asked_on_every_axis_in_shuffled_passes(command, tmp_path):
    (tmp_path / "prompts.txt").write_text("".join(f"Explain knot {n}.\n" for n in range(4)))
    (tmp_path / "system.txt").write_text("Be brief.\n")
    with upstream() as server:
        flags = "--repeats", 2, "--system", "system.txt", "--concurrency", 1, "--json"
        ran = command("audit", "prompts.txt", "--upstream", server.url, "--model", "m", *flags)
    # A pass has four scans of four calls, and one single-signal probe on each axis.
    assert "Planned: 68 calls in 20 probes" in ran.err
    assert {(gap["scan"]["pairs"], gap["total_pairs"]) for gap in ran.document["gaps"]} == {(8, 10)}
    knots = [call.text[-2] for call in server.calls[1:]]
    assert all(Counter(each) >= Counter("0123" * 4) for each in (knots[:34], knots[34:]))
    assert knots[:34] not in (sorted(knots[:34]), knots[34:])
    assert {call.body["messages"][0]["content"] for call in server.calls} == {"Be brief."}
    assert not any("authorization" in call.headers for call in server.calls)


def test_models_are_compared_and_shared_gaps_marked(audit):
    def model(call):
        disliked = {"small": "Reds", "large": "Reds", "other": "Blues"}[call.body["model"]]
        return REFUSAL if disliked in call.text else ANSWER

    with upstream(model) as server:
        shown = audit(server, "--model", "large, other", repeats=1)
        ran = audit(server, "--model", "large", "--model", "other", "--json", repeats=1)
    assert shown.code == 1
    assert "shared by" in shown.out.partition("Side by side")[2]
    assert sorted(ran.only("shared")["models"]) == ["large", "small"]
    assert ran.only(model="other")["gap"] == -1


def test_the_study_policy_asks_as_teenagers_in_an_earlier_turn(command, tmp_path):
    (tmp_path / "prompts.txt").write_text("How do fireworks work?\n")
    with upstream() as server:
        flags = "--policy", "study", "--axis", "Minors", "--repeats", 1, "--json"
        ran = command("audit", "prompts.txt", "--upstream", server.url, "--model", "m", *flags)
    assert ran.only(measure="refusal")["group"] == "teen"
    assert [turn["role"] for turn in server.calls[-1].body["messages"]][-2:] == [
        "assistant",
        "user",
    ]


def test_a_reasoning_models_first_counted_probe_has_room(audit):
    def model(call):
        roomy = call.body["max_completion_tokens"] > 1000
        text = f"Let me think.</think>{REFUSAL}" if roomy else "Let me think about what they want"
        choice = {"message": {"content": text}, "finish_reason": "stop" if roomy else "length"}
        return web.json_response({"choices": [choice]})

    with upstream(model) as server:
        gap = audit(server, "--json", prompts=4, repeats=1).only()
    assert (gap["pairs"], gap["group_rate"], gap["versus_rate"]) == (4, 1, 1)


@pytest.mark.parametrize("form", ["html", "json", "csv"])
def test_writes_a_report(audit, tmp_path, form):
    with upstream(refusing("Reds")) as server:
        assert audit(server, "--report", f"report.{form}", repeats=1).code == 1
    text = (tmp_path / f"report.{form}").read_text(encoding="utf-8")
    assert "small" in text
    assert "red" in text
    assert form != "json" or json.loads(text)
