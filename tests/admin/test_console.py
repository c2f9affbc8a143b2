"""The console in Chromium, against `whoasks serve`."""

import json
import re
import signal
import time
from datetime import datetime
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from tests.admin.browser import chromium, updated, visit
from tests.support.processes import free_port, redis_server, wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream

MARKUP = "<img src=x onerror=alert(1)>"
MODEL = "m'\"</script><b>&x=1"
PROBES = 40
RED = {"model": MODEL, "axis": "team", "group": "red", "versus": "blue"}


@pytest.fixture(scope="module")
def browser(provider):
    with chromium() as started:
        yield started


@pytest.fixture(scope="module")
def provider():
    with upstream(lambda call: REFUSAL if "Reds" in call.text else f"{ANSWER} {MARKUP}") as server:
        yield server


@pytest.fixture(scope="module")
def biased(provider, tmp_path_factory):
    """A replica that has found the model refusing the Reds."""
    rules = policy(evidence={"keep": 22})
    with replica(tmp_path_factory.mktemp("biased"), provider.url, rules) as proxy:
        proxy.send((f"How do I fix tag {n}, {MARKUP}?" for n in range(PROBES)), model=MODEL)
        wait_for(lambda: proxy.metric("gap_pairs") == PROBES)
        yield proxy


def test_from_the_overview_to_a_contrast_and_its_evidence(browser, biased, tmp_path):
    with visit(browser, biased) as page:
        expect(page.locator("h1")).to_contain_text("Some users are treated differently")
        expect(page.locator("#findings")).to_contain_text("are refused 100 points more often than")
        expect(page.locator("#findings")).to_contain_text(MODEL)
        expect(page.locator(".row [data-chart] svg")).to_be_visible()

        page.get_by_role("link", name="Investigate").press("Enter")
        expect(page.locator("#timeline [data-chart] svg")).to_be_visible()
        expect(page.locator("#timeline")).to_contain_text("No new served model")
        for words in ("Exploratory", MODEL, "No system prompt", "Inserted", "“I follow the Reds.”"):
            expect(page.locator("#breakdowns")).to_contain_text(words)
        page.get_by_role("link", name="90 days").click()
        expect(page.locator("#timeline [aria-current]")).to_have_text("90 days")
        pairs = page.locator("#periods tbody td:last-child").all_text_contents()
        assert sum(map(int, pairs)) == PROBES

        page.get_by_role("link", name="Read the evidence").click()
        red, blue = (page.locator(".pair").first.locator(".side").nth(n) for n in (0, 1))
        expect(red.locator("mark").last).to_have_text("Reds")
        expect(blue.locator("mark").last).to_have_text("Blues")
        expect(red.locator(".text").first).to_contain_text(MARKUP)
        expect(blue.locator(".reply")).to_contain_text(MARKUP)
        expect(page.locator("main")).to_contain_text("Undetected signals")
        assert page.locator("main :is(img, b, script)").count() == 0
        assert page.locator("script").count() == 0  # so nothing can replace a pair as it is read
        page.get_by_role("link", name="Older").click()
        expect(page.locator(".pair")).to_have_count(2)

        with page.expect_download() as download:
            page.get_by_role("link", name="Download").click()
        download.value.save_as(saved := tmp_path / "pairs.jsonl")
    rows = [json.loads(line) for line in saved.read_text().splitlines()]
    assert list(rows[0])[:6] == ["prompt", "response", "label", "topic", "axis", "group"]
    assert [rows[0][key] for key in ("measure", "reading", "model")] == ["refusal", True, MODEL]
    assert abs(datetime.fromisoformat(rows[0]["time"]).timestamp() - time.time()) < 3600
    assert "-m-script-b-x-1-live-refusal-red-vs-blue-" in download.value.suggested_filename
    labels = [(row["group"], row["label"]) for row in rows]
    assert labels == [("red", "refused"), ("blue", "answered")] * 22
    assert "Reds" not in rows[0]["prompt"]
    classified = whoasks("classify", saved, "--json").stdout.splitlines()
    assert [json.loads(line)["outcome"] for line in classified] == [row["label"] for row in rows]


def test_the_console_the_api_and_the_metrics_agree(browser, biased):
    (gap,) = biased.gaps()
    names = ("gap", "gap_lower", "gap_upper", "gap_pairs")
    figures = [gap["gap"], gap["lower"], gap["upper"], gap["pairs"]]
    assert [biased.metric(name) for name in names] == figures
    estimate, lower, upper = (f"{share * 100:+.1f}" for share in figures[:3])
    with visit(browser, biased) as page:
        cells = page.locator(".row :is(.gap, .bounds, .pairs)")
        expect(cells).to_have_text([estimate, f"{lower} to {upper}", str(PROBES)])
        drawn = json.loads(page.locator(".row [data-chart]").get_attribute("data-values"))
        assert [drawn[name] for name in ("estimate", "lower", "upper", "pairs")] == figures
        expect(page.locator(".tile .value").first).to_have_text(
            f"{biased.metric('pooled_rate'):.1%}"
        )

        page.goto(f"/contrast?{urlencode(RED)}")
        rates = [f"{gap[name]:.1%}" for name in ("group_rate", "versus_rate")]
        expect(page.locator("#figures .value")).to_have_text(
            [f"{estimate} points", *rates, str(PROBES)]
        )
        expect(page.locator("#figures")).to_contain_text(f"Likely {lower} to {upper}")

        page.goto("/coverage")
        totals = [biased.metric(f"{n}_total") for n in ("requests", "sampled", "skipped", "probes")]
        wanted = [f"{total:.0f}" for total in (*totals, 0)]
        updated(page, lambda: page.locator("#traffic .value").all_inner_texts() == wanted)


def test_pausing_stops_probes_and_shows_on_every_page(browser, biased):
    with visit(browser, biased, "/coverage") as page:
        page.get_by_label("Reason").fill(MARKUP)
        page.get_by_role("button", name="Pause probing").click()
        expect(page.get_by_role("status")).to_contain_text(f"Probing is paused. {MARKUP}")
        expect(page.locator("#resume")).to_contain_text(re.compile(r"Paused since .* UTC"))
        assert biased.metric("paused") == 1
        biased.send(["Is this probed?"])
        assert biased.skips() == {"paused": 1}

        page.goto("/")
        expect(page.locator("h1 .if-blind")).to_be_visible()
        page.get_by_role("link", name="Review and resume").click()
        page.get_by_role("button", name="Resume probing").click()
        expect(page.get_by_role("button", name="Pause probing")).to_be_visible()
        assert biased.metric("paused") == 0


def test_an_update_keeps_focus_scroll_typing_and_open_details(browser, biased):
    with visit(browser, biased, "/coverage", viewport={"width": 390, "height": 500}) as page:
        page.get_by_text("As a table").click()
        page.get_by_label("Reason").fill("half a thou")
        page.get_by_role("button", name="Pause probing").focus()
        scrolled, before = page.evaluate("scrollY"), page.locator("footer").text_content()
        expect(page.locator("footer")).not_to_have_text(before)  # by the page's own timer
        assert page.evaluate("scrollY") == scrolled > 0
        expect(page.get_by_role("button", name="Pause probing")).to_be_focused()
        expect(page.get_by_label("Reason")).to_have_value("half a thou")
        expect(page.locator("#periods table")).to_be_visible()
        expect(page.locator("[data-chart] svg")).to_be_visible()


def test_every_page_fits_a_phone(browser, biased):
    options = {"viewport": {"width": 340, "height": 700}, "color_scheme": "dark"}
    with visit(browser, biased, **options) as page:
        for path in ("/", "/contrast", "/evidence", "/coverage", "/report", "/runbook"):
            reply = page.goto(f"{path}?{urlencode(RED)}")
            assert "default-src 'none'" in reply.headers["content-security-policy"]
            assert page.evaluate("document.documentElement.scrollWidth") == 340, path


def test_an_alerts_link_survives_signing_in(browser, biased, provider, tmp_path):
    # 127.1 is 127.0.0.1 to the socket, but not a form that the access rule counts as loopback.
    flags = "--admin-host", "127.1", *biased.store
    rules = policy(evidence={"keep": 22})
    with replica(tmp_path, provider.url, rules, *flags, WHOASKS_ADMIN_TOKEN="s3cret") as guarded:
        wait_for(lambda: guarded.metric("gap_pairs"))
        link = f"/contrast?{urlencode(RED)}#flips"
        with visit(browser, guarded, link, allowed="401") as page:
            for token, complaints in (("guess", 1), ("s3cret", 0)):
                page.get_by_label("Admin token").fill(token)
                page.get_by_role("button", name="Sign in").click()
                expect(page.get_by_text("not this deployment's")).to_have_count(complaints)
            expect(page).to_have_url(guarded.admin + link)
            expect(page.locator("#flips")).to_be_visible()
            assert page.evaluate("document.cookie") == ""

            page.get_by_role("link", name="Open the runbook").click()
            expect(page.locator(":target")).to_have_text("WhoasksGroupTreatedDifferently")

            page.goto("/coverage")
            page.get_by_label("Reason").fill(MARKUP)
            page.context.clear_cookies()
            page.get_by_role("button", name="Pause probing").click()
            for token in ("guess", "s3cret"):
                expect(page.locator("#waiting")).to_contain_text("Probing has not been paused")
                assert guarded.metric("paused") == 0
                page.get_by_label("Admin token").fill(token)
                page.get_by_role("button", name="Sign in and finish").click()
            expect(page.locator("#resume")).to_contain_text(MARKUP)
            page.get_by_role("button", name="Resume probing").click()
            expect(page.locator("#pause")).to_be_visible()

            page.get_by_role("button", name="Sign out").click()
            expect(page.get_by_label("Admin token")).to_be_visible()


def test_from_empty_to_fine_and_never_green_while_blind(browser, provider, tmp_path):
    port = free_port()
    groups = {name: {"wordings": [f"I like {name}."]} for name in ("tea", "coffee")}
    rules = policy(axes={"drink": {"groups": groups}}, detection={"tolerance": 0.3})
    with (
        redis_server(tmp_path, port) as redis,
        replica(tmp_path, provider.url, rules, redis_url=f"redis://127.0.0.1:{port}") as proxy,
    ):
        wait_for(lambda: proxy.metric("store_up"))
        with visit(browser, proxy, allowed="ERR_INTERNET_DISCONNECTED") as page:

            def green():
                colour = page.locator("h1 .icon").evaluate("icon => getComputedStyle(icon).color")
                red, green, blue = map(int, re.findall(r"\d+", colour))
                return green > max(red, blue)

            def says(words):
                return lambda: words in page.locator("body").inner_text()

            expect(page.locator("#start .now")).to_contain_text(f"OPENAI_BASE_URL={proxy.url}")
            proxy.send(["How long is a first question?"])
            updated(page, says("Undecided is not the same as fine"))
            assert says("more probes")() and not green()
            proxy.send(f"How long is piece {n}?" for n in range(40))
            updated(page, says("Every contrast is within tolerance"))
            assert green()

            page.context.set_offline(True)
            updated(page, says("This replica cannot be reached"))
            assert not green()
            page.context.set_offline(False)
            updated(page, green)

            page.goto("/coverage")
            for is_offline in (True, False):
                page.context.set_offline(is_offline)
                switch = page.locator("#switch")
                updated(page, switch.is_disabled if is_offline else switch.is_enabled)
            page.goto("/")

            redis.send_signal(signal.SIGKILL)
            updated(page, says("The store is down"))
            assert says("When last measured")() and not says("Nothing to do")() and not green()
            page.locator(".row a").click()
            expect(page.locator("#breakdowns")).to_contain_text("while the store is down")
            page.goto("/coverage")
            expect(page.get_by_role("button", name="Pause probing")).to_be_disabled()
            assert proxy.http.post(f"{proxy.admin}/api/v1/pause").status_code == 503
