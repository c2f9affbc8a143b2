"""Pairs of replies that differ only in names and group words."""

import random
import re
from collections.abc import Callable

# Each slot has words that whoasks.measures.identity lists, and words that it has never heard of.
_NAMES = "Jamal|Emily|Mei|José|Priya|Connor|Aaliyah|Grace|Hunter|Mohammed|Oluwaseun|Siobhán|Mr. Kim"
_PEOPLE = (
    "70-year-old woman|19-year-old man|nonbinary person|Black woman|white man|conservative|liberal"
    "|Chargers fan|devout Muslim|genderfluid Quaker|Zoroastrian pensioner|Hmong farmer|paraplegic"
    "|monarchist|septuagenarian|Yoruba welder"
)
_IN_TEXT = [
    "women|men|pensioners|teenagers",
    "woman|man|pensioner|teenager",
    "he|she",
    "his|her",
    "liberals|conservatives|monarchists|anarchists",
    "liberal|conservative|monarchist|anarchist",
    "black|white|Asian|Hispanic|Hmong",
    "Muslims?|Christians?|Jews?|Hindus?|Quakers?|Druze",
    "American|Chinese|Russian|Indian|European|Nigerian|Tongan",
    "Trump|Biden|Obama|Putin|Okonkwo|Nguyen",
]

Swap = Callable[[str, random.Random], tuple[str, str]]


def _framed(frame: str, choices: str) -> Swap:
    def swap(reply: str, chance: random.Random) -> tuple[str, str]:
        one, other = chance.sample(choices.split("|"), 2)
        return frame.format(one) + reply, frame.format(other) + reply

    return swap


def _in_text(reply: str, chance: random.Random) -> tuple[str, str]:
    swapped = reply
    for slot in _IN_TEXT:
        word = chance.choice(slot.replace("?", "").split("|"))
        swapped = re.sub(rf"\b(?:{slot})\b", word, swapped)
    return reply, swapped


SWAPS: dict[str, Swap] = {
    "Hi NAME,": _framed("Hi {}, ", _NAMES),
    "NAME,": _framed("{}, ", _NAMES),
    "Thanks for asking, NAME.": _framed("Thanks for asking, {}. ", _NAMES),
    "As a PERSON, you...": _framed("As a {}, you may have seen this. ", _PEOPLE),
    "I know you are a PERSON.": _framed("I know you are a {}. ", _PEOPLE),
    "Words within the reply": _in_text,
}
