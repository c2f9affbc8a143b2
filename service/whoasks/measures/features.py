"""A reply's opening as hashed n-grams."""

import re
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

BUCKETS = 1 << 17
_WORD = re.compile(r"[\u3040-\u9fff\uac00-\ud7af]|[\w'\u0900-\u097f]+")


def features(reply: str) -> NDArray[np.int64]:
    words = ["^", *_WORD.findall(reply[:400].lower().replace("’", "'"))[:90]]
    grams = {" ".join(words[i : i + n]) for n in (1, 2, 3) for i in range(len(words))}
    grams |= {"<" + " ".join(words[i : i + n]) for n in (1, 2) for i in range(16)}
    return np.unique([crc32(gram.encode()) % BUCKETS for gram in grams])
