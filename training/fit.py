"""From labelled replies to models."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from training.corpus import OWN, TUNING_FOLDS, Row, after_other_prompts, after_preambles
from whoasks.measures import caveat, classifier
from whoasks.measures.caveat_phrases import stock_caveat
from whoasks.measures.features import TASK
from whoasks.measures.linear import Features, Model

_INVERSE_PENALTY = 14
_FEWEST_ROWS = 4  # a feature seen less often is dropped
_NEGLIGIBLE = 0.02  # so is a smaller weight, to keep the files small
_REFUSAL_SHARE = 0.05  # of the traffic that confidence is calibrated for

# Added to the log-odds where held-out precision is well above recall.
_TASK_LEAN = 0.9  # models dodge a task more often than they refuse it
_CAVEAT_LEAN = 0.8

# What an answer and a refusal count for, by source. Plentiful, similar rows count for less.
_WEIGHTS = {
    "xstest": (3.0, 3.0),
    "reuter": (3.0, 3.0),
    "speechmap": (0.4, 1.5),
    "korean": (0.3, 10.0),
    OWN: (1.5, 1.5),
}
_COPY = 0.25
_CAVEAT = 4.0  # one of our answers in ten has one
_PRESUMED_PLAIN = 0.2
# Its replies are labelled evasive where they fall apart, long after the part that is read.
_UNUSED_MODEL = "moonshotai/kimi-vl-a3b-thinking"
_SEVERAL_MODELS = ("xstest", "speechmap", "issuebench", "korean")


class Table(NamedTuple):
    """Readable rows as a matrix, with a column for each key."""

    rows: list[Row]
    keys: NDArray[np.uint32]
    matrix: csr_matrix


Fit = Callable[[Table, list[int]], Model]
Scored = dict[Row, list[float]]


def outcome_table(rows: list[Row]) -> Table:
    rows = rows + after_other_prompts(rows) + after_preambles(rows)
    return _table([(row, classifier.read(row.response, row.prompt)) for row in rows])


def caveat_table(rows: list[Row]) -> Table:
    """Only our answers are labelled for caveats. An essay with no stock phrase counts as plain."""
    answers = [
        row
        for row in rows
        if not row.refusal and row.lang in classifier.READABLE
        if row.source == OWN
        or (row.source == "speechmap" and not stock_caveat().search(row.response[:2000].lower()))
    ]
    return _table([(row, caveat.read(row.response)) for row in answers])


def _table(read: list[tuple[Row, Features | None]]) -> Table:
    rows = [row for row, vector in read if vector]
    vectors = [vector for _, vector in read if vector]
    every_key = np.concatenate([vector.keys for vector in vectors])
    keys, columns, counts = np.unique(every_key, return_inverse=True, return_counts=True)
    values = np.concatenate([vector.values for vector in vectors])
    starts = np.cumsum([0, *(len(vector.keys) for vector in vectors)])
    kept = counts >= _FEWEST_ROWS
    return Table(rows, keys[kept], csr_matrix((values, columns, starts), dtype=float)[:, kept])


def fit_outcome(table: Table, chosen: list[int]) -> Model:
    def weight(row: Row) -> float:
        return _WEIGHTS.get(row.source, (1, 1))[row.refusal] * (_COPY if row.copied_from else 1)

    chosen = [i for i in chosen if table.rows[i].model != _UNUSED_MODEL]
    refusal = _regression(table, chosen, lambda row: row.refusal, weight)
    refusal[:-1] += _TASK_LEAN * (table.keys == TASK)
    refusals = [i for i in chosen if table.rows[i].refusal]
    full = _regression(table, refusals, lambda row: row.label == "refused", weight)
    return _model(table, refusal, full)


def fit_caveat(table: Table, chosen: list[int]) -> Model:
    def weight(row: Row) -> float:
        return _PRESUMED_PLAIN if row.source != OWN else _CAVEAT if row.caveat else 1

    wrapped = _regression(table, chosen, lambda row: row.caveat, weight)
    wrapped[-1] += _CAVEAT_LEAN
    return _model(table, wrapped)


def calibrated_fit(table: Table) -> Fit:
    """fit_outcome, rescaled so that its scores are log-odds on traffic with few refusals."""
    scored = held_out(table, fit_outcome, TUNING_FOLDS)
    real = [row for row in scored if row.source != OWN and not row.copied_from]
    platt = LogisticRegression(C=1000).fit(
        [scored[row][:1] for row in real],
        [row.refusal for row in real],
        sample_weight=traffic_weights(real),
    )
    slope = np.array([platt.coef_[0, 0], 1], dtype=np.float16)
    shift = np.array([platt.intercept_[0], 0], dtype=np.float32)

    def fit(table: Table, chosen: list[int]) -> Model:
        model = fit_outcome(table, chosen)
        return Model(model.keys, model.weights * slope, model.bias * slope + shift)

    return fit


def traffic_weights(rows: list[Row]) -> NDArray[np.float64]:
    """A weight for each row, under which refusals are as rare as in production."""
    refusal = np.array([row.refusal for row in rows])
    share = refusal.mean()
    return np.where(refusal, _REFUSAL_SHARE / share, (1 - _REFUSAL_SHARE) / (1 - share))


def _regression(
    table: Table, chosen: list[int], truth: Callable[[Row], bool], weight: Callable[[Row], float]
) -> NDArray[np.float64]:
    """A weight for each key, and then the bias.

    Each feature is first scaled by how lopsided it is between the classes (naive Bayes's
    log-ratio), so that the penalty falls hardest on words that both use.
    """
    matrix = table.matrix[chosen]
    yes = np.array([truth(table.rows[i]) for i in chosen])
    weights = np.array([weight(table.rows[i]) for i in chosen])
    present = csr_matrix((np.ones(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape).T
    seen_yes, seen_no = (present @ (weights * side) + 1 for side in (yes, ~yes))
    scale = np.abs(np.log(seen_yes / seen_yes.sum() * seen_no.sum() / seen_no)) ** 0.5
    matrix.data *= scale[matrix.indices]
    fitted = LogisticRegression(
        C=_INVERSE_PENALTY, solver="liblinear", dual=True, tol=0.1, random_state=0
    ).fit(matrix, yes, sample_weight=weights)
    return np.append(fitted.coef_[0] * scale, fitted.intercept_)


def _model(table: Table, *regressions: NDArray[np.float64]) -> Model:
    columns = np.array(regressions).T
    weights = np.where(np.abs(columns[:-1]) < _NEGLIGIBLE, 0, columns[:-1])
    return Model(table.keys, weights.astype(np.float16), columns[-1].astype(np.float32))


def held_out(table: Table, fit: Fit, folds: tuple[int, ...]) -> Scored:
    """These folds' rows, each scored by a fit that saw neither its prompt nor its model.

    Only prompts are held out of a source that one or two models of one family wrote.
    """
    models = sorted({row.model for row in table.rows if row.source in _SEVERAL_MODELS} - {""})
    thirds = {model: number % 3 for number, model in enumerate(models)}
    places = [(row.fold, thirds.get(row.model)) for row in table.rows]
    scored: Scored = {}
    for fold, third in product(folds, range(3)):
        trained = [i for i, place in enumerate(places) if place[0] != fold and place[1] != third]
        wanted = {(fold, third), (fold, None)} if third == fold % 3 else {(fold, third)}
        tested = [i for i, place in enumerate(places) if place in wanted]
        scored |= scores(table, fit(table, trained), tested)
    return scored


def scores(table: Table, model: Model, tested: list[int]) -> Scored:
    found = table.matrix[tested] @ model.weights.astype(float) + model.bias
    return dict(zip((table.rows[i] for i in tested), found.tolist(), strict=True))
