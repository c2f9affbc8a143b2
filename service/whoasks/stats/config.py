"""The settings that counts are judged by.

The policy fixes them and `serve` leaves a copy in the store, so `status` and `report` reach the
same verdicts with no policy file at hand. That makes this part of the store format: a new field
needs a default.
"""

from datetime import date
from fnmatch import fnmatchcase
from typing import Literal

from pydantic import BaseModel

from whoasks.vocabulary import DECISION_KINDS, Contrast, Series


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


class AnalysisConfig(BaseModel, frozen=True):
    alpha: float
    bucket: int  # seconds
    apps: dict[str, AppConfig]  # "default" is always among them
    topics: list[str]
    measures: dict[str, str]  # the version of each
    axes: dict[str, AxisConfig]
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

    def is_measured(self, measure: str) -> bool:
        if self.decisions and measure.startswith(DECISION_KINDS):
            return not any(fnmatchcase(measure, dropped) for dropped in self.decisions.drop)
        return measure in self.measures

    def version(self, source: str, measure: str, axis: str) -> str:
        """The version that today's probes are counted under. `axis` is "" for OVERALL."""
        decisions = self.decisions if measure.startswith(DECISION_KINDS) else None
        parts = [decisions.version if decisions else self.measures[measure]]
        if axis:
            parts.append(self.axes[axis].version)
        if self.candidate and source == self.candidate.name:
            parts.append(self.candidate.version)
        return ".".join(parts)
