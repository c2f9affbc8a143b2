"""A gap's course: when it began, what changed then, and since when it has not been seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest

from whoasks.admin.console.changes import Change, changes, suspects
from whoasks.admin.console.slots import imbalance, past_of, pooled
from whoasks.admin.sentences import is_finding, is_trial
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.upright import is_shown, signed_by
from whoasks.stats import onset
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import CheckState, Gap, Interval, Stage
from whoasks.stats.onset import Moment, Slot
from whoasks.stats.windows import AlphaSplit
from whoasks.store.protocol import FirstSeen
from whoasks.vocabulary import EXPIRY, PLACEBO, History, Series

MOST_ENDED = 3  # on the overview
_MOST_SEARCHED = 12  # series, for gaps that have ended


@dataclass(frozen=True)
class Turn:
    """A moment at which the gap changed."""

    moment: Moment
    causes: list[Change]  # the likeliest first


@dataclass(frozen=True)
class Ending(Turn):
    before: Interval  # both are positive where the gap was
    since: Interval


@dataclass(frozen=True)
class Course:
    gap: Gap
    sign: int  # of the gap while it lasted
    began: Turn | None
    widened: Turn | None  # for a gap that is older than the counts
    ended: Ending | None

    @property
    def is_fading(self) -> bool:
        """The gap has stopped, but its finding still rests on the pairs from before."""
        return self.ended is not None and is_shown(self.gap)

    @property
    def turns(self) -> list[Turn]:
        return [turn for turn in (self.began, self.widened, self.ended) if turn]


def course_of(
    gap: Gap, slots: Sequence[Slot], changed: Sequence[Change], config: AnalysisConfig
) -> Course | None:
    """None unless there is a gap, or the slots prove that there was one."""
    if not slots or gap.check.state is CheckState.OVERTURNED:
        return None
    # This error budget covers a stretch with any start and end, so the data may choose them.
    alpha = AlphaSplit.of(config).window
    widest = onset.widest(slots, gap.tolerance).gap(alpha)
    if is_shown(gap):
        size = gap.interval.estimate
    elif widest.margin > 0 or (_was_confirmed(gap) and widest.estimate):
        size = widest.estimate
    else:
        return None
    sign = -1 if size < 0 else 1
    if widest.margin > 0 and sign * widest.estimate > sign * size:
        size = widest.estimate  # a finding's window may be diluted by the time before or after

    end = onset.ended(slots, size, gap.tolerance, config.bucket)
    since = pooled(slot for slot in slots if end and slot.start >= end.latest.start)
    if gap.selective_loss or since.patchy:
        end = None  # the gap may only be hiding in lost replies
    if not end and not is_shown(gap):
        return None
    lasting = [slot for slot in slots if not end or slot.start < end.likeliest.start]

    def turn(least: float) -> Turn | None:
        moment = onset.began(lasting, least, config.bucket)
        return moment and Turn(moment, suspects(moment, changed))

    began, widened = turn(onset.threshold(size, gap.tolerance)), None
    if began and began.moment.earliest is None and abs(size) / 2 > gap.tolerance:
        widened = turn(size / 2)
        widened = widened if widened and widened.moment.earliest is not None else None
    ended = None
    if end and began:
        before = pooled(slot for slot in lasting if slot.start >= began.moment.likeliest.start)
        figures = (signed_by(table.gap(alpha), sign) for table in (before, since))
        ended = Ending(end, suspects(end, changed), *figures)
    return Course(gap, sign, began, widened, ended)


class Courses:
    """For the overview, which reads no days."""

    def __init__(self, snapshot: Snapshot, marks: Sequence[FirstSeen]) -> None:
        self._snapshot = snapshot
        self._marks = marks

    def of(self, gap: Gap) -> Course | None:
        config, now = self._snapshot.config, self._snapshot.time or 0
        slots = past_of(gap, self._history(gap), {}, config, now).slots
        return course_of(gap, slots, changes(gap.series.scope, self._marks), config)

    def headline(self, usual: str, findings: Sequence[Sequence[Gap]], more: int) -> str:
        """An alert outlives its gap, since it waits for proof. The headline need not."""
        courses = (self.of(gaps[0]) for gaps in findings)
        if findings and not more and all(each and each.is_fading for each in courses):
            return "Some users were treated differently. No gap has been seen lately."
        return usual

    def ended(self) -> list[Course]:
        """Gaps that stopped lately and are findings no more, one for each scope and axis."""
        snapshot, found = self._snapshot, []
        gaps = [gap for gap in snapshot.findings.gaps if not is_trial(gap.series)]
        told = {_ticket(gap.series) for gap in gaps if is_finding(gap)}
        quiet = (g for g in gaps if _ticket(g.series) not in told and g.series.axis != PLACEBO)
        lately = (snapshot.time or 0) - EXPIRY * snapshot.config.bucket
        for gap in nlargest(_MOST_SEARCHED, quiet, key=self._promise):
            course = None if _ticket(gap.series) in told else self.of(gap)
            if course and course.ended and course.ended.moment.latest.end > lately:
                told.add(_ticket(gap.series))
                found.append(course)
            if len(found) == MOST_ENDED:
                break
        return found

    def _history(self, gap: Gap) -> History:
        return self._snapshot.histories.get(gap.series) or History()

    def _promise(self, gap: Gap) -> tuple[bool, float]:
        return _was_confirmed(gap), imbalance(self._history(gap))


def _was_confirmed(gap: Gap) -> bool:
    return gap.confirmation is not None and gap.confirmation.stage is Stage.CLEARED


def _ticket(series: Series) -> tuple[str, ...]:
    return *series[:3], series.axis
