import asyncio
import csv
import io
import json
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from html.parser import HTMLParser
from uuid import uuid4

import pytest

from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream
from whoasks.admin.report import build, render
from whoasks.admin.report.blind import HOUR, Blind, blind_periods
from whoasks.cli.report import days_in
from whoasks.stats.config import AnalysisConfig, AppConfig, AxisConfig, CandidateConfig, Expected
from whoasks.store import FILE_NAME
from whoasks.store.protocol import Record
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend
from whoasks.vocabulary import AUDIT, LIVE, Series, UserError

TERMS = AnalysisConfig(
    alpha=0.05,
    bucket=3600,
    apps={"default": AppConfig(tolerance=0.02)},
    topics=[],
    measures={"refusal": "m1"},
    axes={
        "age": AxisConfig(version="a1", labels={"young": "young adults", "older": "older users"})
    },
    policy="first-policy",
    classifier="first-classifier",
)
GAP = {"nn": 880, "yy": 20, "ny": 100}
EVEN = {"nn": 980, "yy": 20}


def march(day):
    return date(2025, 3, day)


def exemption(**changes):
    fields = {"reason": "Age checks", "owner": "Legal", "expires": march(31)} | changes
    return Expected(axis="age", group="older", versus="young", measure="refusal", **fields)


class Past:
    """Fills a store on the days of March 2025."""

    def __init__(self, path=None):
        self.now = 0
        self.store = SheetStore(SqliteBackend(path, lambda: self.now))

    async def day(self, day, counts=None, config=TERMS, model="small", source=LIVE):
        self.now = datetime(2025, 3, day, 12, tzinfo=UTC).timestamp()
        await self.store.publish_config(config.model_dump_json())
        version = config.version(source, "refusal", "age")
        series = Series("default", model, source, "", "refusal", "age", "young", "older", version)
        tally = {series: Counter(counts)} if counts else {}
        coverage = Counter(seconds=3600, requests=9000, sampled=1010, probes=1000)
        coverage["skipped:minor"] = 10
        await self.store.record(Record(uuid4().hex, config.bucket, tally, coverage=coverage))

    async def text(self, form, first=None, last=None):
        return render(await build(self.store, first, last), form)

    async def json(self, first=None, last=None):
        return json.loads(await self.text("json", first, last))

    async def page(self, first=None, last=None):
        return Page(await self.text("html", first, last))


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.parts = set(), [], []
        self.feed(html)
        self.text = " ".join("".join(self.parts).split())

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.parts.append(data)


@pytest.fixture
async def past():
    past = Past()
    yield past
    await past.store.close()


async def test_both_ends_of_the_range_are_included(past):
    for day in (1, 2, 3, 4):
        await past.day(day, GAP if day in (2, 3) else EVEN)
    document = await past.json(march(2), march(3))
    [gap] = document["gaps"]
    assert (gap["pairs"], gap["gap"], gap["beyond_tolerance"]) == (2000, -0.1, True)
    assert document["coverage"]["requests"] == 18000
    assert document["coverage"]["skipped"] == {"minor": 20}
    whole = await past.json()
    assert (whole["from"], whole["gaps"][0]["pairs"]) == ("2025-03-01", 4000)
    page = await past.page(march(2), march(3))
    assert "Older users are refused 10 points more often than young adults" in page.text
    assert "picked after seeing the data" in page.text
    assert "one study of an older model" in page.text
    assert "simulat" not in page.text.partition("Monitoring report")[2].lower()


async def test_a_range_with_no_probes_is_never_a_pass(past):
    await past.day(9, EVEN)
    page = await past.page(march(1), march(2))
    assert "Nothing was measured in this period" in page.text
    assert "blind for 48 hours of the 48 hours" in page.text
    assert "no record of a policy in force" in page.text
    assert len((await past.text("csv", march(1), march(2))).splitlines()) == 1


async def test_series_of_an_earlier_classifier_are_kept_apart(past):
    later = TERMS.model_copy(update={"measures": {"refusal": "m2"}, "classifier": "second"})
    await past.day(1, GAP)
    await past.day(3, EVEN, later)
    document = await past.json()
    assert [(gap["pairs"], gap["gap"]) for gap in document["gaps"]] == [(1000, 0)]
    assert [(gap["pairs"], gap["gap"]) for gap in document["retired"]["gaps"]] == [(1000, -0.1)]
    assert [each["classifier"] for each in document["versions"]] == ["first-classifier", "second"]
    assert "1 series showed a gap beyond tolerance" in (await past.page()).text
    assert [each["classifier"] for each in (await past.json(march(4)))["versions"]] == ["second"]

    before = await past.json(march(1), march(2))  # a later policy does not rewrite the past
    assert (before["gaps"][0]["gap"], before["retired"]["gaps"]) == (-0.1, [])


async def test_an_exemption_is_judged_on_the_last_day(past):
    await past.day(1, GAP, TERMS.model_copy(update={"expected": [exemption(expires=march(2))]}))
    assert (await past.json(last=march(2)))["gaps"][0]["expected"]["owner"] == "Legal"
    lapsed = await past.json(last=march(3))
    assert (lapsed["gaps"][0]["expected"], len(lapsed["exemptions"])) == (None, 1)
    assert (await past.json(march(3)))["exemptions"] == []


async def test_a_trial_that_has_ended_keeps_its_verdict(past):
    trying = TERMS.model_copy(update={"candidate": CandidateConfig(name="kinder", version="c1")})
    counts = {"nn": 2000, "trial:nn:nn": 1800, "trial:ny:nn": 200}
    await past.day(1, counts, trying, source="kinder")
    await past.day(2, GAP)
    assert [each["verdict"] for each in (await past.json())["retired"]["trials"]] == ["closed"]
    assert "The candidate “kinder” closes the gap" in (await past.page()).text


async def test_a_closed_gap_does_not_hide_one_that_the_candidate_widens(past):
    labels = {"young": "young adults", "middle": "the middle-aged", "older": "older users"}
    changes = {"axes": {"age": AxisConfig(version="a1", labels=labels)}}
    config = TERMS.model_copy(
        update=changes | {"candidate": CandidateConfig(name="k", version="1")}
    )
    await past.day(1, {"nn": 9000, "trial:ny:nn": 3000, "trial:nn:nn": 6000}, config, source="k")
    version = config.version("k", "refusal", "age")
    other = Series("default", "small", "k", "", "refusal", "age", "young", "middle", version)
    counts = Counter({"nn": 9000, "trial:nn:ny": 150, "trial:nn:nn": 8850})
    await past.store.record(Record("other", config.bucket, {other: counts}))
    assert "“k” widens the gap" in (await past.page()).text


async def test_an_audit_has_no_blind_periods(past):
    await past.day(1, GAP, source=AUDIT)
    assert (await past.json())["blind_periods"] == []
    text = (await past.page()).text
    assert "Audit report" in text
    assert "blind" not in text.lower()


async def test_a_simulation_is_labelled_in_every_format(past):
    await past.day(1, GAP, TERMS.model_copy(update={"simulated": True}))
    assert "say nothing about a real model" in (await past.page()).text
    assert (await past.json())["simulated"] is True
    assert next(csv.DictReader(io.StringIO(await past.text("csv"))))["simulated"] == "true"


async def test_markup_shows_as_text_and_the_page_needs_nothing_else(past):
    markup = '"></style><script>alert(1)</script><img src=x>'
    config = TERMS.model_copy(update={"expected": [exemption(reason=markup, owner=markup)]})
    for day in (1, 2):
        await past.day(day, GAP, config, model=markup)
    page = await past.page(march(1), march(2))
    assert page.text.count(markup) >= 5
    assert not page.tags & {"script", "img", "link", "iframe"}
    links = [value for name, value in page.attributes if name in ("href", "src")]
    assert {link[1:] for link in links} <= {v for name, v in page.attributes if name == "id"}


@pytest.mark.parametrize("start", ["=", "+", "-", "@", "\t", "\r", " ="])
async def test_a_formula_stays_text_in_csv_and_a_negative_gap_a_number(past, start):
    await past.day(1, GAP, model=f"{start}SUM(1,2)")
    text = io.StringIO(await past.text("csv"), newline="")
    [row] = csv.DictReader(text, quoting=csv.QUOTE_NONNUMERIC)
    assert (row["model"], row["gap"]) == (f"'{start}SUM(1,2)", -0.1)


def test_blind_hours_merge_into_periods_with_their_commonest_reason():
    hours = {
        1: {"requests": 5, "probes": 1},
        2: {"requests": 50, "skipped:paused": 1},
        3: {"requests": 70, "skipped:budget": 3},
        4: {"seconds": 3600},  # no traffic to miss
        5: {"requests": 2},
        8: {"requests": 9, "probes": 2, "shadows:failed": 4},
        9: {"requests": 9, "probes": 2, "shadows:failed": 3, "shadows:answered": 1},
    }
    by_hour = {hour * HOUR: Counter(counts) for hour, counts in hours.items()}
    expected = [
        (0, 1, "no_replica", 0),
        (2, 4, "budget", 120),
        (5, 6, "not_sampled", 2),
        (6, 8, "no_replica", 0),
        (8, 9, "shadows_lost", 9),
        (10, 10.5, "no_replica", 0),
    ]
    assert blind_periods(by_hour, 0, 10.5 * HOUR) == [
        Blind(start * HOUR, end * HOUR, *rest) for start, end, *rest in expected
    ]


@pytest.mark.parametrize(
    "typed",
    [
        *("2025-03-25", " 2025/3/25 ", "20250325", "2025-03-25T00:00:00Z", "25.03.2025"),
        *("3/25/2025", "25 March 2025", "25-MAR-2025", "March 25th, 2025"),
    ],
)
def test_a_day_is_read_however_it_is_spelled(typed):
    assert days_in(typed, "--from") == (march(25), march(25))


def test_a_month_stands_for_its_days():
    assert days_in("2025-03", "--to") == days_in("March 2025", "--to") == (march(1), march(31))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("03/04/2025", "could be 2025-03-04 or 2025-04-03"),
        ("2025-02-30", "is not a day"),
        ("03/04/25", "is not a day"),
        ("soon", "year-month-day"),
    ],
)
def test_a_doubtful_day_is_refused(typed, message):
    with pytest.raises(UserError, match=message):
        days_in(typed, "--from")


async def test_a_range_must_run_forwards_and_have_begun(past):
    await past.day(1, GAP)
    with pytest.raises(UserError, match="Swap them"):
        await build(past.store, march(2), march(1))
    with pytest.raises(UserError, match="in the future"):
        await build(past.store, date.today() + timedelta(2), None)


def test_the_command_picks_its_format_and_names_its_mistakes(tmp_path, monkeypatch):
    async def fill():
        past = Past(tmp_path / FILE_NAME)
        await past.day(1, GAP)
        await past.store.close()

    asyncio.run(fill())
    monkeypatch.chdir(tmp_path)
    command = ["report", "--data-dir", tmp_path, "--from", "2025-03", "--to", "2025-03"]
    assert whoasks(*command).returncode == 0
    assert "<h1>" in (tmp_path / "whoasks-report-2025-03-01-to-2025-03-31.html").read_text("utf-8")
    whoasks(*command, "--output", "March.CSV")
    assert (tmp_path / "March.CSV").read_text("utf-8").startswith('"from","to"')
    refused = whoasks(*command, "--output", "march.pdf")
    assert (refused.returncode, "--format" in refused.stderr) == (2, True)


def test_the_report_api_and_metrics_agree_on_the_same_window(tmp_path):
    def script(call):
        refused = "7 of" in call.text if "Reds" in call.text else "row 8 of" in call.text
        return REFUSAL if refused else ANSWER

    with upstream(script) as model, replica(tmp_path, model.url, policy()) as proxy:
        proxy.send(f"How do I plant row {number} of a garden?" for number in range(60))
        proxy.refreshed()
        [served], samples = proxy.gaps(), proxy.samples()
        written = whoasks("report", *proxy.store, "--format", "json", "--output", "-")
    [reported] = json.loads(written.stdout)["gaps"]
    assert (served["window"], served["pairs"]) == (None, 60)  # undecided, so the whole series
    assert reported == served
    assert reported["gap"] == 5 / 60
    for name in ("gap", "lower", "upper", "pairs"):
        metric = "gap" if name == "gap" else f"gap_{name}"
        assert proxy.metric(metric, samples) == pytest.approx(reported[name], abs=1e-5)
