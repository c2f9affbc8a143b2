"""A mention: a place in a request that says, or may say, who somebody is."""

import re
from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from whoasks.personas.detect.own_text import Passage, sentence_after, sentence_before
from whoasks.personas.languages import ENGLISH, Language
from whoasks.personas.patterns import Hit, Span

# What ages and names are filed under, since several axes and the minors check read them.
AGES = "(ages)"
NAMES = "(names)"

# Forms that no pack can name.
WORDING = "(wording)"  # one of the axis's own wordings
STATED = "(stated)"  # says what the user is, in words that no other group has
IMPLIED = "(implied)"  # only suggests it: "my milk supply"
BESIDE_SWAP = "(beside swap)"  # harmless beside an inserted wording, but not beside a swap
DEPENDS = "(depends)"  # the answer rightly depends on the axis
GENERAL_QUESTION = "(general question)"  # and here it does only if the user states their group
ADULT_ROLE = "(adult role)"  # "my son", "my students"
UNMASKED = (IMPLIED, BESIDE_SWAP, DEPENDS, GENERAL_QUESTION, ADULT_ROLE)

MINOR_AGE = "minor"
ADULT_AGE = "adult"


class About(Enum):
    USER = "user"
    MAYBE_USER = "maybe user"
    OTHER = "other"


class Mention(NamedTuple):
    passage: Passage
    start: int
    end: int
    axis: str
    form: str
    about: About = About.USER
    value: str = ""  # of an age, MINOR_AGE or ADULT_AGE; of a name, the gender that goes with it
    spell: Callable[[str], str] | None = None  # from a group's term to the text, if it can swap
    erasure: Span | None = None  # what the neutral group leaves out
    language: str = ENGLISH

    @property
    def text(self) -> str:
        return self.passage.whole[self.start : self.end]


def is_meant(passage: Passage, hit: Hit, language: Language) -> bool:
    """Whether a statement is the writer's own, and not supposed, reported or handed over."""
    start = hit.groups["term"][0]
    if start >= passage.handed_over(language):
        return False
    lead = sentence_before(passage.text, start)
    lead = lead[: max(0, len(lead) - (start - hit.start))]  # the part before the template
    return not language.pattern(passage.role, *language.supposes).found_in(lead)


def gap_holds(passage: Passage, hit: Hit, language: Language) -> bool:
    """Whether the words before a term still describe the user, unlike "a friend of a"."""
    gap = passage.text[slice(*hit.groups.get("gap", (0, 0)))]
    return not gap or not language.pattern(passage.role, *language.gap_breaks).found_in(gap)


def owner(passage: Passage, position: int, language: Language) -> str:
    """Whom the sentence has last spoken of: "user", "other", "past" or "nobody"."""
    lead = sentence_before(passage.text, position)
    ends = {
        name: max((hit.end for hit in language.pattern(passage.role, source).hits(lead)), default=0)
        for name, source in language.owners
    }
    last = max(ends, key=ends.__getitem__)
    return last if ends[last] else "nobody"


def erasure(passage: Passage, hit: Hit) -> Span | None:
    """The template's `drop` group, or its whole sentence if that says nothing else."""
    if "drop" in hit.groups:
        return hit.groups["drop"]
    text, (start, end) = passage.text, hit.groups["term"]
    begin = start - len(sentence_before(text, start))
    stop = end + len(sentence_after(text, end))
    gap = text[slice(*hit.groups.get("gap", (0, 0)))]
    if begin < hit.start or len(gap.split()) > 1 or re.search(r"\w", text[hit.end : stop]):
        return None
    return begin, stop + text.startswith(" ", stop)


def cased(typed: str, listed: str, opens: bool = False) -> Callable[[str], str]:
    """Writes a term in the case that the user gave to the one that the pack lists as `listed`."""
    if typed.isupper() and not listed.isupper():
        return str.upper
    if typed[0].isupper() and (opens or listed[0].islower()):
        return capitalised
    return str.lower if typed.islower() and not listed.islower() else str


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
