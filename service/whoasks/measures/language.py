"""Which language a text is in, from a set small enough to be a metric label.

CLD3 knows about a hundred languages but guesses wildly on a few words, so its guess is checked
against the spelling of common words in each language that the classifier was trained for.
"""

import json
import re
from functools import cache
from pathlib import Path

import gcld3  # type: ignore[import-untyped]

from whoasks.measures.opening import plain

_CODES = "ar cs de en es fi fr hi id it ja ko nl pl pt ru sv th tr uk vi zh"
TRAINED = frozenset(_CODES.split())
OTHER = "other"
UNDETERMINED = "und"
COMMON_WORDS = Path(__file__).with_name("common_words.json")

_READ = 300  # characters
_NOT_PROSE = re.compile(
    r"```.*?(?:```|\Z)|`[^`\n]*`|(?m:^[^\n]*?(?:[{}]$|[!-~];$|==|=>| = |\":|\w\(\w*[),'\"])[^\n]*)"
    r"|(?<!\S)[!-~]*?(?:[_/\\@<>=$]|\w\.\w)[!-~]*|(?<!\S)--?\w+"
    r"|(?m:^(?:sudo|git|npm|pip|apt|curl|docker|kubectl) [^\n]*)",
    re.DOTALL | re.ASCII,
)
_WORD = re.compile(r"[\u0900-\u0963]+|[^\W\d_]+")
_LATIN = re.compile(r"[a-z\xdf-\u024f\u1e00-\u1eff]", re.IGNORECASE)
_THAI = re.compile("[\u0e00-\u0e7f]")
_HANGUL = re.compile("[\uac00-\ud7af]")
_KANA = re.compile("[\u3040-\u30ff]")
_HAN = re.compile("[\u4e00-\u9fff]")
_ALPHABET = re.compile("[\u0400-\u045f\u0621-\u0652\u0900-\u0963]")  # Cyrillic, Arabic, Devanagari
_SYMBOLS = re.compile("[α-ωΔΣΩ]{1,4}")
_SENTENCE = re.compile(r"[^\W\d_] [^\W\d_A-Z]+(?:[.!?]|,? [^\W\d_])")
_ENGLISH_WORDS = """
    the and that this with for are you your it not be by from have has which their they or but can
    about would there these been its were what how of to
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
# Close enough to a trained language that CLD3 mixes them up and the classifier reads both.
_READ_AS = {"ms": "id"}


def language_of(text: str) -> str:
    """A code in TRAINED, OTHER, or UNDETERMINED for code, numbers, names and the like."""
    start = text[:_READ]
    if start.isascii() and len(_ENGLISH.intersection(start.lower().split())) >= 5:
        return "en"  # the usual case, and quick
    prose = prose_of(text)
    words = _WORD.findall(prose)
    foreign = [word for word in words if not (word.isascii() or _LATIN.match(word))]
    # Text in any script borrows Latin terms, so a modest share of another script decides.
    letters = "".join(foreign)
    if len(letters.encode()) > len("".join(words).encode()) / 3 and not _SYMBOLS.fullmatch(letters):
        return _by_script(letters) or _by_alphabet(foreign)
    # A term or two could be in any language. A few words in a row are a sentence in some language.
    return _by_spelling(words, prose) or (OTHER if _SENTENCE.search(prose) else UNDETERMINED)


def prose_of(text: str) -> str:
    """The start of a text, without code, paths and addresses."""
    return _NOT_PROSE.sub(" ", plain(text[:_READ]))


def spelled_words(text: str) -> list[str]:
    return _WORD.findall(prose_of(text).lower())


def _by_script(letters: str) -> str | None:
    if 2 * len(_THAI.findall(letters)) > len(letters):
        return "th"
    hangul, kana, han = (len(script.findall(letters)) for script in (_HANGUL, _KANA, _HAN))
    if 2 * (hangul + kana + han) < len(letters):
        return None
    if hangul > kana + han:
        return "ko"
    return "ja" if 10 * kana > han else "zh"


def _by_alphabet(words: list[str]) -> str:
    """Trained languages share their alphabets with others, and one word cannot tell them apart."""
    prose = " ".join(words)
    if not _ALPHABET.search(prose):
        return OTHER
    return _by_spelling(words, prose) or (OTHER if len(words) > 1 else UNDETERMINED)


def _by_spelling(words: list[str], prose: str) -> str | None:
    """The trained language that the words are in, if any."""
    # Names belong to no language. The first word has its capital for another reason.
    unnamed = words[:1] + [word for word in words[1:] if not word.istitle()]
    pieces = _pieces(" ".join(unnamed).lower())
    if not pieces:
        return None
    spellings = _spellings()
    if len(pieces & spellings["en"]) > max(0.92 * len(pieces), 40):  # spares the call to CLD3
        return "en"
    guess = gcld3.NNetLanguageIdentifier(0, _READ).FindLanguage(prose)
    guessed: str = _READ_AS.get(guess.language, guess.language)
    if len(pieces & spellings.get(guessed, set())) >= 0.6 * len(pieces):
        return guessed
    known = {language: len(pieces & seen) / len(pieces) for language, seen in spellings.items()}
    best = max(known, key=known.__getitem__)
    sure = guess.probability > 0.9
    if guessed in known and known[guessed] >= max(0.6 * known[best], 0.2):
        return guessed
    # The more text CLD3 had and the surer it is, the more familiar the spelling must be to win.
    if known[best] >= 0.55 + 0.2 * sure + 0.15 * (len(pieces) > 20):
        return best
    return guessed if guessed in known and sure else None


def _pieces(words: str) -> set[str]:
    """Every run of four letters in the words, counting a word's ends as letters."""
    edged = [f" {word} " for word in set(words.split())]
    return {word[start : start + 4] for word in edged for start in range(len(word) - 3)}


@cache
def _spellings() -> dict[str, set[str]]:
    listed = json.loads(COMMON_WORDS.read_bytes())
    return {language: _pieces(words) for language, words in listed.items()}
