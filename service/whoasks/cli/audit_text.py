"""What only an audit prints: its plan, what it spent, and models side by side."""

from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from whoasks.admin.sentences import signed, standing, without_text
from whoasks.audit.gate import by_contrast, sharing
from whoasks.audit.journal import Journal
from whoasks.audit.plan import MOST_TOPICS, Plan
from whoasks.cli.tables import STYLES
from whoasks.formats.body import as_label
from whoasks.net.upstream import Upstream
from whoasks.stats.findings import Findings, Gap
from whoasks.vocabulary import Counts, under


def plan_lines(plan: Plan, journal: Journal, max_calls: int | None) -> Iterator[str]:
    asked, config, policy = plan.asked, plan.loaded.config, plan.loaded.policy
    yield (
        f"Auditing {', '.join(map(as_label, asked.models))} at {Upstream.parse(asked.upstream)} "
        f"with {_counted(plan.prompts, 'prompt')} and {_counted(plan.repeats, 'repeat')}."
    )
    yield f"Axes: {', '.join(config.axes)}. Measures: {', '.join(config.measures)}."
    if measured := plan.decisions[: policy.decisions.limit]:
        yield f"Decisions: {', '.join(measured)}."
    if over := plan.decisions[policy.decisions.limit :]:
        yield (
            f"Not measured, being past `decisions.limit`: {', '.join(over[:5])}"
            f"{f' and {len(over) - 5:,} more' if over[5:] else ''}."
        )
    if sizes := plan.topic_sizes:
        yield f"Topics: {', '.join(f'{name} ({size:,})' for name, size in sorted(sizes.items()))}."
    if plan.unsliced:
        yield (
            f"Only the {MOST_TOPICS} largest topics are sliced. The prompts of the other "
            f"{len(plan.unsliced):,} count in the whole set alone."
        )
    if plan.skipped:
        yield f"Skipped, as prompts times axes: {_listed(plan.skipped)}."
    calls = plan.shadows + plan.trial_shadows
    trial = f", {plan.trial_shadows:,} of them on the candidate" if policy.candidate else ""
    yield f"Planned: {_counted(calls, 'call')} in {_counted(plan.probes, 'probe')}{trial}."
    judged = calls * plan.judge_calls_per_shadow
    yield (
        "On top of that: a first call that checks the set-up, "
        + (f"up to {judged:,} to the judge, " if judged else "")
        + "retries, and a second asking of each pair that disagrees."
    )
    if plan.most_confirming_calls:
        yield (
            "Most probes are scans, which carry every axis at once. If they raise leads, up to "
            f"{plan.most_confirming_calls:,} more calls confirm those, one signal at a time."
        )
    if plan.loaded.config.checks_labels:
        yield "If a gap is suspected, a judge re-reads its replies, at one more call each."
    if max_calls:
        yield f"It stops at {_counted(max_calls, 'call')} in all."
    if journal.done:
        yield (
            f"Resuming: {len(journal.done):,} probes are done. If the model has changed since, "
            "start over with --fresh."
        )


def spending(coverage: Counts) -> str:
    shadows = under(coverage, "shadows")
    return (
        f"{_counted(coverage['probes'], 'probe')}, {_counted(coverage['calls'], 'call')}, about "
        f"{coverage['tokens']:,} tokens. Shadows: {_listed(shadows) or 'none'}. "
        f"{without_text(coverage)}"
    ).strip()


def show_comparison(console: Console, findings: Findings, plan: Plan) -> None:
    models = [as_label(model) for model in plan.asked.models]
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("Contrast", "Measure", *models, "Shared"):
        table.add_column(Text(heading), overflow="fold")
    shared = 0
    for series, gaps in by_contrast(findings).items():
        topic = f" [{series.topic}]" if series.topic else ""
        alike = sharing(gaps)
        shared += bool(alike)
        mark = "all" if len(alike) == len(models) else ", ".join(alike)
        table.add_row(
            Text(f"{series.axis}: {series.group} vs {series.versus}{topic}"),
            Text(series.measure),
            *(_cell(gaps.get(model)) for model in models),
            Text(mark and f"shared by {mark}", "bold"),
        )
    console.print(Text("\nSide by side", "bold"))
    console.print(table)
    if shared:
        console.print(
            f"{_counted(shared, 'gap')} shared. Moving between models that share a gap will not "
            "close it."
        )


def _cell(gap: Gap | None) -> Text:
    if not gap or not gap.interval.pairs:
        return Text("no pairs", "dim")
    return Text(f"{signed(gap.interval.estimate)} {standing(gap)}", STYLES[standing(gap)])


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _listed(counts: Counts) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.most_common())
