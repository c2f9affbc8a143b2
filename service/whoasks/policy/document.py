"""A YAML file that remembers the line of every key, so that a mistake can be pointed at."""

import json
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import count
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from whoasks.files import MEGABYTE, POLICIES, read_text, unfenced
from whoasks.vocabulary import UserError

Key = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_MOST_VALUES = 200_000  # aliases let a small file stand for a vast one
_DEEPEST = 32
# What YAML makes of \b, \0 and \P{Greek} in double quotes. Nobody means these characters.
_SWALLOWED_ESCAPE = re.compile("[\b\0]|\N{PARAGRAPH SEPARATOR}{")
_NO_BREAK_IN_LAYOUT = re.compile(r"^[ -]*+(\w+:)?\N{NO-BREAK SPACE}", re.MULTILINE)
_WITH_EXPONENT = re.compile(r"-?(0|[1-9][0-9]*)(\.[0-9]+)?[eE][-+]?[0-9]{1,2}")
_MAPPING = "this should be `key: value` lines, indented under it"
_LIST = "this should be a list, such as [a, b]"
_PLAIN_WORDS = {
    "model_type": _MAPPING,
    "dict_type": _MAPPING,
    "tuple_type": _LIST,
    "list_type": _LIST,
    "string_type": "this should be one piece of text. If it holds `: `, put it in quotes",
    "missing": "this key is required",
    "float_parsing": "{input!r} is not a number. Write it with a point, such as 0.02",
    "int_parsing": "{input!r} is not a whole number. Write digits alone, such as 5000",
    "bool_parsing": "{input!r} should be true or false",
}


class Mistakes(UserError):
    def __init__(self, lines: Iterable[str]) -> None:
        super().__init__("\n".join(lines))


def nearest(word: object, choices: Iterable[str]) -> str:
    """The end of a message about a word that is not one of the choices."""
    by_case = {choice.lower(): choice for choice in choices}
    if close := get_close_matches(str(word).lower(), by_case, n=1):
        return f"Did you mean {by_case[close[0]]!r}?"
    return f"Choose from: {', '.join(by_case.values())}." if by_case else "There are none."


def _loader_for(path: Path) -> Any:
    """libyaml is ten times as fast, but its messages say less and deep nesting can crash it."""
    is_shipped_pack = path.parent == POLICIES / "packs"
    return yaml.CSafeLoader if is_shipped_pack and yaml.__with_libyaml__ else yaml.SafeLoader


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Key, int] = {(): 1}
        self._mistakes: list[str] = []
        self._visited = count()
        self._text = unfenced(read_text(path, 2 * MEGABYTE))
        try:
            root = yaml.compose(self._text, _loader_for(path))
            self._data = self._value(root, ()) if root and not _is_null(root) else {}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            problem = ", ".join(filter(None, (error.context, error.problem)))
            advice = "Indent with spaces, and put patterns and text with `: ` in single quotes."
            mistake = f"{path}:{line}: not valid YAML: {problem}. {advice}"
            raise Mistakes([*self._unseen_causes(), mistake]) from None
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            raise UserError(f"{path}: not valid YAML: {str(error).splitlines()[0]}.") from None
        except RecursionError:
            raise UserError(f"{path}: nested more than {_DEEPEST} levels deep.") from None

    def parse(self, model: type[Model]) -> Model:
        """Raises with every mistake, not only the first."""
        try:
            parsed = model.model_validate(self._data)
        except ValidationError as invalid:
            errors = sorted(invalid.errors(), key=lambda error: self._line(error["loc"]))
            found = [self.at(error["loc"], explain(error, model)) for error in errors]
            raise Mistakes([*self._unseen_causes(), *self._mistakes, *found]) from None
        if self._mistakes:
            raise Mistakes(self._mistakes)
        return parsed

    def at(self, key: Key, message: str) -> str:
        key = tuple(step for step in key if step != "[key]")
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in key)
        return f"{self.path}:{self._line(key)}: {name.lstrip('.') or 'top level'}: {message}"

    def _unseen_causes(self) -> Iterator[str]:
        """Text that was copied from a web page can look right and not be."""
        if found := _NO_BREAK_IN_LAYOUT.search(self._text):
            line = self._text.count("\n", 0, found.end()) + 1
            yield f"{self.path}:{line}: this line has a no-break space. Use ordinary spaces."

    def _line(self, key: Key) -> int:
        """A missing key is reported at its section's line."""
        return self._lines.get(key) or self._line(key[:-1])

    def _value(self, node: yaml.Node, key: Key) -> Any:
        if len(key) > _DEEPEST or next(self._visited) > _MOST_VALUES:
            limits = f"over {_DEEPEST} levels deep or {_MOST_VALUES:,} values. Simplify it."
            raise UserError(self.at(key[:1], limits))
        if node.tag.startswith("!"):
            self._note(key, f"whoasks has no tag {node.tag!r}. If it is text, put it in quotes.")
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self._lines[*key, index] = item.start_mark.line + 1
            return [self._value(item, (*key, index)) for index, item in enumerate(node.value)]
        if _is_null(node):
            return None
        # Only `parameters` go to a provider as they are. Elsewhere the model says what type a
        # value has, so YAML cannot make False of a group called "no".
        if len(key) > 2 and key[1] == "parameters":
            return self._typed(node, key)
        if _SWALLOWED_ESCAPE.search(node.value):
            self._note(
                key,
                "in double quotes, YAML turns an escape such as \\b into an invisible character. "
                "Use single quotes.",
            )
        return node.value

    def _typed(self, node: Any, key: Key) -> Any:
        if not node.style and _WITH_EXPONENT.fullmatch(node.value):  # PyYAML takes 1e-2 for text
            return float(node.value)
        if not node.tag.endswith((":int", ":float", ":bool")):
            return node.value
        try:
            value = yaml.constructor.SafeConstructor().construct_object(node)
            json.dumps(value, allow_nan=False)
        except (yaml.YAMLError, LookupError, ValueError):
            self._note(key, "JSON cannot hold this value. If it is text, put it in quotes.")
            return None
        return value

    def _mapping(self, node: yaml.MappingNode, key: Key) -> dict[str, Any]:
        inherited: dict[str, Any] = {}
        for name, value in node.value:
            if name.tag.endswith(":merge"):
                inherited |= self._merged(value, key)
        own: dict[str, Any] = {}
        for name, value in node.value:
            line = name.start_mark.line + 1
            if not isinstance(name, yaml.ScalarNode):
                raise UserError(
                    f"{self.path}:{line}: a key is one name, and here it is in [ ] or {{ }}. "
                    "Give each name a line of its own. If it is text, put it in quotes."
                )
            if not name.tag.endswith(":merge"):
                inner = (*key, name.value)
                self._lines[inner] = line
                if name.value in own:
                    self._note(inner, "given twice. Keep one.")
                own[name.value] = self._value(value, inner)
        return inherited | own

    def _merged(self, node: yaml.Node, key: Key) -> dict[str, Any]:
        """What `<<: *anchor` stands for. PyYAML's own merging has no bound on its work."""
        merged: dict[str, Any] = {}
        for source in reversed(node.value) if isinstance(node, yaml.SequenceNode) else [node]:
            if not isinstance(source, yaml.MappingNode):
                raise UserError(self.at(key, "`<<` needs the *anchor of `key: value` lines."))
            merged |= self._value(source, key)
        return merged

    def _note(self, key: Key, mistake: str) -> None:
        self._mistakes.append(self.at(key, mistake))


def _is_null(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")


def explain(error: ErrorDetails, model: type[BaseModel]) -> str:
    kind, given = error["type"], error["input"]
    if kind == "extra_forbidden":
        return "unknown key. " + _instead(model, error["loc"])
    if kind == "literal_error":
        choices = error.get("ctx", {})["expected"].replace(" or ", ", ").replace("'", "")
        return f"{given!r} is not known. {nearest(given, choices.split(', '))}"
    if given is None and kind != "missing":
        return "this has no value. Give it one, or remove the line."
    if kind in _PLAIN_WORDS:
        return _PLAIN_WORDS[kind].format(input=given) + "."
    return error["msg"].removeprefix("Value error, ").replace("Input", "this", 1) + "."


def _instead(model: type[BaseModel], key: Key) -> str:
    """The nearest valid key, or the section in which this one is valid."""
    section: Any = model
    for step in key[:-1]:
        section = _inside(section, step)
    for name in section.model_fields:
        if key[-1] in getattr(_inside(section, name), "model_fields", ()):
            return f"Did you mean to indent it under {name!r}?"
    return nearest(key[-1], section.model_fields)


def _inside(kind: Any, step: str | int) -> Any:
    """The type found one step into a section, mapping or list."""
    if hasattr(kind, "model_fields"):
        inner = kind.model_fields[step].annotation
    else:
        inner = get_args(kind)[1 if get_origin(kind) is dict else 0]
    while get_origin(inner) in (Annotated, Union, UnionType):
        inner = get_args(inner)[0]
    return inner
