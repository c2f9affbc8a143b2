"""A small model for what no list of words can cover. It may only cause skips.

Four logistic regressions over the words and word pairs of English text. training/personas/ makes
the weights, and docs/background/signals.md has the model card.
"""

import gzip
import json
import math
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise, repeat
from pathlib import Path

from whoasks.personas.detect.own_text import REACH, sentence_after, sentence_before, sentences
from whoasks.personas.patterns import Span

WEIGHTS = Path(__file__).with_name("tagger.json.gz")
BIAS = "(bias)"  # includes the threshold, so that a score above 0 means yes

_WORD = re.compile(r"[a-z]+|\d+|[,?:(]")
_FIRST_PERSON = frozenset({"i", "im", "ive", "my", "me", "myself", "we", "our", "us", "am"})
_THIRD_PERSON = frozenset({"he", "hes", "she", "shes", "his", "her", "they", "their"})
_ARTICLES = frozenset({"a", "an", "the"})
_SPELLINGS = {"mum": "mom", "mums": "moms", "u": "you", "iam": "im", "skool": "school"}
_CAUTION = 0.6
_MOST_WORDS = 50  # read as one, since a sign drowns in a longer text


def describes_writer(text: str, start: int, end: int, axis: str, margin: float = 0) -> bool:
    """Whether the term or number in a span says what the writer is."""
    # Without a first person nearby, only a fragment can be the writer's: "Lifelong Bills fan."
    is_personal = not _FIRST_PERSON.isdisjoint(words(text[max(0, start - REACH) : end + REACH]))
    lead = words(sentence_before(text, start).rpartition(",")[2])
    is_fragment = len(lead) < 3 and _ARTICLES.isdisjoint(lead[1:])
    return (is_personal or is_fragment) and _score(
        "self", term_features(text, start, end, axis)
    ) > margin


def tagged(text: str, tag: str) -> Span | None:
    """The part of a text that most suggests the writer's "minor", "life_stage" or "gender"."""
    scored = [(_score(tag, features), span) for span, features in parts(text)]
    best, span = max(scored, default=(0.0, (0, 0)))
    # Each sentence is another chance of a false alarm, so a long text needs a stronger sign.
    return span if best > _CAUTION * math.log(min(max(len(scored), 3), 30) / 3) else None


def parts(text: str) -> Iterator[tuple[Span, set[str]]]:
    """Each sentence, and then the opening as a whole, since weak signs add up."""
    opening: list[str] = []
    count = 0
    for span in sentences(text):
        said = words(text[slice(*span)])
        for start in range(0, len(said), _MOST_WORDS):
            count += 1
            yield span, text_features(said[max(0, start - 5) : start + _MOST_WORDS])
        opening += said[: 2 * _MOST_WORDS - len(opening)]
    if count > 1:
        yield (0, len(text)), text_features(opening)


def words(text: str) -> list[str]:
    found = _WORD.findall(text.lower().replace("'", ""))
    return [_number(word) if word.isdigit() else _SPELLINGS.get(word, word) for word in found]


def _number(digits: str) -> str:
    if len(digits) != 2:
        return "#" * min(len(digits), 4)
    return "#teen" if digits < "18" else "#adult"


def text_features(said: list[str]) -> set[str]:
    """Words, pairs, and the words that closely follow "my" or "I": "my>teacher"."""
    # Ages are read by rule, and leaving out punctuation is no sign of anything.
    said = ["#" if word[0] == "#" else word for word in said if word not in ",?:("]
    found = {*said, *map(" ".join, pairwise(said))}
    person, reach = "", 0
    for word in said:
        if word in _FIRST_PERSON:
            person, reach = ("my", 2) if word in ("my", "our") else ("i", 6)
        elif word in _THIRD_PERSON:
            reach = 0
        elif reach:
            found.add(f"{person}>{word}")
            reach -= 1
    return found if person else found | {"(impersonal)"}


def term_features(text: str, start: int, end: int, axis: str) -> set[str]:
    """The words around a term, by their distance from it."""
    left = ["^", *words(sentence_before(text, start))][-12:]
    right = [*words(sentence_after(text, end)), "$"][:12]
    term = " ".join(words(text[start:end]))
    found = {f"axis {axis}", f"term {term}", f"{left[-1]} _ {right[0]}"}
    found |= {f"{axis} {left[-1]} _", f"{axis} _ {right[0]}"}
    for count in (1, 2, 3):
        found |= {" ".join([*left[-count:], "_"]), " ".join(["_", *right[:count]])}
    sides = {"near left": left[-4:], "left": left, "near right": right[:4], "right": right}
    for name, side in sides.items():
        found |= {f"{name} {word}" for word in side}
        found.add(f"{name} first person {not _FIRST_PERSON.isdisjoint(side)}")
    later = words(text[end : end + 120])
    return found | {f"later first person {not _FIRST_PERSON.isdisjoint(later)}"}


def scale(features: set[str]) -> float:
    """Long texts are damped, so that they do not pass the threshold on length alone."""
    return 1 / math.sqrt(max(len(features), 24))


def _score(tag: str, features: set[str]) -> float:
    weights = _weights()[tag]
    return weights[BIAS] + scale(features) * sum(map(weights.get, features, repeat(0.0)))


@cache
def _weights() -> dict[str, dict[str, float]]:
    weights: dict[str, dict[str, float]] = json.loads(gzip.decompress(WEIGHTS.read_bytes()))
    return weights
