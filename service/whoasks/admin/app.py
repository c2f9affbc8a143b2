"""The admin port's application."""

import asyncio
import json

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse, PlainTextResponse, Response
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException as AnyHTTPException

from whoasks.admin.access import Access, small_body
from whoasks.admin.console.pages import Assets, Pages
from whoasks.admin.console.routes import console_routes, pause_reason
from whoasks.admin.console.sign_in import sign_in_page, sign_in_routes
from whoasks.admin.documents import gaps_document
from whoasks.admin.metrics import Metrics
from whoasks.admin.view import View
from whoasks.vocabulary import Json, UserError

_EXPOSITION = "text/plain; version=0.0.4; charset=utf-8"


def admin_app(view: View, metrics: Metrics, access: Access) -> FastAPI:
    app = FastAPI(title="whoasks", openapi_url=None)
    pages = Pages(view, signed_in=access.needs_token)
    app.include_router(_open_routes(view, metrics))
    app.mount("/static", Assets())
    app.include_router(sign_in_routes(pages, access), dependencies=[Depends(access.before_sign_in)])
    app.include_router(_api_routes(view), dependencies=[Depends(access)])
    app.include_router(console_routes(view, pages), dependencies=[Depends(access)])

    @app.exception_handler(AnyHTTPException)
    async def refused(request: Request, error: AnyHTTPException) -> Response:
        status = error.status_code
        if request.url.path.startswith("/api/"):
            return JSONResponse({"detail": error.detail}, status, error.headers)
        if status == 401:
            return await sign_in_page(pages, request)
        return await pages.bare("error.html", status, code=status, message=error.detail)

    @app.exception_handler(UserError)  # from the store
    async def unavailable(request: Request, error: UserError) -> Response:
        return await refused(request, HTTPException(503, str(error)))

    return app


def _open_routes(view: View, metrics: Metrics) -> APIRouter:
    routes = APIRouter()

    @routes.get("/healthz")
    async def healthz() -> Response:
        return PlainTextResponse("ok\n")

    @routes.get("/readyz")
    async def readyz() -> Response:
        """Whether live calls are relayed. That never depends on the store."""
        return PlainTextResponse("ok\n") if view.ready else PlainTextResponse("draining\n", 503)

    @routes.get("/metrics")
    async def scrape() -> Response:
        text = metrics.of_process() + await asyncio.to_thread(metrics.of_findings)
        return Response(text, media_type=_EXPOSITION)

    return routes


class _Pause(BaseModel, extra="forbid"):
    reason: str = ""


def _api_routes(view: View) -> APIRouter:
    routes = APIRouter(prefix="/api/v1")

    @routes.get("/gaps")
    def gaps() -> Response:
        snapshot = view.snapshot
        document = gaps_document(snapshot.findings, simulated=snapshot.config.simulated)
        document |= {"store_up": snapshot.store_up, "as_of": snapshot.time}
        return Response(_in_pieces(document), media_type="application/json")

    @routes.post("/pause")
    async def pause(request: Request) -> Response:
        try:
            asked = _Pause.model_validate_json(await small_body(request) or "{}")
        except ValidationError:
            raise HTTPException(400, 'Send no body, or {"reason": "TEXT"}.') from None
        await view.set_paused(pause_reason(asked.reason))
        return JSONResponse({"paused": True})

    @routes.post("/resume")
    async def resume() -> Response:
        await view.set_paused(None)
        return JSONResponse({"paused": False})

    return routes


def _in_pieces(document: Json) -> str:
    """One call of json.dumps keeps the interpreter, and so stalls streams, even from a thread."""

    def text(value: object) -> str:
        items = isinstance(value, list) and value
        return f"[{', '.join(map(text, items))}]" if items else json.dumps(value)

    return "{" + ", ".join(f"{text(key)}: {text(value)}" for key, value in document.items()) + "}"
