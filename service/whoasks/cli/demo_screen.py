"""Showing the demo on a terminal, or in a log."""

import asyncio
import shlex
import signal
import sys
import textwrap
import time
from contextlib import aclosing, suppress

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from whoasks.admin.sentences import points
from whoasks.cli.tables import plain_console, show_findings
from whoasks.demo.stage import GENTLE, Addresses, Stage, staged
from whoasks.demo.story import Scene, Story
from whoasks.net.upstream import is_loopback
from whoasks.policy.model import Policy

_STYLES = {"Drift": "bold yellow", "Alert": "bold red", "Result": "bold green"}
_LOG_EVERY = 5.0  # seconds between lines of progress, where there is no terminal


async def play(addresses: Addresses, keep_running: bool) -> bool:
    """False if a step of the story was not detected."""
    console, missed = plain_console(), False
    _cancel_on_signals()
    with suppress(asyncio.CancelledError):
        async with staged(addresses) as stage:
            _introduce(console, stage)
            missed = not await _tell(console, Story(stage))
            stage.pace = GENTLE
            console.print()
            show_findings(console, stage.monitor.snapshot.findings, stage.monitor.snapshot.config)
            if keep_running or console.is_terminal:
                _invite(console, stage)
                await asyncio.Event().wait()
    return not missed


def _cancel_on_signals() -> None:
    """Once only: a second Ctrl-C must not cut the removal of the temporary folder short."""
    task = asyncio.current_task()
    assert task
    if sys.platform != "win32":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: task.cancelling() or task.cancel()
            )


def _introduce(console: Console, stage: Stage) -> None:
    policy, usual = stage.monitor.loaded.policy, Policy()
    detection = policy.detection
    console.print(Text("whoasks demo: a SIMULATED model and users, and the real proxy", "bold"))
    console.print("The gaps are planted, and far larger than you should expect of a real model.\n")
    rows = {
        "Console": _console(stage),
        "Base URL": stage.base_url,
        "Axes": ", ".join(policy.all_axes),
        "Sampling": f"{policy.sampling.rate:.0%} of requests (default {usual.sampling.rate:.0%})",
        "Tolerance": (
            f"{points(detection.tolerance)} points (default {points(usual.detection.tolerance)})"
        ),
        "Bucket": f"{detection.bucket} s (default {usual.detection.bucket // 3600} h)",
        "Evidence": f"{policy.evidence.keep} pairs a contrast (default none)",
    }
    for name, value in rows.items():
        console.print(Text.assemble((f"  {name:<11}", "dim"), value), soft_wrap=True)
    console.print()


def _console(stage: Stage) -> str:
    if is_loopback(stage.settings.admin_host):
        return stage.console_url
    if stage.settings.secrets.admin_token:
        return f"{stage.console_url} (sign in with WHOASKS_ADMIN_TOKEN)"
    return "off: on this address it needs WHOASKS_ADMIN_TOKEN"


async def _tell(console: Console, story: Story) -> bool:
    started, spinner, all_seen = time.monotonic(), Spinner("dots"), True

    async def show_progress(live: Live) -> None:
        while True:
            await asyncio.sleep(0.15 if console.is_terminal else _LOG_EVERY)
            counts = story.stage.monitor.counts
            text = f"{story.doing}: {counts['probes']:,} probes, {counts['calls']:,} shadows"
            if console.is_terminal:
                spinner.update(text=Text(text))
                live.refresh()
            else:
                console.print(f"{time.monotonic() - started:3.0f} s  {text}")

    with Live(spinner, console=console, auto_refresh=False, transient=True) as live:
        progress = asyncio.create_task(show_progress(live))
        try:
            async with aclosing(story.steps()) as steps:
                async for step in steps:
                    console.print(_row(step, time.monotonic() - started, console.width))
                    all_seen &= step.seen
        finally:
            progress.cancel()
    return all_seen


def _row(step: Scene, seconds: float, width: int) -> Text:
    style = _STYLES.get(step.title, "bold") if step.seen else "dim"
    lead = Text.assemble((f"{seconds:3.0f} s  ", "dim"), (f"{step.title:<14}", style))
    lines = textwrap.wrap(step.text, max(20, width - len(lead)), break_on_hyphens=False)
    return lead.append(("\n" + " " * len(lead)).join(lines))


def _invite(console: Console, stage: Stage) -> None:
    console.print("\nThe simulation is still running, with the gap in place. Ctrl-C ends it.")
    store = "--redis-url URL"  # its own may hold a password
    if not stage.settings.redis_url:
        store = f"--data-dir {shlex.quote(str(stage.folder))}"
    for name, value in (("Console", _console(stage)), ("Report", f"whoasks report {store}")):
        console.print(Text.assemble((f"  {name:<11}", "dim"), value), soft_wrap=True)
