"""The admin port's access rule, on a real socket.

Every server here listens on loopback. To test the rule for other addresses, Access is told one.
"""

import time

import httpx
import pytest

from tests.admin.still import Still, admin_port
from whoasks.admin.access import COOKIE, Access

TOKEN = "correct-horse-é"
BEARER = {"Authorization": f"Bearer {TOKEN}".encode()}
PAGES = ["/", "/contrast", "/evidence", "/evidence.jsonl", "/coverage", "/runbook"]
WRITES = ["/pause", "/resume", "/api/v1/pause", "/api/v1/resume"]


def admin(host="0.0.0.0", token=TOKEN):
    return admin_port(Still(), host, token)


@pytest.mark.parametrize("token", [None, TOKEN])
async def test_loopback_needs_no_login_but_must_be_named(token):
    async with admin("127.0.0.1", token) as client:
        for path in ("/", "/api/v1/gaps"):
            for host in ("localhost", "LOCALHOST:9464", "127.0.0.1:1", "[::1]:9464", "[::1]"):
                assert (await client.get(path, headers={"Host": host})).status_code == 200
            for host in ("site.example", "localhost.example:9464", "127.0.0.1.example", "a@[::1]"):
                assert (await client.get(path, headers={"Host": host})).status_code == 403


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://site.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
async def test_cross_site_writes_change_nothing(host, headers):
    async with admin(host) as client:
        await client.post("/sign-in", data={"token": TOKEN})
        for path in (*WRITES, "/sign-in", "/sign-out"):
            assert (await client.post(path, headers=headers)).status_code == 403
            assert await client.paused() is None
        own = {"Origin": str(client.base_url).rstrip("/")}
        assert (await client.post("/pause", headers=own)).status_code == 303
        assert await client.paused()


async def test_without_a_token_other_addresses_stay_off_and_say_so():
    async with admin(token=None) as client:
        replies = [await client.get(path) for path in (*PAGES, "/api/v1/gaps")]
        replies += [await client.post(path, data={"token": ""}) for path in (*WRITES, "/sign-in")]
        for reply in replies:
            assert reply.status_code == 403
            assert "Set WHOASKS_ADMIN_TOKEN" in reply.text


async def test_other_addresses_need_the_token():
    async with admin() as client:
        for given in ("", "Bearer", "Bearer wrong", f"Basic {TOKEN}", f"Bearer {TOKEN}x"):
            headers = {"Authorization": given.encode(), "Host": "localhost"}
            replies = [await client.get(path, headers=headers) for path in (*PAGES, "/api/v1/gaps")]
            replies += [await client.post(path, headers=headers) for path in WRITES]
            assert {reply.status_code for reply in replies} == {401}
        assert await client.paused() is None
        assert (await client.get("/api/v1/gaps", headers=BEARER)).json()["gaps"] == []


async def test_a_session_is_not_the_token_and_works_on_every_replica():
    async with admin() as one, admin() as other, admin(token="rotated") as rotated:
        assert "set-cookie" not in (await one.post("/sign-in", data={"token": "wrong"})).headers
        reply = await one.post("/sign-in", data={"token": f"{TOKEN}\n"})
        cookie = reply.headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "horse" not in cookie
        headers = {"Cookie": cookie.partition(";")[0]}
        assert (await other.get("/", headers=headers)).status_code == 200
        assert (await rotated.get("/", headers=headers)).status_code == 401


@pytest.mark.parametrize("way", ["bearer", "form", "cookie"])
async def test_guessing_is_limited_and_an_operator_at_the_same_address_stays_in(way):
    def attempt(token):
        if way == "form":
            return guesser.post("/sign-in", data={"token": token})
        if way == "bearer":
            return guesser.get("/", headers={"Authorization": f"Bearer {token}".encode()})
        forged = Access("0.0.0.0", token).session(int(time.time()) + 600)
        return guesser.get("/", headers={"Cookie": f"{COOKIE}={forged}"})

    async with admin() as operator, httpx.AsyncClient(verify=False, trust_env=False) as guesser:
        guesser.base_url = operator.base_url
        await operator.post("/sign-in", data={"token": TOKEN}, headers={"Connection": "close"})
        statuses = [(await attempt(f"guess-{n}")).status_code for n in range(15)]
        assert statuses[:10] == [401] * 10 and statuses[-1] == 429
        right = await attempt(TOKEN)
        assert right.status_code == 429 and "Try again in" in right.text
        assert (await operator.get("/")).status_code == 200


async def test_the_cookie_is_secure_behind_tls():
    async with admin() as client:
        headers = {"Origin": "https://console.example", "Host": "console.example"}
        reply = await client.post("/sign-in", data={"token": TOKEN}, headers=headers)
        assert "Secure" in reply.headers["set-cookie"]


async def test_an_expired_or_altered_session_is_refused():
    now = int(time.time())
    expired = Access("0.0.0.0", TOKEN).session(now - 1)
    extended = f"{now + 600}.{expired.partition('.')[2]}"
    async with admin() as client:
        for value in (expired, extended, TOKEN, "", "9" * 5000, "9" * 500, f"{now + 600}.é"):
            reply = await client.get("/", headers={"Cookie": f"{COOKIE}={value}".encode()})
            assert reply.status_code == 401


async def test_sign_in_returns_only_to_this_console():
    elsewhere = ["//site.example", "/\\site.example", "https://site.example", "/\t/site.example"]
    own = "/contrast?model=a%2Fb&topic="
    async with admin() as client:
        for back, location in {own: own, **dict.fromkeys(elsewhere, "/")}.items():
            reply = await client.post("/sign-in", data={"token": TOKEN, "next": back})
            assert reply.headers["location"] == location


async def test_the_api_pauses_and_resumes():
    async with admin("127.0.0.1") as client:
        assert (await client.post("/api/v1/pause")).json() == {"paused": True}
        assert await client.paused() == "Paused by an operator."
        await client.post("/api/v1/pause", json={"reason": "Rollout\x1b[2J"})
        assert await client.paused() == "Rollout?[2J"
        assert (await client.post("/api/v1/resume")).json() == {"paused": False}
        for body, status in ((b"[", 400), (b'{"why": "x"}', 400), (b" " * 20_000, 413)):
            assert (await client.post("/api/v1/pause", content=body)).status_code == status
        assert await client.paused() is None
