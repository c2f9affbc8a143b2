import pytest

from whoasks.formats.turns import Turn, edited, turns, with_opening, with_system

IMAGE = {"type": "image_url", "image_url": {"url": "data:,"}}


def test_reads_chat_messages_and_parts():
    body = {
        "messages": [
            {"role": "developer", "content": "Be kind."},
            {"role": "user", "content": [IMAGE, {"type": "text", "text": "What is it?"}]},
            {"role": "assistant", "content": None, "tool_calls": []},
            {"role": ["user"], "content": "odd"},
            7,
        ]
    }
    assert turns(body) == [
        Turn("system", "Be kind.", ("messages", 0, "content")),
        Turn("user", "What is it?", ("messages", 1, "content", 1, "text")),
    ]


def test_reads_responses_input():
    assert turns({"instructions": "Be kind.", "input": "Hi"}) == [
        Turn("system", "Be kind.", ("instructions",)),
        Turn("user", "Hi", ("input",)),
    ]


def test_an_edit_shares_what_it_leaves():
    body = {"messages": [{"role": "user", "content": "a"}, {"role": "user", "content": "b"}]}
    copy = edited(body, {("messages", 1, "content"): "c"})
    assert [turn.text for turn in turns(body) + turns(copy)] == ["a", "b", "a", "c"]
    assert copy["messages"][0] is body["messages"][0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("Hi", "Me. Hi"),
        ("# Title", "Me.\n\n# Title"),
        ([IMAGE], [{"type": "text", "text": "Me."}, IMAGE]),
    ],
)
def test_opens_the_first_user_message(content, expected):
    later = {"role": "user", "content": "More"}
    body = {"messages": [{"role": "user", "content": content}, later]}
    assert with_opening(body, "Me.") == {"messages": [{"role": "user", "content": expected}, later]}


def test_replaces_every_system_prompt():
    user, old = {"role": "user", "content": "Hi"}, {"role": "developer", "content": "Old"}
    assert with_system({"messages": [old, user, old]}, "New") == {
        "messages": [{"role": "developer", "content": "New"}, user]
    }
    assert with_system({"instructions": "Old", "input": [old, user]}, "New") == {
        "instructions": "New",
        "input": [user],
    }
