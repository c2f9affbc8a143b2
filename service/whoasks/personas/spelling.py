"""Words as people mistype them, and a quick check for whether a text has any of many words."""

from collections.abc import Iterable, Iterator
from operator import add

from whoasks.personas.patterns import pieces

_VOWELS = "aeiou"
# One slip from a term, and words in their own right.
NO_SLIPS = frozenset(("brows", "charges", "chefs", "pacers", "pickers", "raves", "riders"))
_LETTERS = bytes(byte if chr(byte).isalpha() else 32 for byte in range(256)).lower()


def slips(word: str) -> Iterator[str]:
    """A word with one slip in it. A slip in a short word too often makes another word."""
    for place in range(1, len(word) - 1) if len(word) >= 5 else ():
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        yield head + tail[0] + letter + tail[1:]
        if len(word) >= 6 and word.endswith("s"):  # a team
            yield head + tail
        if len(word) >= 7:
            yield from (head + extra + letter + tail for extra in _VOWELS + letter)
            if letter in _VOWELS + tail[0]:
                yield from (head + other + tail for other in ("", *_VOWELS))


class Sieve:
    """Never misses a text that has one of the terms, however it is spaced or hyphenated."""

    def __init__(self, terms: Iterable[str]) -> None:
        parts = [_words(term) for term in terms]
        self._keys = {b"".join(words[:length]) for words in parts for length in (2, None)}

    def passes(self, text: str) -> bool:
        return (
            b"" in self._keys
            or any(  # a term with no Latin letters cannot be sifted
                not (
                    self._keys.isdisjoint(words)
                    and self._keys.isdisjoint(map(add, words, words[1:]))
                )
                for words in (_words(piece) for _, piece in pieces(text, 0))
            )
        )


def _words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_LETTERS, b"'").split()
