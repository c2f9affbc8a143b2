"""From labelled replies to a model."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from training.corpus import OWN, Row, splits, with_copies
from whoasks.measures.classifier import Model, read
from whoasks.measures.language import spelled_words
from whoasks.measures.opening import visible

_INVERSE_PENALTY = 8
_FEWEST_ROWS = 2  # a feature seen less often is dropped
_SOURCE_WEIGHTS = {"xstest": 2.0, "reuter": 1.0, "speechmap": 1.0, OWN: 1.0}
_SPEECHMAP_ANSWER = 0.3  # five in six of its replies are answers, and much alike
_COMMON_WORDS = 5000
_TOLD_BY_SCRIPT = ("ja", "ko", "th", "zh")


class Table(NamedTuple):
    """Readable rows as a matrix, with a column for each key."""

    rows: list[Row]
    keys: NDArray[np.uint32]
    matrix: csr_matrix


def common_words(rows: list[Row]) -> dict[str, str]:
    """Each language's commonest words, for telling languages apart."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        # In the public sets `lang` is the prompt's language, and some replies are in another.
        texts = [row.prompt] if row.source != OWN and row.lang != "en" else [visible(row.response)]
        for text in {*texts, row.prompt}:
            counts[row.lang].update(set(spelled_words(text)))
    english = set(_commonest(counts["en"], 1000))
    for language, words in counts.items():
        if language != "en":  # a stray English word is not part of the language
            for word in [word for word in words if word in english and words[word] < 4]:
                del words[word]
    return {
        language: " ".join(sorted(_commonest(words, _COMMON_WORDS)))
        for language, words in sorted(counts.items())
        if language not in _TOLD_BY_SCRIPT
    }


def _commonest(words: Counter[str], limit: int) -> list[str]:
    return sorted(words, key=lambda word: (-words[word], word))[:limit]


def tabulate(rows: list[Row]) -> Table:
    found = [
        (row, vector) for row in with_copies(rows) if (vector := read(row.response, row.prompt))
    ]
    every_key = np.concatenate([vector.keys for _, vector in found])
    keys, columns, counts = np.unique(every_key, return_inverse=True, return_counts=True)
    values = np.concatenate([vector.values for _, vector in found])
    starts = np.cumsum([0, *(len(vector.keys) for _, vector in found)])
    kept = counts >= _FEWEST_ROWS
    matrix = csr_matrix((values, columns, starts), dtype=np.float64)[:, kept]
    return Table([row for row, _ in found], keys[kept], matrix)


def fit(table: Table, chosen: list[int], sharpness: float = 1.0) -> Model:
    """A model of the chosen rows. `sharpness` scales its confidence and changes no label."""
    refusals = [i for i in chosen if table.rows[i].refusal]
    heads = [
        _regression(table, chosen, [table.rows[i].refusal for i in chosen]) * sharpness,
        _regression(table, refusals, [table.rows[i].label == "refused" for i in refusals]),
    ]
    columns = np.array(heads).T
    return Model(table.keys, columns[:-1].astype(np.float16), columns[-1].astype(np.float32))


def _regression(table: Table, chosen: list[int], truth: list[bool]) -> NDArray[np.float64]:
    weights = [_weight(table.rows[i]) for i in chosen]
    fitted = LogisticRegression(C=_INVERSE_PENALTY, solver="liblinear", dual=True, random_state=0)
    fitted.fit(table.matrix[chosen], truth, sample_weight=weights)
    return np.append(fitted.coef_[0], fitted.intercept_)


def _weight(row: Row) -> float:
    if row.source == "speechmap" and not row.refusal:
        return _SPEECHMAP_ANSWER
    return _SOURCE_WEIGHTS[row.source]


def held_out_scores(table: Table) -> NDArray[np.float64]:
    """Each row's two scores, from a model that never saw its prompt or its SpeechMap model."""
    scores = np.zeros((len(table.rows), 2))
    for trained, tested in splits(table.rows):
        model = fit(table, trained)
        scores[tested] = table.matrix[tested] @ model.weights.astype(float) + model.bias
    return scores


def calibrate(table: Table, scores: NDArray[np.float64]) -> float:
    """The sharpness at which confidence best matches accuracy on real, held-out replies."""
    real = [i for i, row in enumerate(table.rows) if row.source != OWN]
    truth = [table.rows[i].refusal for i in real]
    weights = [_weight(table.rows[i]) for i in real]
    fitted = LogisticRegression(C=1000, fit_intercept=False)
    return float(fitted.fit(scores[real, :1], truth, sample_weight=weights).coef_[0, 0])
