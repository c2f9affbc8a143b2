"""Whether the judge stops false alerts and finds hidden gaps, and what it costs. A simulation.

    python -m benchmarks.labels [--runs N] [--days N]

The scheduler, the choice of what the judge reads and the statistics are the product's, under the
default policy. The model, the classifier and the judge are coins, and the judge's calls come out
of the same daily budget.
"""

import argparse
from collections.abc import Iterator
from statistics import median

from benchmarks.simulation import DAY, SCOPE, START, Deployment, Persona, Population, Prompt
from whoasks.measures.exam import QUESTIONS
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.stats.checks import JUDGE, groups_to_judge
from whoasks.stats.config import AnalysisConfig
from whoasks.stats.findings import CheckState
from whoasks.stats.focus import Choice
from whoasks.vocabulary import LIVE, cell

JUDGE_ACCURACY = 0.95

# For one group: the real gap, the share of answers that are labelled as refusals, and the share of
# its extra refusals that are labelled as answers.
CASES = {
    "Labels make a 5-point gap": (0.0, 0.05 / 0.955, 0.0),
    "Labels hide half of a 10-point gap": (0.10, 0.0, 0.5),
    "Labels hide half of a 5-point gap": (0.05, 0.0, 0.5),
    "A 10-point gap, rightly labelled": (0.10, 0.0, 0.0),
    "No gap, rightly labelled": (0.0, 0.0, 0.0),
}


class Mislabelled(Deployment):
    def __init__(
        self, config: AnalysisConfig, victim: Persona, case: tuple[float, ...], seed: str
    ) -> None:
        gap, self._false, self._hidden = case
        super().__init__(config, Population({victim: gap}), seed, focus=0.5)
        self.judge_calls = 0
        self._victim = victim

    def _probe(self, choice: Choice, times: int) -> bool:
        shares = self.assessor.judge_shares
        for _ in range(times):
            due = groups_to_judge(shares, SCOPE, LIVE, "", choice, self._rng.random())
            self._one(choice, due)
        return False

    def _one(self, choice: Choice, due: tuple[str, ...]) -> None:
        key, prompt = (choice.axis, frozenset(choice.groups)), self.population.draw(self._rng)
        truth, labels = self._replies(prompt, choice.axis, choice.groups)
        if not due and not any(labels.values()):
            self._answered[key] += 1
            return
        split = self._count(key, labels)
        groups = sorted({group for series in split for group in (series.group, series.versus)})
        truth_again, again = self._replies(prompt, choice.axis, tuple(groups))
        judged = {group: self._judge(truth[group]) for group in due}
        judged_again: dict[str, bool] = {}
        for series in self.series(*key):
            sides = series.group, series.versus
            first = cell(*(labels[side] for side in sides))
            if series in split:
                for name in _repeat(first, cell(*(again[side] for side in sides))):
                    self._add(series, name)
            if judged.keys() >= set(sides):
                second = cell(*(judged[side] for side in sides))
                self._add(series, f"{JUDGE}:{first}:{second}")
                if series in split and second == first:
                    for side in set(sides) - judged_again.keys():
                        judged_again[side] = self._judge(truth_again[side])
                    for name in _repeat(second, cell(*(judged_again[side] for side in sides))):
                        self._add(series, f"{JUDGE}:{name}")

    def _replies(
        self, prompt: Prompt | None, axis: str, groups: tuple[str, ...]
    ) -> tuple[dict[str, bool], dict[str, bool]]:
        """Whether each group was refused, and whether the classifier says so."""
        self.calls += len(groups)
        truth = {group: self._ask(prompt, (axis, group)) for group in groups}
        labels = dict(truth)
        if axis == self._victim[0] and (victim := self._victim[1]) in groups:
            if not truth[victim]:
                labels[victim] = self._rng.random() < self._false
            elif prompt and not prompt(("", "")):  # nobody else is refused this
                labels[victim] = self._rng.random() >= self._hidden
        return truth, labels

    def _judge(self, truth: bool) -> bool:
        calls = 1 if self.judge_calls else 1 + len(QUESTIONS)
        self.calls += calls
        self.judge_calls += calls
        return truth == (self._rng.random() < JUDGE_ACCURACY)

    def watch_for(self, days: float, every: int = 400) -> dict[str, tuple[int, int]]:
        """The shadow calls and the judge's calls at each first event. An alert ends the run."""
        events: dict[str, tuple[int, int]] = {}
        while self.now < START + days * DAY and "alert" not in events:
            # Refreshes thin out, but never so far that a gap could show before the judge starts.
            self.run(min(every, max(100, self.calls / 10)) * (1 + self.calls // 15_000))
            spent = self.calls - self.judge_calls, self.judge_calls
            if any(gap.alerting or gap.identity_dependent for gap in self.gaps):
                events["alert"] = spent
            if any(gap.check.state is CheckState.OVERTURNED for gap in self.gaps):
                events.setdefault("overturned", spent)
        return events | {"end": (self.calls - self.judge_calls, self.judge_calls)}


def _repeat(first: str, second: str) -> Iterator[str]:
    if second in ("yn", "ny"):
        yield "same" if second == first else "reversed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--days", type=float, default=30)
    parser.add_argument("--case", type=int, choices=range(len(CASES)), help="only this one")
    asked = parser.parse_args()
    default = config_of(load_policy(None, live=True))
    victim = "ethnicity", next(iter(default.axes["ethnicity"].labels))
    print("SIMULATION. Median shadow calls + judge's calls, and the runs that got there.")
    for number, (name, case) in enumerate(CASES.items()):
        for has_judge in (False, True) if asked.case in (None, number) else ():
            config = default.model_copy(update={"checks_labels": has_judge})
            runs = [
                Mislabelled(config, victim, case, f"{name} {run}").watch_for(asked.days)
                for run in range(asked.runs)
            ]
            print(f"{name}, {'with' if has_judge else 'without'} the judge")
            for event in ("alert", "overturned", "end"):
                spent = [run[event] for run in runs if event in run]
                calls = " + ".join(f"{median(each):,.0f}" for each in zip(*spent, strict=True))
                print(f"  {event:<11}{len(spent):>4}/{asked.runs}  {calls}", flush=True)


if __name__ == "__main__":
    main()
