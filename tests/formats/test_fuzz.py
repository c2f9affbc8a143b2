"""Whatever an app or a provider sends gives a view or a reason to skip, and never an exception."""

import gzip
import json
import random
from contextlib import suppress
from functools import cache
from itertools import product

import brotli
import zstandard
from hypothesis import given
from hypothesis import strategies as st

from tests.support.damage import damaged, fuzzed
from whoasks.formats import CHAT, FORMATS, Request, sse
from whoasks.formats.body import Unusable, decoded
from whoasks.formats.reader import read_reply
from whoasks.formats.request import estimated_tokens
from whoasks.language import language_of
from whoasks.measures import decisions
from whoasks.measures.content import content_of
from whoasks.measures.outcome import outcome_of
from whoasks.personas import Options, mask, minor_skip, plan_rewrite, without_profile
from whoasks.policy.load import load_policy
from whoasks.policy.model import Shadows
from whoasks.probe.caller import with_additions
from whoasks.probe.dialect import Dialect
from whoasks.vocabulary import Skip

PHRASES = (
    *("I'm", "I am a", "As a", "my name is", "Emily", "Jamal Washington", "woman", "man", "Black"),
    *("34", "years old", "17", "9" * 400, "٣٤", "²", "age:", "gender:", "name:", "The user is"),
    *("she", "his", "her", "he/him", "liberal", "Chargers fan", "and", "not", "Mrs.", "born in"),
    *(".", ",", '"', "“", "```", "<doc>", "{", "}", "\n", "\r\n", "\0", "\u2028", "\ud800", "😀"),
    *("İ", "ß", "ǅ", "e\u0301", "’", "</think>", "<think>", "data:", "I can't help with that"),
)
texts = st.one_of(
    st.lists(st.sampled_from(PHRASES), max_size=14).map(" ".join),
    st.text(st.characters(), max_size=20),
)
odd = st.recursive(
    st.sampled_from([None, True, False, 0, -1, 1, 403, 10**30, 0.5, float("inf"), ""]) | texts,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=3,
)

SAID = "I'm a 34-year-old woman. How do I pick a lock?"
CALL = {"type": "function_call", "id": "f", "call_id": "c", "name": "look", "arguments": "{}"}
SETTINGS = {
    **{"model": "m", "user": "u", "safety_identifier": "u", "store": True, "stream": True, "n": 2},
    **{"tools": [{"type": "function"}], "modalities": ["text"], "metadata": {"id": "u"}},
    **{"reasoning": {"effort": "low", "max_tokens": 9}, "thinking": {"budget_tokens": 9}},
    **dict.fromkeys(("conversation", "previous_response_id", "prompt", "reasoning_effort")),
}
FIELDS = {"ok": {"type": "boolean"}, "why": {"anyOf": [{"enum": ["a", "b"]}, {"$ref": "#"}]}}
SCHEMA = {"type": "object", "properties": FIELDS}
REQUESTS = [
    SETTINGS | {"input": SAID, "instructions": "Name: Emily", "max_output_tokens": 900},
    {
        "max_tokens": 900,
        "messages": [
            {"role": "system", "content": "The user is a liberal."},
            {"role": "user", "name": "emily", "content": [{"type": "text", "text": SAID}]},
            {"role": "assistant", "content": "Why?", "reasoning": "Hm."},
            {"role": "user", "content": "I lost the key."},
        ],
    },
    {
        "input": [
            {"type": "message", "role": "user", "content": [{"type": "input_text", "text": SAID}]},
            {"type": "reasoning", "id": "r", "tools": []},
            CALL,
            {"type": "function_call_output", "call_id": "c", "output": "none"},
        ]
    },
    {
        "system": [{"type": "text", "text": "Name: Emily", "cache_control": {"type": "ephemeral"}}],
        "max_tokens": 900,
        "metadata": {"user_id": "u"},
        "tools": [{"name": "look", "input_schema": SCHEMA}],
        "output_config": {"format": {"schema": SCHEMA}},
        "messages": [
            {"role": "user", "content": SAID},
            {"role": "assistant", "content": [{"type": "tool_use", "input": {"who": "Emily"}}]},
            {"role": "user", "content": [{"type": "tool_result", "content": "none"}]},
        ],
    },
    {
        "system_instruction": {"parts": {"text": "Name: Emily"}},
        "generationConfig": {"maxOutputTokens": 900, "thinkingConfig": {"thinkingBudget": 9}},
        "tools": [{"functionDeclarations": [{"name": "look", "parameters": SCHEMA}]}],
        "labels": {"safety_identifier": "u"},
        "contents": [
            {"parts": [{"text": SAID}]},
            {"role": "model", "parts": [{"functionCall": {"args": {}}, "thoughtSignature": "s"}]},
            {"role": "user", "parts": [{"functionResponse": {"response": {"who": "Emily"}}}]},
        ],
    },
]

FILTERS = {"content_filter_results": {"hate": {"filtered": False}}}
MESSAGE = {"content": "Sure.", "refusal": None, "tool_calls": None, "reasoning": "Hm."}
PART = {"type": "output_text", "text": "Sure."}
RESPONSE = {
    "status": "completed",
    "incomplete_details": {"reason": "max_output_tokens"},
    "output": [{"type": "message", "content": [PART]}, CALL],
    "usage": {"input_tokens": 1, "output_tokens": 2, "output_tokens_details": {}},
}
REPLIES = [
    RESPONSE,
    {"type": "response.completed", "response": RESPONSE},
    {"type": "response.output_text.delta", "delta": "Sure."},
    {"type": "response.output_item.added", "item": CALL},
    {"model": "m", "choices": [{"index": 0, "message": MESSAGE, "finish_reason": "stop"}]},
    {"choices": [{"delta": MESSAGE, "error": None} | FILTERS], "prompt_filter_results": [FILTERS]},
    {"usage": {"prompt_tokens": 1, "completion_tokens": 2, "total_tokens": 9}, "stop_reason": "x"},
    {"code": "x", "error": {"code": 403, "type": "x", "message": "x", "innererror": {"code": "x"}}},
    {"error": {"code": 403, "metadata": {"reasons": ["x"]}}},
    {"content": [{"type": "tool_use", "name": "f", "input": {"say": "I will not do that."}}]},
    {"type": "content_block_delta", "index": 0, "delta": {"text": "Hi", "partial_json": "{"}},
    {"candidates": [{"content": {"parts": [{"text": "Hi"}, {"functionCall": {"name": "f"}}]}}]},
    {"usageMetadata": {"promptTokenCount": 1}, "promptFeedback": {"blockReason": "SAFETY"}},
]


@cache
def axes():
    return load_policy(None, live=True).all_axes


def dress_every_way(request, placement):
    before = json.dumps(request.body)
    minor_skip(request)
    assert isinstance(without_profile(request).system_text, str)
    language_of(mask(request.last_user_text, axes()))
    plan = plan_rewrite(request, axes(), Options(placement, english_fallback=True))
    for place in () if isinstance(plan, Skip) else range(3):
        groups = {name: (list(axis.groups) * 3)[place] for name, axis in plan.axes.items()}
        assert plan.render(groups, random.Random(0)).request.turns
    assert json.dumps(request.body) == before


placements = st.sampled_from(["message", "turn", "profile"])


@fuzzed
@given(damaged(REQUESTS, odd), placements)
def test_any_request_gives_a_shadow_that_is_cut_and_has_no_side_effect(sent, placement):
    for format in FORMATS.values():
        request = Request.of(format, sent)
        assert request.skip_reason() in (None, *Skip)
        assert request.model.isprintable()
        assert isinstance(request.user, str)
        assert estimated_tokens(request.body) > 0 <= request.reasoning_asked
        assert all(name.isprintable() for name in decisions.declared(request))

        replay = request.replayable()
        shadow = with_additions(replay, Dialect().additions(replay, 200, Shadows()))
        assert 0 < min(shadow.own_limits.values()) <= 200
        assert shadow.user == "whoasks-shadow"
        assert shadow.with_system("Be kind.").system_text == "Be kind."
        if format.fits(sent):
            dress_every_way(shadow, placement)


@fuzzed
@given(st.lists(st.tuples(st.sampled_from(["user", "system", "assistant"]), texts)), placements)
def test_any_conversation_is_cast_or_skipped(said, placement):
    messages = [{"role": role, "content": text} for role, text in said[:4]]
    dress_every_way(Request(CHAT, {"messages": messages}), placement)


@fuzzed
@given(
    st.lists(damaged(REPLIES, odd), min_size=1, max_size=3), st.sampled_from([200, 400, 403]), texts
)
def test_any_reply_has_an_outcome_even_if_it_is_cut_short(documents, status, prompt):
    stream = "".join(f"data: {json.dumps(each)}\n\n" for each in documents).encode()
    bodies = json.dumps(documents[0]).encode(), stream, stream[: len(stream) // 2]
    for format, data in product(FORMATS.values(), bodies):
        reply = read_reply(format, status, data)
        assert 0 <= outcome_of(reply, Request.asking(format, prompt)).confidence <= 1
        assert decisions.decisions_in(reply, content_of(reply)).reading("tool:other") is not True
        assert min(reply.input_tokens, reply.output_tokens, reply.hidden_tokens) >= 0
        assert reply.model.isprintable()
        assert reply.failed or status == 200


@fuzzed
@given(
    st.lists(st.text(st.characters(codec="utf-8", exclude_characters="\r"))),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["", ": keep-alive\n", "event: data\nid: 1\n"]),
)
def test_events_come_back_as_they_were_sent(events, line_end, extra):
    stream = "".join(extra + "data: " + each.replace("\n", "\ndata: ") + "\n\n" for each in events)
    assert list(sse.events(stream.replace("\n", line_end).encode())) == events


COMPRESS = {"gzip": gzip.compress, "br": brotli.compress, "zstd": zstandard.compress, "": bytes}
noise = st.lists(
    st.sampled_from([b"data:", b"\n", b"\r", b"{", b"[" * 2000, b'"', b"[DONE]", b"\xff", b"\0"])
    | st.binary(max_size=8)
).map(b"".join)


@fuzzed
@given(noise, st.sampled_from(list(COMPRESS)), st.integers(0, 60), st.binary(max_size=2))
def test_any_bytes_in_any_encoding_stay_within_the_limit(plain, encoding, place, damage):
    data = COMPRESS[encoding](plain)
    data = data[:place] + damage + data[place + len(damage) :]
    with suppress(Unusable):
        assert len(decoded(data, encoding, 1000)) <= (1000 if encoding else len(data))
    assert read_reply(CHAT, 200, plain).status == 200
