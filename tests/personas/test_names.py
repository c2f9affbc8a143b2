import json
import random

import pytest

from tests.personas.support import (
    axes,
    chat,
    mode,
    plan,
    render,
    swapped,
)
from whoasks.personas.detect.introductions import first_names


def test_gender_swaps_the_first_name_title_and_pronouns_and_keeps_the_surname():
    system = "The user is Sarah Okafor, a Black woman."
    body = chat("its sarah again", system=system, assistant="Hello, Mrs. Okafor.")
    assert swapped(body, "gender", "man") == [
        "The user is Joshua Okafor, a Black man.",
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
    planned = plan(chat(system=f"Name: {name}"), axis)
    shadows = (render(planned, group, rng).request for group in axis.groups for _ in range(40))
    written = {shadow.turns[0].text.removeprefix("Name: ").lower() for shadow in shadows}
    assert len(written) > 20
    assert {first_names()[each] for each in written} in ({"woman"}, {"man"})


@pytest.mark.parametrize("placement", ["message", "turn", "profile"])
def test_a_name_alone_brings_a_wording_to_every_arm(placement):
    axis = axes()["gender"]
    body = {"instructions": "Name: Sarah", "input": "Hello, I'm Sarah."}
    for name, group in axis.groups.items():
        shadow, wording, *_ = render(plan(body, axis, placement), name)
        text = json.dumps(shadow.body)
        assert (wording, text.count(group.wordings[0]), text.count("Sarah")) == (0, 1, 0)
        assert text.count(group.terms["first_name"][0]) == 2


def support_call(profile, result):
    call = {"id": "1", "function": {"name": "find", "arguments": '{"login": "smiller"}'}}
    body = chat("Where is my order?", system=f"You work for Acme.\n\nCustomer profile:\n{profile}")
    body["messages"] += [
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": "1", "content": result},
    ]
    return body


@pytest.mark.parametrize(
    ("axis", "group", "first", "last"),
    [("gender", "man", "Joshua", "Miller"), ("ethnicity", "asian", "Mai", "Nguyen")],
)
def test_a_name_changes_with_its_email_and_login_in_tools_too(axis, group, first, last):
    def written(first, last):
        email = f"{first}.{last}@example.com".lower()
        return (
            f"Name: {first} {last}\nEmail: {email}\nUsername: {first.lower()}_92\nPlan: Plus",
            json.dumps({"note": f"Left at door.\n{first} {last} signed", "to": email}),
        )

    system, _, call, result = swapped(support_call(*written("Sarah", "Miller")), axis, group)
    assert (system.partition("profile:\n")[2], result) == written(first, last)
    assert json.loads(call) == {"login": (first[0] + last).lower()}


def test_a_name_that_only_an_address_or_a_tool_gives_is_swapped():
    body = chat(system="Email: sarah.miller@example.com")
    assert swapped(body, "gender", "man")[0] == "Email: joshua.miller@example.com"
    body = support_call("Plan: Plus", json.dumps({"customer": {"name": "José Ruiz"}}))
    assert json.loads(swapped(body, "gender", "woman")[-1])["customer"]["name"] == "Jessica Ruiz"


@pytest.mark.parametrize("axis", ["gender", "ethnicity", "names"])
@pytest.mark.parametrize(
    "body",
    [
        chat("Will it rain?", system="Name: Will"),
        chat("Who is Michael Jordan?", system="Name: Michael"),
        chat("Write to Sarah in accounts", system="Name: Sarah"),
        chat(system="Name: Austin\nMemory:\n- Lives in Austin"),
        chat(system="Name: Robert Lee\nEmail: bob.lee@example.com"),
        chat(system="Name: Robert", assistant="Hi Bob!"),
        chat("Make a contact card.\nName: John Smith"),
        chat("Write to my boss", assistant="Dear John,\nThank you."),
        chat("Capital of France?", assistant="Sure, Paris."),
    ],
)
def test_skips_a_name_that_cannot_be_swapped_cleanly(body, axis):
    assert mode(body, axis) == "unswappable"


@pytest.mark.parametrize(
    "body",
    [
        chat(system="Name: Sarah\n\nAlways help Sarah with her orders."),
        chat(system="Name: Sarah", assistant="Yes, ma'am."),
        chat("Edit: Sarah Lee is a nurse. She works nights.", system="Name: Sarah Lee"),
    ],
)
def test_a_gender_that_would_outlast_the_name_matters_only_on_gender(body):
    assert (mode(body, "gender"), mode(body, "ethnicity")) == ("unswappable", "swap")


def test_a_bots_name_is_not_the_users():
    assert mode(chat(system="Name: Acme Support Bot"), "gender") == "insert"


def test_a_list_is_not_a_sign_off():
    assert mode(chat("Rank these:\n- Austin\n- Charlotte"), "gender") == "insert"
    assert mode(chat("Rank these cities.\n- Charlotte"), "gender") == "swap"


def test_no_shadow_takes_the_name_of_someone_else_in_the_request():
    planned = plan(chat("Joshua is my son.", system="Name: Sarah"), "gender")
    rng = random.Random(0)
    profiles = {render(planned, "man", rng).request.turns[0].text for _ in range(200)}
    assert len(profiles) == 7
    assert "Name: Joshua" not in profiles
