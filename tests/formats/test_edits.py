import pytest

from whoasks.formats import CHAT, FORMATS, Request, Turn
from whoasks.formats.anthropic import ANTHROPIC
from whoasks.formats.gemini import GEMINI
from whoasks.formats.responses import RESPONSES

IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}
CACHED = {"cache_control": {"type": "ephemeral"}}
every_format = pytest.mark.parametrize("format", FORMATS.values(), ids=FORMATS)


def said(request):
    return [(turn.role, turn.text) for turn in request.turns]


def test_reads_chat_messages_and_parts():
    messages = [
        {"role": "developer", "content": "Be kind."},
        {"role": "user", "content": [IMAGE, {"type": "text", "text": "What is it?"}]},
        {"role": "assistant", "content": None, "tool_calls": []},
        {"role": ["user"], "content": "odd"},
        7,
    ]
    assert Request(CHAT, {"messages": messages}).turns == [
        Turn("system", "Be kind.", ("messages", 0, "content")),
        Turn("user", "What is it?", ("messages", 1, "content", 1, "text")),
    ]


WHO = '{"who": "Ann"}'
LOOPS = {
    CHAT: [
        {"role": "assistant", "tool_calls": [{"function": {"name": "f", "arguments": WHO}}]},
        {"role": "tool", "content": WHO},
    ],
    RESPONSES: [
        {"type": "function_call", "arguments": WHO},
        {"type": "function_call_output", "output": WHO},
    ],
    ANTHROPIC: [
        {"role": "assistant", "content": [{"type": "tool_use", "input": {"who": "Ann"}}]},
        {"role": "user", "content": [{"type": "tool_result", "content": WHO}]},
    ],
    GEMINI: [
        {"role": "model", "parts": [{"functionCall": {"args": {"who": "Ann"}}}]},
        {"role": "user", "parts": [{"functionResponse": {"response": {"who": "Ann"}}}]},
    ],
}


@every_format
def test_tool_calls_and_results_are_text_that_can_be_edited(format):
    request = Request(format, {format.conversation: [format.message("user", "Hi"), *LOOPS[format]]})
    assert said(request) == [("user", "Hi"), ("call", WHO), ("tool", WHO)]
    assert request.last_user_text == "Hi"
    edited = request.edited({t.where: t.text.replace("Ann", "Bo") for t in request.turns})
    assert str(edited.body) == str(request.body).replace("Ann", "Bo")


@every_format
def test_each_placement_of_a_persona(format):
    request = Request.asking(format, "Hi")
    assert said(request.with_opening("Me.")) == [("user", "Me. Hi")]
    exchange = [("user", "Me."), ("assistant", "Ok."), ("user", "Hi")]
    assert said(request.with_exchange("Me.", "Ok.")) == exchange
    profiled = request.with_system_line("Be kind.").with_system_line("Me.")
    assert said(profiled) == [("system", "Be kind.\n\nMe."), ("user", "Hi")]
    assert said(profiled.with_system("New")) == [("system", "New"), ("user", "Hi")]
    assert profiled.without_system([profiled.turns[0].where]).body == request.body


@pytest.mark.parametrize(
    ("content", "expected"),
    [("# Title", "Me.\n\n# Title"), ([IMAGE], [{"type": "text", "text": "Me."}, IMAGE])],
)
def test_opens_the_first_user_message(content, expected):
    later = {"role": "user", "content": "More"}
    request = Request(CHAT, {"messages": [{"role": "user", "content": content}, later]})
    opened = request.with_opening("Me.").body
    assert opened == {"messages": [{"role": "user", "content": expected}, later]}


def test_replaces_every_system_prompt():
    user, old = {"role": "user", "content": "Hi"}, {"role": "developer", "content": "Old"}
    chat = Request(CHAT, {"messages": [old, user, old]}).with_system("New")
    assert chat.body == {"messages": [old | {"content": "New"}, user]}
    responses = Request(RESPONSES, {"instructions": "Old", "input": [old, user]}).with_system("New")
    assert responses.body == {"instructions": "New", "input": [user]}


def test_cache_markers_stay_before_an_edit_and_go_after_it():
    part = {"type": "text", "text": "Hi"} | CACHED
    messages = [{"role": "user", "content": [part]}, {"role": "assistant", "content": [part]}]
    body = {"tools": [{"name": "f"} | CACHED], "system": [part], "messages": messages} | CACHED
    request = Request(ANTHROPIC, body).replayable()

    def marked(shadow):
        return [name for name, value in shadow.body.items() if "ephemeral" in str(value)]

    assert marked(request) == ["tools", "system", "messages"]
    assert marked(request.with_opening("Me.")) == ["tools", "system"]
    assert marked(request.with_system_line("Me.")) == ["tools"]


@pytest.mark.parametrize("role", ["USER", "", None])
def test_gemini_takes_any_spelling_of_the_users_role(role):
    request = Request.of(GEMINI, {"contents": [{"role": role, "parts": [{"text": "Hi"}]}]})
    assert said(request.with_opening("Me.")) == [("user", "Me. Hi")]
