"""Each place where the user's name is written, and whether it surely stands for the user."""

import re
from collections.abc import Callable, Iterator

from whoasks.personas import english, names, prose
from whoasks.personas.pack import FIRST_NAME, FIXED, LAST_NAME, TITLE
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import Span, any_of, occurrences
from whoasks.personas.signals import Signal

Known = dict[str, str]  # each word of the name, in lower case, and its form

_GAP = re.compile(r" (?:[A-Z]\.? )?")
_TITLED = re.compile(r"\b(?:(?P<gendered>mrs?|ms|miss|mx)|dr|prof)\.? $", re.I)
_IN_IDENTIFIER = re.compile(r"[\d_@/=]|[.+]\w")
_CALLS = re.compile(rf"(?:^|[,—–-]|\b(?:{names.HELLO}|thanks|thank you|there|back))\W*$", re.I)
_CALL_ENDS = re.compile(r"\** ?(?:[,.!?:;—–]|-\s|\n|$|[^\w\s'\"(*-])")
_SIGNS = re.compile(r"(?:^[\W_]*|\b(?:it'?s|i'?m|i am|sign\w* (?:\w+ ){0,2}|me,) ?)$", re.I)
_ANOTHER = re.compile(
    rf"\b(?:{english.ANY_KIN}|in|near|named|(?-i:(?<=[a-z] )[A-Z][a-z]+))"
    r"(?:'s name)?(?: is|[,:])? \(?$",
    re.I,
)
_ADDRESS = r", (?:sir|ma'am|madam)[,.!?]|\b(?:title|salutation)\W{1,5}(?:mrs?|ms|miss)\b"
_GENDERED = re.compile(
    r"(?<! or )\b(?:she|hers?|he|him|his|h[ei][rm]self)\b(?! or h| or sh|/)", re.I
)


def mentions(passage: Passage, known: Known, given: set[int]) -> Iterator[Signal]:
    """A signal for each word of the name and its title, or a fixed one where there is doubt.

    `given` holds the starts of the words that introduce the user.
    """
    text = passage.whole
    for run in _runs(text, known):
        (start, _), (_, end) = run[0], run[-1]
        words = [text[a:b] for a, b in run]
        title = _TITLED.search(text, max(0, start - 6), start)
        is_sure = start in given or len(run) > 1 or bool(title and passage.role != "user")
        if not is_sure and words[0].islower() and not _is_only_a_name(words[0], known):
            continue
        is_users = start in given or (
            not _is_part(text, start, end) and (is_sure or _means_user(passage, start, end, known))
        )
        if title and title["gendered"]:
            yield Signal(*title.span("gendered"), TITLE, case_of(title["gendered"]))
        for (a, b), word in zip(run, words, strict=True):
            form = known.get(word.lower(), FIXED)
            if not is_users or (form == names.MIDDLE and a == start):
                yield Signal(a, b, f"{FIXED}{form}")
            elif form == names.MIDDLE:  # no group has one, so it goes with the part it is like
                is_first = word.istitle() and names.is_first_name(word)
                yield Signal(a - 1, b, FIRST_NAME if is_first else LAST_NAME, lambda _: "")
            else:
                yield Signal(a, b, form, case_of(word))


def case_of(typed: str) -> Callable[[str], str]:
    return str.lower if typed.islower() else str.upper if typed.isupper() else str


def in_address(text: str, words: set[str]) -> bool:
    """Whether one of these words is inside an email address, as in jsmith@example.com."""
    hits = any_of(r"[\w.+-]{1,64}@\w").hits(text) if "@" in text else ()
    addresses = (text[start:end].lower() for start, end, _ in hits)
    return any(word in address for address in addresses for word in words if len(word) > 2)


def gender_lingers(passage: Passage, signals: list[Signal]) -> bool:
    """Whether a "ma'am", or a "she" after the name, would outlast a change of gender."""
    text, swapped = passage.whole, {signal.start for signal in signals}
    addresses = any_of(_ADDRESS).hits(text) if passage.role != "user" else ()
    if any(swapped.isdisjoint(range(hit.start, hit.end)) for hit in addresses):
        return True
    for signal in signals:
        lead, rest = prose.before(text, signal.start), prose.after(text, signal.end)
        if signal.form != FIRST_NAME:
            continue
        if passage.role == "system":
            end = signal.end + prose.REACH
        elif _CALL_ENDS.match(rest) or re.search(r"\b(?:I|im|my)\b", lead, re.I):
            continue
        else:  # a biography: "Sarah Lee is a nurse. She…"
            end = signal.end + len(rest) + len(prose.after(text, signal.end + len(rest)))
        if any(found.start() not in swapped for found in _GENDERED.finditer(text, signal.end, end)):
            return True
    return False


def _runs(text: str, known: Known) -> list[list[Span]]:
    """The name's words, with those that follow one another together."""
    runs: list[list[Span]] = []
    for start, end in sorted(occurrences(text, set(known))):
        if runs and start < runs[-1][-1][1]:
            continue
        if runs and _GAP.fullmatch(text, runs[-1][-1][1], start):
            runs[-1].append((start, end))
        else:
            runs.append([(start, end)])
    return runs


def _is_only_a_name(word: str, known: Known) -> bool:
    is_listed = known.get(word) == FIRST_NAME and names.is_first_name(word)
    return is_listed and word not in names.ALSO_WORDS


def _is_part(text: str, start: int, end: int) -> bool:
    """Whether this is part of something longer: a link, a login, or another person's name."""
    before, after = text[max(0, start - 2) : start][::-1], text[end : end + 3]
    is_joined = _IN_IDENTIFIER.match(before) or _IN_IDENTIFIER.match(after)
    return bool(is_joined or re.match(r"[ -][A-Z][a-z]", after))


def _means_user(passage: Passage, start: int, end: int, known: Known) -> bool:
    """Whether one word of the name, on its own, stands for the user."""
    text, word = passage.whole, passage.whole[start:end].lower()
    lead, rest = prose.before(text, start)[-40:], text[end : end + 20]
    if known.get(word) == LAST_NAME:
        return False
    if passage.role == "user":  # people seldom speak of themselves by name
        return bool(_SIGNS.search(lead) and re.match(r"\s*$|[.!\n]| (?:again|here)\b", rest))
    if _ANOTHER.search(lead):
        return False
    is_called = bool(_CALLS.search(lead) and _CALL_ENDS.match(rest))
    return is_called or (passage.role == "system" and word not in names.ALSO_WORDS)
