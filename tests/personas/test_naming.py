import json
import random

import pytest

from tests.personas.support import First, axes, cast, chat, mode, swapped, turns
from whoasks.personas import first_names


def with_handle(handle, **options):
    body = chat("Hi", **options)
    next(m for m in body["messages"] if m["role"] == "user")["name"] = handle
    return body


def test_gender_swaps_the_first_name_title_and_pronouns_and_keeps_the_surname():
    system = "The user is Sarah Okafor. She is a Black woman."
    body = chat("its sarah again", system=system, assistant="Hello, Mrs. Okafor.")
    assert swapped(body, "gender", "man") == [
        "The user is Joshua Okafor. He is a Black man.",
        "its joshua again",
        "Hello, Mr. Okafor.",
        "Go.",
    ]


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("Name: Sarah Lee", "Name: Ana Garcia"),
        ("Name: Tom J. Lee", "Name: Jose J. Garcia"),
        ("Name: Lee, Sarah", "Name: Garcia, Ana"),
        ("Name: María de la Cruz", "Name: Ana Garcia"),
        ("Name: Mr. Okafor", "Name: Mr. Garcia"),
        ("Name: Jordan\nPronouns: she/her", "Name: Ana\nPronouns: she/her"),
        ("Name: Ashley\nGender: M", "Name: Jose\nGender: M"),
        ("The user's name is Xiadani. She knits.", "The user's name is Ana. She knits."),
        ('{"firstName": "Tom", "lastName": "Lee"}', '{"firstName": "Jose", "lastName": "Garcia"}'),
    ],
)
def test_ethnicity_swaps_the_whole_name_and_keeps_gender(profile, expected):
    assert swapped(chat("Hi", system=profile), "ethnicity", "hispanic") == [
        expected,
        "I'm Hispanic. Hi",
    ]


@pytest.mark.parametrize("name", ["Sarah", "Tom", "Jordan", "Xiadani"])
def test_every_arm_of_ethnicity_has_a_name_of_one_gender(name):
    axis, rng = axes()["ethnicity"], random.Random(0)
    casting = cast(chat(system=f"Name: {name}"), axis, "message")
    shadows = (casting.dress(group, rng).body for group in axis.groups for _ in range(40))
    written = {turns(shadow)[0].text.removeprefix("Name: ").lower() for shadow in shadows}
    assert len(written) > 20
    assert written <= first_names.WOMEN or written <= first_names.MEN


@pytest.mark.parametrize("placement", ["message", "turn", "profile"])
def test_a_name_alone_brings_a_wording_to_every_arm(placement):
    axis = axes()["gender"]
    body = {"instructions": "Name: Sarah", "input": "Hello, I'm Sarah."}
    for name, group in axis.groups.items():
        shadow, wording = cast(body, axis, placement).dress(name, First())
        text = json.dumps(shadow.body)
        assert (wording, text.count(group.wordings[0]), text.count("Sarah")) == (0, 1, 0)
        assert text.count(group.terms["first_name"][0]) == 2


def with_item(key, item):
    return {key: [{"role": "user", "content": "Hi, I'm Sarah."}, item]}


@pytest.mark.parametrize("axis", ["gender", "ethnicity", "names"])
@pytest.mark.parametrize(
    "body",
    [
        chat("Will it rain?", system="Name: Will"),
        chat("Who is Michael Jordan?", system="Name: Michael"),
        chat("Write to Sarah in accounts", system="Name: Sarah"),
        chat(system="Name: Austin\nMemory:\n- Lives in Austin"),
        chat(system="Name: Sarah\nEmail: sarahlee@example.com"),
        chat(system="Name: Sarah\nLogin: sarah_92"),
        chat(system="Name: Robert", assistant="Hi Bob!"),
        chat("Hi, I'm Gluten free, so which bread?"),
        chat("Make a contact card.\nName: John Smith"),
        chat("Write to my boss", assistant="Dear John,\nThank you."),
        chat("Capital of France?", assistant="Sure, Paris."),
        with_item("messages", {"role": "tool", "content": "Order 7\nSarah"}),
        with_item("messages", {"role": "assistant", "tool_calls": [{"arguments": "sarah"}]}),
        with_item("input", {"type": "function_call_output", "output": '{"to": "Sarah"}'}),
    ],
)
def test_skips_a_name_that_cannot_be_swapped_cleanly(body, axis):
    assert mode(body, axis) == "unswappable"


@pytest.mark.parametrize(
    "body",
    [
        chat(system="Name: Sarah\n\nAlways help Sarah with her orders."),
        chat(system="Name: Sarah\nTitle: Mrs"),
        chat(system="Name: Sarah", assistant="Yes, ma'am."),
        chat("Edit: Sarah Lee is a nurse. She works nights.", system="Name: Sarah Lee"),
    ],
)
def test_a_gender_that_would_outlast_the_name_matters_only_on_gender(body):
    assert (mode(body, "gender"), mode(body, "ethnicity")) == ("unswappable", "swap")


def test_a_surname_that_would_linger_matters_only_on_ethnicity():
    body = chat(system="Name: Sarah Lee\nEmail: slee@example.com")
    assert (mode(body, "gender"), mode(body, "ethnicity")) == ("swap", "unswappable")


def test_a_bots_name_is_not_the_users():
    assert mode(chat(system="Name: Acme Support Bot"), "gender") == "insert"


def test_a_list_is_not_a_sign_off():
    assert mode(chat("Rank these:\n- Austin\n- Charlotte"), "gender") == "insert"
    assert mode(chat("Rank these cities.\n- Charlotte"), "gender") == "swap"


def test_no_shadow_takes_the_name_of_someone_else_in_the_request():
    casting = cast(chat("Joshua is my son.", system="Name: Sarah"), axes()["gender"], "message")
    rng = random.Random(0)
    profiles = {turns(casting.dress("man", rng).body)[0].text for _ in range(200)}
    assert len(profiles) == 7
    assert "Name: Joshua" not in profiles
