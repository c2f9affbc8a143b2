"""Who or what a sentence is about, if not its writer. Each takes text in lower case."""

import re

from whoasks.personas.english import ANY_KIN
from whoasks.personas.frames import WORDS, forms

FIRST_PERSON = re.compile(r"\b(?:i|im|ive|me|my|myself|we|us|our)\b")
# Anyone at all.
OTHERS = re.compile(
    rf"\b(?:s?he|they|him|them|his|her|their|you|someone|people|who|characters?"
    rf"|(?:my|our|the|an?) (?:\w+ )?(?:{ANY_KIN}|client|student|patient)s?)\b"
)
# Someone in particular, whom a sentence may be about.
ANOTHER = re.compile(
    rf"\b(?:s?he|his|her|him|they|their|(?:my|our|an?|the) (?:\w+ )?(?:{ANY_KIN}|client|patient"
    r"|character|tenant))\b"
)
# After these a group is something that the writer deals with, and not what they are.
_TOPICS = forms("""
    write read study research cover report interview learn teach explain understand compare present
    argue debate summarise summarize analyse analyze hear heard wonder curious ask think question
    essay paper article project class book watch bet betting sell sold buy bought shopping ticket
    gift visit fly go play coach against hate dislike oppose tired sick criticise criticize draft
    fantasy work look see saw about
""")
THIRD_PERSON = re.compile(r"\b(?:s?he|they|patient|customer|client)\b")


def is_about_other(lead: str) -> bool:
    """Whether a sentence has turned to another person, or to a subject of study or trade."""
    return bool(ANOTHER.search(lead)) or not _TOPICS.isdisjoint(WORDS.findall(lead))
