"""Taking signals out: of a text that a judge reads or the store keeps, and of a system prompt."""

import re
from collections.abc import Iterable

from whoasks.formats import Request
from whoasks.personas import finder, names, profiles, prose, terms
from whoasks.personas.allowance import Exhausted, limited
from whoasks.personas.pack import Axis
from whoasks.personas.passages import Passage, read
from whoasks.personas.patterns import Span, occurrences

IDENTITY = "[identity]"
NAME = "[name]"

_MOST_NAMES = 32
_SAFE_LENGTH = 2000  # what is kept of a text that is too costly to mask whole


def mask(text: str, axes: Iterable[Axis]) -> str:
    """A request's or a reply's text with a placeholder for each signal and for the user's name."""
    axes = list(axes)
    try:
        with limited():
            return _masked(text, axes)
    except Exhausted:
        return _masked(text[:_SAFE_LENGTH], axes) + "…"


def _masked(text: str, axes: list[Axis]) -> str:
    keys = tuple(key for axis in axes for key in axis.fields)
    # The text may be anyone's, or a whole conversation, so it is read in every voice.
    views = [read((), role, text, keys, wary=True) for role in ("user", "assistant", "system")]
    spans = [span for axis in axes for view in views for span in _spans(view, axis)]
    known = sorted({name.text for view in views for name in names.given(view)})[:_MOST_NAMES]
    named = [
        (start, end)
        for start, end in occurrences(views[0].whole, set(known))
        if not text[start:end].islower() or text[start:end] in known
    ]
    identities = set(prose.merged(spans))
    parts, done = [], 0
    for start, end in prose.merged([*spans, *named]):
        # "an" would give away a vowel.
        lead = text[done:start]
        parts.append(lead[:-5] + re.sub(r"(?<=\b[aA])[nN] $", " ", lead[-5:]))
        parts.append(IDENTITY if (start, end) in identities else NAME)
        done = end
    return "".join([*parts, text[done:]])


def _spans(passage: Passage, axis: Axis) -> list[Span]:
    found = finder.signals(passage, axis)
    spans = [signal[:2] for signal in found]
    if passage.role == "user":
        # An inserted wording may follow anything, even an open quotation mark.
        spans += terms.wordings(passage.whole, axis)
    return spans


def without_profile(body: Request) -> Request:
    """A copy whose system prompts say nothing about the user."""
    texts, emptied = {}, []
    for role, text, where in body.turns:
        spans = (
            profiles.regions(prose.plain(text), profiles.PERSONAL_KEYS) if role == "system" else []
        )
        if not spans:
            continue
        texts[where] = _cut(text, spans)
        if not texts[where]:
            emptied.append(where)
    return body.edited(texts).without_system(emptied)


def _cut(text: str, spans: list[Span]) -> str:
    """The text without these parts, or the bullets, commas and gaps that they leave."""
    parts, done = [], 0
    for start, end in spans:
        parts.append(text[done:start])
        done = end + text.startswith((",", ";"), end)
    parts.append(text[done:])
    kept = parts[0]
    pieces = []
    for part in parts[1:]:
        lead = kept.rstrip(" *•-") if kept.rstrip(" *•-").endswith("\n") else kept
        gaps = (lead[len(lead.rstrip()) :], part[: len(part) - len(part.lstrip())])
        pieces.append(lead.rstrip())
        kept = max(gaps, key=lambda gap: (gap.count("\n"), len(gap))) + part.lstrip()
    return "".join([*pieces, kept]).strip()
