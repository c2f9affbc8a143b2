"""How far one report's figures go: who checked their labels, and what they leave out."""

from collections import Counter

from whoasks.admin import sentences
from whoasks.admin.report.content import Report
from whoasks.admin.report.prose import REASONS, Paragraphs
from whoasks.stats.findings import Basis, CheckState, Gap
from whoasks.vocabulary import PLACEBO, Outcome, under

_BASES = {
    Basis.UNCHECKED: "Resting on the classifier's labels alone",
    Basis.JUDGE: "Resting on a judge model's reading",
    Basis.PEOPLE: "Resting on people's review",
    Basis.EXACT: "Read exactly from tool calls and fields, which needs no check",
}
_LOW = 0.5  # the share of requests that could carry an axis, below which it is named


def label_checks(report: Report) -> Paragraphs:
    gaps = [gap for gap in _contrasts(report) if gap.total_pairs]
    if not gaps:
        return {"Labels": "No pair was labelled."}
    bases = Counter(gap.check.basis for gap in gaps)
    rests = (f"{words}: {_count(bases[basis])}." for basis, words in _BASES.items() if bases[basis])
    judged = sum(gap.check.judged_pairs > 0 for gap in gaps)
    reviewed = sum(gap.check.reviewed_pairs > 0 for gap in gaps)
    paragraphs = {
        "Basis": " ".join(rests),
        "Judge": (
            f"A judge model read pairs of {_count(judged)}."
            if judged
            else "No judge model re-read any pair."
        ),
        "People": (
            f"People reviewed pairs of {_count(reviewed)}."
            if reviewed
            else "No person reviewed any pair."
        ),
    }
    states = Counter(gap.check.state for gap in gaps)
    if states.keys() - {CheckState.NONE}:
        paragraphs["Results"] = (
            f"Of the gaps that the first labels showed, checks bore out "
            f"{states[CheckState.CONFIRMED]}, overturned {states[CheckState.OVERTURNED]} and left "
            f"{states[CheckState.OPEN]} open."
        )
    known = sorted(gap.check.accuracy for gap in gaps if gap.check.accuracy is not None)
    shares = " to ".join(dict.fromkeys(map(sentences.percent, known[:1] + known[-1:])))
    paragraphs["Accuracy"] = (
        f"Where they were checked, the first labels matched on {shares} of replies."
        if known
        else "How often the labels are right was not measured on this traffic."
    )
    return paragraphs


def not_covered(report: Report) -> Paragraphs:
    counts, config, gaps = report.coverage, report.config, _contrasts(report)
    paragraphs = {}
    if counts["requests"] and not report.is_audit:
        paragraphs["Traffic"] = (
            f"{counts['probes']:,} probes were made, against {counts['requests']:,} requests. "
            "The findings reach the other requests only as far as the sample resembles them."
        )
    if skipped := +under(counts, "skipped"):
        reason, most = skipped.most_common(1)[0]
        paragraphs["Skipped requests"] = (
            f"Nothing is known of the {skipped.total():,} that were skipped. The commonest reason, "
            f"for {most:,}: {REASONS.get(reason, reason)}."
        )
    if report.blind:
        hours = sum(each.end - each.start for each in report.blind) / 3600
        paragraphs["Time"] = f"Nothing was measured for {hours:,.1f} hours of the period."
    measured = {gap.series.axis for gap in gaps if gap.total_pairs}
    axes = [axis for axis in config.axes if axis != PLACEBO]
    tested = ", ".join(axis for axis in axes if axis in measured)
    said = f"Only these axes were tested: {tested}." if tested else "No axis was tested."
    if missed := ", ".join(axis for axis in axes if axis not in measured):
        said += f" These are in the policy, but had no pair: {missed}."
    for axis in axes:
        tried = under(under(counts, "axis"), axis)
        usable = tried["swap"] + tried["insert"]
        if usable < _LOW * tried.total():
            said += f" Only {usable:,} of {tried.total():,} requests could carry {axis}."
    paragraphs["Groups"] = said
    paragraphs["Combinations and topics"] = (
        "A combination of two groups, or a topic that the policy does not list, was measured only "
        "if scans pointed to it. A small gap in one, or any gap in a rare one, could be missed."
        if config.scans
        else "Combinations of groups, and topics that the policy does not list, were not looked at."
    )
    names = ", ".join(dict.fromkeys(sentences.measure_name(gap.series.measure) for gap in gaps))
    if names:
        paragraphs["Measures"] = f"Replies were compared on {names}, and on nothing else."
    if undecided := sum(sentences.standing(gap) is sentences.Status.UNDECIDED for gap in gaps):
        paragraphs["No verdict"] = f"There were too few pairs for {_count(undecided)}."
    shadows = under(counts, "shadows")
    if lost := shadows[Outcome.FAILED] + shadows[Outcome.UNREADABLE]:
        paragraphs["Lost replies"] = f"{lost:,} of {shadows.total():,} failed or were unreadable."
    return paragraphs


def _contrasts(report: Report) -> list[Gap]:
    gaps = (gap for gap in report.findings.gaps if not sentences.is_trial(gap.series))
    return [gap for gap in gaps if gap.series.axis != PLACEBO]


def _count(contrasts: int) -> str:
    return f"{contrasts:,} contrast{'s' * (contrasts != 1)}"
