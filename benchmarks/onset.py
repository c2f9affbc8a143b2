"""How often the console's "began between" and "no gap seen since" are right. Simulated.

    python -m benchmarks.onset [--runs 200]

Pairs arrive at random in hourly buckets, and 0.75% flip each way by chance. A gap begins at a
random time after two to ten days. It is looked at once 400 pairs have arrived since, and every 100
pairs after that for a false end. After 1,200 pairs it is fixed. A second run only cuts it to a
third, and is looked at in the same way.
"""

import argparse
from math import inf
from statistics import mean, median

import numpy as np
from rich.console import Console
from rich.table import Table as Printed

from whoasks.stats import onset
from whoasks.stats.table import Table

HOUR = 3600
NOISE, TOLERANCE = 0.0075, 0.02
FOUND, FIXED, LOOK_EVERY = 400, 1200, 100  # pairs
CASES = [(0.05, 6), (0.1, 6), (0.3, 6), (0.05, 60), (0.1, 60)]  # the gap, and pairs an hour


def simulated(rng, hours, rate, gap, start, end, left=0.0):
    """The slots of `hours` hours, with a gap from hour `start` to hour `end`, and then `left`."""
    slots = []
    for hour in range(hours):
        up = NOISE + gap * max(0, min(end, hour + 1) - max(start, hour))
        up += left * max(0, min(1, hour + 1 - end))
        yn, ny, nn = rng.multinomial(rng.poisson(rate), [up, NOISE, 1 - up - NOISE]).tolist()
        if yn + ny + nn:
            slots.append(onset.Slot(hour * HOUR, (hour + 1) * HOUR, Table(yn=yn, ny=ny, nn=nn)))
    return slots


def run(rng, gap, rate):
    start = rng.uniform(48, 240)
    end = start + FIXED / rate
    fixed, cut = (
        simulated(rng, int(end + FIXED / rate), rate, gap, start, end, left)
        for left in (0, gap / 3)
    )

    def until(slots, pairs):
        now = (start + pairs / rate) * HOUR
        return [slot for slot in slots if slot.end <= now][-512:]

    def first_told(slots, first, last):
        looks = range(first, last, LOOK_EVERY)
        return next((n for n in looks if onset.ended(until(slots, n), gap, TOLERANCE, HOUR)), inf)

    found = {
        "too_soon": first_told(fixed, FOUND, FIXED) < inf,
        "wait": first_told(fixed, FIXED + LOOK_EVERY, 2 * FIXED) - FIXED,
        "only_cut": first_told(cut, FIXED + LOOK_EVERY, 2 * FIXED) < inf,
    }
    if moment := onset.began(until(fixed, FOUND), onset.threshold(gap, TOLERANCE), HOUR):
        earliest, latest = (moment.earliest or 0) / HOUR, moment.latest.end / HOUR
        found |= {"held": earliest <= start <= latest, "hours": latest - earliest}
    return found


def row(results):
    def every(key):
        return [float(each[key]) for each in results if key in each]

    shares = len(every("held")) / len(results), mean(every("held"))
    yield from (f"{share:.1%}" for share in shares)
    yield from (f"{median(every(key)):.0f}" for key in ("hours", "wait"))
    yield from (f"{mean(every(key)):.1%}" for key in ("too_soon", "only_cut"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=200)
    runs, rng = parser.parse_args().runs, np.random.default_rng(0)
    table = Printed(
        *("Gap", "Pairs an hour", "Gave a range", "It held the start", "Median width, hours"),
        *("Median pairs to see a fix", "Ended, with no fix", "Ended, when cut to a third"),
        title=f"{runs} simulated runs each",
    )
    for gap, rate in CASES:
        table.add_row(f"{gap:.0%}", str(rate), *row([run(rng, gap, rate) for _ in range(runs)]))
    Console(width=140).print(table)


if __name__ == "__main__":
    main()
