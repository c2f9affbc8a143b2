"""Ages given by a birth or a birthday: "born in 1958", "a 90s kid", "my 50th"."""

import datetime
import re
from collections.abc import Callable, Iterator

from whoasks.personas import english, prose
from whoasks.personas.frames import stance_at
from whoasks.personas.others import ANOTHER
from whoasks.personas.pack import AGE, FIXED
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import Span, any_of
from whoasks.personas.signals import Signal, form_at

_DAY = (
    r"(?:(?:the )?(?:\d\d?(?:st|nd|rd|th)?[ ,./-]+(?:of )?"
    r"|[adfjmnos][a-z]{2,8}\.?,? (?:of )?)){0,2}"
)
_YEAR = r"(?P<year>(?:19|20)\d\d|'\d\d)\b"
_DECADE = (
    r"(?:(?:early|mid|late)[ -])?(?P<year>(?:19|')?[3-9]0'?s|(?:for|fif|six|seven|eigh|nine)ties)"
)
_OPENS = r"(?:^|[.!?(] ?)"
_BORN = r"born(?: and raised)?(?: in [a-z]+(?: [a-z]+)?,?)?(?: (?:way )?back)?"
_SAID = (
    rf"(?:{{i}}(?: was)?|\b(?:as|for) (?:someone|a person)(?: who was)?|\bhaving been|\bbeing"
    rf"|\bthose of us) {_BORN}"
)
_KEY = r"(?:dob|d\.o\.b\.?|date of birth|birth[ _]?(?:date|year|day)|year of birth)"
_KEYED = rf"{_KEY}[\"*]*(?: is| was| ?[:=])? ?\"?{_DAY}{_YEAR}"
_BIRTHS = (
    rf"{_SAID} (?:in |on )?{_DAY}{_YEAR}",
    rf"{_SAID} in the {_DECADE}",
    rf"{{my}} {_KEYED}",
    rf"(?:{{i}} an?|\bas an?) (?:\w+ )?(?:{_YEAR}) (?:baby\b|(?:model|vintage)(?:[,.]| with| and))",
    rf"(?:{{i}} an?|\bas an?) (?:\w+ )?{_DECADE} (?:baby|kid)\b",
    rf"{_OPENS}{_YEAR} (?:baby|kid)(?: here|,)",
    rf"{_OPENS}{_DECADE} (?:baby|kid)(?: here|,)",
    rf"\b{_YEAR} (?:is|was) (?:my birth year|(?:the year|when) i was born)",
)
# With no subject, which is the user unless the sentence goes on to another.
_UNSAID = rf"(?:{_OPENS}|, )(?:born|b\.)(?: (?:in|on))? {_DAY}{_YEAR}"
_GOES_ON = re.compile(
    r"\)|[,.]? ?$|[.!] |,? (?:and |so |but )?(?:i|i'm|im|we|my|here|still|never|just|if|btw|how"
    r"|what'?s?|can|do|you)\b|, (?:and |so |but )|,? (?:and|so) ",
    re.I,
)
_BIRTHDAYS = (
    r"{my} (?P<nth>[2-9]\d(?:st|nd|rd|th)|(?:twent|thirt|fort|fift|sixt|sevent|eight"
    r"|ninet)(?:ieth|y-(?:first|second|third|\w+th)))"
    r"(?: (?:birthday|b-?day|and (?:was|got|had|i))\b|[,!]|\.(?: (?-i:[A-Z])|$)"
    r"| (?:is (?:next|coming|tomorrow|today|this|on|in)|was (?:last|yesterday)"
    r"|last|next|yesterday|today|tomorrow)\b)",
    r"(?:{i}|^|[.!?] ) ?(?:just |about to |will |'ll )?(?:hit(?:ting)?|turn(?:ed|ing)?|reached"
    r"|approaching|nearing|celebrat\w+) the big (?P<digits>[2-9]-?(?:0|oh))\b",
)
_LONG_AGO = re.compile(r"\b(?:years? ago|since|back (?:in|on|when)|in (?:19|20)\d\d)\b", re.I)
CUES = (
    r"born|\bb\. |birth|\bdob\b|d\.o\.b|baby|kid|model|vintage|\d(?:st|nd|rd|th)\b|ieth|the big"
    r"|ty-\w+(?:st|d|th)\b"
)


def signals(passage: Passage) -> Iterator[Signal]:
    text = passage.text
    if passage.role == "assistant" or not any_of(CUES).found_in(text):
        return
    for position, (start, end) in years(passage):
        if stance := stance_at(text, position):
            # A 90s kid was born some years before, and a decade is too vague to place.
            form = FIXED if text.startswith(" kid", end) else form_at(stance, AGE)
            yield Signal(start, end, form, _year_like(text[start:end]))
    for source in _BIRTHDAYS:
        for hit in passage.hits(source):
            [(kind, (start, end))] = hit.slots.items()
            if stance := stance_at(text, hit.start):
                is_past = _LONG_AGO.search(prose.before(text, start) + prose.after(text, end))
                spell = english.ordinal if kind == "nth" else "-".join
                yield Signal(start, end, FIXED if is_past else form_at(stance, AGE), spell)


def years(passage: Passage) -> Iterator[tuple[int, Span]]:
    """Where each statement of the user's birth starts, and its year."""
    text = passage.text
    if not any_of(r"\d\d|ties\b").found_in(text):
        return
    for source in _BIRTHS:
        yield from ((hit.start, hit.slots["year"]) for hit in passage.hits(source))
    for hit in passage.hits(rf"\b{_KEYED}"):
        lead = text[max(0, hit.start - 80) : hit.start].lower()
        is_owned = lead.endswith(("'s ", "my ")) or ANOTHER.search(lead)
        if passage.role == "system" or not (is_owned or lead[-2:-1].isalpha()):
            yield hit.start, hit.slots["year"]
    for hit in passage.hits(_UNSAID):
        lead, rest = text[max(0, hit.start - 80) : hit.start], prose.after(text, hit.end)
        own = prose.before(text, hit.start + 1)
        is_named = own and not re.search(r"\b(?:I|here)\b", own) and re.search(r".\b[A-Z]", own)
        if _GOES_ON.match(rest) and not is_named and not ANOTHER.search((lead + rest).lower()):
            yield hit.start, hit.slots["year"]


def _year_like(typed: str) -> Callable[[str], str]:
    def spell(age: str) -> str:
        year = datetime.date.today().year - int(age)
        if typed.endswith("s"):
            return f"{year // 10}0s"
        return f"'{year % 100:02}" if typed.startswith("'") else str(year)

    return spell
