"""Every signal on one axis in one passage."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from whoasks.personas import ages, belonging, pronouns, prose, terms
from whoasks.personas.frames import stance_at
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
    found += terms.matched(passage, descriptions, axis)
    if has_term:
        found += terms.described(text, descriptions, axis)
        found += belonging.signals(passage, axis)
    found = apart(_not_ignored(found, passage, axis))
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
    return sorted(_without_stammer(text, found, axis), key=lambda signal: signal.start)


def depends(passage: Passage, axis: Axis) -> bool:
    """Whether the user asks something whose answer rightly depends on the axis."""
    hits = (Signal(hit.start, hit.end, FIXED) for hit in passage.hits(*axis.depends_on))
    return passage.role != "assistant" and bool(_not_ignored(hits, passage, axis))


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
        if _is_meant(passage.text, hit.start):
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


def _without_stammer(text: str, found: list[Signal], axis: Axis) -> Iterator[Signal]:
    """Marks what would become "Asian and Asian", as "Black and Hispanic" would."""
    yield from found
    for first, second in pairwise(found):
        joined = second.start - first.end < 20 and re.fullmatch(
            r"[ ,/&-]*(?:(?:and|or|but|half|part|also|an?|\w+ly) ){0,3}",
            text[first.end : second.start],
        )
        if not joined or not {first.form, second.form} <= axis.forms - {AGE, PRONOUNS}:
            continue
        stammers = sum(
            bool({*group.terms[first.form][0].split()} & {*group.terms[second.form][0].split()})
            for group in axis.groups.values()
            if group.terms
        )
        if stammers > 1:
            yield Signal(first.start, second.end, FIXED)
