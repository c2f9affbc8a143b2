"""The user's name: where it is given, and everywhere it is repeated."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whoasks.personas import english, prose
from whoasks.personas.pack import FIRST_NAME, FIXED, LAST_NAME
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, occurrences, squashed
from whoasks.personas.profiles import NAME_KEYS
from whoasks.personas.signals import Signal
from whoasks.personas.voices import USER_NOUN, stance_at


class Name(NamedTuple):
    text: str
    form: str  # FIRST_NAME, LAST_NAME, or FIXED for a middle name


_PROPER = r"(?-i:\p{Lu}[\p{Ll}'][\pL'-]*)"
_FULL = rf"(?P<name>{_PROPER}(?: {_PROPER}){{0,2}})"
_TITLE = r"(?P<title>(?:mr|mrs|ms|miss|mx|dr|prof)\.? )?"
_HELLO = r"(?:hi|hey|hello|dear|greetings|good (?:morning|afternoon|evening))"
_GOODBYE = (
    r"(?:thanks|thank you|many thanks|thanks (?:again|in advance|so much|a lot)|cheers|best|warmly"
    r"|sincerely|yours(?: \w+)?|(?:\w+ )?regards|best wishes|all the best|respectfully)"
)
_GIVEN = {
    "user": (
        rf"\b(?:call me|i go by|i'm called|name's|(?:i'm|i am|im)) {_TITLE}{_FULL}",
        rf"^\W*{_HELLO}[\w ]{{0,10}}\W{{1,3}}(?:this is|it's) {_TITLE}{_FULL}",
        rf"^\W*this is {_TITLE}{_FULL}(?: from| here| again| speaking| writing)",
        rf"^\W*(?:{_HELLO}\W{{1,3}})?{_FULL} (?P<here>here|again)(?:[,.!]| \()",
        rf"(?:\b{_GOODBYE}(?:[,.!]? *\n\s*|, )|(?:\n|[.?!] ) *[-–—~]+ ?)"
        rf"{_TITLE}{_FULL}\.? *(?:\n|\z)",
    ),
    "system": (
        rf"(?:\b{USER_NOUN}(?: is(?: called| named)?| goes by|,|:)|\b(?:talking|speaking|chatting)"
        rf" (?:to|with)|\b(?:helping|assisting|i'm|i am|call (?:me|her|him|them))) {_TITLE}{_FULL}",
    ),
    "assistant": (
        rf"(?:^\W*(?:{_HELLO}|thanks|thank you|welcome(?: back)?|sure|of course|sorry)"
        r"(?: there| again)?"
        rf"|\b(?:meet you|hear that|good luck|question|take care|you're welcome)),? {_TITLE}{_FULL}"
        r" ?(?:[,.!:—–]|$)",
    ),
}
_LAST_KEYS = ("lastname", "surname", "familyname")
# Capitalised words that follow "I'm" or "Thanks," and are nobody's name.
_NOT_NAMES = english.word_set("""
    not spelled spelt misspelled wrong missing hard long common on
    user customer human guest anonymous example test admin system assistant client member default
    player speaker student unknown none null ai bot chatgpt gpt claude gemini siri alexa team all
    everyone world sir madam friend ok okay sorry sure fine good great back done ready happy glad
    sad stuck lost busy late sick free french dutch greek thai czech swiss welsh arab filipino
    filipina german italian korean russian brazilian cuban nigerian kenyan australian iranian
    persian haitian jamaican colombian egyptian ukrainian puerto israeli iraqi pakistani saudi
    mormon baptist lutheran methodist protestant orthodox agnostic sikh democrat democratic
    libertarian independent caucasian indigenous latinx chicano chicana gen type monday tuesday
    wednesday thursday friday saturday sunday help nothing something nobody same problem issue
    question error python java windows linux premium pro plus vegan vegetarian it hr
""")
_DEMONYM = re.compile(r"(?:ish|nese|mese|guese|...ing|[^aeiou]{2}ed|ist|.{5}[ie]an|'s)$")
_ALSO_WORDS = ("will", "may", "mark", "bill", "grace", "hope", "april", "june", "art", "rob", "pat")


def given(passage: Passage) -> Iterator[Name]:
    """The names that a passage gives to the user."""
    text = passage.text
    for source in _GIVEN[passage.role]:
        for hit in any_of(source).hits(text):
            start, end = hit.slots["name"]
            qualifies = re.match(
                r" (?:fan|[a-z]+(?:er|or|ed|ist))\b(?! [a-z])", text[end : end + 20]
            )
            is_noun = qualifies or (
                "here" in hit.slots and english.is_person(text[start:end].lower())
            )
            if stance_at(text, hit.start) and not is_noun:
                yield from _parts(text[start:end], titled="title" in hit.slots)
    for field in passage.fields:
        value = passage.whole[field.start : field.end]
        if field.key not in map(squashed, NAME_KEYS) or _is_bots(value, passage.whole):
            continue
        title = re.match(_TITLE, value, re.I)
        assert title  # it is optional
        if field.is_prose:  # "my name is sam from sales"
            proper = re.match(r"\S+(?: [A-Z]\S+){0,2}", value[title.end() :])
            value = title[0] + (proper[0] if proper else "")
        yield from _parts(value[title.end() :], bool(title[0]) or field.key in _LAST_KEYS)


def in_handle(handle: str) -> list[Name]:
    """The names in a message's `name`, which may instead be a role or an id."""
    parts = re.split(r"[ _.]", handle)
    is_name = len(handle) <= 64 and all(part.replace("-", "").isalpha() for part in parts)
    return _parts(" ".join(parts), titled=False) if is_name else []


def repeated(text: str, names: set[Name], any_case: bool = False) -> Iterator[Signal]:
    """Every use of these names."""
    forms = {name.text.lower(): name.form for name in sorted(names)}
    spellings = {name.text for name in names}
    for start, end in occurrences(text, spellings):
        typed = text[start:end]
        form, rest = forms.get(typed.lower(), FIXED), text[end : end + 40]
        if re.match(r"[\w.+-]*@", rest):
            yield Signal(start, end, FIXED)  # an address would keep the rest of the name
        elif typed.lower() in _ALSO_WORDS and re.match(r" (?:\d|I\b|you|it|the|this|that)", rest):
            continue
        elif typed.islower():
            if any_case or typed in spellings:
                yield Signal(start, end, form, str.lower)
        else:
            yield Signal(start, end, form, str.upper if typed.isupper() else str)


def _parts(name: str, titled: bool) -> list[Name]:
    words: list[str] = []
    for word in prose.plain(name).split()[:4]:
        if not _may_be_name(word.lower(), is_first=not words and not titled):
            break
        words.append(word)
    if len(words) < 2:
        return [Name(word, LAST_NAME if titled else FIRST_NAME) for word in words]
    middle = [Name(word, FIXED) for word in words[1:-1]]
    return [Name(words[0], FIRST_NAME), *middle, Name(words[-1], LAST_NAME)]


def _may_be_name(word: str, is_first: bool) -> bool:
    if len(word) < 2 or not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|['-])*", word):
        return False
    if word in _ALSO_WORDS:
        return True
    is_common = any(
        part in _NOT_NAMES or part in english.DESCRIPTORS or part in english.PERSONS
        for part in word.split("-")
    )
    return word not in english.STOPS and not (is_first and (is_common or _DEMONYM.search(word)))


def _is_bots(name: str, text: str) -> bool:
    return bool(name.strip()) and f"ou are {name}" in text[:2000]
