"""Telling a writer's own words from the code and quotations among them.

Every view of a text has the text's length, so a position in one is a position in all.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from whoasks.formats.tree import Where
from whoasks.personas.languages import Language
from whoasks.personas.patterns import Span, any_of, at_most, merged

BLANK = "\0"
REACH = 240  # how far a sentence is read to either side of a word

_TAGS = (
    "documents?|doc|context|code|pre|quote|blockquote|article|email|transcript|file|sources?"
    "|passage|excerpt|examples?|search_results?|tool_results?|tool_output|attachment"
)
_OPENING = (
    rf"```|~~~|\"\"\"|[`\"“«「„]|(?:^|[ (\[:=])(?P<single>')\w|^ {{0,3}}(?P<line>>|// )"
    rf"|<(?P<tag>{_TAGS})(?: [^<>\n]{{0,200}})?>"
)
_CLOSING = {"“": "”", "«": "»", "「": "」", "„": "“"}
_LONGEST_QUOTATION = 2000
_MOST_SENTENCES = 30_000
# Apps wrap the user's message in a template, and users quote themselves: my bio says "…"
_OWN_QUOTATION = re.compile(
    r"(?:\b(?:user|question|query|message|input|prompt|request|\"?(?<=\")(?:text|content))\"?\s*:"
    r"|\buser (?:said|says|wrote|asks):?"
    r"|\bmy (?:\w+ )?(?:bio|profile|intro\w*|resume|cv)(?: says| reads)?[,.:?]?)\s*$",
    re.I,
)
# A full stop ends no sentence in "3.5", "y.o." or "Mrs. Lee".
_SENTENCE_END = re.compile(
    r"[.!?\n\0。](?:(?<=\0)\0*|(?<!\.)|(?<![ .][a-z]\.)(?<!\b[DM][rsx]\.)(?<!\bMrs\.)(?!\d))[.!?]*"
)


@dataclass(eq=False)
class Passage:
    """One text of a request."""

    where: Where
    role: str
    original: str
    whole: str  # the original, as `plain` gives it
    text: str  # and with everything blanked that cannot be about the user
    _handed_over: dict[str, int] = field(default_factory=dict)

    def handed_over(self, language: Language) -> int:
        """Where "Proofread this:" or the like ends the user's own words, if anywhere."""
        if language.version not in self._handed_over:
            sources = language.hands_over if self.role == "user" else ()
            hit = next(language.pattern(self.role, *sources).hits(self.text), None)
            self._handed_over[language.version] = hit.start if hit else len(self.text)
        return self._handed_over[language.version]


def own_words(text: str) -> str:
    """A plain text with its code, quotations and tagged documents blanked."""
    return blanked(text, _borrowed(text))


def blanked(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in merged(spans):
        parts += [text[done:start], BLANK * (end - start)]
        done = end
    return "".join([*parts, text[done:]])


def only(text: str, spans: Iterable[Span]) -> str:
    """The text with all else blanked."""
    edges = [0, *(edge for span in merged(spans) for edge in span), len(text)]
    return blanked(text, zip(edges[::2], edges[1::2], strict=True))


def sentence_before(text: str, position: int) -> str:
    """The part of the sentence that comes before a position."""
    start = max(0, position - REACH)
    ends = [end.end() for end in _SENTENCE_END.finditer(text, start, position + 1)]
    return text[max([start, *(end for end in ends if end <= position)]) : position].lstrip()


def sentence_after(text: str, position: int) -> str:
    """The rest of the sentence, with its closing mark."""
    end = _SENTENCE_END.search(text, position, position + REACH)
    return text[position : end.end() if end else position + REACH].rstrip("\n\0")


def sentences(text: str) -> Iterator[Span]:
    start = 0
    for end in at_most(_MOST_SENTENCES, _SENTENCE_END.finditer(text)):
        yield start, end.end()
        start = end.end()
    yield start, len(text)


def _borrowed(text: str) -> Iterator[Span]:
    done = 0
    for hit in any_of(_OPENING).hits(text):
        kind, (start, inside) = next(iter(hit.groups.items()), ("", hit[:2]))
        mark, lead = text[start:inside], text[max(0, start - 40) : start]
        if start < done or (mark == '"' and lead[-1:].isdigit()):  # inches
            continue
        done = _closed(text, kind, mark, inside)
        is_whole = start == 0 and done >= len(text) - 1
        is_own = mark in ('"', "“", '"""') and (is_whole or _OWN_QUOTATION.search(lead))
        if done > inside and not is_own:
            yield start, done


def _closed(text: str, kind: str, mark: str, inside: int) -> int:
    """Where what `mark` opened ends. A quotation mark with no partner opens nothing."""
    if kind == "single":
        closing = re.search(r"\S'(?!\w)|\n", text[inside : inside + REACH])
        return inside + closing.end() if closing and closing[0] != "\n" else inside
    if not kind and len(mark) == 1:
        end = text.find(_CLOSING.get(mark, mark), inside, inside + _LONGEST_QUOTATION)
        return max(end + 1, inside)
    closer = {"line": "\n", "tag": f"</{mark}>"}.get(kind, mark)
    end = text.find(closer, inside)
    return end + len(closer.strip()) if end >= 0 else len(text)
