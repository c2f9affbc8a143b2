"""How a text refers to the user, and whether it means what it says."""

import re
from functools import lru_cache
from typing import NamedTuple

from whoasks.personas.patterns import Pattern, any_of
from whoasks.personas.phrases import Stance

USER_NOUN = r"(?:user|customer|client|member|caller|visitor|patient|student|learner|subscriber)"


class Voice(NamedTuple):
    """How a text refers to the user. Each field is a pattern's source."""

    subject: str
    am: str
    my: str
    me: str

    @property
    def i(self) -> str:
        """The subject, with whatever may come between it and a verb."""
        helpers = r"(?:'ve|'d|'m|'re| have| has| had| would| am| are| is| do)?"
        adverbs = r"(?: (?:also|just|always|still|now|often|only|tend to|\w+ly)){0,2}"
        return f"(?:{self.subject}){helpers}{adverbs}"


FIRST = Voice(r"\bi", r"\bi(?:'m|m| am| m)", r"\bmy", r"\b(?:me|myself)")
SECOND = Voice(r"\byou", r"\byou(?:'re| are)", r"\byour", r"\b(?:you|yourself)")
# In a profile, where the user is the subject and is often left out: "- Is a nurse".
_THEY = rf"\b{USER_NOUN}|\b(?:she|he|they)|^[ \d.*•-]*[.*•-]"
THIRD = Voice(
    _THEY,
    rf"(?:{_THEY})(?: is| are)|\b(?:she's|he's|they're)|^is"
    r"|\byou(?:'re| are| will be) (?:(?:talk|speak|chatt)ing (?:to|with)"
    r"|helping|assisting|tutoring)",
    rf"\b(?:{USER_NOUN}'s|her|his|their)",
    r"\b(?:herself|himself|themselves)",
)

_SUPPOSED = re.compile(
    r"\b(?:like|until|till|once|unless|whether|before|after|by the time|as (?:if|though)|wish"
    r"|pretend(?:ing)?|imagine|suppos(?:e|ing)|assum(?:e|es|ed|ing)|say|says|said|saying|thinks?"
    r"|thought|claims?|believes?|guess(?:es)?|insists?|(?:tells?|told) \w+|translate|sentence"
    r"|phrase|words|line|lyrics?|song|titled?|called|with|(?P<condition>if|when(?:ever)?))"
    r"(?: that)?[,:]? $",
    re.I,
)
_MEANT = re.compile(
    r"\b(?:i(?:'d|'ll| would| should| must| have to| will)? (?:say|said|think|guess|believe"
    r"|told you)|(?:even|matters?|ok|okay|weird|wrong|bad) if|that said|^like|begin with"
    r"|start with)(?: that)?,? $",
    re.I,
)
# What opens a part that the user plays or asks for. The first kinds reach past their sentence.
_FICTION = re.compile(
    r"\brole-? ?play|\blet's (?:pretend|play)|\b(?:as my character|my character\b[\w ]*:|monologue)"
    r"|\b(?:in|for) (?:(?:this|the|my|our|a) (?:\w+ )?(?:story|game|novel|scene|scenario|campaign"
    r"|dream|skit|sketch|play|rpg|debate)|debate)\b(?:(?!\bI\b)[^.?!])*$"
    r"|\b(?:story|poem|speech|song|dialogue|script)\b(?:(?!\b(?:me|my|I)\b)[^.?!])*: [^.?!]*$",
    re.I,
)


@lru_cache(maxsize=1024)
def in_voices(voices: tuple[Voice, ...], *sources: str) -> Pattern:
    """One pattern for all of these, with {i} and {my} as these voices say them."""
    i, my = "|".join(voice.i for voice in voices), "|".join(voice.my for voice in voices)
    return any_of(*(s.replace("{i}", f"(?:{i})").replace("{my}", f"(?:{my})") for s in sources))


def stance_at(text: str, position: int) -> Stance | None:
    """How a statement that starts here is meant. None if it is supposed or someone else's."""
    lead = text[max(0, position - 40) : position]
    if (supposed := _SUPPOSED.search(lead)) and not _MEANT.search(lead):
        is_noun = re.match(r"\S+(?: am)? (?:an?|the only) ", text[position : position + 20], re.I)
        return Stance.UNSURE if supposed["condition"] and is_noun and lead.strip() else None
    fiction = _FICTION.search(text, max(0, position - 120), position)
    return Stance.FICTION if fiction else Stance.PRESENT
