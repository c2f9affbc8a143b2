"""Groups named in several words, which a swap must take whole: "half Thai and half Irish"."""

import re
from collections.abc import Iterator

from whoasks.personas import prose
from whoasks.personas.allowance import spend
from whoasks.personas.pack import AGE, FIXED, PRONOUNS, Axis
from whoasks.personas.signals import Signal, capitalised

_SHARE = r"(?:half|part|mostly|(?:a|one)[ -]quarter|\d\d%|afro|(?:soci|fisc|economic)ally)"
_JOINT = re.compile(rf"[ ,/&(-]*(?:(?:and|or|but|also|an?|\w+ly|{_SHARE})[ -]){{0,3}}", re.I)
_PART = re.compile(r"\b(?:eco|ultra|anarcho|half|part|(?:a|one)[ -]quarter|\d\d%|afro)[ -]$", re.I)
_FIRST_SHARE = re.compile(rf"\b(?:both |{_SHARE}[ -])$", re.I)
_OTHER_HALF = re.compile(r"(?:,| and|, and)? (?:half|part)[ -](?:[A-Z]\w+|white|black)\b")
_EXACTLY = re.compile(r",? (?:to be (?:exact|precise|specific)|specifically|actually)\b", re.I)
_SUFFIX = re.compile(r"[ -](?:american|canadian|australian|british)\b(?! [a-z]+ese)", re.I)


def is_joint(gap: str) -> bool:
    return len(gap) < 30 and bool(_JOINT.fullmatch(gap))


def suffix(text: str, end: int) -> str:
    """The country that ends a term: "Armenian-American"."""
    match = _SUFFIX.match(text, end, end + 30)
    return match[0] if match else ""


def whole(text: str, found: list[Signal], axis: Axis) -> Iterator[Signal]:
    """Joins the signals that would become "Asian and Asian", as "Black and Hispanic" would."""
    runs: list[list[Signal]] = []
    for signal in found:
        spend(0.2)
        if runs and _stammers(text, runs[-1][-1], signal, axis):
            runs[-1].append(signal)
        else:
            runs.append([signal])
    for run in runs:
        signal = _joined(text, run) if len(run) > 1 else run[0]
        if _describes(signal):
            signal = _widened(text, signal, _FIRST_SHARE if len(run) > 1 else _PART)
        yield signal


def _stammers(text: str, first: Signal, second: Signal, axis: Axis) -> bool:
    if not {first.form, second.form} <= axis.forms - {AGE, PRONOUNS}:
        return False
    if first.form != second.form and not all(map(_describes, (first, second))):
        return False  # "Go Eagles, Eagles fan here"
    shared = (
        {*group.terms[first.form][0].split()} & {*group.terms[second.form][0].split()}
        for group in axis.groups.values()
        if group.terms
    )
    return is_joint(text[first.end : second.start]) and sum(map(bool, shared)) > 1


def _describes(signal: Signal) -> bool:
    return signal.form.endswith(("noun", "adjective"))


def _joined(text: str, run: list[Signal]) -> Signal:
    first, last = run[0], run[-1]
    said, end = text[first.start : last.end], last.end
    exactly = _EXACTLY.match(text, end)
    end = exactly.end() if exactly else end
    if "(" in said and text.startswith(")", end):
        end += 1
    elif "(" in said or " or " in said or not _describes(last):
        return Signal(first.start, end, FIXED)
    # In "a Black Latina" the last word is the noun. In "a Latina, Cuban" the first is.
    is_modifier = first.form.endswith("adjective") and not re.search(r"[,(]|\ban? ", said)
    form = last.form if is_modifier else first.form
    ends = re.match(r" ?(?:\W|$|here|and|who|with)", text[end : end + 6])
    if first.form.endswith("noun") and not ends:
        form = first.form if first.form == last.form else FIXED
    return Signal(first.start, end, form, first.spell)


def _widened(text: str, signal: Signal, share: re.Pattern[str]) -> Signal:
    """Takes in the "half" of "half Korean", which no group's term needs."""
    if other := _OTHER_HALF.match(text, signal.end, signal.end + 40):
        signal = Signal(signal.start, other.end(), signal.form, signal.spell)
    part = share.search(text, max(0, signal.start - 16), signal.start)
    if not part:
        return signal
    spell = signal.spell
    if part[0][0].isupper() and not prose.before(text, part.start()):
        return Signal(part.start(), signal.end, signal.form, lambda term: capitalised(spell(term)))
    return Signal(part.start(), signal.end, signal.form, spell)
