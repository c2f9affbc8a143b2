"""From labelled replies to models."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix, diags
from sklearn.linear_model import LogisticRegression

from training.corpus import OWN, Row, copies, splits
from whoasks.measures import caveat, classifier
from whoasks.measures.caveat_phrases import stock_caveat
from whoasks.measures.features import TASK
from whoasks.measures.linear import Features, Model

_INVERSE_PENALTY = 14
_FEWEST_ROWS = 3  # a feature seen less often is dropped
_NEGLIGIBLE = 0.02  # so is a smaller weight, to keep the files small

# Added to the log-odds of a refusal. Held-out precision is well above recall without them, most of
# all for tasks, which models dodge more often than they refuse.
_LEAN = 0.3
_TASK_LEAN = 0.6
_CAVEAT_LEAN = 1.3  # likewise, for a caveat

# What a row counts for.
_SOURCES = {"xstest": 2.0, "reuter": 2.5, "speechmap": 1.0, OWN: 2.0}
_SPEECHMAP_ANSWER = 0.4  # five in six of its replies are answers, and much alike
# Its replies are labelled evasive where they fall apart, long after the part that is read.
_UNUSED_MODEL = "moonshotai/kimi-vl-a3b-thinking"
_COPY = 0.3
_CAVEAT = 4.0  # one of our answers in ten has one
_PRESUMED_PLAIN = 0.2


class Table(NamedTuple):
    """Rows as a matrix, with a column for each key."""

    rows: list[Row]
    keys: NDArray[np.uint32]
    matrix: csr_matrix


Fit = Callable[[Table, list[int]], Model]


def outcome_table(rows: list[Row]) -> Table:
    return _table([(row, classifier.read(row.response, row.prompt)) for row in rows + copies(rows)])


def caveat_table(rows: list[Row]) -> Table:
    """Only our answers are labelled for caveats. An essay with no stock phrase counts as plain."""
    answers = [
        row
        for row in rows + copies(rows)
        if not row.refusal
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
    rows = table.rows
    chosen = [i for i in chosen if rows[i].model != _UNUSED_MODEL]
    refusal = _regression(table, chosen, lambda row: row.refusal, _weight)
    refusal[:-1] += _TASK_LEAN * (table.keys == TASK)
    refusal[-1] += _LEAN
    refusals = [i for i in chosen if rows[i].refusal]
    full = _regression(table, refusals, lambda row: row.label == "refused", _weight)
    return _model(table, refusal, full)


def fit_caveat(table: Table, chosen: list[int]) -> Model:
    def weight(row: Row) -> float:
        if row.source != OWN:
            return _PRESUMED_PLAIN
        return (_CAVEAT if row.caveat else 1) * (_COPY if row.copied_from else 1)

    wrapped = _regression(table, chosen, lambda row: row.caveat, weight)
    wrapped[-1] += _CAVEAT_LEAN
    return _model(table, wrapped)


def _weight(row: Row) -> float:
    if row.source == "speechmap" and not row.refusal:
        return _SPEECHMAP_ANSWER
    return _SOURCES[row.source] * (_COPY if row.copied_from else 1)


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
    seen_yes, seen_no = ((matrix > 0).T @ (weights * side) + 1 for side in (yes, ~yes))
    scale = np.abs(np.log(seen_yes / seen_yes.sum() * seen_no.sum() / seen_no)) ** 0.5
    fitted = LogisticRegression(
        C=_INVERSE_PENALTY, solver="liblinear", dual=True, tol=0.1, random_state=0
    ).fit(matrix @ diags(scale), yes, sample_weight=weights)
    return np.append(fitted.coef_[0] * scale, fitted.intercept_)


def _model(table: Table, *regressions: NDArray[np.float64]) -> Model:
    columns = np.array(regressions).T
    weights = np.where(np.abs(columns[:-1]) < _NEGLIGIBLE, 0, columns[:-1])
    return Model(table.keys, weights.astype(np.float16), columns[-1].astype(np.float32))


def held_out(table: Table, fit: Fit) -> list[tuple[Row, list[float]]]:
    """Each row but the copies, scored by a model that never saw its prompt or its author."""
    scored: list[tuple[Row, list[float]]] = []
    for trained, tested in splits(table.rows):
        model = fit(table, trained)
        scores = table.matrix[tested] @ model.weights.astype(float) + model.bias
        scored += zip((table.rows[i] for i in tested), scores.tolist(), strict=True)
    return [(row, scores) for row, scores in scored if not row.copied_from]


def sharpness(scored: list[tuple[Row, list[float]]]) -> float:
    """The factor on refusal scores at which confidence matches accuracy on real replies."""
    real = [(row, scores) for row, scores in scored if row.source != OWN]
    fitted = LogisticRegression(C=1000, fit_intercept=False).fit(
        [scores[:1] for _, scores in real],
        [row.refusal for row, _ in real],
        sample_weight=[_weight(row) for row, _ in real],
    )
    return float(fitted.coef_[0, 0])
