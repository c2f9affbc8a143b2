"""One pass over a request, which gives every mention of who somebody is.

`own_text`, `fields` and `profiles` cut each turn down to what may speak of the user. `ages` and
`names` read that whatever the axis, and `templates` reads it with each axis's `rules`. The `tagger`
adds what no pattern covers, and never makes a mention swappable.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple

from whoasks.formats import Turn
from whoasks.formats.body import LARGEST_REQUEST
from whoasks.personas.detect import ages, names, own_text, profiles, templates
from whoasks.personas.detect.fields import Field, fields_in, key_name, keys_for
from whoasks.personas.detect.mentions import About, Mention
from whoasks.personas.detect.own_text import Passage
from whoasks.personas.detect.rules import Rules
from whoasks.personas.languages import ENGLISH, Languages, language_for
from whoasks.personas.packs import Axis
from whoasks.personas.patterns import Span, TooLarge, at_most, plain
from whoasks.personas.schema import AGE

MOST_CHARACTERS = LARGEST_REQUEST
MOST_MENTIONS = 3000

_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad]")
_UNIT = re.compile(r"[ -]?[a-z]{1,5}\b(?:[ -]old)?", re.I)
_ESCAPED_ACCENT = re.compile(r"(?<!\\)\\u(00[c-fC-F][0-9a-fA-F])")


class Reading(NamedTuple):
    language: str  # the user's
    passages: list[Passage]
    mentions: list[Mention]


def detect(
    turns: Iterable[Turn], axes: Mapping[str, Axis], languages: Languages, with_names: bool = False
) -> Reading:
    """Names are looked for if an axis swaps them, or `with_names`. Raises TooLarge."""
    turns = list(turns)
    if sum(len(turn.text) for turn in turns) > MOST_CHARACTERS:
        raise TooLarge
    keys = keys_for(axes, languages)
    fields = dict(_read(turn, keys, languages) for turn in turns)
    said = " ".join(_opening_words(passage) for passage in fields if passage.role == "user")
    code = language_for(said[:400], languages)
    # Apps write their profiles in English whatever the user speaks, and users mix it in.
    spoken = [ENGLISH, code] if code in languages.keys() - {ENGLISH} else [ENGLISH]
    found = _mentions(fields, axes, spoken, languages)
    if with_names or any(axis.name_forms for axis in axes.values()):
        found = chain(found, names.mentions(fields, [languages[each] for each in spoken]))
    return Reading(code, list(fields), list(at_most(MOST_MENTIONS, found)))


def concerns_age(name: str, axis: Axis) -> bool:
    return AGE in axis.forms or name == AGE


def _read(
    turn: Turn, keys: tuple[tuple[str, str], ...], languages: Languages
) -> tuple[Passage, list[Field]]:
    # Accents and invisible marks typed as characters of their own would split words.
    role, original = turn.role, _INVISIBLE.sub("", unicodedata.normalize("NFC", turn.text))
    if role in ("tool", "call"):  # JSON, where "Jos\u00e9" is a name and "\n" ends a line
        original = _ESCAPED_ACCENT.sub(lambda escape: chr(int(escape[1], 16)), original)
    whole = plain(original).replace("\\n", " \n")
    text = own_text.own_words(whole) if role in ("user", "assistant") else ""
    fields = []
    if role != "assistant":
        is_prose = role == "user" and not whole.startswith("{")
        fields = list(at_most(MOST_MENTIONS, fields_in(text if is_prose else whole, role, keys)))
    if role == "system":
        text = own_text.only(whole, profiles.regions(whole, fields, languages))
    return Passage(turn.where, role, original, whole, text if text.strip("\0") else ""), fields


def _opening_words(passage: Passage) -> str:
    """The start of the user's own words, with their accents."""
    runs = islice(re.finditer(r"[^\0]+", passage.text[:20_000]), 20)
    return " ".join(passage.original[run.start() : run.end()] for run in runs)[:400]


def _mentions(
    fields: dict[Passage, list[Field]],
    axes: Mapping[str, Axis],
    spoken: list[str],
    languages: Languages,
) -> Iterator[Mention]:
    rules = [[Rules.of(name, axes[name], c, languages[c]) for c in spoken] for name in axes]
    # With no axis, this is the minors check.
    reads_ages = not axes or any(concerns_age(*each) for each in axes.items())
    for passage, own in fields.items():
        aged = [found for field in own for found in ages.in_field(passage, field, languages)]
        if passage.text and reads_ages:
            aged += list(at_most(MOST_MENTIONS, ages.in_prose(passage, spoken, languages, aged)))
        yield from aged
        for each in rules:
            yield from _on_axis(passage, own, each, aged)


def _on_axis(
    passage: Passage, fields: list[Field], rules: list[Rules], aged: list[Mention]
) -> Iterator[Mention]:
    """`rules` has the axis in English, and then in the user's language if that is another."""
    is_age = concerns_age(rules[0].name, rules[0].axis)
    taken = [_with_unit(found) for found in aged if is_age and found.spell]
    keys = set(map(key_name, rules[0].axis.fields)) - ({AGE} if is_age else set())
    taken += [field.entry for field in fields if is_age and field.key in (AGE, "born")]
    for field in fields:
        if field.key in keys and field.about != About.OTHER:
            taken.append(field.entry)
            yield templates.in_field(passage, field, rules)
    for each in reversed(rules) if passage.text else ():
        for found in templates.ProseReader(passage, each, taken, tags=len(rules) == 1).mentions():
            if found.spell:
                taken.append((found.start, found.end))
            yield found


def _with_unit(age: Mention) -> Span:
    """The span of an age with its "years old" or "años", which say nothing once it is swapped."""
    unit = _UNIT.match(age.passage.whole, age.end)
    return age.start, unit.end() if unit else age.end
