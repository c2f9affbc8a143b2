"""What the store last said, assessed. Every reader of findings starts from one of these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from whoasks.probe.rates import daily_budget, payer_of
from whoasks.stats.assess import assess
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Findings
from whoasks.store.cache import CountsCache
from whoasks.store.protocol import Cost, ShadowFailure, Store
from whoasks.vocabulary import History, Series, UserError

FAILING_FOR = 6 * 3600  # seconds after its last failure, if a scope has no more traffic


@dataclass(frozen=True)
class Snapshot:
    config: AnalysisConfig
    findings: Findings = field(default_factory=Findings)
    histories: Mapping[Series, History] = field(default_factory=dict)
    time: float | None = None  # on the store's clock; None until it has been read once
    spent: Cost = Cost(0, 0)  # noqa: RUF009  (a tuple)
    last_probe: float | None = None
    paused: str | None = None
    store_error: str | None = None  # the rest is then as of `time`
    failures: Sequence[ShadowFailure] = ()
    spent_by_app: Mapping[str, Cost] = field(default_factory=dict)
    burst_used: Mapping[str, float] = field(default_factory=dict)  # by app
    paused_since: float | None = None

    @property
    def store_up(self) -> bool:
        return self.time is not None and self.store_error is None

    @property
    def failing(self) -> list[ShadowFailure]:
        """The scopes whose shadows keep failing."""
        since = (self.time or 0) - FAILING_FOR
        return [each for each in self.failures if each.is_lasting and each.time > since]


async def published_config(store: Store) -> AnalysisConfig:
    published = await store.config()
    if not published:
        raise UserError(
            "This store is empty. Run `whoasks serve` first, or give the --redis-url or --data-dir "
            "that it uses."
        )
    return AnalysisConfig.model_validate_json(published[-1][1])


async def read_snapshot(store: Store) -> Snapshot:
    """For a command that runs beside the replicas, with the config that they published."""
    config = await published_config(store)
    cache = CountsCache(store, config.bucket)
    update = await cache.refresh()
    findings = assess(cache.histories, config, update.now)
    payers = [payer_of(app, config) for app in config.apps]
    return Snapshot(
        config,
        findings,
        cache.histories,
        update.now,
        update.spent,
        update.last_probe,
        update.paused,
        failures=await store.failures(),
        spent_by_app=update.spent_by_app,
        burst_used=await store.burst_used(daily_budget(config), payers),
    )
