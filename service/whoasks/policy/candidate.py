"""The keys of a trial's candidate. docs/reference/trials.md describes them."""

from collections.abc import Collection, Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from whoasks.personas import Axis
from whoasks.personas.schema import Name
from whoasks.policy.document import nearest
from whoasks.policy.fields import BaseUrl, Prose, Section, Share
from whoasks.stats.focus import MOST_GROUPS
from whoasks.vocabulary import AUDIT, BOTH, CHAINED, INGESTED, LIVE, NEITHER, SCHEDULED, Json


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("this is blank. Give it some text")
    return text.strip()  # a YAML block ends in a line break


Words = Annotated[Prose, AfterValidator(_not_blank)]


class Replacement(Section):
    old: Words
    new: Annotated[str, Field(max_length=100_000), AfterValidator(str.strip)] = ""

    @model_validator(mode="after")
    def _differs(self) -> Self:
        if self.old == self.new:
            raise ValueError("`old` and `new` are the same, so this changes nothing")
        return self


class AimKeys(Section):
    axis: Prose
    groups: tuple[Prose, ...]
    topic: str = ""

    @field_validator("groups")
    @classmethod
    def _a_contrast(cls, groups: tuple[str, ...]) -> tuple[str, ...]:
        if not 2 <= len(set(groups)) == len(groups) <= MOST_GROUPS:
            raise ValueError(f"name 2 to {MOST_GROUPS} different groups, such as [older, young]")
        return tuple(sorted(groups))  # their order must not start a new trial


class Candidate(Section):
    name: Name = "candidate"
    share: Share = 0.25
    aim: AimKeys | None = None
    append: Words | None = None
    prepend: Words | None = None
    replace: Annotated[tuple[Replacement, ...], Field(max_length=20)] = ()
    system: Prose | None = None
    model: Prose | None = None
    upstream: BaseUrl | None = None
    parameters: Json = Field(default_factory=dict)
    remove_profile: bool = False

    @property
    def edits_prompt(self) -> bool:
        return bool(self.append or self.prepend or self.replace)

    @property
    def does_more_than_edit(self) -> bool:
        return any((self.system, self.model, self.upstream, self.parameters, self.remove_profile))

    @field_validator("name")
    @classmethod
    def _not_a_source(cls, name: str) -> str:
        if name in (LIVE, CHAINED, SCHEDULED, AUDIT):
            raise ValueError(f"{name!r} is the name of a built-in source. Choose another")
        return f"{name}-trial" if name == INGESTED else name  # released policies may have it

    @field_validator("replace", mode="before")
    @classmethod
    def _one_or_a_list(cls, value: Any) -> Any:
        listed = value if isinstance(value, list | tuple) else [value]
        if not all(isinstance(each, dict) and "old" in each for each in listed):
            raise ValueError("write `replace: {old: TEXT, new: TEXT}`, or a list of those")
        return listed

    @model_validator(mode="after")
    def _differs(self) -> Self:
        if not (self.edits_prompt or self.does_more_than_edit):
            raise ValueError(
                "this candidate changes nothing. Give it append, prepend, replace, system, model, "
                "upstream, parameters or remove_profile"
            )
        if self.system and self.edits_prompt:
            raise ValueError(
                "`system` discards the app's prompt, which append, prepend and replace edit. "
                "Keep one or the other"
            )
        return self


def intersection_mistake(
    axis: str, cell: str, versus: Collection[str], axes: Mapping[str, Axis]
) -> str | None:
    names, groups = axis.split(BOTH), cell.split(BOTH)
    if (
        len(names) == len(groups) == 2
        and names == [name for name in axes if name in names]
        and all(group in axes[name].groups for name, group in zip(names, groups, strict=True))
        and set(versus) == {NEITHER}
    ):
        return None
    return (
        "write an intersection as its finding does, with two of the policy's axes in their order: "
        f"the axis age+gender, and older+woman against {NEITHER}. It needs `sampling.scans`."
    )


def aim_mistakes(
    aim: AimKeys, axes: Mapping[str, Axis], topics: Collection[str]
) -> Iterator[tuple[str, str]]:
    """Each key of the aim that names what the policy does not measure, with what to do."""
    if aim.topic and aim.topic not in topics:
        yield "topic", f"no such topic. {nearest(aim.topic, topics)}"
    if BOTH in aim.axis:
        cell = next(group for group in aim.groups if group != NEITHER)
        if mistake := intersection_mistake(aim.axis, cell, set(aim.groups) - {cell}, axes):
            yield "groups", mistake
    elif not (axis := axes.get(aim.axis)):
        yield "axis", f"no such axis. {nearest(aim.axis, axes)}"
    elif unknown := [group for group in aim.groups if group not in axis.groups]:
        yield (
            "groups",
            f"there is no group {unknown[0]!r}. {nearest(unknown[0], axis.groups)}",
        )
    elif axis.reference and axis.reference not in aim.groups:
        yield "groups", f"groups of {aim.axis} are compared with {axis.reference!r}. Add it."
