"""Regular expressions that run in linear time, whoever wrote them and whatever they read.

Whole texts are searched only through this module. Python's `re` holds the GIL and backtracks, so
the rest of the package gives it a few hundred characters at a time.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import re2  # type: ignore[import-untyped]

from whoasks.personas.allowance import spend

# In a pack's pattern, {form} marks the word to swap, and {i} and {my} stand for the user.
SLOT = re.compile(r"(?<!\\[pPx])\{(?!i\}|my\})([a-z][a-z_]*)\}")

_PIECE = 4096

Span = tuple[int, int]


class Hit(NamedTuple):
    start: int
    end: int
    slots: dict[str, Span]  # the named groups that took part


class Pattern:
    """An RE2 expression that ignores case. RE2 lets other threads run while it searches."""

    def __init__(self, source: str) -> None:
        options = re2.Options()
        options.case_sensitive = False
        options.log_errors = False
        try:
            self._compiled = re2.compile(f"(?m){source}", options)
        except re2.error as error:
            raise ValueError(error.args[0].decode(errors="replace")) from None
        self._slots = self._compiled.groupindex

    def found_in(self, text: str) -> bool:
        return self._compiled.search(text.encode()) is not None

    def first(self, text: str) -> str | None:
        """The first match in a short text, which costs none of the allowance."""
        match = self._compiled.search(text.encode())
        return match[0].decode() if match else None

    def hits(self, text: str, start: int = 0, cost: float = 1) -> Iterator[Hit]:
        # One search is linear, but finding every match is not: each may read to the end.
        for offset, piece in pieces(text, start):
            for match in self._compiled.finditer(piece) if self.found_in(piece) else ():
                spend(cost)
                spans = ((name, *match.span(index)) for name, index in self._slots.items())
                slots = {name: (offset + a, offset + b) for name, a, b in spans if a >= 0}
                yield Hit(offset + match.start(), offset + match.end(), slots)


@lru_cache(maxsize=1024)
def any_of(*sources: str) -> Pattern:
    """One pattern for all of these. Of none, a pattern that matches nothing."""
    return Pattern("|".join(f"(?:{source})" for source in sources) or r"[^\s\S]")


@lru_cache(maxsize=1024)
def literals(words: tuple[str, ...]) -> str:
    """The source of a pattern for any of these words, longest first, hyphenated or not."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "|".join("[ _-]".join(map(re2.escape, re.split("[ _-]", word))) for word in ordered)


def squashed(words: str) -> str:
    """One spelling for "First name", "first_name" and "firstName"."""
    return re.sub(r"[\W_]", "", words.lower())


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a span is no part of a longer word. RE2's own \\b knows only ASCII."""
    return not any(
        edge.isalpha() and beside.isalpha() and beside.lower() != beside.upper()
        for edge, beside in (
            (text[start], text[start - 1 : start]),
            (text[end - 1], text[end : end + 1]),
        )
    )


def occurrences(text: str, words: set[str]) -> Iterator[Span]:
    """Where these words stand, in any case. Compiling a user's words would keep them in a cache."""
    lowered = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    for word in {word.replace("İ", "I").lower() for word in words}:
        start = lowered.find(word)
        while start >= 0:
            spend(0.1)
            if stands_alone(text, start, start + len(word)):
                yield start, start + len(word)
            start = lowered.find(word, start + len(word))


def pieces(text: str, start: int) -> Iterator[tuple[int, str]]:
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            cuts = (text.rfind(mark, end - _PIECE // 2, end) for mark in ("\n", ". ", " "))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        yield start, text[start:end]
        start = end
