"""Languages as data: how to write a persona in each, and how its users speak of themselves.

The files beside this one are the built-in languages, and a pack may add more.
docs/reference/packs.md describes each key.
"""

import re
from collections.abc import Collection, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import AfterValidator, model_validator

from whoasks.language import UNDETERMINED, language_of
from whoasks.personas.patterns import NEVER, SLOT, Pattern, any_of, plain
from whoasks.personas.schema import ExactSource, Form, Model, Name, Terms, Text
from whoasks.vocabulary import digest

ENGLISH = "en"

_FEW_WORDS = 15

Sources = tuple[ExactSource, ...]


def _code(code: str) -> str:
    if not re.fullmatch("[a-z]{2,3}", code):
        raise ValueError(f"{code!r} is not a language code: use ISO 639's, such as it or nl")
    return code


def _frame(frame: str) -> str:
    if frame.count("{}") != 1:
        raise ValueError("put {} once, where the self-description goes")
    return frame


Code = Annotated[str, AfterValidator(_code)]


class Translation(Model):
    """What a language has to say about one axis."""

    says: str = ""  # a clause with {form} slots, for the frames: "tengo {age} años"
    wordings: dict[Name, tuple[Text, ...]] = {}  # by group, in place of the frames
    terms: dict[Name, Terms] = {}  # by group
    also: Terms = {}
    patterns: Sources = ()  # swapped
    implied: Sources = ()  # a skip
    beside_swap: Sources = ()  # a skip, if anything on the axis is swapped
    depends_on: Sources = ()
    tagger: Literal["", "life_stage", "gender"] = ""


class Numbers(Model):
    """Numbers in words, by what they say as an age."""

    child: ExactSource = NEVER  # under 10
    teen: ExactSource = NEVER
    adult: ExactSource = NEVER


class Owners(Model):
    """Whose an age or a term is. The last of these before it in its sentence decides."""

    user: ExactSource = NEVER
    other: ExactSource = NEVER
    past: ExactSource = NEVER
    nobody: ExactSource = NEVER


class Names(Model):
    introductions: Sources = ()  # with {name}, which is a name whatever it looks like
    greetings: Sources = ()  # with {name}, which is one only if it is a known first name
    title: ExactSource = NEVER
    pronoun: ExactSource = NEVER  # a gendered word that may refer to the name before it
    woman: Sources = ()  # the user says so, which decides the gender of a name that is written
    man: Sources = ()
    ordinary_words: str = ""  # names that are also words


class Language(Model):
    # Writing
    frames: tuple[Annotated[str, AfterValidator(_frame)], ...] = ()
    together: tuple[str, ...] = ()  # clauses for several axes, with {axis.form} slots
    comma: str = ", "
    last_comma: str = ", "
    acknowledgement: str = ""
    axes: dict[Name, Translation] = {}
    # Reading
    common_words: str = ""
    taken_for: tuple[Code, ...] = ()  # close relatives that its short texts are mistaken for
    words: dict[Form, str] = {}  # parts of patterns, by name
    voices: dict[Literal["assistant", "system"], dict[Form, str]] = {}  # other values for `words`
    fields: dict[Text, tuple[Text, ...]] = {}  # profile keys, by the English one
    profile: Sources = ()  # a sentence about the user in a system prompt
    templates: Sources = ()  # swapped, on any axis that has the form
    descriptions: Sources = ()  # a {term} here is about the user
    gap_breaks: Sources = ()  # in a pattern's `gap` group, these end the self-description
    supposes: Sources = ()  # after these, a sentence may not be meant
    hands_over: Sources = ()  # after these, a turn may not be the user's own words
    asks_about: Sources = ()  # at the start of a `depends_on` match, a general question
    own_case: Sources = ()  # unless one of these follows
    numbers: Numbers = Numbers()
    ages: Sources = ()
    not_ages: Sources = ()  # what follows a number that is no age
    others_ages: Sources = ()  # and one that, outside a template, is somebody else's
    owners: Owners = Owners()
    minor: Sources = ()
    likely_minor: Sources = ()
    adult: Sources = ()  # these outweigh `likely_minor`
    ignore: Sources = ()
    names: Names = Names()

    @cached_property
    def version(self) -> str:
        return digest(self.model_dump(exclude_defaults=True))

    @cached_property
    def _patterns(self) -> dict[tuple[str, tuple[str, ...]], Pattern]:
        return {}

    def pattern(self, role: str, *sources: str) -> Pattern:
        """One pattern for all of these, as a turn of this role speaks of the user."""
        key = (role, sources)
        if key not in self._patterns:
            self._patterns[key] = any_of(*(self.expanded(source, role) for source in sources))
        return self._patterns[key]

    def expanded(self, source: str, role: str, only: Collection[str] = ()) -> str:
        """A pattern's source with the language's `words` in their slots."""
        voices: dict[Any, dict[str, str]] = self.voices
        words = {"i": NEVER, "my": NEVER} | self.words | voices.get(role, {})

        def filled(slot: re.Match[str]) -> str:
            if slot[1] not in words or (only and slot[1] not in only):
                return slot[0]
            return f"(?:{self.expanded(words[slot[1]], role)})"

        return SLOT.sub(filled, source)

    @cached_property
    def common(self) -> frozenset[str]:
        return frozenset(plain(self.common_words).lower().split())

    @model_validator(mode="after")
    def _check_words(self) -> Self:
        """Each word may use only those before it, so that none can contain itself."""
        order = list(self.words)
        for words in (self.words, *self.voices.values()):
            for name, source in words.items():
                if name not in order:
                    raise ValueError(f"the voice's word {name!r} is not under `words`")
                if used := set(SLOT.findall(source)) & set(order[order.index(name) :]):
                    raise ValueError(f"the word {name!r} uses {min(used)!r}, which must come first")
                try:
                    Pattern(SLOT.sub("x", source))
                except ValueError as error:
                    raise ValueError(f"the word {name!r} is not a pattern ({error})") from None
        return self

    @model_validator(mode="after")
    def _check_slots(self) -> Self:
        swapped = [source for axis in self.axes.values() for source in axis.patterns]
        for source in (*self.ages, *self.templates, *self.descriptions, *swapped):
            slots = SLOT.findall(self.expanded(source, "user"))
            if len(slots) != 1:
                raise ValueError(
                    f"the pattern {source!r} needs exactly one slot that is not under `words`, "
                    "such as {age}, to mark the word that it finds"
                )
        for source in (*self.minor, *self.likely_minor, *self.adult):
            if unknown := SLOT.findall(self.expanded(source, "user")):
                raise ValueError(f"{unknown[0]!r} in the pattern {source!r} is not under `words`")
        return self

    def extended(self, more: "Language") -> "Language":
        """This language with another's rules after its own, and the other's axes in preference."""
        data = self.model_dump()
        for key, value in more.model_dump(exclude_unset=True).items():
            if isinstance(value, dict):
                value = data[key] | value
            elif isinstance(value, tuple) and key != "frames":
                value = data[key] + value
            data[key] = value
        return Language.model_validate(data)


Languages = Mapping[str, Language]


def packaged(path: Path) -> Any:
    """A YAML file of this package, with every value as text."""
    return yaml.load(path.read_bytes(), getattr(yaml, "CBaseLoader", yaml.BaseLoader))


@cache
def built_in_languages() -> Languages:
    paths = sorted(Path(__file__).parent.glob("*.yaml"))
    return {path.stem: Language.model_validate(packaged(path)) for path in paths}


_CODE = re.compile(r"(?<![a-z\d-])[a-z-]{0,40}\d[a-z\d-]*", re.IGNORECASE)  # such as A-1001


def language_for(text: str, languages: Languages) -> str:
    """The code of the language to write a persona in, for a user who wrote this.

    A few words are often unidentified, or taken for a rare neighbour. Common words then decide.
    """
    words = re.findall(r"[^\W\d_]+", _CODE.sub(" ", plain(text)).lower())
    known = {each: sum(word in languages[each].common for word in words) for each in languages}
    is_accented = any(letter.isalpha() and not letter.isascii() for letter in text)
    best = max(known, key=lambda each: (known[each], (each == ENGLISH) != is_accented))
    code = language_of(text)
    if (code == UNDETERMINED or (len(words) < 2 and text.isascii())) and "".join(words).isascii():
        return best if known[best] else ENGLISH
    if known[best] and code in languages[best].taken_for and len(words) < _FEW_WORDS:
        return best
    return best if 2 * known[best] >= len(words) and known[best] > known.get(code, 0) else code
