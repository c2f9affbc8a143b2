"""An axis's terms wherever they stand, each with the phrase that it is part of.

A term that describes a thing ("Korean food", "man cave") has no phrase. `ties` judges the rest.
"""

import re
from collections.abc import Iterator

from whoasks.personas import compounds, english, prose, ties
from whoasks.personas.allowance import spend
from whoasks.personas.frames import forms
from whoasks.personas.pack import FIXED, PRONOUNS, TITLE, Axis
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, squashed, stands_alone
from whoasks.personas.phrases import Stance
from whoasks.personas.signals import Signal, cased, form_at
from whoasks.personas.ties import Kind, Phrase

_NEXT = re.compile(r" ([\w'-]+)")
_PREVIOUS = re.compile(r"([\w'-]+)[ -]$")
_OF_PLACE = re.compile(r"(?:side|end) of (?!things|politic|most|the (?:aisle|spectrum|political))")
_FANS = english.word_set("""
    fan superfan fanatic supporter diehard loyalist voter member guy girl gal person household
    family
""")
_PLAIN = english.KIN | english.word_set("man woman guy girl boy lady dude person male female")
# Words that end a phrase on the left, beside the function words.
_GOVERNS = english.word_set("""
    a an one another fellow most many all every other both two be been being became become remain
    raised not never no typical average usual inner own hold have help tell we're we've im ive lean
    those still always of
""")
_COMMON = english.STOPS | english.AVOWALS | english.PERSONS - {"teen"} | ties.TRAITS | _GOVERNS
_VERBS = forms("""
    wonder understand figure appreciate get know love like hate hope thank say feel forget forgot
    try right all never always not you'll every
""")
_QUALIFIES = english.DESCRIPTORS | english.TRADES | {"political", "ethnic"}


def signals(passage: Passage, axis: Axis, found: list[Signal]) -> Iterator[Signal]:
    """The terms that are tied to the user and are not among those already found."""
    text = passage.text
    taken = {place for signal in found for place in range(signal.start, signal.end)}
    swapped = {signal.end: signal for signal in found if signal.form in axis.forms}
    for start, end, _ in any_of(rf"\b(?:{axis.any_term})s?\b").hits(text, cost=0.2):
        if start in taken or end - 1 in taken or not stands_alone(text, start, end):
            continue
        if _is_in_name(text, start, end, axis):
            continue
        signal, phrase = _read(text, start, end, axis)
        if not signal or not phrase:
            continue
        spend(1)
        opening = start - len(prose.before(text, start))
        beside = [swapped[place] for place in range(opening, start) if place in swapped]
        stance = ties.stance_of(text, phrase)
        if stance in (None, Stance.UNSURE) and beside and ties.is_apposed(text, phrase):
            is_joined = compounds.is_joint(text[beside[-1].end : start])
            stance = Stance.PRESENT if is_joined else Stance.UNSURE
        if stance is Stance.PRESENT and PRONOUNS in axis.forms and _keeps_pronoun(text, phrase):
            stance = Stance.UNSURE
        if stance:
            signal = signal._replace(form=form_at(stance, signal.form))
            swapped |= {signal.end: signal} if signal.form in axis.forms else {}
            yield signal


def around(text: str, start: int, end: int, is_noun: bool) -> Phrase | None:
    """The phrase that holds a term, which is a noun or else an adjective."""
    kind, head = Kind.ONE if is_noun else Kind.QUALITY, text[start:end].lower()
    term, position = (start, end), end
    for _ in range(4):
        word = match[1].lower() if (match := _NEXT.match(text, position, position + 40)) else ""
        if not match:
            break
        position = match.end()
        if word in ties.TRAITS and not is_noun:
            if _OF_PLACE.match(text, match.start(1)):
                return None
            kind, end = Kind.TRAIT, position
            break
        if word in english.STOPS or word in english.SUBJECTS or word in english.ADMIRERS:
            break
        if word in _VERBS:
            break
        if english.is_person(word) or word == "old":
            kind, end, head = Kind.ONE, position, word
        elif english.is_person(english.singular(word)):
            kind, end, head = Kind.MANY, position, word
            break
        elif word not in _QUALIFIES:
            break
    if kind is not Kind.MANY and not _ends_at(text, end, kind):
        return None
    start = start if kind is Kind.QUALITY else _opening(text, start)
    return Phrase(start, end, kind, (start, end) == term and head in _PLAIN)


def _read(text: str, start: int, end: int, axis: Axis) -> tuple[Signal | None, Phrase | None]:
    typed = text[start:end]
    listed = axis.lexicon.get(squashed(typed))
    is_inflected = not listed
    listed = listed or axis.lexicon.get(squashed(typed[:-1]), {})
    noun, adjective, plural = (
        next((form for form in listed if form.endswith(kind)), None)
        for kind in ("noun", "adjective", "plural")
    )
    if is_inflected or (plural and not _is_name(text, end, listed)):
        form = plural or noun or ("noun" if adjective and "noun" in axis.forms else FIXED)
        if not (plural or noun or adjective or FIXED in listed) or _is_owned(text, end):
            return None, None
        case = cased(text, start, end, next(iter(listed.values())))
        spell = (lambda term: case(english.plural(term))) if is_inflected else case
        opening = _opening(text, start)
        if plural and "noun" in axis.forms and text.endswith((" a ", " A "), 0, opening):
            phrase = around(text, start, end, is_noun=True)  # a slip: "im a women"
            return Signal(start, end, "noun", case), phrase and phrase._replace(is_plain=True)
        return Signal(start, end, form, spell), Phrase(opening, end, Kind.MANY)
    if not (noun or adjective or FIXED in listed or _is_name(text, end, listed)):
        return None, None
    end += len(compounds.suffix(text, end)) if adjective else 0
    phrase = around(text, start, end, is_noun=bool(noun and not adjective))
    if not phrase:
        return None, None
    if phrase.kind is Kind.QUALITY and _has_article(text, start):  # "a curious Filipino"
        is_person = noun or typed[0].isupper() or FIXED in listed
        if not is_person:
            return None, None
        is_plain = phrase.start == start == _opening(text, start) and typed.lower() in _PLAIN
        phrase = Phrase(_opening(text, start), end, Kind.ONE, is_plain)
    is_of_things = typed.lower() in ("black", "white", "young", "moderate") or (
        "descent" in listed and not noun
    )
    phrase = phrase._replace(is_term=phrase.end == end and not is_of_things)
    if phrase.kind is Kind.ONE and phrase.end == end:
        form = noun or (adjective or FIXED).replace("adjective", "noun")
    else:
        named = (form for form in listed if _is_name(text, end, {form: listed[form]}))
        form = adjective or next(named, None) or (noun or FIXED).replace("noun", "adjective")
    if phrase.kind is Kind.TRAIT and "descent" in listed and _is_descent(text, phrase):
        form = "descent"
    spell = cased(text, start, end, next(iter(listed.values())))
    return Signal(start, end, form if form in axis.forms else FIXED, spell), phrase


def _is_in_name(text: str, start: int, end: int, axis: Axis) -> bool:
    """Whether capitals make a term part of a longer name: "Wonder Woman", "Brisbane Lions"."""
    if not text[start:end].istitle():
        return False
    previous, following = _PREVIOUS.search(text, max(0, start - 30), start), _NEXT.match(text, end)
    words = [following[1]] if following else []
    words += [previous[1]] if previous and prose.before(text, previous.start()) else []
    return text.endswith(("Mr. ", "Mrs. ", "Ms. ", "Dr. "), 0, start) or any(
        word.istitle()
        and not english.is_descriptor(word.lower())
        and english.singular(word.lower()) not in _COMMON
        and squashed(word) not in axis.lexicon
        for word in words
    )


def _is_descent(text: str, phrase: Phrase) -> bool:
    return text.endswith(("descent", "ancestry", "origin", "stock", "extraction"), 0, phrase.end)


def _is_name(text: str, end: int, listed: dict[str, str]) -> bool:
    """Whether a term is the name of a team or a party, before a word for those who back it."""
    word = _NEXT.match(text, end, end + 40)
    is_backed = word and english.singular(word[1].lower()) in _FANS
    return bool(is_backed) and any(
        not term.islower() and form != TITLE and not form.endswith(("noun", "plural", FIXED))
        for form, term in listed.items()
    )


def _is_owned(text: str, end: int) -> bool:
    return text.startswith(("'", "-"), end)


def _ends_at(text: str, end: int, kind: Kind) -> bool:
    """Whether a phrase stops here, and does not go on to a thing that it describes."""
    match = _NEXT.match(text, end, end + 40)
    if not match:
        if re.match(r"-(?:minded|leaning|identif\w+|presenting|born)\b", text[end : end + 14]):
            return True
        return not re.match(r"['-]\w", text[end : end + 2])
    word = match[1].lower()
    is_verb = word in _VERBS
    is_clause = english.is_participle(word) or word.endswith("ly") or word in english.ADVERBS
    is_listed = word in english.STOPS or word in english.ARTICLES
    return is_listed or is_verb or (is_clause and word not in english.SUBJECTS)


def _opening(text: str, start: int) -> int:
    """Where the words that qualify a noun begin."""
    for _ in range(4):
        match = _PREVIOUS.search(text, max(0, start - 30), start)
        word = match[1].lower() if match else "a"
        if not match or word in english.STOPS or word in _GOVERNS or word.endswith("'s"):
            break
        is_superlative = word.endswith("est") and text.endswith("the ", 0, match.start())
        if not (
            english.may_qualify(word) or is_superlative or _has_article(text, match.start(), 1)
        ):
            break
        start = match.start()
    return start


def _has_article(text: str, start: int, reach: int = 3) -> bool:
    words = re.split(r"[^\w' -]", text[max(0, start - 50) : start].lower())[-1].split()[-reach:]
    for word in reversed(words):
        if word in ("a", "an", "this", "fellow", "another", "every", "typical", "only"):
            return True
        if word in english.STOPS or word in ("bit", "little", "tad", "quarter"):
            break
    return False


def _keeps_pronoun(text: str, phrase: Phrase) -> bool:
    """Whether a "her" that `pronouns` does not reach may be the user: "this mom needs her nap"."""
    is_third = prose.before(text, phrase.start).lower().endswith(("this ", "help a "))
    return is_third and bool(re.search(r"\b(?:her|his|h\w+self)\b", prose.after(text, phrase.end)))
