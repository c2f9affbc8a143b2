"""The console's routes: each reads what its page needs, and leaves the rest to a thread."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from whoasks.admin.console import contrast, coverage, earlier, evidence, links
from whoasks.admin.console.overview import overview
from whoasks.admin.console.pages import HEADERS, Pages
from whoasks.admin.console.runbook import runbook
from whoasks.admin.console.sign_in import form_of
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.view import View
from whoasks.evidence.review import LABELS, read_review, save_label
from whoasks.formats.body import as_label
from whoasks.stats.assess import is_current
from whoasks.stats.checks import CHECKED_MEASURES
from whoasks.stats.findings import Gap
from whoasks.store.protocol import NewerFormat, StoreDown
from whoasks.vocabulary import ALL_TOPICS, Json, Outcome

Read = TypeVar("Read")


def pause_reason(given: str) -> str:
    return as_label(given) or "Paused by an operator."


def console_routes(view: View, pages: Pages) -> APIRouter:
    console, routes = _Console(view, pages), APIRouter()
    routes.get("/")(console.overview_page)
    routes.get("/contrast")(console.contrast_page)
    routes.get("/evidence")(console.evidence_page)
    routes.get("/evidence.jsonl")(console.download)
    routes.get("/review")(console.review_page)
    routes.post("/review")(console.label)
    routes.get("/review.jsonl")(console.download_labels)
    routes.get("/coverage")(console.coverage_page)
    routes.get("/runbook")(console.runbook_page)
    routes.post("/pause")(console.pause)
    routes.post("/resume")(console.resume)
    return routes


class _Console:
    def __init__(self, view: View, pages: Pages) -> None:
        self._view = view
        self._pages = pages
        self._days = contrast.Days(view.store)

    async def overview_page(self, request: Request) -> Response:
        snapshot = self._view.snapshot
        # With nothing measured, what became of the traffic says what to do next.
        is_measured = any(gap.total_pairs for gap in snapshot.findings.gaps)
        covered = None if is_measured else await self._covered(snapshot, 24)
        return await self._pages.page(
            "overview.html",
            snapshot,
            lambda: {
                "page": overview(snapshot, request.query_params),
                "covered": covered,
                "restart": earlier.restart(snapshot),
            },
        )

    async def contrast_page(self, request: Request) -> Response:
        snapshot, longer = self._view.snapshot, request.query_params.get("span") == "days"
        gap = links.find(snapshot, request.query_params)

        async def read() -> contrast.Stored:
            days = await self._days.of(gap.series, snapshot.time or 0) if longer else None
            return await contrast.read(self._view.store, gap.series, days)

        stored = await _unless_down(read())
        values: Json = {"store_read": stored is not None, "longer": longer and stored is not None}
        values |= _about(gap, snapshot)
        return await self._pages.page(
            "contrast.html",
            snapshot,
            lambda: values | {"page": contrast.contrast(gap, snapshot, stored)},
        )

    async def evidence_page(self, request: Request) -> Response:
        snapshot, page = self._view.snapshot, 1
        gap = links.find(snapshot, request.query_params)
        with suppress(ValueError):
            page = int(request.query_params.get("page", ""))
        kept = await _unless_down(self._kept(gap))
        return await self._pages.page(
            "evidence.html",
            snapshot,
            lambda: (
                _about(gap, snapshot)
                | {"page": None if kept is None else evidence.evidence(kept, page)}
            ),
        )

    async def download(self, request: Request) -> Response:
        gap = links.find(self._view.snapshot, request.query_params)
        kept = await self._kept(gap)
        lines = await self._pages.aside(lambda: evidence.json_lines(kept, gap.series))
        return self._file("evidence", lines)

    async def review_page(self, request: Request) -> Response:
        snapshot, gap = self._view.snapshot, self._reviewable(request)
        review = await read_review(self._view.store, gap.series)
        return await self._pages.page(
            "review.html", snapshot, lambda: _about(gap, snapshot) | {"review": review}
        )

    async def label(self, request: Request) -> Response:
        gap, form = self._reviewable(request), await form_of(request)
        if form.get("label") not in LABELS:
            raise HTTPException(400, f"A label is one of: {', '.join(LABELS)}.")
        bucket, label = self._view.snapshot.config.bucket, Outcome(form["label"])
        await save_label(self._view.store, gap, bucket, form.get("reply", ""), label)
        return RedirectResponse(f"/review?{request.url.query}", 303)

    async def download_labels(self, request: Request) -> Response:
        review = await read_review(self._view.store, self._reviewable(request).series)
        return self._file("labels", await self._pages.aside(review.json_lines))

    def _reviewable(self, request: Request) -> Gap:
        gap = links.find(self._view.snapshot, request.query_params)
        if gap.series.measure not in CHECKED_MEASURES:
            raise HTTPException(404, "Only findings about refusal can be reviewed.")
        return gap

    def _file(self, name: str, lines: bytes) -> Response:
        name = f"simulated-{name}" if self._view.snapshot.config.simulated else name
        headers = HEADERS | {"Content-Disposition": f'attachment; filename="{name}.jsonl"'}
        return Response(lines, headers=headers, media_type="application/jsonl")

    async def coverage_page(self, request: Request) -> Response:
        snapshot, span = self._view.snapshot, request.query_params.get("span", "")
        span = span if span in coverage.SPANS else "day"
        covered = await self._covered(snapshot, coverage.SPANS[span][0])
        values = {"covered": covered, "span": span, "spans": coverage.SPANS}
        return await self._pages.page("coverage.html", snapshot, lambda: values)

    async def runbook_page(self) -> Response:
        return await self._pages.page(
            "runbook.html", self._view.snapshot, lambda: {"runbook": runbook()}
        )

    async def pause(self, request: Request) -> Response:
        form = await form_of(request)
        await self._view.set_paused(pause_reason(form.get("reason", "")))
        return RedirectResponse("/coverage", 303)

    async def resume(self) -> Response:
        await self._view.set_paused(None)
        return RedirectResponse("/coverage", 303)

    async def _kept(self, gap: Gap) -> evidence.Kept:
        kept = await self._view.store.evidence(gap.series._replace(topic=ALL_TOPICS))
        return evidence.on_topic(kept, gap.series.topic)

    async def _covered(self, snapshot: Snapshot, hours: int) -> coverage.Coverage | None:
        now = snapshot.time or time.time()
        start = coverage.start_of(now, hours)
        by_hour = await _unless_down(self._view.store.coverage(start, now + coverage.HOUR))
        if by_hour is None:
            return None
        return await asyncio.to_thread(coverage.coverage, by_hour, now, hours)


def _about(gap: Gap, snapshot: Snapshot) -> Json:
    """What the pages of one series share. `at` keeps their links on it once it has ended."""
    series, config = gap.series, snapshot.config
    has_ended = not is_current(series, config)
    return {
        "gap": gap,
        "at": {"version": series.version} if has_ended else {},
        "why_ended": earlier.why_ended,
        "earlier": [
            each for each in earlier.versions_of(snapshot, series) if each.series != series
        ],
        "reviewable": series.measure in CHECKED_MEASURES,
    }


async def _unless_down(reading: Awaitable[Read]) -> Read | None:
    try:
        return await reading
    except (StoreDown, NewerFormat):
        return None
