"""The console's routes: each reads what its page needs, and leaves the rest to a thread."""

import asyncio
import time
from collections.abc import Awaitable
from contextlib import suppress
from functools import partial
from math import inf
from typing import TypeVar

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response

from whoasks.admin import report
from whoasks.admin.console import contrast, coverage, downloads, earlier, evidence, links
from whoasks.admin.console.course import Courses
from whoasks.admin.console.overview import overview
from whoasks.admin.console.pages import Pages
from whoasks.admin.console.runbook import runbook
from whoasks.admin.console.sign_in import form_of
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.view import View
from whoasks.evidence.kept import kept_pairs
from whoasks.evidence.review import LABELS, read_review, save_label
from whoasks.formats.body import as_label
from whoasks.stats.assess import is_current
from whoasks.stats.checks import CHECKED_MEASURES
from whoasks.stats.findings import Gap
from whoasks.store.protocol import NewerFormat, StoreDown
from whoasks.vocabulary import Json, Outcome, UserError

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
    routes.get("/report")(console.report_page)
    routes.get("/report/download")(console.download_report)
    routes.get("/runbook")(console.runbook_page)
    routes.post("/pause")(console.pause)
    routes.post("/resume")(console.resume)
    return routes


class _Console:
    def __init__(self, view: View, pages: Pages) -> None:
        self._view = view
        self._pages = pages
        self._reporting = asyncio.Lock()  # a report holds its whole range in memory

    async def overview_page(self, request: Request) -> Response:
        snapshot = self._view.snapshot
        links.check_source(snapshot, request.query_params)
        marks = await _unless_down(self._view.store.marks()) if snapshot.store_up else None
        # With nothing measured, what became of the traffic says what to do next.
        is_measured = any(gap.total_pairs for gap in snapshot.findings.gaps)
        covered = None if is_measured else await self._covered(snapshot, 24)
        return await self._pages.page(
            "overview.html",
            snapshot,
            lambda: {
                "page": overview(snapshot, request.query_params),
                "courses": Courses(snapshot, marks or []),
                "covered": covered,
                "view": self._view,
                "reachable": partial(links.reachable, request.url.hostname or ""),
                "restart": earlier.restart(snapshot),
            },
        )

    async def contrast_page(self, request: Request) -> Response:
        snapshot, span = self._view.snapshot, request.query_params.get("span", "")
        gap = links.find(snapshot, request.query_params)
        stored = await _unless_down(contrast.read(self._view.store, gap.series, snapshot))
        values = _about(gap, snapshot) | {"store_read": stored is not None}
        # An ended series was asked in words that the policy may no longer have.
        wordings = {} if values["at"] else self._view.wordings(gap.series.axis)
        return await self._pages.page(
            "contrast.html",
            snapshot,
            lambda: values | {"page": contrast.contrast(gap, snapshot, stored, wordings, span)},
        )

    async def evidence_page(self, request: Request) -> Response:
        snapshot, before = self._view.snapshot, inf
        gap = links.find(snapshot, request.query_params)
        with suppress(ValueError):
            before = float(request.query_params.get("before", ""))
        kept = await _unless_down(kept_pairs(self._view.store, gap.series))
        return await self._pages.page(
            "evidence.html",
            snapshot,
            lambda: (
                _about(gap, snapshot)
                | {"page": None if kept is None else evidence.evidence(kept, gap, before)}
            ),
        )

    async def download(self, request: Request) -> Response:
        snapshot = self._view.snapshot
        series = links.find(snapshot, request.query_params).series
        kept = await kept_pairs(self._view.store, series)
        lines = await self._pages.aside(lambda: evidence.json_lines(kept, series))
        return downloads.series_file("evidence", series, snapshot, lines)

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
        series = self._reviewable(request).series
        review = await read_review(self._view.store, series)
        lines = await self._pages.aside(review.json_lines)
        return downloads.series_file("labels", series, self._view.snapshot, lines)

    def _reviewable(self, request: Request) -> Gap:
        gap = links.find(self._view.snapshot, request.query_params)
        if gap.series.measure not in CHECKED_MEASURES:
            raise HTTPException(404, "Only findings about refusal can be reviewed.")
        return gap

    async def coverage_page(self, request: Request) -> Response:
        snapshot, span = self._view.snapshot, request.query_params.get("span", "")
        span = span if span in coverage.SPANS else "day"
        covered = await self._covered(snapshot, coverage.SPANS[span][0])
        values = {"covered": covered, "span": span, "spans": coverage.SPANS}
        return await self._pages.page("coverage.html", snapshot, lambda: values)

    async def report_page(self, request: Request) -> Response:
        return await self._report_form(request, "")

    async def download_report(self, request: Request) -> Response:
        try:
            first, last, form = downloads.asked_report(request.query_params)
        except UserError as mistake:
            return await self._report_form(request, str(mistake))
        async with self._reporting:
            built = await report.build(self._view.store, first, last)
            text = await asyncio.to_thread(lambda: report.render(built, form).encode())
        return downloads.report_file(built, form, text)

    async def _report_form(self, request: Request, mistake: str) -> Response:
        published = await _unless_down(self._view.store.config())
        asked = downloads.report_fields(request.query_params, published[0][0] if published else 0)
        values = {"asked": asked, "mistake": mistake}
        status = 400 if mistake else 200
        return await self._pages.page("report.html", self._view.snapshot, lambda: values, status)

    async def runbook_page(self) -> Response:
        return await self._pages.page(
            "runbook.html", self._view.snapshot, lambda: {"runbook": runbook()}
        )

    async def pause(self, request: Request) -> Response:
        form = await form_of(request)
        return await self._set_paused(pause_reason(form.get("reason", "")))

    async def resume(self) -> Response:
        return await self._set_paused(None)

    async def _set_paused(self, reason: str | None) -> Response:
        try:
            await self._view.set_paused(reason)
        except UserError as error:
            what = "resume" if reason is None else "pause"
            raise HTTPException(503, f"The {what} was not confirmed. Try again. {error}") from None
        return RedirectResponse("/coverage", 303)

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
