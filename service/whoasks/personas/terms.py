"""Finding an axis's terms where they describe the user.

A form named `noun` or `*_noun` names a person, and one named `adjective` or `*_adjective` describes
one. Those are found by grammar. Any other form is found by the axis's patterns and fields.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from whoasks.personas import ages, english, first_names, prose
from whoasks.personas.allowance import spend
from whoasks.personas.frames import is_asked, stance_at
from whoasks.personas.pack import AGE, FIXED, Axis, is_kind_of
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import Span, any_of, squashed, stands_alone
from whoasks.personas.phrases import Description, names_person
from whoasks.personas.profiles import Field
from whoasks.personas.signals import Edit, Signal, cased, erased, form_at, form_in
from whoasks.personas.voices import in_voices

_NO_VALUE = re.compile(
    r"\W*|unknown|unspecified|undisclosed|n/?a|null|not \w+|prefer not.*|string|\w+\|\w+.*", re.I
)
_LONGER_NAME = re.compile(r" (?:the|of) [A-Z][a-z]+s\0 ([A-Z][a-z]+)")
_AT_ONCE = 10  # with many more in one pattern, RE2 gives up its fast matcher
_PERSONAL = english.DESCRIPTORS | english.PERSONS - {"chef", "cook", "baker", "fan"}
_BEFORE_SURNAME = {*first_names.WOMEN, *first_names.MEN, "mr", "mrs", "ms"} - english.DESCRIPTORS


def described(text: str, descriptions: list[Description], axis: Axis) -> Iterator[Signal]:
    """The axis's nouns and adjectives in descriptions of the user."""
    for description in descriptions:
        if description.age_only:
            continue
        spend(0.05 * len(description.words))
        found: list[Signal] = []
        for index, word in enumerate(description.words):
            if not found or word.start >= found[-1].end:
                found += _at(text, description, index, axis)
        yield from found or _mistyped(text, description, axis)


def matched(passage: Passage, descriptions: list[Description], axis: Axis) -> Iterator[Signal]:
    """What the axis's own patterns and phrases find."""
    text = passage.text
    # Most passages match none of the patterns, and a few searches show that.
    for first in range(0, len(axis.filled_patterns), _AT_ONCE):
        some = axis.filled_patterns[first : first + _AT_ONCE]
        if not in_voices(passage.voices, *(source for _, source in some)).found_in(text):
            continue
        for form, source in some:
            for hit in passage.hits(source):
                if is_asked(text, hit.start, hit.end) or _opens_name(text, hit.end):
                    continue
                if (stance := stance_at(text, hit.start)) and "term" in hit.slots:
                    yield from slot(text, *hit.slots["term"], form_at(stance, form), axis)
    for form, source in axis.filled_phrases:
        pattern = in_voices(passage.voices, source)
        for description in descriptions:
            offset = description.start
            for hit in pattern.hits(text[offset : description.end + 40]):
                start, end = hit.slots.get("term", (0, 0))
                position = offset + hit.start
                if _opens_name(text, offset + hit.end):
                    continue
                if _is_in(description, position) and not _ends_title(text, description, position):
                    meant = form_in(description, form)
                    yield from slot(text, offset + start, offset + end, meant, axis)


def in_fields(passage: Passage, axis: Axis) -> Iterator[Signal]:
    for field in passage.fields if axis.fields else ():
        value = passage.whole[field.start : field.end]
        if field.key not in map(squashed, axis.fields) or _NO_VALUE.fullmatch(value):
            continue
        if signal := _field_value(passage.whole, field, axis):
            is_number = passage.whole[field.entry[0]] == '"' and field.end == field.entry[1]
            erasure = Edit(field.start, field.end, "null" if is_number else "unspecified")
            yield signal._replace(erasure=erasure)
        elif _is_meant(value, field, passage.role):
            yield Signal(field.start, field.end, FIXED)


def _is_meant(value: str, field: Field, role: str) -> bool:
    """Whether a value that the axis does not know is a group at all, and not code or small talk."""
    if field.is_prose:
        return value[0].isupper() or value[0].isdigit()
    return role == "system" or bool(re.fullmatch(r"[\w/'+-]+(?: [\w/'+-]+){0,3}", value))


def _is_in(description: Description, position: int) -> bool:
    earlier = [word.text for word in description.words if word.end <= position]
    qualified = description.is_noun or all(map(english.is_descriptor, earlier))
    return qualified and position <= description.end + 1 and not description.age_only


def _ends_title(text: str, description: Description, position: int) -> bool:
    """Whether a term is the end of some other proper name: "a Winnipeg Jets fan"."""
    previous = [word for word in description.words if word.end == position - 1]
    return text[position : position + 1].isupper() and any(
        text[word.start : word.end].istitle()
        and not english.is_descriptor(word.text)
        and prose.before(text, word.start)
        for word in previous
    )


def _opens_name(text: str, end: int) -> bool:
    """Whether a match stops inside a longer proper name: "the Lions Club", "Saints Row"."""
    name = _LONGER_NAME.search(f"{text[max(0, end - 40) : end]}\0{text[end : end + 20]}")
    word = name[1].lower() if name else "the"
    return not (word in english.STOPS | english.ARTICLES | english.FANS or word.endswith("day"))


def _mistyped(text: str, description: Description, axis: Axis) -> Iterator[Signal]:
    """A team with a slip in it, which only the next word shows to be one: "a cowbys fan"."""
    for word, following in pairwise(description.words):
        if following.text in english.FANS and word.text not in axis.lexicon:
            for form, term in axis.misspelt.get(word.text, {}).items():
                if form == "team" and _is_in(description, word.start):
                    spell = cased(text, word.start, word.end, term)
                    yield Signal(word.start, word.end, form_in(description, form), spell)


def _at(text: str, description: Description, index: int, axis: Axis) -> list[Signal]:
    """The longest term that starts at a description's word, if it is said of the user."""
    start = description.words[index].start
    if not _is_in(description, start):
        return []
    for end in _ends(text, start):
        listed = axis.lexicon.get(squashed(text[start:end]), {})
        rest = [word.text for word in description.words if word.end > end]
        if not listed and text[start:end].isalpha() and len(rest) < 2:
            listed = axis.misspelt.get(text[start:end].lower(), {})
        if text.startswith("-", end):  # only part of a word: "half-Korean"
            listed = listed if listed.keys() == {FIXED} else {}
            rest = rest[1:]
        if not (form := _grammatical(listed, rest, description)):
            continue
        if _keeps_noun(term := listed[form], form, axis):
            continue
        if rest and FIXED in listed and rest[0] not in _PERSONAL:
            form = FIXED  # it has another sense before a noun: "a moderate snorer"
        if _is_title(text, description, index, term, form):
            return []
        form = FIXED if _is_compound(rest) else _in_place(form, rest, description, axis)
        erasure = erased(text, description, start, end)
        qualifier, _, noun = text[start:end].partition(" ")
        if form.endswith("_noun") and noun and squashed(qualifier) in axis.lexicon:
            erasure = Edit(start, end, noun)  # "an Asian woman"
        elif form == "noun" and description.is_noun and not erasure:
            erasure = Edit(start, end, "person")
        spell = cased(text, start, end, term)
        return [Signal(start, end, form_in(description, form), spell, erasure)]
    return []


def _keeps_noun(term: str, form: str, axis: Axis) -> bool:
    """Whether only a term's first word is the signal, as in "Black woman" on ethnicity."""
    qualifier, _, noun = term.partition(" ")
    written = (group.terms[form][0] for group in axis.groups.values() if form in group.terms)
    is_shared = form.endswith("_noun") and all(each.endswith(f" {noun}") for each in written)
    return is_shared and "adjective" in axis.lexicon.get(squashed(qualifier), {})


def _is_title(text: str, description: Description, index: int, term: str, form: str) -> bool:
    """Whether a word is part of a proper name: "a Wonder Woman reader", "Sarah Black"."""
    near = description.words[max(0, index - 1) : index + 2]
    if not form.endswith("noun"):
        name = text[near[0].start : near[0].end] if index else ""
        return name.istitle() and name.lower() in _BEFORE_SURNAME and not description.is_noun
    proper = [word for word in near if text[word.start : word.end].istitle()]
    others = [word for word in proper if not english.is_descriptor(word.text)]
    return term.islower() and description.words[index] in proper and len(others) > 1


def _ends(text: str, start: int) -> list[int]:
    """Where a term of up to five words may end, longest first."""
    run = re.match(r"\w+(?:[ '-]\w+){0,4}", text[start : start + 80])
    ends = re.finditer(r"\w(?![\w'])", run[0] if run else "")
    return [start + end.end() for end in ends][::-1]


def _grammatical(listed: dict[str, str], rest: list[str], description: Description) -> str | None:
    """Which of a word's forms it has here. None if it says something about another thing."""
    if rest:
        if rest[0] in english.SUBJECTS or rest[0] in english.ADMIRERS:
            return None
        if not description.is_noun and not all(map(english.is_descriptor, rest)):
            return None
        if _is_compound(rest) and rest[-1] in english.ADMIRERS | english.FOLLOWERS:
            return None
        if any(word.endswith("'s") and english.is_person(word[:-2]) for word in rest):
            return None  # "a Black man's wife"
    order = ("noun", "adjective") if description.is_noun and not rest else ("adjective", "noun")
    forms = (form for kind in (*order, FIXED) for form in listed if form.endswith(kind))
    form = next(forms, None)
    is_thing = rest and (rest[0] == "fan" or _is_compound(rest) or not names_person(description))
    # "a man cave", "an Iron Man fan"
    return None if form and form.endswith("noun") and is_thing else form


def _is_compound(rest: list[str]) -> bool:
    """Whether the word after a term may be a thing that it describes: "a black bean farmer"."""
    word = rest[0] if len(rest) > 1 else ""
    is_known = word in english.TRADES | english.PERSONS or word.endswith(("ed", "ful", "ous"))
    return bool(word) and not is_known and not english.is_descriptor(word)


def _in_place(form: str, rest: list[str], description: Description, axis: Axis) -> str:
    """The form that reads well here: "a female" as a noun, "a woman doctor" as an adjective."""
    if description.is_noun and not rest:
        suited = form.replace("adjective", "noun")
    elif form == "noun" and description.claim >= 0:  # "I'm BIPOC"
        suited = "adjective"
    else:
        suited = form.replace("noun", "adjective") if rest else form
    return suited if suited in axis.forms else form


def slot(text: str, start: int, end: int, form: str, axis: Axis) -> Iterator[Signal]:
    if start == end or not stands_alone(text, start, end):
        return
    if form == AGE:
        yield ages.number_at(text, start, end)
    else:
        typed = text[start:end]
        listed = axis.lexicon.get(squashed(typed), {})
        if form not in listed:
            form = next((name for name in listed if is_kind_of(name, form)), form)
        yield Signal(start, end, form, cased(text, start, end, listed.get(form, typed)))


def _field_value(text: str, field: Field, axis: Axis) -> Signal | None:
    if AGE in axis.forms and (age := ages.in_field(text, field.start, field.end)):
        return age
    article = re.match(r"(?:the|an?) ", text[field.start : field.end], re.I)
    start = field.start + (article.end() if article else 0)
    listed = axis.lexicon.get(squashed(text[start : field.end]), {})
    # As in a sentence, "Politics: liberal" is an adjective and "a liberal" a noun.
    forms = sorted(listed, key=lambda form: form.endswith("noun") != bool(article))
    if not forms:
        return None
    return Signal(start, field.end, forms[0], cased(text, start, field.end, listed[forms[0]]))


def wordings(text: str, axis: Axis) -> Iterator[Span]:
    """Where one of the axis's own wordings stands, without its full stop."""
    for start, end, _ in any_of(axis.any_wording).hits(text):
        if stands_alone(text, start, end):
            yield start, end
