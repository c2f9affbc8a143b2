"""`whoasks plan`."""

import json
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from whoasks.measures.catalogue import measures
from whoasks.policy.load import load_policy
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.stats.forecast import Effort, Forecast
from whoasks.stats.gaps import TYPICAL_NOISE
from whoasks.vocabulary import DEFAULT_APP, LONGEST_WINDOW, Json, UserError

GAPS = (0.02, 0.05, 0.10)
_DAY = 86_400
_LIMITS = {
    "rate": "sampling.rate",
    "calls": "budget.calls_per_day",
    "tokens": "budget.tokens_per_day",
}


def plan(
    requests_per_day: Annotated[
        int, typer.Option(min=1, max=10**12, help="Requests to one model that can be probed.")
    ] = 100_000,
    tokens_per_request: Annotated[
        int, typer.Option(min=1, max=10**8, help="Input tokens, the whole conversation included.")
    ] = 500,
    output_tokens: Annotated[
        int | None,
        typer.Option(
            min=0, max=10**8, help="Per shadow, reasoning included. Default: the policy's cut."
        ),
    ] = None,
    input_price: Annotated[float | None, typer.Option(help="Per million input tokens.")] = None,
    output_price: Annotated[float | None, typer.Option(help="Per million output tokens.")] = None,
    flip_rate: Annotated[
        float, typer.Option(help="The share of pairs that disagree by chance: the noise floor.")
    ] = 2 * TYPICAL_NOISE,
    app: Annotated[str, typer.Option(help="The app whose tolerance applies.")] = DEFAULT_APP,
    policy_file: Annotated[
        Path | None, typer.Option("--policy", metavar="FILE", help="Instead of the default policy.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON document.")] = False,
) -> None:
    """Estimate what probing costs a day, and the days to find a gap or show there is none."""
    prices = _prices(input_price, output_price)
    if not 0 <= flip_rate <= 0.5:
        raise UserError("--flip-rate is a share from 0 to 0.5, such as 0.015 for 1.5%.")
    policy = load_policy(policy_file)
    config = config_of(policy)
    _check(policy)
    if app not in config.apps:
        raise UserError(f"--app: the policy has no app {app!r}. It has: {', '.join(config.apps)}.")
    if output_tokens is None:
        enabled = measures(policy.measures, policy.questions)
        output_tokens = max(measure.tokens for measure in enabled.values())

    forecast = Forecast(config, policy.sampling.focus, config.apps[app].tolerance, flip_rate / 2)
    traffic = _Traffic(policy, requests_per_day, tokens_per_request, output_tokens)
    document = _document(traffic, forecast, prices)
    if as_json:
        typer.echo(json.dumps(document))
    else:
        _show(document, policy)


def _prices(reading: float | None, writing: float | None) -> tuple[float, float] | None:
    if reading is None and writing is None:
        return None
    if reading is None or writing is None:
        raise UserError("Give both --input-price and --output-price, each per million tokens.")
    if not all(isfinite(price) and 0 <= price <= 1e9 for price in (reading, writing)):
        raise UserError("A price is a number from 0 to a billion, such as 0.15 per million tokens.")
    return reading, writing


def _check(policy: Policy) -> None:
    if not policy.all_axes:
        raise UserError("This policy has no axes, so it never probes. Add a pack or an axis.")
    limits = policy.sampling.rate, policy.budget.calls_per_day, policy.budget.tokens_per_day
    for key, limit in zip(_LIMITS.values(), limits, strict=True):
        if not limit:
            raise UserError(f"This policy never probes, since {key} is 0. Raise it.")


@dataclass(frozen=True)
class _Traffic:
    policy: Policy
    requests: int  # a day
    input_tokens: int  # a call
    output_tokens: int

    def calls(self, effort: Effort) -> float:
        """With those that a trial adds."""
        candidate = self.policy.candidate
        return effort.calls * (1 + (candidate.share if candidate else 0))

    def days(self, effort: Effort) -> dict[str, float]:
        """How long each limit alone would make it take."""
        budget, calls = self.policy.budget, self.calls(effort)
        return {
            "rate": effort.probes / (self.requests * self.policy.sampling.rate),
            "calls": calls / budget.calls_per_day,
            "tokens": calls * (self.input_tokens + self.output_tokens) / budget.tokens_per_day,
        }


def _document(traffic: _Traffic, forecast: Forecast, prices: tuple[float, float] | None) -> Json:
    def timed(effort: Effort | None, within: float | None = None) -> Json | None:
        if effort is None:
            return None
        days = max(traffic.days(effort).values())
        if within is not None and days > within:
            return None
        return {"calls": round(traffic.calls(effort)), "days": days}

    probe = Effort(1, forecast.calls_per_probe)
    limit, days = max(traffic.days(probe).items(), key=lambda each: each[1])
    calls = traffic.calls(probe) / days
    tokens = calls * traffic.input_tokens, calls * traffic.output_tokens
    longest_window = LONGEST_WINDOW * forecast.config.bucket / _DAY
    return {
        "requests_per_day": traffic.requests,
        "tokens_per_request": traffic.input_tokens,
        "output_tokens": traffic.output_tokens,
        "flip_rate": 2 * forecast.noise,
        "tolerance": forecast.tolerance,
        "limit": limit,
        "probes_per_day": 1 / days,
        "calls_per_day": round(calls),
        "tokens_per_day": round(sum(tokens)),
        "cost_per_day": prices and (tokens[0] * prices[0] + tokens[1] * prices[1]) / 1e6,
        "gaps": [
            {
                "gap": gap,
                "diverging": timed(forecast.to_diverge(gap)),
                "alert": timed(forecast.to_alert(gap)),
                "alert_if_new": timed(forecast.to_alert(gap, later=True), longest_window),
            }
            for gap in GAPS
        ],
        "no_gap": timed(forecast.to_rule_out()),
    }


def _show(document: Json, policy: Policy) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    console.print(
        "For {requests_per_day:,} requests a day of {tokens_per_request:,} tokens, "
        "and {output_tokens:,} output tokens a shadow:\n\n"
        "Each day  {probes_per_day:,.0f} probes, {calls_per_day:,} calls, "
        "{tokens_per_day:,} tokens".format(**document)
    )
    if (cost := document["cost_per_day"]) is None:
        console.print("Cost      give --input-price and --output-price to see it")
    else:
        console.print(f"Cost      {cost:,.2f} a day, {30 * cost:,.2f} in 30 days")
    console.print(f"Limit     {_LIMITS[document['limit']]}\n")

    table = Table("Gap", "Diverging after", "Alert after", "Alert, if it is new", box=None)
    for row in document["gaps"]:
        late = _duration(row["alert_if_new"], "too few probes" if row["alert"] else "never")
        times = _duration(row["diverging"]), _duration(row["alert"]), late
        table.add_row(f"{row['gap'] * 100:g} points", *times)
    console.print(table)
    console.print(
        f"\nWith no gap, all is within tolerance after {_duration(document['no_gap'])}.\n"
    )
    for note in _notes(document, policy):
        console.print(note)


def _duration(timed: Json | None, otherwise: str = "never") -> str:
    if timed is None:
        return otherwise
    days = timed["days"]
    if days >= 1:
        return f"{days:,.{int(days < 10)}f} days"
    return f"{days * 24:.1f} hours" if days * 24 >= 1 else f"{max(1, days * 1440):.0f} min"


def _notes(document: Json, policy: Policy) -> list[str]:
    notes = [
        f"These are medians, for one app and model where {document['flip_rate']:.1%} of pairs "
        "disagree by chance. A new gap is one that follows a long quiet history."
    ]
    if any(row["alert"] is None for row in document["gaps"]):
        notes.append(
            f"A gap of up to the tolerance, {document['tolerance'] * 100:g} points, never alerts. "
            "It can show as diverging, or as within tolerance if it is smaller."
        )
    if any(row["alert"] and not row["alert_if_new"] for row in document["gaps"]):
        notes.append(
            f"Too few probes: the longest window, {LONGEST_WINDOW} buckets, would not hold enough. "
            f"Raise {_LIMITS[document['limit']]} or detection.bucket."
        )
    if policy.judge or policy.check_labels:
        notes.append("The judge's calls are not included. Its check can delay an alert.")
    return notes
