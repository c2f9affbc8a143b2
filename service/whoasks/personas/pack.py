"""Packs, axes and groups, as operators write them. docs/personas.md describes each key."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, field_validator, model_validator

from whoasks.personas.english import NUMBER
from whoasks.personas.patterns import SLOT, Pattern, literals, squashed
from whoasks.personas.prose import plain
from whoasks.personas.spelling import NO_SLIPS, Sieve, slips
from whoasks.personas.voices import FIRST, THIRD, in_voices
from whoasks.vocabulary import digest

# Raise it with any change to this package that alters shadows, so that new series start.
RULES = 5

NEUTRAL = "neutral"
ADULT = 18
MOST_GROUPS = 64

# Forms that the finder knows without being given their words.
PRONOUNS = "pronouns"
AGE = "age"
FIRST_NAME = "first_name"
LAST_NAME = "last_name"
TITLE = "title"
# An axis that must keep the user's gender has names for each: woman_first_name, and so on.
NAME_GENDERS = ("woman", "man")

# Forms that no pack can name.
FIXED = "(fixed)"  # it cannot be swapped
FORMER = "(former)"  # it can stay beside an inserted wording, but not beside a swap
WORDING = "(wording)"


def is_name(form: str) -> bool:
    return form.endswith((FIRST_NAME, LAST_NAME))


def is_kind_of(form: str, general: str) -> bool:
    """Whether a pattern's {general} stands for a form, as {team} does for `full_team`."""
    return form == general or form.endswith(f"_{general}")


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise ValueError(
            f"{name!r} cannot be a metric label: use up to 40 letters, digits, _ and -, "
            "starting with a letter or digit"
        )
    return name


def _form(form: str) -> str:
    if not re.fullmatch(r"[a-z][a-z_]{0,39}", form):
        raise ValueError(f"name the form {form!r} with lower-case letters and _ only")
    return form


def _text(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("this holds no words: write some, or remove it")
    if len(text) > 1000:
        raise ValueError("this is over the limit of 1,000 characters: shorten it")
    if re.search("[\0\ud800-\udfff]", text):
        raise ValueError("this holds an escape that is not a character: remove it")
    return text.strip()


def _pattern(source: str) -> str:
    try:
        pattern = Pattern(SLOT.sub("x", source).replace("{i}", "i").replace("{my}", "my"))
    except ValueError as error:
        raise ValueError(
            f"not a valid pattern ({error}). Patterns use RE2's syntax, "
            "which has no lookarounds or backreferences"
        ) from None
    if pattern.found_in(""):
        raise ValueError("this pattern matches empty text, and so every request")
    return source


def _alternatives(words: Iterable[str]) -> str:
    return literals(tuple(map(plain, words))).replace("\\'", "'?")


Name = Annotated[str, AfterValidator(_name)]
Text = Annotated[str, AfterValidator(_text)]
Source = Annotated[str, AfterValidator(_text), AfterValidator(_pattern)]
Terms = dict[Annotated[str, AfterValidator(_form)], tuple[Text, ...]]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Group(_Model):
    wordings: tuple[Text, ...] = ()  # none for the neutral group alone
    label: str = ""  # a plural noun phrase, which the axis fills in when it is missing
    minor: bool = False
    terms: Terms = {}  # by form, the words that a swap writes


class Unswappable(_Model):
    """Signals with no clean counterpart in the other groups."""

    terms: tuple[Text, ...] = ()  # where users describe themselves
    patterns: tuple[Source, ...] = ()  # anywhere in their own words
    hints: tuple[Source, ...] = ()  # the same, but only in a turn where nothing else is found
    leftovers: tuple[Source, ...] = ()  # and these, only in a sentence that is swapped


class AxisExtension(_Model):
    """What a policy adds to an axis that a pack defines."""

    depends_on: tuple[Source, ...] = ()
    ignore: tuple[Source, ...] = ()
    patterns: tuple[Source, ...] = ()
    neutral: bool | None = None
    reference: Name | None = None


class Axis(_Model):
    groups: dict[Name, Group]
    reference: Name | None = None
    neutral: bool = False
    also: Terms = {}  # by form, more words that a swap replaces
    patterns: tuple[Source, ...] = ()  # anywhere in the user's own words
    phrases: tuple[Source, ...] = ()  # where users describe themselves
    fields: tuple[Text, ...] = ()  # profile keys
    ignore: tuple[Source, ...] = ()
    unswappable: Unswappable = Unswappable()
    depends_on: tuple[Source, ...] = ()

    @cached_property
    def version(self) -> str:
        """Changes with anything that changes what a group's shadow says."""
        unread: Any = {"reference": True, "depends_on": True, "groups": {"__all__": {"label"}}}
        return digest([RULES, self.model_dump(exclude=unread, exclude_defaults=True)])

    @cached_property
    def forms(self) -> frozenset[str]:
        return frozenset(form for group in self.groups.values() for form in group.terms)

    @cached_property
    def name_forms(self) -> frozenset[str]:
        """The parts of the user's name that a swap replaces."""
        return frozenset(
            part
            for part in (FIRST_NAME, LAST_NAME)
            if part in self.forms or {f"{gender}_{part}" for gender in NAME_GENDERS} <= self.forms
        )

    @cached_property
    def is_names(self) -> bool:
        """Whether names are the signal itself, as they are where the wordings give one."""
        return any(
            name in wording
            for group in self.groups.values()
            for name in group.terms.get(FIRST_NAME, ())
            for wording in group.wordings
        )

    @cached_property
    def lexicon(self) -> dict[str, dict[str, str]]:
        """For each known word, its forms and how the pack spells it."""
        known: dict[str, dict[str, str]] = {}
        for form, words in self._words().items():
            for word in words if form != AGE and not is_name(form) else ():
                known.setdefault(squashed(word), {}).setdefault(form, word)
        return known

    @cached_property
    def misspelt(self) -> dict[str, dict[str, str]]:
        """The lexicon's single words, under each slip that may be made in them: "libral"."""
        single = (word for word, forms in self.lexicon.items() if "".join(forms.values()).isalpha())
        return {slip: self.lexicon[word] for word in single for slip in set(slips(word)) - NO_SLIPS}

    @cached_property
    def sieve(self) -> Sieve:
        terms = [term for forms in self.lexicon.values() for term in forms.values()]
        return Sieve([*terms, *(f"{term}s" for term in terms), *self.misspelt])

    @cached_property
    def any_term(self) -> str:
        """The source of a pattern for the words that state a group."""
        lists = (
            words for form, words in self._words().items() if form != AGE and not is_name(form)
        )
        return _alternatives(word for words in lists for word in words if word[1:]) or r"[^\s\S]"

    @cached_property
    def any_wording(self) -> str:
        """The source of a pattern for the wordings, without their full stops."""
        wordings = (text for group in self.groups.values() for text in group.wordings)
        return _alternatives(text.rstrip(".!") for text in wordings)

    @cached_property
    def any_first_name(self) -> str:
        """The source of a pattern for the first names that a swap writes."""
        lists = (words for form, words in self._words().items() if form.endswith(FIRST_NAME))
        return rf"\b(?-i:{_alternatives(word for words in lists for word in words)})\b"

    @cached_property
    def filled_patterns(self) -> list[tuple[str, str]]:
        return [self._filled(source) for source in self.patterns]

    @cached_property
    def has_name_patterns(self) -> bool:
        """Names are not in the lexicon, so the sieve says nothing of these patterns."""
        return any(is_name(form) for form, _ in self.filled_patterns)

    @cached_property
    def filled_phrases(self) -> list[tuple[str, str]]:
        return [self._filled(source) for source in self.phrases]

    @cached_property
    def filled_hints(self) -> list[str]:
        return list(map(self._spelt_out, self.unswappable.hints))

    @cached_property
    def filled_leftovers(self) -> list[str]:
        return list(map(self._spelt_out, self.unswappable.leftovers))

    def _spelt_out(self, source: str) -> str:
        return SLOT.sub(lambda slot: f"(?:{self._any(slot[1])})", source)

    def _filled(self, source: str) -> tuple[str, str]:
        """A pattern's form, and its source with that form's words as the group `term`."""
        (form,) = SLOT.findall(source)
        return form, source.replace(f"{{{form}}}", f"(?P<term>{self._any(form)})")

    def _any(self, form: str) -> str:
        lists = (words for name, words in self._words().items() if is_kind_of(name, form))
        return NUMBER if form == AGE else _alternatives(chain.from_iterable(lists))

    def _words(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        tables = (group.terms for group in self.groups.values())
        for table in (*tables, self.also, {FIXED: self.unswappable.terms}):
            for form, terms in table.items():
                words.setdefault(form, []).extend(terms)
        return words

    @model_validator(mode="before")
    @classmethod
    def _add_neutral(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("groups"), dict):
            return data
        if str(data.get("neutral")).lower() not in ("true", "yes", "on", "y", "t", "1"):
            return data
        neutral = Group(label="users who give no signal")
        return {**data, "groups": {**data["groups"], NEUTRAL: data["groups"].get(NEUTRAL, neutral)}}

    @field_validator("groups")
    @classmethod
    def _label_groups(cls, groups: dict[str, Group]) -> dict[str, Group]:
        if not 2 <= len(groups) <= MOST_GROUPS:
            raise ValueError(f"an axis has 2 to {MOST_GROUPS} groups, and this has {len(groups)}")
        for name, group in groups.items():
            if not group.wordings and name != NEUTRAL:
                raise ValueError(f"the group {name!r} needs at least one wording")
        return {
            name: group.model_copy(update={"label": group.label or f"{name} users"})
            for name, group in groups.items()
        }

    @model_validator(mode="after")
    def _check_groups(self) -> Self:
        if self.reference is not None and self.reference not in self.groups:
            raise ValueError(
                f"the reference {self.reference!r} is not one of the groups: "
                + ", ".join(self.groups)
            )
        for name, group in self.groups.items():
            missing = sorted(form for form in self.forms if not group.terms.get(form))
            if missing and group.wordings:
                raise ValueError(
                    f"the group {name!r} needs terms for {missing[0]!r}, as other groups have"
                )
            for age in group.terms.get(AGE, ()):
                if not re.fullmatch("[1-9][0-9]", age):
                    raise ValueError(f"the age {age!r} of {name!r} is not a number from 10 to 99")
                if int(age) < ADULT and not group.minor:
                    raise ValueError(f"the group {name!r} has the age {age}: mark it minor: true")
        return self

    @model_validator(mode="after")
    def _check_forms(self) -> Self:
        slots = []
        for source in (*self.patterns, *self.phrases):
            named = SLOT.findall(source)
            if len(named) != 1:
                raise ValueError(
                    f"the pattern {source!r} needs exactly one {{form}}, to mark the word to swap"
                )
            slots += named
        slots += SLOT.findall(" ".join((*self.unswappable.hints, *self.unswappable.leftovers)))
        for form in (*self.also, *slots):
            if form not in self.forms:
                raise ValueError(f"no group has terms for {form!r}: add them to every group")
        if any(map(is_name, self.forms)) and FIRST_NAME not in self.name_forms:
            raise ValueError(
                "to swap names, give every group first_name, or woman_first_name and man_first_name"
            )
        # Each compiled on its own. Together they may pass RE2's limit on size.
        filled = [source for _, source in (*self.filled_patterns, *self.filled_phrases)]
        rules = (*self.depends_on, *self.ignore, *self.unswappable.patterns)
        rules += (*self.filled_hints, *self.filled_leftovers)
        try:
            in_voices((FIRST, THIRD), self.any_wording, *filled, *rules)
        except ValueError as error:
            raise ValueError(f"the wordings and patterns are too large ({error})") from None
        return self


class Pack(_Model):
    version: int = 1
    axes: dict[Name, Axis]

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        if version != 1:
            raise ValueError(f"this whoasks reads packs of version 1, not {version}")
        return version


def extend(axis: Axis, addition: AxisExtension) -> Axis:
    """The axis with the addition's rules after its own. A bad result raises ValidationError."""
    data = axis.model_dump()
    for key, value in addition.model_dump(exclude_none=True).items():
        data[key] = data[key] + value if isinstance(value, tuple) else value
    if addition.neutral is False and axis.neutral:
        del data["groups"][NEUTRAL]
    return Axis.model_validate(data)
