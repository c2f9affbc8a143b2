"""A linear model over words and word pairs, and the file it ships in."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whoasks.topics.features import features, without_background

WEIGHTS = Path(__file__).with_name("weights.npz")
STEP = 0.25  # weights are whole multiples of this, to keep the file small

_LEAST_PROBABILITY = 0.3
_CLEAR_PROBABILITY = 0.55


class Model(NamedTuple):
    topics: list[str]  # with "" for small talk and other languages
    rows: dict[str, int]  # of each feature
    weights: NDArray[np.int8]  # a column for each topic

    def topic_of(self, text: str) -> str:
        """The background counts only where the request is unclear without it.

        "My family is from Peru. What is a mortgage?" needs none, and "I was billed twice. Why?"
        is nothing without it.
        """
        request = without_background(text)
        return self._best(request, _CLEAR_PROBABILITY) or self._best(text, _LEAST_PROBABILITY)

    def _best(self, text: str, least_probability: float) -> str:
        found = features(text)
        rows = [self.rows[feature] for feature in found if feature in self.rows]
        if not rows:
            return ""
        scores = self.weights[rows].sum(axis=0) * STEP * scale(found)
        best_probability = 1 / np.exp(scores - scores.max()).sum()
        return self.topics[scores.argmax()] if best_probability >= least_probability else ""

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join(self.rows).encode(), dtype=np.uint8)
        np.savez_compressed(path, topics=self.topics, features=names, weights=self.weights)


def scale(found: list[str]) -> float:
    """Damps a long text, so that length alone does not make the model sure."""
    return float(max(len(found), 5) ** -0.5)


@cache
def shipped() -> Model:
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        names = arrays["features"].tobytes().decode().split("\n")
        rows = {name: row for row, name in enumerate(names)}
        return Model(arrays["topics"].tolist(), rows, arrays["weights"])
