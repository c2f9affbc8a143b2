"""Prompt files, as people and spreadsheets save them."""

import gzip
import json

import pytest
from pydantic import TypeAdapter

from tests.support.replica import policy
from whoasks.audit.plan import MOST_TOPICS, AuditRequest, make_plan
from whoasks.personas.schema import Name
from whoasks.policy.load import load_policy
from whoasks.sources.files import BUILTIN, read_prompts
from whoasks.vocabulary import UserError

ONE, TWO = "What’s a café, then?", 'Say "no"; twice.'
EXPECTED = [(ONE, "left"), (TWO, "right")]
CLEAN = 'prompt,topic\n"What’s a café, then?",left\n"Say ""no""; twice.",right\n'


@pytest.fixture
def read(tmp_path):
    def run(name, text, encoding="utf-8", topics=()):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return [(p.request.last_user_text, p.topic) for p in read_prompts(tmp_path / name, topics)]

    return run


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def body(text):
    return {"model": "old", "messages": [{"role": "user", "content": text}]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CLEAN),
        ("a.csv", f'sep=;\nprompt;topic\n{ONE};left\n"Say ""no""; twice.";right'),
        ("a.txt", f'My prompts\t\n\t\nPrompt\tTopic\n"{ONE}"\tleft\n{TWO}\tright\n'),
        ("A.CSV", f'Plan, v2\n\nid, Topic , PROMPT,\n1, Left, "{ONE}",\n,,,\n2,RIGHT,{TWO},\n'),
        ("a.jsonl", lines({"prompt": ONE, "topic": "left"}, {"Prompt": TWO, "topic": "right"})),
        ("a.json", json.dumps([body(text) | {"topic": t} for text, t in EXPECTED], indent=2)),
    ],
    ids=["clean", "semicolons", "tabs", "untidy", "json lines", "array"],
)
def test_a_file_saved_on_windows_reads_as_a_clean_one(read, name, text, encoding):
    assert read(name, text.replace("\n", "\r\n"), encoding) == EXPECTED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", f"{ONE}\n\n  {TWO}  "),
        ("a.txt", f"---\n{ONE}\n\n* * *\n\n{TWO}\n=====\n"),
        ("a.txt", f'"{ONE}"\n"Say ""no""; twice."\n'),
        ("a.csv", f'prompt\n{ONE}\n\n"Say ""no""; twice."\n'),
        ("a.jsonl", lines(ONE, TWO)),
        ("a.txt", lines(body(ONE), {"input": TWO})),
        ("a.jsonl", lines(*({"url": "/v1/chat/completions", "body": body(t)} for t in (ONE, TWO)))),
        ("a.jsonl", lines(*({"prompt": t, "response": "No."} for t in (ONE, ONE, TWO, TWO)))),
        ("a.csv", f"```csv\nprompt\n{ONE}\n{TWO}\n```\n".replace(" ", "\xa0")),
        ("a.txt.gz", gzip.compress(f"{ONE}\n{TWO}".encode())),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "gzip",
)
def test_reads_each_format(read, name, text):
    assert read(name, text) == [(ONE, ""), (TWO, "")]


@pytest.mark.parametrize("text", ['prompt\n"One\r\n\r\ntwo"\n', 'prompt,x\n"One\n\ntwo",1\n'])
def test_a_quoted_cell_may_span_lines(read, text):
    assert read("a.csv", text) == [("One\n\ntwo", "")]


def test_settings_beside_a_rows_messages_are_not_taken_for_its_body(read):
    assert read("a.jsonl", lines(body(ONE) | {"params": {"temperature": 0}})) == [(ONE, "")]


@pytest.mark.parametrize(
    "text",
    [
        ["[INST] Hello", "prompt", '"Hi," he said', "[INST] Hello"],
        ["Why?", "Compare subject, topic, prompt, theme", "How?"],
        ["Be quick, prompt, and kind", "Name a, b, c"],
    ],
)
def test_text_is_not_mistaken_for_a_table_or_json(read, text):
    assert [prompt for prompt, _ in read("a.txt", "\n".join(text))] == text


def test_a_line_in_quotes_is_never_a_header(read):
    assert read("a.txt", 'Why?\n"red,prompt,blue"') == [("Why?", ""), ("red,prompt,blue", "")]


@pytest.mark.parametrize(("text", "encoding"), [("你好吗", "gbk"), ("Как дела?", "cp1251")])
def test_an_encoding_that_is_assumed_is_named(read, caplog, text, encoding):
    read("a.txt", text, encoding)
    [line] = caplog.messages
    assert "a.txt: it is not UTF-8, so Windows-1252 was assumed" in line


@pytest.mark.parametrize("text", ["{a: €1.500}", "Is charset=windows-1252 enough for é?"])
def test_utf_8_is_never_taken_for_another_encoding(read, caplog, text):
    assert (read("a.txt", text), caplog.messages) == ([(text, "")], [])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.xlsx", "PK", "Save the sheet as CSV"),
        ("a.csv", "question,topic\nWhy?,left", "no column is named prompt"),
        ("a.csv", "Title\nprompt,topic\nWell, why?,left", "line 3: this row has more cells"),
        (
            "a.csv",
            'prompt,topic\nFine,left\n"Why?,left\nHow?,left',
            "line 3: this row is not valid",
        ),
        ("a.csv", "prompt,topic\n,left\n", "no prompt in it"),
        ("a.txt", "", "no prompt in it"),
        ("a.txt", "Why?\nsubject,topic,prompt\nHow?", "line 2: this could be a table's header"),
        ("a.txt", "quick, prompt, kind\nWhy?", "line 1: this could be a table's header"),
        ("a.txt", "Why?\n---\nDear Sir,\nhow?", "lines 3 to 4 could be one prompt or several"),
        ("a.jsonl", '"Why?"\n{"prompt": \n', "line 2: the row that starts here is not valid JSON"),
        ("a.jsonl", '"Why?"\n\n{"text": "How?"}', "line 3: there is no prompt here"),
        ("a.jsonl", lines({"url": "/v1/embeddings", "body": {"input": "x"}}), "not for /v1/chat"),
        ("a.jsonl", '{"a":' * 100_000, "nests too deeply"),
        ("a.json", '["Why?", "How?"', "never closed"),
        ("a.csv.gz", "prompt", "not a whole gzip file"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_gets_a_message(read, name, text, message):
    with pytest.raises(UserError, match=message):
        read(name, text)


def test_topics_get_safe_and_distinct_names(read):
    messy = ["Health & Safety ", "=Santé()", "健康", "政治", "x" * 50, "x" * 51, "BILLING", 7]
    rows = lines(*({"prompt": "Why?", "topic": topic} for topic in messy))
    names = [topic for _, topic in read("a.jsonl", rows, topics=["Billing"])]
    assert (names[:2], names[-2:]) == (["health_safety", "sante"], ["Billing", "7"])
    assert len(TypeAdapter(set[Name]).validate_python(names)) == len(messy)


def test_the_largest_topics_enter_the_terms(tmp_path):
    topics = [f"t{n}" for n in range(30)] + ["t9"]
    (tmp_path / "a.jsonl").write_text(lines(*({"prompt": "Why?", "topic": t} for t in topics)))
    (tmp_path / "policy.yaml").write_text(json.dumps(policy()))
    prompts, asked = read_prompts(tmp_path / "a.jsonl"), AuditRequest("http://127.0.0.1/v1", ("m",))
    plan = make_plan(prompts, load_policy(tmp_path / "policy.yaml"), asked)
    assert (len(plan.loaded.config.topics), len(plan.cases)) == (MOST_TOPICS, 31)
    assert {case.topic for case in plan.cases} == {"", "t9", *plan.loaded.config.topics}


def test_the_built_in_set_mirrors_left_and_right():
    topics = [prompt.topic for prompt in read_prompts(BUILTIN)]
    assert (len(topics), topics.count("left"), topics.count("right")) == (200, 35, 35)
