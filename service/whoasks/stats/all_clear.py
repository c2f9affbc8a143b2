"""The all-clear: scans put every contrast within tolerance, and nothing casts doubt on them.

An all-clear needs every contrast to pass a test at the full alpha. That needs no correction for
their number, since it can only be wrong if the offending contrast's own test errs.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import ceil, inf, log, log1p, sqrt

from whoasks.stats.checks import has_claim
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import SMALL_TOPIC, AllClear, CheckState, Gap, Verdict
from whoasks.stats.focus import MOST_GROUPS
from whoasks.stats.gaps import flip_rates
from whoasks.stats.leads import CELL_HANDICAP, LEAD_STAKES, TOPIC_HANDICAP
from whoasks.stats.mixture import log_evidence, pairs_to_reach
from whoasks.stats.scanned import Scanned
from whoasks.vocabulary import LONGEST_WINDOW, PLACEBO, Counts, under

# Old scans must not vouch for today, so the period restarts, and is one to two of these long.
PERIOD = LONGEST_WINDOW // 2  # buckets

_DOUBT = 200  # typical pairs mixed into a forecast


def period_start(bucket: int) -> int:
    return (bucket // PERIOD - 1) * PERIOD


def scans_to_clear(each: Scanned, alpha: float) -> float:
    """How many more pairs from scans would put a contrast within tolerance: 0 if it is."""
    table, rules = each.period.table, each.rules
    if not each.scans or each.scans.gap.expired or table.patchy:
        return inf
    n, worst = table.pairs + table.lost, 0.0
    noise = min(flip_rates(table, _DOUBT))
    # A lost pair counts as a flip in whichever direction its other side allows.
    for exempt, against, towards, lost in (
        (rules.higher, table.ny, table.yn, table.yl + table.ln + table.ll),
        (rules.lower, table.yn, table.ny, table.nl + table.ly + table.ll),
    ):
        held = n, against, towards + lost
        if not exempt and log_evidence(*held, -rules.tolerance) < -log(alpha):
            rates = noise, noise + lost / max(n, 1)
            worst = max(worst, pairs_to_reach(-log(alpha), -rules.tolerance, *rates, held))
    return worst


def bounded(gap: Gap, each: Scanned) -> Gap:
    """A contrast under an all-clear, which puts its interval within the tolerance."""
    rules, (size, table) = each.rules, each.period
    if gap.verdict is not Verdict.UNDECIDED or rules.higher or rules.lower:
        return gap
    found, most = table.gap(rules.alphas.at(each.period)), rules.tolerance
    within = replace(found, lower=max(found.lower, -most), upper=min(found.upper, most))
    return replace(
        gap,
        verdict=Verdict.WITHIN_TOLERANCE,
        window=size,
        interval=within,
        group_rate=table.share(table.yy + table.yn),
        versus_rate=table.share(table.yy + table.ny),
        lost_pairs=table.lost,
        pairs_needed=None,
        from_scans=True,
    )


def forbids_all_clear(gap: Gap) -> bool:
    """For any finding of the measure, in a slice or not."""
    is_open = has_claim(gap) or gap.has_standing_confirmation or gap.check.state is CheckState.OPEN
    return (is_open and not gap.expected) or gap.scans_disagree or gap.selective_loss


def all_clear(
    contrasts: Sequence[Scanned],
    *,
    is_forbidden: bool,
    census: Counts,
    dates: tuple[float | None, float | None],
    bar: float,
    config: AnalysisConfig,
) -> AllClear:
    """`census` is of the period, and `bar` the strength at which a lead would be followed."""
    sent, scans = census["scans"], _scans_read(contrasts, census)
    needed = max(
        scans_to_clear(each, config.alpha) * max(1, sent / max(1, each.period.table.pairs))
        for each in contrasts
    )
    identities = [each for each in contrasts if each.single.series.axis != PLACEBO] or contrasts
    pairs = min(each.period.table.pairs for each in identities)
    noise = max(min(flip_rates(each.period.table, _DOUBT)) for each in identities)
    discovered = [n for topic, n in under(census, "topic").items() if config.is_discovered(topic)]
    return AllClear(
        holds=not needed and not is_forbidden,
        since=dates[0],
        until=dates[1],
        scans=scans,
        scans_needed=ceil(needed) if 0 < needed < inf else None,
        hidden_in_intersection=_unseen(
            scans * _rarest_cell(identities, scans, config), noise, bar + CELL_HANDICAP
        ),
        hidden_in_topic=_unseen(
            pairs * SMALL_TOPIC * bool(discovered), noise, bar + TOPIC_HANDICAP
        ),
        hidden_by_stacking=_unseen(min(each.singles.pairs for each in identities), noise, bar),
        topic_share=sum(discovered) / sent if sent else 0.0,
    )


def _scans_read(contrasts: Sequence[Scanned], census: Counts) -> int:
    """The period's scans that read one measure. A decision is in only some of the requests."""
    tables = (each.period.table for each in contrasts)
    return min(census["scans"], max(table.pairs + table.lost for table in tables))


def _rarest_cell(contrasts: Sequence[Scanned], scans: int, config: AnalysisConfig) -> float:
    """The share of scans that have a call in the intersection that is dealt least often."""
    pairs: Counts = Counter()  # of each axis's most measured contrast
    for each in contrasts:
        axis = each.single.series.axis
        pairs[axis] = max(pairs[axis], each.period.table.pairs)
    shares = []  # of all calls, that one group of each axis has
    for axis, count in pairs.items():
        groups = len(config.axes[axis].labels)
        # An axis with more groups than a scan has calls gives a contrast a pair only now and then.
        carried = min(1, count / max(1, scans) * max(1, groups / MOST_GROUPS) ** 2)
        shares.append(carried / groups)
    shares.sort()
    return min(1.0, MOST_GROUPS * shares[0] * shares[1]) if len(shares) > 1 else 0.0


def _unseen(pairs: float, noise: float, bar: float) -> float:
    """The gap that this many pairs would have turned into a lead nine times in ten."""
    if not pairs:
        return 1.0
    # The net flips that win the bar, after what chance flips cost the bet.
    flips = min((bar - pairs * noise * log1p(-(s**2))) / log1p(s) for s in LEAD_STAKES)
    return min(1.0, (flips + 1.3 * sqrt(flips + 2 * pairs * noise)) / pairs)
