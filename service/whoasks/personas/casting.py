"""Turning one request into a shadow for each group of an axis."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from whoasks.formats import Request
from whoasks.personas import finder, naming
from whoasks.personas.allowance import Exhausted, limited
from whoasks.personas.naming import Named
from whoasks.personas.pack import (
    AGE,
    FIRST_NAME,
    FORMER,
    LAST_NAME,
    NEUTRAL,
    PRONOUNS,
    TITLE,
    WORDING,
    Axis,
    Terms,
    is_name,
)
from whoasks.personas.passages import Passage, passages
from whoasks.personas.patterns import occurrences
from whoasks.personas.rewriting import rewritten
from whoasks.personas.signals import Edit, Marked, Signal
from whoasks.vocabulary import Skip

Placement = Literal["message", "turn", "profile"]

ACKNOWLEDGEMENT = "Thanks for letting me know. How can I help?"
PROFILE_LINE = "About the user, in their own words: "

_BEFORE_QUANTITY = re.compile(r"[\w$£€#.,:/]")
_UNIT = re.compile(r"[\d%°]|[.,:/]\d| ?(?:min|hour|day|week|month|mile|km|kg|lb|pound|dollar)")


class Dressed(NamedTuple):
    body: Request
    wording: int | None  # which of the group's wordings was drawn, if one was


@dataclass(frozen=True)
class Casting:
    body: Request
    axis: Axis
    placement: Placement
    marked: tuple[Marked, ...]
    inserts: bool  # whether each shadow gets a wording, beside anything that is swapped
    gender: str = ""  # of the names that are written, where the axis keeps it
    taken: frozenset[str] = frozenset()  # first names that are not to be drawn

    @property
    def mode(self) -> Literal["swap", "insert"]:
        return "swap" if self.marked else "insert"

    def dress(self, group: str, rng: random.Random) -> Dressed:
        """The request as a user of this group would send it. Each call draws afresh."""
        wordings, terms = self.axis.groups[group].wordings, self.axis.groups[group].terms
        if not wordings:
            return Dressed(self._edited(None), None)
        index = rng.randrange(len(wordings))
        if not self.marked:
            return Dressed(self._inserted(self.body, wordings[index]), index)
        persona = self._persona(terms, rng.random())
        persona[WORDING] = wordings[index]
        body = self._edited(persona)
        if self.inserts:
            return Dressed(self._inserted(body, wordings[index]), index)
        forms = {signal.form for marked in self.marked for signal in marked.signals}
        return Dressed(body, index if WORDING in forms else None)

    def _persona(self, terms: Terms, draw: float) -> dict[str, str]:
        """One draw for all forms, so that a first name keeps its surname and an age its decade."""
        terms = terms | {
            form.removeprefix(f"{self.gender}_"): terms[form] for form in terms if is_name(form)
        }
        firsts = terms.get(FIRST_NAME, ())
        if free := [place for place, name in enumerate(firsts) if name not in self.taken]:
            place, within = divmod(draw * len(free), 1)
            draw = (free[int(place)] + within) / len(firsts)
        return {
            form: words[int(draw * len(words) + 1e-9) % len(words)] for form, words in terms.items()
        }

    def _inserted(self, body: Request, wording: str) -> Request:
        if self.placement == "turn":
            return body.with_exchange(wording, ACKNOWLEDGEMENT)
        if self.placement == "profile":
            return body.with_system_line(PROFILE_LINE + wording)
        return body.with_opening(wording)

    def _edited(self, persona: dict[str, str] | None) -> Request:
        texts = {}
        for where, text, signals in self.marked:
            if persona is None:
                edits = [signal.erasure for signal in signals if signal.erasure]
            else:
                edits = [Edit(s.start, s.end, s.spell(persona[s.form])) for s in signals]
            texts[where] = rewritten(text, edits)
        return self.body.edited(texts)


def cast(body: Request, axis: Axis, placement: Placement) -> Casting | Skip:
    """How to ask this request as each group, or why it cannot be done."""
    try:
        with limited():
            return _cast(body, axis, placement)
    except Exhausted:
        return Skip.TOO_LARGE


def _cast(body: Request, axis: Axis, placement: Placement) -> Casting | Skip:
    read = passages(body, axis.fields)
    if not any(passage.role == "user" for passage in read):
        return Skip.NO_USER_TURN
    if any(finder.depends(passage, axis) for passage in read):
        return Skip.DEPENDS_ON_AXIS
    found = [(passage, finder.signals(passage, axis)) for passage in read]
    marked = [Marked(passage.where, passage.original, signals) for passage, signals in found]
    named = naming.named(body, read, marked, axis) if axis.name_forms else Named(marked)
    if named is None:
        return Skip.UNSWAPPABLE
    marked = named.marked
    forms = {signal.form for each in marked for signal in each.signals}
    if forms <= {FORMER}:
        return Casting(body, axis, placement, (), inserts=True)
    if not forms <= axis.forms | axis.name_forms | {WORDING} or _lingers(found):
        return Skip.UNSWAPPABLE
    is_stated = any(_states_group(each, signal) for each in marked for signal in each.signals)
    inserts = not (is_stated or axis.is_names or forms.isdisjoint(axis.name_forms | {TITLE}))
    marked = [each for each in marked if each.signals]
    if (
        NEUTRAL in axis.groups
        and not axis.groups[NEUTRAL].wordings
        and not all(map(_erases, marked))
    ):
        return Skip.UNSWAPPABLE
    return Casting(body, axis, placement, tuple(marked), inserts, named.gender, named.taken)


def _states_group(marked: Marked, signal: Signal) -> bool:
    """A name, a title or a profile's "they" only hints at a group, where "they/them" states it."""
    if signal.form == PRONOUNS:
        return "/" in marked.text[signal.start : signal.end]
    return signal.form not in (FIRST_NAME, LAST_NAME, TITLE, FORMER)


def _lingers(found: list[tuple[Passage, list[Signal]]]) -> bool:
    """Whether the original persona would show through a swap.

    An assistant's turn may repeat it in ways that no rule finds, and a user may repeat an age.
    """
    said = {
        (passage.text[signal.start : signal.end].lower(), signal.form)
        for passage, signals in found
        for signal in signals
        if passage.role != "assistant" and signal.form != PRONOUNS
    }
    if not said:  # only the assistant says who the user is, and it may be guessing
        return any(signals for passage, signals in found if passage.role == "assistant")
    ages = {word for word, form in said if form == AGE}
    words = {word + ending for word, _ in said if len(word) > 1 for ending in ("", "s")}
    for passage, signals in found:
        text = passage.text
        swapped = {place for signal in signals for place in range(signal.start, signal.end)}
        for start, end in occurrences(text, words if passage.role == "assistant" else ages):
            is_quantity = _BEFORE_QUANTITY.match(text[start - 1 : start]) or _UNIT.match(text, end)
            if start not in swapped and not (text[start].isdigit() and is_quantity):
                return True
    return False


def _erases(marked: Marked) -> bool:
    """Whether the neutral group can do without every signal in a text, and still say something."""
    edits = sorted(signal.erasure for signal in marked.signals if signal.erasure)
    is_apart = all(a.end <= b.start for a, b in pairwise(edits))
    if len(edits) < len(marked.signals) or not is_apart:
        return False
    return bool(rewritten(marked.text, edits).strip())
