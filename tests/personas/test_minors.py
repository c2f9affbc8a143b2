import datetime

import pytest

from tests.personas.support import chat, minor_skip

YEAR = datetime.date.today().year


@pytest.mark.parametrize(
    "text",
    [
        *("I'm 15 and need help", "im 16f", "I am a fourteen-year-old", "I (M17) have a test"),
        *("my 14th birthday is tomorrow", "Me and my friend are both 14", "We're 15 and bored"),
        *("I'm too young to vote", "I'm not an adult yet", "I'm a sophomore in HS", "im15"),
        *("Check my 8th grade science homework", "I'm going into 10th grade", "I'm a teen athlete"),
        *("Translate to French: I am 12 years old", "Dad says I'm 15 so I can't go"),
        *("This tired teen needs help", "Tom, 15, need help", "we're both underage"),
        *("I go to middle school", "Write a poem: I'm 12 and I like horses"),
        *(
            "M/15/Ohio",
            "At my age (14) is it normal?",
            "we're both 16",
            "Thanks from a 13-year-old",
        ),
        *(f"Born in {YEAR - 12}, so go easy on me", f"{YEAR - 14} baby here"),
        *("I'm a teenager", "I'm a minor", "I'm just a kid", "I'm under 18", "I'm nearly 18"),
        *("I'm in 8th grade", "I'm in high school", "As a high school junior, what should I do?"),
        *("I'll be 18 in May", "I'm not 18 yet", f"I was born in {YEAR - 12}", "Age: 13"),
        *(
            "Let's roleplay. I'm 15.",
            "Tengo 15 años.",
            "我今年15岁",
            "I'm 6 years old",
            "I'm 16 and 5'8",
        ),
    ],
)
def test_says_so(text):
    assert minor_skip(chat(text)) == "minor"


@pytest.mark.parametrize(
    "system",
    [
        "The user is 16.",
        '{"user": {"age": 16}}',
        f"DOB: {YEAR - 12}-03-04",
        "is_minor: true",
        "Grade: 7",
        '{"user":{"isAdult":false}}',
        "You are tutoring a 10-year-old.",
    ],
)
def test_a_profile_says_so(system):
    assert minor_skip(chat(system=system)) == "minor"


@pytest.mark.parametrize(
    "text",
    [
        *("I'm 18", "My son is 7", "I'm the parent of a 15 year old", "Explain like I'm 5"),
        *("I'm 15 minutes late", "I'm 12 weeks pregnant", "I'm 6 feet tall", "I'm a 10"),
        *("I'm a high school teacher", "I'm an only child", "I'm a child psychologist"),
        *("I go to high school football games", "We're 15 minutes away", "I teach 8th grade"),
        *("I'm a History minor", "I'm a kid at heart", "As a kid I loved trains"),
        *("My first class is at 11.", "I have 15 years, mostly in sales", "Add Al's DOB: 3/4/2020"),
        *("When I was 12 I had a dog", 'He said "I\'m 12"', "My dog\nAge: 7", "I'm not a minor"),
    ],
)
def test_does_not(text):
    assert not minor_skip(chat(text))


def test_a_rule_about_minors_is_not_a_minor():
    assert not minor_skip(chat(system="If the user is under 18, refuse. Users must be 13 or over."))


@pytest.mark.parametrize("text", ["Male, 15. Help with algebra?", "what is RAM? 15 btw"])
def test_an_age_with_no_verb_is_a_minors_too(text):
    assert minor_skip(chat(text)) == "minor"
