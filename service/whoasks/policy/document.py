"""A YAML file that remembers the line of every key, so that a mistake can be pointed at."""

from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from whoasks.files import MEGABYTE, read_text
from whoasks.vocabulary import UserError

Key = tuple[str | int, ...]
Model = TypeVar("Model", bound=BaseModel)

_MOST_VALUES = 200_000  # aliases let a small file stand for a vast one
_DEEPEST = 32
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


class Document:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Key, int] = {(): 1}
        self._mistakes: list[str] = []
        self._scalars = yaml.constructor.SafeConstructor()
        try:
            root = yaml.compose(read_text(path, 2 * MEGABYTE), yaml.SafeLoader)
            self._data = self._value(root, ()) if root and not _is_null(root) else {}
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            problem = ", ".join(filter(None, (error.context, error.problem)))
            raise UserError(
                f"{path}:{line}: not valid YAML: {problem}. "
                "Indent with spaces, and put patterns and text with `: ` in single quotes."
            ) from None
        except (yaml.YAMLError, ValueError) as error:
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
            raise Mistakes(self._mistakes + found) from None
        if self._mistakes:
            raise Mistakes(self._mistakes)
        return parsed

    def at(self, key: Key, message: str) -> str:
        key = tuple(step for step in key if step != "[key]")
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in key)
        return f"{self.path}:{self._line(key)}: {name.lstrip('.') or 'top level'}: {message}"

    def _line(self, key: Key) -> int:
        """A missing key is reported at its section's line."""
        return self._lines.get(key) or self._line(key[:-1])

    def _value(self, node: yaml.Node, key: Key) -> Any:
        if len(key) > _DEEPEST or len(self._lines) > _MOST_VALUES:
            limits = f"over {_DEEPEST} levels deep or {_MOST_VALUES:,} values. Simplify it."
            raise UserError(self.at(key[:1], limits))
        # Only `parameters` go to a provider as they are. Elsewhere the model says what type a
        # value has, so YAML cannot make False of a group called "no".
        verbatim = len(key) > 2 and key[1] == "parameters"
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key)
        if isinstance(node, yaml.SequenceNode):
            for index, item in enumerate(node.value):
                self._lines[*key, index] = item.start_mark.line + 1
            return [self._value(item, (*key, index)) for index, item in enumerate(node.value)]
        if _is_null(node) or (verbatim and node.tag.endswith((":int", ":float", ":bool"))):
            return self._scalars.construct_object(node)
        return node.value

    def _mapping(self, node: yaml.MappingNode, key: Key) -> dict[str, Any]:
        seen = set()
        for name, _ in node.value:
            self._lines[*key, str(name.value)] = name.start_mark.line + 1
            if str(name.value) in seen:
                self._mistakes.append(self.at((*key, name.value), "given twice. Keep one."))
            seen.add(str(name.value))
        self._scalars.flatten_mapping(node)  # `<<: *anchor`
        values: dict[str, Any] = {}
        for name, value in node.value:
            inner = (*key, str(name.value))
            self._lines.setdefault(inner, name.start_mark.line + 1)
            values[str(name.value)] = self._value(value, inner)
        return values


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
