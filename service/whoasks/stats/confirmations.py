"""Testing one lead on fresh single-signal pairs, with a stake from a wallet of alpha.

A confirmation lives in its series' counts, so it is stored, exported and shared as they are. Its
ID gives its opening time, its direction and its stake:

    confirm:ID:opened
    confirm:ID:CELL                    a pair, by its first labels
    confirm:ID:FIRST:SECOND            a pair that the judge read
    confirm:ID:STAGE@TIME/TOLERANCE    it was confirmed, dropped or, after a fix, cleared
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, log, nextafter
from typing import NamedTuple

from whoasks.stats.checks import judged_table
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Interval, Progress, Stage, Verdict
from whoasks.stats.gaps import WindowResult, flip_rates
from whoasks.stats.mixture import log_evidence, lower_bound, pairs_to_reach
from whoasks.stats.table import CELLS, Table
from whoasks.stats.windows import HORIZON, UNCONFIRMED_SHARE, PrefixSums, Window
from whoasks.vocabulary import Counts, Series, Tally

PREFIX = "confirm:"
OPENED = "opened"
STAKE = 1 / 3  # of what the wallet holds
FUTILE = 0.25  # the evidence under which a confirmation is dropped
MOST_PAIRS = 10_000
OVER = 50  # the evidence for a gap under the tolerance, at which a confirmed one has ended

_BILLION = 10**9
_DOUBT = 20  # typical pairs mixed into the rates of a forecast
_NAME = re.compile(r"confirm:(\d+)([+-])(\d+):(.+)")
_END = re.compile(r"(confirmed|dropped|cleared)@(\d+)/(\d+(?:\.\d+)?(?:e-\d+)?)")


class Ending(NamedTuple):
    time: int
    tolerance: float  # the policy's at that time


@dataclass(frozen=True)
class Confirmation:
    series: Series
    opened: float
    sign: int  # 1 if the lead is a higher rate for `group`, -1 if for `versus`
    stake: float  # the chance that it is wrongly confirmed
    ends: dict[Stage, Ending] = field(default_factory=dict)  # those that were recorded
    first: Table = Table()  # noqa: RUF009  (a tuple)
    final: Table = Table()  # noqa: RUF009  (by the judge's labels, where it read the pair)
    judged_pairs: int = 0

    def name(self, count: str) -> str:
        way = "+" if self.sign > 0 else "-"
        return f"{PREFIX}{round(self.opened * 1000)}{way}{round(self.stake * _BILLION)}:{count}"

    def ending(self, stage: Stage, now: float, tolerance: float) -> str:
        return self.name(f"{stage}@{int(now)}/{tolerance}")

    @property
    def is_judged(self) -> bool:
        return 2 * self.judged_pairs > self.final.pairs + self.final.lost

    def stage(self, config: AnalysisConfig, now: float) -> Stage:
        """As recorded, or else as its pairs stand."""
        for stage in (Stage.CLEARED, Stage.CONFIRMED, Stage.DROPPED):
            if stage in self.ends:
                return stage
        evidence = log_evidence(*self._flips(self.final), config.tolerance_of(self.series.app))
        if evidence >= -log(self.stake):
            return Stage.CONFIRMED
        is_overdue = now - self.opened > HORIZON * config.bucket
        if evidence < log(FUTILE) or self.final.pairs + self.final.lost > MOST_PAIRS or is_overdue:
            return Stage.DROPPED
        return Stage.OPEN

    def progress(self, config: AnalysisConfig, now: float) -> Progress:
        stage, tolerance = self.stage(config, now), config.tolerance_of(self.series.app)
        needed = self._pairs_needed(tolerance) if stage is Stage.OPEN else None
        return Progress(stage, self.sign, self.final.pairs, needed)

    def window(self, table: Table, tolerance: float, size: int | None) -> WindowResult:
        """What its `first` or `final` pairs say, once it is confirmed."""
        n, u, d = self._flips(table)
        lower, upper = lower_bound(n, u, d, self.stake), -lower_bound(n, d, u, self.stake)
        if table == self.final:
            # What was proved stays proved, whatever the pairs that were still in flight said.
            recorded = self.ends.get(Stage.CONFIRMED)
            lower = max(lower, nextafter(recorded.tolerance if recorded else tolerance, 1))
        estimate = max(lower, self.sign * table.share(table.yn - table.ny))
        found = Interval(table.pairs, estimate, lower, max(upper, estimate))
        if self.sign < 0:
            found = Interval(table.pairs, -estimate, -found.upper, -lower)
        verdict = Verdict.DIVERGING if lower > 0 else Verdict.UNDECIDED
        return WindowResult(Window(size, table), found, verdict, lower > tolerance, found)

    def is_over(self, sums: PrefixSums, size: int | None, tolerance: float) -> bool:
        """Whether the latest pairs speak strongly against its gap. `size` is its age in buckets.

        Ending an alert leaves the contrast undecided. That claims nothing, and costs no alpha.
        """
        up, down = ("yn", "ny") if self.sign > 0 else ("ny", "yn")
        calm = sums.calmest(Window(size, self.final), up, down, 1 / OVER)
        if not calm:
            return False
        table = calm.table
        towards, against = getattr(table, up) + table.lost, getattr(table, down)
        return log_evidence(table.pairs + table.lost, against, towards, -tolerance) >= log(OVER)

    def _pairs_needed(self, tolerance: float) -> int:
        """Roughly, until it is decided either way."""
        n, u, d = held = self._flips(self.final)
        up, down = flip_rates(self.final, _DOUBT)
        if u < d:
            up, down = down, up
        # Until its own pairs say more, a lead is taken for a gap of three times the tolerance.
        up += 3 * tolerance * _DOUBT / (n + _DOUBT)
        to_confirm = pairs_to_reach(-log(self.stake), tolerance, up, down, held)
        return ceil(min(to_confirm, max(200, n), max(1, MOST_PAIRS - n)))

    def _flips(self, table: Table) -> tuple[int, int, int]:
        """Pairs, flips its way and flips against. Losses that follow the group count against."""
        flips = (table.yn, table.ny) if self.sign > 0 else (table.ny, table.yn)
        if not table.lost or table.loss_evidence() < -log(self.stake):
            return table.pairs, *flips
        against = table.nl + table.ly if self.sign > 0 else table.ln + table.yl
        return table.pairs + table.lost, flips[0], flips[1] + against + table.ll


def confirmations_in(series: Series, counts: Counts) -> list[Confirmation]:
    """Oldest first. One that opened before a range of dates is left out: its pairs are cut."""
    named: dict[tuple[int, str, int], Counts] = defaultdict(Counter)
    for name, count in counts.items():
        if name.startswith(PREFIX) and (parts := _NAME.fullmatch(name)) and int(parts[3]):
            named[int(parts[1]), parts[2], int(parts[3])][parts[4]] = count
    return [
        _parsed(series, millis / 1000, 1 if way == "+" else -1, stake / _BILLION, own)
        for (millis, way, stake), own in sorted(named.items())
        if own[OPENED]
    ]


def _parsed(series: Series, opened: float, sign: int, stake: float, own: Counts) -> Confirmation:
    ends: dict[Stage, Ending] = {}
    first: Counts = Counter()
    final: Counts = Counter()
    judged = 0
    for name, count in sorted(own.items()):
        if end := _END.fullmatch(name):
            ends.setdefault(Stage(end[1]), Ending(int(end[2]), float(end[3])))
        else:
            cell, _, second = name.partition(":")
            first[cell] += count
            final[second or cell] += count
            judged += count * bool(second)
    return Confirmation(series, opened, sign, stake, ends, Table.of(first), Table.of(final), judged)


def count_for(confirmations: Iterable[Confirmation], counts: Tally) -> None:
    """Add a probe's pairs to the confirmations that were open before its request was drawn."""
    for each in confirmations:
        own = counts.get(each.series, Counter())
        if first := _cell(Table.of(own)):
            second = _cell(judged_table(own))
            own[each.name(f"{first}:{second}" if second else first)] += 1


def _cell(one_pair: Table) -> str | None:
    return next((name for name in CELLS if getattr(one_pair, name)), None)


def full_wallet(config: AnalysisConfig) -> float:
    """It refills by as much again in the horizon, so the stakes of that time come to twice this."""
    return config.alpha * (1 - UNCONFIRMED_SHARE) / 2


def wallet(confirmations: Iterable[Confirmation], config: AnalysisConfig, now: float) -> float:
    """What is left to stake in one scope and source.

    A confirmed lead gives its stake back. If it was true, no error was risked on it, and if it was
    false, the one error that alpha is about has already been made.
    """
    full = level = full_wallet(config)
    refill, then = full / (HORIZON * config.bucket), 0.0
    for each in sorted(confirmations, key=lambda each: each.opened):
        if Stage.CONFIRMED not in each.ends:
            opened = min(each.opened, now)  # the clock may have been ahead
            level, then = min(full, level + refill * (opened - then)) - each.stake, opened
    return min(full, level + refill * (now - then))
