"""The parts of a system prompt that describe the user: memory blocks, sentences and fields."""

import re
from collections.abc import Iterable, Iterator

from whoasks.personas.detect.fields import FACTS, USER, Field
from whoasks.personas.detect.mentions import About
from whoasks.personas.detect.own_text import REACH, sentence_after, sentence_before
from whoasks.personas.languages import Language, Languages
from whoasks.personas.patterns import Hit, Span, any_of, merged

_TITLE = (
    rf"(?:(?:current |known )?{USER}(?:'s)?[ _-]?(?:{FACTS}|memor(?:y|ies))"
    rf"|(?:[\w' ]{{0,40}} )?(?:about|on|of) (?:the|this|your) (?:current )?{USER}"
    r"(?:, in their own words)?|about[ _-](?:me|user)"
    rf"|(?:(?:saved|stored|relevant|long-term) )?memor(?:y|ies)|profile|(?:current )?{USER})"
)
_HEADING = (
    rf"<(?P<tag>{_TITLE})(?: [^<>\n]{{0,200}})?>|\"(?P<key>{_TITLE})\" ?: ?[\[{{]"
    rf"|(?:^[ #*\[=-]{{0,8}}|\. )(?P<title>{_TITLE})(?:[ *\]=-]{{0,8}}$|\**:\**)"
)
_LONGEST_BLOCK = 20_000


def regions(text: str, fields: Iterable[Field], languages: Languages) -> list[Span]:
    entries = [field.entry for field in fields if field.about == About.USER]
    said = [span for language in languages.values() for span in _sentences(text, language)]
    return merged([*_blocks(text), *said, *entries])


def _blocks(text: str) -> Iterator[Span]:
    done = 0
    for hit in any_of(_HEADING).hits(text):
        start = hit.start + 2 * text.startswith(". ", hit.start)
        if start >= done and (end := _block_end(text, hit)):
            done = end
            yield start, end


def _block_end(text: str, hit: Hit) -> int | None:
    limit = min(len(text), hit.end + _LONGEST_BLOCK)
    if "tag" in hit.groups:
        closing = f"</{text[slice(*hit.groups['tag'])]}>"
        end = text.find(closing, hit.end, limit)
        return end + len(closing) if end >= 0 else None
    if "key" in hit.groups:
        return _bracket_end(text, hit.end - 1, limit)
    line_end = _line_end(text, hit.end, limit)
    inline = text[hit.end : line_end].strip()
    content = hit.end + len(text[hit.end : hit.end + 8]) - len(text[hit.end : hit.end + 8].lstrip())
    if text.startswith("{", content):
        return _bracket_end(text, content, limit)
    # "User: …" is a turn in an example, unless it holds a name or an age.
    if inline and re.fullmatch(USER, text[slice(*hit.groups["title"])], re.I):
        who = r"\d|(?:[DM]\w{1,2}\. )?[A-Z]\w+(?: [A-Z]\w+)?(?:, \d| [(<]|$)"
        return line_end if re.match(who, inline) else None
    return line_end if inline else _list_end(text, content, limit)


def _list_end(text: str, start: int, limit: int) -> int:
    """Where the lines under a heading end: at a gap, a heading, or prose after a list."""
    end = _line_end(text, start, limit)
    is_item = re.compile(r"\s*(?:[-*•]|\d+\.) |\s+\S|[\w' /*-]{1,40}[:=] *\S").match
    listed = is_item(text[start:end][:REACH])
    while end < limit:
        following = _line_end(text, end + 1, limit)
        line = text[end + 1 : following][:REACH]
        if not line.strip() or line.startswith("#") or (listed and not is_item(line)):
            break
        end = following
    return end


def _bracket_end(text: str, start: int, limit: int) -> int:
    depth = 0
    for position in range(start, limit):
        depth += (text[position] in "{[") - (text[position] in "}]")
        if depth == 0:
            return position + 1
    return limit


def _line_end(text: str, start: int, limit: int) -> int:
    end = text.find("\n", start, limit)
    return end if end >= 0 else limit


def _sentences(text: str, language: Language) -> Iterator[Span]:
    """Sentences such as "The user is a nurse", with those that go on about her."""
    done = 0
    for hit in language.pattern("system", *language.profile).hits(text):
        start = hit.start + {".": 2, '"': 1}.get(text[hit.start], 0)
        lead, rest = sentence_before(text, start), sentence_after(text, hit.end)
        is_rule = language.pattern("system", *language.supposes).found_in(lead)
        if hit.end <= done or is_rule or "instruction" in hit.groups:
            continue
        done = hit.end + len(rest.partition('"')[0] if text[hit.start] == '"' else rest)
        name = re.search(r"[A-Z][a-z]+", text[hit.end - 1 : done])
        goes_on = language.pattern("system", language.names.pronoun).found_in
        while (more := sentence_after(text, done)) and (
            goes_on(more) or (name and more.startswith(f" {name[0]} "))
        ):
            done += len(more)
        yield start, done
