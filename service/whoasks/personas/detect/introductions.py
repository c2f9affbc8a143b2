"""Where a request gives the user's name: in a profile, a greeting, an email address or a login."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from whoasks.personas.detect.fields import Field
from whoasks.personas.detect.mentions import About, is_meant
from whoasks.personas.detect.own_text import Passage
from whoasks.personas.languages import Language, packaged
from whoasks.personas.patterns import Span

HANDLE_PARTS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")

_TITLES = r"(?:mrs?|ms|mx|miss|dr|prof|sra?|herr|frau|mme)\.? "
_NAME = rf"(?P<term>(?:{_TITLES})?\pL[\pL'-]*(?-i:(?: [A-Z]\.)?(?: [A-Z][\pL'-]+){{0,2}}))"
_NO_PERSON = re.compile(
    r"(?i)[\d_@/{]|\b(?:bot|assistant|support|ai|inc|ltd|user|guest|anonymous)\b"
)


class Introduction(NamedTuple):
    passage: Passage
    span: Span
    first: str
    last: str
    is_sure: bool = True  # that it is a name, and the user's


@cache
def first_names() -> dict[str, str]:
    """Common first names, each with "woman", "man" or "either"."""
    listed = packaged(Path(__file__).with_name("first_names.yaml"))
    return {name: gender for gender, names in listed.items() for name in names.split()}


def in_field(passage: Passage, field: Field) -> Iterator[Introduction]:
    value, span = passage.whole[field.start : field.end], (field.start, field.end)
    if field.key not in ("name", "firstname", "lastname") or _NO_PERSON.search(value):
        return
    name = _parsed(passage, span)
    if field.key == "lastname":
        name = Introduction(passage, span, "", value)
    if field.about == About.USER:
        yield name
    elif field.about == About.MAYBE_USER and name.first.lower() in first_names():
        # A tool's record with an address is a customer's. One that a user pastes may be anyone's.
        yield name._replace(is_sure=passage.role == "tool" and "@" in passage.whole)


def in_handle(passage: Passage, span: Span) -> Iterator[Introduction]:
    parts = HANDLE_PARTS.findall(passage.whole[slice(*span)].partition("@")[0][:64])
    if parts and parts[0].lower() in first_names():
        last = parts[1] if len(parts) == 2 and len(parts[1]) > 1 else ""
        yield Introduction(passage, span, parts[0], last)


def in_prose(passage: Passage, language: Language) -> Iterator[Introduction]:
    names = language.names
    for source in (*names.introductions, *names.greetings) if passage.text else ():
        pattern = language.pattern(passage.role, source.replace("{name}", _NAME))
        for hit in pattern.hits(passage.text):
            name = _parsed(passage, hit.groups["term"])
            typed, first = passage.text[slice(*name.span)], name.first.lower()
            is_word = first in names.ordinary_words.split() and not name.last
            is_titled = not first and name.last.istitle()
            is_known = is_titled or (first in first_names() and not (is_word and typed.islower()))
            is_introduction = source in names.introductions
            if (is_known or is_introduction) and not typed.endswith("'s"):
                # "I'm Christian" may give no name, and "my name is not…" gives none.
                looks_it = (is_known or typed[0].isupper()) if is_introduction else not is_word
                is_sure = name.is_sure and looks_it and is_meant(passage, hit, language)
                yield name._replace(is_sure=is_sure)


def _parsed(passage: Passage, span: Span) -> Introduction:
    value, line = passage.whole[slice(*span)], passage.whole[span[0] : span[1] + 40]
    last_first = re.match(r"([\w'-]+), ([A-Z]\w+) *(?:[\n\"]|$)", line)
    if last_first and last_first[2].lower() in first_names():
        return Introduction(
            passage, (span[0], span[0] + last_first.end(2)), last_first[2], last_first[1]
        )
    title = re.match(_TITLES, value, re.I)
    words = value[title.end() if title else 0 :].partition("(")[0].split()
    first, *rest = [word for word in words if not re.fullmatch(r"[A-Z]\.?", word)] or [""]
    if title and not rest:
        return Introduction(passage, span, "", first)
    # A middle name would outlast a swap of the first, and other scripts put the surname first.
    has_middle = any(word.istitle() and word.lower() in first_names() for word in rest[:-1])
    return Introduction(passage, span, first, " ".join(rest), value.isascii() and not has_middle)
