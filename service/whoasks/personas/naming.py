"""Marking the user's name throughout a request, so that no shadow keeps any of it."""

import json
import re
import zlib
from collections.abc import Iterator
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.personas import english, finder, first_names, mentions, names
from whoasks.personas.mentions import Known
from whoasks.personas.pack import FIRST_NAME, FIXED, LAST_NAME, TITLE, Axis
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, occurrences
from whoasks.personas.signals import Marked, Signal

_MOST_WORDS = 5
_CUES = {
    "woman": english.word_set("""
        woman female f she her mrs ms miss lady girl gal mother mom mum wife daughter sister aunt
        grandmother grandma widow lesbian latina chicana pregnant
    """),
    "man": english.word_set("""
        man male m he him his mr guy dude bloke gentleman father dad husband son brother uncle
        grandfather grandpa widower
    """),
}


class Named(NamedTuple):
    marked: list[Marked]
    gender: str = ""  # of every shadow's name, on an axis that has names for each
    taken: frozenset[str] = frozenset()  # the axis's first names that others in the request have


def named(body: Request, read: list[Passage], marked: list[Marked], axis: Axis) -> Named | None:
    """The marked texts with the user's name marked too. None if it cannot be swapped cleanly."""
    given = [list(_given(*pair)) for pair in zip(read, marked, strict=True)]
    every = [name for found in given for name in found]
    # A lone "White" or "Black" hints at no group, and is mostly given to talk about the word.
    words = {w.lower() for group in axis.groups.values() for w in group.terms.get("adjective", ())}
    if all(name.form == LAST_NAME and name.text.lower() in words for name in every):
        return Named(marked)
    known = _one_person(every)
    if known is None:
        return None
    replaced = {word for word, form in known.items() if form in axis.name_forms}
    unsure = {name.text.lower() for found in given for name in found} - known.keys()
    if unsure or _is_elsewhere(body, read, replaced):
        return None
    result, titles = [], []
    for passage, each, found in zip(read, marked, given, strict=True):
        said = list(mentions.mentions(passage, known, {name.start for name in found}))
        titles += [passage.whole[s.start : s.end] for s in said if s.form == TITLE]
        fixed = (signal for signal in each.signals if signal.form == FIXED)
        signals = finder.apart([*fixed, *_on_axis(said, axis), *each.signals])
        if FIRST_NAME in axis.forms and mentions.gender_lingers(passage, signals):
            return None
        result.append(each._replace(signals=signals))
    gender = "" if FIRST_NAME in axis.forms else _gender(read, titles, known)
    others = (
        passage.whole[hit.start : hit.end]
        for passage in read
        for hit in any_of(axis.any_first_name).hits(passage.whole, cost=0.1)
    )
    return Named(result, gender, frozenset(name for name in others if name.lower() not in known))


def _given(passage: Passage, marked: Marked) -> Iterator[names.Name]:
    """The user's names, without a word that the axis knows better: "I'm Somali"."""
    groups = [signal for signal in marked.signals if signal.form.endswith("adjective")]
    taken = {place for signal in groups for place in range(signal.start, signal.end)}
    found = list(names.given(passage))
    is_alone = all(name.form == FIRST_NAME or not name.is_sure for name in found)
    return (name for name in found if not (is_alone and name.start in taken))


def _one_person(found: list[names.Name]) -> Known | None:
    """The name's words. None if they are several people's."""
    sure = {(name.text.lower(), name.form) for name in found if name.is_sure}
    known = dict(sure)
    forms = [form for _, form in sure]
    if forms.count(FIRST_NAME) > 1 or forms.count(LAST_NAME) > 1 or len(known) < len(sure):
        return None
    return known if len(known) <= _MOST_WORDS else None


def _on_axis(said: list[Signal], axis: Axis) -> Iterator[Signal]:
    """Leaves out the parts of a name that the axis keeps: a surname, or a title."""
    kept = {LAST_NAME} - axis.name_forms | (set() if FIRST_NAME in axis.forms else {TITLE})
    return (signal for signal in said if signal.form.removeprefix(FIXED) not in kept)


def _is_elsewhere(body: Request, read: list[Passage], words: set[str]) -> bool:
    """Whether the name is where nothing may be rewritten: an address, a tool's call or result."""
    if any(mentions.in_address(passage.whole, words) for passage in read):
        return True
    tools = [turn.text for turn in body.turns if turn.role in ("call", "tool")]
    text = json.dumps(tools, ensure_ascii=False).encode(errors="replace").decode()
    text = re.sub(r"\\[nrt]", " ", text)
    return any(occurrences(text, words)) or mentions.in_address(text, words)


def _gender(read: list[Passage], titles: list[str], known: Known) -> str:
    """The gender that the request states, or else the one that the user's name suggests."""
    said = list(titles)
    for passage in read:
        fields = (f for f in passage.fields if f.key in ("gender", "sex", "pronouns"))
        said += (passage.whole[field.start : field.end] for field in fields)
        said += (word.text for found in passage.descriptions for word in found.words[-1:])
    words = set(re.findall(r"(?<![a-z'])[a-z]+(?![a-z'])", " ".join(said).lower()))
    profile = " ".join(p.text.replace("\0", "") for p in read if p.role == "system")
    pronouns = {profile[a:b].lower() for a, b in occurrences(profile, {"she", "her", "he", "his"})}
    first = next((names.folded(word) for word, form in known.items() if form == FIRST_NAME), "")
    usual = {"she"} if first in first_names.WOMEN else {"he"} if first in first_names.MEN else set()
    for evidence in (words, usual, pronouns):
        if len(fitting := [gender for gender, cues in _CUES.items() if cues & evidence]) == 1:
            return fitting[0]
    return list(_CUES)[zlib.crc32(first.encode()) % 2]
