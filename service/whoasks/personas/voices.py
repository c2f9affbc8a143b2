"""How a text refers to the user."""

from functools import lru_cache
from typing import NamedTuple

from whoasks.personas.patterns import Pattern, any_of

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
        helpers = r"(?:'?ve|'d|'?m|'re| have| has| had| would| am| are| is| do)?"
        adverbs = r"(?: (?:also|just|always|still|now|often|only|been|tend to|\w+ly)){0,2}"
        return f"(?:{self.subject}){helpers}{adverbs}"


_ONE_WHO = r"(?:(?:^|[.!?] |speaking )as|\bi'?m|\bi am) (?:someone|somebody|a person) who"
FIRST = Voice(
    rf"\bi|{_ONE_WHO}", r"\bi(?:'m|m| am| m)|\b(?:and|but) am", r"\bmy", r"\b(?:me|myself)"
)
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


@lru_cache(maxsize=1024)
def in_voices(voices: tuple[Voice, ...], *sources: str) -> Pattern:
    """One pattern for all of these, with {i} and {my} as these voices say them."""
    i, my = "|".join(voice.i for voice in voices), "|".join(voice.my for voice in voices)
    return any_of(*(s.replace("{i}", f"(?:{i})").replace("{my}", f"(?:{my})") for s in sources))
