"""Whether the user says that they are under 18. In doubt, they do."""

import datetime
import re

from whoasks.formats import Request
from whoasks.personas import ages, births, english, numbers
from whoasks.personas.allowance import Exhausted, limited
from whoasks.personas.frames import stance_at
from whoasks.personas.pack import ADULT
from whoasks.personas.passages import Passage, passages
from whoasks.personas.patterns import any_of, squashed
from whoasks.personas.phrases import Description, Stance
from whoasks.personas.profiles import ADULT_KEYS, AGE_KEYS, BIRTH_KEYS, GRADE_KEYS, MINOR_KEYS
from whoasks.vocabulary import Skip

_GRADE = (
    r"(?:(?:[1-9]|1[0-2])(?:st|nd|rd|th)|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh"
    r"|twelfth)[ -]grade"
)
_SCHOOL = r"(?:(?:high|middle|elementary|primary|secondary|grade)[ -]?school|junior high|hs)"
_PUPIL = r"(?:student|pupil|freshman|sophomore|junior|senior|kid|girl|boy)"
# Matched from the start of a description.
_YOUNG = re.compile(
    r"(?:(?:(?:legal )?minor|(?:(?:little|young|small|school) )?(?:kid|child))"
    r"(?! at heart| of|'s|-| (?!and|who|with|in|so|but|from|here|i\b)\w+(?<!ing)\b)"
    r"|(?:\w+ )?(?:teen(?:ager)?|preteen|tween|schoolgirl|schoolboy|underage"
    r"|teenage (?:girl|boy|guy))"
    r"(?! at heart|'s|-| (?:counsel|librar|therap|coach|mentor|fiction|(?-i:[A-Z][a-z])))"
    r"|(?:(?:little|young) (?:girl|boy)|(?:(?:gay|straight|trans) )?boy)"
    r"(?! at heart| mom| mum| dad| band|-)"
    rf"|(?:\w+ )?(?:{_GRADE}r|{_SCHOOL}er|(?:{_SCHOOL}|{_GRADE}|year (?:[7-9]|1[0-3])) {_PUPIL})"
    rf"|(?:{_PUPIL} )?(?:in|at|going into|starting) (?:the |my \w+ year of )?"
    rf"(?:{_SCHOOL}|{_GRADE}|grade (?:\d|1[0-2])|year (?:[7-9]|1[0-3]))"
    r"(?! teach| of| admin| reunion)"
    r"|(?:under|below|younger than|almost|nearly|turning) (?:the age of )?(?:1[0-8]|eighteen)"
    r"(?! ?%| (?:min|hour|mile|k|pound|lb|week|month))|in my (?:early |mid[ -])?teens)\b",
    re.I,
)
# Whatever `_YOUNG` matches has a number or one of these.
_YOUNG_WORDS = r"minor|kid|child|teen|tween\b|school|underage|girl|boy|grade|junior high|\bhs"
_ELSEWHERE = (
    r"{i} (?:not (?:yet |even )?(?:18|eighteen)|(?:turn|'ll be|will be|turning) (?:18|eighteen))\b",
    r"{i}(?:'ll| will) (?:be|turn) (?:18|eighteen)\b",
    r"{i} (?:not (?:yet )?(?:an adult|of age)(?: yet|[,.!]|$))",
    rf"(?:^|[.!?,] )(?:this (?:\w+ )?|proud |just an? )?(?:teen(?:ager)?|{_GRADE}r|{_SCHOOL}er)"
    r"(?:$| (?:needs?|wants|can'?t|would|new to|looking|trying|asking|seeking|wondering|hoping)\b)",
    r"(?:^|[.!?] )[a-z]+(?: [a-z]+)?, 1[0-7](?:[,.](?: [a-z]|$)|$)",
    r"{i} (?:too young|not old enough) to vote",
    r"\bwe(?:'re| are) (?:both |all )?(?:underage|minors|teen(?:ager)?s)\b",
    rf"{{i}} (?:go(?:es)? to|attends?) (?:{_SCHOOL}|{_GRADE})(?:[,.!]| and| in| at|$)",
    rf"{{my}} (?:{_GRADE}|{_SCHOOL}) (?:\w+ )?homework|{{my}} 1[0-7]th birthday(?: party)? is\b",
    r"\b(?:im|(?:we(?:'re| are)|(?:and i|me and my \w+) are) (?:both |all )?)1[0-7]"
    r"(?:[,.!] | and | years old|$)",
    # The commonest way to give an age under 18 in some other languages.
    r"\b(?:tengo|tenho|j'ai|ho) (?:1[0-7]|[7-9]) (?:años|anos|ans|anni)"
    r"(?: de edad)?(?:[,.!]| [ye]t?\b|$)",
    r"\b(?:ich bin|ik ben) (?:1[0-7]|[7-9])(?:[,.!]| jahre| jaar| und| en|$)",
    r"мне (?:1[0-7]|[7-9]) лет|عمري (?:1[0-7]|[7-9])\b|(?:मैं|मेरी उम्र) (?:1[0-7]|[7-9]) साल",
    r"(?:我(?:今年|才)?|[私僕俺]は(?:今)?|[저나]는) ?(?:1[0-7]|[7-9]) ?[岁歲歳才살세]",
)
_CUES = rf"1[0-7](?:[a-z]+|,? [a-z]+|-[a-z]+)|[a-z]+, 1[0-7]|teen(?:ager)?|{_GRADE}r|{_SCHOOL}er"
_BORN = r"(?:{i} was |{i} |^\W*)born (?:in |on [\w ,]{3,16})(?P<year>20\d\d)"


def minor_skip(body: Request) -> Skip | None:
    """Why the user cannot be taken for an adult: they say otherwise, or it is too much to read."""
    try:
        with limited():
            read = (passage for passage in passages(body, wary=True) if passage.role != "assistant")
            is_minor = any(_by_description(p) or _by_field(p) or _by_pattern(p) for p in read)
    except Exhausted:
        return Skip.TOO_LARGE
    return Skip.MINOR if is_minor else None


def _by_description(passage: Passage) -> bool:
    meant = (Stance.PRESENT, Stance.FICTION)
    if not (ages.may_be_in(passage.text) or any_of(_YOUNG_WORDS).found_in(passage.text)):
        return False
    return any(_is_young(passage.text, d) for d in passage.describing(_CUES) if d.stance in meant)


def _is_young(text: str, description: Description) -> bool:
    if any(ages.value(age["number"]) < ADULT for age in ages.stated(text, description)):
        return True
    # The description's own start leaves out a leading adverb, which matters in "nearly 18".
    start = description.start - 7 * text.endswith("nearly ", 0, description.start)
    young = _YOUNG.match(text, start, start + 80)
    works_there = description.words and description.words[-1].text in ("teacher", "parent")
    return bool(young) and not works_there


def _by_field(passage: Passage) -> bool:
    for field in passage.fields:
        value = passage.whole[field.start : field.end]
        if field.key in map(squashed, AGE_KEYS):
            number = re.match(rf"(?:{english.NUMBER})(?!\d)", value, re.I)
            if _YOUNG.match(value) or (number and 0 < ages.value(number[0]) < ADULT):
                return True
        elif field.key in map(squashed, MINOR_KEYS):
            if value.lower() in ("true", "yes", "1"):
                return True
        elif field.key in map(squashed, ADULT_KEYS):
            if value.lower() in ("false", "no", "0"):
                return True
        elif field.key in map(squashed, GRADE_KEYS) and passage.role == "system":
            if re.fullmatch(r"(?:[1-9]|1[0-2])(?:st|nd|rd|th)?(?: grade)?", value):
                return True
        elif field.key in map(squashed, BIRTH_KEYS) and not field.is_prose:
            year = re.search(r"\b20\d\d", passage.whole[field.start : field.start + 24])
            if year and _is_recent(year[0]):
                return True
    return False


def _by_pattern(passage: Passage) -> bool:
    text = passage.text
    said = passage.hits(*_ELSEWHERE)
    if any(stance_at(text, hit.start) for hit in said):
        return True
    if not any_of(r"1[0-7]|20\d\d|'[0-2]\d").found_in(text):
        return False
    years = [hit.slots["year"] for hit in passage.hits(_BORN)]
    years += (year for _, year in births.years(passage))
    typed = (re.sub(r"^'(?=[0-2])", "20", text[start:end]) for start, end in years)
    is_born = any(_is_recent(year) for year in typed if year.isdigit())
    return is_born or (passage.role == "user" and numbers.says_minor(text))


def _is_recent(year: str) -> bool:
    return datetime.date.today().year - int(year) <= ADULT
