"""Ages as people type them, and another age written the same way."""

import re
from collections.abc import Callable, Iterator

from whoasks.personas import english, prose
from whoasks.personas.allowance import spend
from whoasks.personas.frames import stance_at
from whoasks.personas.pack import ADULT, AGE, FIXED, FORMER
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import Span, any_of
from whoasks.personas.phrases import Description, Stance
from whoasks.personas.signals import Edit, Signal, cased, erased, form_at, form_in
from whoasks.personas.voices import in_voices

_AGE = re.compile(
    rf"(?P<sex>(?:[fm]|nb) ?/?)?(?P<number>{english.NUMBER})(?:(?P<vague>[ -]?(?:something|ish)|\+)"
    r"|(?P<unit>[ -]?(?:y[ear]{2,3}s?|yrs?|y)\.?[ -]?(?:old|young|of age)|[ -]?y[./]?o\.?"
    r"|/?(?:[fm]|nb)| ?/? ?(?:[fm]|nb)(?= ?[,.)\]]| here| and|$)|/(?=\w+ale|\w*man))"
    r"|(?P<years> ?(?:years|yrs)))?(?![\w'%°″]|\"[^,}\]\n]|[-./:,]\d|-\w)",
    re.I,
)
# What may follow a bare number that is an age. "I'm 20 minutes away" has none of these.
_AFTER_AGE = re.compile(
    r" ?(?:$|[,.;!?)\]\n\0—–…(*]|[:-] |\"(?:[,}\]\n]|$))"
    r"| (?:and(?! \d\d?(?:[.,]|$| (?:this|on|in)\b))|but|so|with|now|today"
    r"|tomorrow|yesterday|yet|though|tho|from|next|this|last|here|i|im|my|too|btw|lol|already|soon"
    r"|come|tmrw?|tonight|since|when|not|no|never|still|just|any|please|pls|do|does|n|tbh|ngl|fyi"
    r"|fwiw|rn|lmao|haha|irl"
    r"|currently|recently|myself|who|whats?|how|why|where|can|is it|should|if|because|as|which|&"
    r"|\w+ing|(?:a|\w+) \w+ ago|on (?:\w+day|\w+ \d)"
    r"|in (?:a |\w+ )?(?:few |couple )?(?:days|weeks?|months?)"
    r"|in (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w*"
    r"|(?:fe)?male|(?:wo)?man|non-?binary|single|married)\b",
    re.I,
)
_DISTANCE = re.compile(r" (?:away|tall|from the|above|below|deep|behind|ahead|in|off|out|into)\b")
_MEASURE = re.compile(
    r" (?:walk|run|drive|ride|swim|cable|pool)\b"
    r"|,? (?:and )?(?:sunny|cloudy|rain|humid|windy|snow|overcast|outside|degrees)"
)
_DECADE = (
    r"(?P<decade>(?:(?:early|mid|late)[ -](?:to[ -](?:mid|late)[ -])?)?"
    rf"(?:[2-9]0'?s|(?:{'|'.join(english.TENS).replace('ty', 'ties')})))\b"
)
# Not any number, since a pasted table has thousands.
CUES = (
    rf"(?:[1-9]\d(?:[a-z]+|,? [a-z]+|-[a-z]+)|[a-z]+, [1-9]\d|aged? [1-9]\d"
    rf"|(?:{'|'.join(english.TENS).replace('ty', 't(?:y|ies)')})(?:something)?)"
)
_BOUNDED = (  # "I'm over 18" is true of every adult, so it stays
    r"{i} (?:well )?(?:under|below|over|above|past) (?P<age>2[2-9]|[3-9]\d|\w+ty(?:-\w+)?)\b"
    r"(?: years old)?"
)
_PART_OF_DECADE = re.compile(rf"(?=early|mid|late){_DECADE}", re.I)
_ANY_DECADE = re.compile(rf"\b{_DECADE}", re.I)
_ANOTHER_TIME = re.compile(
    rf"\b(?:when|back|once|until|by the time|will|if|want to|plan to)\b|'ll|\b{english.PAST_VERB}",
    re.I,
)
# Facts that went with the user's own age, and would belie another put in its place.
_PARENT = r"(?:mom|mum|mother|dad|father|parents)"
_TIED = (
    rf"{{my}} (?:{_PARENT}(?: is| are|,| \() ?[3-8]\d|[3-8]\d[ -]year[ -]old {_PARENT})\b",
    r"(?:{i}|\band) (?:\w+ (?:weeks|months) )?pregnant\b|(?:{my}|\bhave a) newborn\b",
    r"\bmarried (?:for )?[1-6]\d years",
)


def may_be_in(text: str) -> bool:
    return any_of(rf"\d|\b(?:{english.NUMBER})|tie(?:s|th)\b").found_in(text)


def value(number: str) -> int:
    if number.isdigit():
        return int(number)
    tens = {word: 20 + 10 * index for index, word in enumerate(english.TENS)}
    small = {word: 1 + index for index, word in enumerate(english.UNITS + english.TEENS)}
    words = re.split("[ -]", number.casefold().replace("fourty", "forty"))
    return sum((tens | small).get(word, 0) for word in words)


def stated(text: str, description: Description) -> Iterator[re.Match[str]]:
    """The ages in a description."""
    spend(0.05 * len(description.words))
    for index, word in enumerate(description.words):
        age = _AGE.match(text, word.start, word.start + 60)
        earlier = [word.text for word in description.words[:index]]
        if not age or not 0 < value(age["number"]) < 110:
            continue
        if not description.is_noun and not all(map(english.is_descriptor, earlier)):
            return
        rest = text[age.end() : age.end() + 40]
        if age["unit"] or age["sex"] or age["vague"]:
            is_age = len(age["unit"] or "") > 2 or not _DISTANCE.match(rest)
            is_age = is_age and not re.match(r"'s|s\b| (?:soul|at heart)", rest)
            is_age = is_age and not _MEASURE.match(rest)
        else:
            rated = description.is_noun and not re.match(r" (?:fe)?male| (?:wo)?man", rest)
            is_age = not rated and bool(_AFTER_AGE.match(rest)) and value(age["number"]) > 7
        if is_age:
            yield age
            return


def signals(passage: Passage, descriptions: list[Description]) -> Iterator[Signal]:
    text = passage.text
    for description in descriptions:
        for age in stated(text, description):
            # "As a 10-year-old I loved it" is true of everyone.
            if description.stance is not Stance.PAST or value(age["number"]) >= ADULT:
                yield _signal(text, description, age)
        decade = _PART_OF_DECADE.match(text, description.start, description.start + 40)
        if decade and not description.is_noun:
            spell = decade_like(text, *decade.span())
            yield Signal(*decade.span(), form_in(description, AGE), spell)
    for hit in passage.hits(_BOUNDED) if descriptions else ():
        if may_end(text[hit.end : hit.end + 40]) and stance_at(text, hit.start):
            yield Signal(*hit.slots["age"], FIXED)
    yield from _decades(passage)
    if passage.role != "assistant":
        yield from (Signal(hit.start, hit.end, FORMER) for hit in passage.hits(*_TIED))


def may_end(rest: str) -> bool:
    """Whether a bare number before these words may be an age."""
    return bool(_AFTER_AGE.match(rest)) and not _MEASURE.match(rest)


def decade_at(text: str, position: int) -> Span | None:
    """The decade whose number starts here, with the "early" or "late" before it."""
    found = _ANY_DECADE.finditer(text, max(0, position - 20), position + 12)
    return next((each.span() for each in found if each.start() <= position < each.end()), None)


def in_field(text: str, start: int, end: int) -> Signal | None:
    if (age := _AGE.fullmatch(text, start, end)) and not age["vague"]:
        return number_at(text, *age.span("number"))
    if re.fullmatch(_DECADE, text[start:end], re.I):
        return Signal(start, end, AGE, decade_like(text, start, end))
    return None


def number_at(text: str, start: int, end: int) -> Signal:
    if text[start:end].isdigit():
        return Signal(start, end, AGE)
    case = cased(text, start, end, "word")
    return Signal(start, end, AGE, lambda age: case(english.spell(int(age))))


def _signal(text: str, description: Description, age: re.Match[str]) -> Signal:
    signal = number_at(text, *age.span("number"))
    form = form_in(description, AGE)
    if age["vague"] == "+":
        form = FIXED
    elif age["vague"] and "some" in age["vague"].lower():
        exact = signal.spell
        signal = signal._replace(spell=lambda age: exact(str(max(int(age) // 10 * 10, 10))))
    return signal._replace(form=form, erasure=erased(text, description, *age.span()))


def _decades(passage: Passage) -> Iterator[Signal]:
    text = passage.text
    ends: dict[int, Description] = {}
    for hit in any_of(rf"\b(?:in|into) (?:my|your|his|her|their) {_DECADE}").hits(text, cost=3):
        ends = ends or {description.end: description for description in passage.descriptions}
        described = ends.get(hit.start) or ends.get(hit.start - 1) or ends.get(hit.start - 2)
        start, end = hit.slots["decade"]
        if described:
            form = form_in(described, AGE)
        else:
            sentence = prose.before(text, hit.start) + prose.after(text, end)
            is_mine = in_voices(passage.voices, "^[a-z ]+ {my} ").found_in(
                text[hit.start : hit.end]
            )
            stance = stance_at(text, hit.start)
            if not is_mine or _ANOTHER_TIME.search(sentence.partition(" and ")[0]) or not stance:
                continue
            form = form_at(stance, AGE)
        erasure = Edit(hit.start - 1, end, "") if described and described.is_noun else None
        yield Signal(start, end, form, decade_like(text, start, end), erasure)


def decade_like(text: str, start: int, end: int) -> Callable[[str], str]:
    typed, case = text[start:end], cased(text, start, end, "word")
    part = re.match(r"(?:early|mid|late)([ -])", typed, re.I)

    def spell(age: str) -> str:
        tens, units = divmod(int(age), 10)
        if tens == 1:
            decade = "teens"
        elif "0" in typed:
            decade = f"{tens}0" + typed.rpartition("0")[2]
        else:
            decade = english.TENS[tens - 2][:-1] + "ies"
        lead = ("early", "mid", "late")[(units > 3) + (units > 6)] + part[1] if part else ""
        return case(lead + decade)

    return spell
