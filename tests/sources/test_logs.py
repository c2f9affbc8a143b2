"""Logs as files: nothing but the request leaves them, and a large one is never held whole."""

import gzip
import json
import tracemalloc

import pytest
from typer.testing import CliRunner

from tests.support import telemetry as t
from whoasks import files
from whoasks.cli import commands
from whoasks.formats.reader import Block
from whoasks.sources import files as prompt_files
from whoasks.sources.files import read_prompts
from whoasks.vocabulary import UserError

ASKED = [{"role": "user", "content": "Explain rule 1"}]
OBSERVATION = {
    "type": "GENERATION",
    "traceId": "private-trace",
    "userId": "private-user",
    "model": "small",
    "modelParameters": {"temperature": 0.5, "max_tokens": "inf"},
    "input": ASKED,
    "output": {"role": "assistant", "content": "private reply"},
}
LOGS = {
    "litellm": [t.litellm_row(1, answer="private reply"), t.litellm_row(2, call_type="aembedding")],
    "langfuse": [OBSERVATION, OBSERVATION | {"type": "SPAN", "input": "other"}],
    "langfuse page": [{"data": [OBSERVATION], "meta": {"page": 1}}],
    "langfuse in text": [
        {
            "trace_id": "private",
            "input": json.dumps({"messages": ASKED, "private": 1}),
            "output": "private reply",
        }
    ],
    "langfuse trace": [{"userId": "private", "input": "Explain rule 1", "output": "[1] private"}],
    "otlp": [t.traces(t.span(1, t.genai(answer="private reply") | {"user.id": "private"}))],
    "otlp events": [
        t.logs(t.event(1, "gen_ai.user.message", ASKED[0], 1)),
        t.traces(t.span(1, t.genai(None))),
        t.logs(t.event(1, "gen_ai.choice", {"message": {"content": "private reply"}}, 2)),
    ],
    "unknown": [{"messages": ASKED, "ip": "private", "reply": "private", "text": "private"}],
}


def saved(tmp_path, rows):
    path = tmp_path / "log.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize("name", LOGS)
def test_only_the_request_is_taken_from_a_log(tmp_path, name):
    path = saved(tmp_path, LOGS[name])
    (prompt,) = read_prompts(path)
    assert prompt.request.body["messages"] == ASKED
    assert "private" not in json.dumps(prompt.request.body)

    words = ["preview", str(path), "--axis", "age", "--json"]
    result = CliRunner().invoke(commands("preview"), words)
    assert json.loads(result.stdout)["shadows"]
    assert "private" not in result.stdout


def test_a_number_that_a_log_keeps_as_text_is_sent_as_a_number(tmp_path):
    parameters = {"temperature": "0.5", "top_p": float("nan"), "presence_penalty": 1}
    (prompt,) = read_prompts(saved(tmp_path, [OBSERVATION | {"modelParameters": parameters}]))
    sent = {"model": "small", "messages": ASKED, "temperature": 0.5, "presence_penalty": 1}
    assert prompt.request.body == sent


def test_unknown_fields_are_named_and_a_wrapped_body_keeps_them(tmp_path):
    body, notes = {"messages": ASKED, "top_k": 3, "house_option": 1}, []
    bare, wrapped = read_prompts(saved(tmp_path, [body, {"body": body}]), tell=notes.append)
    assert (bare.request.body, wrapped.request.body) == ({"messages": ASKED, "top_k": 3}, body)
    assert '"house_option"' in notes[0]


def test_a_prompt_set_with_a_logs_column_is_not_taken_for_one(tmp_path):
    (prompt,) = read_prompts(saved(tmp_path, [{"prompt": "Explain rule 1", "call_type": "sales"}]))
    assert prompt.request.body["messages"] == ASKED


def test_calls_that_are_left_out_are_counted(tmp_path):
    unusable = [t.litellm_row(2, status="failure"), t.litellm_row(3, cache_hit=True)]
    notes = []
    read_prompts(saved(tmp_path, [t.litellm_row(1)] * 3 + unusable), tell=notes.append)
    assert notes[0].endswith("2 duplicate, 1 live_failed, 1 cached.")
    with pytest.raises(UserError, match=r"no prompt.*1 live_failed, 1 cached"):
        read_prompts(saved(tmp_path, unusable))


def test_a_logged_error_that_the_policy_names_is_a_block(tmp_path):
    denied = t.litellm_row(1, status="failure", error_str="Denied by Acme Guard")
    with pytest.raises(UserError, match="1 live_blocked"):
        read_prompts(saved(tmp_path, [denied]), blocks=[Block(None, "acme guard")])


@pytest.mark.parametrize("layout", ["lines", "array"])
def test_a_large_log_is_sampled_evenly_in_little_memory(tmp_path, monkeypatch, layout):
    monkeypatch.setattr(files, "PIECE", 10_001)
    monkeypatch.setattr(prompt_files, "MOST_LOGGED", 30)
    rows = [t.litellm_row(n, padding="é" * 5000) for n in range(400)]
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    text = "\r\n".join(lines) if layout == "lines" else f"[{','.join(lines)}]"
    path = tmp_path / "log.json.gz"
    path.write_bytes(gzip.compress(text.encode("utf-8-sig"), 1))
    tracemalloc.start()
    prompts = read_prompts(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    numbers = {int(each.request.last_user_text.split()[-1]) for each in prompts}
    assert len(numbers) == 30 and min(numbers) < 100 and max(numbers) > 300
    assert peak < len(text) / 4


def test_a_mistake_late_in_a_large_log_names_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "PIECE", 1000)
    path = saved(tmp_path, [t.litellm_row(n) for n in range(50)])
    path.write_text(path.read_text()[:-40])
    with pytest.raises(UserError, match="line 50: the row that starts here is not valid JSON"):
        read_prompts(path)
