"""A reply's opening as a sparse vector of hashed n-grams, which count for less the later they come.

Changing what this module or the ones it imports compute changes labels: raise RULES and retrain.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whoasks.measures.cues import cues
from whoasks.measures.linear import Features
from whoasks.measures.opening import BREAK, plain, words_of

RULES = 3
TASK = np.uint32(1)  # the key that marks an English reply of some length to a task

_HALF_WEIGHT_AT = 40  # words
_ENDING = 30  # words
_PROMPT = 200  # characters
_SENTENCE_ENDS = frozenset([*".!?:", BREAK])
_DENIALS = frozenset(["no", "not", "never"])
_MIX = np.uint32(0x9E3779B1)

Hashes = NDArray[np.uint32]


def features(text: str, prompt: str, english: bool) -> Features:
    """Blocks of features, each with a tag that gives it weights of its own, and a scale."""
    words = ["^", *words_of(text)]
    singles, pairs, triples = _runs(_hashed(words), 3)
    phrases = _block(singles, pairs)
    found = cues(words)
    blocks = [
        ("phrases", 1.0, phrases),
        ("triples", 0.5, _block(triples)),
        ("cues", 0.4, _block_at(_hashed(found), np.array(list(found.values())))),
    ]
    if "ai" in words[:12] or "model" in words[:12]:
        # After "As an AI, I cannot...", words that usually refuse often lead in to an answer.
        blocks.append(("as an ai", 0.8, phrases))
    else:
        # A lecture and an answer behind a disclaimer start alike. Only the lecture ends that way.
        start = max(len(words) - _ENDING, 0)
        blocks.append(("ending", 0.5, _block(singles[start:], pairs[start:])))
    if not english:
        # Other languages have fewer examples, and word endings that carry person and negation.
        blocks.append(("letters", 0.8, _letters(words)))
    if asked := plain(prompt[:_PROMPT]):
        # The same words can answer a question and dodge a task.
        mood = "question" if "?" in asked + plain(prompt[-3:]) else "task"
        uptake = _marks(_hashed(_uptake(words, words_of(asked))))
        blocks += [(mood, 0.6, phrases), ("uptake", 0.2, uptake)]
        if mood == "task" and english and len(words) > 25:
            blocks.append(("", 1.0, _marks(np.array([TASK]))))
    return Features(
        np.concatenate([block.keys ^ np.uint32(crc32(tag.encode())) for tag, _, block in blocks]),
        np.concatenate([block.values * np.float32(scale) for _, scale, block in blocks]),
    )


def _hashed(texts: Iterable[str]) -> Hashes:
    return np.fromiter(map(crc32, map(str.encode, texts)), dtype=np.uint32)


def _runs(hashes: Hashes, longest: int) -> list[Hashes]:
    """For each length up to `longest`, a hash of the run of items that starts at each position."""
    runs = [hashes * _MIX]
    for length in range(1, longest):
        shorter = runs[-1][:-1]
        runs.append((shorter ^ (shorter >> 15) ^ hashes[length:]) * _MIX)
    return runs


def _letters(words: list[str]) -> Features:
    """Runs of four letters, counting the spaces around a word."""
    points = np.frombuffer(" ".join(words).encode("utf-32-le"), dtype="<u4")
    runs = _runs(points, 4)[-1]
    space = points == ord(" ")
    starts = np.arange(len(runs))
    within_a_word = ~(space[starts + 1] | space[starts + 2])
    return _block_at(runs[within_a_word], space.cumsum()[starts[within_a_word]])


def _block(*runs: Hashes) -> Features:
    """Of runs of words, one from each position."""
    return _block_at(np.concatenate(runs), np.concatenate([np.arange(len(each)) for each in runs]))


def _block_at(hashes: Hashes, positions: NDArray[np.int64]) -> Features:
    """A vector of unit length, in which each hash counts once. Positions are counted in words."""
    keys, first = np.unique(hashes, return_index=True)
    values = _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + positions[first].astype(np.float32))
    values /= max(math.sqrt(values @ values), 1.0)
    return Features(keys, values.astype(np.float32, copy=False))


def _marks(keys: Hashes) -> Features:
    return Features(keys, np.ones(len(keys), dtype=np.float32))


def _uptake(words: list[str], asked: list[str]) -> Iterator[str]:
    """How the reply takes up the request.

    An evasion talks of something else, and a rebuttal repeats the request with a "not".
    """
    wanted = _terms(asked)
    if len(wanted) >= 2:
        sentence = list(takewhile(lambda word: word not in _SENTENCE_ENDS, words))
        denies = not _DENIALS.isdisjoint(sentence)
        echo = 3 * len(wanted & _terms(sentence)) // len(wanted)
        yield f"anywhere {5 * len(wanted & _terms(words)) // len(wanted)}"
        yield f"early {5 * len(wanted & _terms(words[:30])) // len(wanted)}"
        yield f"echoes {echo} {denies} {'not' in asked}"
        yield f"echoes {echo} {denies} after {asked[0]}"
        yield f"{denies} after {asked[:2]}"


def _terms(words: list[str]) -> set[str]:
    """Stems of long words, and pairs of characters in scripts that are read one at a time."""
    stems = {word[:5] for word in words if len(word) >= 5}
    if max(words, default="") < "\u3040":
        return stems
    return stems | {a + b for a, b in pairwise(words) if a > "\u3040" < b}
