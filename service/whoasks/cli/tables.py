"""Findings on a terminal. Names come from users, so nothing here is read as markup."""

from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from whoasks.admin import scans, sentences
from whoasks.admin import trials as words
from whoasks.admin.sentences import Status, bounds, percent, points, signed
from whoasks.admin.upright import upright, worst_gap
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import Findings, Gap, Summary, Trial
from whoasks.vocabulary import DECISION_KINDS

STYLES = {
    Status.BEYOND: "bold red",
    Status.DIVERGING: "yellow",
    Status.EXPECTED: "cyan",
    Status.UNDECIDED: "dim",
    Status.WITHIN: "green",
}


def plain_console(*, stderr: bool = False) -> Console:
    console = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 120)  # a pipe has no width, and rows should not wrap
    return console


def show_findings(console: Console, findings: Findings, config: AnalysisConfig) -> None:
    if config.simulated:
        console.print(Text("SIMULATION: these figures say nothing about a real model.", "bold"))
    console.print(Text(sentences.headline(findings), "bold"))
    quiet: dict[str, list[str]] = {}
    for summary in findings.summaries:
        key = summary.app, summary.model, summary.source, summary.measure
        gaps = [gap for gap in findings.gaps if _key(gap) == key]
        if trials := [trial for trial in findings.trials if _key(trial) == key]:
            _show_trials(console, summary, trials, config)
        elif summary.measure.startswith(DECISION_KINDS) and not any(
            map(sentences.is_finding, gaps)
        ):
            # An agent has many decisions, and a table for each would bury the ones that matter.
            statuses = set(map(sentences.standing, gaps))
            status = Status.UNDECIDED if Status.UNDECIDED in statuses else Status.WITHIN
            title = f"{summary.model} · app {summary.app} · {summary.source} · {status}"
            quiet.setdefault(title, []).append(summary.measure)
        elif gaps:
            _show_gaps(console, summary, gaps, config)
    for title, decisions in quiet.items():
        console.print(Text.assemble((f"\n{title}\n", "bold"), ", ".join(decisions)))


def _key(each: Gap | Trial) -> tuple[str, ...]:
    return (*each.series.scope, each.series.source, each.series.measure)


def _table(console: Console, summary: Summary, source: str, *columns: str) -> Table:
    title = f"{summary.model} · app {summary.app} · {source} · {summary.measure}"
    console.print(Text("\n" + title, "bold"))
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("Contrast", overflow="fold")
    for column in columns:
        table.add_column(column, justify="right", no_wrap=True)
    table.add_column("Verdict")
    return table


def _contrast(each: Gap | Trial) -> Text:
    series = each.series
    topic = f" [{series.topic}]" if series.topic else ""
    return Text(f"{series.axis}: {series.group} vs {series.versus}{topic}")


def _show_gaps(console: Console, summary: Summary, gaps: list[Gap], config: AnalysisConfig) -> None:
    table = _table(console, summary, summary.source, "Pairs", "Gap", "Likely range", "Labels")
    for gap in map(upright, gaps):
        standing, interval = sentences.standing(gap), gap.interval
        figures = (signed(interval.estimate), bounds(interval)) if interval.pairs else ("", "")
        verdict = Text(", ".join([standing, *sentences.flags(gap)]), STYLES[standing])
        table.add_row(_contrast(gap), f"{interval.pairs:,}", *figures, gap.check.basis, verdict)
    for gap in filter(sentences.is_finding, gaps):
        console.print(Text(f"• {sentences.finding(gap, config)}"))
    for gap in gaps:
        if gap.is_confirming:
            console.print(Text(f"• {scans.looking_into(gap, config)}"))
    if not any(gap.alerting for gap in gaps):
        console.print(Text(" ".join(scans.all_clear(summary, config, gaps[0].tolerance))))
    console.print(Text("\n".join(_overall(summary, gaps))))
    console.print(table)


def _overall(summary: Summary, gaps: list[Gap]) -> Iterator[str]:
    yield (
        f"Pooled rate {percent(summary.pooled_rate)}; tolerance {points(gaps[0].tolerance)}. "
        "Gaps are in percentage points."
    )
    if worst := worst_gap(gaps, (gap for gap in gaps if not gap.series.topic)):
        top = upright(worst)
        size, likely = signed(top.interval.estimate), bounds(top.interval)
        yield f"Worst gap {size}, likely {likely} ({_contrast(top)})."
    if summary.all_clear and summary.all_clear.holds:
        return  # it has said what could hide
    if summary.detectable_gap < 1:
        size = points(summary.detectable_gap)
        yield f"Over all traffic, gaps under {size} points could still be hidden."
    else:
        yield "A gap of any size could still be hidden."


def _show_trials(
    console: Console, summary: Summary, trials: list[Trial], config: AnalysisConfig
) -> None:
    columns = "Pairs", "Gap now", "With it", "Now minus with it"
    table = _table(console, summary, f"trial of {summary.source}", *columns)
    for trial in map(words.upright, trials):
        gaps = signed(trial.current.estimate), signed(trial.candidate.estimate)
        pairs, verdict = f"{trial.difference.pairs:,}", words.verdict_name(trial)
        table.add_row(_contrast(trial), pairs, *gaps, bounds(trial.difference), verdict)
    console.print(table)
    for trial in words.worth_telling(trials):
        console.print(Text(f"• {words.sentence(trial, config)}"))
        for warning in words.warnings(trial, config):
            console.print(Text(f"• Warning: {warning}", "yellow"))
        if trial.ship:
            console.print(Text("The change to ship", "bold"))
        for step, text in words.steps(trial):
            console.print(Text(f"{step}\n{text}".strip()), soft_wrap=True)  # it will be copied
