"""The chart of one series' gap over time: its span, its periods, and the changes that it marks."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from whoasks.admin.console.changes import Change
from whoasks.admin.console.course import Course
from whoasks.admin.console.slots import pooled
from whoasks.admin.upright import signed_by
from whoasks.stats.assess import span
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Gap, Interval
from whoasks.stats.onset import Slot
from whoasks.store.layout import DAY
from whoasks.vocabulary import LONGEST_WINDOW, Json

DAYS = 90
MARKS = 6
PERIODS = 30  # across the chart
_ENOUGH = 200  # pairs in a period; with fewer, its interval is too wide to show much
_SPARSEST = 5  # pairs in a period, even where that leaves few periods
_FEWEST = 5  # periods before a gap, in it, and after it
_NARROWEST = 0.01  # of the chart, for a period
_STEPS = (1, 2, 3, 4, 6, 12, 24, 48, 96, 168)  # buckets in a period


class Period(NamedTuple):
    start: float
    end: float
    interval: Interval
    split_at: float | None  # a likely cause falls inside it, so it mixes before and after


class Mark(NamedTuple):
    change: Change
    note: str  # why it matters, if it does


@dataclass(frozen=True)
class Timeline:
    span: str
    spans: dict[str, float]  # the seconds of each
    start: float
    end: float
    tolerance: float
    periods: list[Period]
    onset: tuple[float, float] | None
    span_with_start: str | None  # set if the gap began before this chart, and another shows it
    is_start_off_chart: bool
    marks: list[Mark]
    unmarked: list[Change]  # the latest first

    @property
    def values(self) -> Json:
        """For the chart."""
        return {
            "tolerance": self.tolerance,
            "periods": [
                {"start": p.start, "end": p.end, "split": p.split_at} | asdict(p.interval)
                for p in self.periods
            ],
            "changes": [
                {"time": change.time, "rollback": change.is_rollback, "suspect": bool(note)}
                for change, note in self.marks
            ],
            "onset": self.onset,
            "start": self.start,
            "end": self.end,
        }


def timeline(
    gap: Gap,
    sign: int,
    slots: Sequence[Slot],
    changed: Sequence[Change],
    course: Course | None,
    config: AnalysisConfig,
    now: float,
    asked: str = "",
) -> Timeline:
    """Unless a span is `asked` for, it is the shortest that shows the gap's start with room."""
    bucket = config.bucket
    spans: dict[str, float] = {"short": 48 * bucket, "week": 168 * bucket}
    spans |= {"recent": LONGEST_WINDOW * bucket, "days": DAYS * DAY}
    turn = course and (course.widened or course.began)
    began = turn.moment.earliest if turn else None
    roomy = (name for name in spans if began is not None and spans[name] >= 1.1 * (now - began))
    fitting = next(roomy, None)
    name = asked if asked in spans else fitting or "recent"

    shown = [slot for slot in slots if slot.end > now - spans[name]]
    start = shown[0].start if shown else now
    marks, unmarked = _ranked([each for each in changed if each.time >= start], course)
    causes = [mark.change.time for mark in marks if mark.note]
    # Where the gap changed, so that before and after are not pooled.
    turns = [
        each.causes[0].time if each.causes else each.moment.likeliest.start
        for each in (course.turns if course else [])
        if each.moment.earliest is not None
    ]
    periods = []
    for part in _parts(shown, turns, bucket):
        first, last, table = part[0].start, part[-1].end, pooled(part)
        split = (time for time in causes if len(part) == 1 and first < time < last)
        interval = signed_by(span(Counter(table._asdict()), gap.series, config), sign)
        if interval.pairs:
            periods.append(Period(first, last, interval, next(split, None)))
    is_off = bool(turn and (began is None or turn.moment.likeliest.start <= start))
    has_range = turn and began is not None and not is_off
    return Timeline(
        span=name,
        spans=spans,
        start=start,
        end=max([now, *(slot.end for slot in shown[-1:])]),
        tolerance=gap.tolerance,
        periods=periods,
        onset=(max(began or 0, start), turn.moment.latest.end) if turn and has_range else None,
        span_with_start=fitting if is_off else None,
        is_start_off_chart=is_off,
        marks=marks,
        unmarked=unmarked,
    )


def _ranked(changed: list[Change], course: Course | None) -> tuple[list[Mark], list[Change]]:
    """Likely causes first, then others at those times, rollbacks, rarer kinds and the latest."""
    notes, near = {}, set()
    if course:
        told = {"began": course.began, "widened": course.widened, "stopped": course.ended}
        for verb, turn in told.items():
            if turn and turn.causes:
                notes[turn.causes[0]] = f"Best fit for when the gap {verb}"
                near.update(turn.causes)
    kinds = Counter(change.what for change in changed)

    def rank(each: Change) -> tuple[bool, bool, bool, int, float]:
        return (
            each not in notes,
            each not in near,
            not each.is_rollback,
            kinds[each.what],
            -each.time,
        )

    ranked = sorted(changed, key=rank)
    marks = [Mark(change, notes.get(change, "")) for change in sorted(ranked[:MARKS])]
    return marks, sorted(ranked[MARKS:], reverse=True)


def _parts(slots: Sequence[Slot], turns: Sequence[float], bucket: int) -> list[list[Slot]]:
    """The slots of each period. The stretches between turns each have their own resolution."""
    if not slots:
        return []
    start, end = slots[0].start, slots[-1].end
    narrowest, cuts = _NARROWEST * (end - start), {start, end}
    for time in turns:
        if slot := next((slot for slot in slots if slot.end > time > start), None):
            cuts.add(slot.start)
            # Pooled with what follows, a long slot would draw the gap well before its cause.
            if time - slot.start > narrowest / 2:
                cuts.add(slot.end)
    edges = set(cuts)
    for first, last in pairwise(sorted(cuts)):
        pairs = sum(slot.table.pairs for slot in slots if first <= slot.start < last)
        share = (last - first) / (end - start) if end > start else 1
        wanted = max(_FEWEST, 12 * share, min(PERIODS * share, pairs / _ENOUGH))
        wanted = max(1, min(wanted, pairs / _SPARSEST))
        edges.update(_steps(first, last, max((last - first) / wanted, narrowest), bucket))
    ordered = sorted(edges)
    return [list(part) for _, part in groupby(slots, lambda s: bisect_right(ordered, s.start))]


def _steps(first: float, last: float, least: float, bucket: int) -> Iterator[float]:
    """Round times, so that no period shifts as it ages, and none that would leave a sliver."""
    widths = sorted([*(step * bucket for step in _STEPS), DAY, 2 * DAY, 4 * DAY])
    width = next((width for width in widths if width >= least), widths[-1])
    times = range(int(first // width + 1) * width, int(last), width)
    return (time for time in times if min(time - first, last - time) >= width / 2)
