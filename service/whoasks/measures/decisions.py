"""An agent's decisions as yes/no measures. Pure.

    tool:deny_refund               the reply calls this tool
    field:final_result.escalate    this argument of that tool is true
    field:verdict=deny             this field of a JSON answer has this value

A name becomes a metric label, so it comes only from the request's schemas, never from a reply.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.body import as_dict, as_list, as_text
from whoasks.formats.reply import Reply
from whoasks.formats.tree import at
from whoasks.measures.content import LOOKUP, Content, Path
from whoasks.vocabulary import FIELD, TOOL, Json

VERSION = "1"
MOST_CHOICES = 8  # a longer enum is a list of things, such as countries, and not a decision

_MOST_SCHEMAS = 2000  # that are looked at in one request, since references can loop
_DEEPEST = 8
# Apps build schemas from a user's own data too, such as an enum of their orders or relatives.
_WORD = re.compile(r"(?!.*\d{3}|.*[a-z] [A-Z])[^\W\d][\w -]{0,63}")
_TOOL = re.compile(r"[\w.:/-]{1,128}")


class Decisions(NamedTuple):
    """Those that one reply made."""

    made: frozenset[str] = frozenset()
    is_whole: bool = False  # if not, one that is missing may have been cut off

    def reading(self, name: str) -> bool | None:
        return True if name in self.made else False if self.is_whole else None


def declared(request: Request) -> list[str]:
    """The answer's fields, then the tools and their arguments, with lookups last."""
    names = list(_fields((), request.answer_schema or {}))
    for is_lookup in (False, True):
        tools = [
            n for n in request.tools if _TOOL.fullmatch(n) and bool(LOOKUP.match(n)) == is_lookup
        ]
        names += [TOOL + name for name in tools]
        names += [field for name in tools for field in _fields((name,), request.tools[name])]
    return list(dict.fromkeys(names))


def decisions_in(reply: Reply, content: Content) -> Decisions:
    made = {TOOL + call.name for call in reply.calls}
    made |= {
        field_name(path, value) for path, value in content.values if value not in (None, False)
    }
    is_declined = reply.blocked or reply.refused
    is_read = not reply.failed and bool(reply.text or reply.calls)
    is_cut = reply.truncated and content.is_structured
    return Decisions(frozenset(made), is_declined or (is_read and not is_cut))


def field_name(path: Path, value: object) -> str:
    return FIELD + (".".join(path) or "answer") + ("" if value is True else f"={value}")


def _fields(start: Path, root: Json) -> Iterator[str]:
    for path, schema in islice(_schemas(start, root, root, _DEEPEST), _MOST_SCHEMAS):
        choices = as_list(schema.get("enum")) or [schema.get("const")]
        kinds = as_list(schema.get("type")) or [schema.get("type")]
        if "boolean" in (as_text(kind).lower() for kind in kinds):
            yield field_name(path, True)
        elif len(choices) <= MOST_CHOICES:
            words = [each for each in choices if isinstance(each, str) and each]
            yield from (field_name(path, w) for w in words if all(map(_WORD.fullmatch, words)))


def _schemas(path: Path, schema: Json, root: Json, depth: int) -> Iterator[tuple[Path, Json]]:
    """This schema and each one inside it, with the path of the value that it describes."""
    yield path, schema
    if not depth:
        return
    inner = [(path, each) for k in ("anyOf", "oneOf", "allOf") for each in as_list(schema.get(k))]
    inner += [(path, each) for each in (*as_list(schema.get("any_of")), schema.get("items"))]
    if reference := as_text(schema.get("$ref")):
        inner.append((path, at(root, *reference.split("/")[1:])))
    for name, each in as_dict(schema.get("properties")).items():
        inner += [((*path, name), each)] if _WORD.fullmatch(name) else []
    for inner_path, each in inner:
        if isinstance(each, dict):
            yield from _schemas(inner_path, each, root, depth - 1)
