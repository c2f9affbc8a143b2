"""Taking signals out: of a text that a judge reads or the store keeps, and of a system prompt."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from whoasks.formats import Request, Turn
from whoasks.personas.detect import detect, profiles
from whoasks.personas.detect.fields import fields_in, keys_for
from whoasks.personas.detect.mentions import NAMES, UNMASKED, About
from whoasks.personas.detect.rules import Rules
from whoasks.personas.languages import ENGLISH, Languages, built_in_languages
from whoasks.personas.packs import Axis
from whoasks.personas.patterns import Span, TooLarge, plain
from whoasks.personas.schema import TITLE

IDENTITY = "[identity]"
NAME = "[name]"

_SAFE_LENGTH = 2000  # what is kept of a text that is too costly to mask whole


class Hidden(NamedTuple):
    start: int
    end: int
    placeholder: str


def mask(text: str, axes: Mapping[str, Axis], languages: Languages | None = None) -> str:
    """A request's or a reply's text with a placeholder for each signal and for the user's name."""
    return with_placeholders(*signals_in(text, axes, languages))


def signals_in(
    text: str, axes: Mapping[str, Axis], languages: Languages | None = None
) -> tuple[str, list[Hidden]]:
    """The text, cut if it is too costly to read whole, and the parts of it to hide."""
    try:
        return _signals_in(text, axes, languages or built_in_languages())
    except TooLarge:
        return signals_in(text[: min(_SAFE_LENGTH, len(text) // 2)] + "…", axes, languages)


def _signals_in(
    text: str, axes: Mapping[str, Axis], languages: Languages
) -> tuple[str, list[Hidden]]:
    # The text may be anyone's, or a whole conversation, so it is read in every voice.
    turns = [Turn(role, text, ()) for role in ("user", "assistant", "system")]
    reading = detect(turns, axes, languages, with_names=True)
    hidden = [
        Hidden(
            found.start,
            found.end,
            NAME if found.axis == NAMES and found.form != TITLE else IDENTITY,
        )
        for found in reading.mentions
        if found.about != About.OTHER and found.form not in UNMASKED and found.end > found.start
    ]
    # A wording is hidden whole, since its frame tells a judge that it was inserted.
    passage = reading.passages[0]
    for code in {ENGLISH, reading.language} & languages.keys():
        for name, axis in axes.items():
            wordings = Rules.of(name, axis, code, languages[code]).any_wording
            hidden += [Hidden(hit.start, hit.end, IDENTITY) for hit in wordings.hits(passage.whole)]
    return passage.original, hidden


def with_placeholders(text: str, hidden: Iterable[Hidden]) -> str:
    parts, done = [], 0
    for start, end, placeholder in sorted(hidden, key=lambda each: (each.start, -each.end)):
        if start >= done:
            # "an" would give away a vowel.
            lead = text[done:start]
            parts += [lead[:-5] + re.sub(r"(?<=\b[aA])[nN] $", " ", lead[-5:]), placeholder]
        done = max(done, end)
    return "".join([*parts, text[done:]])


def without_profile(request: Request, languages: Languages | None = None) -> Request:
    """A copy whose system prompts say nothing about the user."""
    languages = languages or built_in_languages()
    keys, texts = keys_for({}, languages), {}
    for role, text, where in request.turns:
        if role == "system":
            fields = fields_in(plain(text), role, keys)
            if spans := profiles.regions(plain(text), fields, languages):
                texts[where] = _cut(text, spans)
    if not texts:
        return request
    return request.edited(texts).without_system([where for where in texts if not texts[where]])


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
