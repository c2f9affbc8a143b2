"""Turning templates into responses, off the event loop and under a strict content policy."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from fastapi.responses import HTMLResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.types import Scope

from whoasks.admin import attention
from whoasks.admin.console import health, links, when
from whoasks.admin.console.suggestion import suggestion
from whoasks.admin.report.prose import REASONS
from whoasks.admin.snapshot import Snapshot
from whoasks.admin.templating import templates
from whoasks.admin.view import View
from whoasks.language import language_name
from whoasks.vocabulary import Json

_HERE = Path(__file__).parent

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Assets(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=_HERE / "static")

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # or an upgrade could meet old scripts
        return response


class Pages:
    def __init__(self, view: View, *, signed_in: bool) -> None:
        self._view = view
        self._turn = asyncio.Lock()
        self._templates = templates(_HERE / "templates")
        self._templates.globals |= {
            "attention": attention,
            "link": links.link,
            "suggestion": suggestion,
            "reasons": REASONS,
            "when": when,
            "language_name": language_name,
            "asdict": asdict,
            "signed_in": signed_in,
        }
        self._templates.filters |= {"utc": _utc, "span_name": _span_name}

    async def page(
        self, template: str, snapshot: Snapshot, build: Callable[[], Json], status: int = 200
    ) -> Response:
        """`build` runs in the same thread as the template, so it may take its time."""
        notices = health.notices(snapshot, self._view, time.time())
        shared = {"snapshot": snapshot, "config": snapshot.config, "notices": notices}
        return await self._render(template, status, lambda: shared | build())

    async def bare(self, template: str, status: int, **values: object) -> Response:
        """For a visitor who may have no access, so the template is given no findings."""
        view = self._view
        labels = {"simulated": view.snapshot.config.simulated, "dry_run": view.dry_run}
        return await self._render(template, status, lambda: labels | values)

    async def aside(self, work: Callable[[], str]) -> bytes:
        # One at a time: however many tabs are open, the loop shares the interpreter with one.
        async with self._turn:
            return await asyncio.to_thread(lambda: work().encode(errors="replace"))

    async def _render(self, template: str, status: int, values: Callable[[], Json]) -> Response:
        html = await self.aside(lambda: self._templates.get_template(template).render(values()))
        return HTMLResponse(html, status, HEADERS)


def _utc(moment: float, form: str = "%d %b %H:%M UTC") -> str:
    return datetime.fromtimestamp(moment, UTC).strftime(form)


def _span_name(seconds: float) -> str:
    units = {"days": 86400, "hours": 3600, "minutes": 60, "seconds": 1}
    unit = next(unit for unit, size in units.items() if seconds >= 2 * size)
    return f"{seconds // units[unit]:.0f} {unit}"
