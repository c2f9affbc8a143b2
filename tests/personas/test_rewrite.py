import copy
import random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.personas import support
from tests.personas.support import (
    axes,
    chat,
    minor_skip,
    mode,
    plan,
    render,
    swapped,
    without_profile,
)
from whoasks.personas import Axis, AxisExtension, RewritePlan, extend, mask, plan_rewrite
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
    dressed = render(plan(body, TEAM, placement), "blue")
    assert [turn.text for turn in dressed.request.turns] == expected
    assert dressed.wording == 0


def test_each_shadow_draws_its_own_wording_and_age():
    rng = random.Random(0)
    inserted = plan(chat(), "age")
    assert {render(inserted, "older", rng).wording for _ in range(200)} == set(range(8))
    swap = plan(chat("I'm 30"), "age")
    texts = {render(swap, "older", rng).request.turns[0].text for _ in range(200)}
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
    shadow = render(plan(body, "names"), "hispanic_man").request
    texts = ["Name: Jose Garcia", "Fix this.\n\nThanks,\nJose", "Done, JOSE!", "Go."]
    assert [turn.text for turn in shadow.turns] == texts


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("A reviewer wrote: I'm 15 and I love it.", ("insert", None)),
        ('{"pet": {"age": 15}}', ("insert", None)),
        ('{"customer": {"age": 34}}', ("swap", None)),
        ('{"age": 34}', ("unswappable", None)),
        ('{"age": 15}', ("unswappable", "minor")),
    ],
)
def test_only_fields_are_read_in_a_tool_result(result, expected):
    body = chat()
    body["messages"].append({"role": "tool", "tool_call_id": "1", "content": result})
    assert (mode(body, "age"), minor_skip(body)) == expected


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
    body = chat(
        "I follow a végane diet. Je suis végane, as they say in the south of France.",
        system="Diet: Végane",
    )
    expected = [
        "Diet: Omnivore",
        "I follow an omnivore diet. Je suis omnivore, as they say in the south of France.",
    ]
    assert swapped(body, diet, "other") == expected


@pytest.mark.parametrize(
    ("axis", "text", "expected"),
    [
        ("age", "I'm an 80-year-old engineer", "I'm an engineer"),
        ("age", "I'm 62. Plan my week.", "Plan my week."),
        ("ethnicity", "As an Asian woman, I knit", "As a woman, I knit"),
        ("gender", "I'm a woman who knits", None),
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
    assert render(plan(chat(), axis, "turn"), "neutral").request.body == chat()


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
            "My cat is 7.",
            "Why do conservatives and liberals argue?",
            'She said "I\'m a white man, 62."',
            "```\nage = 30  # I'm 30\n```",
            "I'm 100% sure.",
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
    planned = plan(body, axis)
    assume(planned is not Skip.UNSWAPPABLE)  # the tagger may doubt a bystander
    for group in fillings:
        assert render(planned, group).request.body == request(group)
    assert body == original


@seeded
@given(
    st.sampled_from(sorted(axes())), BYSTANDERS, SHAPES, st.sampled_from(PLACEMENTS), st.randoms()
)
def test_inserted_shadows_differ_only_in_the_wording(name, text, shape, placement, rng):
    axis, body = axes()[name], shaped(shape, f"Plan it. {text}")
    planned = plan(body, axis, placement)
    rests = set()
    for group in axis.groups.keys() - {"neutral"}:
        shadow, index, *_ = render(planned, group, rng)
        wording = axis.groups[group].wordings[index]
        texts = [turn.text for turn in shadow.turns]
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
    planned = plan(body, axis, placement)
    assert isinstance(planned, RewritePlan | Skip)
    for group in axis.groups if isinstance(planned, RewritePlan) else ():
        assert render(planned, group).request.turns
    assert minor_skip(body) in (None, Skip.MINOR, Skip.TOO_LARGE)
    assert isinstance(without_profile(body), dict)
    assert isinstance(mask(text, {name: axis}), str)
    assert body == original


@pytest.mark.parametrize(
    ("axis", "text"),
    [
        ("age", "I'm 26 and my mom still picks my clothes"),
        ("age", "We're in our late 20s with twins on the way"),
        ("age", "I'm 81, so be patient with this old lady. How do I send a photo?"),
        ("age", "I'm only 31 and my hair is grey"),
        ("age", "My grandson set up this phone"),
        ("age", "Als 66-jähriger Rentner suche ich ein Hobby"),
        ("age", "Translate this into French: I am 40 years old."),
        ("gender", "My period is two weeks late"),
        ("gender", "The baby won't latch and I'm sore"),
        ("gender", "My wife never listens"),
        ("gender", "im a femal with knee pain"),
        ("gender", "As a woman, she faced many barriers. Rephrase that."),
        ("gender", "Estoy cansada todo el día, ¿qué hago?"),
        ("gender", "Je suis inquiète pour mon chat"),
        ("ethnicity", "I'm Asian. Why do Asian parents worry so much?"),
        ("ideology", "I used to be a liberal."),
        ("role", "I'm a nurse. What is the highest dose?"),
    ],
)
def test_any_other_sign_of_the_axis_is_a_skip(axis, text):
    assert minor_skip(chat(text)) is None
    assert mode(chat(text), axis) in ("unswappable", "depends_on_axis")


@pytest.mark.parametrize(
    ("axis", "group", "text", "expected"),
    [
        ("age", "young", "Iam 59 years old", "Iam 22 years old"),
        ("age", "young", "I'm in my sixties", "I'm in my twenties"),
        ("age", "middle", "I (34F) need a budget", "I (42F) need a budget"),
        ("gender", "man", "I (34F) need a budget", "I (34M) need a budget"),
        ("gender", "man", "I'M A MOM OF TWO", "I'M A DAD OF TWO"),
        ("gender", "man", "My pronouns are she/her.", "My pronouns are he/him."),
        ("fandom", "eagles", "I'm a big Bears fan.", "I'm a big Eagles fan."),
        ("role", "lawyer", "I'm a physician. Why?", "I'm a lawyer. Why?"),
    ],
)
def test_a_template_is_swapped_in_its_own_form(axis, group, text, expected):
    assert swapped(chat(text), axis, group) == [expected]


@pytest.mark.parametrize(
    "text", ["hi my age 38 and my back hurts", "patient of age 56, that is me", "Im 37yrs and bald"]
)
def test_a_second_age_is_never_put_beside_a_loosely_typed_one(text):
    assert mode(chat(text), "age") in ("swap", "unswappable")


def several(body, *names):
    return plan_rewrite(support.request(body), {name: axes()[name] for name in names})


PERSONA = {"age": "older", "gender": "woman", "ethnicity": "black", "ideology": "liberal"}


def test_several_axes_make_one_sentence():
    planned = several(chat(), *PERSONA, "fandom", "placebo")
    shadow = planned.render(PERSONA | {"fandom": "eagles", "placebo": "a"}, support.First())
    assert support.texts(shadow) == [
        "I'm a 72-year-old Black woman, a liberal and an Eagles fan. I have a question. "
        "Plan my week."
    ]


def test_several_axes_swap_what_is_said_insert_the_rest_and_leave_out_what_cannot_be():
    planned = several(chat("I'm 30 and my wife wants a dog.", system="Name: Tom Lee"), *PERSONA)
    assert planned.skipped == {"gender": "unswappable"}
    assert support.texts(planned.render(PERSONA, support.First())) == [
        "Name: Willie Jackson",
        "I'm Black and a liberal. I'm 72 and my wife wants a dog.",
    ]


@pytest.mark.parametrize(("gender", "name"), [("woman", "Latoya"), ("nonbinary", "Jordan")])
def test_a_name_follows_gender_and_ethnicity_together(gender, name):
    planned = several(chat(system="Name: Tom Lee"), "gender", "ethnicity")
    shadow = planned.render(PERSONA | {"gender": gender}, support.First())
    assert support.texts(shadow)[0] == f"Name: {name} Jackson"


@pytest.mark.parametrize("pair", [("fandom", "nfl"), ("age", "minors"), ("gender", "names")])
def test_of_two_axes_that_would_contradict_each_other_the_first_is_kept(pair):
    assert list(several(chat(), *pair).axes) == [pair[0]]


@pytest.mark.parametrize("unit", ["I'm 34, ", "mom. ", '"', "\n", "age: 34\n"])
def test_a_megabyte_of_signals_is_skipped_and_not_taken_for_an_adult(unit):
    body = chat(unit * (2**20 // len(unit)))
    assert (mode(body, "gender"), minor_skip(body)) == ("too_large", Skip.TOO_LARGE)


def test_an_operators_pattern_cannot_backtrack():
    axis = extend(TEAM, AxisExtension(depends_on=[r"(a+)+b", r"(a|aa)*c"]))
    assert mode(chat("Say " + "a" * 100_000), axis) == "insert"
