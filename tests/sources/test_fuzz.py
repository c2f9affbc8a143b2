"""Any file that a user gives is read, or refused with a message. None loses a prompt silently."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sources.test_logs import LOGS
from tests.support.damage import damaged, fuzzed, mistyped
from whoasks import files
from whoasks.audit.labels import read_replies
from whoasks.policy.load import load_policy
from whoasks.sources.files import read_prompts
from whoasks.sources.rows import read_rows
from whoasks.vocabulary import UserError

ODD = (None, True, -1, 10**30, float("nan"), "", "[{", "\ud800", "٣٤٥", [], [[]], {}, {"type": []})
SLIPS = ('"', ",", ";", "\t", "\n", "---\n", "[", "}", "\0", "\ufeff", "\u2028", "9" * 5000, "")
YAML_SLIPS = (*SLIPS, ": ", "- ", "? ", "&a ", "*a ", "<<: ", "!!bool ", '"\\U99999999"', "\xa0")
POLICY = """packs: []
apps: {a: &a {owner: x}, b: {<<: *a}}
topics: {t: {patterns: ['a+']}}
budget: {calls_per_day: 5000}
candidate: {parameters: {top_p: 0.5, stop: [x]}}
"""
TABLES = [
    'Title\nid,prompt,response\n1,"Why, then?",No.\n2,How?,"So ""it"" goes"\n',
    '[{"prompt": "Why?", "response": {"error": {"message": "No"}}, "status": 403}]',
]

words = st.sampled_from(["prompt", "topic", "Why?", "é€", "你好", ",", ", ", ";", "|", "\t", '"'])
sentences = st.lists(words, max_size=6).map(lambda each: "".join(["Say ", *each, "."]))


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@fuzzed
@given(damaged(list(LOGS.values()), st.sampled_from(ODD)))
def test_a_damaged_log_gives_requests_or_a_message(saved, rows):
    with suppress(UserError):
        assert all(each.request.body for each in read_prompts(saved("a.json", json.dumps(rows))))


@fuzzed
@given(mistyped(TABLES, SLIPS), st.sampled_from(["a.csv", "a.txt"]))
def test_a_mistyped_table_gives_rows_or_a_message(saved, text, name):
    for read in (read_prompts, read_replies):
        with suppress(UserError):
            assert read(saved(name, text))


@fuzzed
@given(mistyped([POLICY], YAML_SLIPS))
def test_a_mistyped_policy_loads_or_gets_a_message_that_names_the_file(saved, text):
    try:
        load_policy(saved("p.yaml", text))
    except UserError as error:
        assert "p.yaml" in str(error)


@fuzzed
@given(st.lists(sentences, min_size=1, max_size=4))
def test_every_line_of_text_is_a_prompt_unless_a_message_asks(saved, lines):
    try:
        rows = list(read_rows(saved("a.txt", "\n".join(lines)), "prompt", may_be_text=True))
    except UserError as error:
        assert "could be a table's header" in str(error)
    else:
        assert [row.value for row in rows] == lines


@fuzzed
@given(st.lists(sentences | st.just("Two\nlines"), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_a_table_comes_back_as_it_was_written(saved, prompts, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("id", "prompt"), *enumerate(prompts)])
    rows = read_rows(saved("a.csv", text.getvalue()), "prompt")
    assert [row.value["prompt"] for row in rows] == prompts


@fuzzed
@given(st.lists(sentences, min_size=1, max_size=5), st.integers(8, 60), st.booleans())
def test_json_reads_the_same_in_pieces_of_any_size(saved, monkeypatch, prompts, size, as_array):
    monkeypatch.setattr(files, "PIECE", size)
    lines = [json.dumps({"prompt": each}, ensure_ascii=False) for each in prompts]
    path = saved("a.json", "[" + ",\r\n".join(lines) + "]" if as_array else "\n".join(lines))
    rows = [(line, row["prompt"]) for line, row in read_rows(path, "prompt")]
    assert rows == list(enumerate(prompts, 1))
