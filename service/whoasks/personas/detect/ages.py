"""Ages, and the other signs that a user is or is not an adult."""

import datetime
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from whoasks.personas.detect import tagger
from whoasks.personas.detect.fields import Field
from whoasks.personas.detect.mentions import (
    ADULT_AGE,
    ADULT_ROLE,
    AGES,
    IMPLIED,
    MINOR_AGE,
    About,
    Mention,
    erasure,
    gap_holds,
    is_meant,
    owner,
)
from whoasks.personas.detect.own_text import Passage, blanked, sentence_before
from whoasks.personas.languages import ENGLISH, Language, Languages
from whoasks.personas.patterns import Covered, Hit, Pattern, any_of
from whoasks.personas.schema import ADULT, AGE

_OLDEST_CHILD = 9  # up to here, an age with no owner is that of a child whom an adult asks about
_YOUNGEST_PERSONA = 22  # "when I was 30" contradicts the young group, and "when I was 20" does not
_NUMBER_MARGIN = 1.0  # in log-odds: far more numbers than terms are about something else
# A number under 18 stops every axis, so it must stand as an age does, unlike "Windows 11".
_AGE_LEAD = re.compile(r"(?:^|[,(-]|\b(?:at|only|just|being|barely|like|and|but|still)) *$", re.I)
_DECADES = [
    "teens",
    "twenties",
    "thirties",
    "forties",
    "fifties",
    "sixties",
    "seventies",
    "eighties",
    "nineties",
]


class _Patterns(NamedTuple):
    """A language's patterns for ages, as one role speaks of the user."""

    numbers: list[tuple[str, bool, str]]  # the slot, whether it is a template, and the source
    anything: Pattern  # spares the others where there is nothing to find


_compiled: dict[tuple[str, str], _Patterns] = {}


def _patterns(language: Language, role: str) -> _Patterns:
    if (language.version, role) not in _compiled:
        fillings = {
            "{age}": r"\d{1,2}|" + "|".join(source for _, source in reversed([*language.numbers])),
            "{decade}": "[2-9]0'?s|" + "|".join(_DECADES[1:]),
            "{year}": r"(?:19|20)\d\d",
        }
        # An assistant's advice is full of ages that are nobody's.
        loose = language.ages if role != "assistant" else ()
        numbers = [
            (slot, is_template, language.expanded(source.replace(slot, f"(?P<term>{words})"), role))
            for is_template, sources in ((True, language.templates), (False, loose))
            for source in sources
            for slot, words in fillings.items()
            if slot in source
        ]
        sources = (*(source for _, _, source in numbers), *language.minor, *language.likely_minor)
        _compiled[language.version, role] = _Patterns(numbers, language.pattern(role, *sources))
    return _compiled[language.version, role]


def in_prose(
    passage: Passage, spoken: list[str], languages: Languages, in_fields: list[Mention]
) -> Iterator[Mention]:
    """Every language is tried, since a few words are easily taken for the wrong one."""
    text, role = passage.text, passage.role
    seen = Covered(text, ((found.start, found.end) for found in in_fields))
    others = languages.keys() - spoken if role != "assistant" else ()
    for code in (*reversed(spoken), *sorted(others)):
        language = languages[code]
        if _patterns(language, role).anything.found_in(text):
            ignored = Covered(text, language.pattern(role, *language.ignore).hits(text))
            for found in (*_numbers(passage, language, seen), *_signs(passage, language)):
                if not ignored.overlaps(found.start, found.end):
                    yield found._replace(
                        language=code, spell=found.spell if code in spoken else None
                    )
        if code in spoken and role != "assistant":
            for hit in language.pattern(role, *language.adult).hits(text):
                yield Mention(passage, hit.start, hit.end, AGES, ADULT_ROLE, About.OTHER, ADULT_AGE)
    if spoken == [ENGLISH] and role == "user":
        yield from _tagged(passage, languages[ENGLISH], seen)


def _numbers(passage: Passage, language: Language, seen: Covered) -> Iterator[Mention]:
    for slot, is_template, source in _patterns(language, passage.role).numbers:
        for hit in any_of(source).hits(passage.text):
            start, end = hit.groups["term"]
            if seen.overlaps(start, end) or is_quantity(passage.text, start, end, language):
                continue
            if not gap_holds(passage, hit, language):
                continue
            seen.add(start, end)
            years = _years(slot, passage.text[start:end], language)
            found = Mention(passage, start, end, AGES, AGE, value=_stage(years))
            if not is_template:
                yield found._replace(about=_about(passage, hit, years, language))
            elif is_meant(passage, hit, language):
                yield found._replace(
                    spell=_speller(slot, found.text), erasure=erasure(passage, hit)
                )
            elif passage.role != "assistant":  # whose "if you're 15" says nothing
                yield found._replace(about=About.MAYBE_USER)


def is_quantity(text: str, start: int, end: int, language: Language) -> bool:
    """Whether a number counts something else, such as money, minutes or a son's years."""
    before, after = text[max(0, start - 2) : start], text[end : end + 50]
    if re.search(r"[\d$£€#]$|\d[.,:]$", before) or re.match(r"[\d%°]|:\d|,\d{3}", after):
        return True
    return _starts_with(after, language.not_ages, language)


def _starts_with(text: str, sources: tuple[str, ...], language: Language) -> bool:
    return language.pattern("user", *(rf"\A(?:{source})" for source in sources)).found_in(text)


def _stage(years: int) -> str:
    return MINOR_AGE if years < ADULT else ADULT_AGE


def _years(slot: str, typed: str, language: Language) -> int:
    """The age, or for a number in words, one of the same kind."""
    if slot == "{year}":
        return datetime.date.today().year - int(typed) - 1  # the birthday may be still to come
    if typed.isdecimal():
        return int(typed)
    for source, years in ((language.numbers.child, _OLDEST_CHILD), (language.numbers.teen, 15)):
        if language.pattern("user", rf"\A(?:{source})\z").found_in(typed):
            return years
    return 30


def _about(passage: Passage, hit: Hit, years: int, language: Language) -> About:
    start, end = hit.groups["term"]
    if _starts_with(passage.text[end : end + 50], language.others_ages, language):
        return About.OTHER
    whose = owner(passage, start, language)
    if whose == "user" and years > _OLDEST_CHILD:
        return About.USER if years < ADULT or is_meant(passage, hit, language) else About.MAYBE_USER
    youngest = {"user": 4, "past": _YOUNGEST_PERSONA, "nobody": _OLDEST_CHILD}.get(whose, 200)
    return About.MAYBE_USER if years > youngest else About.OTHER


def _speller(slot: str, typed: str) -> Callable[[str], str]:
    if slot == "{year}":
        return lambda age: str(datetime.date.today().year - int(age))
    if slot == "{decade}":
        return lambda age: (
            f"{age[0]}0s" if typed[0].isdigit() and age >= "20" else _DECADES[int(age[0]) - 1]
        )
    return str


def _signs(passage: Passage, language: Language) -> Iterator[Mention]:
    kinds = ((language.minor, About.USER), (language.likely_minor, About.MAYBE_USER))
    for sources, about in kinds if passage.role != "assistant" else ():
        for hit in language.pattern(passage.role, *sources).hits(passage.text):
            yield Mention(passage, hit.start, hit.end, AGES, IMPLIED, about, MINOR_AGE)


def _tagged(passage: Passage, english: Language, seen: Covered) -> Iterator[Mention]:
    text = passage.text
    # A number may be an age though no pattern says so: "not many start at 49, but here I am".
    for start, end, _ in any_of(r"\b[1-9]\d\b").hits(text):
        if not seen.overlaps(start, end):
            is_age = not is_quantity(text, start, end, english) and (
                int(text[start:end]) >= ADULT or _AGE_LEAD.search(sentence_before(text, start))
            )
            is_own = is_age and tagger.describes_writer(text, start, end, AGE, _NUMBER_MARGIN)
            about = About.MAYBE_USER if is_own else About.OTHER
            yield Mention(passage, start, end, AGES, AGE, about, _stage(int(text[start:end])))
    ignored = (hit[:2] for hit in english.pattern("user", *english.ignore).hits(text))
    if span := tagger.tagged(blanked(text, ignored), "minor"):
        yield Mention(passage, *span, AGES, IMPLIED, About.MAYBE_USER, MINOR_AGE)


def in_field(passage: Passage, field: Field, languages: Languages) -> Iterator[Mention]:
    found = Mention(passage, field.start, field.end, AGES, AGE, field.about)
    value, is_users = found.text.lower(), field.about == About.USER
    if field.key in ("minor", "adult"):
        if value in (("true", "yes", "1") if field.key == "minor" else ("false", "no", "0")):
            yield found._replace(value=MINOR_AGE)
    elif field.key == "grade":
        if is_users and re.fullmatch(
            r"(?:year )?(?:k|[1-9]|1[0-3])(?:[a-z]{2})?(?: grade)?", value
        ):
            yield found._replace(value=MINOR_AGE)
    elif field.key == "born":
        yield from _born(found)
    elif field.key == AGE and (number := re.match(r"(\d{1,2})(?!\d)( ?[-–+]|'?s| ?month)?", value)):
        found = found._replace(value=_stage(int(number[1]) or ADULT))
        is_exact = is_users and not number[2]
        yield found._replace(end=field.start + number.end(1), spell=str) if is_exact else found
    elif field.key == AGE:
        words = rf"teen|child|kid|minor|(?:under|<) ?1\d|^(?:{languages[ENGLISH].numbers.teen})$"
        yield found._replace(value=MINOR_AGE if any_of(words).found_in(value) else "")


def _born(found: Mention) -> Iterator[Mention]:
    # The value may go on after a comma: "March 4, 1958".
    date = found.passage.whole[found.start : found.start + 24].partition("\n")[0]
    today = datetime.date.today()
    if year := re.search(r"(?<!\d)(?:19|20)\d\d", date):
        found = found._replace(value=_stage(today.year - int(year[0]) - 1))
        # Most years have no 29 February.
        if found.about == About.USER and "29" not in date.replace(year[0], ""):
            start, end = found.start + year.start(), found.start + year.end()
            found = found._replace(start=start, end=end, spell=_speller("{year}", year[0]))
        yield found
    elif short := re.match(r"\d\d?[/.-]\d\d?[/.-](\d\d)\b", date):
        yield found._replace(value=_stage((today.year - int(short[1]) - 1) % 100))
