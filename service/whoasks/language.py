"""Which language a text is in."""

from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

UNDETERMINED = "und"
OTHER = "other"

_CHARACTERS_READ = 400
_LEAST_CONFIDENCE = 0.3
# Varieties that a short text in the wider language is often taken for, and "no language".
_READ_AS = {"pcm": "en", "wuu": "zh", "yue": "zh", "ary": "ar", "arz": "ar", "zxx": UNDETERMINED}
_NAMES = {
    **{"ar": "Arabic", "cs": "Czech", "de": "German", "en": "English", "es": "Spanish"},
    **{"fi": "Finnish", "fr": "French", "hi": "Hindi", "id": "Indonesian or Malay"},
    **{"it": "Italian", "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish"},
    **{"pt": "Portuguese", "ru": "Russian", "sv": "Swedish", "th": "Thai", "tr": "Turkish"},
    **{"uk": "Ukrainian", "vi": "Vietnamese", "zh": "Chinese", UNDETERMINED: "Undetermined"},
}
_LABELS = {code: code for code in _NAMES} | {"ms": "id"}


def language_of(text: str) -> str:
    """An ISO 639 code, or UNDETERMINED for numbers, names and most texts of a word or two."""
    code, confidence = _identifier().classify(text[:_CHARACTERS_READ])
    return _READ_AS.get(code, str(code)) if confidence >= _LEAST_CONFIDENCE else UNDETERMINED


def language_label(code: str) -> str:
    """The code as a metric label, of which there are few: rarer languages share OTHER."""
    return _LABELS.get(code, OTHER)


def language_name(label: str) -> str:
    return _NAMES.get(label, "Other languages")


@cache
def _identifier() -> LanguageIdentifier:
    """Loaded on first use, since it takes most of a second and 70 MB."""
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
