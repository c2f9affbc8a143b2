"""A contrast's scans beside its single-signal pairs: which to show, and whether they agree."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple

from whoasks.stats.checks import has_claim
from whoasks.stats.findings import CheckState, Gap, Verdict
from whoasks.stats.gaps import Found, Rules
from whoasks.stats.table import Table
from whoasks.stats.windows import Window

_LEAN = 3  # standard errors


class Scanned(NamedTuple):
    """One contrast's scans, beside its single-signal pairs."""

    single: Gap
    scans: Found | None
    period: Window  # the scans since the all-clear's period began
    singles: Table  # of the same time
    rules: Rules


def combined(each: Scanned, alpha: float) -> Gap:
    """A contrast's finding. Only single-signal pairs show a gap. Either kind rules one out."""
    single = each.single
    if not each.scans:
        return single
    scanned = each.scans.gap
    disagree = not scanned.expired and _disagree(each, alpha)
    has_finding = has_claim(single) or single.check.state is not CheckState.NONE
    shown = single
    needs_singles = has_finding or disagree or single.has_standing_confirmation
    if not needs_singles and _says_more(scanned, single):
        shown = replace(
            scanned,
            from_scans=True,
            confirmation=single.confirmation,
            check=replace(single.check, first=scanned.interval),
            # Only single-signal pairs are repeated.
            flip_rate=single.flip_rate,
            excess_flips=single.excess_flips,
            noise_floor=single.noise_floor,
        )
    if disagree and shown.verdict is Verdict.WITHIN_TOLERANCE:
        shown = replace(shown, verdict=Verdict.UNDECIDED, pairs_needed=None)
    return replace(
        shown,
        total_pairs=single.total_pairs + scanned.total_pairs,
        drifted=single.drifted or (scanned.drifted and has_claim(single)),
        selective_loss=single.selective_loss or scanned.selective_loss,
        expired=scanned.expired and (single.expired or not single.total_pairs),
        scan=scanned.interval,
        scans_disagree=disagree,
    )


def _says_more(scanned: Gap, single: Gap) -> bool:
    if scanned.verdict is Verdict.DIVERGING or (scanned.expired and single.total_pairs):
        return False
    if scanned.verdict is not single.verdict:
        return scanned.verdict is Verdict.WITHIN_TOLERANCE
    return single.expired or scanned.interval.pairs >= single.interval.pairs


def _disagree(each: Scanned, alpha: float) -> bool:
    """Whether one kind of probe shows a gap that the other rules out.

    It only withholds an all-clear, so it is not corrected for the number of contrasts.
    """
    stacked, single = each.period.table.gap(alpha), each.singles.gap(alpha)
    if not stacked.contradicts(single) or not each.scans:
        return False
    if single.margin <= 0:
        return True
    # A gap that is new has drawn most single pairs, and shows only in the latest scans.
    sign = 1 if single.estimate > 0 else -1
    tables = [window.table for window in each.scans.current]
    return not any(sign * (t.yn - t.ny) > _LEAN * sqrt(t.yn + t.ny) for t in tables)
