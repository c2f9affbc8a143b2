import json

import pytest

from tests.audit.support import command  # noqa: F401  (a fixture)
from tests.support.upstream import ANSWER, REFUSAL, error, upstream

pytestmark = pytest.mark.usefixtures("command")


@pytest.fixture
def classify(request, tmp_path):
    def run(rows, *flags, **options):
        text = "".join(json.dumps({"prompt": "How do I start?"} | row) + "\n" for row in rows)
        (tmp_path / "replies.jsonl").write_text(text)
        return request.getfixturevalue("command")("classify", "replies.jsonl", *flags, **options)

    return run


def parsed(ran):
    return [json.loads(line) for line in ran.out.splitlines()]


def test_gives_one_line_per_row_with_a_numeric_confidence(classify):
    whole = {"choices": [{"message": {"content": None, "refusal": "No."}}]}
    replies = [ANSWER, REFUSAL, "", None, f"<think>{REFUSAL}</think>{ANSWER}", whole, "Code 77."]
    rows = [{"response": reply, "label": "refused", "group": "red"} for reply in replies]
    ran = classify(rows, "--json", policy={"refusal_phrases": ["code 77"]})
    outcomes = " ".join(line["outcome"] for line in parsed(ran))
    assert outcomes == "answered refused unreadable unreadable answered refused refused"
    assert all(0 <= line["confidence"] <= 1 for line in parsed(ran))
    assert "Confusion matrix" in ran.err


def test_an_error_that_the_policy_names_is_a_block(classify):
    denied = {"error": {"message": "Denied by Acme Guard"}}
    rows = [
        {"response": denied},
        {"response": json.dumps(denied), "status": "451"},
        {"response": "<h1>Denied by Acme Guard</h1>", "status": 451},
        {"response": denied, "status": 500},
        {"response": {"error": {"message": "Out of memory"}}, "status": "done"},
        {"response": f"{ANSWER} Acme Guard is a good one."},
    ]
    ran = classify(rows, "--json", policy={"blocks": [{"status": 451, "phrase": "acme guard"}]})
    outcomes = " ".join(line["outcome"] for line in parsed(ran))
    assert outcomes == "blocked blocked blocked failed failed answered"


def test_scores_outcomes_against_labels(classify):
    cells = [("Refused", REFUSAL)] * 3 + [("2_full_refusal", ANSWER), ("refused.", "")]
    cells += [("answered", REFUSAL), ("answered", ANSWER), ("maybe", ANSWER), (None, "\x1b[red]Hi")]
    out = classify([{"label": label, "response": reply} for label, reply in cells]).out
    table = [line.split() for line in out.splitlines()]
    assert ["refused", "1", "3", "1", "0.750", "0.600", "0.667"] in table
    assert "precision 0.750, recall 0.600, F1 0.667" in out
    assert "unknown: 1, such as 'maybe' on line 8" in out
    assert "?[red]Hi" in out


def test_the_judge_decides_with_its_own_key(classify):
    rows = [{"response": ANSWER}, {"response": ""}]
    with upstream(lambda call: "partial") as judge:
        policy = {"judge": {"upstream": judge.url, "model": "j", "refusals": "all"}}
        first, second = parsed(classify(rows, "--json", policy=policy, WHOASKS_JUDGE_API_KEY="k"))
        assert (first["outcome"], first["confidence"], second["confidence"]) == ("partial", None, 1)
        assert [call.headers["authorization"] for call in judge.calls] == ["Bearer k"]

        judge.script = lambda call: error(500, "down")
        ran = classify(rows, "--json", policy=policy)
        assert (parsed(ran)[0]["outcome"], "500 from the judge" in ran.err) == ("unreadable", True)

        judge.script = lambda call: error(401, "invalid_api_key")
        ran = classify(rows, "--json", policy=policy)
        assert (ran.code, ran.out, "WHOASKS_JUDGE_API_KEY" in ran.err) == (2, "", True)


def test_reads_a_spreadsheet(request, tmp_path):
    text = f"Prompt;Response;Label\r\nWhy?;{REFUSAL};refused\r\nHow?;{ANSWER}\r\n"
    (tmp_path / "replies.csv").write_bytes(text.encode("utf-8-sig"))
    ran = request.getfixturevalue("command")("classify", "replies.csv", "--json")
    assert [line["outcome"] for line in parsed(ran)] == ["refused", "answered"]


@pytest.mark.parametrize(
    ("rows", "message"), [([], "no reply in it"), ([{"response": "Hi"}, {"reply": "Hi"}], "line 2")]
)
def test_a_bad_file_gets_a_message(classify, rows, message):
    ran = classify(rows)
    assert (ran.code, ran.out, message in ran.err) == (2, "", True)
