"""What a swap would leave of the old group in its sentence: "I'm Korean, born in Korea"."""

import re
from collections.abc import Iterator

from whoasks.personas import others, prose
from whoasks.personas.allowance import spend
from whoasks.personas.pack import AGE, FIXED, PRONOUNS, Axis
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import Span, any_of, occurrences, squashed
from whoasks.personas.signals import Signal

_CONTRAST = re.compile(r"\b(?:but|unlike|though|although|whereas|while)\b", re.I)


def signals(passage: Passage, axis: Axis, found: list[Signal]) -> Iterator[Signal]:
    """A mark for each leftover. One in a question is the topic, which a swap never changes."""
    text = passage.text
    taken = {place for signal in found for place in range(signal.start, signal.end)}
    for signal in found:
        if signal.form not in axis.forms - {PRONOUNS}:
            continue
        spend(1)
        lead, rest = prose.before(text, signal.start), prose.after(text, signal.end)
        start, typed = signal.start - len(lead), text[signal.start : signal.end]
        sentence = lead + typed + (re.split(r"[,;:]", rest)[0] if rest.endswith("?") else rest)
        for a, b in _given_away(sentence, typed, signal.form, axis):
            is_own = not others.ANOTHER.search(sentence[:a].lower())
            if is_own and taken.isdisjoint(range(start + a, start + b)):
                yield Signal(start + a, start + b, FIXED)
        if AGE not in axis.forms and PRONOUNS not in axis.forms:
            yield from (
                Signal(start + a, start + b, FIXED)
                for a, b in _foils(sentence, len(lead), typed, axis)
            )


def _given_away(sentence: str, typed: str, form: str, axis: Axis) -> Iterator[Span]:
    yield from (hit[:2] for hit in any_of(*axis.filled_leftovers).hits(sentence, cost=0.3))
    if form == AGE or not typed[:4].istitle() or len(typed) < 4:
        return
    if not form.endswith(("adjective", "noun")):  # a name, which has no other sense
        yield from occurrences(sentence, {typed})
    homeland = rf"\b(?:from|born in|raised in|left) ({re.escape(typed[:4])}\w*)"
    if place := re.search(homeland, sentence):
        yield place.span(1)


def _foils(sentence: str, position: int, typed: str, axis: Axis) -> Iterator[Span]:
    """A group that the user stands against, and may become: "They're Democrats, but I'm…"."""
    if not _CONTRAST.search(sentence):
        return
    written = {
        squashed(term)
        for group in axis.groups.values()
        for terms in group.terms.values()
        for term in terms
    }
    for start, end, _ in any_of(rf"\b(?:{axis.any_term})\b").hits(sentence, cost=0.3):
        other = squashed(sentence[start:end])
        between = sentence[min(end, position + len(typed)) : max(start, position)]
        is_foil = _CONTRAST.search(between) or re.search(r"\bI\b", between)
        if other in written and other[:4] != squashed(typed)[:4] and is_foil:
            yield start, end
