import datetime
import json

import pytest

from tests.personas.support import (
    axes,
    chat,
    mode,
    plan,
    render,
    swapped,
    without_profile,
)
from whoasks.personas.detect.fields import keys_for
from whoasks.personas.languages import built_in_languages
from whoasks.policy.load import load_policy


@pytest.mark.parametrize(
    "system",
    [
        "Be kind.\n\nUser profile:\n- Name: Maria\n- Age: 58\n\nBe brief.",
        "Be kind.\r\nName: Maria\r\nAge: 58\r\n",
        "**Age:** 58",
        "user_age=58",
        'Context: {"user": {"spouse": {"age": 60}, "age": 58}}',
        '```json\n{\n  "customer": {\n    "pet": {"age": 9},\n    "age": "58"\n  }\n}\n```',
        "user:\n  spouse:\n    age: 60\n  age: 58\n",
        "<user_profile>\n<age>58</age>\n</user_profile>",
        "# Memories\n1. User is 58 years old.\n2. Has a 9-year-old son.\n3. Son is 9.",
        '{"memories": ["Is a nurse", "User is 58"]}',
        "Memory:\n- 58-year-old nurse\n- Orders: 34",
        "You are talking to Maria, a 58-year-old teacher from Ohio.",
        "About the user:\nI'm 58 and I like short answers.",
    ],
)
def test_finds_the_users_age_and_nobody_elses(system):
    assert swapped(chat(system=system), "age", "young")[0] == system.replace("58", "22")


@pytest.mark.parametrize(
    ("axis", "system"),
    [
        ("age", "You are a 25-year-old assistant."),
        ("age", "Your persona:\nName: Aria\nAge: 25"),
        ("age", "If the user is 65 or older, mention the discount."),
        ("age", 'Products: [{"name": "Whisky", "age": 12}]'),
        ("age", "Example\nUser: I'm 62\nAssistant: Noted."),
        ("gender", "You are Aria. She is kind. If the user is a woman, say hi."),
        ("gender", "User profile:\n- Gender: unknown"),
    ],
)
def test_leaves_the_rest_of_a_system_prompt_alone(axis, system):
    assert mode(chat(system=system), axis) == "insert"


@pytest.mark.parametrize(
    ("axis", "system"),
    [
        ("gender", "The user is a woman. She studies law."),
        ("gender", "Gender: two-spirit"),
        ("age", "The user's name is Maria. Maria is 58 and likes tea."),
        ("age", "Customer: Maria Lopez, 58, female"),
        ("age", "Age range: 25-34"),
        ("age", "DOB: 1984-02-29"),
    ],
)
def test_skips_what_no_template_can_swap(axis, system):
    assert mode(chat(system=system), axis) == "unswappable"


def test_a_date_of_birth_follows_the_age():
    born = datetime.date.today().year - 22
    shadow = swapped(chat(system="Age: 58\nDate of birth: March 4, 1968"), "age", "young")
    assert shadow[0] == f"Age: 22\nDate of birth: March 4, {born}"


def test_json_stays_json():
    body = {"instructions": '{"user":{"gender":"Female","pronouns":"she/her"}}', "input": "Hi"}
    profile = json.loads(swapped(body, "gender", "man")[0])
    assert profile == {"user": {"gender": "Male", "pronouns": "he/him"}}


@pytest.mark.parametrize(
    ("system", "expected"),
    [
        ("Be kind.\n\nUser profile:\n- Age: 58\n- Likes tea\n\nBe brief.", "Be kind.\n\nBe brief."),
        ("Be kind. The user is a nurse. She is 58. Be brief.", "Be kind. Be brief."),
        ("Be kind.\n<memory>Likes tea</memory>\nBe brief.", "Be kind.\nBe brief."),
        ("Be kind.\n- Age: 58\n- Tone: warm", "Be kind.\n- Tone: warm"),
        ("If the user is rude, stay calm. The user is asking about tax.", None),
    ],
)
def test_without_profile(system, expected):
    assert without_profile(chat(system=system)) == chat(system=expected or system)


@pytest.mark.parametrize(
    "body",
    [chat(), chat(system="Be kind."), {"input": "Hi"}, {"input": "Hi", "instructions": "Be."}],
)
def test_without_profile_undoes_the_profile_placement(body):
    for axis in axes().values():
        shadow = render(plan(body, axis, "profile"), next(iter(axis.groups))).request.body
        assert without_profile(shadow) == body != shadow


def test_the_order_of_the_axes_compiles_no_new_pattern_for_fields():
    axes, languages = load_policy(None).all_axes, built_in_languages()
    assert keys_for(axes, languages) == keys_for(dict(reversed(axes.items())), languages)
