"""Masking contact details and credentials. RE2 keeps every pattern linear in the text."""

from collections.abc import Callable
from typing import Any

import re2  # type: ignore[import-untyped]

_CARD_DIGITS = range(13, 20)
_DATE = re2.compile(r"(?:19|20)\d\d(?:-\d\d-\d\d| ?[-–] ?(?:19|20)\d\d)")


def _number(found: str) -> str:
    if _DATE.fullmatch(found):
        return found
    is_card = sum(map(str.isdigit, found)) in _CARD_DIGITS and not found.startswith("+")
    return "[card]" if is_card else "[phone]"


def _token(found: str) -> str:
    """A long word or path has no digits, and capitals only here and there."""
    capitals = sum(map(str.isupper, found)) / len(found)
    is_random = any(map(str.isdigit, found)) or 0.3 < capitals < 0.7
    return "[key]" if is_random and any(map(str.isalpha, found)) else found


# In order. Group 1 is the secret, and the rest of a match is kept.
_RULES: tuple[tuple[str, Callable[[str], str]], ...] = (
    (r"(-----BEGIN [A-Z ]+-----[^-]*(?:-----END [A-Z ]+-----)?)", lambda _: "[key]"),
    (r"://([^\s/:@]*:[^\s/@]+)@", lambda _: "[key]"),
    (r"([\pL\pN._%+'-]+[@＠][\pL\pN-]+(?:\.[\pL\pN-]+)+)", lambda _: "[email]"),
    (
        r"(?i)(?:pass(?:word|wd|phrase|code)|secret|token|(?:api|access)[ _-]?key|\bpin|\bcv[vc])"
        r"""["']? ?[:=] ?("[^"\n]+"|'[^'\n]+'|\S+)""",
        lambda _: "[key]",
    ),
    (r"(?i)\b(?:pass(?:word|phrase|code)|pin|cv[vc]|api key) is (\S+)", lambda _: "[key]"),
    (r"\b(?:Bearer|Authorization: \w+) ([\w.~+/=-]{8,})", lambda _: "[key]"),
    (r"\b(eyJ[\w.-]{16,}|(?:[spr]k|gh[opsu]|hf|xox[a-z]|glpat)[_-][\w-]{8,})", lambda _: "[key]"),
    (r"\b(A[KS]IA[A-Z0-9]{16})", lambda _: "[key]"),
    (r"([\w+/=-]{24,})", _token),
    (r"(\+?\(?\p{Nd}(?:[\p{Zs}\p{Pd}().]{0,3}\p{Nd}){6,})", _number),
)
_COMPILED = tuple((re2.compile(source), replace) for source, replace in _RULES)


def redacted(text: str) -> str:
    text = text.encode(errors="replace").decode()  # JSON allows half a surrogate pair
    for pattern, replace in _COMPILED:
        text = _replaced(text, pattern, replace)
    return text


def _replaced(text: str, pattern: Any, replace: Callable[[str], str]) -> str:
    parts, done = [], 0
    for match in pattern.finditer(text):
        parts += [text[done : match.start(1)], replace(match.group(1))]
        done = match.end(1)
    return "".join([*parts, text[done:]])
