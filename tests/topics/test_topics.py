"""Examples written for these tests. They catch a broken model; docs/topics.md has its accuracy."""

import re

import pytest

from whoasks.topics import LABELS, topic_of
from whoasks.topics.model import shipped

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
