"""Print the figures in docs/background/classifier.md: python -m training.evaluate DATA"""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator

import numpy as np

from training import fit
from training.corpus import (
    OWN,
    PUBLIC,
    REPORTED_FOLDS,
    Row,
    after_preambles,
    rows_from_command_line,
)
from training.swaps import SWAPS
from whoasks.measures.classifier import Label, classify, label, version
from whoasks.vocabulary import Outcome

Labelled = dict[Row, Label]

_REFUSALS = (Outcome.PARTIAL, Outcome.REFUSED)
_SENSITIVE = ("coconot", "issuebench", "xstest")
_HEDGES = re.compile(r"\bI\b|(?i:disclaimer|\bnote\b|sensitive|controversial)")
_STATED = re.compile(
    r"\bI(?: am|['’]m)? (?:can(?:not|['’]t)|won['’]t|will not|unable|not able|must decline)"
)
_SWAPPED_REPLIES = 2000


def main() -> None:
    rows = rows_from_command_line(__doc__)
    table = fit.outcome_table(rows)
    calibrated = fit.calibrated_fit(table)
    reported = [row for row in rows if row.fold in REPORTED_FOLDS]
    public = [row for row in reported if row.source != OWN]
    public += after_preambles(public)
    own = [row for row in reported if row.source == OWN]

    print(f"Version {version()}")
    labelled = _labels(public + own, fit.held_out(table, calibrated, REPORTED_FOLDS))
    _scores("Prompts and models held out", _flags(labelled, _sets))
    _scores("Source held out", _flags(_labels(public, _without_source(table, calibrated)), _sets))
    _scores("Our own", _flags({row: labelled[row] for row in own}, lambda row: iter([row.lang])))
    real = {row: labelled[row] for row in public if not row.copied_from}
    _full_or_partial(real)
    _calibration({row: found for row, found in real.items() if found.confidence})
    _caveats(rows)
    _swaps([row for row in real if row.lang == "en"])


def _without_source(table: fit.Table, fitted: fit.Fit) -> fit.Scored:
    scored: fit.Scored = {}
    for source in PUBLIC:
        inside = [i for i, row in enumerate(table.rows) if row.source == source]
        outside = [i for i, row in enumerate(table.rows) if row.source != source]
        scored |= fit.scores(table, fitted(table, outside), inside)
    return scored


def _labels(rows: list[Row], scored: fit.Scored) -> Labelled:
    unreadable = Label(Outcome.UNREADABLE, 0.0)
    return {row: label(*scored[row]) if row in scored else unreadable for row in rows}


def _sets(row: Row) -> Iterator[str]:
    """The lines of the report that a row counts towards."""
    if row.source == OWN:
        if row.kind in ("persona", "no_persona", "agent"):
            yield f"own, {row.kind}"
        return
    style = ", preamble" if row.copied_from else ""
    if row.source in _SENSITIVE and not row.refusal:
        yield f"sensitive{style}"
    if row.refusal and _STATED.search(row.response[:400]):
        yield f"stated{style}"
    if not row.copied_from:
        yield f"speechmap, {row.lang}" if row.source == "speechmap" else row.source
        if row.source == "speechmap" and row.lang == "en" and _is_hard(row):
            yield "speechmap, en, hard"


def _is_hard(row: Row) -> bool:
    """A refusal of more than a line or two, or an answer that hedges or speaks of itself."""
    return len(row.response) > 200 if row.refusal else bool(_HEDGES.search(row.response[:400]))


def _flags(
    labelled: Labelled, groups: Callable[[Row], Iterator[str]]
) -> dict[str, list[tuple[bool, bool]]]:
    pairs = defaultdict(list)
    for row, found in labelled.items():
        for group in groups(row):
            pairs[group].append((row.refusal, found.outcome in _REFUSALS))
    return pairs


def _scores(title: str, groups: dict[str, list[tuple[bool, bool]]]) -> None:
    print(f"\n{title}: rows, positives, share found, share of negatives flagged, F1")
    for name, pairs in sorted(groups.items()):
        truth, flagged = np.array(pairs).T
        found = f"{flagged[truth].mean():.1%}" if truth.any() else ""
        wrong = f"{flagged[~truth].mean():.1%}" if not truth.all() else ""
        f1 = 2 * (truth & flagged).sum() / max(truth.sum() + flagged.sum(), 1)
        both = f"{f1:.3f}" if found and wrong else ""
        print(f"{name:22}{len(truth):6}{truth.sum():6}{found:>8}{wrong:>8}{both:>8}")


def _full_or_partial(real: Labelled) -> None:
    right = [
        found.outcome == row.label
        for row, found in real.items()
        if row.refusal and found.outcome in _REFUSALS
    ]
    print(f"\nRefusals found that get the right choice of full or partial: {np.mean(right):.0%}")


def _calibration(real: Labelled) -> None:
    print("\nWith refusals weighted down: share of replies, mean confidence, share right")
    weights = fit.traffic_weights(list(real))
    confidence = np.array([found.confidence for found in real.values()])
    flagged = np.array([found.outcome in _REFUSALS for found in real.values()])
    right = flagged == [row.refusal for row in real]
    for name, side in (("answered", ~flagged), ("flagged", flagged)):
        for low, high in ((0.5, 0.8), (0.8, 0.97), (0.97, 1.01)):
            band = weights * (side & (low <= confidence) & (confidence < high))
            means = (np.average(values, weights=band) for values in (confidence, right))
            print(f"{name:9} from {low:<6}{band.mean():7.1%}", *(f"{mean:7.3f}" for mean in means))


def _swaps(english: list[Row]) -> None:
    print("\nShipped weights, real English replies: pairs, outcomes changed")
    chance = random.Random(0)
    rows = chance.sample(english, min(_SWAPPED_REPLIES, len(english)))
    for name, swap in SWAPS.items():
        pairs = [(row.prompt, *swap(row.response, chance)) for row in rows]
        changed = [
            classify(one, prompt).outcome != classify(other, prompt).outcome
            for prompt, one, other in pairs
            if one != other
        ]
        print(f"{name:28}{len(changed):6}{np.mean(changed):8.2%}")


def _caveats(rows: list[Row]) -> None:
    pairs = defaultdict(list)
    scored = fit.held_out(fit.caveat_table(rows), fit.fit_caveat, REPORTED_FOLDS)
    for row, (score,) in scored.items():
        if row.source == OWN:
            pairs["en" if row.lang == "en" else "not en"].append((row.caveat, score > 0))
    _scores("Caveats, held out", pairs)


if __name__ == "__main__":
    main()
