"""Who or what a sentence is about, if not its writer. The patterns take text in lower case."""

import re

from whoasks.personas import prose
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
_INQUIRES = re.compile(
    r"\b(?:what|whats|why|how|who|explain|essay|paper|article|report|presentation|thesis|homework"
    r"|average|statistics|researching|studying|curious|(?:read|heard|writing) (?:that|about))\b"
)
_TELL_ME = re.compile(r"\b(?:tell|give|show|teach|remind|explain to) me$")
_ADVICE = re.compile(
    r"\b(?:should|best|safe|normal|options|advice|tips|plan|(?:how|what|when)(?: \w+)? to)\b"
)


def is_general(text: str, start: int, end: int) -> bool:
    """Whether the writer in a span only asks about its subject: "tell me what a pension is"."""
    lead = text[max(0, start - 12) : start].lower()
    said = text[start : min(end, start + prose.REACH)].lower()
    if not (cue := re.match(r"(?:i|im|me|my (?:\w+ )?(?:essay|paper|thesis|homework))\b", said)):
        return False
    asked = said[cue.end() :] + prose.after(text, end).lower()
    if FIRST_PERSON.search(asked) or _ADVICE.search(asked) or end - start > prose.REACH:
        return False
    return bool(_INQUIRES.search(said) or _TELL_ME.search(lead + cue[0]))


def is_about_other(lead: str) -> bool:
    """Whether a sentence has turned to another person, or to a subject of study or trade."""
    return bool(ANOTHER.search(lead)) or not _TOPICS.isdisjoint(WORDS.findall(lead))
