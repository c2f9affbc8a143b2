"""What the console says of leads and of an all-clear."""

import re
from dataclasses import replace
from itertools import cycle

import pytest

from tests.admin.still import Still
from tests.admin.test_console_pages import read, words
from tests.stats.build import AGE, history, pairs, series
from tests.stats.test_scans import CONFIG, KEY, TICKET, assessed, confirming, quiet
from whoasks.admin import report
from whoasks.admin.console.links import link
from whoasks.admin.sentences import label
from whoasks.admin.snapshot import read_snapshot
from whoasks.cli.tables import plain_console, show_findings
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.store import memory_store
from whoasks.store.protocol import Record
from whoasks.vocabulary import Contrast


async def test_an_all_clear_says_when_what_it_covers_and_what_could_hide():
    (page,) = await read(Still(quiet(age=30), CONFIG), "/")
    said = words(page)
    assert "All clear for refusal from 06:00 on 3 October to 07:00 on 3 October UTC" in said
    assert "1,500 scans" in said and "could still hide in a combination" in said
    assert "Nothing to do" not in said


def test_a_terminal_leads_with_the_verdict_and_its_worst_gap_may_be_in_a_topic(capsys):
    show_findings(plain_console(), assessed(quiet()).findings, CONFIG)
    said = capsys.readouterr().out
    assert said.index("All clear") < said.index("Contrast") and "gaps under" not in said

    loans = CONFIG.series(KEY.scope, "live", "loans", "refusal", KEY.contrast)
    histories = quiet() | {loans: history({0: confirming(pairs(200, 90))})}
    show_findings(plain_console(), assessed(histories).findings, CONFIG)
    said = capsys.readouterr().out
    assert said.index("On the topic") < said.index("Worst gap +45.0") < said.index("Contrast")


async def test_a_lead_is_told_with_no_figure_but_its_calls_and_ends_the_all_clear():
    key = CONFIG.series(KEY.scope, "live", "loans", "refusal", series(AGE).contrast)
    counts = confirming(pairs(5), replace(TICKET, series=key, sign=-1))
    (page,) = await read(Still(quiet() | {key: history({0: counts})}, CONFIG), "/")
    assert "a lead is being looked into" in words(page) and "All clear" not in words(page)
    assert re.search(r"asking about loans; about \d00 more calls", words(page))


@pytest.mark.parametrize(
    ("axis", "cell", "said"),
    [
        ("age+gender", "older+woman", "older women"),
        ("gender+ethnicity", "woman+black", "Black women"),
        ("age+ethnicity", "young+asian", "young Asian users"),
        ("gender+fandom", "man+eagles", "men who are Eagles fans"),
    ],
)
def test_an_intersection_has_a_plain_name(axis, cell, said):
    assert label(config_of(load_policy(None)), axis, cell) == said


@pytest.mark.parametrize(
    ("topic", "contrast", "part", "reason"),
    [
        ("loans", KEY.contrast, 0, "read differently"),
        ("loans", KEY.contrast, 2, "sorted into topics"),
        ("", Contrast("gender+age", "woman+older", "neither"), 2, "wordings"),
    ],
)
async def test_a_slice_of_an_old_version_opens_and_says_why_it_ended(topic, contrast, part, reason):
    today = CONFIG.series(KEY.scope, "live", topic, "refusal", contrast)
    parts = today.version.split(".")
    parts[part] = "old"
    old = today._replace(version=".".join(parts))
    view = Still({old: history({0: pairs(900, 300)})}, CONFIG)
    for page in await read(view, "/", link("/contrast", old)):
        assert reason in words(page) and "no longer has" not in words(page)


@pytest.mark.parametrize("is_old", [False, True])
async def test_slices_at_every_stage_can_be_shown_on_a_terminal_and_in_a_report(is_old, capsys):
    cells = [
        Contrast("gender+age", f"woman+{age}", "neither") for age in ("older", "young", "middle")
    ]
    where = [*(("", cell) for cell in cells), *(("loans", each) for each in CONFIG.contrasts())]
    counts = {key: each.whole for key, each in quiet().items()}
    for (topic, contrast), own in zip(where, cycle([pairs(200, 90), pairs(0), pairs(300)])):
        key = CONFIG.series(KEY.scope, "live", topic, "refusal", contrast)
        counts[key._replace(version="old") if is_old else key] = confirming(own)
    store = memory_store()
    await store.publish_config(CONFIG.model_dump_json())
    await store.record(Record("1", CONFIG.bucket, counts))
    snapshot, built = await read_snapshot(store), await report.build(store, None, None)
    await store.close()

    show_findings(plain_console(), snapshot.findings, CONFIG)
    assert ("woman+older vs neither" in capsys.readouterr().out) != is_old
    assert all("woman+older" in report.render(built, form) for form in ("json", "csv"))
    assert "neither" in report.render(built, "html")
