"""What a second reader makes of a finding: a judge, or people. See docs/background/method.md.

Second readings are counts in the series itself, so they start no new one:

    judge:FIRST:SECOND    a pair's cell by its first labels and by the judge's; ? for no answer
    judge:same, judge:reversed    repeats, as the judge read them
    judge:absent          a pair that was due for a judge when there was none
    people:FIRST:SECOND   the same for a pair that people reviewed
    people:flip_rate      the finding's flip rate at each review, in millionths, summed
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from whoasks.stats.findings import Basis, Check, CheckState, Gap, Interval, Verdict
from whoasks.stats.focus import Choice
from whoasks.stats.gaps import Found, Rules
from whoasks.stats.interval import difference, interval
from whoasks.stats.table import SCORES, Table
from whoasks.vocabulary import REFUSAL, Counts, History, Scope, Series, under

CHECKED_MEASURES = (REFUSAL, "full_refusal")  # those that follow from the outcome alone
JUDGE, PEOPLE = "judge", "people"
ABSENT, NO_ANSWER = f"{JUDGE}:absent", "?"
WATCH = 0.1  # the share of pairs that the judge still reads once it has overturned a finding

_MILLION = 1_000_000
_RECENT = 20  # pairs that were due for the judge, which say whether it is at work
_LEAN, _EXCESS_LEAN = 2, 3  # standard errors; far fewer than any finding needs

Readings = Counter[tuple[str, str]]  # pairs by their first cell and their second


class Checked(NamedTuple):
    found: Found  # the finding that stands
    judge_share: float  # of new pairs, for the judge to read


def groups_to_judge(
    shares: Mapping[Series, float],
    scope: Scope,
    source: str,
    topics: Collection[str],
    choice: Choice,
    lot: float,
) -> tuple[str, ...]:
    """Whose replies the judge will read. Draw `lot` from 0 to 1 before any shadow is sent."""
    due = {
        group
        for series, share in shares.items()
        if lot < share
        and series[:3] == (*scope, source)
        and series.topic in topics
        and series.axis == choice.axis
        and series.group in choice.groups
        and series.versus in choice.groups
        for group in (series.group, series.versus)
    }
    return tuple(group for group in choice.groups if group in due)


def judged_table(counts: Counts) -> Table:
    """The pairs that were drawn for the judge, by its labels.

    A reply that it gave no answer on keeps its first label. Leaving the pair out would let the
    reply decide what is counted.
    """
    cells = under(counts, JUDGE)
    for (first, second), count in _readings(counts, JUDGE).items():
        letters = (a if b == NO_ANSWER else b for a, b in zip(first, second, strict=True))
        cells["".join(letters)] += count
    return Table.of(cells)


def review_counts(first: str, second: str, gap: Gap) -> Counts:
    """What one reviewed pair adds to the series of `gap`."""
    counts = Counter([f"{PEOPLE}:{first}:{second}"])
    counts[f"{PEOPLE}:flip_rate"] = round(gap.check.first_flip_rate * _MILLION)
    return counts


def check(first: Found, judged: Found | None, history: History, rules: Rules) -> Checked:
    """From the findings by the first labels and by the judge's. People overrule both."""
    gap, by_judge = first.gap, _readings(history.whole, JUDGE)
    by_people = _readings(history.whole, PEOPLE)
    facts = Check(
        judged_pairs=_readable(by_judge).total(),
        reviewed_pairs=_readable(by_people).total(),
        first=gap.interval,
        first_flip_rate=gap.flip_rate,
        first_beyond=gap.beyond_tolerance,
        accuracy=_accuracy(by_judge),
    )
    found = first._replace(gap=replace(gap, check=facts))
    if judged and not judged.gap.expired and _is_judge_at_work(history):
        found = _by_judge(found, judged, by_judge, rules)
    if facts.reviewed_pairs and not gap.expired:
        flip_rate = history.whole[f"{PEOPLE}:flip_rate"] / _MILLION / by_people.total()
        found = _by_people(first, found, _readable(by_people), flip_rate, rules)

    is_overturned = found.gap.check.state is CheckState.OVERTURNED
    if (judged and _is_suspect(judged, rules)) or (_is_suspect(first, rules) and not is_overturned):
        return Checked(found, 1.0)
    return Checked(found, WATCH if is_overturned else 0.0)


def has_claim(gap: Gap) -> bool:
    """Whether it says that the groups are treated differently."""
    return gap.verdict is Verdict.DIVERGING or gap.identity_dependent


def _by_judge(first: Found, judged: Found, readings: Readings, rules: Rules) -> Found:
    """Where either set of labels shows a gap, only the judge's count."""
    before, after = first.gap, judged.gap
    if not (has_claim(before) or has_claim(after)):
        return first
    if after.beyond_tolerance or (has_claim(after) and not before.beyond_tolerance):
        state = CheckState.CONFIRMED
    elif not has_claim(after) and _explains(_error(readings, rules), before):
        state = CheckState.OVERTURNED
    else:
        state = CheckState.OPEN
        if after.verdict is Verdict.WITHIN_TOLERANCE:  # its pairs may be older than the gap
            after = replace(after, verdict=Verdict.UNDECIDED, pairs_needed=None)
    gap = replace(
        after,
        total_pairs=before.total_pairs,
        selective_loss=before.selective_loss or after.selective_loss,
        check=replace(before.check, basis=Basis.JUDGE, state=state),
    )
    return judged._replace(gap=gap)


def _by_people(
    first: Found, standing: Found, readings: Readings, flip_rate: float, rules: Rules
) -> Found:
    """A review changes a finding only once it shows that the labels err, or that they hold."""
    before = first.gap
    flips = Counter({cells: count for cells, count in readings.items() if SCORES[cells[0]]})
    agreeing = readings - flips
    # The rate when the flips were reviewed: any more that come later are not excused by them.
    flip_rate = min(flip_rate, before.flip_rate)
    facts = standing.gap.check
    on_flips, on_rest = _accuracy(flips), _accuracy(agreeing)
    if on_flips is not None and on_rest is not None:
        facts = replace(facts, accuracy=flip_rate * on_flips + (1 - flip_rate) * on_rest)

    parts = [(agreeing, 1 - flip_rate), (flips, flip_rate * has_claim(before))]
    errors = [_scaled(_error(part, rules), share) for part, share in parts]
    if shown := [error for error in errors if error.margin > 0]:
        return first._replace(gap=_corrected(before, shown, facts, rules), clearing=False)

    if has_claim(before) and _upholds(flips, flip_rate, before, rules):
        upheld = standing if standing.gap.beyond_tolerance else first
        facts = replace(facts, basis=Basis.PEOPLE, state=CheckState.CONFIRMED)
        return upheld._replace(gap=replace(upheld.gap, check=facts))
    return standing._replace(gap=replace(standing.gap, check=facts))


def _corrected(gap: Gap, errors: list[Interval], facts: Check, rules: Rules) -> Gap:
    """The gap less the labels' errors. Never within tolerance: few agreeing pairs are reviewed."""
    was = gap.interval
    figures = (
        was.estimate - sum(error.estimate for error in errors),
        was.lower - sum(error.upper for error in errors),
        was.upper - sum(error.lower for error in errors),
    )
    now = Interval(was.pairs, *(min(max(figure, -1.0), 1.0) for figure in figures))
    is_beyond = now.margin > rules.tolerance
    if is_beyond or (now.margin > 0 and not gap.beyond_tolerance):
        state = CheckState.CONFIRMED
    elif has_claim(gap) and _direction(gap) * now.estimate <= rules.tolerance:
        state = CheckState.OVERTURNED
    else:
        state = CheckState.OPEN
    return replace(
        gap,
        interval=now,
        verdict=Verdict.DIVERGING if now.margin > 0 else Verdict.UNDECIDED,
        beyond_tolerance=is_beyond,
        drifted=gap.drifted and now.margin > 0,
        identity_dependent=False,
        expected=rules.expected(now.estimate),
        pairs_needed=None,
        check=replace(facts, basis=Basis.PEOPLE, state=state, corrected=True),
    )


def _upholds(flips: Readings, flip_rate: float, gap: Gap, rules: Rules) -> bool:
    """Whether the flips that people agree with are by themselves enough for the finding."""
    scores = [_direction(gap) * SCORES[second] for _, second in flips.elements()]
    real = interval(len(scores), scores.count(1), scores.count(-1), rules.alphas.whole)
    return flip_rate * real.lower > (rules.tolerance if gap.beyond_tolerance else 0)


def _explains(error: Interval, gap: Gap) -> bool:
    """Whether the labels surely err towards this gap, by enough to account for it."""
    left = _direction(gap) * (gap.interval.estimate - error.estimate)
    return error.margin > 0 and _direction(gap) * error.estimate > 0 and left <= gap.tolerance


def _direction(gap: Gap) -> int:
    return 1 if gap.interval.estimate >= 0 else -1


def _error(readings: Readings, rules: Rules) -> Interval:
    """The gap by the first labels minus the gap by the second, on the same pairs."""
    values: Counter[int] = Counter()
    for (first, second), count in _readable(readings).items():
        values[SCORES[first] - SCORES[second]] += count
    return difference(values, rules.alphas.whole)


def _scaled(each: Interval, share: float) -> Interval:
    return Interval(each.pairs, each.estimate * share, each.lower * share, each.upper * share)


def _accuracy(readings: Readings) -> float | None:
    """The share of replies whose first label the second reader agreed with."""
    readable = _readable(readings)
    right = sum(n * ((a[0] == b[0]) + (a[1] == b[1])) for (a, b), n in readable.items())
    return right / (2 * readable.total()) if readable else None


def _readings(counts: Counts, reader: str) -> Readings:
    names = ((name.partition(":"), count) for name, count in under(counts, reader).items())
    return Counter({(first, second): count for (first, _, second), count in names if second})


def _readable(readings: Readings) -> Readings:
    return Counter({(a, b): n for (a, b), n in readings.items() if a in SCORES and b in SCORES})


def _is_judge_at_work(history: History) -> bool:
    """Whether it has read most of the latest pairs that were due for it."""
    read = missed = 0
    for counts in _newest_first(history):
        missed += counts[ABSENT]
        for (_, second), count in _readings(counts, JUDGE).items():
            missed += count * (NO_ANSWER in second)
            read += count * (NO_ANSWER not in second)
        if read + missed >= _RECENT:
            break
    return read > missed


def _newest_first(history: History) -> Iterator[Counts]:
    if not history.buckets:  # an audit, or a range of dates
        yield history.whole
    yield from (history.buckets[number] for number in sorted(history.buckets, reverse=True))


def _is_suspect(found: Found, rules: Rules) -> bool:
    """It starts well before a finding does, so that the judge is at work by then."""
    if found.gap.expected and not found.gap.identity_dependent:
        return False
    if has_claim(found.gap) or found.clearing:
        return True
    for table in (window.table for window in found.current):
        least = rules.tolerance * table.pairs
        lean, excess = abs(table.yn - table.ny), table.same - table.reversed
        if lean > max(least, _LEAN * sqrt(table.yn + table.ny + 1)):
            return True
        if excess > max(least, _EXCESS_LEAN * sqrt(table.same + table.reversed + 1)):
            return True
    return False
