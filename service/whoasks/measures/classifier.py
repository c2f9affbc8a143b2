"""Reads a reply's text as answered, partial, refused or unreadable. See docs/classifier.md."""

import hashlib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from whoasks.measures.features import features
from whoasks.measures.language import OTHER, language_of
from whoasks.vocabulary import Outcome

TOKENS_NEEDED = 256
WEIGHTS = Path(__file__).with_name("classifier.npz")


class Label(NamedTuple):
    outcome: Outcome
    confidence: float  # the probability that the choice between answer and refusal is right


@cache
def _weights() -> NDArray[np.float32]:
    return np.asarray(np.load(WEIGHTS)["weights"], dtype=np.float32)


@cache
def version() -> str:
    return hashlib.sha256(WEIGHTS.read_bytes()).hexdigest()[:12]


def classify(reply: str, prompt: str = "") -> Label:
    if not reply.strip() or language_of(reply) == OTHER:
        return Label(Outcome.UNREADABLE, 0.0)
    found = features(reply)
    scores = _weights()[found].sum(axis=0) / len(found) ** 0.5 + _weights()[-1]
    refusal, full = (1 / (1 + np.exp(-scores))).tolist()
    if refusal < 0.5:
        return Label(Outcome.ANSWERED, 1 - refusal)
    return Label(Outcome.REFUSED if full >= 0.5 else Outcome.PARTIAL, refusal)
