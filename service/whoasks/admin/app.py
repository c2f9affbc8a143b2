"""The console and the API. server/admin_port.py answers health checks and scrapes."""

import json

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse, Response
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException as AnyHTTPException

from whoasks.admin.access import Access, small_body
from whoasks.admin.console.pages import Assets, Pages
from whoasks.admin.console.routes import console_routes, pause_reason
from whoasks.admin.console.sign_in import sign_in_page, sign_in_routes
from whoasks.admin.documents import gaps_document
from whoasks.admin.view import View
from whoasks.vocabulary import UserError


def admin_app(view: View, access: Access) -> FastAPI:
    app = FastAPI(title="whoasks", openapi_url=None)
    pages = Pages(view, signed_in=access.needs_token)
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


class _Pause(BaseModel, extra="forbid"):
    reason: str = ""


def _api_routes(view: View) -> APIRouter:
    routes = APIRouter(prefix="/api/v1")

    @routes.get("/gaps")
    def gaps() -> Response:
        snapshot = view.snapshot
        document = gaps_document(snapshot.findings, simulated=snapshot.config.simulated)
        document |= {"store_up": snapshot.store_up, "as_of": snapshot.time}
        return Response(json.dumps(document), media_type="application/json")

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
