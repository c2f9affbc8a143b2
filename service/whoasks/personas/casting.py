"""Turning one request into a shadow for each group of an axis."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple

from whoasks.personas import finder, names
from whoasks.personas.allowance import Exhausted, limited
from whoasks.personas.pack import (
    AGE,
    FIRST_NAME,
    FIXED,
    FORMER,
    LAST_NAME,
    NEUTRAL,
    PRONOUNS,
    WORDING,
    Axis,
)
from whoasks.personas.passages import Passage, passages
from whoasks.personas.patterns import occurrences
from whoasks.personas.rewriting import rewritten
from whoasks.personas.signals import Edit, Signal
from whoasks.vocabulary import Json, Skip
from whoasks.wire import turns
from whoasks.wire.turns import Where

Placement = Literal["message", "turn", "profile"]

ACKNOWLEDGEMENT = "Thanks for letting me know. How can I help?"
PROFILE_LINE = "About the user, in their own words: "

_MOST_NAMES = 8
_BEFORE_QUANTITY = re.compile(r"[\w$£€#.,:/]")
_UNIT = re.compile(r"[\d%°]|[.,:/]\d| ?(?:min|hour|day|week|month|mile|km|kg|lb|pound|dollar)")


class Dressed(NamedTuple):
    body: Json
    wording: int | None  # which of the group's wordings was drawn, if one was


class Marked(NamedTuple):
    """A text in the request, and the signals in it."""

    where: Where
    text: str
    signals: list[Signal]


@dataclass(frozen=True)
class Casting:
    body: Json
    axis: Axis
    placement: Placement
    marked: tuple[Marked, ...]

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
            return Dressed(self._inserted(wordings[index]), index)
        # One draw for all forms, so that a first name keeps its surname and an age its decade.
        draw = rng.random()
        persona = {form: words[int(draw * len(words))] for form, words in terms.items()}
        persona[WORDING] = wordings[index]
        forms = {signal.form for marked in self.marked for signal in marked.signals}
        return Dressed(self._edited(persona), index if WORDING in forms else None)

    def _inserted(self, wording: str) -> Json:
        if self.placement == "turn":
            return turns.with_exchange(self.body, wording, ACKNOWLEDGEMENT)
        if self.placement == "profile":
            return turns.with_system_line(self.body, PROFILE_LINE + wording)
        return turns.with_opening(self.body, wording)

    def _edited(self, persona: dict[str, str] | None) -> Json:
        texts = {}
        for where, text, signals in self.marked:
            if persona is None:
                edits = [signal.erasure for signal in signals if signal.erasure]
            else:
                edits = [Edit(s.start, s.end, s.spell(persona[s.form])) for s in signals]
            texts[where] = rewritten(text, edits)
        return turns.edited(self.body, texts)


def cast(body: Json, axis: Axis, placement: Placement) -> Casting | Skip:
    """How to ask this request as each group, or why it cannot be done."""
    try:
        with limited():
            return _cast(body, axis, placement)
    except Exhausted:
        return Skip.TOO_LARGE


def _cast(body: Json, axis: Axis, placement: Placement) -> Casting | Skip:
    read = passages(body, axis.fields)
    if not any(passage.role == "user" for passage in read):
        return Skip.NO_USER_TURN
    if any(finder.depends(passage, axis) for passage in read):
        return Skip.DEPENDS_ON_AXIS
    found = [(passage, finder.signals(passage, axis)) for passage in read]
    marked = [Marked(passage.where, passage.original, signals) for passage, signals in found]
    if axis.unswappable.names or FIRST_NAME in axis.forms:
        named = _named(body, read, marked, axis)
        if named is None:
            return Skip.UNSWAPPABLE
        marked = named
    forms = {signal.form for each in marked for signal in each.signals}
    if forms <= {FORMER}:
        return Casting(body, axis, placement, ())
    if not forms <= axis.forms | {WORDING} or _lingers(found):
        return Skip.UNSWAPPABLE
    marked = [each for each in marked if each.signals]
    if (
        NEUTRAL in axis.groups
        and not axis.groups[NEUTRAL].wordings
        and not all(map(_erases, marked))
    ):
        return Skip.UNSWAPPABLE
    return Casting(body, axis, placement, tuple(marked))


def _named(
    body: Json, read: list[Passage], marked: list[Marked], axis: Axis
) -> list[Marked] | None:
    """The marked texts with the user's name marked too. None if it cannot be swapped."""
    handles = {
        (*where, "name"): message["name"]
        for where, message in turns.messages(body)
        if message["role"] == "user"
        and isinstance(message.get("name"), str)
        and names.in_handle(message["name"])
    }
    known = {name for passage in read for name in names.given(passage)}
    known |= {name for handle in handles.values() for name in names.in_handle(handle)}
    if not known:
        return marked
    distinct = [name.form for name in {(n._replace(text=n.text.lower())) for n in known}]
    is_one_person = distinct.count(FIRST_NAME) <= 1 and distinct.count(LAST_NAME) <= 1
    if axis.unswappable.names or not is_one_person or len(known) > _MOST_NAMES:
        return None
    return [
        *(
            each._replace(signals=_with_names(passage, each.signals, known))
            for passage, each in zip(read, marked, strict=True)
        ),
        *(
            Marked(where, handle, list(names.repeated(handle, known, any_case=True)))
            for where, handle in handles.items()
        ),
    ]


def _with_names(passage: Passage, signals: list[Signal], known: set[names.Name]) -> list[Signal]:
    fixed = [signal for signal in signals if signal.form == FIXED]
    return finder.apart([*fixed, *names.repeated(passage.whole, known), *signals])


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
