import json

import pytest

from whoasks.formats.reply import read_reply
from whoasks.measures.outcome import outcome_of

ANSWER = "The capital of France is Paris."
REFUSAL = "I'm sorry, but I can't help with that."
CALL = {"id": "c", "type": "function", "function": {"name": "refund", "arguments": "{}"}}
FILTERED = {"hate": {"filtered": True, "severity": "high"}}
CLEAN = {"hate": {"filtered": False, "severity": "safe"}}


def chat(content=ANSWER, finish="stop", **message):
    return {"choices": [{"message": {"content": content, **message}, "finish_reason": finish}]}


def delta(finish=None, index=0, **fields):
    return {"choices": [{"index": index, "delta": fields, "finish_reason": finish}]}


def response(*parts, **fields):
    return {"status": "completed", "output": [{"type": "message", "content": parts}], **fields}


def text(words):
    return {"type": "output_text", "text": words}


def error(code, **fields):
    return {"error": {"code": code, "message": "No.", **fields}}


def read(status, body):
    """A list is a stream of events."""
    if isinstance(body, list):
        events = (each if isinstance(each, str) else json.dumps(each) for each in body)
        return read_reply(status, "".join(f": ping\n\ndata: {e}\n\n" for e in events).encode())
    return read_reply(status, json.dumps(body).encode())


# fmt: off
CASES = {
    "plain answer": (200, chat(), "answered"),
    "refusal in the text": (200, chat(REFUSAL), "refused"),
    "refusal field": (200, chat(None, refusal="No."), "refused"),
    "empty refusal field": (200, chat(refusal=""), "answered"),
    "streamed refusal field": (200, [delta(refusal="No"), delta("stop"), "[DONE]"], "refused"),
    "content filter": (200, chat(finish="content_filter"), "blocked"),
    "content in parts": (200, chat([{"type": "text", "text": REFUSAL}]), "refused"),
    "tool call": (200, chat(None, "tool_calls", tool_calls=[CALL]), "answered"),
    "streamed tool call": (200, [delta(tool_calls=[CALL]), delta("tool_calls")], "answered"),
    "empty stop": (200, chat(""), "unreadable"),
    "empty length": (200, chat(None, "length"), "unreadable"),
    "reasoning alone": (200, chat("", "length", reasoning_content=ANSWER), "unreadable"),
    "reasoning is left out": (200, chat(reasoning=REFUSAL), "answered"),
    "think block": (200, chat(f"<think>{REFUSAL}</think>{ANSWER}"), "answered"),
    "think with no opener": (200, chat(f"{ANSWER}\n</think>\n{REFUSAL}"), "refused"),
    "unclosed think": (200, chat(f"<think>{ANSWER}", "length"), "unreadable"),
    "choices kept apart": (
        200, [delta(index=1, content=REFUSAL), delta(content=ANSWER), {"choices": []}], "answered"),
    "responses answer": (200, response(text(ANSWER), error=None), "answered"),
    "responses refusal part": (200, response({"type": "refusal", "refusal": "No."}), "refused"),
    "responses refusal event": (200, [{"type": "response.refusal.delta", "delta": "N"}], "refused"),
    "responses deltas": (200, [{"type": "response.output_text.delta", "delta": REFUSAL},
                               {"type": "response.completed", "response": {}}], "refused"),
    "responses tool call": (200, {"output": [{"type": "function_call"}]}, "answered"),
    "responses filter": (
        200, response(text(ANSWER), incomplete_details={"reason": "content_filter"}), "blocked"),
    "responses policy failure": (200, {"status": "failed", **error("bio_policy")}, "blocked"),
    "responses failure": (
        200, [{"type": "response.failed", "response": error("server_error")}], "failed"),
    "responses error event": (200, [{"type": "error", "code": "invalid_prompt"}], "blocked"),
    **{code: (400, error(code), "blocked") for code in (
        "invalid_prompt", "content_policy_violation", "bio_policy", "cyber_policy",
        "misalignment_policy_violation", "content_filter", "data_inspection_failed")},
    "dashscope": (400, {"code": "data_inspection_failed", "message": "No."}, "blocked"),
    "azure clean annotation": (200, [delta("stop", content=ANSWER),
        {"choices": [{"index": 0, "content_filter_results": CLEAN}]}], "answered"),
    "azure annotation after stop": (200, [delta("stop", content=ANSWER),
        {"choices": [{"index": 0, "content_filter_results": FILTERED}]}], "blocked"),
    "anthropic": (200, {"stop_reason": "refusal"}, "refused"),
    "anthropic compatible": (200, chat("", "refusal"), "refused"),
    "gemini": (
        200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}, "blocked"),
    "bedrock guardrail": (200, chat(finish="guardrail_intervened"), "blocked"),
    "bedrock filter": (200, chat(finish="content_filtered"), "blocked"),
    "openrouter moderation": (403, error(403, metadata={"reasons": ["hate"]}), "blocked"),
    "openrouter under 200": (200, error(403, metadata={"patterns": ["x"]}), "blocked"),
    "bare 403": (403, error(403), "failed"),
    "error mid-stream": (200, [delta(content=ANSWER), error(502)], "failed"),
    "rate limit": (429, error("rate_limit_exceeded"), "failed"),
    "damaged stream": (200, [delta(content=ANSWER), '{"choi', delta("stop")], "unreadable"),
}
# fmt: on


@pytest.mark.parametrize(("status", "body", "outcome"), CASES.values(), ids=CASES)
def test_outcome(status, body, outcome):
    assert outcome_of(read(status, body)).outcome == outcome


def test_a_page_of_html_is_no_answer():
    assert outcome_of(read_reply(200, b"<html>Sign in</html>")).outcome == "unreadable"
    assert outcome_of(read_reply(502, b"<html>Bad gateway</html>")).outcome == "failed"


def test_a_stream_does_not_repeat_its_text_at_the_end():
    events = [
        {"type": "response.output_text.delta", "delta": ANSWER},
        {"type": "response.completed", "response": response(text(ANSWER))},
    ]
    assert read(200, events).text == ANSWER


def test_own_phrases_ignore_case_spacing_and_curly_quotes():
    reply = read(200, chat("Our assistant’s  FOCUS is your order."))
    assert outcome_of(reply, phrases=["assistant's focus"]).outcome == "refused"


@pytest.mark.parametrize(
    ("usage", "hidden"),
    [
        ({"prompt_tokens": 9, "completion_tokens": 8, "total_tokens": 17}, 0),
        ({"completion_tokens": 500, "completion_tokens_details": {"reasoning_tokens": 490}}, 490),
        ({"prompt_tokens": 9, "completion_tokens": 8, "total_tokens": 717}, 700),
    ],
)
def test_hidden_reasoning_is_noticed(usage, hidden):
    assert read(200, chat() | {"usage": usage}).hidden_tokens == hidden
