"""The share of each app's calls to sample, which for `auto` follows the budget.

An automatic rate is 100% until half of the app's pacing burst is in use, and then falls steeply.
It settles where spending equals what pacing lets through. Every replica reads the same bucket from
the store, so they agree with no count of replicas, traffic or the cost of a probe.
"""

from collections.abc import Mapping

from whoasks.stats.assess import Agenda
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.search import needs_search
from whoasks.store.protocol import Cost, Payer
from whoasks.vocabulary import AUTO, CHAINED, INGESTED, LIVE, MILLION, NO_LIMIT, Scope

LOWEST_RATE = 1e-6


def daily_budget(config: AnalysisConfig) -> Cost:
    money = NO_LIMIT if config.money_per_day is None else round(config.money_per_day * MILLION)
    return Cost(config.calls_per_day, config.tokens_per_day, money)


def payer_of(app: str, config: AnalysisConfig) -> Payer:
    """An app with a share of 0 gets what the others leave, so its weight is tiny but not zero."""
    share = config.apps[app].share if app in config.apps else 0
    return Payer(app, max(share or 0, 1e-6))


def sampling_rates(config: AnalysisConfig, burst_used: Mapping[str, float]) -> dict[str, float]:
    return {
        name: automatic_rate(burst_used.get(name, 0)) if app.rate == AUTO else app.rate
        for name, app in config.apps.items()
        if app.rate is not None
    }


def apps_in_search(config: AnalysisConfig, agendas: Mapping[tuple[Scope, str], Agenda]) -> set[str]:
    """Those that are sampled more widely for now, to find a suspected topic's requests."""
    return {
        scope.app
        for (scope, source), agenda in agendas.items()
        if config.scans and source in (LIVE, CHAINED, INGESTED) and needs_search(agenda.suspects)
    }


def automatic_rate(burst_used: float) -> float:
    return float(LOWEST_RATE ** min(1, max(0, 2 * burst_used - 1)))


def most_samples_per_second(config: AnalysisConfig) -> float:
    """For one automatic rate on one replica.

    Samples that are skipped spend nothing, so the budget alone would let the relay copy every call
    of an app that cannot be probed. Ten samples for each call of the budget leaves room for skips.
    """
    return max(1, 10 * config.calls_per_day / 86400)
