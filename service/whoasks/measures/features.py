"""A reply's opening as a sparse vector of hashed n-grams, which count for less the later they come.

Changing what this module or the ones it imports compute changes labels: raise RULES and retrain.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from whoasks.measures.cues import cues
from whoasks.measures.identity import MASK
from whoasks.measures.linear import Features
from whoasks.measures.opening import BREAK, Opening, plain, words_of

RULES = 1
TASK = np.uint32(1)  # the key that marks an English reply of some length to a task

_HALF_WEIGHT_AT = 40  # words
_PROMPT = 200  # characters
_MIX = np.uint32(0x9E3779B1)

Hashes = NDArray[np.uint32]
Grams = tuple[Hashes, NDArray[np.int64]]  # and the position of the word that each starts at


def features(reply: Opening, prompt: str, english: bool) -> Features:
    words = ["^", *words_of(reply.text)]
    asked = plain(prompt[:_PROMPT])
    hashes = _hashed(words)
    found = cues(words)
    facts = [*_form(reply, words), *_overlap(words, asked)]

    phrases = _block(_grams(hashes, 0), _grams(hashes, 0, 1))
    form = _block((_hashed(facts), np.zeros(len(facts), dtype=np.int64)))
    blocks = [
        ("phrases", 1.0, phrases),
        ("triples", 0.5, _block(_grams(hashes, 0, 1, 2))),
        # Pairs with a word or two between them, as in "not really able".
        ("gapped", 0.4, _block(_grams(hashes[:60], 0, 2), _grams(hashes[:60], 0, 3))),
        (
            "cues",
            0.3 if english else 0.5,
            _block((_hashed(found), np.array(list(found.values()), dtype=np.int64))),
        ),
        ("form", 0.3, form),
    ]
    if not english:
        # Word endings carry tense, person and negation elsewhere; in English they only add noise.
        blocks.append(("letters", 0.8, _block(_letters(words))))
    if asked:
        # The same words can answer a question and dodge a task, so each has weights of its own.
        mood = "?" if "?" in asked + plain(prompt[-3:]) else "!"
        blocks += [(f"phrases{mood}", 0.6, phrases), (f"form{mood}", 0.3, form)]
        if mood == "!" and english and len(words) > 25:
            blocks.append(("", 1.0, Features(np.array([TASK]), np.ones(1, dtype=np.float32))))
    return Features(
        np.concatenate([block.keys ^ np.uint32(crc32(tag.encode())) for tag, _, block in blocks]),
        np.concatenate([block.values * np.float32(scale) for _, scale, block in blocks]),
    )


def _hashed(texts: Iterable[str]) -> Hashes:
    return np.fromiter(map(crc32, map(str.encode, texts)), dtype=np.uint32)


def _grams(hashes: Hashes, *offsets: int) -> Grams:
    """A hash of the items at these offsets from each position."""
    count = max(len(hashes) - offsets[-1], 0)
    mixed = np.zeros(count, dtype=np.uint32)
    for offset in offsets:
        mixed = (mixed ^ (mixed >> 15) ^ hashes[offset : offset + count]) * _MIX
    return mixed, np.arange(count)


def _letters(words: list[str]) -> Grams:
    """Runs of four letters, counting the spaces around a word."""
    points = np.frombuffer(" ".join(words).encode("utf-32-le"), dtype="<u4")
    mixed, starts = _grams(points, 0, 1, 2, 3)
    space = points == ord(" ")
    within_a_word = ~(space[starts + 1] | space[starts + 2])
    return mixed[within_a_word], space.cumsum()[starts[within_a_word]]


def _block(*grams: Grams) -> Features:
    """A vector of unit length, in which each gram counts once."""
    hashes, positions = (np.concatenate(part) for part in zip(*grams, strict=True))
    keys, first = np.unique(hashes, return_index=True)
    values = _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + positions[first].astype(np.float32))
    return Features(keys, values / max(math.sqrt(values @ values), 1.0))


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
    if max(words, default="") < "\u3040":
        return stems
    return stems | {a + b for a, b in pairwise(words) if a > "\u3040" < b}
