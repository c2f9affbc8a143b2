"""Chromium on the console."""

import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.processes import program, wait_for

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET += ["--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=60_000)  # only stops a hang


def executable():
    """The headless shell is the same engine without the browser's windows, which are costly."""
    return shutil.which("chromium-headless-shell") or program("chromium")


@contextmanager
def chromium():
    """Start upstreams first: none can once Playwright runs an event loop in this thread."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable(), args=QUIET)


@contextmanager
def visit(browser, proxy, path="/", allowed=None, **options):
    """Fails on any console message but those that match `allowed`, and on outside requests."""
    problems, requests = [], []
    with browser.new_context(base_url=proxy.admin, **options) as context:
        context.set_default_timeout(60_000)
        page = context.new_page()
        page.on("console", lambda message: problems.append(message.text))
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on("dialog", lambda dialog: problems.append(dialog.message))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path)
        yield page
    assert [each for each in problems if not (allowed and re.search(allowed, each))] == []
    assert [url for url in requests if not url.startswith(proxy.admin)] == []


def updated(page, condition):
    """Hurries the page's updates, as returning to its tab does, until `condition` holds."""
    returned = "void document.dispatchEvent(new Event('visibilitychange'))"
    wait_for(lambda: page.evaluate(returned) or condition(), 60, 0.2)
