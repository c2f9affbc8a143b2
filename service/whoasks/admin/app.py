"""The admin port's application."""

import asyncio

from fastapi import APIRouter, Depends, FastAPI
from fastapi.responses import JSONResponse, PlainTextResponse, Response

from whoasks.admin.access import Access
from whoasks.admin.documents import gaps_document
from whoasks.admin.metrics import Metrics
from whoasks.admin.view import View

_EXPOSITION = "text/plain; version=0.0.4; charset=utf-8"


def admin_app(view: View, metrics: Metrics, access: Access) -> FastAPI:
    app = FastAPI(title="whoasks", openapi_url=None)
    guarded = APIRouter(dependencies=[Depends(access)])

    @app.get("/healthz")
    async def healthz() -> Response:
        return PlainTextResponse("ok\n")

    @app.get("/readyz")
    async def readyz() -> Response:
        """Whether live calls are relayed. That never depends on the store."""
        return PlainTextResponse("ok\n") if view.ready else PlainTextResponse("draining\n", 503)

    @app.get("/metrics")
    async def scrape() -> Response:
        text = metrics.of_process() + await asyncio.to_thread(metrics.of_findings)
        return Response(text, media_type=_EXPOSITION)

    @guarded.get("/api/v1/gaps")
    def gaps() -> Response:
        snapshot = view.snapshot
        document = gaps_document(snapshot.findings, simulated=snapshot.terms.simulated)
        return JSONResponse(document | {"store_up": snapshot.store_up, "as_of": snapshot.time})

    app.include_router(guarded)
    return app
