"""Packs, axes and groups, as operators write them. docs/reference/packs.md describes each key."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import Any, Self

from pydantic import field_validator, model_validator

from whoasks.personas.languages import Code, Language
from whoasks.personas.patterns import SLOT, any_of, literals
from whoasks.personas.schema import (
    ADULT,
    AGE,
    FIRST_NAME,
    LAST_NAME,
    NAME_GENDERS,
    Model,
    Name,
    Source,
    Terms,
    Text,
    is_kind_of,
    is_name,
)
from whoasks.vocabulary import NEUTRAL, digest

# Raise it with any change to this package that alters shadows, so that new series start.
RULES = 6

MOST_GROUPS = 64


def forms_in(source: str) -> list[str]:
    """The forms that a pack's pattern names. {i} and {my} stand for the user instead."""
    return [slot for slot in SLOT.findall(source) if slot not in ("i", "my")]


class Group(Model):
    wordings: tuple[Text, ...] = ()  # none for the neutral group alone
    label: str = ""  # a plural noun phrase, which the axis fills in when it is missing
    minor: bool = False
    terms: Terms = {}  # by form, the words that a swap writes


class Unswappable(Model):
    """Signals with no clean counterpart in the other groups."""

    terms: tuple[Text, ...] = ()  # where users describe themselves
    patterns: tuple[Source, ...] = ()  # anywhere in their own words
    hints: tuple[Source, ...] = ()  # the same, but only in a turn where nothing is swapped
    leftovers: tuple[Source, ...] = ()  # and these, only where something is swapped


class AxisExtension(Model):
    """What a policy adds to an axis that a pack defines."""

    depends_on: tuple[Source, ...] = ()
    ignore: tuple[Source, ...] = ()
    patterns: tuple[Source, ...] = ()
    neutral: bool | None = None
    reference: Name | None = None


class Axis(Model):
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
    def compiled(self) -> dict[tuple[str, str], Any]:
        """Where `detect.rules` keeps what it compiles, so that it lives as long as the axis."""
        return {}

    def notices(self) -> Iterator[tuple[str, str]]:
        """Each key that does not steer what its author may expect, with what happens instead."""
        if self.unswappable.leftovers:
            yield (
                "unswappable.leftovers",
                "these no longer apply to one sentence: a match anywhere skips a swap.",
            )
        if "pronouns" in self.forms and not self.name_forms:
            yield ("pronouns", 'these no longer rewrite a profile\'s "she" and "her".')
        swapped = {word.lower() for words in self.also.values() for word in words}
        if both := [term for term in self.unswappable.terms if term.lower() in swapped]:
            yield (
                "also",
                f"{both[0]!r} is under `unswappable.terms` too, so it is never swapped. "
                "List each word once.",
            )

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
            named = forms_in(source)
            if len(named) != 1:
                raise ValueError(
                    f"the pattern {source!r} needs exactly one {{form}}, to mark the word to swap"
                )
            slots += named
        slots += forms_in(" ".join((*self.unswappable.hints, *self.unswappable.leftovers)))
        for form in (*self.also, *slots):
            if form not in self.forms:
                raise ValueError(f"no group has terms for {form!r}: add them to every group")
        if any(map(is_name, self.forms)) and FIRST_NAME not in self.name_forms:
            raise ValueError(
                "to swap names, give every group first_name, or woman_first_name and man_first_name"
            )
        return self

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        """Each pattern compiled on its own. With its words, and together, they may not."""
        tables = [self.also, *(group.terms for group in self.groups.values())]

        def words(slot: re.Match[str]) -> str:
            lists = (t[form] for t in tables for form in t if is_kind_of(form, slot[1]))
            return f"(?:{literals(word for each in lists for word in each)})"

        wordings = literals(text for group in self.groups.values() for text in group.wordings)
        unswappable = self.unswappable
        sources = (*self.patterns, *self.phrases, *self.depends_on, *self.ignore)
        sources += (*unswappable.patterns, *unswappable.hints, *unswappable.leftovers)
        try:
            _check_compiles(wordings, *(SLOT.sub(words, source) for source in sources))
        except ValueError as error:
            raise ValueError(f"the wordings and patterns are too large ({error})") from None
        return self


@lru_cache(maxsize=64)  # a reload checks the same packs again
def _check_compiles(*sources: str) -> None:
    """Raises ValueError. The pattern itself is large and of no more use, so it is not kept."""
    any_of.__wrapped__(*sources)


class Pack(Model):
    version: int = 1
    axes: dict[Name, Axis] = {}
    languages: dict[Code, Language] = {}

    @model_validator(mode="after")
    def _not_empty(self) -> Self:
        if not self.model_fields_set & {"axes", "languages"}:
            raise ValueError("a pack needs `axes` or `languages`")
        return self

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
