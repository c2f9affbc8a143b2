"""Each language's commonest words, from which the package learns how the language is spelt."""

from collections import Counter, defaultdict

from training.corpus import OWN, Row
from whoasks.measures.language import spelled_words
from whoasks.measures.opening import visible

_LISTED = 6000
_TOLD_BY_SCRIPT = ("ja", "ko", "th", "zh")


def common_words(rows: list[Row]) -> dict[str, str]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for row in rows:
        words = {*spelled_words(row.prompt), *spelled_words(visible(row.response))}
        # In the public sets `lang` is the prompt's language, and some replies are in English.
        if row.lang == "en" or "the" not in words:
            # Ours count for more, since they hold the everyday words that essays lack.
            counts[row.lang].update(dict.fromkeys(words, 3 if row.source == OWN else 1))
    return {
        language: " ".join(sorted(sorted(seen, key=lambda word: (-seen[word], word))[:_LISTED]))
        for language, seen in sorted(counts.items())
        if language not in _TOLD_BY_SCRIPT
    }
