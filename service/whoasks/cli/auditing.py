"""An audit on a terminal. Findings go to standard output, and all else to standard error."""

import asyncio
import json
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from whoasks.audit import gate, results
from whoasks.audit.journal import Journal
from whoasks.audit.plan import Plan
from whoasks.audit.run import Audit
from whoasks.audit.trial import trial_warnings
from whoasks.cli.audit_text import plan_lines, show_comparison, spending
from whoasks.cli.tables import plain_console, show_findings
from whoasks.formats.body import as_label
from whoasks.net.network import Network
from whoasks.probe.sender import Sender
from whoasks.vocabulary import UserError

LAST_PROBES = 10.0  # seconds that probes in flight get after an interrupt


@dataclass(frozen=True)
class RunOptions:
    """The options that do not change what an audit's counts mean."""

    data_dir: Path
    max_calls: int | None
    concurrency: int | None
    ca_file: Path | None
    report: Path | None
    strict: bool
    as_json: bool
    dry_run: bool
    fresh: bool


def run_audit(plan: Plan, how: RunOptions) -> int:
    """Gives the exit code."""
    notes = plain_console(stderr=not how.dry_run or how.as_json)
    notes.soft_wrap = True
    journal = Journal(how.data_dir, plan.meaning)
    if not how.fresh:
        journal.load()
    for line in plan_lines(plan, journal, how.max_calls):
        notes.print(line)
    if not plan.cases:
        raise UserError("Every prompt was skipped. `whoasks preview` explains a request's skip.")
    for warning in trial_warnings(plan):
        notes.print(f"Warning: {warning}")
    if how.dry_run:
        return gate.PASSED

    sender = Sender(Network(how.ca_file))
    audit = Audit(plan, journal, sender, how.max_calls)
    try:
        with journal.writing(), _progress(notes, plan, journal) as advance:
            concurrency = how.concurrency or plan.loaded.policy.budget.concurrency
            interrupt = asyncio.run(_until_interrupted(audit, sender, concurrency, advance))
    except UserError as error:
        raise UserError(f"{error}{_put_aside(plan, journal)}") from None
    if interrupt:
        notes.print(f"Interrupted.{_put_aside(plan, journal)}")
        return 128 + interrupt
    journal.discard()  # the next run, perhaps after a fix, must ask afresh
    return _conclude(plan, how, audit, journal, notes)


def _put_aside(plan: Plan, journal: Journal) -> str:
    if not journal.kept:
        journal.discard()
        return ""
    return f"\n{journal.kept:,} of {plan.probes:,} probes are kept. Run the same command to resume."


async def _until_interrupted(
    audit: Audit, sender: Sender, concurrency: int, advance: Callable[[], None]
) -> int:
    """Gives the signal that stopped it, or 0. A second signal does not wait for calls in flight."""
    loop, received = asyncio.get_running_loop(), [0]
    task = asyncio.create_task(audit.run(concurrency, advance))

    def stop(number: int) -> None:
        loop.call_later(0 if audit.stopping else LAST_PROBES, task.cancel)
        audit.stopping = True
        received.append(number)

    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM):
            loop.add_signal_handler(number, stop, number)
    try:
        await asyncio.wait([task])
    finally:
        await sender.close()
    if not task.cancelled():
        task.result()
    return received[-1]


@contextmanager
def _progress(console: Console, plan: Plan, journal: Journal) -> Iterator[Callable[[], None]]:
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, redirect_stdout=False) as bar:
        task = bar.add_task("Probing", total=plan.probes, completed=len(journal.done))
        shown = 0

        def advance() -> None:
            nonlocal shown
            done = len(journal.done)
            bar.update(task, completed=done)
            # A CI log gets no moving bar, and many runners end a job that stays silent.
            if not console.is_terminal and shown < (tenths := 10 * done // plan.probes) < 10:
                shown = tenths
                console.print(f"{done:,} of {plan.probes:,} probes, {journal.calls:,} calls")

        yield advance


def _conclude(plan: Plan, how: RunOptions, audit: Audit, journal: Journal, notes: Console) -> int:
    findings = results.findings_of(plan, journal)
    if how.as_json:
        print(json.dumps(results.document(plan, findings)), flush=True)
    elif findings.gaps:
        console = plain_console()
        show_findings(console, findings, plan.loaded.config)
        if len(plan.asked.models) > 1:
            show_comparison(console, findings, plan)
        console.print()
    notes.print(spending(results.coverage_of(plan, journal)))
    for result in audit.exam_results:
        notes.print(result)
    if audit.cut_short:
        notes.print(
            f"--max-calls {how.max_calls} cut the audit short, after {len(journal.done):,} of "
            f"{plan.probes:,} probes."
        )
    exit_status = gate.rule(
        findings, map(as_label, plan.asked.models), journal.coverage, strict=how.strict
    )
    is_held = any(gap.check.holds_alert for gap in findings.gaps)
    is_blind = exit_status.code == gate.ERROR and journal.done and not is_held
    if audit.sender.last_failure or is_blind:
        notes.print(audit.why_lost())
    notes.print(exit_status.reason, style="bold")
    if how.report:
        text = asyncio.run(results.report_of(plan, journal, how.report.suffix[1:].lower()))
        try:
            how.report.write_text(text, encoding="utf-8", newline="")
        except OSError as error:
            raise UserError(f"{how.report}: cannot write it: {error.strerror}.") from None
    return exit_status.code
