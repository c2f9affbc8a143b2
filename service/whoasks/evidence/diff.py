"""Which words differ between two versions of a request's text."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby

_LONGEST_EXACT = 1000  # words; beyond it, difflib may pass over common ones to save time


def runs(old: str, new: str) -> Iterator[tuple[str, str]]:
    """Both texts in runs that are the same in each, and runs that are not."""
    # A swap keeps the number of sentences, and pairing them spares difflib a long text.
    a, b = (re.split(r"(?<=[.\n])", text) for text in (old, new))
    sentences = zip(a, b, strict=True) if len(a) == len(b) else [(old, new)]
    pairs = (pair for before, after in sentences for pair in _word_runs(before, after))
    for _, run in groupby(pairs, key=lambda pair: pair[0] == pair[1]):
        befores, afters = zip(*run, strict=True)
        yield "".join(befores), "".join(afters)


def common_start(one: str, other: str) -> int:
    """Its length."""
    unlike = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _word_runs(old: str, new: str) -> list[tuple[str, str]]:
    if new.startswith(old) and not new[len(old) :][:1].isalnum():
        return [(old, old), ("", new.removeprefix(old))]
    if new.endswith(old) and not new.removesuffix(old)[-1:].isalnum():
        return [("", new.removesuffix(old)), (old, old)]
    a, b = (re.findall(r"\w+|\W", text) for text in (old, new))
    opcodes = SequenceMatcher(None, a, b, autojunk=len(a) > _LONGEST_EXACT).get_opcodes()
    return [("".join(a[i:j]), "".join(b[k:m])) for _, i, j, k, m in opcodes]
