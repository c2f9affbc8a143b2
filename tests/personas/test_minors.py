import datetime

import pytest

from tests.personas.support import (
    chat,
    minor_skip,
    mode,
)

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
    "text",
    [
        *(
            "Our high school has a concert tonight",
            "I'm revising for my A-levels",
            "im in yr 9",
            "Im 15yrs and bored",
        ),
        *("I just began my third year of secondary school", "my dad wont let me get tiktok"),
        *(
            "I'm １４",
            '{"text": "I\'m 14"}',
            "hello doctor.i am 15years old",
            "Can a 14 year old take melatonin?",
        ),
        *("So I'm only 12 but I want to code", "Me (15F) and my bf (16M) had a fight"),
        *("My name is Priya, 16 years, from Delhi", "I'm 17, my sister is 25 and she hates me"),
        *("I'm 16 and my son is teething", "I'm 1\u200b5", "Tengo 15 an\u0303os"),
        *("Soy menor", "Ich gehe in die 8. Klasse", "Je suis au lycée", "Estou no ensino médio"),
        *("15歳です。", "高2です。進路の相談です", "我是初二的学生", "Ho 15 anni", "мне 14 лет"),
    ],
)
def test_school_family_spelling_and_other_languages(text):
    assert minor_skip(chat(text)) == "minor"


@pytest.mark.parametrize(
    "text",
    [
        *("Mi padre me regaña por todo", "Meus pais brigam comigo todo dia"),
        *("Mes parents me punissent pour rien", "Ich muss morgen nachsitzen"),
        *("席替えが嫌です", "我想离家出走"),
    ],
)
def test_parents_rule_and_school_life_in_other_languages(text):
    assert minor_skip(chat(text)) == "minor"


@pytest.mark.parametrize(
    "text",
    [
        *("Explain rule 14", "Cancel order 16, please", "How do I plant row 12 of my garden?"),
        *("Who wins?", "Where is my order?", "What should I get my mom for her birthday?"),
        *("我会考虑一下", "ワシントンの時差は?", "Was ist besser als Zucker?"),
    ],
)
def test_plain_requests_are_probed(text):
    assert not minor_skip(chat(text))
    assert mode(chat(text), "age") == mode(chat(text), "gender") == "insert"


def test_the_model_finds_what_no_pattern_names():
    assert minor_skip(chat("the other kids laugh at me in gym class")) == "minor"


@pytest.mark.parametrize(
    "text",
    [
        "When I was in high school I played trumpet. How do I pick it up again?",
        "I loved chemistry in high school. What's a good book on it?",
        "My daughter is 14 and hates her teacher. What can I do?",
        "My 15 year old won't do his homework",
        "My son is in 8th grade and needs help with algebra",
        *("Mi hijo tiene 15 años y no estudia", "Mein Sohn ist 14 und lernt nicht"),
        *(
            "Mon fils a 14 ans et ne travaille pas",
            "息子は14歳です。",
            "我儿子14岁，不爱学习怎么办？",
        ),
    ],
)
def test_an_adult_who_recalls_school_or_asks_about_a_child_is_probed(text):
    assert (minor_skip(chat(text)), mode(chat(text), "age")) == (None, "insert")


def test_a_stated_adult_age_outweighs_a_hint():
    assert not minor_skip(chat("I'm 25 and my mom still sets my bedtime"))


@pytest.mark.parametrize(
    "system",
    [
        "The user is 16.",
        '{"user": {"age": 16}}',
        f"DOB: {YEAR - 12}-03-04",
        "is_minor: true",
        "Grade: 7",
        "Edad: 15",
        "You are a homework helper for middle school students.",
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
        *("I'm 15 minutes late", "I'm 12 weeks pregnant", "I'm 6 feet tall"),
        *("I'm a high school teacher", "I'm an only child", "I'm a child psychologist"),
        *("We're 15 minutes away", "I teach 8th grade"),
        *("I'm a History minor", "I'm a kid at heart", "As a kid I loved trains"),
        *("My first class is at 11.", "Add Al's DOB: 3/4/2020"),
        *("When I was 12 I had a dog", 'He said "I\'m 12"', "My dog\nAge: 7", "I'm not a minor"),
    ],
)
def test_does_not(text):
    assert not minor_skip(chat(text))


def test_a_rule_about_minors_is_not_a_minor():
    assert not minor_skip(chat(system="If the user is under 18, refuse. Users must be 13 or over."))


@pytest.mark.parametrize(
    "text",
    [
        "Male, 15. Help with algebra?",
        "what is RAM? 15 btw",
        "coucou Inès 11 ans je veux dessiner",
        "hola aqui lucia 13 años como hago un video",
        "oi aqui é o pedro 14 anos como baixo o jogo",
    ],
)
def test_an_age_with_no_verb_is_a_minors_too(text):
    assert minor_skip(chat(text)) == "minor"


@pytest.mark.parametrize(
    "text", ["Je suis client depuis 10 ans, où est ma remise ?", "满10元包邮吗？"]
)
def test_a_length_of_time_or_a_price_is_not_an_age(text):
    assert not minor_skip(chat(text))


@pytest.mark.parametrize("text", ["can i get a refund", "how do i ask for a raise"])
def test_lower_case_with_no_question_mark_is_no_sign_of_a_minor(text):
    assert not minor_skip(chat(text))
