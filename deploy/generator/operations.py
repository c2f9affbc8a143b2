"""The operations dashboard: are live calls healthy, and is the monitor seeing anything?"""

from grafana_foundation_sdk.builders import stat, table, timeseries

from deploy.generator import panels
from deploy.generator.panels import JOB, RATIO, chart, listing, number
from whoasks.vocabulary import Json

_REPLICAS = f'{{{JOB}, instance=~"$instance"}}'


def operations() -> Json:
    board = panels.board(
        "operations", "The health of the relay, of probing and of the store.", "6h"
    ).with_variable(panels.several("instance", f"whoasks_info{{{JOB}}}").label("Replica"))
    rows: panels.Rows = {
        "Now": _status(),
        "Live calls": _live_calls(),
        "Probing": _probing(),
        "Replicas": [*_resources(), _versions()],
    }
    return panels.with_rows(board, rows)


def _rate(counter: str, by: str = "") -> str:
    return f"sum by ({by}) (rate({counter}{_REPLICAS}[$__rate_interval]))"


def _hourly(counter: str, by: str = "") -> str:
    """Probes are rare, so a short window would show only spikes."""
    return f"sum by ({by}) (increase({counter}{_REPLICAS}[1h]))"


def _quantile(quantile: float, histogram: str, by: str = "le") -> str:
    return f"histogram_quantile({quantile}, {_rate(histogram + '_bucket', by)})"


def _status() -> list[stat.Panel]:
    return [
        number(
            "Replicas up",
            "Replicas that answer Prometheus.",
            f"sum(up{_REPLICAS})",
            words={0: ("None", "red")},
        ),
        number(
            "Live calls failing",
            "The share that failed in the relay. Error replies from the upstream do not count.",
            f"{_rate('whoasks_relay_errors_total')} / ({_rate('whoasks_requests_total')} > 0)",
            RATIO,
            warn_from=0.01,
        ),
        number(
            "Store",
            "While it is down, live calls are relayed and no probe starts.",
            f"min(whoasks_store_up{_REPLICAS})",
            words={0: ("Down", "red"), 1: ("Up", "green")},
        ),
        number(
            "Policy",
            "A replica that rejects a new policy keeps the old one.",
            f"min(whoasks_policy_reload_ok{_REPLICAS})",
            words={0: ("Rejected", "red"), 1: ("Loaded", "green")},
        ),
        number(
            "Probing",
            "Paused by `whoasks pause` or by an account-level block. A dry run sends nothing.",
            f"2 * (max(whoasks_dry_run{_REPLICAS}) == 1) or max(whoasks_paused{_REPLICAS})",
            words={0: ("On", "text"), 1: ("Paused", "orange"), 2: ("Dry run", "blue")},
        ),
        number(
            "Since the last probe",
            "On any replica. No data means that there has been none.",
            f"time() - (max(whoasks_last_probe_timestamp_seconds{{{JOB}}}) > 0)",
            "s",
            warn_from=3600,
        ),
    ]


def _live_calls() -> list[timeseries.Panel]:
    return [
        chart(
            "Replies and relay errors",
            "Replies by the upstream's status, and calls that failed in the relay by kind.",
            "reqps",
            {
                "{{code}}": _rate("whoasks_responses_total", "code"),
                "relay: {{kind}}": _rate("whoasks_relay_errors_total", "kind"),
            },
            width=8,
        ),
        chart(
            "Delay added by the proxy",
            "The 99th percentile of each event loop's lag. It rises when CPU runs short.",
            "s",
            {"{{instance}}": _quantile(0.99, "whoasks_loop_lag_seconds", "le, instance")},
            width=8,
        ),
        chart(
            "Time to the first byte",
            "Mostly the upstream's own time. If only this rises, the proxy is not the cause.",
            "s",
            {
                "median": _quantile(0.5, "whoasks_first_byte_seconds"),
                "99th percentile": _quantile(0.99, "whoasks_first_byte_seconds"),
            },
            width=8,
        ),
    ]


def _probing() -> list[timeseries.Panel]:
    def hourly(title: str, description: str, lines: dict[str, str]) -> timeseries.Panel:
        return chart(f"{title}, per hour", description, "short", lines, width=8)

    left = f"whoasks_budget_left{{{JOB}}} / whoasks_budget_limit{{{JOB}}}"
    return [
        hourly(
            "Sampled and probed",
            "Every sampled request becomes a probe or a skip.",
            {
                "sampled": _hourly("whoasks_sampled_total"),
                "probed": _hourly("whoasks_probes_total"),
                "probed, but dropped before the store": _hourly("whoasks_dropped_probes_total"),
            },
        ),
        hourly(
            "Skips by reason",
            "docs/reference/probing.md explains each reason. `paced` and `duplicate` are normal.",
            {"{{reason}}": _hourly("whoasks_skipped_total", "reason") + " > 0"},
        ),
        hourly(
            "Shadows by outcome",
            "Failed and unreadable shadows are never counted as answers.",
            {"{{outcome}}": _hourly("whoasks_shadows_total", "outcome")},
        ),
        chart(
            "Budget left today",
            "Shared by all replicas, and paced over the UTC day.",
            RATIO,
            {"{{unit}}": f"max by (unit) ({left})"},
            width=8,
        ),
        hourly(
            "Shadow tokens",
            "What probing spent, or would have spent in a dry run.",
            {
                "spent": _hourly("whoasks_shadow_tokens_total"),
                "dry run": _hourly("whoasks_dry_run_tokens_total"),
            },
        ),
        hourly(
            "Sampled live replies by outcome",
            "What real users got. These never enter a gap.",
            {"{{outcome}}": _hourly("whoasks_live_outcomes_total", "outcome")},
        ),
    ]


def _resources() -> list[timeseries.Panel]:
    return [
        chart(
            "CPU",
            "The share of one core. Add replicas before any relay nears 100%.",
            RATIO,
            {
                "{{instance}} relay": _rate("process_cpu_seconds_total", "instance"),
                "{{instance}} monitor": _rate("whoasks_monitor_cpu_seconds_total", "instance"),
            },
            width=8,
        ),
        chart(
            "Memory",
            "Resident memory.",
            "bytes",
            {
                "{{instance}} relay": f"process_resident_memory_bytes{_REPLICAS}",
                "{{instance}} monitor": f"whoasks_monitor_resident_memory_bytes{_REPLICAS}",
            },
            width=8,
        ),
        chart(
            "Work in hand",
            "Open live calls, probes waiting to run, and results waiting for the store.",
            "short",
            {
                "live calls": f"sum(whoasks_open_requests{_REPLICAS})",
                "queued probes": f"sum(whoasks_queued_probes{_REPLICAS})",
                "unwritten probes": f"sum(whoasks_unwritten_probes{_REPLICAS})",
            },
            width=8,
        ),
    ]


def _versions() -> table.Panel:
    labels = ["instance", "version", "policy", "classifier"]
    age = f"time() - whoasks_snapshot_timestamp_seconds{_REPLICAS}"
    info = f"group by ({', '.join(labels)}) (whoasks_info{_REPLICAS})"
    return listing(
        "What each replica runs",
        "Outside a rollout, the rows agree and the figures are a few seconds old.",
        labels,
        {"Age of figures": f"{info} * on (instance) group_left () ({age})"},
        height=6,
    ).override_by_name("Age of figures", panels.settings({"unit": "s"}))
