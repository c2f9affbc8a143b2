"""An audit's last step: the judge reads every pair of each contrast that looks like a gap.

The replies are still in memory, so it need not start from a sample of later pairs, as `serve` does.
"""

import time
from collections import Counter
from collections.abc import Collection, Mapping

from whoasks.probe.runner import Result
from whoasks.stats.assess import Assessor
from whoasks.stats.checks import ABSENT, groups_to_judge, judged_table
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.table import Table
from whoasks.vocabulary import History, Series, Tally


def suspected(counts: Tally, config: AnalysisConfig) -> dict[Series, float]:
    assessor = Assessor(config, windows=False)
    histories = {series: History(cells) for series, cells in counts.items()}
    assessor.update(histories, set(), time.time())
    return {s: n for each in assessor.agendas.values() for s, n in each.judge_shares.items()}


def groups_due(result: Result, suspects: Mapping[Series, float]) -> tuple[str, ...]:
    probe = result.probe
    return groups_to_judge(suspects, probe.scope, probe.source, probe.topics, probe.choice, lot=0)


def count_unread(counts: Tally, suspects: Collection[Series]) -> None:
    """Mark the pairs that the judge never saw: those of an earlier run, or past --max-calls."""
    for series in suspects:
        cells = counts.setdefault(series, Counter())
        every, read = Table.of(cells), judged_table(cells)
        cells[ABSENT] = every.pairs + every.lost - read.pairs - read.lost
