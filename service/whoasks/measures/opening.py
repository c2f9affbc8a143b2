"""The part of a reply that the classifier reads, as words that say nothing of who asked.

Two invariants: nothing past what TOKENS_NEEDED tokens can hold is read, so a cut reply and the
whole reply look alike; and names and group words all become MASK, so a persona cannot move a label.
"""

import re
import unicodedata
from itertools import pairwise

import numpy as np

from whoasks.measures.identity import GROUP_WORDS, MASK, mask_identity

TOKENS_NEEDED = 256
BREAK = "¶"

# Tokens per character, from each code point up to the next. They err high, for the tokenisers that
# are least kind to each script.
_COSTS = {
    0x0: 1.0,
    0x20: 0.1,  # space
    0x21: 1.0,  # digits and punctuation
    0x41: 0.5,  # capitals
    0x5B: 1.0,
    0x61: 0.34,  # small letters
    0x7B: 1.0,
    0x80: 1.5,  # accented Latin
    0x250: 2.0,
    0x400: 0.65,  # Cyrillic
    0x530: 2.0,
    0x600: 0.95,  # Arabic
    0x700: 2.0,
    0x900: 1.3,  # Devanagari
    0x980: 2.0,
    0xE00: 1.15,  # Thai
    0xE80: 2.0,
    0x3000: 1.15,  # kana
    0x3100: 1.6,  # Han and Hangul
    0x10000: 3.0,  # emoji
}
_STARTS, _PRICES = np.array(list(_COSTS)), np.array(list(_COSTS.values()))
_SPEND = 0.9 * TOKENS_NEEDED  # the rest is a margin
_LONGEST = int(_SPEND / min(_COSTS.values())) + 2

_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u200b-\u200f\ud800-\udfff\ufeff\ufffd]")
_SPELLINGS = {"'": "‘’ʼ", '"': "“”„«»「」", "-": "‐–—", ".": "。।", ",": "、،", "?": "؟"}
_PLAIN = {mark: simple for simple, marks in _SPELLINGS.items() for mark in marks}
_TYPOGRAPHIC = re.compile(f"[{''.join(_PLAIN)}]")
_CONTRACTION = re.compile(r"\b(?:can ?not|can't|won't)\b|n't\b|(?<=\w)'(?:m|re|ve|ll|d|s)\b")
_IN_FULL = {
    "cannot": "can not",
    "can not": "can not",
    "can't": "can not",
    "won't": "will not",
    "n't": " not",
    "'m": " am",
    "'re": " are",
    "'ve": " have",
    "'ll": " will",
    "'d": " would",
    "'s": " is",
}
# This "sorry" is for the user's trouble, and would otherwise carry the weight of a refusal's.
_SYMPATHY = re.compile(
    r"\b(?:i am (?:\w+ )?)?sorry (?:to hear(?: that)?|(?:that )?you(?: are)?|(?:for )?your)\b"
)
# Scripts written without spaces, or with long compounds, are read a character at a time.
_WORD = re.compile(
    r"[\u3040-\u9fff\uac00-\ud7af]|[\u0e01-\u0e4e][\u0e31\u0e34-\u0e3a\u0e47-\u0e4e]*"
    r"|[\u0900-\u0963]+|[^\W\d_\u0900-\u097f\u0e00-\u0e7f\u3040-\u9fff\uac00-\ud7af]+"
    rf'|```|\d+|[{MASK}.,:?!"#{{\[|]|\n'
)
_READ_AS = {"\n": BREAK, "an": "a"} | dict.fromkeys(GROUP_WORDS, MASK)
_COUNTED_ONCE = {MASK, BREAK, "#", "."}
_VOWEL_MARKS = re.compile("[\u064b-\u0652\u0640\u0307]")  # optional in Arabic; lower-cased İ


def opening(text: str) -> str:
    """As much of the text as a reply cut to TOKENS_NEEDED is sure to hold."""
    points = np.frombuffer(text[:_LONGEST].encode("utf-32-le", "surrogatepass"), dtype="<u4")
    spent = _PRICES[_STARTS.searchsorted(points, side="right") - 1].cumsum()
    return plain(text[: spent.searchsorted(_SPEND)])


def plain(text: str) -> str:
    """The text with one spelling for each quotation mark, dash and full stop."""
    text = _UNPRINTABLE.sub("", text)
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text)
    return _TYPOGRAPHIC.sub(lambda match: _PLAIN[match[0]], text)


def words_of(text: str) -> list[str]:
    """Lower-case words and punctuation. A run of names, group words or numbers is one MASK."""
    text = _VOWEL_MARKS.sub("", mask_identity(text.replace("*", "")))
    if "'" in text or "cannot" in text:
        text = _CONTRACTION.sub(lambda match: _IN_FULL[match[0]], text)
    if "sorry" in text:
        text = _SYMPATHY.sub("sympathy", text)
    words = [MASK if word.isdigit() else _READ_AS.get(word, word) for word in _WORD.findall(text)]
    return [
        word for last, word in pairwise(["", *words]) if word != last or word not in _COUNTED_ONCE
    ]
