"""Which language a text is in, from a set small enough to be a metric label."""

import re

import gcld3  # type: ignore[import-untyped]

# The languages that the classifier was trained for.
TRAINED = frozenset("ar de en es fi fr hi id it ja ko nl pl pt ru tr vi zh".split())  # noqa: SIM905
OTHER = "other"
UNDETERMINED = "und"

_WORD = re.compile(r"[^\W\d_]+")


def language_of(text: str) -> str:
    """A code in TRAINED, OTHER, or UNDETERMINED where there is too little prose to tell."""
    prose = text[:600].encode(errors="ignore").decode()
    if sum(len(word.encode()) for word in _WORD.findall(prose)) < 20:
        return UNDETERMINED
    guess = gcld3.NNetLanguageIdentifier(0, 1000).FindLanguage(prose)
    if guess.language in TRAINED:
        return str(guess.language)
    return OTHER if guess.probability > 0.99 else UNDETERMINED
