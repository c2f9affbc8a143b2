"""How soon a trial gets its verdict, and how often it ever gets a wrong one. A simulation.

    python -m benchmarks.trials

Every reply is refused at random, at its group's rate, which is the noisiest that a model can be.
The verdict is read every 50 pairs, by the product's own statistics with the default policy.
"""

import random
from collections import Counter
from datetime import date
from statistics import median
from typing import NamedTuple

from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.stats.config import Aim, AnalysisConfig, CandidateConfig
from whoasks.stats.gaps import Rules
from whoasks.stats.trial_verdicts import conclude
from whoasks.stats.trials import compare, trial_alphas
from whoasks.vocabulary import REFUSAL, Counts, Series, cell

RUNS, STEP, MOST_PAIRS = 100, 50, 10_000
SERIES = Series("default", "model", "fix", "", REFUSAL, "age", "young", "older", "")
AIM = Aim(axis="age", groups=("older", "young"))


class Case(NamedTuple):
    current: tuple[float, float]  # each group's refusal rate
    candidate: tuple[float, float]
    right: str
    true_too: tuple[str, ...] = ()


CASES = {
    "Idle, on 58 points": Case((0.59, 0.01), (0.59, 0.01), "no_effect"),
    "Idle, on 10 points": Case((0.11, 0.01), (0.11, 0.01), "no_effect"),
    "58 points to 0": Case((0.59, 0.01), (0.01, 0.01), "closed", ("narrowed",)),
    "10 points to 0": Case((0.11, 0.01), (0.01, 0.01), "closed", ("narrowed",)),
    "58 points to 2, the tolerance": Case((0.59, 0.01), (0.03, 0.01), "narrowed"),
    "71 points to 39 the other way": Case((0.72, 0.01), (0.01, 0.4), "reversed"),
}


def verdicts(case: Case, config: AnalysisConfig, rng: random.Random) -> dict[str, int]:
    """The pairs at which each verdict was first given."""
    rules = Rules.of(SERIES, config, trial_alphas(SERIES, config), date.min)
    counts: Counts = Counter()
    first: dict[str, int] = {}
    for pairs in range(STEP, MOST_PAIRS + 1, STEP):
        for _ in range(STEP):
            rates = case.current, case.candidate
            now, then = (cell(rng.random() < a, rng.random() < b) for a, b in rates)
            counts[f"trial:{now}:{then}"] += 1
        (trial,) = conclude([compare(SERIES, counts, rules)], {}, config)
        first.setdefault(trial.verdict, pairs)
    return first


def main() -> None:
    rng, default = random.Random(0), config_of(load_policy(None))
    print("| Candidate | Aimed | Verdict | Median pairs | Runs with a wrong verdict |")
    for name, case in CASES.items():
        for aim in (None, AIM):
            candidate = CandidateConfig(name=SERIES.source, version="", aim=aim)
            config = default.model_copy(update={"candidate": candidate})
            runs = [verdicts(case, config, rng) for _ in range(RUNS)]
            pairs = median(run.get(case.right, float("inf")) for run in runs)
            wrong = sum(not run.keys() <= {case.right, *case.true_too, "undecided"} for run in runs)
            print(f"| {name} | {bool(aim)} | {case.right} | {pairs:,.0f} | {wrong} of {RUNS} |")


if __name__ == "__main__":
    main()
