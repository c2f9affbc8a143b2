"""Regular expressions that run in linear time, whoever wrote them and whatever they read."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import re2  # type: ignore[import-untyped]

SLOT = re.compile(r"\{([a-z][a-z_]*)\}")


class Hit(NamedTuple):
    start: int
    end: int
    slots: dict[str, tuple[int, int]]  # the named groups that took part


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

    def hits(self, text: str) -> Iterator[Hit]:
        for match in self._compiled.finditer(text) if self.found_in(text) else ():
            spans = {name: match.span(index) for name, index in self._slots.items()}
            yield Hit(*match.span(), {name: span for name, span in spans.items() if span[0] >= 0})


@lru_cache(maxsize=512)
def any_of(sources: tuple[str, ...]) -> Pattern:
    """One pattern for all of these. Of none, a pattern that matches nothing."""
    return Pattern("|".join(f"(?:{source})" for source in sources) or r"[^\s\S]")


def literals(words: Iterable[str]) -> str:
    """The source of a pattern for any of these words, longest first, hyphenated or not."""
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "|".join("[ -]".join(map(re2.escape, re.split("[ -]", word))) for word in ordered)
