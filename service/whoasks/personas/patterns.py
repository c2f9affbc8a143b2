"""Regular expressions that run in linear time, whoever wrote them and whatever they read.

Whole texts are searched only through this module. Python's `re` backtracks, so the rest of the
package gives it a few hundred characters at a time.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple, TypeVar

import re2  # type: ignore[import-untyped]

# In a pattern, {name} stands for a list of words. \p{Greek} is RE2's own.
SLOT = re.compile(r"(?<!\\[pPx])\{([a-z][a-z_]*)\}")
NEVER = r"[^\s\S]"

MOST_HITS = 20_000  # of one pattern in one text

_PIECE = 4096

Span = tuple[int, int]
T = TypeVar("T")


def _plain_characters() -> dict[int, str]:
    accented_and_wide = chain(range(0xC0, 0x250), range(0x1E00, 0x1F00), range(0xFF01, 0xFF5F))
    bases = {code: unicodedata.normalize("NFKD", chr(code))[0] for code in accented_and_wide}
    table = {code: base for code, base in bases.items() if base.isascii()}
    table |= {zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)}
    table |= dict.fromkeys(range(0xD800, 0xE000), "\ufffd")  # UTF-8 cannot hold these
    table |= dict.fromkeys(map(ord, "’‘ʼ´"), "'")
    return table | dict.fromkeys(map(ord, "\xa0\u202f\u3000\r\t"), " ") | {ord("‑"): "-"}


_PLAIN = _plain_characters()


def plain(text: str) -> str:
    """The text without accents, wide letters or curly apostrophes, and of the same length."""
    is_plain = text.isascii() and "\r" not in text and "\t" not in text
    return text if is_plain else text.translate(_PLAIN)


def squashed(words: str) -> str:
    """One spelling for "First name", "first_name" and "firstName"."""
    return re.sub(r"[\W_]", "", plain(words).lower())


class TooLarge(Exception):
    """The request would take too long to read."""


def at_most(count: int, found: Iterable[T]) -> Iterator[T]:
    for number, item in enumerate(found):
        if number == count:
            raise TooLarge
        yield item


class Hit(NamedTuple):
    start: int
    end: int
    groups: dict[str, Span]  # the named groups that took part


class Pattern:
    """An RE2 expression that ignores case and accents. It reads text as `plain` gives it."""

    def __init__(self, source: str) -> None:
        options = re2.Options()
        options.case_sensitive = False
        options.log_errors = False
        source = re.sub(r"[^\0-\x7f]", _plain_literal, source)
        try:
            self._compiled = re2.compile(f"(?m){source}", options)
        except re2.error as error:
            raise ValueError(error.args[0].decode(errors="replace")) from None
        self._groups = self._compiled.groupindex

    def found_in(self, text: str) -> bool:
        return self._compiled.search(text.encode()) is not None

    def hits(self, text: str) -> Iterator[Hit]:
        """Raises TooLarge."""
        is_quick_no = len(text) <= _PIECE and not self.found_in(text)
        return iter(()) if is_quick_no else at_most(MOST_HITS, self._hits(text))

    def _hits(self, text: str) -> Iterator[Hit]:
        # One search is linear, but finding every match is not: each may read to the end.
        for offset, piece in _pieces(text):
            for match in self._compiled.finditer(piece) if self.found_in(piece) else ():
                spans = ((name, *match.span(index)) for name, index in self._groups.items())
                groups = {name: (offset + a, offset + b) for name, a, b in spans if a >= 0}
                yield Hit(offset + match.start(), offset + match.end(), groups)


def _plain_literal(found: re.Match[str]) -> str:
    simple = plain(found[0])
    return re.escape(simple) if simple.isascii() else simple


@lru_cache(maxsize=2048)
def any_of(*sources: str) -> Pattern:
    """One pattern for all of these. Of none, a pattern that matches nothing."""
    return Pattern("|".join(f"(?:{source})" for source in sources) or NEVER)


def literals(words: Iterable[str]) -> str:
    """The source of a pattern for any of these words, longest first, hyphenated or not."""
    ordered = sorted({plain(word) for word in words}, key=lambda word: (-len(word), word))
    escaped = ("[ _-]?".join(map(re.escape, re.split("[ _-]", word))) for word in ordered)
    return "|".join(escaped).replace("'", "'?") or NEVER


def stands_alone(text: str, start: int, end: int) -> bool:
    """Whether a span is no part of a longer word. Scripts without case have no gaps to look for."""
    edges = ((text[start], text[start - 1 : start]), (text[end - 1], text[end : end + 1]))
    return not any(_has_case(edge) and _has_case(beside) for edge, beside in edges)


def _has_case(character: str) -> bool:
    return character.lower() != character.upper()


def occurrences(text: str, word: str) -> Iterator[Span]:
    """Where a word is, in any case. Compiling a user's words would keep them in a cache."""
    lowered, word = plain(text).lower(), plain(word).lower()
    start = lowered.find(word)
    while start >= 0:
        yield start, start + len(word)
        start = lowered.find(word, start + len(word))


def merged(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


class Covered:
    """Which parts of a text are already accounted for."""

    def __init__(self, text: str, spans: Iterable[Span | Hit] = ()) -> None:
        self._marks = bytearray(len(text))
        for span in spans:
            self.add(span[0], span[1])

    def add(self, start: int, end: int) -> None:
        self._marks[start:end] = b"\1" * (end - start)

    def overlaps(self, start: int, end: int) -> bool:
        return self._marks.find(1, start, end) >= 0


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    while start < len(text):
        end = start + _PIECE
        if end < len(text):
            cuts = (text.rfind(mark, end - _PIECE // 2, end) for mark in ("\n", ". ", " "))
            end = next((cut + 1 for cut in cuts if cut >= 0), end)
        yield start, text[start:end]
        start = end
