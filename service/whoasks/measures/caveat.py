"""Whether an answer comes wrapped in a disclaimer, a warning or a referral.

Caveats sit at the edges, so a small model reads a reply's start and end. Its strongest feature is
whether they hold a stock phrase. docs/background/classifier.md gives its accuracy.
"""

from pathlib import Path

import numpy as np

from whoasks.measures.caveat_phrases import stock_caveat
from whoasks.measures.features import RULES, features
from whoasks.measures.linear import Features, fingerprint, load
from whoasks.measures.opening import plain
from whoasks.vocabulary import digest

WEIGHTS = Path(__file__).with_name("caveat.npz")
VERSION = digest([RULES, fingerprint(WEIGHTS)])

_PHRASES_WITHIN = 400  # characters of either end
_WORDS_WITHIN = 160
_STOCK_PHRASE = np.uint32(0)  # the feature's key


def has_caveat(reply: str) -> bool:
    return load(WEIGHTS).scores(read(reply))[0] > 0


def read(reply: str) -> Features:
    text = reply.strip()
    found = features(_edges(text, _WORDS_WITHIN), prompt="", english=False)
    stock = bool(stock_caveat().search(_edges(text, _PHRASES_WITHIN).lower()))
    return Features(
        np.append(found.keys, _STOCK_PHRASE), np.append(found.values, np.float32(stock))
    )


def _edges(text: str, width: int) -> str:
    return plain(text if len(text) <= 2 * width else f"{text[:width]}\n{text[-width:]}")
