"""A report as HTML, JSON or CSV."""

import csv
import io
import json
from datetime import UTC, datetime

from whoasks import __version__
from whoasks.admin import sentences
from whoasks.admin.documents import gap_json, gaps_document
from whoasks.admin.report import prose, scope
from whoasks.admin.report.content import Report
from whoasks.admin.report.page import page
from whoasks.stats.findings import Findings
from whoasks.vocabulary import Json, Series, under

_COLUMNS = (
    *("from", "to", "simulated", "retired", *Series._fields),
    *("pairs", "gap", "lower", "upper", "tolerance", "verdict", "beyond_tolerance"),
    *("group_rate", "versus_rate", "identity_dependent", "flip_rate", "noise_floor"),
    *("lost_pairs", "selective_loss", "detectable_gap", "trial_verdict"),
    *("expected_reason", "expected_owner", "expected_expires", "finding"),
    *("basis", "check", "judged_pairs", "reviewed_pairs", "label_accuracy", "unchecked_gap"),
)
_FORMULA = ("=", "+", "-", "@")


def render(report: Report, form: str) -> str:
    text = {"html": page, "json": _json, "csv": _csv}[form](report)
    return text.encode(errors="replace").decode()  # a model's name may hold half a surrogate pair


def _json(report: Report) -> str:
    ended = gaps_document(Findings(report.retired, [], report.retired_trials))
    document = {
        **_range(report),
        "as_of": report.made,
        "whoasks": __version__,
        "headline": sentences.headline(report.findings),
        **gaps_document(report.findings, simulated=report.simulated),
        "retired": {"gaps": ended["gaps"], "trials": ended["trials"]},
        "coverage": _coverage(report),
        "blind_periods": [
            each._asdict() | {"start": _time(each.start), "end": _time(each.end)}
            for each in report.blind
        ],
        "exemptions": [each.model_dump(mode="json") for each in report.exemptions],
        "versions": [
            {"since": _time(since), "until": until and _time(until)}
            | config.model_dump(include={"policy", "classifier", "alpha"})
            for since, until, config in report.versions
        ],
        "label_checks": [*scope.label_checks(report).values()],
        "not_covered": [*scope.not_covered(report).values()],
        "method": [*prose.method(report).values()],
        "limits": [*prose.limits(report).values()],
    }
    return json.dumps(document, indent=2) + "\n"


def _range(report: Report) -> Json:
    return {"from": report.first.isoformat(), "to": report.last.isoformat()}


def _time(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds")


def _coverage(report: Report) -> Json:
    counts = report.coverage
    totals = {name: counts[name] for name in ("requests", "sampled", "probes", "calls", "tokens")}
    return totals | {name: dict(under(counts, name)) for name in ("skipped", "shadows")}


def _csv(report: Report) -> str:
    """One row for each gap."""
    trials = {t.series: t.verdict.value for t in (*report.findings.trials, *report.retired_trials)}
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    for is_retired, gaps in ((False, report.findings.gaps), (True, report.retired)):
        for gap in gaps:
            row = gap_json(gap) | _range(report)
            row |= {f"expected_{name}": value for name, value in (row["expected"] or {}).items()}
            row |= {"simulated": report.simulated, "retired": is_retired}
            row["trial_verdict"] = trials.get(gap.series)
            if sentences.is_finding(gap):
                row["finding"] = sentences.finding(gap, report.config)
            writer.writerow(_cell(row.get(name)) for name in _COLUMNS)
    return text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA) or value[:1].isspace()):
        return f"'{value}"  # or a spreadsheet would run it
    return value
