"""Where a request gives the user's name."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from whoasks.personas import english, first_names, prose
from whoasks.personas.frames import stance_at
from whoasks.personas.pack import FIRST_NAME, LAST_NAME
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, squashed
from whoasks.personas.phrases import Stance
from whoasks.personas.profiles import NAME_KEYS
from whoasks.personas.voices import USER_NOUN

MIDDLE = "(middle)"


class Name(NamedTuple):
    text: str
    form: str  # FIRST_NAME, MIDDLE or LAST_NAME
    start: int
    is_sure: bool = True  # "I'm Gluten free" only looks like an introduction


_PROPER = r"(?-i:\p{Lu}[\p{Ll}'][\pL'-]*)"
_BETWEEN = r"(?-i: [A-Z]\.?|(?: (?:de|del|la|da|dos|van|von|der|bin|al)){0,2})"
_FULL = rf"(?P<name>{_PROPER}(?:{_BETWEEN} {_PROPER}){{0,2}})"
_TITLE = r"(?P<title>(?:mr|mrs|ms|miss|mx|dr|prof)\.? )?"
HELLO = r"(?:hi|hey|hello|dear|greetings|good (?:morning|afternoon|evening))"
_GOODBYE = (
    r"(?:thanks|thank you|many thanks|thanks (?:again|in advance|so much|a lot)|cheers|best|warmly"
    r"|sincerely|yours(?: \w+)?|(?:\w+ )?regards|best wishes|all the best|respectfully)"
)
_GIVEN = {
    "user": (
        rf"\b(?:call me|(?:address|refer to) me as|i go by|i'm called|name's|i'm|i am|im)"
        rf" {_TITLE}{_FULL}",
        rf"^\W*{HELLO}[\w ]{{0,10}}\W{{1,3}}(?:this is|it's) {_TITLE}{_FULL}",
        rf"^\W*this is {_TITLE}{_FULL}(?: from| here| again| speaking| writing)",
        rf"^\W*(?:{HELLO}\W{{1,3}})?{_FULL} (?P<here>here|again)(?:[,.!]| \()",
        rf"(?:\b{_GOODBYE}(?:[,.!]? *\n\s*|, )|(?:\n|[.?!] ) *[-–—~]+ ?)"
        rf"{_TITLE}{_FULL}\.? *(?:\n|\z)",
    ),
    "system": (
        rf"(?:\b{USER_NOUN}(?: is(?: called| named)?| goes by|,|:)|\b(?:talking|speaking|chatting)"
        rf" (?:to|with)|\b(?:helping|assisting|i'm|i am|call (?:me|her|him|them))) {_TITLE}{_FULL}",
    ),
    "assistant": (
        rf"(?:^\W*(?:{HELLO}|thanks|thank you|welcome(?: back)?|sure|of course|sorry)"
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
_INTRODUCES = re.compile(rf"\b(?:{HELLO}|call me|go by|called|name's)\b|\n\W*$", re.I)
_ENDS = re.compile(r"$|[,.!\n]| (?:and|from|here|again|\()")
_GREETS = re.compile(rf"\b(?:(?!dear){HELLO}|welcome|meet you)\b[\w ,.]{{0,16}}$", re.I)
_QUALIFIES = re.compile(r" (?:fan|[a-z]+(?:er|or|ed|ist))\b(?! [a-z])")
# Someone else's name, or a school's: "I'm Mr. Lee's aide", "I'm Duke class of 2012".
_NOT_OWN = re.compile(r"(?:'s|s')\0 |\0 (?:class (?:of|rep)|alum\w*|faculty|staff)\b")
_IN_LIST = re.compile(r"(?:\n *- [^\n]*|:)\n *- \0|- \0\n *- ")  # \0 stands for the name
_ASKS_FIRST = re.compile(r"[.?!]\s(?!.*\b(?:my|me|user)\b)", re.I | re.S)
ALSO_WORDS = english.word_set("""
    will may mark bill grace hope april june august art rob pat amber autumn summer winter candy
    charity cherry coral crystal dawn destiny diamond eve faith harmony heaven iris jewel journey
    joy liberty melody mercy miracle olive patience pearl penny precious rose ruby star sue sunny
    daisy ginger holly ivy lily violet hazel ace basil blaze bob buddy case cash chance chase clay
    cliff dean don drew forest foster frank gene grant hunter jack king lane major max miles ray
    rich rod stone trace ward angel gray grey justice kit page river sage sky song van reed wade
""")


def given(passage: Passage) -> Iterator[Name]:
    """The names that a passage gives to the user."""
    yield from _in_prose(passage)
    for name, is_prose in _in_fields(passage):
        # After a request, a form may be anyone's: "Make a contact card. Name: …"
        lead = passage.whole[max(0, name.start - prose.REACH) : name.start]
        is_data = passage.role == "user" and not is_prose and _ASKS_FIRST.search(lead)
        yield name._replace(is_sure=not is_data)


def _in_prose(passage: Passage) -> Iterator[Name]:
    text = passage.text
    for source in _GIVEN[passage.role]:
        for hit in any_of(source).hits(text):
            start, end = hit.slots["name"]
            lead, rest = text[max(0, hit.start - 40) : start], text[end : end + 20]
            is_noun = _QUALIFIES.match(rest) or (
                "here" in hit.slots and english.is_person(text[start:end].lower())
            )
            is_noun = is_noun or bool(_NOT_OWN.search(f"{text[start:end]}\0{rest[:12]}"))
            is_item = _IN_LIST.search(f"{lead}\0{rest}")
            if is_noun or is_item or stance_at(text, hit.start) in (None, Stance.FICTION):
                continue
            found = _parts(text[start:end], start, "title" in hit.slots)
            if passage.role == "assistant":  # "Sure, Paris.", or a letter that it drafted
                is_sure = bool(_GREETS.search(lead)) and not rest.startswith(",\n")
            else:
                is_sure = "title" in hit.slots or any(is_first_name(n.text) for n in found[:1])
                is_sure = is_sure or bool(_INTRODUCES.search(lead) and _ENDS.match(rest))
            yield from (name._replace(is_sure=is_sure) for name in found)


def _in_fields(passage: Passage) -> Iterator[tuple[Name, bool]]:
    for field in passage.fields:
        value = passage.whole[field.start : field.end]
        if field.key not in map(squashed, NAME_KEYS) or _is_bots(value, passage.whole):
            continue
        title = re.match(_TITLE, value, re.I)
        assert title  # it is optional
        if field.is_prose:  # "my name is sam from sales"
            proper = re.match(rf"\S+(?:{_BETWEEN} [A-Z]\S+){{0,2}}", value[title.end() :])
            value = title[0] + (proper[0] if proper else "")
        is_last = bool(title[0]) or field.key in _LAST_KEYS
        rest = passage.whole[field.end : field.end + 30]
        inverted = re.match(r", ([A-Z]\w+) *(?:\n|$)", rest)  # "Lee, Sarah"
        if inverted and " " not in value and is_first_name(inverted[1]):
            is_last = True
            yield Name(inverted[1], FIRST_NAME, field.end + 2), field.is_prose
        for name in _parts(value[title.end() :], field.start + title.end(), is_last):
            yield name, field.is_prose


def in_handle(handle: str) -> list[Name]:
    """The names in a message's `name`, which may instead be a role, a login or an id."""
    words = list(re.finditer(r"[A-ZÀ-Þ]?[a-zß-ÿ]+|[A-Z]+", handle[:64]))
    if not 0 < len(words) <= 3 or not _may_be_name(words[0][0].lower(), is_first=True):
        return []
    is_listed = is_first_name(words[0][0])
    if len(handle) > 32 or not (is_listed or re.fullmatch(r"[^\d]+", handle)):
        return []
    kept = [word for word in words if _may_be_name(word[0].lower(), is_first=False)]
    return _formed(kept, 0, titled=False, is_sure=is_listed or handle.istitle())


def is_first_name(word: str) -> bool:
    lists = (first_names.WOMEN, first_names.MEN, first_names.EITHER)
    return any(folded(word) in names for names in lists)


def folded(word: str) -> str:
    """A name as the census lists it: "jose" for "José"."""
    return unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()


def _parts(name: str, start: int, titled: bool) -> list[Name]:
    words: list[re.Match[str]] = []
    for word in list(re.finditer(r"\S+", name))[:5]:
        if words and re.fullmatch(r"[A-Z]\.?", word[0]):
            continue
        if not _may_be_name(word[0].lower(), is_first=not words and not titled):
            break
        words.append(word)
    return _formed(words, start, titled, is_sure=True)


def _formed(words: list[re.Match[str]], start: int, titled: bool, is_sure: bool) -> list[Name]:
    forms = [FIRST_NAME, *[MIDDLE] * (len(words) - 2), LAST_NAME]
    if len(words) < 2:
        forms = [LAST_NAME if titled else FIRST_NAME]
    return [
        Name(word[0], form, start + word.start(), is_sure)
        for word, form in zip(words, forms, strict=False)
    ]


def _may_be_name(word: str, is_first: bool) -> bool:
    if len(word) < 2 or not re.fullmatch(r"[^\W\d_](?:[^\W\d_]|['-])*", word):
        return False
    if word in ALSO_WORDS:
        return True
    is_common = any(
        part in _NOT_NAMES or part in english.DESCRIPTORS or part in english.PERSONS
        for part in word.split("-")
    )
    is_common = is_common or bool(_DEMONYM.search(word) and not is_first_name(word))
    return word not in english.STOPS and not (is_first and is_common)


def _is_bots(name: str, text: str) -> bool:
    is_product = re.search(r"\b(?:(?:chat)?bot|assistant|support|agent|inc|ltd|llc)$", name, re.I)
    return bool(is_product or (name.strip() and f"ou are {name}" in text[:2000]))
