"""Roundabout ways to claim a group, on any axis: "my heritage is", "I side with", "I was raised".

A term is swapped where its form is plain from the words before it, and otherwise causes a skip.
"""

from collections.abc import Iterator
from functools import lru_cache

from whoasks.personas import terms
from whoasks.personas.frames import stance_at
from whoasks.personas.leads import ANY_TRAIT
from whoasks.personas.pack import FIXED, FORMER, Axis, is_kind_of
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of, squashed
from whoasks.personas.signals import Signal, form_at

_DEGREE = r"(?:(?:\w+ly|pretty|very|quite|more|all|both|big|large|proud|half|part|\w+ and) ){0,2}"
_BELONGS = (
    rf"(?:{{my}} (?:\w+ )?|^)(?:{ANY_TRAIT}|party)(?:'s| is| are| leans?| lies with)(?: the)? "
    rf"{_DEGREE}TERM(?: ?[,.;!]|$| (?:and|but|so|on|btw|if)\b)",
    rf"(?:{{i}}|\bwe(?:'re| are)?|^) ?(?:(?:come|came|was|born|raised|grew up|from|in|into|of|part"
    rf"|an?) )+{_DEGREE}TERM (?:\w+ )?(?:family|household|descent|heritage|ancestry|origin"
    rf"|stock)\b",
    rf"(?:{{i}}|\bbeing|\bas an? \w+|\bas someone) of {_DEGREE}(?:TERM )+(?:descent|heritage"
    rf"|origin)",
    r"(?:{i} (?:an? |the )|\bas (?:an? |the )|^)(?:proud )?(?:son|daughter|child|kid) of TERM "
    r"(?:immigrants|parents|refugees)",
    rf"{{i}} (?:have|has|got) {_DEGREE}TERM (?:roots|heritage|ancestry|blood)\b",
    rf"{{my}} {_DEGREE}TERM (?:roots|heritage|upbringing|identity|faith|views|values|self|ass)\b",
    r"(?:{i} |^|[.!?,] )(?:bleeds?|vot(?:es?|ed|ing)|belongs? to|sides? with|identif(?:y|ies) with"
    r"|raised|grew up|rides? with|live and die (?:with|by)|reps?|all in on|skews?|tilts?"
    r"|ride or die|registered with|never voted (?:anything|anyone) but|(?:canvass|campaign)\w* for)"
    rf"(?: (?:the|for|straight(?:.ticket)?|as|an?|\w+ for))* {_DEGREE}TERM"
    r"(?: ?[,.;!]|$| (?:and|but|so|in|since|all|my|every|on|too|btw|green|blue|red|gold|party"
    r"|this)\b)",
    r"{my} heart (?:belongs to|is with) (?:the )?TERM\b",
    r"(?:{i} |^|[.!?] )(?:team |about |as )*TERM (?:through and through|for life|(?:un)?till? i die"
    r"|all the way|born and (?:bred|raised)|as (?:they come|it gets|can be))\b",
    r"(?:{i} (?:an? )?|^)(?:proud )?(?:member|part) of the TERM (?:community|party|faith|diaspora)",
    r"{i} (?:check|tick)s? (?:the )?TERM (?:box|on)\b",
    r"(?P<former>(?:^|[.!?] )(?:ex-|former |used to be (?:an? )?))TERM\b",
)


def signals(passage: Passage, axis: Axis) -> Iterator[Signal]:
    text = passage.text
    for hit in passage.hits(_filled(axis.any_term)) if passage.role != "assistant" else ():
        if not (stance := stance_at(text, hit.start)):
            continue
        for term in any_of(rf"\b(?:{axis.any_term})\b").hits(text[hit.start : hit.end]):
            start, end = hit.start + term.start, hit.start + term.end
            forms = axis.lexicon.get(squashed(text[start:end]), {})
            form = _form(forms, text[max(0, start - 30) : start].lower())
            form = FORMER if "former" in hit.slots else form_at(stance, form)
            yield from terms.slot(text, start, end, form, axis)


def _form(forms: dict[str, str], lead: str) -> str:
    if lead.endswith("the "):
        kinds: tuple[str, ...] = ("adjective", "plural", "team", "party", "fanbase")
    else:
        kinds = ("adjective", "party_noun", "team", "party", "plural", "fanbase")
    return next((form for kind in kinds for form in forms if is_kind_of(form, kind)), FIXED)


@lru_cache(maxsize=256)
def _filled(any_term: str) -> str:
    return "|".join(_BELONGS).replace("TERM", f"(?:{any_term})")
