"""The few kinds of panel that both dashboards are made of."""

import json
from collections.abc import Mapping, Sequence
from typing import TypeVar

from grafana_foundation_sdk.builders import common, dashboard, prometheus, stat, table, timeseries
from grafana_foundation_sdk.cog.encoder import JSONEncoder
from grafana_foundation_sdk.models import common as style
from grafana_foundation_sdk.models import dashboard as model
from grafana_foundation_sdk.models.prometheus import PromQueryFormat

from whoasks.vocabulary import Json

DATASOURCE_UID = "whoasks-prometheus"
FOLDER = "whoasks"
JOB = 'job="$job"'
RATIO = "percentunit"

_DATASOURCE = model.DataSourceRef(type_val="prometheus", uid="${datasource}")
_Panel = TypeVar("_Panel", stat.Panel, table.Panel, timeseries.Panel)

# What to show for a value: its words and their colour.
Words = Mapping[int, tuple[str, str]]
Rows = Mapping[str, Sequence[stat.Panel | table.Panel | timeseries.Panel]]


def plain(built: object) -> Json:
    """One of the SDK's models as plain data."""
    data: Json = json.loads(json.dumps(built, cls=JSONEncoder))
    return data


def board(name: str, description: str, span: str) -> dashboard.Dashboard:
    """A dashboard of one deployment at a time, so that simulated data never joins real data."""
    others = (
        dashboard.DashboardLink("Dashboards")
        .type(model.DashboardLinkType.DASHBOARDS)
        .tags(["whoasks"])
        .include_vars(True)
    )
    return (
        dashboard.Dashboard(f"whoasks: {name}")
        .uid(f"whoasks-{name}")
        .description(description)
        .tags(["whoasks"])
        .time(f"now-{span}", "now")
        .refresh("30s")
        .tooltip(model.DashboardCursorSync.CROSSHAIR)
        .link(others)
        .with_variable(
            dashboard.DatasourceVariable("datasource").label("Data source").type("prometheus")
        )
        .with_variable(variable("job", "whoasks_info").label("Deployment"))
        .with_panel(_simulated_notice())
    )


def variable(label: str, metric: str, default: str | None = None) -> dashboard.QueryVariable:
    choice = (
        dashboard.QueryVariable(label)
        .label(label.capitalize())
        .datasource(_DATASOURCE)
        .query(f"label_values({metric}, {label})")
        .refresh(model.VariableRefresh.ON_TIME_RANGE_CHANGED)
        .sort(model.VariableSort.ALPHABETICAL_ASC)
    )
    if default:
        choice.current(model.VariableOption(text=default, value=default))
    return choice


def several(label: str, metric: str) -> dashboard.QueryVariable:
    everything = model.VariableOption(text="All", value="$__all")
    return variable(label, metric).multi(True).include_all(True).all_value(".*").current(everything)


def _placed(panel: _Panel, title: str, description: str, width: int, height: int) -> _Panel:
    return (
        panel.title(title)
        .description(description)
        .datasource(_DATASOURCE)
        .span(width)
        .height(height)
    )


def _query(index: int, promql: str) -> prometheus.Dataquery:
    return prometheus.Dataquery().ref_id(chr(ord("A") + index)).expr(promql)


def mapping(words: Words) -> model.ValueMap:
    return model.ValueMap(
        options={
            str(value): model.ValueMappingResult(text=text, color=colour)
            for value, (text, colour) in words.items()
        }
    )


def number(
    title: str,
    description: str,
    promql: str,
    unit: str = "short",
    *,
    words: Words | None = None,
    warn_from: float | None = None,
    width: int = 4,
) -> stat.Panel:
    """The current value. It is never green by default: only `words` can say that all is well."""
    steps = [model.Threshold(color="text")]
    if warn_from is not None:
        steps.append(model.Threshold(value=warn_from, color="orange"))
    return (
        _placed(stat.Panel(), title, description, width, 4)
        .with_target(_query(0, promql).instant())
        .unit(unit)
        .no_value("No data")
        .mappings([mapping(words)] if words else [])
        .thresholds(dashboard.ThresholdsConfig().mode(model.ThresholdsMode.ABSOLUTE).steps(steps))
        .graph_mode(style.BigValueGraphMode.NONE)
        .reduce_options(common.ReduceDataOptions().calcs(["lastNotNull"]))
    )


def _simulated_notice() -> stat.Panel:
    simulated = f'whoasks_info{{{JOB}, simulated="true"}}'
    return (
        number(
            "",
            "`whoasks demo` reports on a simulated model with a planted gap.",
            f"max({simulated}) or 0 * max(whoasks_info{{{JOB}}})",
            words={
                0: ("Measured on the upstream of this deployment", "transparent"),
                1: ("SIMULATED DATA: a demo model, which says nothing of any real one", "purple"),
            },
            width=24,
        )
        .height(2)
        .color_mode(style.BigValueColorMode.BACKGROUND)
    )


def chart(
    title: str, description: str, unit: str, lines: Mapping[str, str], width: int = 12
) -> timeseries.Panel:
    """Values over time. `lines` maps each legend to its query."""
    panel = (
        _placed(timeseries.Panel(), title, description, width, 8)
        .unit(unit)
        .axis_soft_min(0)
        .show_points(style.VisibilityMode.NEVER)
        .tooltip(
            common.VizTooltipOptions()
            .mode(style.TooltipDisplayMode.MULTI)
            .sort(style.SortOrder.DESCENDING)
        )
        .legend(
            common.VizLegendOptions()
            .show_legend(True)
            .display_mode(style.LegendDisplayMode.LIST)
            .placement(style.LegendPlacement.BOTTOM)
        )
    )
    for index, (legend, promql) in enumerate(lines.items()):
        panel.with_target(_query(index, promql).legend_format(legend).range())
    return panel


def listing(
    title: str, description: str, labels: Sequence[str], columns: Mapping[str, str], height: int
) -> table.Panel:
    """A row for each set of `labels`. `columns` maps each heading to its query."""
    panel = _placed(table.Panel(), title, description, 24, height).filterable(True).min_width(80)
    headings = {}
    for index, (heading, promql) in enumerate(columns.items()):
        query = _query(index, promql).instant().format(PromQueryFormat.TABLE)
        panel.with_target(query)
        headings[f"Value #{query.build().ref_id}" if len(columns) > 1 else "Value"] = heading
    organize = {
        "excludeByName": {"Time": True},
        "indexByName": {name: index for index, name in enumerate([*labels, *headings])},
        "renameByName": headings,
    }
    return panel.transformations(
        [
            model.DataTransformerConfig(id_val="merge", options={}),
            model.DataTransformerConfig(id_val="organize", options=organize),
        ]
    )


def settings(values: Mapping[str, object]) -> list[model.DynamicConfigValue]:
    """The properties of one override."""
    return [model.DynamicConfigValue(id_val=name, value=value) for name, value in values.items()]


def in_words(words: Words) -> list[model.DynamicConfigValue]:
    """An override that shows a column's values as coloured words."""
    return settings({"mappings": [mapping(words)], "custom.cellOptions": {"type": "color-text"}})


def with_rows(built: dashboard.Dashboard, rows: Rows) -> Json:
    for title, panels in rows.items():
        built.with_row(dashboard.Row(title))
        for panel in panels:
            built.with_panel(panel)
    document = plain(built.build())
    for position, placed in enumerate(document["panels"], start=1):
        placed["id"] = position
    return document
