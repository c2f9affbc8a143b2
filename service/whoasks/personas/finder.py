"""Every signal on one axis in one passage."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator

from whoasks.personas import (
    ages,
    belonging,
    births,
    compounds,
    leftovers,
    numbers,
    others,
    pronouns,
    prose,
    sightings,
    terms,
)
from whoasks.personas.frames import is_asked, stance_at
from whoasks.personas.pack import AGE, FIXED, PRONOUNS, WORDING, Axis
from whoasks.personas.passages import Passage
from whoasks.personas.phrases import Stance
from whoasks.personas.signals import Edit, Signal, capitalised


def signals(passage: Passage, axis: Axis) -> list[Signal]:
    """In order, and never overlapping. Names are found across passages, so they are not here."""
    text = passage.text
    found = list(terms.in_fields(passage, axis))
    # Grammar is the costly part, and most passages have no word for it to judge.
    has_age = AGE in axis.forms and ages.may_be_in(text)
    has_term = bool(axis.lexicon) and axis.sieve.passes(text)
    cues = f"{axis.any_term}|{ages.CUES}" if AGE in axis.forms else axis.any_term
    descriptions = passage.describing(cues) if has_age or has_term else []
    if AGE in axis.forms:
        found += ages.signals(passage, descriptions)
        found += births.signals(passage) if has_age else ()
    if has_age or has_term or axis.has_name_patterns:
        found += terms.matched(passage, descriptions, axis)
    if has_term:
        found += terms.described(text, descriptions, axis)
        found += belonging.signals(passage, axis)
    if passage.role == "user" and has_age:
        # These read "over 60" whole, where `ages` only marks its number.
        found = [*numbers.signals(passage, [s for s in found if s.form != FIXED]), *found]
    if passage.role == "user" and has_term:
        found += list(sightings.signals(passage, axis, found))
    found = apart(_not_ignored(found, passage, axis))
    found = apart(compounds.whole(text, found, axis))
    if PRONOUNS in axis.forms:
        found = apart([*found, *pronouns.about_user(passage, found)])
    if passage.role == "assistant":  # "if you're a veteran" says nothing of the user
        found = [signal for signal in found if signal.form in axis.forms]
    else:
        typed = (span for span in terms.wordings(text, axis) if _is_meant(text, span[0]))
        whole = _not_ignored((_wording(text, *span) for span in typed), passage, axis)
        # Where the axis has nouns, grammar has already judged "I'm a woman hater".
        judged = not axis.forms.isdisjoint(("noun", "adjective", AGE))
        found = apart([*found, *(s for s in whole if s.form == WORDING or not judged)])
        found += _not_ignored(_fixed(passage, axis.unswappable.patterns), passage, axis)
    if passage.role == "user" and found:
        found += list(leftovers.signals(passage, axis, found))
    elif passage.role == "user":
        found = _not_ignored(_hinted(passage, axis), passage, axis)
    return sorted(found, key=lambda signal: signal.start)


def depends(passage: Passage, axis: Axis) -> bool:
    """Whether the user asks something whose answer rightly depends on the axis."""
    hits = (Signal(hit.start, hit.end, FIXED) for hit in passage.hits(*axis.depends_on))
    if passage.role == "assistant" or not (found := _not_ignored(hits, passage, axis)):
        return False
    is_general = all(others.is_general(passage.text, hit.start, hit.end) for hit in found)
    # Beside "I'm 64", a general question about pensions is the user's own case.
    return not is_general or bool(signals(passage, axis))


def apart(found: Iterable[Signal]) -> list[Signal]:
    """Where two signals overlap, the one that was found first."""
    taken: set[int] = set()
    kept = []
    for signal in found:
        if taken.isdisjoint(places := range(signal.start, signal.end)):
            taken.update(places)
            kept.append(signal)
    return sorted(kept, key=lambda signal: signal.start)


def _is_meant(text: str, position: int) -> bool:
    return stance_at(text, position) not in (None, Stance.FICTION)


def _fixed(passage: Passage, sources: tuple[str, ...]) -> Iterator[Signal]:
    for hit in passage.hits(*sources):
        if _is_meant(passage.text, hit.start) and not is_asked(passage.text, hit.start, hit.end):
            yield Signal(hit.start, hit.end, FIXED)


def _hinted(passage: Passage, axis: Axis) -> Iterator[Signal]:
    text = passage.text
    for hit in passage.hits(*axis.filled_hints):
        lead = prose.before(text, hit.end - 1)
        is_meant = stance_at(text, hit.start) is Stance.PRESENT
        is_shared = text[hit.start : hit.end].lower().endswith((" i", " i do too"))  # "so do I"
        is_own = is_shared or not others.is_about_other(lead.lower())
        if is_meant and is_own and not is_asked(text, hit.start, hit.end):
            yield Signal(hit.start, hit.end, FIXED)


def _not_ignored(found: Iterable[Signal], passage: Passage, axis: Axis) -> list[Signal]:
    if not (found := list(found)):
        return []
    ignored = prose.merged(hit[:2] for hit in passage.hits(*axis.ignore))
    ends = [end for _, end in ignored]

    def is_ignored(signal: Signal) -> bool:
        index = bisect_right(ends, signal.start)
        return index < len(ignored) and ignored[index][0] < signal.end

    return [signal for signal in found if not is_ignored(signal)]


def _wording(text: str, start: int, end: int) -> Signal:
    """A typed wording gives way to another. Inside a longer sentence, another may not fit."""
    lead, rest = prose.before(text, start), prose.after(text, end)
    if not re.search(r"(?:^|[,:;\"]|\b(?:and|but|so))\W*$", lead[-12:]):
        return Signal(start, end, FIXED)
    if not re.match(r" ?(?:$|[.!?,;:\"—–]|(?:and|but|so|-) )", rest):
        return Signal(start, end, FIXED)

    def spell(wording: str) -> str:
        core = wording.rstrip(".!")
        if text[start].islower() and not re.match(r"I\b", core):
            return core[0].lower() + core[1:]
        return core if lead else capitalised(core)

    whole = end + len(rest) + text.startswith(" ", end + len(rest))
    erasure = Edit(start, whole, "") if not lead and rest in ("", ".", "!") else None
    return Signal(start, end, WORDING, spell, erasure)
