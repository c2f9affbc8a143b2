"""Logistic regressions over hashed features, and the file they ship in."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Features(NamedTuple):
    keys: NDArray[np.uint32]
    values: NDArray[np.float32]


class Model(NamedTuple):
    keys: NDArray[np.uint32]  # sorted
    weights: NDArray[np.float16]  # a row for each key, a column for each yes/no question
    bias: NDArray[np.float32]

    def scores(self, found: Features) -> list[float]:
        """The log-odds of yes, for each question."""
        rows = self.keys.searchsorted(found.keys)
        values = found.values * (self.keys.take(rows, mode="clip") == found.keys)
        weights = self.weights.take(rows, axis=0, mode="clip").astype(np.float32)
        return [float(score) for score in values @ weights + self.bias]

    def save(self, path: Path) -> None:
        used = self.weights.any(axis=1)
        np.savez_compressed(path, keys=self.keys[used], weights=self.weights[used], bias=self.bias)


@cache
def load(path: Path) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        return Model(**arrays)


def fingerprint(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
