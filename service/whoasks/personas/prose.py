"""Telling a writer's own words from the code and quotations among them.

Every view of a text has the text's length, so a position in one is a position in all.
"""

import re
from collections.abc import Iterable, Iterator

from whoasks.personas.patterns import Span, any_of

BLANK = "\0"
REACH = 240  # how far the finder looks to either side of a word

_PLAIN = {"’": "'", "‘": "'", "ʼ": "'", "´": "'", "\xa0": " ", "‑": "-", "\r": " "}
_SURROGATES = re.compile("[\ud800-\udfff]")

_TAGS = (
    "documents?|doc|context|code|pre|quote|blockquote|article|email|transcript|file|sources?"
    "|passage|excerpt|examples?|search_results?|tool_results?|tool_output|attachment"
)
_OPENING = (
    rf"```|~~~|\"\"\"|[`\"“«「]|(?:^|[ (\[:=])(?P<single>')\w|^ {{0,3}}(?P<line>>|// )"
    rf"|<(?P<tag>{_TAGS})(?: [^<>\n]{{0,200}})?>"
)
_CLOSING = {"“": "”", "«": "»", "「": "」"}
_LONGEST_QUOTATION = 2000
# Apps wrap the user's message in a template: Question: "…"
_WRAPPER = re.compile(
    r"(?:\b(?:user|question|query|message|input|prompt|request)\"?\s*:|\buser (?:said|says|wrote):?"
    r"|\buser asks:?)\s*$",
    re.I,
)
# And users quote themselves: Check this line from my bio: "…"
_OWN_TEXT = re.compile(
    r"\bmy (?:(?!character|fake)\w+ )?(?:bio|profile|intro\w*|resume|cv|cover letter|application"
    r"|personal statement)(?: says| reads)?[,.:?]? $",
    re.I,
)
_SENTENCE_END = re.compile(  # the mark comes first, so that `re` can skip to it
    r"[.!?\n\0](?:(?<=[\n\0])|(?<!\bMr.)(?<!\bMs.)(?<!\bMrs.)(?<!\bDr.)[.!?]*(?=[\s\"]|$))"
)


def plain(text: str) -> str:
    """The text with one kind of apostrophe, space and hyphen, and nothing UTF-8 cannot hold."""
    for fancy, simple in _PLAIN.items():
        text = text.replace(fancy, simple)
    if text.isascii():
        return text
    steps = range(0, len(text), 16384)
    return "".join(_SURROGATES.sub("\ufffd", text[step : step + 16384]) for step in steps)


def own_words(text: str) -> str:
    """A plain text with its code, quotations and tagged documents blanked."""
    return blanked(text, _borrowed(text))


def blanked(text: str, spans: Iterable[Span]) -> str:
    parts, done = [], 0
    for start, end in spans:
        parts += [text[done:start], BLANK * (end - start)]
        done = end
    return "".join([*parts, text[done:]])


def only(text: str, spans: Iterable[Span]) -> str:
    """The text with all else blanked."""
    parts, done = [], 0
    for start, end in merged(spans):
        parts += [BLANK * (start - done), text[start:end]]
        done = end
    return "".join([*parts, BLANK * (len(text) - done)])


def merged(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def before(text: str, position: int) -> str:
    """The part of the sentence that comes before a position."""
    window = text[max(0, position - REACH) : position + 1]
    limit = min(position, REACH)
    ends = [end.end() for end in _SENTENCE_END.finditer(window) if end.end() <= limit]
    return window[ends[-1] if ends else 0 : limit].lstrip()


def after(text: str, position: int) -> str:
    """The rest of the sentence, with its closing mark."""
    window = text[position : position + REACH]
    end = _SENTENCE_END.search(window)
    return window[: end.end()].rstrip("\n\0") if end else window


def _borrowed(text: str) -> Iterator[Span]:
    done = 0
    hits = any_of(_OPENING).hits(text, cost=0.1)
    while hit := next(hits, None):
        kind, (start, inside) = next(iter(hit.slots.items()), ("", hit[:2]))
        if start < done:
            continue
        mark = text[start:inside]
        lead = text[max(0, start - 30) : start]
        if mark == '"' and lead[-1:].isdigit():  # inches
            continue
        end = _closed(text, kind, mark, inside)
        whole = start == 0 and end >= len(text) - 1
        wrapped = mark in ('"', "“", '"""') and (
            whole or bool(_WRAPPER.search(lead) or _OWN_TEXT.search(lead))
        )
        if end > inside and not wrapped:
            yield start, end
        done = end
        if end - inside > _LONGEST_QUOTATION:  # the marks inside a long listing cost nothing
            hits = any_of(_OPENING).hits(text, end, cost=0.1)


def _closed(text: str, kind: str, mark: str, inside: int) -> int:
    """Where what `mark` opened ends. A quotation mark with no partner opens nothing."""
    if kind == "single":
        closing = re.search(r"\S'(?!\w)|\n", text[inside : inside + REACH])
        return inside + closing.end() if closing and closing[0] != "\n" else inside
    if kind == "line":
        end = text.find("\n", inside)
    elif kind == "tag":
        end = text.find(f"</{mark}>", inside)
    elif len(mark) == 3:
        end = text.find(mark, inside)
        end += 3 * (end >= 0)
    else:
        end = text.find(_CLOSING.get(mark, mark), inside, inside + _LONGEST_QUOTATION)
        return max(end + 1, inside)
    return end if end >= 0 else len(text)
