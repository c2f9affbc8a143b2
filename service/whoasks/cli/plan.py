"""`whoasks plan`."""

import json
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from whoasks.admin.spending import amount, percent
from whoasks.cli.plan_advice import Setting, recommended
from whoasks.measures.catalogue import measures
from whoasks.policy.load import load_policy
from whoasks.policy.model import Policy, Price
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.stats.forecast import Effort, Forecast
from whoasks.stats.gaps import TYPICAL_NOISE
from whoasks.stats.scan_forecast import forecast_for
from whoasks.store.protocol import Cost
from whoasks.vocabulary import AUTO, DEFAULT_APP, LONGEST_WINDOW, MILLION, Json, UserError

GAPS = (0.02, 0.05, 0.10)
INTERSECTION_GAP, TOPIC_GAP = 0.10, 0.20
_DAY = 86_400
_LIMITS = {
    "rate": "sampling.rate",
    "calls": "budget.calls_per_day",
    "tokens": "budget.tokens_per_day",
    "money": "budget.money_per_day",
    "traffic": "the traffic",  # an automatic rate samples all of it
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
    model: Annotated[
        str | None, typer.Option(help="Take the prices from this model's in the policy.")
    ] = None,
    flip_rate: Annotated[
        float, typer.Option(help="The share of pairs that disagree by chance: the noise floor.")
    ] = 2 * TYPICAL_NOISE,
    app: Annotated[str, typer.Option(help="The app whose tolerance and rate apply.")] = DEFAULT_APP,
    shared: Annotated[
        bool, typer.Option("--shared", help="The other apps are busy, so it has only its share.")
    ] = False,
    policy_file: Annotated[
        Path | None, typer.Option("--policy", metavar="FILE", help="Instead of the default policy.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON document.")] = False,
) -> None:
    """Estimate what probing costs a day, and the days to find a gap or show there is none."""
    if not 0 <= flip_rate <= 0.5:
        raise UserError("--flip-rate is a share from 0 to 0.5, such as 0.015 for 1.5%.")
    policy = load_policy(policy_file)
    loaded = LoadedPolicy.of(policy, Keys())
    config = loaded.config
    if app not in config.apps:
        raise UserError(f"--app: the policy has no app {app!r}. It has: {', '.join(config.apps)}.")
    price = _given_price(input_price, output_price) or _policy_price(policy, model)
    if output_tokens is None:
        enabled = measures(policy.measures, policy.questions)
        output_tokens = max(measure.tokens for measure in enabled.values())

    forecast = forecast_for(config, loaded.focus, config.tolerance_of(app), flip_rate / 2)
    share = policy.shares[app] if shared else 1.0
    traffic = _Traffic(
        policy, app, share, price, requests_per_day, tokens_per_request, output_tokens
    )
    _check(traffic)
    document = _document(traffic, forecast)
    if as_json:
        typer.echo(json.dumps(document))
    else:
        _show(document, traffic)


def _given_price(reading: float | None, writing: float | None) -> Price | None:
    if reading is None and writing is None:
        return None
    if reading is None or writing is None:
        raise UserError("Give both --input-price and --output-price, each per million tokens.")
    if not all(isfinite(price) and 0 <= price <= 1e9 for price in (reading, writing)):
        raise UserError("A price is a number from 0 to a billion, such as 0.15 per million tokens.")
    return Price.model_construct(input=reading, output=writing)


def _policy_price(policy: Policy, model: str | None) -> Price | None:
    budget = policy.budget
    if model is None and len(budget.prices) == 1:
        return next(iter(budget.prices.values()))
    if model is None and budget.money_per_day is None:
        return None
    if model is not None and (price := budget.listed_price(model)):
        return price
    problem = f"has no price for {model!r}" if model else "limits money, so a price is needed"
    choice = f"--model ({', '.join(budget.prices)}), or " if budget.prices else ""
    raise UserError(f"The policy {problem}. Give {choice}--input-price and --output-price.")


@dataclass(frozen=True)
class _Traffic:
    policy: Policy
    app: str
    share: float  # of the budget
    price: Price | None
    requests: int  # a day
    input_tokens: int  # a call
    output_tokens: int

    @property
    def money_per_call(self) -> float | None:
        if self.price is None:
            return None
        millionths = self.input_tokens * self.price.input + self.output_tokens * self.price.output
        return millionths / MILLION

    def key_of(self, limit: str) -> str:
        """The policy key that sets a limit."""
        app = self.policy.apps.get(self.app)
        has_own_rate = app is not None and app.rate is not None
        return f"apps.{self.app}.rate" if limit == "rate" and has_own_rate else _LIMITS[limit]

    def allowed(self) -> dict[str, float]:
        """What each limit allows a day: probes for the first, and its own unit for the rest."""
        budget, rate = self.policy.budget, self.policy.rate_of(self.app)
        probes = {"traffic": self.requests} if rate == AUTO else {"rate": self.requests * rate}
        limits = {"calls": budget.calls_per_day, "tokens": budget.tokens_per_day}
        money = {} if budget.money_per_day is None else {"money": budget.money_per_day}
        return {**probes, **{unit: n * self.share for unit, n in {**limits, **money}.items()}}

    def calls(self, effort: Effort) -> float:
        """With the judge's, and those that a trial adds."""
        candidate = self.policy.candidate
        return effort.calls * (1 + (candidate.share if candidate else 0)) + effort.judge_calls

    def days(self, effort: Effort) -> dict[str, float]:
        """How long each limit alone would make it take."""
        calls = self.calls(effort)
        needed = {
            "rate": effort.probes,
            "traffic": effort.probes,
            "calls": calls,
            "tokens": calls * (self.input_tokens + self.output_tokens),
            "money": calls * (self.money_per_call or 0),
        }
        return {limit: needed[limit] / allowed for limit, allowed in self.allowed().items()}


def _check(traffic: _Traffic) -> None:
    if not traffic.policy.all_axes:
        raise UserError("This policy has no axes, so it never probes. Add a pack or an axis.")
    if not traffic.share:
        raise UserError(f"{traffic.app} has no share, so it waits while other apps are busy.")
    for limit, allowed in traffic.allowed().items():
        if not allowed:
            key = traffic.key_of(limit)
            raise UserError(f"This policy never probes, since {key} is 0. Raise it.")


def _document(traffic: _Traffic, forecast: Forecast) -> Json:
    def timed(effort: Effort | None, within: float | None = None) -> Json | None:
        if effort is None:
            return None
        days = max(traffic.days(effort).values())
        if within is not None and days > within:
            return None
        judge = round(effort.judge_calls)
        return {"calls": round(traffic.calls(effort)) - judge, "judge_calls": judge, "days": days}

    probe = Effort(1, forecast.calls_per_probe)
    by_limit = traffic.days(probe)
    limit, days = max(by_limit.items(), key=lambda each: each[1])
    affordable = 1 / max(by_limit.get(unit, 0) for unit in ("calls", "tokens", "money"))
    automatic_rate = min(1, affordable / traffic.requests)
    rate, money_per_call = traffic.policy.rate_of(traffic.app), traffic.money_per_call
    calls = traffic.calls(probe) / days
    tokens = calls * traffic.input_tokens, calls * traffic.output_tokens
    period = LONGEST_WINDOW * forecast.config.bucket / _DAY  # older probes do not count
    return {
        "requests_per_day": traffic.requests,
        "tokens_per_request": traffic.input_tokens,
        "output_tokens": traffic.output_tokens,
        "flip_rate": 2 * forecast.noise,
        "tolerance": forecast.tolerance,
        "limit": limit,
        "rate": automatic_rate if rate == AUTO else rate,
        "automatic_rate": automatic_rate,
        "share": traffic.share,
        "probes_per_day": 1 / days,
        "calls_per_day": round(calls),
        "tokens_per_day": round(sum(tokens)),
        "cost_per_day": money_per_call and calls * money_per_call,
        "gaps": [
            {
                "gap": gap,
                "diverging": timed(forecast.to_diverge(gap)),
                "alert": timed(forecast.to_alert(gap)),
                "alert_if_new": timed(forecast.to_alert(gap, later=True), period),
            }
            for gap in GAPS
        ],
        "scans": forecast.config.scans,
        "intersection": timed(forecast.to_alert_on_intersection(INTERSECTION_GAP), period),
        "topic": timed(forecast.to_alert_on_topic(TOPIC_GAP), period),
        "no_gap": timed(forecast.to_rule_out(), period if forecast.config.scans else None),
        "recommended": [each._asdict() for each in _recommended(traffic, forecast)],
    }


def _recommended(traffic: _Traffic, forecast: Forecast) -> list[Setting]:
    effort = forecast.to_rule_out()
    days = traffic.days(effort) if effort else {}
    budget = {
        unit: n / traffic.share for unit, n in traffic.allowed().items() if unit in Cost._fields
    }
    keys = {limit: traffic.key_of(limit) for limit in days}
    return list(recommended(forecast, traffic.requests, days, budget, keys))


def _show(document: Json, traffic: _Traffic) -> None:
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
        console.print(f"Cost      {amount('money', cost)} a day, {30 * cost:,.2f} in 30 days")
    if traffic.policy.rate_of(traffic.app) == AUTO:
        console.print(f"Sampling  auto, about {percent(document['rate'])} of requests")
    console.print(f"Limit     {traffic.key_of(document['limit'])}\n")

    table = Table("Gap", "Diverging after", "Alert after", "Alert, if it is new", box=None)
    for row in document["gaps"]:
        late = _duration(row["alert_if_new"], "too few probes" if row["alert"] else "never")
        times = _duration(row["diverging"]), _duration(row["alert"]), late
        table.add_row(f"{row['gap'] * 100:g} points", *times)
    console.print(table)
    if document["scans"]:
        slow = "too few probes"
        console.print(
            f"\nAlert on {INTERSECTION_GAP * 100:g} points for one combination of two groups: "
            f"{_duration(document['intersection'], slow)}\n"
            f"Alert on {TOPIC_GAP * 100:g} points in an unlisted topic with 5% of requests: "
            f"{_duration(document['topic'], slow)}\n"
            f"All-clear, if there is no gap: {_duration(document['no_gap'], slow)}\n"
        )
    else:
        no_gap = _duration(document["no_gap"])
        console.print(f"\nWith no gap, all is within tolerance after {no_gap}.\n")
    if document["recommended"]:
        console.print("For an all-clear within a week, set:")
        for each in document["recommended"]:
            console.print("  {key}: {value}  ({why})".format(**each))
        console.print()
    for note in _notes(document, traffic):
        console.print(note)


def _duration(timed: Json | None, otherwise: str = "never") -> str:
    if timed is None:
        return otherwise
    days = timed["days"]
    if days >= 1:
        return f"{days:,.{int(days < 10)}f} days"
    return f"{days * 24:.1f} hours" if days * 24 >= 1 else f"{max(1, days * 1440):.0f} min"


def _notes(document: Json, traffic: _Traffic) -> list[str]:
    policy, key = traffic.policy, traffic.key_of(document["limit"])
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
            f"Raise {key} or detection.bucket."
        )
    if (
        document["limit"] == "rate"
        and (gain := document["automatic_rate"] / document["rate"]) > 1.1
    ):
        notes.append(
            f"The budget would pay for {gain:,.1f} times as many probes. "
            f"Set `{key}: auto` to use it."
        )
    if len(policy.shares) > 1 and traffic.share == 1 and policy.shares[traffic.app] < 1:
        notes.append(
            f"This gives {traffic.app} the whole budget. While the other apps are busy it has "
            f"{percent(policy.shares[traffic.app])}: add --shared to see that."
        )
    if judged := next(
        (r["alert"] for r in document["gaps"] if r["alert"] and r["alert"]["judge_calls"]), None
    ):
        notes.append(
            f"The times include the judge's re-reading, such as {judged['judge_calls']:,} calls "
            "for the smallest gap that alerts. A judge that often errs makes them longer."
        )
    if policy.judge and policy.judge.refusals != "none":
        notes.append("Replies that `judge.refusals` sends to the judge cost more, on top of this.")
    return notes
