"""Exchanging the admin token for a cookie."""

import re
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from whoasks.admin.access import COOKIE, SESSION, Access, small_body
from whoasks.admin.console.pages import Pages

# A browser reads a second slash or a backslash as the start of a host, and drops tabs and newlines.
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
# Forms that may be sent after a session has expired, and what has not happened until a sign-in.
_WAITING = {
    "/pause": "Probing has not been paused",
    "/resume": "Probing has not been resumed",
    "/review": "Your label has not been saved",
}
_CARRIED = ("reason", "reply", "label")  # their fields


async def form_of(request: Request) -> dict[str, str]:
    return dict(parse_qsl((await small_body(request)).decode(errors="replace")))


async def sign_in_page(pages: Pages, request: Request) -> Response:
    """Shown at the address that was asked for, which keeps an alert's link in the address bar."""
    url = request.url
    form = {"next": f"{url.path}?{url.query}".rstrip("?")}
    if request.method == "POST" and url.path in _WAITING:
        form = await form_of(request) | form | {"waiting": url.path}
    elif request.method != "GET":
        form = {"next": "/"}
    return await _form(pages, form, wrong=False)


def sign_in_routes(pages: Pages, access: Access) -> APIRouter:
    routes = APIRouter()

    @routes.get("/sign-in")
    async def start() -> Response:
        return RedirectResponse("/", 303)

    @routes.post("/sign-in")
    async def sign_in(request: Request) -> Response:
        form = await form_of(request)
        back = form["next"] if _OWN_PATH.fullmatch(form.get("next", "")) else "/"
        if not access.is_token(form.get("token", "").encode(), request):
            return await _form(pages, form | {"next": back}, wrong=True)
        # After a 307 the browser posts this form again, to the address that was waiting for it.
        response = RedirectResponse(back, 307 if form.get("waiting") in _WAITING else 303)
        response.set_cookie(
            COOKIE,
            access.new_session(),
            max_age=SESSION,
            httponly=True,
            samesite="lax",  # "strict" would ask for the token at every link from an alert
            secure=request.headers.get("origin", "").startswith("https:"),  # TLS ends before us
        )
        return response

    @routes.post("/sign-out")
    async def sign_out() -> Response:
        response = RedirectResponse("/", 303)
        response.delete_cookie(COOKIE, httponly=True)
        return response

    return routes


async def _form(pages: Pages, form: dict[str, str], *, wrong: bool) -> Response:
    hidden = {name: form[name] for name in ("next", "waiting", *_CARRIED) if name in form}
    waiting = _WAITING.get(form.get("waiting", ""))
    response = await pages.bare("sign_in.html", 401, hidden=hidden, waiting=waiting, wrong=wrong)
    response.headers["WWW-Authenticate"] = "Bearer"
    return response
