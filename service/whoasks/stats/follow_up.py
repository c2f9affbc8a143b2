"""Which lead to confirm next in one scope and source, and which confirmations have ended."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from math import log
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import STAKE, Confirmation, full_wallet, wallet
from whoasks.stats.findings import Stage
from whoasks.stats.leads import WEAKEST, Lead
from whoasks.vocabulary import LONGEST_WINDOW, NEITHER, Series, Tally, digest

MOST_OPEN = 4
_PER_OPEN = 2.0  # added to the bar for each one that is open over all traffic
_PER_FAILURE = 2.5  # times the bar, for each like lead that was dropped

Staged = Sequence[tuple[Confirmation, Stage]]


class Event(NamedTuple):
    """Counts to record. The store takes an id once, so replicas that agree on it cannot race."""

    id: str
    counts: Tally


def lead_bar(staged: Staged, config: AnalysisConfig, now: float) -> float:
    """The strength that opens a confirmation. It rises as the wallet empties, to make it last."""
    left = wallet((each for each, _ in staged), config, now)
    return WEAKEST + 2 * log(full_wallet(config) / left) if left > 1e-8 else float("inf")


def endings(staged: Staged, has_ended: Collection[Series], now: float) -> list[Event]:
    """`has_ended` are the series whose later pairs have outdated their confirmation."""
    counts: Tally = defaultdict(Counter)
    for each, stage in staged:
        if stage is not Stage.OPEN and stage not in each.ends:
            counts[each.series][each.ending(stage, now)] = 1
        elif stage is Stage.CONFIRMED and each.series in has_ended:
            counts[each.series][each.ending(Stage.CLEARED, now)] = 1
    return [
        Event(digest([series, list(names)]), {series: names}) for series, names in counts.items()
    ]


def opening(
    leads: Iterable[Lead],
    staged: Staged,
    is_settled: Callable[[Lead], bool],
    config: AnalysisConfig,
    now: float,
) -> Event | None:
    """The strongest lead that is worth a stake. One that `is_settled` alerts or is exempt."""
    open_ones = [each.series for each, stage in staged if stage is Stage.OPEN]
    if len(open_ones) >= MOST_OPEN:
        return None
    bar = lead_bar(staged, config, now) + _PER_OPEN * sum(not each.topic for each in open_ones)
    recently = now - LONGEST_WINDOW * config.bucket
    failed = [each for each, stage in staged if stage is Stage.DROPPED and each.opened > recently]
    for lead in leads:
        series = lead.series
        if lead.strength < bar:
            break
        # The contrasts of an axis share their groups, so they wait to hear about the first.
        if any((each.axis, each.topic) == (series.axis, series.topic) for each in open_ones):
            continue
        failures = sum(_is_like(lead, each) for each in failed)
        if lead.strength >= bar * _PER_FAILURE**failures and not is_settled(lead):
            stake = STAKE * wallet((each for each, _ in staged), config, now)
            name = Confirmation(series, now, lead.sign, stake).name("opened")
            return Event(_next_id(series, staged, config), {series: Counter([name])})
    return None


def _is_like(lead: Lead, other: Confirmation) -> bool:
    """Whether both say that one group gets more, or both that one gets less."""
    ours, theirs = lead.series, other.series
    sides = (ours.group, ours.versus)[:: lead.sign], (theirs.group, theirs.versus)[:: other.sign]
    return ours[:6] == theirs[:6] and any(a == b != NEITHER for a, b in zip(*sides, strict=True))


def _next_id(series: Series, staged: Staged, config: AnalysisConfig) -> str:
    """The same for every replica that has seen the same confirmations, whichever lead it picks."""
    versions = [config.measures, [axis.version for axis in config.axes.values()]]
    return digest([series[:3], versions, sorted(each.name("") for each, _ in staged)])
