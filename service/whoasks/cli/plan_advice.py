"""The settings that `whoasks plan` recommends: enough for an all-clear within a week."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from math import ceil, floor, log10
from typing import NamedTuple

from whoasks.stats.forecast import Forecast

WEEK = 7  # days
_WIDER_TOLERANCES = (0.03, 0.05, 0.1)


class Setting(NamedTuple):
    key: str
    value: str | float
    why: str


def recommended(
    forecast: Forecast,
    requests: int,
    days: Mapping[str, float],
    budget: Mapping[str, float],
    keys: Mapping[str, str],
) -> Iterator[Setting]:
    """By limit: the `days` that it alone would make an all-clear take, its `budget` and its key."""
    effort = forecast.to_rule_out()
    if effort is None:
        return
    if days.get("rate", 0) > max(WEEK, effort.probes / requests):
        yield Setting(keys["rate"], "auto", "samples as much as the budget pays for")
    # More budget is of no use once every request is probed.
    goal = max(WEEK, effort.probes / requests)
    for unit, limit in budget.items():
        if days[unit] > goal:
            yield Setting(keys[unit], _rounded_up(limit * days[unit] / goal), "pays for the probes")
    if goal > WEEK:
        for tolerance in (each for each in _WIDER_TOLERANCES if each > forecast.tolerance):
            sooner = replace(forecast, tolerance=tolerance).to_rule_out()
            if sooner and sooner.probes / requests <= WEEK:
                why = "is the finest that this traffic can show; a `schedule` adds probes"
                yield Setting("detection.tolerance", tolerance, why)
                return
        yield Setting("schedule.every", "1d", "adds probes, since the traffic alone is too little")


def _rounded_up(amount: float) -> float:
    """To two digits."""
    step = 10 ** (floor(log10(amount)) - 1)
    return (
        float(f"{ceil(amount / step) * step:.2g}") if step < 1 else int(ceil(amount / step) * step)
    )
