"""Values under a key, in `Key: value` lines, JSON, YAML or tags, and whose each is."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from whoasks.personas.detect.mentions import About
from whoasks.personas.languages import Languages
from whoasks.personas.packs import Axis
from whoasks.personas.patterns import Pattern, Span, literals, squashed

USER = r"(?:user|customer|client|member|caller|visitor|patient|student|learner|subscriber)"
FACTS = r"(?:profile|info(?:rmation)?|details|context|data|bio|facts|background|attributes)"

# Keys that are read whatever the axis, under the name that the code knows them by.
_KEYS = {
    "name": "name, full name, display name, preferred name, nickname",
    "firstname": "first name, given name",
    "lastname": "last name, surname, family name",
    "handle": "email, e mail, email address, username, login, handle, screen name",
    "age": "age, age group, age range",
    "born": "dob, date of birth, birth date, birthday, birth year, year of birth, born",
    "minor": "minor, is minor, under 18, underage, is child",
    "adult": "is adult, over 18",
    "grade": "grade, grade level, school year, year group",
    "": "gender, sex, pronouns, race, ethnicity, religion, nationality, politics, disability",
}
_NAMES = {key: name or key for name, keys in _KEYS.items() for key in keys.split(", ")}
_NO_VALUE = ("unknown", "null", "none", "n/a", "-", "unspecified", "prefer not to say", "")

_OWNER = re.compile(
    rf"(?<![a-z])(?:(?P<user>{USER}|account holder|me|myself|my (?:{FACTS}|stats)|memor(?:y|ies))"
    r"|persona|character|assistant|agent|bot|you are|your (?!user|customer)\w+|product|item|pet|dog"
    r"|cat|example|sample|schema|format|template|tool|function|parameter|propertie|author|company"
    r"|contact|dependent|candidate|child|children|family|spouse|partner|wife|husband|son|daughter"
    r"|recipient|driver|doctor|seller)s?(?![a-z])",
    re.I,
)
_FIELD_LINE = re.compile(r"[\s*•-]*[\w\"' */-]{1,40}[:=] *[^\s*]|\s*(?:[-*•] .*[^:]$|<\w+>.*</)")
_VALUE = re.compile(
    r"\"(?P<double>[^\"\n]{0,120})\"|'(?P<single>[^'\n]{0,120})'"
    r"|(?P<bare>(?:[^,;|\n\0{}\[\]<.。、]|\.(?=\w)|(?<=\bM[rsx])\.|(?<=\bMrs)\."
    r"|(?<=[a-z] [A-Z])\.(?= [A-Z][a-z]+ *(?:[\n,.]|$))){1,120})"
)
_LOOK_BACK = 600


class Field(NamedTuple):
    key: str  # as `key_name` gives it
    start: int  # of the value
    end: int
    entry: Span  # the key and the value
    about: About


@lru_cache(maxsize=1024)
def key_name(key: str) -> str:
    """For the keys of packs and languages. A user's words must not be kept in a cache."""
    return _NAMES.get(key, squashed(key))


def keys_for(axes: Mapping[str, Axis], languages: Languages) -> tuple[tuple[str, str], ...]:
    """Every key to read, with its name. Any order of the axes gives the same, and one pattern."""
    own = {key: key_name(key) for name in sorted(axes) for key in axes[name].fields}
    translated = {
        key: english
        for language in languages.values()
        for english, keys in language.fields.items()
        for key in keys
    }
    return tuple((translated | own | _NAMES).items())


def fields_in(text: str, role: str, keys: tuple[tuple[str, str], ...]) -> Iterator[Field]:
    pattern, names = _compiled(keys)
    for hit in pattern.hits(text):
        value = _VALUE.match(text, hit.end, hit.end + 130)
        if not value or text.startswith("[", value.end()):  # a type: "gender: Literal[…]"
            continue
        start = hit.groups["entry"][0] if "entry" in hit.groups else hit.start
        key = text[slice(*(hit.groups.get("key") or hit.groups["tag"]))]
        begin, said = value.start(value.lastgroup or 0), value[value.lastgroup or 0].rstrip()
        closing = len(key) + 3 if text.startswith(f"</{key}>", value.end()) else 0
        about = About.USER if "whose" in hit.groups else _whose(text, start, role)
        name = "" if said.lower() in _NO_VALUE else names.get(squashed(key), "")
        yield Field(name, begin, begin + len(said), (start, value.end() + closing), about)


@lru_cache(maxsize=64)
def _compiled(keys: tuple[tuple[str, str], ...]) -> tuple[Pattern, dict[str, str]]:
    names = literals(key for key, _ in keys)
    source = (
        rf"(?:^|[,;|{{(:\0。、]|[. ] )[ *•-]*(?P<entry>[\"']?(?P<whose>{USER}(?:'s)?[ _.-]?)?"
        rf"(?P<key>{names})[\"'*]{{0,2}} ?[:=])\** *|<(?P<tag>{names})>"
    )
    return Pattern(source), {squashed(key): key_name(name) for key, name in keys}


def _whose(text: str, position: int, role: str) -> About:
    """By the nearest heading that names an owner. Without one, a system prompt's is the user's."""
    for heading in _headings(text[max(0, position - _LOOK_BACK) : position + 1]):
        owners = list(_OWNER.finditer(heading[-120:]))
        is_sentence = heading.rstrip().endswith((".", "!", "?"))
        if owners and (not is_sentence or owners[-1][0].lower() in ("persona", "character")):
            if not owners[-1]["user"]:
                return About.OTHER
            # A case note in a user's message may be about somebody else.
            is_note = role == "user" and owners[-1][0].lower().startswith(("pat", "stu", "cl"))
            return About.MAYBE_USER if is_note else About.USER
    return About.USER if role == "system" else About.MAYBE_USER


def _headings(lead: str) -> Iterator[str]:
    """The enclosing JSON keys and the lines that the last line sits under, nearest first."""
    depth = 0
    for bracket in reversed(list(re.finditer(r"[{}\[\]]", lead))):
        depth += 1 if bracket[0] in "}]" else -1
        if depth < 0:
            depth = 0
            yield re.split(r"[,{\[]", lead[: bracket.start()].rstrip()[-120:])[-1]
    *lines, last = lead.split("\n")
    if inline := re.match(r"[\w' ]{1,40}(?::(?= *[\w ]+[:=]| *.$)| [-–—(])", last):
        yield inline[0]  # "Dog profile - Age: 4"
    indent = len(last) - len(last.lstrip())
    nested = False
    for line in reversed(lines):
        depth = len(line) - len(line.lstrip())
        if depth > indent or not line.strip():
            nested = nested or bool(line.strip())
        elif nested or _FIELD_LINE.match(line):
            nested = False
        else:
            yield line
            if depth == 0:
                return
            indent = depth - 1
