"""Applying edits to a text, and mending the words around them."""

import re
from collections.abc import Iterable

from whoasks.personas import english, prose
from whoasks.personas.signals import Edit, capitalised

_ARTICLE = re.compile(r"(?<![\w'-])(an?)( \**)$", re.I)


def rewritten(text: str, edits: Iterable[Edit]) -> str:
    """The text with these edits, which do not overlap, and "a" or "an" to suit each."""
    parts, done = [], len(text)
    following = ""
    for start, end, new in sorted(edits, reverse=True):
        kept = text[end:done]
        if not new and text[start].isupper() and not prose.before(text, start):
            kept = capitalised(kept)
        parts += [_suited(kept, following), new]
        following, done = (new + kept[:20] + following)[:20], start
    parts.append(_suited(text[:done], following))
    return "".join(reversed(parts))


def _suited(lead: str, following: str) -> str:
    article = _ARTICLE.search(lead, max(0, len(lead) - 6)) if following else None
    if not article:
        return lead
    suited = english.article_for(following)
    if article[1] == "AN" or (article[1] == "A" and following[:4].isupper()):
        suited = suited.upper()
    elif article[1][0] == "A":
        suited = capitalised(suited)
    return lead[: article.start()] + suited + article[2]
