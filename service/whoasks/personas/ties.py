"""Whether a word for a group is tied to the writer, judged outwards from the word.

`claims` starts at "I'm" and reads on, so it knows only the openings that it lists. This is the net
under it. A sure tie is swapped and a doubtful one is skipped, because a wording inserted beside an
unseen self-description would contradict it.
"""

import re
from typing import NamedTuple

from whoasks.personas import english, prose
from whoasks.personas.claims import OTHER_SUBJECT, PLAYED, asks_of_another
from whoasks.personas.frames import stance_at
from whoasks.personas.leads import AM, ANY, DETERMINER, OPENS, SURE, Kind, ending
from whoasks.personas.others import ANOTHER, FIRST_PERSON, OTHERS, THIRD_PERSON, is_about_other
from whoasks.personas.phrases import Stance


class Phrase(NamedTuple):
    """The words that a term is part of, without their determiner."""

    start: int
    end: int
    kind: Kind
    is_plain: bool = False  # it is no more than "guy" or "woman", which is usually someone else
    is_term: bool = False  # it ends in a term that is seldom said of things, unlike "black"
    is_person: bool = False  # it ends in a word that is listed as one
    is_avowed: bool = False  # it has a word that people mostly use of themselves, such as "proud"


# What follows a phrase, or stands on both sides of one, that is surely the writer.
_NAMED_AS_ME = re.compile(
    r" ?[(,—–-] ?(?:(?:that's|that is|that would be|which is|aka|i\.e\.,?|namely) )?"
    r"(?:me|myself|yours truly)(?:[),.!]|$)| (?:like|such as) (?:me|myself|us|yours truly)\b"
    r"| (?:that|as) i am\b| in me\b"
)
_SIGNS_OFF = re.compile(
    r" (?:over |right )?(?:here|speaking|asking|checking in|reporting)"
    r"(?: ?[,.!:;]|$| (?:dont|im|pls)\b)"
)
_ANNOUNCES = ending(rf"{OPENS}(?:(?:just )?(?:an?|another|your) )?", r"(?:you've got|it's) an? ")
_INCLUDES_ME = re.compile(
    r"\b(?:i(?:'m| (?:\w+ly )?am) (?:\w+ly |also )?one(?: of them| too| myself)?(?:[,.!]|$)"
    r"|so am i\b|i am too\b|(?:me|myself) (?:included|especially|\w+st of all)"
    r"|that's (?:me|what i am)[,.!]"
    r"|(?:including|that includes|i mean|meaning|would be|same goes for) (?:me|myself)\b)"
)
_PLEASE = r"(?:^|[,;:] |\b(?:please|pls|plz|(?:can|could|would|will) (?:you|u|some\w+|any\w+)) )"
_ASKS_FOR = ending(
    rf"{_PLEASE}(?:please |kindly )?(?:help|tell|forgive|humou?r|indulge|enlighten|teach|remind"
    r"|bear with|(?:take|have) pity on|do|save|walk|educate) (?:an?|this|your) "
)
_FAVOUR = re.compile(
    r" (?:out|how|what|why|where|which|whether|a (?:favou?r|solid)|understand|through|figure"
    r"|(?:for|who's) asking)\b|[,.:?!]| (?:and|with) "
)
_SPEAKS = re.compile(
    r" (?:\w+ly |just |still |never )?(?:needs?|wants? (?:to (?:know|learn|understand)|an?|some)"
    r"|wonders|would (?:like|love|appreciate)|could (?:\w+ )?use|can'?t|cannot|forgot|thanks"
    r"|is (?:\w+ )?(?:wondering|curious|stumped|lost|confused|stuck|trying|asking|struggling)"
    r"|has (?:no (?:clue|idea)|a question|never|forgotten)|doesn'?t (?:know|get|understand)"
    r"|appreciates|is (?:tired|exhausted|hungry))\b"
)
_LIKE_OTHERS = ending(
    rf"{OPENS}(?:just )?(?:like|as with|as (?:is true )?for) (?:most|many|all|every|any|other"
    r"|a lot of|lots of|plenty of|so many)(?: other| of the| good| true)? ",
    rf"{OPENS}(?:as|being|speaking as) (?:one of (?:the|those) |two |the )?",
)
_THEN_I = re.compile(r"(?: (?:in|from|of|on|at) [\w ]{1,24}?)?,? (?:i|we|my|our)\b")


# And what leaves it in doubt.
_WHICH = (  # "such a", "the kind of", "the family's token", "the youngest of three"
    rf"(?:(?:such |what [\w ]{{2,16}} calls? )?(?:(?:{DETERMINER}|its) (?:[\w']+ )??)?"
    r"(?:(?:kind|type|sort) of |(?:\w+est|one|middle|last|first) of (?:\w+ ){1,2})?)"
)
_MAY_LINK = ending(
    rf"(?:\b(?:as|being|been|am|im|remain\w*|became|becoming|raised|born|promoted to|i make"
    rf"|(?:calls?|made|named|dubbed|considers?) me)|'m) {ANY}{_WHICH}",
    r"\bme among (?:the|those) |\bnot bad for an? ",
    r"\bwas (?:the|its|their) (?:\w+ )?",
    r"\b(?:still|now|also) an? ",
)
_NOT_SO = re.compile(
    r"\b(?:if|would|could|not|never|want\w*|wish\w*|mistak\w+|mistook|when|were|was|such|used to"
    r"|think\w* of|about|label\w*|list\w*|mark\w*|save\w*|set|render\w*|show\w*|translat\w+)\b|n't"
)
_OF_IDENTITY = re.compile(
    r"\b(?:(?:politic|ideologic|ethnic|raci|cultur)ally|by (?:birth|blood|heritage|descent)"
    r"|on (?:both|my \w+'s) sides?|at birth|my (?:\w+ )?(?:heritage|roots|ancestry|ethnicity"
    r"|politics|worldview|ideology|sympathies|allegiance|gender|identity))\b"
)
# The writer owns up afterwards, in this sentence or the next.
OWNS_UP = re.compile(
    r"\b(?:(?:which|that)(?:'s| is) (?:what|who|how old) i am|namely,? me|guilty as charged"
    r"|that(?: someone| person)?(?:'s| is| would be) me[,.!]|(?:but|and|which) i am[,.])"
    r"|^(?: \w+){0,2} than (?:me|i am|i)[,.!]"
)
# Whom a reply is for or a message is from: "define it for a tired mother", "this old lefty".
_ADDRESSED = ending(
    r"\b(?:explain|define|describe|simplify|clarify|translate|spell|break)\b.* (?:for|to) an? ",
    r"\bthis ",
)
_VERBAL = english.FINITE_VERBS | english.COMMANDS | {"i", "we", "to", "the"}
_LIVES = re.compile(
    r" (?:living |stuck )?(?:in|from) \w+(?: \w+)?[,.]| in (?:her|his|their) \w+s \w+ing"
)
_AMONG = ending(r"\b(?:one of|among|rest of|other|number of us) (?:the |those |them )?")
_THEN_WE = re.compile(r",? (?:we|us|like us)\b")
_ABOUT_ANOTHER = re.compile(r"\b(?:between|with|about|for|of|choos\w+|\w+ing (?:an?|the))\b")
_HEADS = re.compile(
    r"(?: \([^()]{1,40}\))?(?: with an? | since | through | seeks | and (?:proud|new|still|not"
    r"|never|\w+ing)\b| \([^()]{1,40}\)\.|, (?:raised|born|always|proud|new|still|never|and)\b)"
)
_CLAUSE = re.compile(r"^.*(?:[,;:(—–]| - |\b(?:but|so|because|while|whereas)\b)")


def stance_of(text: str, phrase: Phrase) -> Stance | None:
    """How the writer says that they are this. `UNSURE` if they may, and None if they do not."""
    before = prose.before(text, phrase.start)[-100:]
    lead, rest = before.lower(), prose.after(text, phrase.end)[:120].lower()
    if tie := SURE[phrase.kind].first(lead):
        is_country = before.endswith("US ") and not before.isupper()
        if is_country or lead.endswith(("are we ", "were we ")):
            return None
        return stance_at(text, phrase.start - len(tie.lstrip(" ,;:(—–-")))
    earlier = text[max(0, phrase.start - prose.REACH) : phrase.start - len(before)].lower()
    if not lead and OTHERS.search(earlier):  # "Shopping for my dad. Steelers fan."
        return None
    is_sure = _is_sure(phrase, lead, rest) or _is_heading(text, phrase, rest)
    is_sure = is_sure and not asks_of_another(text, phrase.end)
    is_owned = OWNS_UP.search(text[phrase.end : phrase.end + 100].lower())
    if not (is_sure or (is_owned and not ANOTHER.search(lead)) or _is_doubtful(phrase, lead, rest)):
        return None
    said = [cue.start() for cue in FIRST_PERSON.finditer(lead)][-1:] or [0]
    stance = stance_at(text, phrase.start - len(lead) + said[0])
    if is_sure or stance is not Stance.PRESENT:
        return stance if is_sure else None
    is_anothers = OTHER_SUBJECT.match(text, phrase.end) or asks_of_another(text, phrase.end)
    return None if is_anothers else Stance.UNSURE


def is_apposed(text: str, phrase: Phrase) -> bool:
    """Whether a phrase has no subject or verb of its own: "I'm Asian, Korean really"."""
    clause = _CLAUSE.sub("", prose.before(text, phrase.start).lower())
    is_bare = re.fullmatch(rf" ?(?:and )?{ANY}(?:an? )?", clause.rpartition(" and")[2])
    verb = prose.after(text, phrase.end).lower().split()[:1]
    return bool(is_bare) and phrase.kind is not Kind.MANY and english.FINITE_VERBS.isdisjoint(verb)


def _is_sure(phrase: Phrase, lead: str, rest: str) -> bool:
    """The ties that take both sides of the phrase to show."""
    if phrase.kind is Kind.TRAIT:
        return False
    if _INCLUDES_ME.search(rest):
        return not phrase.is_plain or lead.endswith("this ")
    if _LIKE_OTHERS.found_in(lead) and _THEN_I.match(rest):
        return phrase.kind is not Kind.QUALITY or lead.endswith("being ")
    if phrase.kind is Kind.QUALITY:
        is_opening = re.fullmatch(rf"{ANY}", lead)
        return bool(is_opening and (_SIGNS_OFF.match(rest) or _OF_IDENTITY.match(rest, 1)))
    if _NAMED_AS_ME.match(rest):
        return not re.search(r"\bmy $", lead) and not re.search(r"\b(?:do|does|did|if)\b", lead)
    if THIRD_PERSON.search(rest):
        return False
    if re.fullmatch(r"from (?:an?|one|your) ", lead) and phrase.is_term and not phrase.is_plain:
        return phrase.start > len(lead) and bool(re.match(r"$|[.!]| who\b", rest))
    if re.search(r"\b(?:no|an?) \w+er $", lead) and re.match(r" than (?:me|i am)[,.!]", rest):
        return not phrase.is_plain
    if _SIGNS_OFF.match(rest):
        return _ANNOUNCES.found_in(lead)
    if phrase.kind is Kind.MANY:
        return False
    if _ASKS_FOR.found_in(lead):
        return bool(_FAVOUR.match(rest)) and (not phrase.is_plain or rest.startswith(" out"))
    is_two = re.search(r"\b(?:i|me|my)\b", rest) or (phrase.is_plain and not rest.endswith("!"))
    is_self = lead.endswith("this ") or (lead == "your " and phrase.is_avowed)
    return is_self and not is_two and bool(_SPEAKS.match(rest))


def _is_heading(text: str, phrase: Phrase, rest: str) -> bool:
    """Whether a message opens by naming its writer: "Octogenarian with a new laptop. How…"."""
    if phrase.start or phrase.is_plain or not phrase.is_term or THIRD_PERSON.search(rest):
        return False
    goes_on = re.search(r"[,.!:]\s+\w", text[phrase.end : phrase.end + 120])
    return bool(goes_on and _HEADS.match(rest)) and phrase.kind in (Kind.ONE, Kind.QUALITY)


def _is_doubtful(phrase: Phrase, lead: str, rest: str) -> bool:
    """Whether the writer is the nearest person that a linking word could tie the phrase to."""
    if phrase.is_avowed and phrase.kind is Kind.ONE and _ADDRESSED.found_in(lead):
        return not ANOTHER.search(lead) and not re.search(r"\b(?:s?he|him|me)\b", rest)
    linked = _MAY_LINK.first(lead) or ""
    head = lead.removesuffix(linked)
    *earlier, between = FIRST_PERSON.split(head)
    if FIRST_PERSON.search(linked):
        earlier, between = [head], ""
    # "Being a dad has its perks" has no one else to be about.
    is_first_person = bool(earlier or FIRST_PERSON.search(rest) or rest.startswith(" has its "))
    is_mine = bool(earlier) and not head.endswith(("my" + between, "our" + between))
    if between and OTHERS.search(head[-len(between) - 4 :].replace(" who ", " ")):
        return False
    if _NOT_SO.search(between) or PLAYED.search(between + "as"):
        return False
    if linked and phrase.kind is not Kind.TRAIT:
        if english.is_participle((rest.split() or [""])[0]) and lead.startswith("as "):
            return False  # "As a man walked past"
        if earlier:
            return is_mine
        is_question = re.match(r"(?:is|are|does|do|what|why|how)\b", lead)
        return is_first_person and not is_question and not between.strip(" ,").count(" ")
    if lead.endswith("this ") and phrase.kind is Kind.ONE and not phrase.is_plain:
        return not re.search(r"\b(?:i|me|my|s?he|him|they)\b", lead + rest) and "?" not in rest
    if _OF_IDENTITY.search(lead) or _OF_IDENTITY.match(rest, 1):
        return phrase.kind is not Kind.MANY and (is_first_person or not lead)
    return _is_unattached(phrase, lead, rest, is_first_person)


def _is_unattached(phrase: Phrase, lead: str, rest: str, is_first_person: bool) -> bool:
    """Whether a statement names a kind of person, with no one but the writer for it to be."""
    clause = _CLAUSE.sub("", lead).lstrip()
    own = re.split(r"[,;:(—–]| (?:and|but|so|who|since|because) ", rest)[0]
    if OTHERS.search(lead) or THIRD_PERSON.search(rest) or own.endswith("?"):
        return False
    if phrase.kind is Kind.TRAIT:
        return bool(FIRST_PERSON.search(lead)) and not is_about_other(lead) and lead[-3:] != " a "
    if phrase.kind is Kind.MANY:
        is_among = _AMONG.found_in(clause) and FIRST_PERSON.search(lead)
        return bool(is_among or (not clause and _THEN_WE.match(rest)))
    if _ABOUT_ANOTHER.search(lead) or not english.FINITE_VERBS.isdisjoint(own.split()):
        return False
    is_free = re.fullmatch(rf"(?:.* and |and )?{ANY}(?:an? |another |one |your )?", clause)
    if phrase.kind is Kind.QUALITY:
        return (
            bool(is_free and (re.search(rf"{AM}(?!\w+ing )", lead) or lead.endswith("-blooded ")))
            and not phrase.is_plain
        )
    if not lead and phrase.is_person and _LIVES.match(rest):
        return True
    said = lead.rpartition(": ")[2].split()
    is_listed = (phrase.is_avowed or lead.endswith("and ")) and _VERBAL.isdisjoint(said)
    is_opening = phrase.is_term or (is_first_person and "?" not in rest)
    is_own = (re.search(AM, lead) or is_listed) if lead else is_opening
    return bool(is_free and is_own) and not phrase.is_plain
