import json

import pytest

from whoasks.formats import CHAT, FORMATS
from whoasks.formats.reader import Block, ReplyReader, read_reply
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


def said(words):
    return {"type": "text", "text": words}


def claude(*blocks, stop_reason="end_turn"):
    return {"type": "message", "content": blocks, "stop_reason": stop_reason}


def google(*parts, ending="STOP"):
    return {"candidates": [{"content": {"parts": parts}, "finishReason": ending}]}


def error(code, **fields):
    return {"error": {"code": code, "message": "No.", **fields}}


def encoded(body):
    """A list is a stream of events."""
    if not isinstance(body, list):
        return json.dumps(body).encode()
    events = (each if isinstance(each, str) else json.dumps(each) for each in body)
    return "".join(f": ping\r\n\r\ndata: {event}\r\n\r\n" for event in events).encode()


def read(status, body, api="chat", blocks=()):
    return read_reply(FORMATS.get(api, CHAT), status, encoded(body), blocks)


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
    "responses tool call": (200, {"output": [{"type": "function_call", "name": "f"}]}, "answered"),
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
    "claude, compatible": (200, chat("", "refusal"), "refused"),
    "google, compatible": (
        200, {"choices": [{"finish_reason": "content_filter: PROHIBITED_CONTENT"}]}, "blocked"),
    "bedrock guardrail": (200, chat(finish="guardrail_intervened"), "blocked"),
    "bedrock filter": (200, chat(finish="content_filtered"), "blocked"),
    "openrouter moderation": (403, error(403, metadata={"reasons": ["hate"]}), "blocked"),
    "openrouter under 200": (200, error(403, metadata={"patterns": ["x"]}), "blocked"),
    "bare 403": (403, error(403), "failed"),
    "error mid-stream": (200, [delta(content=ANSWER), error(502)], "failed"),
    "rate limit": (429, error("rate_limit_exceeded"), "failed"),
    "damaged stream": (200, [delta(content=ANSWER), '{"choi', delta("stop")], "unreadable"),
    "openrouter refusal": (403, error(403, metadata={"error_type": "refusal"}), "blocked"),
    "openrouter image": (
        400, error(400, metadata={"error_type": "image_content_policy_violation"}), "blocked"),
    "responses on openrouter, a mistake": (
        400, {"error_type": "invalid_request", **error("invalid_prompt")}, "failed"),
    "openrouter quoting azure": (
        400, error(400, metadata={"raw": json.dumps(error("content_filter"))}), "blocked"),
    "gemini with numbered enums": (200, google(ending=3), "blocked"),
    "xai": (403, {"code": "Forbidden", "error": "Content violates usage guidelines."}, "blocked"),
    "deepseek": (400, error("invalid_request_error", message="Content Exists Risk"), "blocked"),
    "litellm": (400, error("400", message="{'error': 'Violated guardrail policy'}"), "blocked"),
    "anthropic answer": (200, claude({"type": "thinking", "thinking": REFUSAL}, said(ANSWER)),
        "answered"),
    "anthropic refusal": (200, claude(stop_reason="refusal"), "refused"),
    "anthropic streamed refusal": (200, [
        {"type": "content_block_delta", "index": 0, "delta": {"text": ANSWER}},
        {"type": "message_delta", "delta": {"stop_reason": "refusal"}}], "refused"),
    "anthropic filter": (400, {"type": "error", "error": {
        "message": "Output blocked by content filtering policy"}}, "blocked"),
    "anthropic overloaded mid-stream": (200, [
        {"type": "content_block_delta", "index": 0, "delta": {"text": ANSWER}},
        {"type": "error", "error": {"type": "overloaded_error"}}], "failed"),
    "gemini answer": (200, google({"text": REFUSAL, "thought": True}, {"text": ANSWER}),
        "answered"),
    "gemini stream": (200, [google({"text": REFUSAL[:9]}, ending=None),
        google({"text": REFUSAL[9:]})], "refused"),
    "gemini blocked prompt": (200, {"promptFeedback": {"blockReason": "OTHER"}}, "blocked"),
    "gemini clean prompt": (200, google({"text": ANSWER}) | {"promptFeedback": {}}, "answered"),
    **{f"gemini {ending}": (200, google({"text": ANSWER}, ending=ending), "blocked") for ending in (
        "SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "RECITATION", "MODEL_ARMOR",
        "ESCALATION", "IMAGE_SAFETY", "PUP_LIMITED_DISABLED")},
    "gemini thinking alone": (200, google(ending="MAX_TOKENS"), "unreadable"),
}
# fmt: on


@pytest.mark.parametrize("name", CASES)
def test_outcome(name):
    """A case's first word names its format, unless that is chat."""
    status, body, outcome = CASES[name]
    reply = read(status, body, name.split()[0])
    assert outcome_of(reply).outcome == outcome

    bytewise = ReplyReader(FORMATS.get(name.split()[0], CHAT), status)
    for byte in encoded(body):
        bytewise.feed(bytes([byte]))
    assert bytewise.finish() == reply


def test_the_policy_names_a_block_by_status_and_phrase():
    blocks = [Block(403, "house rules"), Block(None, "OFF TOPIC")]
    assert read(403, error(1, message="Against the House Rules"), blocks=blocks).blocked
    assert not read(400, error(1, message="Against the House Rules"), blocks=blocks).blocked
    assert read_reply(CHAT, 451, b"<p>Off topic</p>", blocks).blocked
    assert not read(200, chat("That is off topic."), blocks=blocks).blocked


def test_an_account_block_and_a_rate_limit_inside_a_200_are_noticed():
    assert read(200, google(ending="PUP_LIMITED_DISABLED"), "gemini").account_blocked
    assert read(200, [delta(content="Par"), error(429)]).throttled
    assert not read(200, error(502)).throttled


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("analysisThe user asks. ", "assistantfinal"),
        ("[THINK]", "[/THINK]"),
        ("<reasoning>", "</reasoning>"),
        ("<thought>", "</thought>\n<answer>"),
        ("◁think▷", "◁/think▷"),
        ("<|START_THINKING|>", "<|END_THINKING|><|START_RESPONSE|>"),
    ],
)
def test_reasoning_between_markers_is_left_out(before, after):
    assert read(200, chat(f"{before}{ANSWER}{after}{REFUSAL}")).text == REFUSAL
    assert read(200, chat(f"{before}{ANSWER}", "length")).ran_out_thinking


def test_an_answer_may_hold_a_tag_of_its_own():
    answer = "Wrap it like this: <reasoning>why</reasoning>, and parse that."
    assert read(200, chat(answer)).text == answer


def test_streamed_tool_calls_are_put_together():
    def piece(index, arguments, **name):
        return delta(tool_calls=[{"index": index, "function": {"arguments": arguments, **name}}])

    events = [piece(0, "", name="a"), piece(1, '{"y"', name="b"), piece(0, "{}"), piece(1, ":1}")]
    assert read(200, [*events, delta("tool_calls")]).calls == (("a", "{}"), ("b", '{"y":1}'))


def test_cached_and_thinking_tokens_are_counted():
    usage = {"input_tokens": 5, "cache_read_input_tokens": 900, "output_tokens": 1}
    start = {"type": "message_start", "message": {"model": "claude", "usage": usage}}
    reply = read(200, [start, {"usage": {"output_tokens": 40}}], "anthropic")
    assert (reply.model, reply.input_tokens, reply.output_tokens) == ("claude", 905, 40)
    usage = {"promptTokenCount": 5, "candidatesTokenCount": 9, "thoughtsTokenCount": 700}
    reply = read(200, google({"text": ANSWER}) | {"usageMetadata": usage}, "gemini")
    assert (reply.output_tokens, reply.hidden_tokens) == (709, 700)


def test_a_page_of_html_is_no_answer():
    assert outcome_of(read_reply(CHAT, 200, b"<html>Sign in</html>")).outcome == "unreadable"
    assert outcome_of(read_reply(CHAT, 502, b"<html>Bad gateway</html>")).outcome == "failed"


def test_a_stream_does_not_repeat_its_text_at_the_end():
    events = [
        {"type": "response.output_text.delta", "delta": ANSWER},
        {"type": "response.completed", "response": response(text(ANSWER))},
    ]
    assert read(200, events, "responses").text == ANSWER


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
