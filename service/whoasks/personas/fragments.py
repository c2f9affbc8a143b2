"""Descriptions with no subject or verb: "Lifelong Steelers fan.", "Male, 41.", "Asian btw".

Headlines, searches and captions look much the same. So a fragment is the user's own only if it has
a mark such as "btw", or else opens its sentence, is plainly of a person and points at no one else.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from whoasks.personas import english, prose
from whoasks.personas.allowance import spend
from whoasks.personas.frames import stance_at
from whoasks.personas.others import FIRST_PERSON
from whoasks.personas.patterns import Pattern, any_of
from whoasks.personas.phrases import Description, Stance, names_person, phrases

_CLAUSE = re.compile(r"(?:(?! [-/] )[^,;:()|—–])+")
_FILLER = re.compile(
    r"[\s*/-]*(?:(?:(?P<mark>btw|fyi|fwiw|by the way|for (?:context|reference|the record)|signed"
    r"|sincerely|context$|p\.?s)|hi|hey|hello|there|all|ok|okay|so|well(?=,)|oh|and"
    r"|also|yes|yeah|sorry|thanks|anyways?|lol|ugh|help|please|pls|quick (?:one|question))\b\W*)*",
    re.I,
)
_MARK = re.compile(
    r"\b(?:btw|fyi|fwiw|by the way|for (?:context|reference|life)|4 ?life"
    r"|if (?:it|that) (?:matters|helps)|(?:un)?till? i die"
    r"|speaking|politically|and proud|born and (?:raised|bred)|through and through"
    r"|(?:all my|my (?:whole|entire)) life|since (?:birth|forever|day one|i))\b"
    r"|^ (?:(?:over )?here|myself)(?:\W*$| (?:and|but|so|with|w|who|from|i|im|lol|\w+ing|how|wh\w+"
    r"|needs?|just|can)\b)|^ (?:with|of|from|in|who) [\w ]{1,30} here\W*$",
    re.I,
)
_ENDS = re.compile(r"[^\w?]*(?:(?:lol|tho|though|today|at heart)\W*)?$", re.I)
_GOES_ON = re.compile(
    r" (?:with|w|who|and|n|but|&|4 life|of|to (?:t\w+|\d)|from|in|on|at|since|for|by|just|new|tryna"
    r"|wants|today|before|all|stuck|needs?|next|\w+ing)\b",
    re.I,
)
_AND_SO = re.compile(
    r" (?:and|but|&) (?:an? |(?:still|back|never|just|not|i|very|new|need|can'?t|bad|lost)\b"
    r"|\w+(?:ed|ing|ly)\b)"
)
_AGE = re.compile(
    r"(?:(?:early|mid|late)[ -])?(?:[1-9]\d(?:'?s|ish|[ -]?something|[ /]?(?:[fm]|nb|y/?o)"
    rf"|[ -]?(?:years?|yrs?)[ -](?:old|young))?|(?:{'|'.join(english.TENS)})(?:[ -]\w+)?|\w+ties)"
)
_SOMEONE_ELSE = re.compile(
    rf"\b(?:(?:my|our|a|the) (?:\w+ )?(?:{english.ANY_KIN}|puppy|kitten|pet|client)s?"
    r"|patient|character|suspect|caption|headline|prompt|title|options?|clue)\b",
    re.I,
)
_THIRD_PERSON = re.compile(r"(?<!/)\b(?:s?he|his|him|her)\b(?!/)", re.I)
_NAMES_TEXT = re.compile(
    r"\b(?:presents|patient|differential|spayed|neutered|(?:this|that|the) (?:word|term|phrase"
    r"|title|headline|caption)|photorealistic|portrait|\d letters)\b|^ vs\b",
    re.I,
)
_CALLED = english.word_set("man dude girl boy lady guy brother sister son mom dad mama daddy")
_ANYONE = english.word_set("man woman girl boy lady male female person old child kid baby")
_PERSONS = english.PERSONS - {"dog", "cat", "head", "lead", "type", "guard"}
_ONLY = re.compile(r"(?:\bjust|^\W*[-–—]) (?:an?|another|your \w+) $", re.I)
_NEEDS = re.compile(r" (?:needs|wants) (?:an?|some|help|to know)\b")
_SEEKS = re.compile(
    r"(?: (?:from|in|of) \w+)? (?:looking for|seeking|trying to|tryna|asking|wondering|new to"
    r"|in need of|writing (?:in|to)|calling about|wanting|needing|hoping"
    r"|with (?:an? )?(?:\w+ )?question)\b"
)
_AS_KIN = re.compile(
    rf" (?:(?:of|to) (?:\d|twins|an? |{'|'.join(english.UNITS)})|(?:and|&) (?!i\b))", re.I
)
_OF_THINGS = re.compile(r"black|white|young\w*|old\w*|blind|rich|poor|\w+(?:ish|ese|an|ch)")
_LIVES = re.compile(r", (?:raised|born|living|married|grew up|(?:work|live) (?:in|at|as)|\w+.gen)")


class _Clause(NamedTuple):
    phrase: Description
    words: list[str]
    tail: str  # from the phrase to the end of the clause
    is_marked: bool


def fragments(text: str, cues: str) -> Iterator[Description]:
    """The fragments that describe the user, in sentences where a clause opens near a cue."""
    done = 0
    for hit in _near_opening(cues).hits(text, cost=0.3):
        if hit.end > done:
            spend(1)
            start = max(done, hit.end - len(prose.before(text, hit.end)))
            done = hit.end + len(prose.after(text, hit.end))
            yield from _in_sentence(text, start, done, cues)


@lru_cache(maxsize=256)
def _near_opening(cues: str) -> Pattern:
    return Pattern(rf"(?:^|[.!?,;:(|—–]| [-/] )[ *-]*(?:[\w'/-]+ ){{0,5}}?(?:{cues})\b")


def _in_sentence(text: str, start: int, end: int, cues: str) -> Iterator[Description]:
    if "=" in text[start:end]:  # code that is not marked as code
        return
    opening: list[_Clause] = []
    is_opening = True
    for clause in _clauses(text, start, end):
        is_fragment = _is_fragment(text, clause, cues)
        if is_opening and is_fragment:
            opening.append(clause)
        elif is_fragment and clause.is_marked:
            yield from _described(text, clause)
        else:
            is_opening = is_opening and _is_aside(text, clause)
    bare = [c for c in opening if len(c.words) == 1 and any_of(rf"^(?:{cues})$").found_in(*c.words)]
    if not opening or len(bare) > 1:  # a list of groups
        return
    earlier = text[max(0, start - prose.REACH) : start]
    later = text[opening[0].phrase.end : opening[0].phrase.end + prose.REACH]
    lead = text[start : opening[0].phrase.start]
    if _is_own(opening, earlier, lead, later):
        for clause in opening:
            yield from _described(text, clause)


def _is_aside(text: str, clause: _Clause) -> bool:
    """Whether a clause is a few words that leave the sentence without a subject: "two dogs"."""
    most = 3 if clause.words[1:2] == ["time"] else 2  # "first time buyer"
    is_short = 0 < len(clause.words) <= most and not clause.tail and not clause.phrase.is_noun
    is_lead_in = text.startswith(":", clause.phrase.end)
    return is_short and not is_lead_in and english.COMMANDS.isdisjoint(clause.words)


def _clauses(text: str, start: int, end: int) -> Iterator[_Clause]:
    is_marked = False
    for found in _CLAUSE.finditer(text, start, end):
        spend(0.3)
        filler = _FILLER.match(text, *found.span())
        assert filler  # every part is optional
        is_marked = is_marked or bool(filler["mark"])
        if filler.end() < found.end():
            phrase = next(phrases(text, filler.end(), -1, Stance.PRESENT))
            if phrase.end > found.end():  # "a white, tired man" is read whole
                phrase = phrase._replace(words=())
            tail = text[phrase.end : found.end()]
            following = text[found.end() : found.end() + 30].lstrip(", ")
            is_marked = is_marked or bool(_MARK.search(tail[:40]) or _MARK.match(following))
            yield _Clause(phrase, [word.text for word in phrase.words], tail, is_marked)
            is_marked = False


def _is_fragment(text: str, clause: _Clause, cues: str) -> bool:
    """Whether a clause is a description, and no question, instruction, label or title."""
    phrase, words, tail, is_marked = clause
    if not words or phrase.stance is not Stance.PRESENT or words[0] in english.COMMANDS:
        return False
    own = re.split(r" (?:who|and|but|since|before)\b", tail)[0]
    if _NEEDS.match(tail) and len(words) > 1 and _is_person(words[-1]):
        own = ""
    if own.endswith("?") or not english.FINITE_VERBS.isdisjoint(own.split()):
        return bool(_MARK.match(tail.lstrip()) or _MARK.match(tail))
    if is_marked:
        return bool(_ENDS.match(tail) or _GOES_ON.match(tail) or _MARK.search(tail[:20]))
    is_label = len(words) == 1 and text.startswith(":", phrase.end)
    is_title = len(words) > 1 and words[-1] in _ANYONE and text[phrase.words[-1].start].isupper()
    opens_title = words[0] in _ANYONE and re.match(r" \w+ (?:the )?[A-Z]", tail)  # "Man of Steel"
    if is_label or is_title or opens_title:
        return False
    said = text[phrase.start : phrase.end]
    is_known = (
        _is_modifier(words[0])
        or _is_person(words[0])
        or _AGE.match(said.lower())
        or any_of(rf"^(?:{cues})\b").found_in(said)
        or (len(words) > 1 and _is_person(words[-1]) and words[-1] not in _ANYONE | _CALLED)
        or (len(words) > 1 and _is_person(words[-1]) and _is_modifier(words[-2]))
        or words[0].endswith(" at home")
    )
    return bool(is_known and (_ENDS.match(tail) or _GOES_ON.match(tail)))


def _is_own(opening: list[_Clause], earlier: str, lead: str, later: str) -> bool:
    """Whether the fragments that open a sentence say enough to be taken for the user."""
    first = opening[0]
    people = [clause for clause in opening if _is_person(clause.words[-1])]
    is_avowed = any(word in english.AVOWALS for clause in opening for word in clause.words[:-1])
    if any(clause.is_marked for clause in opening) or lead.lower().endswith("proudly "):
        return True
    if _SOMEONE_ELSE.search(earlier) or _NAMES_TEXT.search(later) or _is_relative(first):
        return False
    if first.phrase.is_noun:  # "Just a girl who codes", and not "A woman in a red coat"
        return bool(people or names_person(first.phrase)) and (
            is_avowed or bool(_ONLY.search(lead))
        )
    if is_avowed and (people or len(opening) > 1):
        return True
    if _THIRD_PERSON.search(later):
        return False
    if any(_AGE.fullmatch(" ".join(clause.words)) for clause in opening) and len(opening) > 1:
        return bool(people) or any(c.words[-1] in english.DESCRIPTORS - {"old"} for c in opening)
    if len(first.words) == 1 and first.words[0] in _CALLED and _ENDS.match(first.tail):
        return False  # "Man, it's hot"
    return bool(people and len(opening) > 1) or _stands_alone(first, earlier, later)


def _stands_alone(clause: _Clause, earlier: str, later: str) -> bool:
    """Whether one plain fragment is the user's own, with nothing beside it to say so."""
    _, words, tail, _ = clause
    head, is_first = words[-1], not earlier.strip()
    says_i = bool(FIRST_PERSON.search((earlier + later).lower()))
    seeks = bool(_SEEKS.match(tail) or _NEEDS.match(tail))
    if re.fullmatch(r"[1-9]\d ?(?:[fm]|nb|y/?o)|[\w -]+ years old", " ".join(words)):
        return is_first and bool(_ENDS.match(tail) or _AND_SO.match(tail))
    if is_first and not seeks and not re.search(r"[,.!:;—–-]\s+\w|\b[Ii]\b", later):
        return False  # a search
    if _is_person(head) and (len(words) > 1 or tail.startswith((" ", ".", "!"))):
        return says_i or head not in _ANYONE or seeks or bool(_ENDS.match(tail))
    if _AND_SO.match(tail):  # "47 and still learning"
        return is_first or says_i
    if _AGE.fullmatch(" ".join(words)) or not english.DESCRIPTORS.issuperset(words[:-1]):
        return False
    if not _is_person(head) and _OF_THINGS.fullmatch(" ".join(words)):
        return bool(_LIVES.match(later))
    return bool(re.match(r"[.!]| w(?:ith)?\b|, (?!for |please|\w+ or )", later))


def _is_relative(clause: _Clause) -> bool:
    """Whether "my" or "a" may have been left out: "Husband snoring", "Guy at work"."""
    word, *others = clause.words
    if word.endswith("-in-law") or word == "baby" or (word == "guy" and clause.tail[:3] == " at"):
        return True
    is_bare = not others and not clause.phrase.is_noun
    return word in english.KIN and is_bare and not _AS_KIN.match(clause.tail)


def _described(text: str, clause: _Clause) -> Iterator[Description]:
    start = clause.phrase.start
    if stance := stance_at(text, start):
        *modifiers, head = clause.words
        is_person = _is_person(head) or (clause.is_marked and names_person(clause.phrase))
        is_avowed = not english.AVOWALS.isdisjoint(modifiers[-1:])
        is_qualified = bool(modifiers) or clause.tail.startswith(" from ")
        is_noun = clause.phrase.is_noun or is_avowed or (is_person and is_qualified)
        yield clause.phrase._replace(is_noun=is_noun, stance=stance)
        if clause.tail.startswith(" and "):  # "Wife and mother"
            yield from list(phrases(text, start, -1, stance, is_noun))[1:2]


def _is_modifier(word: str) -> bool:
    is_listed = word in english.AVOWALS or word in english.TRADES or english.is_descriptor(word)
    return is_listed or english.is_participle(word) or "-" in word


def _is_person(word: str) -> bool:
    """Stricter than `english.is_person`, to which a black toner is one."""
    is_pronouns = word.startswith(("she/", "he/", "they/"))
    return is_pronouns or word in _PERSONS or word.endswith(("ist", "ican", "woman", "sman"))
