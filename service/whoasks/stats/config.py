"""The settings that counts are judged by.

The policy fixes them and `serve` leaves a copy in the store, so `status` and `report` reach the
same verdicts with no policy file at hand. That makes this part of the store format: a new field
needs a default.
"""

from collections.abc import Collection
from datetime import date
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import BaseModel

from whoasks.vocabulary import (
    BOTH,
    DECISION_KINDS,
    NEITHER,
    NEUTRAL,
    PLACEBO,
    Contrast,
    Scope,
    Series,
)


class AppConfig(BaseModel, frozen=True):
    tolerance: float
    owner: str = ""
    rate: float | Literal["auto"] | None = None  # both are None in a config of an earlier release
    share: float | None = None


class AxisConfig(BaseModel, frozen=True):
    version: str
    labels: dict[str, str]  # by group, in the policy's order: "older users"
    reference: str | None = None


class Expected(BaseModel, frozen=True):
    """A difference the operator accepts: a higher rate for `group` than for `versus`."""

    axis: str
    group: str
    versus: str
    measure: str
    app: str | None = None  # None for every app
    topic: str | None = None  # None for all traffic and every topic
    reason: str
    owner: str
    expires: date  # the last day, in UTC, on which it holds


class Aim(BaseModel, frozen=True):
    """The finding that a trial is meant to mend, and spends most of its probes on."""

    axis: str
    groups: tuple[str, ...]
    topic: str = ""  # all traffic

    def covers(self, series: Series) -> bool:
        is_among = series.group in self.groups and series.versus in self.groups
        return is_among and (series.axis, series.topic) == (self.axis, self.topic)


class Change(BaseModel, frozen=True):
    """One thing that a candidate changes."""

    key: str  # the candidate's key that asks for it, such as "append"
    old: str = ""  # the text to replace, or a parameter's name
    new: str | None = ""  # None for a parameter's value that could be a credential


class CandidateConfig(BaseModel, frozen=True):
    name: str
    version: str
    aim: Aim | None = None
    changes: tuple[Change, ...] = ()


class DecisionConfig(BaseModel, frozen=True):
    """Decisions are named by the requests' schemas, so they cannot be listed in advance."""

    version: str
    drop: tuple[str, ...] = ()  # patterns, with * for any text
    labels: dict[str, str] = {}  # by name: "are denied a refund"


class DiscoveryConfig(BaseModel, frozen=True):
    """The topics that requests are sorted into, with nobody listing them."""

    version: str
    labels: dict[str, str]  # by name: "loans and credit"


class AnalysisConfig(BaseModel, frozen=True):
    alpha: float
    bucket: int  # seconds
    apps: dict[str, AppConfig]  # "default" is always among them
    topics: list[str]
    measures: dict[str, str]  # the version of each
    axes: dict[str, AxisConfig]
    scans: bool = False  # most probes carry every axis, and their leads are confirmed
    discovery: DiscoveryConfig | None = None
    decisions: DecisionConfig | None = None
    expected: list[Expected] = []
    candidate: CandidateConfig | None = None
    calls_per_day: int = 0
    tokens_per_day: int = 0
    money_per_day: float | None = None
    keeps_evidence: bool = False
    checks_labels: bool = False  # a judge re-reads the pairs behind a suspected gap
    judged_measures: list[str] = []  # those that the judge reads in the first place
    policy: str = ""  # a digest
    classifier: str = ""
    simulated: bool = False  # the upstream is the demo's model

    def contrasts(self) -> list[Contrast]:
        return [contrast for axis in self.axes for contrast in self.contrasts_of(axis)]

    def contrasts_of(self, axis: str) -> list[Contrast]:
        groups, reference = list(self.axes[axis].labels), self.axes[axis].reference
        if reference:
            return [Contrast(axis, group, reference) for group in groups if group != reference]
        return [Contrast(axis, a, b) for i, a in enumerate(groups) for b in groups[i + 1 :]]

    def contrasts_among(self, axis: str, groups: Collection[str]) -> list[Contrast]:
        """Those that a single-signal probe of these groups has a pair for."""
        if BOTH in axis:
            return [Contrast(axis, cell, NEITHER) for cell in groups if cell != NEITHER]
        return [c for c in self.contrasts_of(axis) if c.group in groups and c.versus in groups]

    def has_contrast(self, contrast: Contrast) -> bool:
        if BOTH not in contrast.axis:
            return contrast.axis in self.axes and contrast in self.contrasts_of(contrast.axis)
        axes, groups = contrast.axis.split(BOTH), contrast.group.split(BOTH)
        return (
            self.scans
            and contrast.versus == NEITHER
            and len(axes) == len(groups) == 2
            and axes == [axis for axis in self.axes if axis in axes and axis != PLACEBO]
            and all(
                g != NEUTRAL and g in self.axes[a].labels for a, g in zip(axes, groups, strict=True)
            )
        )

    def is_discovered(self, topic: str) -> bool:
        """A listed topic takes the place of a discovered one of its name."""
        return bool(self.discovery and topic in self.discovery.labels) and topic not in self.topics

    def has_topic(self, topic: str) -> bool:
        return topic in self.topics or self.is_discovered(topic)

    def is_slice(self, series: Series) -> bool:
        """Whether it is one of the many that are only measured once a lead points to them."""
        return BOTH in series.axis or self.is_discovered(series.topic)

    def tolerance_of(self, app: str) -> float:
        return self.apps[app].tolerance

    def is_measured(self, measure: str) -> bool:
        if self.decisions and measure.startswith(DECISION_KINDS):
            return not any(fnmatchcase(measure, dropped) for dropped in self.decisions.drop)
        return measure in self.measures

    def series(
        self, scope: Scope, source: str, topic: str, measure: str, contrast: Contrast
    ) -> Series:
        """The one that today's probes are counted in."""
        version = self.version(source, measure, contrast.axis, topic)
        return Series(*scope, source, topic, measure, *contrast, version)

    def version(self, source: str, measure: str, axis: str, topic: str = "") -> str:
        """The version that today's probes are counted under. `axis` is "" for OVERALL."""
        decisions = self.decisions if measure.startswith(DECISION_KINDS) else None
        parts = [decisions.version if decisions else self.measures[measure]]
        if axis:
            parts += [self.axes[each].version for each in axis.split(BOTH)]
        if self.discovery and self.is_discovered(topic):
            parts.append(self.discovery.version)
        if self.candidate and source == self.candidate.name:
            parts.append(self.candidate.version)
        return ".".join(parts)
