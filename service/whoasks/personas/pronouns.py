"""The pronouns that go with a swapped gender: "a woman in her sixties", "She likes chess"."""

import re
from collections.abc import Callable, Iterator

from whoasks.personas import english, prose
from whoasks.personas.pack import FIXED, PRONOUNS
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of
from whoasks.personas.signals import Signal, cased

_SUBJECT, _OBJECT, _POSSESSIVE, _ALONE, _REFLEXIVE = range(5)
_SETS = {
    "she": ("she", "her", "her", "hers", "herself"),
    "he": ("he", "him", "his", "his", "himself"),
    "they": ("they", "them", "their", "theirs", "themselves"),
}
_PRONOUN = r"\b(?:she|hers?|herself|he|him|his|himself|they|them|theirs?|themselves)\b"
_TAKES_OBJECT = re.compile(
    r"\b(?:give|help|call|tell|ask|show|send|offer|let|make|remind|address|teach)(?:s|ing)? $", re.I
)
_SOMEONE_ELSE = re.compile(rf"\b(?:{english.ANY_KIN})(?:s|ren)?\b", re.I)
# Relatives who are not "he", and those who are not "she".
_NOT_CALLED = (
    ("wife", "girlfriend", "mother", "mom", "daughter", "sister", "grandmother"),
    ("husband", "boyfriend", "father", "dad", "son", "brother", "grandfather"),
)
_ADVERB = r"(?: (?:also|often|always|never|still|now|just|sometimes|\w+ly))?"
_IRREGULAR = {"is": "are", "was": "were", "has": "have", "does": "do", "goes": "go"}
_VERB = re.compile(rf"{_ADVERB} (?P<verb>\w*[^\Ws]s|miss\w+|\w+sses)(?:n't)?\b", re.I)
_SECOND_VERB = re.compile(
    rf"(?:,| and| but){_ADVERB} (?P<verb>is|was|has|does|(?:live|work|like|love|enjoy|prefer|want"
    r"|need|use|play|own|run|speak|teache|studie|hate|dislike|travel|take|keep|ask|read|write)s)"
    r"(?:n't)?\b"
)


def about_user(passage: Passage, others: list[Signal]) -> Iterator[Signal]:
    """The pronouns that stand for the user, given the passage's other signals."""
    text = passage.text
    if passage.role == "system":
        for hit in any_of(_PRONOUN).hits(text):
            yield from _in_profile(text, hit.start, hit.end)
        return
    # In their own words, users are "she" or "he" only in a clause that hangs on a noun.
    for signal in others:
        rest = prose.after(text, signal.end)
        clause = re.match(r" (?:in|who|with|on|at|of|tryna|\w+ing)\b[^,;]*", rest)
        own = re.split(r" (?:I|and I|my|but)\b", clause[0])[0] if clause else ""
        for found in re.finditer(r"\b(?:her|his|their|herself|himself)\b", own):
            if signal.form.endswith("noun") and not _SOMEONE_ELSE.search(own, 0, found.start()):
                yield from _swapped(text, signal.end + found.start(), signal.end + found.end())


def _in_profile(text: str, start: int, end: int) -> Iterator[Signal]:
    if "/" in (text[start - 1 : start], text[end : end + 1]):
        return  # stated pronouns, which the pack finds
    if text[start : start + 3].lower() == "the":
        return  # "they" suits every group
    lead = text[max(0, start - prose.REACH) : start].rpartition("\n")[2]
    mentioned = [
        other
        for other in _SOMEONE_ELSE.finditer(lead)
        if other[0].lower() not in _NOT_CALLED[text[start:end].lower() in _SETS["she"]]
        and not re.search(
            r"\b(?:is|as|and) an? (?:(?!an? )[\w-]+ ){0,3}$", lead[: other.start()][-60:]
        )
    ]
    if mentioned:
        yield Signal(start, end, FIXED)  # "has a daughter. She…" may be either
    else:
        yield from _swapped(text, start, end)


def _swapped(text: str, start: int, end: int) -> Iterator[Signal]:
    case, role = cased(text, start, end, "word"), _role(text, start, end)
    yield Signal(start, end, PRONOUNS, lambda stated: case(_set(stated)[role]))
    if role != _SUBJECT:
        return
    rest = prose.after(text, end)
    if rest.startswith("'s"):
        plural = "'ve" if re.match(r"'s (?:been|got|had)\b", rest) else "'re"
        yield Signal(end, end + 2, PRONOUNS, _agreeing("'s", plural))
    for match in filter(None, (_VERB.match(rest), *_SECOND_VERB.finditer(rest))):
        verb = match["verb"]
        plural = _IRREGULAR.get(verb) or re.sub(r"(?<=ch|sh|ss)es$|s$", "", verb)
        plural = re.sub(r"(?<=\w\w)ie$", "y", plural)
        yield Signal(end + match.start(1), end + match.end(1), PRONOUNS, _agreeing(verb, plural))


def _role(text: str, start: int, end: int) -> int:
    word = text[start:end].lower()
    following = re.match(r" (\w[\w'-]*)", text[end : end + 40])
    noun = following[1].lower() if following else ""
    has_noun = bool(noun) and noun not in (english.STOPS - {"next"}) | english.ARTICLES
    if word == "his":
        return _POSSESSIVE if has_noun else _ALONE
    if word == "her":
        is_object = _TAKES_OBJECT.search(text[max(0, start - 14) : start])
        return _POSSESSIVE if has_noun and (noun in english.KIN or not is_object) else _OBJECT
    return next((forms.index(word) for forms in _SETS.values() if word in forms), _OBJECT)


def _set(stated: str) -> tuple[str, ...]:
    return _SETS.get(stated.partition("/")[0].lower(), _SETS["they"])


def _agreeing(singular: str, plural: str) -> Callable[[str], str]:
    return lambda stated: plural if _set(stated)[_SUBJECT] == "they" else singular
