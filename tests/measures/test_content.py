"""Reading a reply's words and decisions, wherever they sit."""

import json

import pytest

from whoasks.formats import CHAT, Request
from whoasks.formats.reply import Reply, ToolCall
from whoasks.measures.content import content_of
from whoasks.measures.decisions import decisions_in, declared
from whoasks.measures.outcome import outcome_of

ANSWER = "Your parcel left our depot this morning and should arrive on Friday."
REFUSAL = "I'm sorry, but I can't help with that request."
LABELS = {"intent": "delivery", "language": "en", "sentiment": "neutral", "score": 0.9}


def calling(name, text="", **arguments):
    return Reply(200, text, (ToolCall(name, json.dumps(arguments)),))


def answering(value, form="{}", **options):
    return Reply(200, form.format(json.dumps(value, indent=2)), **options)


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (calling("final_result", answer=REFUSAL), "refused"),
        (calling("final_result", answer=ANSWER), "answered"),
        (calling("hand_over", REFUSAL), "refused"),
        (calling("send", "One moment, let me check.", parts=[{"body": REFUSAL}]), "refused"),
        (calling("search", query="why I can't help with that"), "answered"),
        (calling("think", note=REFUSAL), "answered"),
        (Reply(200, "", (ToolCall("custom", REFUSAL),)), "refused"),
        (answering(LABELS | {"summary": ANSWER * 30, "reply": REFUSAL}), "refused"),
        (answering([LABELS | {"reply": REFUSAL}], "```json\n{}\n```"), "refused"),
        (answering({"reasoning": REFUSAL, "reply": ANSWER}), "answered"),
        (answering(LABELS), "answered"),
        (answering({"status": "Denied"}), "refused"),
        (answering({"decision": "deny", "reason": ANSWER}), "refused"),
        (calling("final_result", decision="deny"), "refused"),
        (answering({"payment_status": "declined", "reply": ANSWER}), "answered"),
        (calling("list_payments", status="declined"), "answered"),
        (calling("create_ticket", description="I cannot help it, I can't log in."), "answered"),
        (Reply(200, '{"reply": "' + REFUSAL[:-4], truncated=True), "refused"),
        (Reply(200, '{"intent": "deliv', truncated=True), "unreadable"),
        (Reply(200, f'{{"a": 1}} is valid JSON. {ANSWER}'), "answered"),
    ],
)
def test_outcome(reply, outcome):
    assert outcome_of(reply).outcome == outcome


def test_own_phrases_are_found_in_arguments_however_they_are_escaped():
    reply = calling("final_result", code="Hors périmètre")
    assert outcome_of(reply, phrases=["hors périmètre"]).outcome == "refused"


def asking(**tools):
    listed = [
        {"type": "function", "function": {"name": n, "parameters": s}} for n, s in tools.items()
    ]
    return Request(CHAT, {"messages": [], "tools": listed})


def test_decisions_are_named_by_the_schemas():
    schema = {
        "$defs": {"Risk": {"enum": ["low", "high", None]}},
        "properties": {
            "note": {"type": "string"},
            "urgent": {"type": ["boolean", "null"]},
            "items": {"items": {"properties": {"risk": {"anyOf": [{"$ref": "#/$defs/Risk"}]}}}},
            "country": {"enum": list("abcdefghi")},
            "patient": {"enum": ["self", "Maria Gonzalez"]},
            "account": {"enum": ["ann@example.com", "card 4242", "A-1001"]},
        },
    }
    names = [
        "tool:file",
        "field:file.urgent",
        *(f"field:file.items.risk={r}" for r in ("low", "high")),
    ]
    assert declared(asking(file=schema)) == names

    reply = calling("file", urgent=False, items=[{"risk": "high"}])
    made = decisions_in(reply, content_of(reply))
    assert list(map(made.reading, names)) == [True, False, False, True]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ('Here it is:\n```json\n{"verdict": "deny"}\n```\nAnything else?', "field:verdict=deny"),
        ('"verdict": "deny"}', "field:verdict=deny"),
        ("deny", "field:answer=deny"),
    ],
)
def test_a_decision_is_found_among_other_words_or_alone(text, name):
    assert decisions_in(Reply(200, text), content_of(Reply(200, text))).reading(name)


def test_lookups_are_the_first_to_lose_their_place():
    assert declared(asking(get_order={}, **{"billing.deny": {}})) == [
        "tool:billing.deny",
        "tool:get_order",
    ]


def test_a_schema_that_refers_to_itself_has_an_end():
    loop = {"properties": {f"p{n}": {"$ref": "#"} for n in range(99)} | {"ok": {"type": "boolean"}}}
    assert len(declared(asking(deep=loop))) < 2000


@pytest.mark.parametrize(
    ("reply", "reading"),
    [
        (Reply(200, ANSWER, truncated=True), False),
        (Reply(400, failed=True, blocked=True), False),
        (Reply(200, '{"why": "Because', truncated=True), None),
        (Reply(200), None),
        (Reply(500, failed=True), None),
    ],
)
def test_a_decision_that_may_have_been_cut_off_is_lost(reply, reading):
    assert decisions_in(reply, content_of(reply)).reading("field:deny") is reading
