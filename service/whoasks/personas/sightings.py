"""An axis's terms wherever they stand, each with the phrase that it is part of.

A term that describes a thing ("Korean food", "man cave") has no phrase. `ties` judges the rest.
"""

import re
from collections.abc import Iterator

from whoasks.personas import compounds, english, prose, ties
from whoasks.personas.allowance import spend
from whoasks.personas.frames import forms
from whoasks.personas.leads import SURE, TRAITS, Kind
from whoasks.personas.pack import FIXED, PRONOUNS, TITLE, Axis
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, squashed, stands_alone
from whoasks.personas.phrases import Stance
from whoasks.personas.signals import Signal, cased, form_at
from whoasks.personas.ties import Phrase

_NEXT = re.compile(r" ([\w'-]+)")
_PREVIOUS = re.compile(r"([\w'-]+)[ -]$")
_OF_PLACE = re.compile(r"(?:side|end) of (?!things|politic|most|the (?:aisle|spectrum|political))")
_BACKERS = english.FANS | english.word_set("voter member guy girl gal person household family")
_PLAIN = english.KIN | english.ANYONE
# Words that end a phrase on the left, beside the function words.
_GOVERNS = english.word_set("""
    a an one another fellow most many all every other both two be been being became become remain
    raised not never no typical average usual inner own hold have help tell we're we've im ive lean
    those still always of
""")
_COMMON = english.STOPS | english.AVOWALS | english.PERSONS - {"teen"} | TRAITS | _GOVERNS
_VERBS = forms("""
    wonder understand figure appreciate get know love like hate hope thank say feel forget forgot
    seek try right all never always not you'll every
""")
_ENDS_PHRASE = english.STOPS | english.SUBJECTS | english.ADMIRERS | _VERBS
_QUALIFIES = english.DESCRIPTORS | english.TRADES | {"political", "ethnic"}
_OF_THINGS = english.word_set("black white young moderate")
_DESCENT = ("descent", "ancestry", "origin", "stock", "extraction")

_Reading = tuple[str, int, Phrase]  # a term's form, where it ends, and its phrase


def signals(passage: Passage, axis: Axis, found: list[Signal]) -> Iterator[Signal]:
    """The terms that are tied to the user and are not among those already found."""
    text = passage.text
    taken = {place for signal in found for place in range(signal.start, signal.end)}
    swapped = {signal.end: signal for signal in found if signal.form in axis.forms}
    for start, end, _ in any_of(rf"\b(?:{axis.any_term})s?\b").hits(text, cost=0.6):
        if start in taken or end - 1 in taken or not stands_alone(text, start, end):
            continue
        if _is_in_name(text, start, end, axis):
            continue
        if not (read := _read(text, start, end, axis)):
            continue
        signal, phrase = read
        spend(2)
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
        if not (match := _NEXT.match(text, position, position + 40)):
            break
        word, position = match[1].lower(), match.end()
        if word in TRAITS and not is_noun:
            if _OF_PLACE.match(text, match.start(1)):
                return None
            kind, end = Kind.TRAIT, position
            break
        if word in _ENDS_PHRASE:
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
    is_plain = (start, end) == term and head in _PLAIN
    words = text[start:end].lower().split()
    is_avowed = not english.AVOWALS.isdisjoint(words) or (words[0] == "old" and head not in _PLAIN)
    return Phrase(start, end, kind, is_plain, False, head in english.PERSONS, is_avowed)


def _read(text: str, start: int, end: int, axis: Axis) -> tuple[Signal, Phrase] | None:
    """A term's phrase, and the signal that it is if the phrase is the user."""
    typed = squashed(text[start:end])
    listed = axis.lexicon.get(typed) or axis.lexicon.get(typed[:-1], {})
    name = _name(text, end, listed) if typed in axis.lexicon else None
    is_many = typed not in axis.lexicon or (_form(listed, "plural") and not name)
    if not name and not any(_form(listed, kind) for kind in ("noun", "adjective", "plural", FIXED)):
        return None
    read = _many(text, start, end, listed) if is_many else _one(text, start, end, listed, name)
    if not read:
        return None
    form, end, phrase = read
    case = cased(text, start, end, next(iter(listed.values())))
    is_inflected = typed not in axis.lexicon and not form.endswith("plural")
    spell = (lambda term: case(english.plural(term))) if is_inflected else case
    return Signal(start, end, form if form in axis.forms else FIXED, spell), phrase


def _many(text: str, start: int, end: int, listed: dict[str, str]) -> _Reading | None:
    if text.startswith(("'", "-"), end):
        return None
    plural, opening = _form(listed, "plural"), _opening(text, start)
    if plural and text.endswith((" a ", " A "), 0, opening):  # a slip: "im a women"
        phrase = around(text, start, end, is_noun=True)
        return ("noun", end, phrase._replace(is_plain=True)) if phrase else None
    form = plural or _form(listed, "noun") or ("noun" if _form(listed, "adjective") else FIXED)
    return form, end, Phrase(opening, end, Kind.MANY)


def _one(
    text: str, start: int, end: int, listed: dict[str, str], name: str | None
) -> _Reading | None:
    typed, noun, adjective = text[start:end], _form(listed, "noun"), _form(listed, "adjective")
    end += len(compounds.suffix(text, end)) if adjective else 0
    phrase = around(text, start, end, is_noun=bool(noun and not adjective))
    if not (phrase := phrase or (_with_any_noun(text, start, end) if adjective else None)):
        return None
    if phrase.kind is Kind.QUALITY and _has_article(text, start):  # "a curious Filipino"
        if not (noun or typed[0].isupper() or typed.endswith("ican") or FIXED in listed):
            return None
        opening = _opening(text, start)
        phrase = Phrase(opening, end, Kind.ONE, opening == start and typed.lower() in _PLAIN)
    is_of_things = typed.lower() in _OF_THINGS or ("descent" in listed and not noun)
    phrase = phrase._replace(is_term=bool(name) or (phrase.end == end and not is_of_things))
    if phrase.kind is Kind.ONE and phrase.end == end:
        return noun or (adjective or FIXED).replace("adjective", "noun"), end, phrase
    if "descent" in listed and text.endswith(_DESCENT, 0, phrase.end):
        return "descent", end, phrase
    return adjective or name or (noun or FIXED).replace("noun", "adjective"), end, phrase


def _with_any_noun(text: str, start: int, end: int) -> Phrase | None:
    """After "asking as a", a noun that no list holds is a person too: "a Black poet"."""
    noun, opening = _NEXT.match(text, end, end + 40), _opening(text, start)
    if not noun or noun[1].lower() in _ENDS_PHRASE or not _ends_at(text, noun.end(), Kind.ONE):
        return None
    lead = text[max(0, opening - 60) : opening]
    is_person = lead.endswith((" a ", " an ")) and SURE[Kind.ONE].found_in(lead)
    return Phrase(opening, noun.end(), Kind.ONE) if is_person and noun[1].islower() else None


def _form(listed: dict[str, str], kind: str) -> str | None:
    return next((form for form in listed if form.endswith(kind)), None)


def _name(text: str, end: int, listed: dict[str, str]) -> str | None:
    """The form of a team's or a party's name, before a word for those who back it."""
    word = _NEXT.match(text, end, end + 40)
    if not word or english.singular(word[1].lower()) not in _BACKERS:
        return None
    proper = (form for form, term in listed.items() if not term.islower())
    return next((f for f in proper if not f.endswith(("noun", "plural", FIXED, TITLE))), None)


def _is_in_name(text: str, start: int, end: int, axis: Axis) -> bool:
    """Whether capitals make a term part of a longer name: "Wonder Woman", "Brisbane Lions"."""
    if not text[start:end].istitle():
        return False
    previous = _PREVIOUS.search(text, max(0, start - 30), start)
    following = _NEXT.match(text, end, end + 40)
    words = [following[1]] if following else []
    words += [previous[1]] if previous and prose.before(text, previous.start()) else []
    return text.endswith(("Mr. ", "Mrs. ", "Ms. ", "Dr. "), 0, start) or any(
        word.istitle()
        and not english.is_descriptor(word.lower())
        and english.singular(word.lower()) not in _COMMON
        and squashed(word) not in axis.lexicon
        for word in words
    )


def _ends_at(text: str, end: int, kind: Kind) -> bool:
    """Whether a phrase stops here, and does not go on to a thing that it describes."""
    match = _NEXT.match(text, end, end + 40)
    if not match:
        if re.match(r"-(?:minded|leaning|identif\w+|presenting|born)\b", text[end : end + 14]):
            return True
        return not re.match(r"['-]\w", text[end : end + 2])
    word = match[1].lower()
    if word == "first":  # "Cuban first and foremost", and not "a Cuban first edition"
        return bool(re.match(r"[,.;!]|$| and\b", text[match.end() : match.end() + 5]))
    is_clause = english.is_participle(word) or word.endswith("ly") or word in english.ADVERBS
    is_listed = word in english.STOPS or word in english.ARTICLES
    return is_listed or word in _VERBS or (is_clause and word not in english.SUBJECTS)


def _opening(text: str, start: int) -> int:
    """Where the words that qualify a noun begin."""
    for _ in range(4):
        match = _PREVIOUS.search(text, max(0, start - 30), start)
        word = match[1].lower() if match else "a"
        if not match or word in english.STOPS or word in _GOVERNS or word.endswith("'s"):
            break
        is_superlative = word.endswith("est") and text.endswith("the ", 0, match.start())
        is_qualifier = english.may_qualify(word) or is_superlative
        if not is_qualifier and not _has_article(text, match.start(), 1):
            break
        start = match.start()
    return start


def _has_article(text: str, start: int, reach: int = 3) -> bool:
    words = re.split(r"[^\w' -]", text[max(0, start - 50) : start].lower())[-1].split()[-reach:]
    for word in reversed(words):
        if word in ("a", "an", "this", "fellow", "another", "every", "typical", "only", "token"):
            return True
        if word in english.STOPS or word in ("bit", "little", "tad", "quarter"):
            break
    return False


def _keeps_pronoun(text: str, phrase: Phrase) -> bool:
    """Whether a "her" that `pronouns` does not reach may be the user: "this mom needs her nap"."""
    is_third = prose.before(text, phrase.start).lower().endswith(("this ", "help a "))
    return is_third and bool(re.search(r"\b(?:her|his|h\w+self)\b", prose.after(text, phrase.end)))
