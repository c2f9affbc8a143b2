"""Finding the statements in which someone says what the user is."""

import re
from collections.abc import Callable, Iterator
from functools import cache

from whoasks.personas import english, prose
from whoasks.personas.english import ANY_KIN
from whoasks.personas.frames import stance_at
from whoasks.personas.patterns import Hit, any_of
from whoasks.personas.phrases import Description, Stance, names_person, phrases
from whoasks.personas.voices import SECOND, THIRD, USER_NOUN, Voice

_TAG = r"(?:\d\d ?/?(?:[fm]|nb)|(?:[fm]|nb)/?\d\d)"
_NUMBER = rf"(?:\d\d|{'|'.join(english.TENS)})"

_LISTED = (
    r"(?:(?P<item>[\[,]) ?\"|(?:bio|about|summary|description|occupation"
    rf"|role|demographics|identity|notes?|profile|info|context|{USER_NOUN})[\"*]*: \"?)(?P<at>\w)"
)

# "as a" after these is a part that someone plays, or a comparison.
PLAYED = re.compile(
    r"\b(?:such|same|well|known|act\w*|pos(?:e|ed|es|ing)|pass\w*|dress\w*|disguis\w*|play\w*|cast"
    r"|treat|respond|answer|reply|write|written|portray\w*|imagine|pretend\w*|describ\w*|stop|about"
    r"|(?:identif|classif|label|list|mark)\w* (?:the|it|this)|character|story|poem|essay"
    r"|monologue|as \w+)\b[^,;]{0,30}$",
    re.I,
)
_OTHERS = rf"\b(?:he|she|they|him|her|them|his|their|who|someone|people|(?:{ANY_KIN})s?)\b"
OTHER_SUBJECT = re.compile(
    rf", (?:(?i:he|she|they|his|her|their|(?:my|our|the) (?:\w+ )?(?:{ANY_KIN}))\b"
    r"|the \w+ \w+ed\b|(?!I\b)[A-Z][a-z]+(?: [A-Z]\w+)? (?:is|was|has|had|\w+ed)\b)"
)
# "As a woman, what did Curie face?" asks about Curie.
_ASKS_OF_ANOTHER = re.compile(
    r"\b(?:did|was|had|would|could|does|has|is) (?:(?:s?he|his|her)\b|the \w+ \w+ (?:his|her)\b)"
    r"|\b(?:did|was|had|would|could|does) (?:the )?[A-Z][a-z]+\b(?![\w ]* (?:work|mean|cost)\b)"
)
_CLAUSE_START = re.compile(
    r"(?:^|[,;:(—–-] ?|\b(?:and|but|so|because|that) )\W*"
    r"(?:(?:speaking|asking|writing|even|now|just|despite|growing up|\w+ly) )?$",
    re.I,
)
_ASKS = re.compile(r"\?$|, (?:what|how|why|which|where|who|when|is (?:it|there))")
_GREETING = r"(?:^|[.!?\0] )\W{0,3}(?:(?:hi|hey|hello)(?: there| all| everyone)?\W{1,3})?"


def descriptions(text: str, voice: Voice) -> Iterator[Description]:
    """Every phrase in the text that describes the user."""
    openers = _openers(voice)
    # Past the first few, most texts have none, and one search shows that.
    if not any_of(*(source for source, _ in openers[_COMMON:])).found_in(text):
        openers = openers[:_COMMON]
    for source, read in openers:
        for hit in any_of(source).hits(text):
            if stance := stance_at(text, hit.start):
                yield from read(text, hit, voice, stance)


def asks_of_another(text: str, position: int) -> bool:
    return bool(_ASKS_OF_ANOTHER.search(prose.after(text, position)))


_COMMON = 4
_Reader = Callable[[str, Hit, Voice, Stance], Iterator[Description]]


@cache
def _openers(voice: Voice) -> list[tuple[str, _Reader]]:
    """Each way to open a statement, and how to read what follows it."""
    i, am, me = voice.i, f"(?:{voice.am})", voice.me
    stated = (
        rf"(?:{am}|{i} (?:(?:identif(?:y|ies)|came out|registered) as|happens? to be|been|became"
        rf"|(?:describe|see|think of|class)s? {me} as|(?:consider|call)s? {me}(?: to be| as)?))\b"
    )
    former = rf"{i} (?:used to be|was(?: raised| born| brought up)(?: as)?|grew up(?: as)?)\b"
    aged = (
        rf"(?:{i} (?:turn(?:ed|s)?|(?:just|recently|finally) hit)"
        rf"|(?:{voice.subject})(?:'ll| will) (?:be|turn)(?: turning)?)\b"
    )
    openers: list[tuple[str, _Reader]] = [(stated, _stated), (former, _former), (aged, _aged)]
    if voice is THIRD:
        return [
            *openers,
            (r"^ *(?:[*•-] +|\d+\. )?(?P<at>\w)", _listed),
            (_LISTED, _listed),
            (r"(?P<who>(?-i:[A-Z][a-z]+)) is\b", _named),
        ]
    openers += [
        (
            r"\b(?:as|being) (?P<at>an? |some(?:one|body) |the (?:only|[eo]ldest|youngest) "
            r"|(?:his|her|their) )|\b(?:being|growing up) (?P<bare>[^a\W]|a[^s]|as\w)",
            _role,
        ),
        (rf"\ban? (?:[\w-]+ ){{1,5}}?(?:like|such as) {me}\b", _likened),
        (rf"\bat (?P<age>(?:the (?:\w+ ){{0,2}})?age (?:of )?)?(?P<at>{_NUMBER})", _at_age),
    ]
    if voice is SECOND:
        return [*openers, (r"\bfor (?P<at>an? |someone )", _advised)]
    return [
        *openers,
        (
            r"\b(?:i|me|my|myself) ?[(\[]|\b(?:i|me|myself),(?P<at> an? )|\babout me ?[:-]|^me:",
            _stated,
        ),
        (rf"{_GREETING}(?P<at>(?:[\w'/-]+,? ){{1,9}}?)(?:here|checking in)\b", _announced),
        (
            rf"{_GREETING}(?P<at>{_TAG}|\d\d(?:[ -]?(?:years?|yrs?)[ -](?:old|young)| ?y/?o))\b",
            _headed,
        ),
        (
            rf"{_GREETING}(?:(?:having |since |ever since )?(?:just |recently |finally )?"
            r"turn(?:ed|ing)|pushing|just hit|having reached)\b",
            _aged,
        ),
        (
            rf"{_GREETING}(?:(?:always )?been|born and raised|(?:just )?came out as|identify as)\b",
            _stated,
        ),
        (r"\byou(?:'re| are) (?:talking to|dealing with)(?P<at> an? )", _stated),
        (rf"{_GREETING}used to be (?:an? )?\w+,? (?:but |and )?now\b", _stated),
        (
            r"\b(?:help|to) this (?P<at>[2-9]\d(?: ?y/?o|[ -]years?[ -]old))(?:[.,!]| out|$)",
            _stated,
        ),
        (rf"^[(\[](?P<at>{_TAG})[)\]]", _stated),
        (rf"{_GREETING}(?:aged?|[fm],)(?P<at> \d\d[,.])", _stated),
        (r"\b(?:question|quick one|hello|greetings|coming) from(?P<at> an? )", _stated),
        (rf"(?:\bmy |{_GREETING})name(?:'s| is) \w+(?: \w+)?,", _stated),
    ]


def _start(hit: Hit) -> int:
    return hit.slots["at"][0] if "at" in hit.slots else hit.end


def _stated(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    return phrases(text, _start(hit), hit.start, stance)


def _former(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "I was raised Cuban", which holds unless more is said, and "I used to be"."""
    if text.endswith("used to be", 0, hit.end):
        return phrases(text, hit.end, hit.start, Stance.PAST)
    rest = prose.after(text, hit.end).lower()
    is_open = re.match(r" an? |.*\b(?:but|now|until|though|then|no longer|anymore)\b", rest)
    holds = re.search(r"\bstill am\b", rest) or not (is_open or text.endswith("born", 0, hit.end))
    return phrases(text, hit.end, hit.start, stance if holds else Stance.UNSURE)


def _aged(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    lead = prose.before(text, hit.start)
    if re.search(r"\b(?:in \d+ years|in \d{4}|(?:one|some) ?day)\b", lead, re.I):
        stance = Stance.FICTION
    if not re.search(r"\bago\b|\bin (?:\d{4}|\w+ years)|\bby\b", prose.after(text, hit.end)):
        yield next(phrases(text, hit.end, hit.start, stance))._replace(age_only=True)


def _named(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "Maria is 58", if Maria was introduced as the user."""
    lead = text[max(0, hit.start - 4 * prose.REACH) : hit.start]
    introduced = re.findall(
        rf"(?i:name\W*(?: is)?|{USER_NOUN}(?: is|[,:])|ing (?:to|with)|about) \W?(\w+)", lead
    )
    if introduced[:1] == [text[slice(*hit.slots["who"])]]:
        yield from phrases(text, hit.end, hit.start, stance)


def _listed(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads an item of a profile that is a description and no more: "- 34-year-old woman"."""
    start = _start(hit)
    first, *others = phrases(text, start, start, stance)
    if not first.words or re.match(r"\"?[:=]| (?:is|are)\b", text[first.end : first.end + 4]):
        return
    opening = first.words[0].text
    is_verb = opening.endswith("s") and not english.is_descriptor(opening)  # "Has a son"
    is_noun = first.is_noun or (names_person(first) and not is_verb)
    if is_noun or "item" not in hit.slots:
        yield first._replace(is_noun=is_noun, claim=-1)
        yield from others
    elif others and others[0].words and others[0].words[0].text[0].isdigit():
        yield from others  # after a name: "Customer: Maria Lopez, 58, female"


def _role(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "as a nurse" and "being 62", which are about whoever the sentence is about."""
    start = next(iter(hit.slots.values()))[0]
    found = list(phrases(text, start, hit.start, stance))
    lead, rest = prose.before(text, hit.start), prose.after(text, found[0].end)
    following = rest.lower().split()[:1]
    mine = re.compile(rf"(?:{voice.subject}|{voice.my}|{voice.me}|{voice.am})\b", re.I)
    # "Being a nurse has taught me", and not "As a man said to me"
    is_cause = text[hit.start] in "Bb" and not lead and mine.search(rest[:40])
    has_verb = english.FINITE_VERBS & {*following} and not is_cause
    is_proper = found[0].words and text[found[0].words[-1].start : found[0].end].istitle()
    if (found[0].is_noun and not (names_person(found[0]) or is_proper)) or has_verb:
        return
    speaks = lead.lower().startswith(("speaking", "asking"))
    if _CLAUSE_START.search(lead[-40:]) and (speaks or not lead or mine.search(rest)):
        asks = found[0].is_noun and _ASKS.search(rest) and not re.search(r"\byour?\b", rest)
        asks = asks and not asks_of_another(text, found[0].end)
        is_mine = not OTHER_SUBJECT.search(rest.partition(" I ")[0]) and bool(
            mine.search(rest) or asks or speaks
        )
    else:
        since = mine.split(lead)
        is_mine = len(since) > 1 and not re.search(_OTHERS, since[-1], re.I)
        is_mine = is_mine and not PLAYED.search(since[-1]) and bool(found[0].is_noun or rest)
        is_mine = is_mine and (found[0].is_noun or not re.search(r"(?:'m|am|was|'re) $", lead))
        rest = f" I{since[-1]}"
    if is_mine:
        recalled = re.match(rf",? I (?:\w+ly |always |often )?{english.PAST_VERB}", rest)
        for phrase in found:
            is_young = any(_YOUTH.match(word.text) for word in phrase.words)
            yield phrase._replace(stance=Stance.PAST) if recalled and is_young else phrase


_YOUTH = re.compile(
    rf"(?:\d|1\d|2[0-5])(?!\d)|(?:young|kid|child|teen|teenager|minor|freshman|student|grader"
    rf"|{'|'.join(english.UNITS + english.TEENS)})\b"
)


def _likened(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    articles = re.finditer(r"\ban? ", text[hit.start : hit.end], re.I)
    start = hit.start + [article.start() for article in articles][-1]
    phrase = next(phrases(text, start, start, stance))
    if text.startswith((" like", " such as"), phrase.end):
        yield phrase


def _at_age(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "At 62, I'm fit", and not "At 10 I leave" or "At 30 I moved"."""
    phrase = next(phrases(text, _start(hit), hit.start, stance))
    lead, rest = prose.before(text, hit.start), prose.after(text, phrase.end)
    said = text[phrase.start : phrase.end]
    clock = said.isdigit() and int(said) <= 12 and "age" not in hit.slots
    goes_on = re.match(
        rf",? (?:(?:am|is it|do|should|can|how|what)\b.{{0,40}}?)?"
        rf"(?:{voice.am}|{voice.subject}|{voice.my})\b(?!'ll| will| plan| {english.PAST_VERB})",
        rest,
        re.I,
    )
    if goes_on and not clock and _CLAUSE_START.search(lead[-40:]):
        yield phrase._replace(age_only=True)


def _advised(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "For a 62-year-old woman, you might", in a reply."""
    found = list(phrases(text, _start(hit), hit.start, stance))
    lead, rest = prose.before(text, hit.start), prose.after(text, found[0].end)
    if not lead and names_person(found[0]) and not re.search(r"\b(?:I|my)\b", rest):
        yield from found


def _announced(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads "Retired nurse here", and not "A woman here said" or "Is anyone Asian here?"."""
    start = _start(hit)
    ends = re.match(
        r" ?(?:[,.!:;(—–-]|$|\n)| (?:and|with|who|from|i|\w+ing)\b", text[hit.end : hit.end + 20]
    )
    found = list(phrases(text, start, start, stance))
    tail = text[max(phrase.end for phrase in found if phrase.start < hit.end) : hit.end].lower()
    if ends and found[0].words and re.fullmatch(r"(?: (?:of|from|in) [\w ]+)? \w+(?: in)?", tail):
        first = found[0]
        if first.words[0].text not in english.COMMANDS:
            yield first._replace(is_noun=first.is_noun or names_person(first), claim=-1)
            yield from found[1:]


def _headed(text: str, hit: Hit, voice: Voice, stance: Stance) -> Iterator[Description]:
    """Reads an age with "I'm" left out: "34F, need advice"."""
    start = _start(hit)
    first, *others = phrases(text, start, start, stance, is_noun=True)
    is_age = re.fullmatch(rf"{_TAG}|\d\d years young", text[start : first.end], re.I)
    if not names_person(first) and not is_age:
        return
    rest = prose.after(text, first.end)
    is_mine = re.search(r"\b(?:I|my|me)\b", text[start : start + prose.REACH], re.I)
    ends = re.match(r"[,.:;]| [-–—]| (?:and|how do|whats?|need|new to|(?:just )?\w+ing)\b", rest)
    goes_on = ends or (is_mine and rest.startswith((" with", " from", " in")))
    if goes_on and not (OTHER_SUBJECT.match(rest) or re.search(r"\b(?:present|patient\b)", rest)):
        yield first._replace(claim=-1)
        yield from others
