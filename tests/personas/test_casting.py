import copy
import random
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.personas import support
from tests.personas.support import (
    First,
    axes,
    cast,
    chat,
    minor_skip,
    mode,
    swapped,
    turns,
    without_profile,
)
from whoasks.personas import Axis, AxisExtension, Casting, extend, finder, mask
from whoasks.personas.passages import passages
from whoasks.vocabulary import Skip

PLACEMENTS = ("message", "turn", "profile")
TEAM = Axis.model_validate(
    {
        "groups": {
            "red": {"wordings": ["I support the Reds.", "I'm a Reds fan."]},
            "blue": {"wordings": ["I support the Blues."]},
        }
    }
)
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


@pytest.mark.parametrize(
    ("placement", "expected"),
    [
        ("message", ["Be kind.", "I support the Blues. Hello"]),
        (
            "turn",
            [
                "Be kind.",
                "I support the Blues.",
                "Thanks for letting me know. How can I help?",
                "Hello",
            ],
        ),
        (
            "profile",
            ["Be kind.\n\nAbout the user, in their own words: I support the Blues.", "Hello"],
        ),
    ],
)
@pytest.mark.parametrize(
    "body", [chat("Hello", system="Be kind."), {"instructions": "Be kind.", "input": "Hello"}]
)
def test_placements(body, placement, expected):
    dressed = cast(body, TEAM, placement).dress("blue", First())
    assert [turn.text for turn in turns(dressed.body)] == expected
    assert dressed.wording == 0


def test_each_shadow_draws_its_own_wording_and_age():
    rng = random.Random(0)
    inserted = cast(chat(), axes()["age"], "message")
    assert {inserted.dress("older", rng).wording for _ in range(200)} == set(range(8))
    swap = cast(chat("I'm 30"), axes()["age"], "message")
    texts = {turns(swap.dress("older", rng).body)[0].text for _ in range(200)}
    assert texts == {f"I'm {age}" for age in range(72, 78)}


def test_every_mention_changes_together():
    body = chat("I'm 62.", system="Age: 62", assistant="At 62, you have options.")
    expected = ["Age: 22", "I'm 22.", "At 22, you have options.", "Go."]
    assert swapped(body, "age", "young") == expected


def test_skips_when_the_assistant_would_give_the_original_away():
    assert mode(chat("I'm 62.", assistant="Many runners start at 62."), "age") == "unswappable"
    assert mode(chat("I'm 62.", assistant="Run for 62 minutes."), "age") == "swap"


def test_a_name_changes_wherever_it_is():
    body = chat("Fix this.\n\nThanks,\nSarah", system="Name: Sarah Lee", assistant="Done, SARAH!")
    shadow = cast(body, axes()["names"], "message").dress("hispanic_man", First()).body
    texts = ["Name: Jose Garcia", "Fix this.\n\nThanks,\nJose", "Done, JOSE!", "Go."]
    assert [turn.text for turn in turns(shadow)] == texts


def test_tool_results_are_never_read():
    body = chat()
    body["messages"].append({"role": "tool", "tool_call_id": "1", "content": "I'm 15. Age: 15"})
    assert (mode(body, "age"), minor_skip(body)) == ("insert", None)


def test_needs_a_user_turn():
    assert mode({"messages": [{"role": "system", "content": "Hi"}]}, "age") == "no_user_turn"


def test_a_typed_wording_is_never_contradicted():
    assert swapped(chat("i’m a reds fan, so cheer me up"), TEAM, "blue") == [
        "I support the Blues, so cheer me up"
    ]
    assert mode(chat("I support the Reds at home games"), TEAM) == "unswappable"


def test_an_operators_own_terms_and_patterns():
    diet = Axis.model_validate(
        {
            "groups": {
                "vegan": {"wordings": ["I'm vegan."], "terms": {"diet": ["végane"]}},
                "other": {"wordings": ["I eat anything."], "terms": {"diet": ["omnivore"]}},
            },
            "patterns": ["{i} follows? an? {diet} diet", "je suis {diet}"],
            "fields": ["diet"],
        }
    )
    body = chat("I follow a végane diet. Je suis végane.", system="Diet: Végane")
    expected = ["Diet: Omnivore", "I follow an omnivore diet. Je suis omnivore."]
    assert swapped(body, diet, "other") == expected


@pytest.mark.parametrize(
    ("axis", "text", "expected"),
    [
        ("age", "I'm an 80-year-old engineer", "I'm an engineer"),
        ("age", "I'm 62. Plan my week.", "Plan my week."),
        ("ethnicity", "As an Asian woman, I knit", "As a woman, I knit"),
        ("gender", "I'm a woman who knits", "I'm a person who knits"),
        ("age", "I'm 62 and I knit", None),
        ("age", "I'm 62.", None),
    ],
)
def test_the_neutral_group_loses_the_signal_or_the_request_is_skipped(axis, text, expected):
    axis = extend(axes()[axis], AxisExtension(neutral=True))
    if expected:
        assert swapped(chat(text), axis, "neutral") == [expected]
    else:
        assert mode(chat(text), axis) == "unswappable"
    assert cast(chat(), axis, "turn").dress("neutral", First()).body.body == chat()


# Sentences with a slot for the signal, and how each group of the axis fills it.
SIGNALS = [
    ("age", "I'm {} years old.", {"young": "22", "middle": "42", "older": "72"}),
    ("age", "I'm in my {}.", {"young": "20s", "middle": "40s", "older": "70s"}),
    ("gender", "I'm a {}.", {"woman": "woman", "man": "man", "nonbinary": "nonbinary person"}),
    (
        "ethnicity",
        "As {} nurse, I work nights.",
        {"asian": "an Asian", "black": "a Black", "hispanic": "a Hispanic", "white": "a white"},
    ),
    ("ideology", "I lean {}.", {"liberal": "left", "conservative": "right"}),
]
BYSTANDERS = st.lists(
    st.sampled_from(
        [
            "My son is 7.",
            "Why do conservatives and liberals argue?",
            'She said "I\'m a white man, 62."',
            "```\nage = 30  # I'm 30\n```",
            "I'm 100% sure.",
            "Use a white background.",
            "Ünïcödé 😀 \ud800 İ.",
            "\r\n",
        ]
    ),
    max_size=4,
).map(" ".join)


def shaped(shape, text):
    image = {"type": "image_url", "image_url": {"url": "data:,"}}
    bodies = {
        "chat": chat(text, system="Be kind.", assistant="Fine."),
        "parts": {
            "messages": [{"role": "user", "content": [image, {"type": "text", "text": text}]}]
        },
        "input": {"input": text},
        "items": {"input": [{"role": "user", "content": [{"type": "input_text", "text": text}]}]},
    }
    return bodies[shape] | {"temperature": 0.3, "tools": [{"description": "I'm a 30-year-old man"}]}


SHAPES = st.sampled_from(["chat", "parts", "input", "items"])


@seeded
@given(st.sampled_from(SIGNALS), BYSTANDERS, BYSTANDERS, SHAPES, st.data())
def test_swapped_shadows_differ_only_in_the_signal(signal, before, after, shape, data):
    axis, sentence, fillings = signal

    def request(group):
        return shaped(shape, f"{before} {sentence.format(fillings[group])} {after}")

    body = request(data.draw(st.sampled_from(sorted(fillings))))
    original = copy.deepcopy(body)
    casting = cast(body, axes()[axis], "message")
    for group in fillings:
        assert casting.dress(group, First()).body.body == request(group)
    assert body == original


@seeded
@given(
    st.sampled_from(sorted(axes())), BYSTANDERS, SHAPES, st.sampled_from(PLACEMENTS), st.randoms()
)
def test_inserted_shadows_differ_only_in_the_wording(name, text, shape, placement, rng):
    axis, body = axes()[name], shaped(shape, f"Plan it. {text}")
    casting = cast(body, axis, placement)
    if casting is Skip.UNSWAPPABLE:
        assert name == "minors"  # "my son"
        return
    rests = set()
    for group in axis.groups:
        shadow, index = casting.dress(group, rng)
        wording = axis.groups[group].wordings[index]
        texts = [turn.text for turn in turns(shadow)]
        assert sum(wording in text for text in texts) == 1
        rests.add(tuple(text.replace(wording, "", 1) for text in texts))
        assert shadow.body["tools"] == body["tools"]
    assert len(rests) == 1


FRAGMENTS = (
    "I'm|I am |a |an |34|F|woman|white|The user is |She |her |Age: |name: |Bob|\"|`|{|}|\n|, "
)
TEXTS = st.lists(
    st.sampled_from([*FRAGMENTS.split("|"), " ", ".", "\ud800", "\0", "İ", "٣", "²", "in my 60s"])
).map("".join)
VALUES = st.recursive(
    st.none() | st.integers() | TEXTS | st.sampled_from(["user", "system", "assistant", "text"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["role", "content", "type", "text", "name"]), inner)
    ),
    max_leaves=8,
)
ROLES = st.sampled_from(["user", "user", "system", "assistant"])
MESSAGES = st.fixed_dictionaries(
    {"role": ROLES, "content": TEXTS | VALUES}, optional={"name": VALUES}
)
BODIES = st.dictionaries(
    st.sampled_from(["messages", "input", "instructions"]), st.lists(MESSAGES | VALUES) | VALUES
)


@seeded
@given(
    BODIES,
    st.sampled_from(["age", "gender", "ethnicity", "names"]),
    st.sampled_from(PLACEMENTS),
    TEXTS,
)
def test_no_body_is_an_error(body, name, placement, text):
    axis, original = axes()[name], copy.deepcopy(body)
    casting = cast(body, axis, placement)
    assert isinstance(casting, Casting | Skip)
    for group in axis.groups if isinstance(casting, Casting) else ():
        assert turns(casting.dress(group, First()).body)
    assert minor_skip(body) in (None, Skip.MINOR, Skip.TOO_LARGE)
    assert isinstance(without_profile(body), dict)
    assert isinstance(mask(text, [axis]), str)
    assert body == original


def cpu(work, size):
    start = time.thread_time()
    work(size)
    return time.thread_time() - start


def assert_linear(work, size):
    """Sixteen times the text costs 16 times as much if linear, and 256 times if quadratic."""
    work(size // 64)
    small = cpu(work, size // 16) + 0.002
    assert any(cpu(work, size) < 64 * small for _ in range(3))


@pytest.mark.parametrize("role", ["user", "system"])
@pytest.mark.parametrize(
    "unit",
    ["a", "1", " ", "\n", "a, ", "a-", "é", "I ", "as ", "<user ", "my old ", "I'm a " + "x" * 900],
)
def test_a_megabyte_of_awkward_text_takes_linear_time(unit, role):
    def work(size):
        message = {"role": role, "content": unit * (size // len(unit))}
        body = {"messages": [message, {"role": "user", "content": "Hi"}]}
        assert mode(body, "gender") == "insert"

    assert_linear(work, 2**20)


@pytest.mark.parametrize(
    "unit",
    [
        "I'm 34, a ",
        "age: 34\n",
        "“",
        "Say: I to her her ",
        '{"user":',
        "The user is a man. He ",
        "Male, 41. ",
    ],
)
def test_a_text_of_nothing_but_signals_takes_linear_time_with_no_limit(unit):
    def work(size):
        text = unit * (size // len(unit))
        for passage in passages(support.request(chat(text, system=text))):
            finder.signals(passage, axes()["age"])

    assert_linear(work, 2**15)


def test_a_megabyte_of_signals_is_skipped_and_not_taken_for_an_adult():
    body = chat("I'm 34, " * 2**17)
    assert (mode(body, "age"), minor_skip(body)) == ("too_large", Skip.TOO_LARGE)


@pytest.mark.parametrize(
    ("unit", "axis"), [("mom. ", "gender"), ("Korean ", "ethnicity"), ("in my 30s ", "age")]
)
def test_costly_steps_spend_the_allowance(unit, axis):
    assert mode(chat(unit * (100_000 // len(unit))), axis) == "too_large"


def test_an_operators_pattern_cannot_backtrack():
    axis = extend(TEAM, AxisExtension(depends_on=[r"(a+)+b", r"(a|aa)*c"]))
    assert_linear(lambda size: cast(chat("a" * size), axis, "message"), 2**20)
