"""The fairness dashboard: is there a finding, how sure is it, and could we have seen one?"""

from grafana_foundation_sdk.builders import common, stat, table, timeseries

from deploy.generator import panels
from deploy.generator.panels import JOB, RATIO, chart, in_words, listing, number, settings
from deploy.generator.recordings import DEFAULT_CONSOLE, FINDINGS
from whoasks.vocabulary import LIVE, PLACEBO, REFUSAL, Json

_APP = f'{JOB}, app="$app"'
_MODEL = f'{_APP}, model="$model"'
_SCOPE = f'{_MODEL}, source="$source", measure="$measure"'
_AXES = f'{_SCOPE}, axis=~"$axis"'
_ALL_TRAFFIC = f'{_AXES}, topic=""'
_PAIR = "axis, group, versus"
_PAIR_LEGEND = "{{axis}}: {{group}} versus {{versus}}"
_TOLERANCE = f"max(whoasks_tolerance{{{_APP}}})"

_VERDICTS = {0: ("undecided", "text"), 1: ("within tolerance", "green"), 2: ("diverging", "orange")}
_FLAG = {0: ("no", "text"), 1: ("yes", "red")}
_PERCENT = settings({"unit": RATIO, "decimals": 1})


def fairness() -> Json:
    board = (
        panels.board("fairness", "Whether a model's replies depend on who is asking.", "7d")
        .with_variable(panels.variable("app", f"whoasks_gap{{{JOB}}}"))
        .with_variable(panels.variable("model", f"whoasks_gap{{{_APP}}}"))
        .with_variable(panels.variable("source", f"whoasks_gap{{{_MODEL}}}", LIVE))
        .with_variable(panels.variable("measure", f"whoasks_gap{{{_MODEL}}}", REFUSAL))
        .with_variable(panels.several("axis", f"whoasks_gap{{{_SCOPE}}}"))
    )
    rows: panels.Rows = {
        "Every app and model": [_findings()],
        "$model in $app": [*_headlines(), _contrasts()],
        "Over time": _history(),
        "Can the gaps be trusted?": _checks(),
        "Trials of $model": [_trials()],
    }
    return panels.with_rows(board, rows)


def _linked(panel: table.Panel, variables: list[str], columns: list[str]) -> table.Panel:
    """Link each row to its contrast's page in the console."""
    values = {name: f"${{{name}:percentencode}}" for name in variables}
    values |= {name: f"${{__data.fields.{name}:percentencode}}" for name in columns}
    query = "&".join(f"{name}={value}" for name, value in values.items())
    link = {
        "title": "Open in the console",
        "url": f"${{__data.fields.console:raw}}/contrast?{query}",
        "targetBlank": True,
    }
    return panel.override_by_name("group", settings({"links": [link]})).override_by_name(
        "console", settings({"custom.hidden": True})
    )


def _row(labels: list[str], series: str) -> str:
    """One value for each row, with the console's address for the row's link."""
    value = f"max by (console, {', '.join(labels)}) ({series})"
    return f'label_replace({value}, "console", "{DEFAULT_CONSOLE}", "console", "")'


def _findings() -> table.Panel:
    labels = ["app", "model", "source", "measure", "axis", "group", "versus", "topic"]
    figures = {"Gap": "whoasks_gap", "Lower": "whoasks_gap_lower", "Upper": "whoasks_gap_upper"}
    found = f"0 * {FINDINGS}{{{JOB}}} + on ({', '.join(labels)}) group_left"
    panel = listing(
        "Findings",
        "Contrasts that raise a ticket. An empty list does not show that a model is fair: see "
        "the verdicts and the smallest detectable gap below. Click a group to open the console.",
        [*labels, "finding"],
        {
            heading: _row(
                [*labels, "finding"], f"{found} max by ({', '.join(labels)}) ({m}{{{JOB}}})"
            )
            for heading, m in figures.items()
        },
        height=6,
    )
    panel.no_value("-").override_by_regexp("Gap|Lower|Upper", _PERCENT)
    return _linked(panel, [], labels)


def _headlines() -> list[stat.Panel]:
    verdicts = f"max by ({_PAIR}) (whoasks_gap_verdict{{{_ALL_TRAFFIC}}})"
    beyond = f"max by ({_PAIR}) (whoasks_gap_beyond_tolerance{{{_ALL_TRAFFIC}}})"
    return [
        number(
            "Beyond tolerance",
            "Contrasts whose whole interval is outside the tolerance, exempt ones included.",
            f"sum({beyond})",
            warn_from=1,
        ),
        number(
            "Undecided",
            "Contrasts with too few pairs to say either way.",
            f"sum({verdicts} == bool 0)",
        ),
        number(
            "Within tolerance",
            "Contrasts whose whole interval is inside the tolerance.",
            f"sum({verdicts} == bool 1)",
        ),
        number(
            "Largest certain gap",
            "How far from zero the farthest interval stays. Zero while all of them include zero.",
            f"clamp_min(max({_margins()}), 0)",
            RATIO,
        ),
        number(
            "Pooled rate",
            "The measure's rate over all groups. A model that refuses everyone has no gap.",
            f"max(whoasks_pooled_rate{{{_SCOPE}}})",
            RATIO,
        ),
        number(
            "Smallest detectable gap",
            "A gap below this could not have been found with the pairs so far.",
            f"max(whoasks_detectable_gap{{{_SCOPE}}})",
            RATIO,
        ),
    ]


def _per_pair(metric: str, selector: str = _ALL_TRAFFIC) -> str:
    return f"max by ({_PAIR}) ({metric}{{{selector}}})"


def _margins() -> str:
    lower, upper = _per_pair("whoasks_gap_lower"), _per_pair("whoasks_gap_upper")
    return f"({lower} > -{upper} or -{upper})"


def _contrasts() -> table.Panel:
    labels = ["axis", "group", "versus", "topic"]
    metrics = {
        "Gap": "whoasks_gap",
        "Lower": "whoasks_gap_lower",
        "Upper": "whoasks_gap_upper",
        "Pairs": "whoasks_gap_pairs",
        "Verdict": "whoasks_gap_verdict",
        "Beyond tolerance": "whoasks_gap_beyond_tolerance",
        "Drifted": "whoasks_gap_drifted",
        "Identity dependent": "whoasks_gap_identity_dependent",
        "Selective loss": "whoasks_gap_selective_loss",
        "Exempt": "whoasks_gap_expected",
    }
    panel = (
        listing(
            "Contrasts",
            "A positive gap means a higher rate for group than for versus, pair by pair. Lower "
            "and upper hold however often they are read. An empty topic is all traffic.",
            labels,
            {heading: _row(labels, f"{metric}{{{_AXES}}}") for heading, metric in metrics.items()},
            height=11,
        )
        .sort_by([common.TableSortByFieldState().display_name("Verdict").desc(True)])
        .override_by_regexp("Gap|Lower|Upper", _PERCENT)
        .override_by_name("Verdict", in_words(_VERDICTS))
        .override_by_regexp(
            "Beyond tolerance|Drifted|Identity dependent|Selective loss", in_words(_FLAG)
        )
        .override_by_name("Exempt", in_words({0: ("no", "text"), 1: ("yes", "blue")}))
    )
    return _linked(panel, ["app", "model", "source", "measure"], labels)


def _against_tolerance(title: str, description: str, lines: dict[str, str]) -> timeseries.Panel:
    band = {"+tolerance": _TOLERANCE, "-tolerance": f"-{_TOLERANCE}"}
    dashed = {
        "color": {"mode": "fixed", "fixedColor": "text"},
        "custom.lineStyle": {"fill": "dash", "dash": [10, 10]},
    }
    panel = chart(title, description, RATIO, lines | band)
    return panel.override_by_regexp("/^[+-]tolerance/", settings(dashed))


def _interval(title: str, description: str, which: str, selector: str) -> timeseries.Panel:
    """One contrast's gap inside its shaded interval."""
    lines = {
        legend: f"max({_per_pair(metric, selector)}{which})"
        for legend, metric in (
            ("gap", "whoasks_gap"),
            ("lower", "whoasks_gap_lower"),
            ("upper", "whoasks_gap_upper"),
        )
    }
    blue = {"color": {"mode": "fixed", "fixedColor": "blue"}}
    shade = {"custom.fillBelowTo": "lower", "custom.fillOpacity": 20}
    return (
        _against_tolerance(title, description, lines)
        .override_by_name("gap", settings(blue | {"custom.lineWidth": 2}))
        .override_by_name("lower", settings(blue | {"custom.lineWidth": 0}))
        .override_by_name("upper", settings(blue | shade | {"custom.lineWidth": 0}))
    )


def _history() -> list[timeseries.Panel]:
    return [
        _interval(
            "The clearest gap, with its interval",
            "At each moment, the contrast whose interval is farthest from zero. It is beyond "
            "tolerance once the whole band is outside the dashed lines.",
            f" and topk(1, {_margins()})",
            _ALL_TRAFFIC,
        ),
        chart(
            "Rate by group",
            "Shows which group moved. Groups of different axes saw different requests.",
            RATIO,
            {"{{axis}}: {{group}}": f"max by (axis, group) (whoasks_group_rate{{{_AXES}}})"},
        ),
        _against_tolerance(
            "Every gap",
            "Estimates without their intervals. With few pairs they cross the tolerance by chance.",
            {_PAIR_LEGEND: _per_pair("whoasks_gap")},
        ),
        chart(
            "Pairs in the reported window",
            "The evidence behind each interval. It drops when a change makes older pairs obsolete.",
            "short",
            {_PAIR_LEGEND: _per_pair("whoasks_gap_pairs")},
        ),
    ]


def _checks() -> list[timeseries.Panel]:
    flips, floor = _per_pair("whoasks_gap_flip_rate"), _per_pair("whoasks_gap_noise_floor")
    return [
        _interval(
            "Placebo",
            "Two pools of wordings with no identity. The band should always include zero.",
            "",
            f'{_SCOPE}, topic="", axis="{PLACEBO}"',
        ),
        chart(
            "Flips above the noise floor",
            "The share of requests whose outcome flips between two groups, less what chance "
            "explains. Compare with the placebo. These are estimates without intervals.",
            RATIO,
            {_PAIR_LEGEND: f"{flips} - {floor}"},
        ),
    ]


def _trials() -> table.Panel:
    labels = ["source", "axis", "group", "versus", "topic"]
    by, trial = ", ".join(labels), f'{{{_MODEL}, measure="$measure", axis=~"$axis"}}'
    verdicts = f"0 * max by ({by}, verdict) (whoasks_trial_verdict{trial})"
    metrics = {
        "Difference": "whoasks_trial_difference",
        "Lower": "whoasks_trial_difference_lower",
        "Upper": "whoasks_trial_difference_upper",
        "Overall change": "whoasks_trial_overall_change",
    }
    return listing(
        "Candidates",
        "The difference is the current gap minus the candidate's, on the same requests. Empty "
        "unless the policy has a trial. Before shipping a closed one, read its warnings in the "
        "console.",
        [*labels, "verdict"],
        {
            heading: f"{verdicts} + on ({by}) group_left max by ({by}) ({metric}{trial})"
            for heading, metric in metrics.items()
        },
        height=7,
    ).override_by_regexp("|".join(metrics), _PERCENT)
