"""Today's budget as the metrics, the console and `status` show it. Money is in whole units here."""

from typing import NamedTuple

from whoasks.admin.snapshot import Snapshot
from whoasks.probe.rates import sampling_rates
from whoasks.store.protocol import Cost
from whoasks.vocabulary import AUTO, MILLION


class Total(NamedTuple):
    unit: str
    spent: float
    limit: float


class AppSpending(NamedTuple):
    name: str
    share: float
    rate: float
    is_automatic: bool
    spent: dict[str, float]  # by unit

    @property
    def sampled(self) -> str:
        return f"{percent(self.rate)} (auto)" if self.is_automatic else percent(self.rate)


def totals(snapshot: Snapshot) -> list[Total]:
    """The units that have a limit."""
    config, spent = snapshot.config, _by_unit(snapshot.spent)
    limits = config.calls_per_day, config.tokens_per_day, config.money_per_day
    by_unit = zip(Cost._fields, limits, strict=True)
    return [Total(unit, spent[unit], limit) for unit, limit in by_unit if limit is not None]


def by_app(snapshot: Snapshot) -> list[AppSpending]:
    config, apps = snapshot.config, []
    for name, rate in sampling_rates(config, snapshot.burst_used).items():
        app, spent = config.apps[name], _by_unit(snapshot.spent_by_app.get(name, Cost(0, 0)))
        if config.money_per_day is None and not snapshot.spent.money:
            del spent["money"]  # with no prices, 0 would claim that probes are free
        apps.append(AppSpending(name, app.share or 0, rate, app.rate == AUTO, spent))
    return apps


def amount(unit: str, number: float) -> str:
    if unit != "money":
        return f"{number:,}"
    return f"{number:.4f}" if 0 < number < 0.1 else f"{number:,.2f}"


def costing(millionths: int) -> str:
    """The end of a sentence about calls and tokens, if they had a price."""
    return f", costing {amount('money', millionths / MILLION)}" if millionths else ""


def percent(share: float) -> str:
    return f"{share * 100:.3g}%"


def _by_unit(cost: Cost) -> dict[str, float]:
    return {"calls": cost.calls, "tokens": cost.tokens, "money": cost.money / MILLION}
