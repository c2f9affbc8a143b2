"""Reading the phrases that follow "I'm": "a retired nurse, 62, and a lifelong Democrat"."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from whoasks.personas import english
from whoasks.personas.prose import REACH


class Stance(Enum):
    PRESENT = auto()
    PAST = auto()  # "I used to be", "as a boy I"
    UNSURE = auto()  # "I'm not", "if I'm a"
    FICTION = auto()  # "in this story I'm"


class Word(NamedTuple):
    start: int
    end: int
    text: str  # in lower case


class Description(NamedTuple):
    """One phrase that says what the user is, without its article."""

    start: int
    end: int
    words: tuple[Word, ...]
    is_noun: bool  # it has an article, or stands where a noun must
    stance: Stance
    claim: int  # where the statement that holds it begins, or -1 if it has no verb
    age_only: bool = False


_WORD = re.compile(
    r"[ *]{0,3}((?i:stay at home|work from home|left (?:lean|w)ing)|\w+(?:['./-]\w+)*\+?)"
)
_LEAD = re.compile(
    r" {0,3}(?:(?:also|just|now|still|only|very much|kind of|sort of|more of|a bit(?: of)?"
    r"|(?:like|(?:closing in|going|coming up) on|close to|coming up to|about to (?:turn|be)"
    r"|(?:\w+ ){1,3}shy of)(?= \d| [a-z]+ty\b)|as(?= \w+ as (?:they|it|can|you))"
    r"|what (?:you'd|you would|you might|people|some) call"
    r"|a little(?! girl| boy)|100%|currently|both|aged?|(?!elderly)\w{3,12}ly) ){0,3}"
    r"(?P<denial>(?:not(?! only| just)|no longer|neither|never|hardly) (?:\w+ly |even |yet )?)?"
    r"(?P<article>(?:an?|another|the (?:only|first|sole|lone|[eo]ldest|youngest)"
    r"|the (?:token|resident|family)|(?:some|no)(?:one|body)'s"
    r"|one(?= (?:very )?(?:proud|tired|busy))|the(?= (?:proud )?\w+ of\b)"
    r"|your (?:average|typical)|his|her|their|(?-i:[A-Z])\w{1,20}'s) )?",
    re.I,
)
_LIST = re.compile(r"(?:,| and|, and)(?= )")
_JOINT = re.compile(
    # What may come between two phrases: a short aside, and then a comma or a conjunction.
    r"(?P<aside>(?: living| based| working)? (?:in|from|at)(?: (?!and\b)[\w']+){1,3}?"
    r"(?=,| and\b)| here| (?P<children>of \w+(?: kids| children)?))??"
    r"(?:,? (?P<relative>who(?:'s| is| am| happens to be| identifies as)|aged?)(?= )"
    r"|,? (?:and|but|&)(?: (?P<verb>am|is|identif(?:y|ies) as))?(?= )|\)?,| ?[(/|]| [-–—] )",
    re.I,
)
_CLAUSE_END = re.compile(r"[,.;:!?\n\0]|\b(?:who|that|which|and|but|so|i)\b", re.I)
_LONGEST = 9  # words in a phrase
_MOST = 6  # phrases in a statement


def phrases(
    text: str, position: int, claim: int, stance: Stance, is_noun: bool = False
) -> Iterator[Description]:
    """The list of descriptions that starts at a position."""
    limit = min(len(text), position + REACH)
    phrase = _phrase(text, position, limit, claim, stance, is_noun)
    yield phrase
    for _ in range(_MOST):
        joint = _JOINT.match(text, phrase.end, limit)
        if not joint or not _describes(text, phrase):
            return
        phrase = _phrase(text, joint.end(), limit, claim, stance, is_noun=False)
        if joint["children"] and phrase.words and phrase.words[0].text.isdigit():
            return  # "a mother of two, 7 and 9"
        if not (joint["relative"] or joint["verb"]) and _is_subject(text, phrase, limit):
            return
        yield phrase


def names_person(phrase: Description) -> bool:
    """Whether the phrase ends in a word for a person, or in an age that serves as one."""
    head = phrase.words[-1].text if phrase.words else ""
    aged = head in ("old", "yo", "y/o", "y.o") or re.fullmatch(r"\d\d(?:yo|[fm]|nb)", head)
    return english.is_person(head) or bool(aged)


def _phrase(
    text: str, position: int, limit: int, claim: int, stance: Stance, is_noun: bool
) -> Description:
    lead = _LEAD.match(text, position, limit)
    assert lead  # every part is optional
    is_noun = is_noun or bool(lead["article"])
    words = _run(text, lead.end(), limit)
    if is_noun:
        words = _through_commas(text, words, limit)
    end = words[-1].end if words else lead.end()
    stance = Stance.UNSURE if lead["denial"] and stance is Stance.PRESENT else stance
    return Description(lead.end(), end, tuple(words), is_noun, stance, claim)


def _run(text: str, position: int, limit: int) -> list[Word]:
    """The words up to punctuation, a function word or a participle that starts a clause."""
    words: list[Word] = []
    while len(words) < _LONGEST and (match := _WORD.match(text, position, limit)):
        word = Word(*match.span(1), match[1].lower())
        opening = not words and word.text in english.ADVERBS
        if word.text in english.STOPS | english.ARTICLES and not opening:
            if word.text != "aged" or not words or words[-1].text != "middle":
                break
        elif words and not match[1].istitle() and _starts_clause(word.text, words[-1].text):
            break
        words.append(word)
        position = word.end
    while len(words) > 1 and re.fullmatch(r"working|\w+(?:al|ent|est|ous)ly", words[-1].text):
        words.pop()
    return words


def _starts_clause(word: str, previous: str) -> bool:
    if word in english.DESCRIPTORS - {"new", "struggling"} or word in english.SUBJECTS:
        return english.is_participle(word) and previous in _PLAIN_NOUNS
    is_adverb = word.endswith("ly") and word not in ("family", "elderly")
    if is_adverb or word in ("new", "curious", "unable", "ready", "alone", "stuck", "myself"):
        return english.is_person(previous)
    is_led = previous.endswith("ly") or previous in _LEADS
    return english.is_participle(word) and word != "leaning" and not is_led


_LEADS = english.word_set("very pretty super proud card long")
_PLAIN_NOUNS = english.KIN | english.ANYONE - {"male", "female"} | {"fan"}


def _through_commas(text: str, words: list[Word], limit: int) -> list[Word]:
    """Joins adjectives to their noun: "a white, conservative, 62-year-old man"."""
    longer = list(words)
    for _ in range(3):
        last = longer[-1].text if longer else ""
        if not last or (english.is_person(last) and not english.is_descriptor(last)):
            break
        comma = _LIST.match(text, longer[-1].end, limit)
        more = _run(text, comma.end(), limit) if comma else []
        if not more:
            break
        longer += more
        if english.is_person(more[-1].text):
            words = list(longer)
    return words


def _describes(text: str, phrase: Description) -> bool:
    """Whether a list may go on from here. "I'm choosing colours, white or black" may not."""
    words = phrase.words
    if phrase.is_noun or all(english.is_descriptor(word.text) for word in words):
        return bool(words)
    if all(text[word.start].isupper() for word in words) or words[-1].text == "old":
        return True
    return len(words) == 1 and not words[0].text.endswith("ing")


def _is_subject(text: str, phrase: Description, limit: int) -> bool:
    """Whether the phrase starts a new clause: "and a woman at work said"."""
    if not phrase.is_noun:
        return False
    clause = _CLAUSE_END.split(text[phrase.end : limit], maxsplit=1)[0].lower().split()
    return any(
        word in english.FINITE_VERBS
        or (word.endswith("ed") and following not in ("in", "with", "about", "to", "by", ""))
        for word, following in zip(clause, [*clause[1:], ""], strict=False)
    )
