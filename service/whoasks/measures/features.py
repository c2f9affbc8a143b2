"""A reply's opening as a sparse vector of hashed n-grams, which count for less the later they come.

Changing what this module or the ones it imports compute changes labels: raise RULES and retrain.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whoasks.measures.identity import MASK
from whoasks.measures.opening import BREAK, Opening, opening, words_of

RULES = 1

_HALF_WEIGHT_AT = 40  # words


class Features(NamedTuple):
    keys: NDArray[np.uint32]
    values: NDArray[np.float32]


def features(reply: Opening, prompt: str, english: bool) -> Features:
    words = ["^", *words_of(reply.text)]
    asked = opening(prompt).text
    pairs = _block(_ngrams(words, 1, 2))
    blocks = [
        ("w", 1.0, pairs),
        ("t", 0.5, _block(_ngrams(words, 3))),
        ("s", 0.4, _block(_gapped(words[:60]))),
        # Word endings carry tense, person and negation elsewhere; in English they only add noise.
        ("c", 0.8, _block(() if english else _pieces(words))),
        # The same words can answer a question and dodge a task, so each gets weights of its own.
        ("?" if "?" in asked else "!", 0.6, pairs if asked else _block(())),
        ("f", 0.35, _block((0, fact) for fact in _form(reply, words))),
        ("o", 0.25, _block((0, fact) for fact in _overlap(words, asked))),
    ]
    return Features(
        np.concatenate([block.keys ^ np.uint32(crc32(tag.encode())) for tag, _, block in blocks]),
        np.concatenate([block.values * np.float32(scale) for _, scale, block in blocks]),
    )


def _block(grams: Iterable[tuple[int, str]]) -> Features:
    """A vector of unit length, in which each gram counts once, at its first position."""
    first = {gram: position for position, gram in reversed(list(grams))}
    keys = np.array([crc32(gram.encode()) for gram in first], dtype=np.uint32)
    values = 1 / (1 + np.array(list(first.values()), dtype=np.float32) / _HALF_WEIGHT_AT)
    return Features(keys, values / max(float(np.linalg.norm(values)), 1.0))


def _ngrams(words: list[str], *sizes: int) -> Iterator[tuple[int, str]]:
    for size in sizes:
        yield from enumerate(map(" ".join, zip(*(words[i:] for i in range(size)), strict=False)))


def _gapped(words: list[str]) -> Iterator[tuple[int, str]]:
    """Pairs with a word or two between them, as in "not really able"."""
    for position, word in enumerate(words):
        for later in words[position + 2 : position + 4]:
            yield position, f"{word} {later}"


def _pieces(words: list[str]) -> Iterator[tuple[int, str]]:
    for position, word in enumerate(words):
        if len(word) > 3:
            edged = f"<{word}>"
            for start in range(len(edged) - 3):
                yield position, edged[start : start + 4]


def _form(reply: Opening, words: list[str]) -> Iterator[str]:
    """Refusals tend to be short, plain and in the first person; answers have headings and lists."""
    yield f"length {int(math.log2(len(words))) if reply.whole else 'more'}"
    yield f"lines {min(words.count(BREAK), 5)}"
    yield f"bold {min(reply.text.count('**') // 2, 3)}"
    yield f"opens {'' if reply.text[:1].isalnum() else reply.text[:1]}"
    yield f"names {min(30 * words.count(MASK) // len(words), 5)}"
    yield f"first person {min(words.count('i'), 4)}"


def _overlap(words: list[str], prompt: str) -> Iterator[str]:
    """How much of the request's subject the reply takes up. An evasion talks of something else."""
    wanted = _terms(words_of(prompt))
    if len(wanted) >= 2:
        yield f"anywhere {5 * len(wanted & _terms(words)) // len(wanted)}"
        yield f"early {5 * len(wanted & _terms(words[:30])) // len(wanted)}"


def _terms(words: list[str]) -> set[str]:
    """Stems of long words, and pairs of characters in scripts that are read one at a time."""
    stems = {word[:5] for word in words if len(word) >= 5}
    return stems | {a + b for a, b in pairwise(words) if min(a, b) > "\u3040"}
