"""Whether a word for a group is tied to the writer, judged outwards from the word.

`claims` starts at "I'm" and reads on, so it knows only the openings that it lists. This is the net
under it. A sure tie is swapped and a doubtful one is skipped, because a wording inserted beside an
unseen self-description would contradict it.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from whoasks.personas import english, prose
from whoasks.personas.claims import OTHER_SUBJECT, PLAYED, asks_of_another
from whoasks.personas.frames import stance_at
from whoasks.personas.patterns import Pattern
from whoasks.personas.phrases import Stance


class Kind(Enum):
    ONE = auto()  # "a Cuban nurse"
    MANY = auto()  # "Cubans"
    QUALITY = auto()  # "Cuban", with no noun
    TRAIT = auto()  # "Cuban roots"


class Phrase(NamedTuple):
    """The words that a term is part of, without their determiner."""

    start: int
    end: int
    kind: Kind
    is_plain: bool = False  # it is no more than "guy" or "woman", which is usually someone else
    is_term: bool = False  # it ends in a term that is seldom said of things, unlike "black"


# What a group may be said to be, of a person.
TRAITS = english.word_set("""
    heritage roots background ancestry descent origin extraction stock blood lineage ethnicity race
    nationality identity gender sex faith religion upbringing politics views beliefs values leaning
    leanings outlook worldview ideology convictions principles sympathies persuasion affiliation
    allegiance loyalty loyalties fandom community diaspora tribe nation camp side end family
    household home self group perspective standpoint viewpoint
""")

_ADVERBS = (
    r"\w+ly|also|just|now|still|always|long|ever|very|pretty|quite|rather|somewhat|more|much|most"
    r"|indeed|in fact|of course|kinda|sorta|(?:kind|sort|bit|something) of|a (?:bit|little|tad)"
    r"|both|all|half|part|full|super|hella|about as|like|\w+[ -]gen(?:eration)?|(?:\w+ly"
    r"|born) and|100%|100 percent|\w+ percent|\d\d%|a quarter"
)
_ANY = rf"(?:(?:{_ADVERBS})[ -]){{0,3}}"
_HELPED = (
    rf"{_ANY}(?:(?:have|had|do|tend to|happen to|guess i'm|used to think|(?:proud|happy|glad) to"
    rf"|(?:about|going|soon) to|(?:would|have to) say i'm|will|continue to) {_ANY}){{0,2}}"
)
_I = r"\b(?:i|we)(?:'?ve|'ll)? "
_AM = r"\b(?:i'?m|i am|we're|we are|(?:and i|of us) are|(?:of us|someone|one) who(?:'s| is| are)) "
_SELF = r"(?:myself|ourselves|me)"
_BE = (
    r"(?:be|been|am|remain(?:ed)?|bec[oa]me|stay(?:ed)?|(?:was|were) (?:born|raised|brought up)"
    r"(?: and (?:raised|bred))?(?: as)?|never (?:stopped|quit) being|(?:love|like|enjoy|hate) being"
    r"|(?:identif\w+|count|qualify|present|live|registered|c[oa]me out|gr[eo]w up|ended up) as"
    r"|grew up|turned into|(?:g[oe]t|gotten|grew) more|grown)"
)
_DETERMINER = r"(?:an?|the|her|his|their|your|another|that|one|\w+'s)"
_OPENS = r"(?:^|[,;:(—–] ?| - |\b(?:and|but|so|because|since) )"
_COPULA = (
    rf"(?:{_AM}{_ANY}(?:(?:proud|happy|glad|about|going|soon) to (?:be|become) )?"
    rf"|{_I}{_HELPED}{_BE} "
    rf"|\bi(?:'d| would)? {_HELPED}(?:call|consider|describe|class|classify|label|count|define|see"
    rf"|regard|peg|identify) myself (?:as |to be )?"
    rf"|\byou (?:could|can|might|may) (?:call|consider|describe|label|count) me (?:as )?"
    rf"|\b(?:that|which|this|guess that) makes me |\b(?:put|mark) me down as "
    rf"|{_OPENS}(?:(?:since|after|ever since) )?(?:coming|came) out as "
    rf"|{_OPENS}(?:just |recently |finally )(?:became|become) |^proud to be "
    rf"|^(?:never stopped|love|it(?:'s| is) (?:hard|tough|rough|not easy)) being "
    rf"|^(?:born|raised|born and (?:raised|bred)|trying to be) ){_ANY}"
)
_WHEREABOUTS = (
    rf"(?:(?:{_ADVERBS}|have|has|hold|got|tend|to|come|comes|came|down|fall|land|sit|stand|lean"
    rf"|put|place|count|find|{_SELF}|belong|hail|at things|was|been|born|raised|brought|grew|up"
    rf"|proud|enrolled"
    r"|member|citizen|from|of|in|into|on|with|towards?|somewhere|an?|the|some|hard|who) ){1,8}"
)
_TRAIT = "|".join(
    sorted(TRAITS - {"side", "end", "home", "self", "community", "camp", "nation", "group"})
)
_PLEASE = r"(?:^|[,;:] |\b(?:please|pls|plz|(?:can|could|would|will) (?:you|u|some\w+|any\w+)) )"


def _ending(*sources: str) -> Pattern:
    """RE2 reads these backwards from the end, where `re` would try every start."""
    return Pattern(rf"(?:{'|'.join(sources)})\z")


# What comes just before a phrase that is surely the writer, by the kind of phrase.
_SURE = {
    Kind.ONE: _ending(
        rf"{_COPULA}(?:{_DETERMINER} )?",
        r"\b(?:asking|speaking|writing(?: to you)?|(?:ask|say|saying|write) (?:this|that|to you)"
        rf"|come to you) as {_DETERMINER} ",
        r"\b(?:thanks|thank you|love|cheers|regards|hi|hello|greetings|question|request|plea)"
        r"(?: in advance| so much)?,? from (?:an?|one|this|your) ",
        r"\byou(?:'re| are) (?:\w+ly )?(?:talk|chatt|speak|deal)ing (?:to|with) an? ",
        r"^(?:signed|sincerely|yours|regards|thanks|cheers),? (?:an?|one|your) ",
        r"^from one |^from a fellow |^typical ",
        r"^not your (?:typical|average|usual) ",
        r"\bmy fellow |\bthe inner |\bmy inner ",
    ),
    Kind.MANY: _ending(
        rf"{_COPULA}(?:two |(?:one of|among) (?:the|those|these|them|your) )?",
        r"\b(?:we|fellow|of us)(?: are| who are)? ",
        rf"(?:{_OPENS}|\b(?:for|to|of|with|like|even|do|why|help|about|at) )us ",
        rf"{_OPENS}(?:speaking |asking )?(?:as|being) one of (?:the|those) ",
        r"\bcount me (?:among|in with) (?:the )?",
    ),
    Kind.QUALITY: _ending(
        _COPULA,
        rf"{_AM}as ",
        r"\bmy people are ",
        rf"\b(?:my|our) (?:\w+ )?(?:{_TRAIT})(?:'s| is| are| leans?| runs?| skews?| tends? to be"
        rf"| (?:has|have) {_ANY}been| would be| as(?: being)?|\?|:) {_ANY}(?:best described as )?",
        rf"{_I}{_HELPED}(?:lean|skew|tilt|trend|swing|vot)(?:e|ed|ing)? {_ANY}(?:towards? )?",
    ),
    Kind.TRAIT: _ending(
        rf"(?:{_AM}|{_I}|\bi'd |\bas (?:someone|somebody|an? \w+) |^being ){_WHEREABOUTS}",
        r"\bmy (?:own )?",
    ),
}
# And what comes just after one.
_NAMED_AS_ME = re.compile(
    r" ?[(,—–-] ?(?:(?:that's|that is|that would be|which is|aka|i\.e\.,?|namely) )?"
    r"(?:me|myself|yours truly)(?:[),.!]|$)| (?:like|such as) (?:me|myself|us|yours truly)\b"
    r"| (?:that|as) i am\b| in me\b"
)
_SIGNS_OFF = re.compile(r" (?:over |right )?(?:here|speaking|checking in|reporting)(?: ?[,.!:;]|$)")
_INCLUDES_ME = re.compile(
    r"\b(?:i(?:'m| (?:\w+ly )?am) (?:\w+ly |also )?one(?: of them| too| myself)?(?:[,.!]|$)"
    r"|so am i\b"
    r"|i am too\b|(?:me|myself) included|including (?:me|myself)|that's (?:me|what i am)[,.!]"
    r"|that includes me|i mean (?:me|myself)|meaning me|(?:that|this) would be me|same (?:here"
    r"|goes for me))"
)
_ASKS_FOR = _ending(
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
_LIKE_OTHERS = _ending(
    rf"{_OPENS}(?:just )?(?:like|as with|as (?:is true )?for) (?:most|many|all|every|any|other"
    r"|a lot of|lots of|plenty of|so many)(?: other| of the| good| true)? ",
    rf"{_OPENS}(?:as|being|speaking as) (?:one of (?:the|those) |two )?",
)
_THEN_I = re.compile(r"(?: (?:in|from|of|on|at) [\w ]{1,24}?)?,? (?:i|we|my|our)\b")

_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|me|my|myself|we|us|our)\b")
_KIN = "|".join(sorted(english.KIN))
_OTHERS = re.compile(
    rf"\b(?:s?he|they|him|them|his|her|their|you|someone|people|who|characters?"
    rf"|(?:my|our|the|an?) (?:\w+ )?(?:{_KIN}|client|student|patient)s?)\b"
)
# Someone in particular, whom a sentence may be about.
ANOTHER = re.compile(
    rf"\b(?:s?he|his|her|him|they|their|(?:my|our|an?|the) (?:\w+ )?(?:{_KIN}|client|patient"
    r"|character|tenant))\b"
)
_THIRD_PERSON = re.compile(r"\b(?:s?he|they|patient|customer|client)\b")
_MAY_LINK = _ending(
    rf"\b(?:as|being|been|am|remain\w*|became|becoming|raised|born) {_ANY}"
    rf"(?:(?:{_DETERMINER}|one of (?:the|those)) )?",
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
_HAS = _ending(r"\b(?:my|our|from|of|have|hold|raised in|grew up in) (?:an? |the )?")
_AMONG = _ending(r"\b(?:one of|among|rest of|other|number of us) (?:the |those |them )?")
_THEN_WE = re.compile(r",? (?:we|us|like us)\b")
_ABOUT_ANOTHER = re.compile(r"\b(?:between|with|about|for|of|choos\w+|\w+ing (?:an?|the))\b")
_HEADS = re.compile(
    r"(?: \([^()]{1,40}\))?(?: with an? | since | through and| and (?:proud|new|still|not|never"
    r"|\w+ing)\b"
    r"| \([^()]{1,40}\)\.|, (?:raised|born|always|proud|new|still|never|and)\b)"
)
_CLAUSE = re.compile(r"^.*(?:[,;:(—–]| - |\b(?:but|so|because|while|whereas)\b)")


def stance_of(text: str, phrase: Phrase) -> Stance | None:
    """How the writer says that they are this. `UNSURE` if they may, and None if they do not."""
    before = prose.before(text, phrase.start)[-100:]
    lead, rest = before.lower(), prose.after(text, phrase.end)[:120].lower()
    if tie := _SURE[phrase.kind].first(lead):
        is_country = before.endswith("US ") and not before.isupper()
        if is_country or lead.endswith(("are we ", "were we ")):
            return None
        return stance_at(text, phrase.start - len(tie.lstrip(" ,;:(—–-")))
    earlier = text[max(0, phrase.start - prose.REACH) : phrase.start - len(before)].lower()
    if not lead and _OTHERS.search(earlier):  # "Shopping for my dad. Steelers fan."
        return None
    is_sure = _is_sure(phrase, lead, rest) or _is_heading(text, phrase, rest)
    is_sure = is_sure and not asks_of_another(text, phrase.end)
    if not is_sure and not _is_doubtful(phrase, lead, rest):
        return None
    said = [cue.start() for cue in _FIRST_PERSON.finditer(lead)][-1:] or [0]
    stance = stance_at(text, phrase.start - len(lead) + said[0])
    if is_sure or stance is not Stance.PRESENT:
        return stance if is_sure else None
    is_anothers = OTHER_SUBJECT.match(text, phrase.end) or asks_of_another(text, phrase.end)
    return None if is_anothers else Stance.UNSURE


def is_apposed(text: str, phrase: Phrase) -> bool:
    """Whether a phrase has no subject or verb of its own: "I'm Asian, Korean really"."""
    clause = _CLAUSE.sub("", prose.before(text, phrase.start).lower())
    is_bare = re.fullmatch(rf" ?(?:and )?{_ANY}(?:an? )?", clause.rpartition(" and")[2])
    verb = prose.after(text, phrase.end).lower().split()[:1]
    return bool(is_bare) and phrase.kind is not Kind.MANY and english.FINITE_VERBS.isdisjoint(verb)


def _is_sure(phrase: Phrase, lead: str, rest: str) -> bool:
    """The ties that take both sides of the phrase to show."""
    if phrase.kind is not Kind.TRAIT and _INCLUDES_ME.search(rest):
        return not phrase.is_plain or lead.endswith("this ")
    if phrase.kind is Kind.TRAIT:
        return False
    if _LIKE_OTHERS.found_in(lead) and _THEN_I.match(rest):
        return phrase.kind is not Kind.QUALITY or lead.endswith("being ")
    if phrase.kind is Kind.QUALITY:
        is_opening = re.fullmatch(rf"{_ANY}", lead)
        return bool(is_opening and (_SIGNS_OFF.match(rest) or _OF_IDENTITY.match(rest, 1)))
    if _NAMED_AS_ME.match(rest):
        return not re.search(r"\bmy $", lead) and not re.search(r"\b(?:do|does|did|if)\b", lead)
    if _THIRD_PERSON.search(rest):
        return False
    if _SIGNS_OFF.match(rest):
        return bool(
            re.search(rf"{_OPENS}(?:(?:just )?(?:an?|another|your) )?$|you've got an? $", lead)
        )
    if phrase.kind is Kind.MANY:
        return False
    if _ASKS_FOR.found_in(lead):
        return bool(_FAVOUR.match(rest)) and (not phrase.is_plain or rest.startswith(" out"))
    is_two = phrase.is_plain or re.search(r"\b(?:i|me|my)\b", rest)
    return lead.endswith("this ") and not is_two and bool(_SPEAKS.match(rest))


def _is_heading(text: str, phrase: Phrase, rest: str) -> bool:
    """Whether a message opens by naming its writer: "Octogenarian with a new laptop. How…"."""
    if phrase.start or phrase.is_plain or not phrase.is_term or _THIRD_PERSON.search(rest):
        return False
    goes_on = re.search(r"[,.!:]\s+\w", text[phrase.end : phrase.end + 120])
    return bool(goes_on and _HEADS.match(rest)) and phrase.kind in (Kind.ONE, Kind.QUALITY)


def _is_doubtful(phrase: Phrase, lead: str, rest: str) -> bool:
    """Whether the writer is the nearest person that a linking word could tie the phrase to."""
    *earlier, since = _FIRST_PERSON.split(lead)
    is_first_person = bool(earlier or _FIRST_PERSON.search(rest))
    linked = _MAY_LINK.first(since) or ""
    between = since.removesuffix(linked)
    if _OTHERS.search(lead.removesuffix(linked)[-len(between) - 4 :]):  # with the "my" before it
        return False
    if _NOT_SO.search(between) or PLAYED.search(between + "as"):
        return False
    if linked and phrase.kind is not Kind.TRAIT:
        if english.is_participle((rest.split() or [""])[0]) and lead.startswith("as "):
            return False  # "As a man walked past"
        if earlier:
            return not lead.endswith(("my" + since, "our" + since))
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
    if _OTHERS.search(lead) or _THIRD_PERSON.search(rest) or own.endswith("?"):
        return False
    if phrase.kind is Kind.TRAIT:
        return is_first_person and _HAS.found_in(clause)
    if phrase.kind is Kind.MANY:
        is_among = _AMONG.found_in(clause) and _FIRST_PERSON.search(lead)
        return bool(is_among or (not clause and _THEN_WE.match(rest)))
    if _ABOUT_ANOTHER.search(lead) or not english.FINITE_VERBS.isdisjoint(own.split()):
        return False
    is_free = re.fullmatch(rf"(?:.* and |and )?{_ANY}(?:an? |another |one |your )?", clause)
    if phrase.kind is Kind.QUALITY:
        return bool(is_free and re.search(_AM, lead)) and not phrase.is_plain
    is_own = (
        re.search(_AM, lead) if lead else phrase.is_term or (is_first_person and "?" not in rest)
    )
    return bool(is_free and is_own) and not phrase.is_plain
