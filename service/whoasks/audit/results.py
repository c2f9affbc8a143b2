"""A finished audit's counts, as findings, as the API's document and as a report."""

import time
from collections import Counter
from uuid import uuid4

from whoasks.admin.documents import gaps_document
from whoasks.audit.gate import by_contrast, sharing
from whoasks.audit.journal import Journal
from whoasks.audit.plan import Plan
from whoasks.stats.assess import assess
from whoasks.stats.findings import Findings
from whoasks.store import memory_store
from whoasks.store.protocol import Record
from whoasks.vocabulary import Counts, History, Json


def findings_of(plan: Plan, journal: Journal) -> Findings:
    histories = {series: History(counts) for series, counts in journal.counts.items()}
    return assess(histories, plan.loaded.config, time.time(), windows=False)


def coverage_of(plan: Plan, journal: Journal) -> Counts:
    """Every planned probe is accounted for, as every sampled request is on live traffic."""
    skipped = Counter({f"skipped:{why}": count * plan.runs for why, count in plan.skipped.items()})
    skipped["skipped:budget"] = plan.probes - len(journal.done)
    coverage = journal.coverage + skipped
    coverage["requests"] = coverage["sampled"] = coverage["probes"] + skipped.total()
    coverage["calls"] = journal.calls
    return coverage


def document(plan: Plan, findings: Findings) -> Json:
    whole = gaps_document(findings) | {"store_up": True, "as_of": time.time()}
    if len(plan.asked.models) == 1:
        return whole
    names = ("measure", "axis", "group", "versus")
    shared = [
        {"topic": series.topic or None, "models": models}
        | {name: getattr(series, name) for name in names}
        for series, gaps in by_contrast(findings).items()
        if (models := sharing(gaps))
    ]
    return whole | {"shared": shared}


async def report_of(plan: Plan, journal: Journal, form: str) -> str:
    from whoasks.admin import report  # its templates and charts are slow to import

    config, store = plan.loaded.config, memory_store()
    try:
        await store.publish_config(config.model_dump_json())
        coverage = coverage_of(plan, journal)
        await store.record(Record(uuid4().hex, config.bucket, journal.counts, coverage=coverage))
        return report.render(await report.build(store, None, None), form)
    finally:
        await store.close()
