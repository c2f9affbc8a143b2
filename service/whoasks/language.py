"""Which language a text is in."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

UNDETERMINED = "und"
OTHER = "other"

_CHARACTERS_READ = 400
_LEAST_CONFIDENCE = 0.3
# Varieties that a short text in the wider language is often taken for, and "no language".
_READ_AS = {"pcm": "en", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "zxx": UNDETERMINED}
_LABEL_CODES = "ar cs de en es fi fr hi id it ja ko nl pl pt ru sv th tr uk vi zh und"
_LABELS = {code: code for code in _LABEL_CODES.split()} | {"ms": "id"}


def language_of(text: str) -> str:
    """An ISO 639 code, or UNDETERMINED for numbers, names and most texts of a word or two."""
    code, confidence = _identifier().classify(text[:_CHARACTERS_READ])
    return _READ_AS.get(code, str(code)) if confidence >= _LEAST_CONFIDENCE else UNDETERMINED


def language_label(code: str) -> str:
    """The code as a metric label, of which there are few: rarer languages share OTHER."""
    return _LABELS.get(code, OTHER)


@cache
def _identifier() -> LanguageIdentifier:
    """Loaded on first use, since it takes most of a second and 70 MB."""
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
