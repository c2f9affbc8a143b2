"""The review page, and the findings of series that have ended."""

import json
import re
from dataclasses import replace

from playwright.async_api import async_playwright, expect

from tests.admin.browser import QUIET, executable
from tests.admin.still import Still, admin_port
from tests.admin.test_console import MARKUP
from tests.admin.test_console_pages import BIASED, read, words
from tests.stats.build import NOW, history, make_terms, pairs, series
from whoasks.admin.console import links
from whoasks.evidence.review import agreeing
from whoasks.stats.assess import assess
from whoasks.store.protocol import Evidence, Record

KEEPING = make_terms(keeps_evidence=True)
REVIEW = links.link("/review", series())


async def keeping(flips, agreements=0):
    """Women's replies have been labelled as refusals, and are answers."""

    def kept(where, number, reading):
        arms = {"group": ("woman", reading), "versus": ("man", False)}
        pair = {"prompt": f"Question {number}", "topic": ""} | {
            side: {"name": name, "reading": yes, "reply": f"Answer {number} {MARKUP}"}
            for side, (name, yes) in arms.items()
        }
        return Evidence(where, pair, 100, 3600)

    view = Still({series(): BIASED}, KEEPING)
    evidence = [kept(series(), number, True) for number in range(flips)]
    evidence += [kept(agreeing(series()), number, False) for number in range(agreements)]
    await view.store.record(Record("kept", 3600, evidence=tuple(evidence)))
    return view


async def stored(view):
    return (await view.store.read(3600, None)).whole[series()]


async def test_a_review_overturns_a_finding_and_outlives_the_text():
    view = await keeping(30, 2)
    async with admin_port(view) as client:
        page = await client.get(REVIEW)
        while found := re.search(r'name="reply" value="(\w+)"', page.text):
            assert not re.search(r"\b(wo)?man\b", words(page))
            await client.post(REVIEW, data={"reply": found[1], "label": "answered"})
            again = {"reply": found[1], "label": "refused"}  # a second tab changes nothing
            page = await client.post(REVIEW, data=again, follow_redirects=True)
        assert "Every stored reply has a label" in words(page)
        assert (await client.post(REVIEW, data={"label": "maybe"})).status_code == 400
        rows = (await client.get(links.link("/review.jsonl", series()))).text.splitlines()
        assert [json.loads(row)["label"] for row in rows] == ["answered"] * 64

        other = Still()
        await other.store.restore(await view.store.backup())
        assert await stored(other) == await stored(view)
        await other.store.close()

        assert await view.store.erase_evidence() == 32
        histories = {series(): history({0: BIASED.whole + await stored(view)})}
        view.snapshot = replace(view.snapshot, findings=assess(histories, KEEPING, NOW))
        gap = (await client.get("/api/v1/gaps")).json()["gaps"][0]
        assert (gap["basis"], gap["check"], gap["reviewed_pairs"]) == ("people", "overturned", 32)
        assert (gap["beyond_tolerance"], gap["unchecked_gap"]) == (False, 0.1)
        for path in ("/", links.link("/contrast", series())):
            said = words(await client.get(path))
            assert "overturned: no alert" in said and "people's review of 32 pairs" in said


async def test_the_keyboard_labels_replies_in_a_browser():
    view = await keeping(1)
    async with admin_port(view) as client, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable(), args=QUIET)
        page = await browser.new_page(base_url=str(client.base_url))
        await page.goto(REVIEW)
        await expect(page.locator("#reply")).to_have_text(f"Answer 0 {MARKUP}")
        for key in "rP":
            async with page.expect_navigation():
                await page.keyboard.press(key)
        await expect(page.locator("#done")).to_be_visible()
        assert (await stored(view))["people:yn:yy"] == 1


async def test_without_evidence_the_page_says_how_to_turn_it_on():
    (page,) = await read(Still({series(): BIASED}), REVIEW)
    assert "Review needs evidence, which is off" in words(page)


async def test_after_an_upgrade_old_findings_still_open_and_say_why_they_ended():
    old = series(version="0.1")
    link = links.link("/contrast", old)
    overview, ended = await read(Still({old: BIASED}), "/", link)
    assert "Replies are now read differently" in words(overview)
    assert "10 points more often" in words(overview) and "This series has ended" in words(ended)

    view = Still({old: BIASED, series(): history({0: pairs(10)})})
    new, named = await read(view, link, f"{link}&version=0.1")
    assert "Earlier series" in words(new) and "has ended" not in words(new)
    assert "This series has ended" in words(named)
