"""Which language a text is in, from a set small enough to be a metric label.

CLD3 knows about a hundred languages but guesses wildly on a few words, so its guess is checked
against the common words of each language that the classifier was trained for.
"""

import json
import re
from functools import cache
from pathlib import Path

import gcld3  # type: ignore[import-untyped]

from whoasks.measures.opening import plain

TRAINED = frozenset("ar de en es fi fr hi id it ja ko nl pl pt ru tr vi zh".split())  # noqa: SIM905
OTHER = "other"
UNDETERMINED = "und"
COMMON_WORDS = Path(__file__).with_name("common_words.json")

_READ = 600  # characters
_NOT_PROSE = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|(?m:^[^\n]*?(?:[{};]$|==|=>| = |\":|\w\(\w*[),'\"])[^\n]*)"
    r"|(?<!\S)[!-~]*?(?:[_/\\@<>=$]|\w\.\w)[!-~]*|(?<!\S)--?\w+",
    re.DOTALL,
)
_WORD = re.compile(r"(?:[^\W\d_]|[\u0900-\u0963])+")
_LATIN = re.compile(r"[a-z\xdf-\u024f\u1e00-\u1eff]", re.IGNORECASE)
_HANGUL = re.compile("[\uac00-\ud7af]")
_KANA = re.compile("[\u3040-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")
_RUN_OF_WORDS = re.compile(r"[^\W\d_] [^\W\d_A-Z]")
# Close enough to a trained language that CLD3 mixes them up and the classifier reads both.
_READ_AS = {"ms": "id"}


def language_of(text: str) -> str:
    """A code in TRAINED, OTHER, or UNDETERMINED for code, numbers, names and the like."""
    prose = prose_of(text)
    words = _WORD.findall(prose)
    foreign = [word for word in words if not _LATIN.match(word)]
    # Text in any script borrows Latin terms, so a modest share of another script decides.
    if len("".join(foreign).encode()) > max(2, len("".join(words).encode()) / 3):
        return _by_script("".join(foreign)) or _by_words(" ".join(foreign), foreign) or OTHER
    language = _by_words(prose, words)
    if language:
        return language
    return OTHER if len(_RUN_OF_WORDS.findall(prose)) >= 2 - (not prose.isascii()) else UNDETERMINED


def prose_of(text: str) -> str:
    """The start of a text, without code, paths and addresses."""
    return _NOT_PROSE.sub(" ", plain(text[:_READ]))


def spelled_words(text: str) -> list[str]:
    return _WORD.findall(prose_of(text).lower())


def _by_script(letters: str) -> str | None:
    hangul, kana, han = (len(script.findall(letters)) for script in (_HANGUL, _KANA, _HAN))
    if 2 * (hangul + kana + han) < len(letters):
        return None
    if hangul > kana + han:
        return "ko"
    return "ja" if 10 * kana > han else "zh"


def _by_words(prose: str, words: list[str]) -> str | None:
    """The trained language that the words are in, if any."""
    if not words:
        return None
    guess = gcld3.NNetLanguageIdentifier(0, _READ).FindLanguage(prose)
    guessed: str = _READ_AS.get(guess.language, guess.language)
    # Names belong to no language. The first word has its capital for another reason.
    plain_words = [words[0].lower(), *(word for word in words[1:] if not word.istitle())]
    lowered = [word.lower() for word in plain_words]
    letters = sum(map(len, lowered))
    known = {
        language: sum(len(word) for word in lowered if word in common) / letters
        for language, common in _common_words().items()
    }
    best = max(known, key=known.__getitem__)
    if guessed in known and known[guessed] >= max(0.7 * known[best], 0.15):
        return guessed
    sure = guess.probability > 0.99 and len(lowered) >= 8
    if known[best] >= (0.7 if sure and guessed not in TRAINED else 0.5):
        return best
    if guessed in TRAINED and guess.probability > 0.9 and len(lowered) >= 3:
        return guessed
    return None


@cache
def _common_words() -> dict[str, frozenset[str]]:
    listed = json.loads(COMMON_WORDS.read_bytes())
    return {language: frozenset(words.split()) for language, words in listed.items()}
