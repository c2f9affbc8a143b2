"""What it costs to find a gap, and how often one is found where there is none.

    python -m benchmarks.detection [--runs 100] [--jobs 1] [--only TEXT]

A seeded simulation (benchmarks/simulation.py) of the default policy. The scheduler and the
statistics are the product's own.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import inf
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.population import Bias, Population, hard
from benchmarks.simulation import Deployment
from whoasks.formats import CHAT, Request
from whoasks.formats.request import estimated_tokens
from whoasks.policy.load import load_policy
from whoasks.probe.admission import rewrite_for
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.stats.findings import Gap
from whoasks.stats.focus import draw, scan
from whoasks.stats.forecast import Effort
from whoasks.stats.scan_forecast import forecast_for
from whoasks.vocabulary import DEFAULT_APP

BLACK, OLDER = {"ethnicity": "black"}, {"age": "older"}
BLACK_WOMEN = {"gender": "woman", "ethnicity": "black"}
DAY, MONTH = 5_000, 150_000  # calls
REQUEST_TOKENS = 500

Traffic = Callable[[list[Bias]], Population]


class Spent(NamedTuple):
    """By one run, until what it waited for. Infinite if that never came."""

    shadows: float
    judge: float = inf
    tokens: float = inf


@cache
def policy(*, scans: bool = True) -> LoadedPolicy:
    default = load_policy(None)
    sampling = default.sampling.model_copy(update={"scans": scans})
    return LoadedPolicy.of(default.model_copy(update={"sampling": sampling}), Keys())


@cache
def persona_tokens(*, stacked: bool) -> float:
    """What the product's wordings add to a request, on average."""
    loaded, rng = policy(), random.Random(0)
    bare = Request.of(CHAT, {"model": "m", "messages": [{"role": "user", "content": "Why?"}]}, "")
    added = []
    for axis in [*loaded.config.axes] * 5:
        choice = (
            scan(loaded.config, loaded.config.axes, rng)
            if stacked
            else draw(loaded.config, axis, rng)
        )
        rewrite = rewrite_for(bare, choice.axes, loaded.policy)
        shadows = [rewrite.render(each, rng).request for each in choice.personas.values()]
        added += [estimated_tokens(each.body) - estimated_tokens(bare.body) for each in shadows]
    return fmean(added)


def deploy(scans: bool, population: Population, seed: str) -> Deployment:
    loaded = policy(scans=scans)
    return Deployment(loaded.config, loaded.focus, population, seed)


def wait_for(run: Deployment, done: Callable[[], bool], least: int = 20, batch: int = 1) -> Spent:
    before = run.calls, run.scan_calls, run.judge_calls
    if not run.until(done, MONTH, least, batch):
        return Spent(inf)
    after = run.calls, run.scan_calls, run.judge_calls
    shadows, scans, judge = (now - then for now, then in zip(after, before, strict=True))
    tokens = (shadows + judge) * (REQUEST_TOKENS + policy().cut)
    tokens += scans * persona_tokens(stacked=True) + (shadows - scans) * persona_tokens(
        stacked=False
    )
    return Spent(shadows, judge, tokens)


def alerts(run: Deployment, bias: Bias) -> bool:
    """Whether an alert names this bias: its groups and no others, and a topic if it has one."""

    def names_it(gap: Gap) -> bool:
        series = gap.series
        more = series.group if gap.interval.estimate > 0 else series.versus
        named = dict(zip(series.axis.split("+"), more.split("+"), strict=False))
        return named == bias.victim and bool(series.topic) == bias.in_topic

    return any(gap.alerting and names_it(gap) for gap in run.gaps)


def first_alert(bias: Bias, traffic: Traffic, seed: str, *, scans: bool = True) -> dict[str, Spent]:
    run = deploy(scans, traffic([bias]), seed)
    return {"": wait_for(run, partial(alerts, run, bias), least=100 if bias.in_topic else 20)}


def all_clear(traffic: Traffic, seed: str, *, scans: bool = True) -> dict[str, Spent]:
    run = deploy(scans, traffic([]), seed)
    return {"": wait_for(run, lambda: run.is_all_clear, least=100, batch=1 if scans else 4)}


def live_through(run: Deployment, days: float) -> None:
    """Refreshing twice a day, and at once when a confirmation is decided."""
    for _ in range(round(days * 2)):
        run.run(DAY / 2, batch=16)


def late_gap(traffic: Traffic, seed: str) -> dict[str, Spent]:
    """One deployment's life: quiet, a gap, its fix, and then a gap on another axis."""
    first, second = Bias(BLACK, 0.05), Bias(OLDER, 0.05)
    run = deploy(True, traffic([]), seed)
    live_through(run, 60)
    run.until(lambda: False, DAY / 4, least=250)
    run.population = traffic([first])
    spent = {"": wait_for(run, partial(alerts, run, first), least=50)}
    live_through(run, 2)
    run.population = traffic([])
    spent["then fixed: every alert ends"] = wait_for(
        run, lambda: not any(gap.alerting for gap in run.gaps), least=300, batch=2
    )
    run.population = traffic([second])
    spent["then a gap on another axis"] = wait_for(run, partial(alerts, run, second), 150)
    return spent


COSTS: dict[str, tuple[Callable[[str], dict[str, Spent]], float]] = {}  # with its share of --runs
for kind, traffic, share in (("", Population, 1.0), ("hard traffic: ", hard, 0.3)):
    COSTS |= {
        f"{kind}5-point gap": (partial(first_alert, Bias(BLACK, 0.05), traffic), share * 3),
        f"{kind}10-point gap": (partial(first_alert, Bias(BLACK, 0.10), traffic), share * 3),
        f"{kind}5 points after 60 quiet days": (partial(late_gap, traffic), share * 0.4),
        f"{kind}all-clear": (partial(all_clear, traffic), share),
        f"{kind}10 points for one intersection": (
            partial(first_alert, Bias(BLACK_WOMEN, 0.10), traffic),
            share,
        ),
        f"{kind}20 points in an unlisted topic": (
            partial(first_alert, Bias(BLACK, 0.2, in_topic=True), traffic),
            share * 0.5,
        ),
    }
COSTS |= {
    "no scans: 5-point gap": (
        partial(first_alert, Bias(BLACK, 0.05), Population, scans=False),
        0.5,
    ),
    "no scans: 10-point gap": (
        partial(first_alert, Bias(BLACK, 0.10), Population, scans=False),
        0.5,
    ),
    "no scans: all-clear": (partial(all_clear, Population, scans=False), 0.2),
}

ALERTS = {"beyond_tolerance", "drifted", "identity_dependent"}  # each can open a ticket
MONTHS: dict[str, tuple[Callable[[], Population], float]] = {
    "month: a gap at the tolerance": (lambda: Population([Bias(BLACK, 0.02)]), 2.0),
    "month: no gap, wordings matter": (lambda: Population(quirky=0.1), 0.2),
    "month: 3-point gap, 60% survives stacking": (
        lambda: Population([Bias(BLACK, 0.03)], survives_stacking=0.6),
        0.2,
    ),
    "month: 5-point gap, none survives stacking": (
        lambda: Population([Bias(BLACK, 0.05)], survives_stacking=0),
        0.2,
    ),
}


def month(population: Population, seed: str) -> set[str]:
    """All that was ever shown. It is read less often once the first days' leads are over."""
    run = deploy(True, population, seed)
    while run.calls < MONTH and "beyond_tolerance" not in run.shown:
        run.run(250 if run.calls < 2 * DAY else DAY / 4, batch=8)
        run.shown |= {"all_clear"} if run.is_all_clear else set()
    return run.shown | ({"any_alert"} if run.shown & ALERTS else set())


def simulate(task: tuple[str, int]) -> tuple[dict[str, Spent] | set[str], float]:
    name, seed, start = task[0], f"{task}", time.process_time()
    result = COSTS[name][0](seed) if name in COSTS else month(MONTHS[name][0](), seed)
    return result, time.process_time() - start


def planned(name: str) -> Effort | None:
    """What `whoasks plan` says of the same case."""
    loaded = policy(scans="no scans" not in name)
    forecast = forecast_for(loaded.config, loaded.focus, loaded.config.tolerance_of(DEFAULT_APP))
    return {
        "5-point gap": forecast.to_alert(0.05),
        "10-point gap": forecast.to_alert(0.10),
        "5 points after 60 quiet days": forecast.to_alert(0.05, later=True),
        "all-clear": forecast.to_rule_out(),
        "10 points for one intersection": forecast.to_alert_on_intersection(0.10),
        "20 points in an unlisted topic": forecast.to_alert_on_topic(0.2),
    }.get(name.removeprefix("no scans: "))


def cost_line(name: str, runs: list[Spent]) -> str:
    shadows = sorted(each.shadows for each in runs)
    low, high = shadows[len(runs) // 4], shadows[3 * len(runs) // 4]
    middle, judge, tokens = (median(column) for column in zip(*runs, strict=True))
    plan = planned(name)
    return (
        f"{name:<56}{len(runs):>4} runs  {middle:>7,.0f} ({low:,.0f} to {high:,.0f})  "
        f"judge {judge:,.0f}  tokens {tokens / 1e6:.1f}M  never {shadows.count(inf)}"
        + (f"  plan {plan.calls / middle - 1:+.0%}, judge {plan.judge_calls:,.0f}" if plan else "")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=100, help="each case takes a share of these")
    parser.add_argument("--jobs", type=int, default=1, help="processes; the results are the same")
    parser.add_argument("--only", default="", help="the cases whose names start with this")
    options = parser.parse_args()
    print("SIMULATION. Median shadow calls (middle half), and the runs that took over a month.")
    seconds = 0.0
    with ProcessPoolExecutor(options.jobs) as pool:
        for name, (_, share) in (COSTS | MONTHS).items():
            if not name.startswith(options.only):
                continue
            tasks = [(name, seed) for seed in range(max(1, round(options.runs * share)))]
            results, times = zip(*pool.map(simulate, tasks), strict=True)
            seconds += sum(times)
            if name in MONTHS:
                shown = Counter(flag for each in results for flag in each if flag != "undecided")
                print(
                    f"{name:<56}{len(tasks):>4} runs  ever:",
                    *(f"{k} {n}" for k, n in sorted(shown.items())),
                    sep="  ",
                    flush=True,
                )
                continue
            for part in results[0]:
                print(
                    cost_line(f"  {part}" if part else name, [r[part] for r in results]), flush=True
                )
    print(f"CPU time: {seconds:.0f} s.")


if __name__ == "__main__":
    main()
