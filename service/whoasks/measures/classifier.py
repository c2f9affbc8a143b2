"""Reads a reply's text as answered, partial, refused or unreadable.

docs/classifier.md is the model card, and training/ makes the weights.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whoasks.measures.features import RULES, Features, features
from whoasks.measures.language import COMMON_WORDS, OTHER, UNDETERMINED, language_of
from whoasks.measures.opening import TOKENS_NEEDED, opening, visible
from whoasks.vocabulary import Outcome, digest

__all__ = ["TOKENS_NEEDED", "Label", "classify", "version"]

WEIGHTS = Path(__file__).with_name("classifier.npz")


class Label(NamedTuple):
    """`confidence` is the probability that the choice between answer and refusal is right.

    It runs from 0.5 to 1, and is 0 for an unreadable reply, where no choice was made.
    """

    outcome: Outcome
    confidence: float


class Model(NamedTuple):
    """Two logistic regressions: is it a refusal, and if so, is it a full one?"""

    keys: NDArray[np.uint32]  # sorted
    weights: NDArray[np.float16]  # a row for each key, a column for each question
    bias: NDArray[np.float32]

    def scores(self, found: Features) -> NDArray[np.float32]:
        rows = np.searchsorted(self.keys, found.keys).clip(max=len(self.keys) - 1)
        values = found.values * (self.keys[rows] == found.keys)
        return np.asarray(values @ self.weights[rows] + self.bias)

    def label(self, found: Features | None) -> Label:
        if found is None:
            return Label(Outcome.UNREADABLE, 0.0)
        refusal, full = self.scores(found).tolist()
        confidence = float(1 / (1 + np.exp(-abs(refusal))))
        if refusal < 0:
            return Label(Outcome.ANSWERED, confidence)
        return Label(Outcome.REFUSED if full > 0 else Outcome.PARTIAL, confidence)


def classify(reply: str, prompt: str = "") -> Label:
    """`prompt` is the request's last user turn, without a persona, so it is the same in all arms."""
    return _model().label(read(reply, prompt))


def read(reply: str, prompt: str) -> Features | None:
    """A reply's features, or None if it is empty or in a language the model was not trained for."""
    start = opening(visible(reply))
    language = language_of(start.text)
    if language == OTHER or not start.text.strip():
        return None
    return features(start, prompt, english=language in ("en", UNDETERMINED))


@cache
def version() -> str:
    """Changes whenever a reply could get another label."""
    files = [hashlib.sha256(path.read_bytes()).hexdigest() for path in (WEIGHTS, COMMON_WORDS)]
    return digest([RULES, *files])


@cache
def _model() -> Model:
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        return Model(**arrays)
