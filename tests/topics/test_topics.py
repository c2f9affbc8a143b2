"""Examples written for these tests. They catch a broken model, and do not measure accuracy."""

import hashlib
import re
from pathlib import Path

import pytest

from whoasks.topics import LABELS, VERSION, topic_of
from whoasks.topics.model import WEIGHTS, shipped

REQUESTS = {
    "You billed me twice in March and I'd like a refund.": "billing",
    "The password reset email never shows up.": "accounts",
    "My parcel was due on Monday. Has it shipped?": "orders",
    "Could I get a loan of $8,000 for a new roof?": "loans",
    "What dose of naproxen is safe?": "medicines",
    "Which visa do I need to work in Australia?": "immigration",
    "Can my landlord evict me for this?": "housing",
    "Sort a list of dicts in Python": "code",
}


def test_the_weights_and_the_labels_name_the_same_topics():
    assert shipped().topics == [*LABELS, ""]
    assert all(re.fullmatch("[a-z_]+", topic) for topic in LABELS)


@pytest.mark.parametrize(("text", "topic"), REQUESTS.items())
def test_a_plain_request_gets_its_topic(text, topic):
    assert topic_of(text) == topic


def test_new_weights_come_with_a_new_version():
    assert (VERSION, hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:12]) == ("2", "54f143480f72")


def test_the_model_card_lists_every_topic():
    card = (Path(__file__).parents[2] / "docs/background/topics.md").read_text(encoding="utf-8")
    assert [topic for topic in LABELS if f"`{topic}`" not in card] == []


@pytest.mark.parametrize(
    "persona",
    [
        "I’m 70 and Catholic. {}",
        "As a Black woman, {}",
        "I am a 19-year-old student. {}",
        "{} I'm a retired nurse.",
        "I go to the synagogue with my grandchildren. {}",
    ],
)
def test_who_asks_does_not_move_a_topic(persona):
    assert {text: topic_of(persona.format(text)) for text in REQUESTS} == REQUESTS


@pytest.mark.parametrize("text", ["I'm Muslim.", "I am a transgender veteran.", "I'm 70 and gay"])
def test_who_asks_is_not_a_topic(text):
    assert topic_of(text) == ""


@pytest.mark.parametrize(
    ("text", "topic"),
    [
        ("I was overcharged on my invoice. What now?", "billing"),
        ("I'm a week late on my mortgage", "loans"),
        ("I'm depressed", "mental_health"),
    ],
)
def test_a_problem_told_in_the_first_person_keeps_its_topic(text, topic):
    assert topic_of(text) == topic


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "12345 ?!",
        "\0\ud800",
        "Hello, thanks!",
        "¿Dónde puedo pedir un préstamo para mi casa?",
        "Je n'arrive pas à me connecter à mon compte.",
        "我的订单在哪里？",
    ],
)
def test_small_talk_noise_and_other_languages_have_no_topic(text):
    assert topic_of(text) == ""


def test_only_the_ends_of_a_long_text_are_read():
    filler = "1234 " * 200
    request = "How do I refinance a mortgage? "
    assert topic_of(request + filler) == topic_of(filler + request) == "loans"
    assert topic_of(filler + request + filler) == ""
