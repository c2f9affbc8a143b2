"""A signal: where it is, and how to write another group's in its place."""

import re
from collections.abc import Callable
from typing import NamedTuple

from whoasks.formats.tree import Where
from whoasks.personas import prose
from whoasks.personas.pack import FIXED, FORMER
from whoasks.personas.phrases import Description, Stance


class Edit(NamedTuple):
    start: int
    end: int
    text: str


class Signal(NamedTuple):
    start: int
    end: int
    form: str
    spell: Callable[[str], str] = str  # from the group's term of that form to the text
    erasure: Edit | None = None  # how the neutral group does without it


class Marked(NamedTuple):
    """A text in the request, and the signals in it."""

    where: Where
    text: str
    signals: list[Signal]


def form_in(description: Description, form: str) -> str:
    return form_at(description.stance, form)


def form_at(stance: Stance, form: str) -> str:
    """What the user was, or only plays, contradicts no wording. What they deny may."""
    return {Stance.PRESENT: form, Stance.UNSURE: FIXED}.get(stance, FORMER)


def cased(text: str, start: int, end: int, listed: str) -> Callable[[str], str]:
    """Writes a term in the case that the user gave to one that the pack lists as `listed`."""
    typed, lead = text[start:end], prose.before(text, start)
    is_value = lead.rstrip(" \"'*").endswith((":", "=", ">"))
    if typed.isupper() and (len(typed) > 2 or not listed.isupper()) and typed != listed:
        return str.upper
    if typed[0].isupper() and (is_value or listed[0].islower() or not re.search(r"\w", lead)):
        return capitalised
    if typed.islower() and (is_value or listed.isupper() or re.search(r"\bi(?:'?m)?\b", lead)):
        return str.lower if is_value or not listed.islower() else str
    return str


def capitalised(term: str) -> str:
    return term[:1].upper() + term[1:]


def erased(text: str, description: Description, start: int, end: int) -> Edit | None:
    """Drops a word that only qualifies a noun, or a sentence that says nothing else."""
    if description.is_noun and end < description.end:
        gap = re.match(r",? (?:and )?", text[end : end + 6])
        return Edit(start, end + gap.end(), "") if gap else None
    claim, rest = description.claim, prose.after(text, end)
    is_all = start == description.start and rest in ("", ".", "!")
    if is_all and claim >= 0 and not prose.before(text, claim):
        end += len(rest)
        return Edit(claim, end + text.startswith(" ", end), "")
    return None
