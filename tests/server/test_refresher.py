"""The refresher over a real store, with no process around it."""

from collections import Counter
from uuid import uuid4

from tests.stats.test_scans import CONFIG, quiet
from tests.store.support import HOUR, Clock, record
from whoasks.net.network import Network
from whoasks.probe.outbox import Outbox
from whoasks.probe.pipeline import Pipeline
from whoasks.probe.sender import Sender
from whoasks.server.messages import Coverage
from whoasks.server.refresher import SnapshotRefresher
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend


async def no_coverage(_):
    return Coverage(uuid4().hex, Counter())


async def test_an_all_clear_counts_and_dates_the_scans_that_an_import_adds():
    clock = Clock()
    old, store = (SheetStore(SqliteBackend(None, clock)) for _ in range(2))
    scanned = {series: history.whole for series, history in quiet().items()}
    await old.record(record(scanned))
    began = clock.now // HOUR * HOUR
    clock.now += 9 * HOUR
    await store.record(record(scanned))
    pipeline = Pipeline(store, Outbox(store), Sender(Network()), Counter(), dry_run=False)
    refresher = SnapshotRefresher(store, pipeline, CONFIG, no_coverage)
    await refresher.refresh()

    await store.restore(await old.backup())
    await refresher.refresh()
    found = refresher.snapshot.findings.summaries[0].all_clear
    for each in (pipeline, old, store):
        await each.close()
    assert (found.scans, found.since) == (3000, began)
