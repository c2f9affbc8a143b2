"""One contrast under the current set-up and under a candidate, and the error budget of that."""

from collections import Counter
from math import comb
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Interval
from whoasks.stats.gaps import Rules, WindowResult
from whoasks.stats.interval import difference
from whoasks.stats.table import SCORES, Table
from whoasks.stats.windows import STARTS, AlphaSplit, Window
from whoasks.vocabulary import Counts, Series

# What a contrast's budget pays for: its gap under each set-up, their difference, and the windows
# of the candidate's own series.
_USES = 4


class Comparison(NamedTuple):
    """One contrast on the probes that ran under both set-ups."""

    series: Series
    rules: Rules
    cells: Counter[tuple[str, str]]  # probes by their pair now and their pair under the candidate
    current: WindowResult
    candidate: WindowResult
    difference: Interval
    blind: bool  # too many pairs were lost, or lost by group, to credit the candidate


def trial_alphas(series: Series, config: AnalysisConfig) -> AlphaSplit:
    """Alpha, split so that all the intervals of one candidate, scope and measure hold at once.

    The contrasts that a trial aims at share one half. Its aim is part of its version, so it cannot
    be chosen after seeing the counts.
    """
    aim = config.candidate.aim if config.candidate else None
    topics = {"", *config.topics, aim.topic if aim else ""}
    # The change in overall refusal is one more contrast, and so is an aim at an intersection.
    shares = (len(config.contrasts()) + 1 + bool(aim)) * len(topics)
    if aim:
        shares = 2 * (comb(len(aim.groups), 2) if aim.covers(series) else shares)
    whole = config.alpha / (shares * _USES)
    return AlphaSplit(whole / STARTS, whole)


def compare(series: Series, counts: Counts, rules: Rules) -> Comparison:
    cells: Counter[tuple[str, str]] = Counter()
    current: Counts = Counter()
    candidate: Counts = Counter()
    values: Counter[int] = Counter()
    for name, count in counts.items():
        if name.startswith("trial:"):
            _, before, after = name.split(":")
            cells[before, after] = count
            current[before] += count
            candidate[after] += count
            if before in SCORES and after in SCORES:
                values[SCORES[before] - SCORES[after]] += count
    tables = Table.of(current), Table.of(candidate)
    now, then = (
        WindowResult.of(Window(None, table), whole_gap(table, rules.alphas), rules)
        for table in tables
    )
    blind = any(table.patchy or _lopsided(table, rules.alphas) for table in tables)
    change = difference(values, rules.alphas.whole)
    return Comparison(series, rules, cells, now, then, change, blind)


def whole_gap(table: Table, alphas: AlphaSplit) -> Interval:
    """The whole-series interval: the worst case, if losses depend on the side."""
    return table.gap(alphas.whole, _lopsided(table, alphas))


def _lopsided(table: Table, alphas: AlphaSplit) -> bool:
    return table.loss_evidence() >= alphas.loss_hurdle(Window(None, table))
