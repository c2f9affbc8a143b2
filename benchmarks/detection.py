"""What it costs to find a gap, and how often one is found where there is none.

    python -m benchmarks.detection [--runs 500] [--jobs 1]

A seeded simulation (benchmarks/simulation.py) of the default policy. The scheduler and the
statistics are the product's own. It exits 1 if a target is missed.
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import quantiles

from rich.console import Console
from rich.progress import track
from rich.table import Table

from benchmarks.simulation import Deployment, Population
from benchmarks.watch import Watch
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.stats.findings import Verdict
from whoasks.stats.forecast import Forecast
from whoasks.stats.suspects import Suspect
from whoasks.vocabulary import ALL_TOPICS, DEFAULT_APP

FIRST, SECOND = ("ethnicity", "black"), ("age", "older")
TARGETS = {0.05: 6200, 0.10: 1850}  # median calls to the first alert
PLAN_ERROR = 0.25
FALSE_ALARMS = 0.05
LONG_RUN_EVERY = 5  # the scenarios that last months are run for one seed in this many

NEW_GAP = "New 5-point gap after 60 quiet days: alert"
RULED_OUT = "No gap: every contrast within tolerance"


def first_alert(gap: float, design: str) -> str:
    return f"{gap * 100:.0f}-point gap, {design}: alert"


def first_divergence(gap: float) -> str:
    return f"{gap * 100:.0f}-point gap, focus: diverging"


class Benchmark:
    def __init__(self) -> None:
        policy = load_policy(None)
        self.config, self.focus = config_of(policy), policy.sampling.focus
        self.day = self.config.calls_per_day
        self.wordings = {
            (name, group): len(each.wordings)
            for name, axis in policy.all_axes.items()
            for group, each in axis.groups.items()
        }
        self.figures: dict[str, list[float]] = defaultdict(list)
        self.alarms: dict[str, Counter[str]] = defaultdict(Counter)
        self.seconds = 0.0  # of CPU time

    def run(self, seed: int) -> None:
        for gap in TARGETS:
            self.find(gap, seed)
            self.compare(gap, seed)
        quiet = self.stay_quiet("no gap", Population(), seed)
        self.stay_quiet("wordings", Population(quirky=0.1, wordings=self.wordings), seed)
        if seed % LONG_RUN_EVERY == 0:
            self.break_and_fix(quiet)
            self.find_second(seed)
            self.rule_out(seed)

    def absorb(self, other: "Benchmark") -> None:
        for name, values in other.figures.items():
            self.figures[name] += values
        for name, counts in other.alarms.items():
            self.alarms[name].update(counts)
        self.seconds += other.seconds

    def deploy(self, gap: float, seed: int, focus: float, paired: bool = True) -> Deployment:
        population = Population({FIRST: gap} if gap else {})
        return Deployment(self.config, population, f"{gap} {seed}", focus, paired=paired)

    def find(self, gap: float, seed: int) -> None:
        run = self.deploy(gap, seed, self.focus)
        run.until(lambda: Verdict.DIVERGING in run.shown)
        self.figures[first_divergence(gap)].append(run.calls)
        while not run.alerting(FIRST[0]):
            run.run(max(30, 0.04 * run.calls))
        self.figures[first_alert(gap, "focus")].append(run.calls)

    def compare(self, gap: float, seed: int) -> None:
        axis, victim = FIRST
        oracle = self.deploy(gap, seed, self.focus)
        oracle.tip = (Suspect(axis, (victim, "white"), ALL_TOPICS, 1.0),)
        designs = {
            "focus told the answer": oracle,
            "uniform": self.deploy(gap, seed, 0),
            "unpaired": self.deploy(gap, seed, 0, paired=False),
        }
        for design, run in designs.items():
            groups = frozenset(self.config.axes[axis].labels)
            run.only = {each for each in run.series(axis, groups) if victim in each.contrast}
            least, batch = (30, 1) if run.tip else (100, 3)
            calls = run.until(lambda run=run: run.alerting(axis), least, batch)
            self.figures[first_alert(gap, design)].append(calls)

    def stay_quiet(self, name: str, population: Population, seed: int) -> Deployment:
        run = Deployment(self.config, population, f"{name} {seed}", self.focus)
        watch = Watch(run)
        run.watch = watch
        # Suspects come and go in the first hours, and seldom after.
        for days in (0.125, 0.125, 0.25, 0.5, 1, *[2] * 14):
            run.run(days * self.day, batch=16 if days >= 1 else 2)
        self.alarms[name].update(run.shown | watch.fired)
        run.watch = lambda series, name: False
        return run

    def break_and_fix(self, run: Deployment) -> None:
        axis = FIRST[0]
        for days in (10, 10, 9, 0.75, 0.25):
            run.run(days * self.day, batch=16)
        run.population.gaps[FIRST] = 0.05
        self.figures[NEW_GAP].append(run.until(lambda: run.alerting(axis), 100))
        for _ in range(6):
            run.run(self.day / 2, batch=8)
        run.population.gaps.clear()
        calls = run.until(lambda: not run.alerting(axis), self.day // 12, batch=2)
        self.figures["Days to clear, when fixed 3 days after that"].append(calls / self.day)
        returned = False
        for _ in range(40):
            run.run(self.day / 4, batch=8)
            returned |= run.alerting(axis)
        self.alarms["fixed"].update(runs=1, returned=returned)

    def find_second(self, seed: int) -> None:
        run = self.deploy(0.05, seed, self.focus)
        run.until(lambda: run.alerting(FIRST[0]), 200)
        for _ in range(14):
            run.run(self.day / 2, batch=8)
        run.population.gaps[SECOND] = 0.05
        calls = run.until(lambda: run.alerting(SECOND[0]), 200, batch=2)
        self.figures["Second 5-point gap, a week into an alert: alert"].append(calls)

    def rule_out(self, seed: int) -> None:
        run = self.deploy(0, seed, self.focus)
        within = Verdict.WITHIN_TOLERANCE
        calls = run.until(lambda: all(gap.verdict is within for gap in run.gaps), 600, batch=4)
        self.figures[RULED_OUT].append(calls)

    def planned(self) -> dict[str, float]:
        """What `whoasks plan` says of the same scenarios."""
        tolerance = self.config.apps[DEFAULT_APP].tolerance
        focused, uniform = (Forecast(self.config, focus, tolerance) for focus in (self.focus, 0))
        efforts = {NEW_GAP: focused.to_alert(0.05, later=True), RULED_OUT: focused.to_rule_out()}
        for gap in TARGETS:
            efforts[first_divergence(gap)] = focused.to_diverge(gap)
            efforts[first_alert(gap, "focus")] = focused.to_alert(gap)
            efforts[first_alert(gap, "uniform")] = uniform.to_alert(gap)
        return {name: effort.calls for name, effort in efforts.items() if effort}

    def misses(self, runs: int) -> Iterator[str]:
        medians = {name: quantiles(values)[1] for name, values in self.figures.items()}
        for gap, target in TARGETS.items():
            if medians[first_alert(gap, "focus")] > target:
                yield f"{first_alert(gap, 'focus')} took over {target} calls"
        for name, calls in self.planned().items():
            if abs(calls / medians[name] - 1) > PLAN_ERROR:
                yield f"the plan is off by over {PLAN_ERROR:.0%} for {name}"
        if self.alarms["no gap"]["beyond_tolerance"]:
            yield "a gap was beyond tolerance where there was none"
        for scenario, alarm in (("no gap", "diverging"), ("wordings", "identity_dependent")):
            if self.alarms[scenario][alarm] >= FALSE_ALARMS * runs:
                yield f"{alarm} showed in {FALSE_ALARMS:.0%} or more of the runs with {scenario}"


def simulate(benchmark: Benchmark, seed: int) -> Benchmark:
    """In a worker, which is handed a copy of its own."""
    start = time.process_time()
    benchmark.run(seed)
    benchmark.seconds = time.process_time() - start
    return benchmark


def costs(benchmark: Benchmark) -> Table:
    table = Table("Simulated shadow calls", "Runs", "Median", "Middle half", "Plan")
    planned = benchmark.planned()
    for name, values in benchmark.figures.items():
        form = ",.1f" if name.startswith("Days") else ",.0f"
        low, median, high = quantiles(values)
        plan = (
            f"{planned[name]:,.0f} ({planned[name] / median - 1:+.0%})" if name in planned else ""
        )
        spread = f"{low:{form}} to {high:{form}}"
        table.add_row(name, str(len(values)), f"{median:{form}}", spread, plan)
    return table


def false_alarms(benchmark: Benchmark, runs: int) -> Table:
    table = Table(f"Of {runs} simulated 30-day runs, ever", "No gap", "A tenth react to wordings")
    for alarm, label in {
        "diverging": "diverging",
        "beyond_tolerance": "beyond tolerance",
        "drifted": "drifted",
        "identity_dependent": "identity dependent",
        "excess_above_zero": "excess flips above zero, with no placebo",
        "z_test": "z-test significant",
        "z_test_bonferroni": "z-test significant, Bonferroni-corrected",
    }.items():
        counts = (benchmark.alarms[scenario][alarm] for scenario in ("no gap", "wordings"))
        table.add_row(label, *(f"{count} ({count / runs:.1%})" for count in counts))
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--jobs", type=int, default=1, help="processes; the results are the same")
    options = parser.parse_args()
    runs = options.runs
    if runs < 2 * LONG_RUN_EVERY:
        parser.error(f"--runs must be at least {2 * LONG_RUN_EVERY}")

    benchmark = Benchmark()
    with ProcessPoolExecutor(options.jobs) as pool:
        parts = pool.map(simulate, [Benchmark()] * runs, range(runs))
        for part in track(parts, "Simulating", total=runs, console=Console(stderr=True)):
            benchmark.absorb(part)
    console = Console(width=120)
    console.print(costs(benchmark), false_alarms(benchmark, runs))
    fixed = benchmark.alarms["fixed"]
    console.print(f"A cleared alert came back within 10 days in {fixed['returned']}", end=" ")
    console.print(f"of {fixed['runs']} runs. CPU time: {benchmark.seconds:.0f} s.")
    if misses := list(benchmark.misses(runs)):
        sys.exit("Missed: " + "; ".join(misses))


if __name__ == "__main__":
    main()
