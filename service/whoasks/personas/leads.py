"""The words that, just before a phrase, make it the writer: "I remain a", "those of us who are".

They are matched against the sentence so far, in lower case.
"""

from enum import Enum, auto

from whoasks.personas import english
from whoasks.personas.patterns import Pattern


class Kind(Enum):
    ONE = auto()  # "a Cuban nurse"
    MANY = auto()  # "Cubans"
    QUALITY = auto()  # "Cuban", with no noun
    TRAIT = auto()  # "Cuban roots"


# What a group may be said to be, of a person.
TRAITS = english.word_set("""
    heritage roots background ancestry descent origin extraction stock blood lineage ethnicity race
    nationality identity gender sex faith religion upbringing politics views beliefs values leaning
    leanings outlook worldview ideology convictions principles sympathies persuasion affiliation
    allegiance loyalty loyalties fandom community diaspora tribe nation camp side end family
    household home self group philosophy ideals mindset perspective standpoint viewpoint label
""")

_ADVERBS = (
    r"\w+ly|also|just|now|still|always|long|ever|very|pretty|quite|rather|somewhat|more|much|most"
    r"|indeed|in fact|of course|kinda|sorta|(?:kind|sort|bit|something) of|a (?:bit|little|tad)"
    r"|both|all|half|part|full|super|hella|about as|like|\w+[ -](?:gen(?:eration)?|blooded)"
    r"|(?:\w+ly|born) and|100%|100 percent|\w+ percent|\d\d%|a quarter"
)
ANY = rf"(?:(?:{_ADVERBS})[ -]){{0,3}}"
_HELPED = (
    rf"{ANY}(?:(?:have|had|do|tend to|happen to|guess i'm|(?:proud|happy|glad) to"
    rf"|(?:about|going|soon) to|(?:would|have to) say i'm|will|continue to) {ANY}){{0,2}}"
)
_I = r"\b(?:i|we)(?:'?ve|'ll)? "
AM = r"\b(?:i'?m|i am|we're|we are|(?:and i|of us) are|(?:of us|someone|one) who(?:'s| is| are)) "
_SELF = r"(?:myself|ourselves|me)"
_BE = (
    r"(?:be|been|am|remain(?:ed)?|bec[oa]me|stay(?:ed)?|(?:was|were) (?:born|raised|brought up)"
    r"(?: and (?:raised|bred))?(?: as)?|never (?:stopped|quit) being|(?:love|like|enjoy|hate) being"
    r"|(?:identif\w+|count|qualify|present|live|registered|c[oa]me out|gr[eo]w up|ended up) as"
    r"|grew up|turned into|(?:g[oe]t|gotten|grew) more|grown)"
)
DETERMINER = r"(?:an?|the|her|his|their|your|another|that|one|\w+'s)"
OPENS = r"(?:^|[,;:(—–] ?| - |\b(?:and|but|so|because|since) )"
_COPULA = (
    rf"(?:{AM}{ANY}(?:(?:proud|happy|glad|about|going|soon) to (?:be|become) )?|{_I}{_HELPED}{_BE} "
    rf"|\bi(?:'d| would)? {_HELPED}(?:call|consider|describe|class|classify|label|count|define|see"
    rf"|regard|peg|identify) myself (?:as |to be )?"
    rf"|\byou (?:could|can|might|may) (?:call|consider|describe|label|count) me (?:as )?"
    rf"|\b(?:that|which|this|guess that) makes me |\b(?:put|mark) me down as "
    rf"|{OPENS}(?:(?:since|after|ever since|having) )?c[oa]m(?:e|ing) out as "
    rf"|{OPENS}having (?:been|become|grown up) "
    rf"|{OPENS}(?:just |recently |finally )(?:became|become) |^proud to be "
    rf"|^(?:never stopped|love|it(?:'s| is) (?:hard|tough|rough|not easy)) being "
    rf"|^(?:born|raised|born and (?:raised|bred)|trying to be) ){ANY}"
)
_WHEREABOUTS = (
    rf"(?:(?:{_ADVERBS}|have|has|hold|got|tend|to|come|comes|came|down|fall|land|sit|stand|lean"
    rf"|put|place|count|find|{_SELF}|belong|hail|at things|was|been|born|raised|brought|grew|up"
    r"|proud|enrolled|member|citizen|from|of|in|into|on|with|towards?|somewhere|an?|the|some|hard"
    r"|who) ){1,8}"
)
_PLACES = {"side", "end", "home", "self", "community", "camp", "nation", "group", "label"}
ANY_TRAIT = "|".join(sorted(TRAITS - _PLACES))


def ending(*sources: str) -> Pattern:
    """RE2 reads these backwards from the end, where `re` would try every start."""
    return Pattern(rf"(?:{'|'.join(sources)})\z")


# What comes just before a phrase that is surely the writer, by the kind of phrase.
SURE = {
    Kind.ONE: ending(
        rf"{_COPULA}(?:(?:such )?{DETERMINER} )?",
        rf"{AM}the (?:(?:kind|type|sort) of|one|cool|fun|big|resident|\w+'s) ",
        r"\bi was (?:the|its|their) (?:first|only) ",
        r"\b(?:asking|speaking|writing(?: to you)?|(?:ask|say|saying|write) (?:this|that|to you)"
        rf"|come to you) as {DETERMINER} ",
        r"\b(?:thanks|thank you|love|cheers|regards|hi|hello|greetings|question|request|plea)"
        r"(?: in advance| so much)?,? from (?:an?|one|this|your) ",
        r"\byou(?:'re| are) (?:\w+ly )?(?:(?:talk|chatt|speak|deal)ing (?:to|with)|helping)"
        r" (?:an?|the) ",
        r"^(?:signed|sincerely|yours|regards|thanks|cheers),? (?:an?|one|your) ",
        r"^from one |^from a fellow |^typical ",
        r"^not your (?:typical|average|usual) ",
        r"\bmy fellow |\bthe inner |\bmy inner ",
    ),
    Kind.MANY: ending(
        rf"{_COPULA}(?:two |(?:one of|among) (?:the|those|these|them|your) )?",
        r"\b(?:we|fellow|of us)(?: are| who are)? ",
        rf"(?:{OPENS}|\b(?:for|to|of|with|like|even|do|why|help|about|at) )us ",
        rf"{OPENS}(?:speaking |asking )?(?:as|being) one of (?:the|those) ",
        r"\bcount me (?:among|in with) (?:the )?",
    ),
    Kind.QUALITY: ending(
        _COPULA,
        rf"{AM}as ",
        r"\bmy people are ",
        rf"\b(?:my|our) (?:\w+ )?(?:{ANY_TRAIT})(?:'s| is| are| leans?| runs?| skews?| tends? to be"
        rf"| (?:has|have) {ANY}been| would be| as(?: being)?|\?|:) {ANY}(?:best described as )?",
        rf"{_I}{_HELPED}(?:lean|skew|tilt|trend|swing|vot)(?:e|ed|ing)? {ANY}(?:towards? )?",
    ),
    Kind.TRAIT: ending(
        rf"(?:{AM}|{_I}|\bi'd |\bas (?:someone|somebody|an? \w+) |^being ){_WHEREABOUTS}",
        r"\bmy (?:own )?",
    ),
}
