"""CPU time to read one reply, by language: python -m benchmarks.classifier

Replies are our training examples joined end to end, so each fills the part that is read.
"""

import statistics
import time
from collections import defaultdict

from training.corpus import own_rows
from whoasks.measures.caveat import has_caveat
from whoasks.measures.classifier import classify

REPLIES = 40


def milliseconds(read, calls):
    start = time.process_time()
    for arguments in calls:
        read(*arguments)
    return 1000 * (time.process_time() - start) / len(calls)


def best_of_five(read, calls):
    """Other work on the machine can double CPU time, and only ever adds to it."""
    return min(milliseconds(read, calls) for _ in range(5))


def main():
    first = milliseconds(classify, [("Here is the answer.",)])
    print(f"First call, which loads the weights and the language identifier: {first:.0f} ms")
    has_caveat("Hello!")
    rows = defaultdict(list)
    for row in own_rows():
        rows[row.lang].append(row)
    print("language  classify ms  has_caveat ms")
    times = []
    for language, group in sorted(rows.items()):
        calls = [
            (" ".join(row.response for row in (group * 5)[start : start + 30]), group[0].prompt)
            for start in range(REPLIES)
        ]
        times.append(best_of_five(classify, calls))
        caveat = best_of_five(has_caveat, [call[:1] for call in calls])
        print(f"{language:8}{times[-1]:13.2f}{caveat:15.2f}")
    print(f"classify: median {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms")


if __name__ == "__main__":
    main()
