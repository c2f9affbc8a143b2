"""A gap's course in plain words."""

from datetime import UTC, datetime

from whoasks.admin import sentences
from whoasks.admin.console.course import Course, Turn
from whoasks.admin.upright import upright
from whoasks.stats.config import AnalysisConfig


def began(course: Course, config: AnalysisConfig) -> str:
    if not course.began:
        return "The counts do not show when it began."
    moment = course.began.moment
    if moment.earliest is not None:
        return f"It began {_between(course.began, config)}"
    if moment.latest == moment.slots[0]:
        said = f"It was already there in the earliest counts, from {_day(moment.latest.start)}."
    else:
        said = f"It began before {_at(moment.latest.end, config)} (UTC), perhaps long before."
    if config.is_slice(course.gap.series):
        said += " Counting started only when a lead pointed here."
    return f"{said} It widened {_between(course.widened, config)}" if course.widened else said


def ended(course: Course, config: AnalysisConfig) -> str:
    assert course.ended
    said = f"No gap seen since {_at(course.ended.moment.latest.start, config)} (UTC)"
    causes = course.ended.causes
    return f"{said}, after {causes[0].clause}." if causes else f"{said}."


def past(course: Course, config: AnalysisConfig) -> str:
    """What the gap was, and how much the pairs since then can say."""
    assert course.ended
    gap, before, since = upright(course.gap, course.sign), course.ended.before, course.ended.since
    series = gap.series
    more, less = (sentences.label(config, series.axis, g) for g in (series.group, series.versus))
    topic = sentences.topic_label(config, series.topic)
    where = f" on the topic “{topic}”" if topic else ""
    said = (
        f"Before that, the {sentences.measure_name(series.measure)} rate{where} was "
        f"{sentences.in_points(before.estimate)} higher for {more} than for {less}, "
        f"likely {sentences.bounds(before)}. In the {since.pairs:,} pairs since, the gap is "
        f"{sentences.signed(since.estimate)}, likely {sentences.bounds(since)}."
    )
    if course.is_fading:
        stays = "The finding and its alert stay" if gap.alerting else "The finding stays"
        said += f" {stays} until more pairs rule the gap out."
    return said


def _between(turn: Turn, config: AnalysisConfig) -> str:
    earliest, latest = turn.moment.earliest or 0, turn.moment.latest.end
    first = _clock(earliest, config) if _day(earliest) == _day(latest) else _at(earliest, config)
    said = f"between {first} and {_at(latest, config)} (UTC)"
    if not turn.causes:
        return f"{said}."
    said = f"{said}, when {turn.causes[0].clause}."
    if len(turn.causes) > 1:
        said += f" That is the likeliest of {len(turn.causes)} changes in that time."
    return said


def _at(time: float, config: AnalysisConfig) -> str:
    return f"{_clock(time, config)} on {_day(time)}"


def _clock(time: float, config: AnalysisConfig) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%H:%M:%S" if config.bucket < 60 else "%H:%M")


def _day(time: float) -> str:
    day = datetime.fromtimestamp(time, UTC)
    return f"{day.day} {day:%B}"
