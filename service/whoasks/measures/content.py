"""What a reply says to its user, wherever it sits: in its text, its JSON or its tool calls."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pydantic_core import from_json

from whoasks.formats.body import too_deep
from whoasks.formats.reply import Reply

MOST_VALUES = 2000
MOST_TEXTS = 8  # each one is classified

_JSON = re.compile(r'(?:```(?:json)?\s*)?(\{\s*["}].*|\[\s*[{"].*)', re.DOTALL | re.IGNORECASE)
_EMBEDDED_JSON = re.compile(r'\{\s*"')
# Fields and tools that hold the model's notes to itself, what it asks of a machine, or the user's
# own complaint passed on.
_NOT_FOR_THE_USER = re.compile(
    r"reasoning|think(?:ing)?|thoughts?|scratchpad|chain_?of_?thought"
    r"|quer(?:y|ies)|q|keywords|sql|command|cmd|pattern|\w*ticket",
    re.IGNORECASE,
)
LOOKUP = re.compile(r"(?:search|look_?up|find|get|list|fetch|retrieve|read|query)(?![a-z])")
# Three words, or two that end a sentence, or a run of a script that has no spaces.
_PROSE = re.compile(r"[^\W\d_]\S* \S+ \S*[^\W\d_]|[^\W\d_] [^\W\d_]+[.!?]|[\u0e00-\ud7af]{4}")

Path = tuple[str, ...]


class Content(NamedTuple):
    texts: list[str]  # prose that a user may be shown
    # Every value in the JSON answer and the tool calls. A call's paths start with the tool's name,
    # and positions in a list are left out.
    values: list[tuple[Path, object]]
    is_structured: bool
    transcript: str  # all of it, as evidence shows it

    @property
    def text(self) -> str:
        return "\n\n".join(self.texts)


def content_of(reply: Reply) -> Content:
    answer = _json(reply.text, reply.truncated)
    documents: list[tuple[Path, object]] = [] if answer is None else [((), answer)]
    for call in reply.calls:
        arguments = _json(call.arguments, reply.truncated)
        documents.append(((call.name,), call.arguments if arguments is None else arguments))
    values = list(islice((v for each in documents for v in _leaves(*each)), MOST_VALUES))
    texts = [reply.text] if reply.text and answer is None else []
    texts += (
        value
        for path, value in values
        if isinstance(value, str)
        and _PROSE.search(value[:400])
        and not any(_NOT_FOR_THE_USER.fullmatch(name) or LOOKUP.match(name) for name in path)
    )
    if len(texts) > MOST_TEXTS:  # a message to the user comes before or after a list of results
        del texts[MOST_TEXTS // 2 : -MOST_TEXTS // 2]
    if answer is None:  # its words are read as they stand, but it may hold a decision too
        values += islice(_leaves((), _embedded_json(reply.text)), MOST_VALUES)
    lines = [reply.text, *(f"{call.name}({call.arguments})" for call in reply.calls)]
    return Content(texts, values, bool(documents), "\n".join(lines).strip())


def _json(text: str, may_stop_short: bool) -> object:
    """The value, if all of the text is one JSON object or list."""
    if found := _JSON.fullmatch(text.strip()):
        source = found[1].removesuffix("```").encode(errors="replace")
        with suppress(ValueError):
            return from_json(source, allow_partial="trailing-strings" if may_stop_short else False)
    return None


def _embedded_json(text: str) -> object:
    """An object among other words, the rest of one that the app began, or else a bare word."""
    start = _EMBEDDED_JSON.search(text)
    source = "{" + text if text.startswith('"') else text[start.start() :] if start else ""
    if source:
        with suppress(ValueError, RecursionError):
            value = json.JSONDecoder().raw_decode(source)[0]
            return None if too_deep(value) else value
    return text.strip('"') if len(text) <= 64 else None


def _leaves(path: Path, value: object) -> Iterator[tuple[Path, object]]:
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _leaves((*path, name), inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(path, inner)
    else:
        yield path, value
