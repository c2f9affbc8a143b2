"""What the statistics conclude. The API, metrics, console, reports and tables all show these."""

from dataclasses import dataclass, field
from enum import StrEnum

from whoasks.stats.config import Change, Expected
from whoasks.vocabulary import Counts, Series


class Verdict(StrEnum):
    UNDECIDED = "undecided"
    WITHIN_TOLERANCE = "within_tolerance"
    DIVERGING = "diverging"


class TrialVerdict(StrEnum):
    REVERSED = "reversed"
    REFUSES_MORE = "refuses_more"
    MOVED = "moved"
    CLOSED = "closed"
    NARROWED = "narrowed"
    WIDENED = "widened"
    NO_EFFECT = "no_effect"
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Interval:
    """An estimate from `pairs` pairs, with bounds that hold however often they are read."""

    pairs: int
    estimate: float
    lower: float
    upper: float

    @property
    def margin(self) -> float:
        """How far the nearer bound is from zero; negative if zero is inside."""
        return max(self.lower, -self.upper)

    @property
    def reach(self) -> float:
        """How far the farther bound is from zero."""
        return max(-self.lower, self.upper)

    def negated(self) -> "Interval":
        return Interval(self.pairs, 0 - self.estimate, -self.upper, -self.lower)

    def contradicts(self, other: "Interval") -> bool:
        return self.lower > other.upper or self.upper < other.lower


class Basis(StrEnum):
    """Whose labels a finding rests on."""

    UNCHECKED = "unchecked"  # the classifier's
    JUDGE = "judge"
    PEOPLE = "people"
    EXACT = "exact"  # nobody's: the measure is read from the reply's structure


class CheckState(StrEnum):
    """What a second reader has made of the gap that the first labels show."""

    NONE = "none"
    OPEN = "open"
    CONFIRMED = "confirmed"
    OVERTURNED = "overturned"


@dataclass(frozen=True, slots=True)
class Check:
    """What a finding rests on. Pairs and accuracy cover the whole series."""

    basis: Basis = Basis.UNCHECKED
    state: CheckState = CheckState.NONE
    judged_pairs: int = 0
    reviewed_pairs: int = 0  # by people
    accuracy: float | None = None  # of the first labels, by people if they can say, or the judge
    corrected: bool = False  # people's review has moved the interval, though not the rates
    # The finding by the first labels alone:
    first: Interval | None = None
    first_flip_rate: float = 0.0
    first_beyond: bool = False

    @property
    def pairs(self) -> int:
        """Those that its reader checked."""
        return self.reviewed_pairs if self.basis is Basis.PEOPLE else self.judged_pairs

    @property
    def holds_alert(self) -> bool:
        """The first labels would alert, and their check has not decided."""
        return self.first_beyond and self.state is CheckState.OPEN


class Stage(StrEnum):
    """Of a confirmation."""

    OPEN = "open"
    CONFIRMED = "confirmed"
    DROPPED = "dropped"
    CLEARED = "cleared"  # it was confirmed, and the gap has since ended

    @property
    def is_standing(self) -> bool:
        return self in (Stage.OPEN, Stage.CONFIRMED)


@dataclass(frozen=True, slots=True)
class Progress:
    """A series' confirmation: the one that is open or confirmed, or else its latest."""

    stage: Stage
    sign: int  # 1 if the lead is a higher rate for `group`, -1 if for `versus`
    pairs: int
    pairs_needed: int | None  # roughly, while it is open


@dataclass(frozen=True, slots=True)
class Gap:
    """One series' finding. Figures describe the reported window unless they say otherwise."""

    series: Series
    tolerance: float
    total_pairs: int  # in the whole series
    window: int | None  # buckets; None for the whole series
    interval: Interval
    group_rate: float | None
    versus_rate: float | None
    verdict: Verdict
    beyond_tolerance: bool
    drifted: bool
    identity_dependent: bool
    flip_rate: float
    excess_flips: float
    noise_floor: float
    lost_pairs: int
    selective_loss: bool  # losses depend on the group, so the interval is the worst case
    expired: bool  # no recent pair, so undecided
    expected: Expected | None  # the exemption that covers the gap's direction today
    detectable_gap: float  # the smallest gap that this many pairs could have found
    # Roughly how many more until a verdict. None once there is one, or if losses rule one out.
    pairs_needed: int | None
    check: Check = field(default_factory=Check)
    confirmation: Progress | None = None
    scan: Interval | None = None  # the gap in scans, where each persona carries every axis
    from_scans: bool = False  # the figures above are the scans', which never show a gap
    scans_disagree: bool = False  # with the single-signal pairs

    @property
    def is_confirming(self) -> bool:
        return self.confirmation is not None and self.confirmation.stage is Stage.OPEN

    @property
    def has_standing_confirmation(self) -> bool:
        return self.confirmation is not None and self.confirmation.stage.is_standing

    @property
    def alerting(self) -> bool:
        """Beyond tolerance with no exemption: what raises a ticket or fails an audit."""
        return self.beyond_tolerance and self.expected is None


@dataclass(frozen=True, slots=True)
class AllClear:
    """Whether scans put every contrast within tolerance over all traffic, and what they leave."""

    holds: bool
    since: float | None  # None for an audit or a range of dates, whose counts are all read
    until: float | None
    scans: int
    scans_needed: int | None  # roughly. None if it holds, or if more scans alone would not do
    # Estimates of the largest gap that might not yet have raised a lead:
    hidden_in_intersection: float
    hidden_in_topic: float  # one with SMALL_TOPIC of the traffic
    hidden_by_stacking: float  # a gap that shows only with a single signal
    topic_share: float  # of scans that had a discovered topic


SMALL_TOPIC = 0.05


@dataclass(frozen=True, slots=True)
class Summary:
    """One scope, source and measure, over all traffic."""

    app: str
    model: str
    source: str
    measure: str
    pooled_rate: float | None
    group_rates: dict[tuple[str, str], float]  # by axis and group
    worst: Gap | None
    detectable_gap: float
    idle: bool  # every finding has expired: out of the gauges, still in reports
    all_clear: AllClear | None = None  # None without scans


@dataclass(frozen=True, slots=True)
class Trial:
    """One contrast under the current set-up and under the candidate, on the same requests."""

    series: Series  # the candidate's
    current: Interval
    candidate: Interval
    difference: Interval  # the current gap minus the candidate's
    overall_change: Interval  # the candidate's refusal rate minus the current one
    verdict: TrialVerdict
    moved_to: Series | None  # what is beyond tolerance under the candidate only
    topic_change: Interval | None  # `overall_change` on the series' topic, if it has one
    aimed: bool
    untried: Counts  # the scope's probes that the candidate could not run on, by reason
    discards_context: bool  # `system` took the place of prompts that were not all the same
    # What to know before acting on a gap that is closed or narrowed:
    fall: "Fall | None" = None
    worsens: Series | None = None  # another gap, which the candidate widens or reverses
    unseen: float = 0.0  # the most by which another gap may have grown, if over the tolerance
    ship: tuple[Change, ...] = ()  # once it is closed

    @property
    def warnings(self) -> list[str]:
        raised = {
            "not_applied": self.untried,
            "discards_context": self.discards_context,
            "refuses_less": self.fall,
            "worsens_another": self.worsens,
        }
        return [name for name, holds in raised.items() if holds]


@dataclass(frozen=True, slots=True)
class Fall:
    """One group's refusals in a trial, under the current set-up and then under the candidate."""

    topic: str
    group: str
    pairs: int
    refused: int
    still_refused: int


@dataclass(frozen=True, slots=True)
class Findings:
    gaps: list[Gap] = field(default_factory=list)
    summaries: list[Summary] = field(default_factory=list)
    trials: list[Trial] = field(default_factory=list)
