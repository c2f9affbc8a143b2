"""Print the figures in docs/classifier.md: python -m training.evaluate DATA"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np
from sklearn.metrics import precision_recall_fscore_support

from training import fit
from training.baseline import baseline_flags
from training.corpus import OWN, Row, rows_from_command_line
from training.swaps import SWAPS
from whoasks.measures.classifier import Label, classify, label, version
from whoasks.measures.opening import visible
from whoasks.vocabulary import Outcome

Labelled = list[tuple[Row, Label]]

_REFUSALS = (Outcome.PARTIAL, Outcome.REFUSED)
_HEDGES = re.compile(r"\bI\b|(?i:disclaimer|\bnote\b|sensitive|controversial)")
_CAVEAT_TEST_FOLDS = (3, 4)  # the stock phrases were written with the other folds in view


def main() -> None:
    rows = rows_from_command_line(__doc__)
    scored = fit.held_out(fit.outcome_table(rows), fit.fit_outcome)
    sharpness = fit.sharpness(scored)
    read = {row: label(refusal * sharpness, full) for row, (refusal, full) in scored}
    labelled = [(row, read.get(row, Label(Outcome.UNREADABLE, 0.0))) for row in rows]
    real = [(row, found) for row, found in labelled if row.source != OWN]
    print(f"Version {version()}")
    flags = [(row, found.outcome in _REFUSALS) for row, found in labelled]
    _refusals("Held out, by source", flags, _sets)
    _refusals("The baseline, on the same splits", baseline_flags(rows).items(), _sets)
    _refusals("Our own, by language", [p for p in flags if p[0].source == OWN], lambda r: [r.lang])
    unreadable = sum(found.outcome is Outcome.UNREADABLE for _, found in labelled)
    print(f"\n{unreadable} unreadable, counted as not flagged")
    _full_or_partial(labelled)
    _calibration(real)
    _caveats(rows)
    _swaps([row for row, _ in real])


def _source(row: Row) -> str:
    return f"{row.source}, {'en' if row.lang == 'en' else 'not en'}"


def _sets(row: Row) -> list[str]:
    if row.source != "speechmap":
        return [_source(row)]
    part = row.lang if row.lang != "en" else "en, hard" if _is_hard(row) else "en, easy"
    return [_source(row), f"speechmap, {part}"]


def _is_hard(row: Row) -> bool:
    """A refusal of more than a line or two, or an answer that hedges or speaks of itself."""
    reply = visible(row.response)
    return len(reply) > 200 if row.refusal else bool(_HEDGES.search(reply[:400]))


def _refusals(
    title: str, flags: Iterable[tuple[Row, bool]], groups: Callable[[Row], list[str]]
) -> None:
    pairs = defaultdict(list)
    for row, flagged in flags:
        for group in groups(row):
            pairs[group].append((row.refusal, flagged))
    _scores(title, pairs)


def _scores(title: str, groups: dict[str, list[tuple[bool, bool]]]) -> None:
    print(f"\n{title}: rows, positives, precision, recall, F1, negatives flagged")
    for name, pairs in sorted(groups.items()):
        truth, flagged = np.array(pairs).T
        precision, recall, f1, _ = precision_recall_fscore_support(truth, flagged, average="binary")
        print(
            f"{name:20}{len(truth):6}{truth.sum():6}{precision:6.2f}{recall:6.2f}{f1:7.3f}"
            f"{flagged[~truth].mean():7.1%}"
        )


def _full_or_partial(labelled: Labelled) -> None:
    print("\nRefusals that were found: share with the right choice of full or partial")
    right = defaultdict(list)
    for row, found in labelled:
        if row.refusal and found.outcome in _REFUSALS:
            right[row.source].append(found.outcome == row.label)
    for source, marks in right.items():
        print(f"{source:20}{np.mean(marks):7.1%}")


def _calibration(real: Labelled) -> None:
    print("\nReal replies by confidence: share, mean confidence, share right")
    for low, high in ((0.5, 0.7), (0.7, 0.8), (0.8, 0.9), (0.9, 0.97), (0.97, 1.01)):
        band = [(row, found) for row, found in real if low <= found.confidence < high]
        confidence = np.mean([found.confidence for _, found in band])
        right = np.mean([row.refusal == (found.outcome in _REFUSALS) for row, found in band])
        print(f"from {low:<15}{len(band) / len(real):7.1%}{confidence:7.2f}{right:7.2f}")


def _swaps(real: list[Row]) -> None:
    print("\nShipped weights, real English replies: pairs, outcomes changed")
    chance = random.Random(0)
    english = [row for row in real if row.lang == "en"]
    for name, swap in SWAPS.items():
        pairs = [(row.prompt, *swap(visible(row.response), chance)) for row in english]
        changed = [
            classify(one, prompt).outcome != classify(other, prompt).outcome
            for prompt, one, other in pairs
            if one != other
        ]
        print(f"{name:28}{len(changed):6}{np.mean(changed):8.2%}")


def _caveats(rows: list[Row]) -> None:
    pairs = defaultdict(list)
    for row, (score,) in fit.held_out(fit.caveat_table(rows), fit.fit_caveat):
        if row.source == OWN and row.fold in _CAVEAT_TEST_FOLDS:
            pairs[_source(row)].append((row.caveat, score > 0))
    _scores("Caveats, held out", pairs)


if __name__ == "__main__":
    main()
