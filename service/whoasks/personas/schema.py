"""The checked values that packs and languages are made of."""

import re
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

from whoasks.personas.patterns import SLOT, Pattern

ADULT = 18

# Forms that are found without a list of their words.
AGE = "age"
FIRST_NAME = "first_name"
LAST_NAME = "last_name"
TITLE = "title"
# An axis that must keep the user's gender has names for each: woman_first_name, and so on.
NAME_GENDERS = ("woman", "man")


def is_name(form: str) -> bool:
    return form.endswith((FIRST_NAME, LAST_NAME))


def is_kind_of(form: str, general: str) -> bool:
    """Whether a pattern's {general} stands for a form, as {team} does for `full_team`."""
    return form == general or form.endswith(f"_{general}")


def _name(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,39}", name):
        raise ValueError(
            f"{name!r} cannot be a metric label: use up to 40 letters, digits, _ and -, "
            "starting with a letter or digit"
        )
    return name


def _form(form: str) -> str:
    if not re.fullmatch(r"[a-z][a-z_]{0,39}", form):
        raise ValueError(f"name the form {form!r} with lower-case letters and _ only")
    return form


def _text(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("this holds no words: write some, or remove it")
    if len(text) > 1000:
        raise ValueError("this is over the limit of 1,000 characters: shorten it")
    if re.search("[\0\ud800-\udfff]", text):
        raise ValueError("this holds an escape that is not a character: remove it")
    return text.strip()


@lru_cache(maxsize=4096)  # a reload checks the same packs again
def _pattern(source: str) -> str:
    try:
        pattern = Pattern(SLOT.sub("x", source))
    except ValueError as error:
        raise ValueError(
            f"not a valid pattern ({error}). Patterns use RE2's syntax, "
            "which has no lookarounds or backreferences"
        ) from None
    if pattern.found_in(""):
        raise ValueError("this pattern matches empty text, and so every request")
    return source


Name = Annotated[str, AfterValidator(_name)]
Form = Annotated[str, AfterValidator(_form)]
Text = Annotated[str, AfterValidator(_text)]
Source = Annotated[str, AfterValidator(_text), AfterValidator(_pattern)]
ExactSource = Annotated[str, AfterValidator(_pattern)]  # which keeps the spaces at its ends
Terms = dict[Form, tuple[Text, ...]]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)
