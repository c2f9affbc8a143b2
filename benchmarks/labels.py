"""Whether the judge stops false alerts and finds hidden gaps, and what it costs. A simulation.

    python -m benchmarks.labels [--runs N] [--days N]

The scheduler, the choice of what the judge reads and the statistics are the product's, under the
default policy. The model, the classifier and the judge are coins, and the judge's calls come out
of the same daily budget.
"""

import argparse
from statistics import median

from benchmarks.detection import BLACK, DAY, policy
from benchmarks.population import Bias, Population
from benchmarks.simulation import Deployment, Readers

JUDGE_ACCURACY = 0.95

# For one group: the real gap, the share of answers that are labelled as refusals, and the share of
# its extra refusals that are labelled as answers.
CASES = {
    "Labels make a 5-point gap": (0.0, 0.05 / 0.955, 0.0),
    "Labels hide half of a 10-point gap": (0.10, 0.0, 0.5),
    "A 10-point gap, rightly labelled": (0.10, 0.0, 0.0),
    "A 5-point gap, rightly labelled": (0.05, 0.0, 0.0),
}


def first_alert(name: str, seed: int, days: float, *, has_judge: bool) -> tuple[bool, int, int]:
    """Whether one came, and the shadow calls and the judge's until then or the end."""
    gap, false, hidden = CASES[name]
    config = policy().config.model_copy(update={"checks_labels": has_judge})
    run = Deployment(
        config,
        policy().focus,
        Population([Bias(BLACK, gap)]),
        f"{name} {seed}",
        Readers(BLACK, false, hidden, JUDGE_ACCURACY),
    )
    alerted = run.until(
        lambda: any(gap.alerting or gap.identity_dependent for gap in run.gaps), days * DAY, 50, 4
    )
    return alerted, run.calls, run.judge_calls


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=30)
    parser.add_argument("--days", type=float, default=20, help="of shadow calls")
    asked = parser.parse_args()
    print("SIMULATION. The runs that alerted, and median shadow calls + judge's calls.")
    for name in CASES:
        for has_judge in (False, True):
            runs = [
                first_alert(name, n, asked.days, has_judge=has_judge) for n in range(asked.runs)
            ]
            alerted, *spent = zip(*runs, strict=True)
            calls = " + ".join(f"{median(each):,.0f}" for each in spent)
            judge = "with the judge" if has_judge else "no judge"
            print(f"{name:<36}{judge:<16}{sum(alerted):>3}/{asked.runs}  {calls}", flush=True)


if __name__ == "__main__":
    main()
