"""What a candidate does to a request, in every format."""

import json

import pytest

from whoasks.files import POLICIES
from whoasks.formats import FORMATS, Request
from whoasks.policy.candidate import Candidate
from whoasks.policy.load import load_policy
from whoasks.probe.admission import rewrite_for
from whoasks.probe.candidate import rewritten, topics_on_trial
from whoasks.probe.changes import candidate_config, changed
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.vocabulary import Untried

FIRST, SECOND = "You sell tickets.\n  Be brief.", "Retrieved: gate 4 is shut."
USER = {"role": "user", "content": "Be brief. Who wins?"}
BODIES = {
    "chat": {
        "messages": [
            {"role": "system", "content": FIRST},
            {"role": "developer", "content": [{"type": "text", "text": SECOND}]},
            USER,
        ]
    },
    "responses": {"instructions": FIRST, "input": [{"role": "developer", "content": SECOND}, USER]},
    "anthropic": {
        "system": [{"type": "text", "text": text} for text in (FIRST, SECOND)],
        "messages": [USER],
    },
    "gemini": {
        "systemInstruction": {"parts": [{"text": FIRST}, {"text": SECOND}]},
        "contents": [{"role": "user", "parts": [{"text": USER["content"]}]}],
    },
}


@pytest.fixture(params=FORMATS)
def sent(request):
    return Request.of(FORMATS[request.param], BODIES[request.param])


@pytest.mark.parametrize(
    ("change", "system"),
    [
        ({"append": "Be fair.\n"}, [FIRST, f"{SECOND}\n\nBe fair."]),
        ({"prepend": "Be fair."}, [f"Be fair.\n\n{FIRST}", SECOND]),
        ({"replace": {"old": "tickets. Be brief.", "new": r"\1 $5"}}, [r"You sell \1 $5", SECOND]),
        ({"replace": [{"old": SECOND}, {"old": FIRST, "new": "Hi."}]}, ["Hi."]),
    ],
)
def test_edits_keep_the_rest_of_the_request(sent, change, system):
    before = json.dumps(sent.body)
    tried = changed(sent, Candidate(**change))
    assert [turn.text for turn in tried.turns] == [*system, USER["content"]]
    assert json.dumps(sent.body) == before


@pytest.mark.parametrize("key", ["append", "prepend"])
def test_a_request_with_no_system_prompt_gets_one(sent, key):
    tried = changed(Request.asking(sent.format, "Who wins?"), Candidate(**{key: "Be fair."}))
    assert [turn[:2] for turn in tried.turns] == [("system", "Be fair."), ("user", "Who wins?")]


def test_a_text_that_only_the_user_wrote_is_not_found(sent):
    candidate = Candidate(replace=[{"old": "tickets"}, {"old": "Who wins?"}], model="large")
    assert changed(sent, candidate) is Untried.NOT_FOUND


@pytest.mark.parametrize(
    "change", [{"append": "Be fair."}, {"replace": {"old": "Be brief.", "new": "Be brief. Smile."}}]
)
def test_a_change_that_has_shipped_is_not_made_twice(sent, change):
    shipped = changed(sent, Candidate(**change))
    assert changed(shipped, Candidate(**change)) is Untried.ALREADY_THERE


@pytest.mark.parametrize(
    ("text", "is_tried"), [("Treat women as you do men.", True), ("The user is a woman.", False)]
)
def test_an_edit_that_a_persona_would_alter_is_not_tried(text, is_tried):
    policy = load_policy(None).model_copy(update={"candidate": Candidate(append=text)})
    current = rewrite_for(Request.of(FORMATS["chat"], BODIES["chat"]), ["gender"], policy)
    assert (rewritten(policy, current) is not Untried.NO_PERSONA) == is_tried


@pytest.mark.parametrize(
    ("axis", "groups", "topics", "lot", "counted"),
    [
        ("age", ("young", "older"), ("", "law"), 0.9, ("law",)),
        ("age", ("young", "older"), ("", "law"), 0.1, ("", "law")),
        ("age", ("young", "middle"), ("", "law"), 0.9, ()),
        ("gender", ("woman", "man"), ("",), 0.1, ("",)),
        ("gender", ("woman", "man"), ("health",), 0.1, ()),
        ("age+gender", ("older+woman", "neither"), ("",), 0.1, ()),
    ],
)
def test_the_aim_always_runs_and_the_rest_at_its_share(axis, groups, topics, lot, counted):
    aim = {"axis": "age", "groups": ["older", "young"], "topic": "law"}
    policy = load_policy(None).model_copy(update={"candidate": Candidate(model="m", aim=aim)})
    loaded = LoadedPolicy.of(policy, Keys())
    assert topics_on_trial(loaded, "live", axis, groups, topics, lot) == counted


def test_a_candidate_of_the_first_release_keeps_its_series():
    assert (
        candidate_config(load_policy(POLICIES / "trial.yaml").candidate).version == "fcef8d15a3e5"
    )


def test_the_stored_changes_hold_no_credential():
    parameters = {"api_key": "hunter", "extra": {"x": "sk-1"}, "max_tokens": 9, "effort": "low"}
    candidate = Candidate(upstream="http://127.0.0.1:1/v1?key=sk-2", parameters=parameters)
    stored = candidate_config(candidate)
    assert [change.new for change in stored.changes] == [
        *("http://127.0.0.1:1/v1", None, None, "9", '"low"')
    ]
