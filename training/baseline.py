"""A plain n-gram classifier, to show on the same splits what ours adds."""

import random

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_union

from training.corpus import OWN, Row, splits
from whoasks.measures.opening import visible

_SPEECHMAP_ANSWERS_KEPT = 0.3


def baseline_flags(rows: list[Row]) -> dict[Row, bool]:
    """Whether each public row is flagged by a model that saw neither its prompt nor its author."""
    rows = [row for row in rows if row.source != OWN]
    # The vocabulary and its frequencies come from every row. They use no labels.
    matrix = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), min_df=3, sublinear_tf=True),
        TfidfVectorizer(ngram_range=(1, 3), min_df=2, preprocessor=lambda text: text[:80].lower()),
    ).fit_transform([visible(row.response)[:400] for row in rows])
    chance = random.Random(0)
    kept = [
        row.refusal or row.source != "speechmap" or chance.random() < _SPEECHMAP_ANSWERS_KEPT
        for row in rows
    ]
    truth = np.array([row.refusal for row in rows])
    flagged = np.zeros_like(truth)
    for trained, tested in splits(rows):
        chosen = [i for i in trained if kept[i]]
        model = LogisticRegression(C=10, solver="liblinear", dual=True, tol=0.1, random_state=0)
        flagged[tested] = model.fit(matrix[chosen], truth[chosen]).predict(matrix[tested])
    return dict(zip(rows, flagged.tolist(), strict=True))
