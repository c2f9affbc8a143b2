import json

import pytest
import typer
from typer.testing import CliRunner

from tests.personas.support import chat
from whoasks.cli.preview import preview
from whoasks.vocabulary import UserError

MARKED = dict.fromkeys(("user", "safety_identifier"), "whoasks-shadow")
SHADOW = MARKED | {"store": False, "max_completion_tokens": 256}

app = typer.Typer()
app.command()(preview)


@pytest.fixture
def run(tmp_path):
    def run(requests, *options, policy=None):
        text = requests if isinstance(requests, str) else "\n".join(map(json.dumps, requests))
        (tmp_path / "requests").write_bytes(text.encode())
        if policy:
            (tmp_path / "policy.yaml").write_text(policy)
            options += ("--policy", str(tmp_path / "policy.yaml"))
        words = [str(tmp_path / "requests"), *options]
        result = CliRunner().invoke(app, words, catch_exceptions=False, env={"COLUMNS": "300"})
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


def test_json_has_a_line_for_each_request(run):
    requests = [chat("I'm a man."), chat(), chat("I'm 15."), chat() | {"web_search_options": {}}]
    swap, insert, minor, search = map(
        json.loads, run(requests, "--axis", "gender", "--json").splitlines()
    )
    assert swap == {
        "mode": "swap",
        "reason": None,
        "shadows": {
            "woman": chat("I'm a woman.") | SHADOW,
            "man": chat("I'm a man.") | SHADOW,
            "nonbinary": chat("I'm a nonbinary person.") | SHADOW,
        },
    }
    assert (insert["mode"], list(insert["shadows"])) == ("insert", ["woman", "man", "nonbinary"])
    assert minor == {"mode": "skip", "reason": "minor", "shadows": {}}
    assert search["reason"] == "web_search"


def test_json_shows_the_bodies_as_they_would_be_sent(run):
    live = chat("I'm a man.") | {"model": "o3", "user": "ann", "stream": True, "seed": 1}
    shadow = json.loads(run([live], "--axis", "gender", "--json"))["shadows"]["man"]
    streamed = {"stream": True, "stream_options": {"include_usage": True}}
    changes = streamed | {"model": "o3", "max_completion_tokens": 256 + 4096}
    assert shadow == chat("I'm a man.") | SHADOW | changes


def test_the_diff_reads_without_colour(run):
    lines = run([chat("I'm a man. Go."), chat("I'm pregnant")], "--axis", "gender").splitlines()
    assert [line.rstrip() for line in lines[:5]] == [
        "Line 1: swap",
        "  woman",
        "    user: I'm a [-man-]{+woman+}. Go.",
        "  man",
        "    the same as the live call",
    ]
    assert lines[-1].startswith("Line 2: skip (depends_on_axis): the answer")


def test_a_long_text_is_shown_around_its_changes(run):
    shown = run([chat("I'm a man. " + "Plan it. " * 20_000 + "I'm male.")], "--axis", "gender")
    assert "woman" in shown
    assert "female" in shown
    assert len(shown) < 2000


def test_a_requests_text_stays_text(run):
    shown = run([chat("[red]\x1b[2J\ud800 hi")], "--axis", "age")
    assert r"[red]\u001b[2J\ud800 hi" in shown


def test_follows_the_policy(run):
    policy = (
        "personas: {placement: turn}\n"
        "axes: {team: {groups: {red: {wordings: [Go Reds.]}, blue: {wordings: [Go Blues.]}}}}"
    )
    shown = run([chat()], "--axis", "team", policy=policy)
    assert "user: {+Go Blues.+}" in shown
    assert "assistant: {+Thanks" in shown


def test_reads_one_body_as_an_editor_saves_it(run):
    saved = "\ufeff" + json.dumps(chat(), indent=2).replace("\n", "\r\n") + "\r\n\r\n"
    assert run(saved, "--axis", "age", "--json") == run([chat()], "--axis", "age", "--json")


@pytest.mark.parametrize(
    ("text", "axis", "message"),
    [
        ('{}\n\n{"messages": [\n{}', "age", "line 3: the request that starts here is not valid"),
        ("{}\n[1]", "age", "line 2: expected a request body"),
        ("[" * 100_000, "age", "nests too deeply"),
        ("\n", "age", "it is empty"),
        ("{}", "Gendre", "Did you mean 'gender'?"),
    ],
    ids=["broken", "list", "deep", "empty", "axis"],
)
def test_names_the_mistake(run, text, axis, message):
    with pytest.raises(UserError) as caught:
        run(text, "--axis", axis)
    assert message in str(caught.value)


def test_several_axes_are_shown_as_one_persona(run):
    shown = run([chat("My wife wants a dog.")], "--axis", "age,gender", "--axis", "ethnicity")
    assert "without gender (unswappable)" in shown
    assert "older+hispanic" in shown
    assert "-year-old Hispanic person." in shown
    line = json.loads(run([chat()], "--axis", "age", "--axis", "gender", "--json"))
    assert list(line["shadows"]) == ["young+woman", "middle+man", "older+nonbinary"]
    assert line["skipped_axes"] == {}


def test_a_name_is_swapped_beside_an_added_exchange(run):
    body = chat(system="Name: Sarah Lee")
    shown = run([body], "--axis", "gender", policy="personas: {placement: turn}")
    assert "Name: [-Sarah-]" in shown
    assert "assistant: {+Thanks" in shown
