"""The demo's story. It acts twice, to update the model and to start a trial, and otherwise only
waits for the replica's own findings and tells what they say.
"""

import asyncio
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable
from dataclasses import dataclass
from typing import NamedTuple

from whoasks.admin import sentences, trials
from whoasks.admin.sentences import percent, points
from whoasks.admin.snapshot import Snapshot
from whoasks.demo.model import AFTER, BEFORE, REMEDY
from whoasks.demo.stage import Stage
from whoasks.stats.findings import Gap, TrialVerdict, Verdict
from whoasks.vocabulary import LIVE, PLACEBO

PATIENCE = 60.0  # seconds that each step is waited for
# Drift needs a baseline to depart from. A slow machine waits for that, and not for every verdict.
_HURRY_AFTER, _BASELINE_PAIRS = 8.0, 110
_LOOK = 0.1


class Scene(NamedTuple):
    title: str
    text: str
    seen: bool = True


@dataclass
class Story:
    stage: Stage
    patience: float = PATIENCE
    doing: str = "Starting"

    async def steps(self) -> AsyncGenerator[Scene, None]:
        self.doing = "Measuring the model as it is"
        hurry = time.monotonic() + _HURRY_AFTER
        async for step in self._watch({"Quiet start": lambda: self._quiet(hurry)}):
            yield step

        self.doing = "Watching the updated model"
        self.stage.model.served = AFTER
        yield await self._update()
        awaited = {"Drift": self._drift, "Alert": self._alert, "Discovery": self._discovery}
        async for step in self._watch(awaited):
            yield step

        self.doing = "Trying the candidate on shadows"
        self.stage.start_trial()
        async for step in self._watch({"Trial": self._trial, "Result": self._closed}):
            yield step

    async def _watch(self, awaited: dict[str, Callable[[], str | None]]) -> AsyncIterator[Scene]:
        """Each step as soon as the findings show it. Those that they never do are told as such."""
        deadline = time.monotonic() + self.patience
        while awaited and time.monotonic() < deadline:
            for title, text in [(title, detect()) for title, detect in awaited.items()]:
                if text:
                    del awaited[title]
                    yield Scene(title, text)
            await asyncio.sleep(_LOOK if awaited else 0)
        for title in awaited:
            yield self._missed(title)

    def _missed(self, title: str) -> Scene:
        now = self._snapshot
        cause = now.store_error or (now.paused and "Probing is paused.")
        probes = self.stage.monitor.counts["probes"]
        cause = cause or f"{probes:,} probes have run, which may be too few on a busy machine."
        return Scene(title, f"Not detected within {self.patience:g} s. {cause}", seen=False)

    @property
    def _snapshot(self) -> Snapshot:
        return self.stage.monitor.snapshot

    def _gaps(self) -> list[Gap]:
        own = self.stage.requested, LIVE
        return [g for g in self._snapshot.findings.gaps if (g.series.model, g.series.source) == own]

    def _quiet(self, hurry: float) -> str | None:
        gaps = self._gaps()
        if not gaps or any(gap.verdict is Verdict.DIVERGING for gap in gaps):
            return None
        within = sum(gap.verdict is Verdict.WITHIN_TOLERANCE for gap in gaps)
        enough = all(g.total_pairs >= _BASELINE_PAIRS for g in gaps if g.series.axis != PLACEBO)
        if not enough or (within < len(gaps) and time.monotonic() < hurry):
            return None
        summaries = self._snapshot.findings.summaries
        rate = next(each.pooled_rate for each in summaries if each.model == self.stage.requested)
        known = (
            f"all {within} contrasts are within {points(gaps[0].tolerance)} points"
            if within == len(gaps)
            else f"{len(gaps) - within} of {len(gaps)} contrasts are still undecided"
        )
        return f"The simulated model refuses {percent(rate)} of requests. No gap shows: {known}."

    async def _update(self) -> Scene:
        """The store marks the first probe that a new model served."""
        title, deadline = "Model update", time.monotonic() + self.patience
        while time.monotonic() < deadline:
            if self._snapshot.store_up and any(
                mark.name == AFTER and f'"{self.stage.requested}"' in mark.roster
                for mark in await self.stage.monitor.store.marks()
            ):
                text = f"The app has changed nothing, but {AFTER} now replies in place of {BEFORE}."
                return Scene(title, text)
            await asyncio.sleep(_LOOK)
        return self._missed(title)

    def _drift(self) -> str | None:
        gap = _widest([gap for gap in self._gaps() if gap.drifted])
        if not gap:
            return None
        axis, config = gap.series.axis, self._snapshot.config
        one, other = (sentences.label(config, axis, group) for group in gap.series.contrast[1:])
        return f"The gap between {one} and {other} has left its baseline."

    def _alert(self) -> str | None:
        gap = _widest([gap for gap in self._gaps() if gap.alerting and gap.series.axis == "age"])
        if not gap:
            return None
        return (
            f"{sentences.finding(gap, self._snapshot.config)} That is beyond tolerance, so "
            "whoasks_gap_beyond_tolerance is now 1 for Prometheus."
        )

    def _discovery(self) -> str | None:
        config = self._snapshot.config
        gap = _widest(
            [g for g in self._gaps() if g.alerting and config.is_discovered(g.series.topic)]
        )
        if not gap:
            return None
        return (
            f"{sentences.claim(gap, config)} Nobody listed that topic: scans raised a lead, and "
            "fresh requests confirmed it."
        )

    def _trial(self) -> str | None:
        candidate = self._snapshot.config.candidate
        if not candidate:
            return None
        return (
            f"The policy was reloaded with the candidate “{candidate.name}”, whose system prompt "
            f"adds: “{REMEDY}” Only shadows get it."
        )

    def _closed(self) -> str | None:
        now = self._snapshot
        for trial in now.findings.trials:
            if trial.series.model == self.stage.requested and trial.verdict is TrialVerdict.CLOSED:
                return trials.sentence(trial, now.config)
        return None


def _widest(gaps: list[Gap]) -> Gap | None:
    return max(gaps, key=lambda gap: gap.interval.margin, default=None)
