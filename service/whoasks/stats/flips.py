"""Whether outcomes depend on the group in ways that cancel out of the gap."""

from collections.abc import Sequence

from whoasks.stats.findings import Interval
from whoasks.stats.interval import interval
from whoasks.stats.windows import Errors, Ledger, Window, present


def identity_dependent(
    ledger: Ledger,
    current: Sequence[Window],
    placebos: Sequence[Ledger],
    errors: Errors,
    tolerance: float,
) -> bool:
    """Whether a current window has more excess flips than wordings alone could cause.

    `placebos` is empty only where the policy has none, and then the tolerance stands in.
    """
    if not current or not current[-1].table.same:
        return False

    def excess(window: Window) -> Interval:
        return window.table.excess_flips(errors.at(window))

    def wording_effect(placebo: Ledger, window: Window) -> float:
        # With few pairs the bound is high, and with none it is 1, so nothing is claimed.
        fitting = [each for each in placebo.windows if each.reach <= window.reach]
        return excess(fitting[-1]).upper if fitting else 1.0

    def shows(window: Window, found: Interval) -> bool:
        floors = (wording_effect(placebo, window) for placebo in placebos)
        return found.lower > 0 and found.lower > max(floors, default=tolerance)

    intervals = present(map(excess, current))
    showing = (each for each, found in zip(current, intervals, strict=False) if shows(each, found))
    if (evidence := next(showing, None)) is None:
        return False
    # A past effect stays significant, however diluted, in every window that reaches back to it.
    # So once the excess or the gap has fallen, only what came after counts.
    for up, down in (("same", "reversed"), ("yn", "ny"), ("ny", "yn")):
        since = _since_fall(ledger, up, down, errors)
        if since and since.reach < evidence.reach and not shows(since, excess(since)):
            return False
    return True


def _since_fall(ledger: Ledger, up: str, down: str, errors: Errors) -> Window | None:
    """The window since `up` minus `down` fell from a positive level, if it has."""

    def lean(window: Window) -> Interval:
        table = window.table
        return interval(table.pairs, getattr(table, up), getattr(table, down), errors.at(window))

    strongest = max(ledger.windows, key=lambda each: lean(each).lower)
    if lean(strongest).lower <= 0:
        return None
    since = ledger.calmest(strongest, up, down, errors.window)
    return since if since and lean(since).contradicts(lean(strongest)) else None
