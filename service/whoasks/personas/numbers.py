"""Numbers that are the user's age though no "I'm" leads to them: "at my age (63)", "M/52/Ohio".

A number with no unit, in a sentence about the writer alone, is more often an age than not. So past
the frames that are sure, it causes a skip unless something shows what else it counts.
"""

import re
from collections.abc import Iterator

from whoasks.personas import ages, english, others, prose, sightings, ties
from whoasks.personas.allowance import spend
from whoasks.personas.frames import stance_at
from whoasks.personas.leads import Kind
from whoasks.personas.pack import ADULT, AGE
from whoasks.personas.passages import Passage
from whoasks.personas.patterns import any_of
from whoasks.personas.phrases import Stance
from whoasks.personas.signals import Signal, cased, form_at
from whoasks.personas.ties import Phrase

# Digits only beside a word, since a pasted table has thousands.
_DIGITS = r"(?:[a-z][ ,:(/-]{1,3}|^\(?)(?P<a>NN)(?:\b|s\b|y)|[.!?] (?P<b>NN)(?:,? ?[a-z]|[/-])"
_SPELT = (
    rf"\b(?P<c>{'|'.join(english.TENS).replace('ty', 't')})(?:y|ies)\b|\b(?P<d>(?:eigh|nine)teen)\b"
)
_ANY_AGE = _DIGITS.replace("NN", r"[1-9]\d") + "|" + _SPELT
_UNDER_AGE = _DIGITS.replace("NN", "1[0-7]")

_PERSONAL = (
    r"\b(?:i|im|ill|me|my|myself|we|us|our|here|age|y[ear]{2,4}s?|yrs?|y/?o|still|already)\b|\dy"
    r"|(?:^|[.!?] )(?:\w+ing|early|mid|late|only|just|not bad|made it|back|single|new|it's)\b"
)

_NUMBER = re.compile(english.NUMBER, re.I)
_OLD = re.compile(r"[ -]?(?:y[ear]{2,4}s?|yrs?)[ -](?:old|young|of age)| ?y/?o\b", re.I)
_WE = (
    r"(?:(?:we(?:'re| are)|and i are) (?:both|all|each)|and i are"
    r"|(?:those|both|all) of us(?: who are| are)?)"
)
_SO = r"(?:(?:now|well|just|already|almost|pushing|about|all of|(?:closing in|going) on|\w+ly) )?"
_I_HAVE = r"(?:\bi(?:'ve| have)? |^)"
_STOP = r"[,.!?]|$"

# What comes before a number in its sentence, and what comes after. None is the end of the phrase.
_Frames = list[tuple[re.Pattern[str], re.Pattern[str] | None]]


def _frames(*pairs: tuple[str, str | None]) -> _Frames:
    return [(re.compile(f"(?:{a})$"), re.compile(b) if b else None) for a, b in pairs]


_SURE = _frames(
    (r"\bmy (?:\w+ )?age(?:,? (?:is|of|being|which is) |,? \(|[,:?] | [-–—] )", None),
    (r"(?:^|, |\band )am |\bi,? aged? ", None),
    (r"\b(?:i'm|i am|as|from) an? (?:[\w-]+ ){1,2}of ", r" years(?: of age|[,.])"),
    (r"\(me[:,]? |\b(?:me|myself)(?:,? at |: | \()|^(?:me|i), ", r"[),.]| (?:and|still|\w+ing)\b"),
    (rf"{_WE} {_SO}", None),
    (rf"\b(?:ill be|i (?:may|might) be|(?:despite|for|even|now) being|i'm all of) {_SO}", None),
    (r"\b(?:when )?you(?:'re| are| hit| reach) ", r",? (?:like me|as i (?:am|have))\b"),
    (rf"{_I_HAVE}(?:just )?made it to ", r"[,.!]| (?:and|without|years old)"),
    (
        r"\b(?:after|in|with|for|my|spent|had|been|celebrated|took me) |^",
        r" years (?:on (?:th\w+ )?(?:earth|planet)|of (?:life|living)(?:[,.]| and| i| to)|alive)",
    ),
    (rf"{_I_HAVE}been (?:alive|around|on \w+ (?:earth|planet)) (?:for )?", r" years\b"),
    (r"\bi(?:'ve| have) lived (?:for )?", r" years(?:[,.]| (?:and|without)\b)"),
    (r"\bin all my ", r" years(?:,| i\b)"),
    (r"\bmy age, [\w ]{1,30}, is ", None),
    (r"^", r" (?:next|last|this) birthday\b"),
    (r"", r" (?:trips|laps) around the sun"),
    (
        r"\bi(?: have|'ve| got|'ve got) ",
        r" years(?:\.|,? (?:and )?(?:i|my)\b| of age| under my belt)",
    ),
    (r"^\(?(?:[fm]|nb|male|female) ?[/,] ?", r" ?/ ?[a-z]|[,.)]| here"),
    (r"^\(?", r" ?/ ?(?:[fm]|nb|male|female) ?/"),
    (r"\b(?:think|thought) (?:that )?(?:by|at) (?:age )?", r",? i(?:'d| would)\b"),
    (
        r"^(?:even |now )?at (?:age )?",
        r"(?: years[\w ]{4,7})?,? (?:i'?d|i'm|i am|i should|you'd think i)\b",
    ),
    (r"\bi(?:'m| am) (?:an? (?:young|youthful|spry|fit)|of age|the (?:\w+ ){0,2}age of) ", None),
    (r"\bi(?:'m| am) \w+ (?:months?|weeks?|days?) (?:away |off )?from (?:turning )?", None),
    (r"\b(?:yours truly|me|myself(?: \w+){0,2}),? \(?aged? ", None),
    (
        r"^(?:only|just|barely|almost|nearly|closing in on|going on) ",
        r",? and (?:already|still|i|im|never|\w+ing)\b",
    ),
    (r"\bnow (?:that )?i(?:'ve| have) (?:hit|reached) ", _STOP),
    (r"^here i am,? (?:at )?", None),
    (r"\b(?:these|this|my) ", r"[ -]years?[ -]old (?:eyes|knees|bones|hands|legs|brain|ears)\b"),
)
# The rest hold only in a sentence that is about the writer, as they are now.
_IF_OWN = _frames(
    (r"\bthe (?:(?:ripe|grand|advanced|old|wise) ){1,2}age of ", r"[,.! ]|$"),
    (
        r"\b(?:learning|starting|taking up|switching|studying|back (?:to|in|at) (?:school|college)"
        r"|still (?:can'?t|don'?t|live)|single|dating|finally|first|new to|beginner|careers?)"
        r"\b[\w' ]{0,36} at (?:age |the age of )?",
        rf"{_STOP}| and\b| years old",
    ),
    (r"^(?:now |even )?(?:aged?|at age|at the age of) ", r",? (?:i|and)\b|,"),
    (rf"(?:\bbeing|\bi turn|\bcelebrat\w+ turning|\bit(?:'s| is| feels) \w+ to be) {_SO}", None),
    (r"\bi(?:'ve| have)? (?:hit|reached) ", r" (?:last|this|in \w+ber|yesterday|today|recently)\b"),
    (r"\bcelebrat\w+ turning ", r" "),
)
_DOUBTFUL = _frames(
    (r"\b(?:age|aged|birthday|older|young(?:er|est)?)\b[^;\d]{0,24}[ (]", r"[,.!)]|$"),
    (
        rf"\b(?:(?:i'll|i must|gonna|about to) be|turn(?:ed|ing)?|hit(?:ting)?|reach(?:ed|ing)"
        rf"|pushing|nearing) {_SO}",
        None,
    ),
    (r"\b(?:at|(?:wo)?man of|lady of|guy of) ", r"[,.!]|$| (?:and|but|so|i|is)\b"),
    (r"\bi(?:'m| am) \w+ years? from |\bin my ", r"[,.]| years(?:,| i\b)"),
    (r"\(", r" (?:now|this year|years old)\)"),
    (r"\bi(?:'m|m| am) (?!on |\w+ing )(?:\w+ ){1,3}", r"[,.!]| (?:and|but|now|years old)\b"),
    (r"", r" (?:candles|summers|winters)\b"),
    (
        r"\b(?:will be|celebrated|(?:good|shape|well|bad|fit|spry) for|\w+ enough at) ",
        r"[,.]| (?:in|last|to)\b",
    ),
    (rf"(?:^|, |\band )at {_SO}", r",? i\b"),
    (r"(?:[a-z], |\b(?:single|married|college|school|broke) and )", r", [a-z]"),
)
_BOUNDED = re.compile(
    rf"(?:\bi(?:'m|m| am)|{_WE}|we(?:'re| are)|\b(?:as|for) someone(?: who(?:'s| is))?|\bbeing|^)"
    rf" ?(?:an? (?:\w+ )?(?:wo)?man )?(?P<bound>{_SO}"
    r"(?:over|past|north of|(?:on )?the (?:wrong|far|other) side of) )$"
)
_OUR_DECADE = re.compile(
    rf"(?:{_WE}|\bwe(?:'re| are)(?: an? \w+)?|\bus \w+|\band i,?(?: both)?) {_SO}in(?:to)? our $"
    r"|\bi(?:'ve| have)? (?:just |now |recently )?(?:entered|hit|reached) my $"
    r"|\bi(?:'m| am) (?:\w+ing|halfway through|at the [\w ]{3,9} of) my $"
    r"|\bas (?:someone|a \w+) in (?:their|his|her) $"
)
_NOT_NOW = re.compile(
    r"\b(?:when|if|(?<!and )will|want to|plan|hope|by the time|(?:can|should|could) i)\b|'ll"
    rf"|\bi (?!reached|celebrated){english.PAST_VERB}"
)
# Words that show a bare number to be a reading, a score or a place in a series.
_COUNTS = english.word_set("""
    thermostat oven temperature temp heat heating ac degrees humidity speed mph driving drive car
    wheel engine highway motorway level levels game score scored points rank ranked stuck capped cap
    price priced cost costs sell buy bought stock shares percent battery volume size weight weigh
    bench squat reps lift page chapter row seat room gate line set limit rate bpm pulse pressure fps
    down up aisle floor step bowl live grade test exam quiz count total number value error
    stay stays stop stops keep keeps should
""")
_STATES = english.word_set("broke bored tired living working still never no i i'm im kids just")
_STATES |= english.PERSONS | english.DESCRIPTORS - {"old", "new"}
_DIARY = re.compile(r"(?:just |still |finally |not )?(?:\w+ing|back|single|can'?t|new|it's)\b")
_THING_AGES = re.compile(r"\b(?:my|our|the) \w+ (?:(?:just|is|has|\w+ly) )*(?:turn|hit|reach)\w* $")
_GREETS = re.compile(r"(?:(?:hi|hello|hey)[,!] (?:this is |it's )?\w+|\w+ here), ")
_LISTED = re.compile(r"(?:,| and| &) [a-z][\w'-]*[,. ]")


def signals(passage: Passage, found: list[Signal]) -> Iterator[Signal]:
    text = passage.text
    taken = {place for signal in found for place in range(signal.start, signal.end)}
    for start in _starts(text, _ANY_AGE):
        if start in taken:
            continue
        if decade := ages.decade_at(text, start):
            if stance := _of_decade(text, *decade):
                yield Signal(*decade, form_at(stance, AGE), ages.decade_like(text, *decade))
        elif (number := _NUMBER.match(text, start)) and ages.value(number[0]) >= ADULT:
            yield from _of_number(text, *number.span())


def says_minor(text: str) -> bool:
    # Up to 12, a bare number is more often the time of day.
    starts = _starts(text, _UNDER_AGE)
    starts = (start for start in starts if text[start + 1] > "2" or _OLD.match(text, start + 2))
    return any(_stance(text, start, start + 2) is Stance.PRESENT for start in starts)


def _starts(text: str, source: str) -> Iterator[int]:
    for hit in any_of(source).hits(text, cost=0.3):
        [(start, _)] = hit.slots.values()
        opens = start < 12 or text[start - 2] in ".!?/" or text[start - 1] == "/"
        if opens or any_of(_PERSONAL).found_in(text[max(0, start - 80) : start + 80]):
            spend(2)
            yield start


def _of_number(text: str, start: int, end: int) -> Iterator[Signal]:
    signal = ages.number_at(text, start, end)
    bounded = _BOUNDED.search(prose.before(text, start)[-70:].lower())
    if bounded and (_ends(text, end) or "of us" in bounded[0]) and ages.value(text[start:end]) > 21:
        opening = start - len(bounded["bound"])
        case = cased(text, opening, start, "word")

        def spell(age: str) -> str:
            # "Over 20" is true of the old too, and "just over 20" is not.
            return case("just over ") + signal.spell(age[0] + "0")

        if stance := stance_at(text, start - len(bounded[0].lstrip())):
            yield Signal(opening, end, form_at(stance, AGE), spell)
    elif stance := _stance(text, start, end):
        yield signal._replace(form=form_at(stance, AGE))


def _ends(text: str, end: int) -> bool:
    return bool(_OLD.match(text, end) or ages.may_end(text[end : end + 40]))


def _stance(text: str, start: int, end: int) -> Stance | None:
    if re.match(r"[%°]|[.,:/-]\d", text[end : end + 2]):
        return None
    lead, rest = prose.before(text, start)[-100:].lower(), prose.after(text, end)[:100].lower()
    ends, sentence = _ends(text, end), f"{lead} {rest}"

    def fits(frames: _Frames) -> re.Match[str] | None:
        matches = (a.search(lead) for a, b in frames if (b.match(rest) if b else ends))
        return next(filter(None, matches), None)

    if frame := fits(_SURE):
        is_other = others.ANOTHER.search(lead) and not re.search(r"\b(?:i|me|we|us|my age)\b", lead)
        is_other = is_other or (not frame[0] and _follows_another(text, start))
        return None if is_other else stance_at(text, start - len(frame[0].lstrip()))
    is_own = _is_own(lead, rest)
    if is_own and fits(_IF_OWN):
        return stance_at(text, start - len(lead))
    if (ends or _OLD.match(rest)) and ties.OWNS_UP.search(text[end : end + 100].lower()):
        return Stance.UNSURE if _COUNTS.isdisjoint(lead.split()) else None
    if _GREETS.fullmatch(lead) and re.match(r"[,.]| from ", rest):
        return stance_at(text, start)
    if not lead and _opens_list(text, start, rest):
        return stance_at(text, start)
    old = _OLD.match(text, end)
    if old and (phrase := sightings.around(text, start, old.end(), is_noun=True)):
        is_noun = "s" not in old[0] or phrase.end > old.end()
        kind = Kind.ONE if is_noun else Kind.QUALITY
        if stance := ties.stance_of(text, Phrase(phrase.start, phrase.end, kind)):
            return stance
    if is_own and fits(_DOUBTFUL) and not re.search(r"\?$", sentence):
        return Stance.UNSURE if stance_at(text, start - len(lead)) is Stance.PRESENT else None
    return None


def _is_own(lead: str, rest: str) -> bool:
    """Whether a sentence is about the writer now. A diary leaves out "I": "Starting over at 52"."""
    sentence = f"{lead} {rest}"
    if others.ANOTHER.search(sentence) or _NOT_NOW.search(sentence) or _THING_AGES.search(lead):
        return False
    if not _COUNTS.isdisjoint(re.findall(r"[a-z]+", lead) + rest.split()[:3]):
        return False
    is_diary = _DIARY.match(lead)
    return bool(re.search(r"\b(?:i|im|me|my)\b", sentence) or (is_diary and "?" not in rest))


def _opens_list(text: str, start: int, rest: str) -> bool:
    """Reads "24, broke, bored", and not "24, 36, 48"."""
    old = _OLD.match(rest)
    rest = rest[old.end() :] if old else rest
    words = re.findall(r"[\w'-]+", rest)[:4]
    is_count = len(words) > 1 and words[1].endswith("s") and words[1] not in english.STOPS
    if not _LISTED.match(f"{rest} ") or (any(map(_NUMBER.fullmatch, words[:2])) and not is_count):
        return False
    # No one spells out a quantity to open a sentence like this: "Twenty-nine and clueless".
    is_personal = text[start].isalpha() or not _STATES.isdisjoint(words)
    return is_personal and not _follows_another(text, start)


def _follows_another(text: str, start: int) -> bool:
    return bool(others.ANOTHER.search(text[max(0, start - 100) : start].lower()))


def _of_decade(text: str, start: int, end: int) -> Stance | None:
    lead, rest = prose.before(text, start)[-100:].lower(), prose.after(text, end)[:100].lower()
    if frame := _OUR_DECADE.search(lead):
        return stance_at(text, start - len(frame[0]))
    if lead == "my " and re.match(r" (?:are|have been) ", rest):
        return Stance.UNSURE
    is_part = re.match(r"early|mid|late", text[start:end], re.I)
    is_opening = rest.startswith(" here") or (is_part and _opens_list(text, start, rest))
    return stance_at(text, start) if is_opening and not lead else None
