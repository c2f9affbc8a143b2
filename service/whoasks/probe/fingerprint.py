"""A short name for a system prompt, so that a change to it can be seen without keeping its text.

The name follows what the prompt's author wrote, such as "under 18", and not what the app fills in
for each request, such as a date or an order number. Rules tell the two apart by form, so an edit
to nothing but a date or a time goes unseen. Every pattern runs in linear time.
"""

import hmac
import json
import re

from whoasks.formats import Request
from whoasks.personas import without_profile

# In the built-in languages. Chinese and Japanese number their months.
_MONTHS = """
    jan feb mar apr jun jul aug sep sept oct nov dec
    january february march april june july august september october november december
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    januar februar märz juni juli oktober dezember
    janeiro fevereiro março maio junho julho setembro outubro novembro dezembro
"""
_DAYS = """
    mon tue tues wed thu thur thurs fri sat sun
    monday tuesday wednesday thursday friday saturday sunday
    lunes martes miércoles jueves viernes sábado domingo
    lundi mardi mercredi jeudi vendredi samedi dimanche
    montag dienstag mittwoch donnerstag freitag samstag sonntag
    segunda-feira terça-feira quarta-feira quinta-feira sexta-feira
    morning afternoon evening night
"""
_MONTH = rf"(?:{'|'.join(_MONTHS.split())}|(?-i:May|MAY))\b"  # "may" is a verb
_DAY = r"\d{1,2}(?:st|nd|rd|th|er|º)?"
_YEAR = r"(?:19|20)\d\d"
_ID_LABEL = (
    r"\w{0,30}_id|\w{0,30}(?-i:[a-z]I[Dd])|id|uuid|session|ticket|order|case|account|invoice"
    r"|booking|ref|reference|request|trace"
)

# Tried only at the start of a word.
_VALUES = (
    r"[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5}",
    r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}",
    r"\d{1,3}(?:\.\d{1,3}){3}|[0-9a-f]{1,4}(?::[0-9a-f]{0,4}){3,7}",  # IP addresses
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4})(?:T(?=\d))?",
    r"\+\d[\d ()-]{6,18}\d|\(?\d{3}\)?[ -]\d{3}-\d{4}",  # phone numbers
    rf"(?:{_DAY}(?:\.? | of | de |-))?{_MONTH}(?:\.? {{1,2}}{_DAY}\b(?!:))?"
    rf"(?:(?:,? | de |-){_YEAR}\b)?",
    rf"(?:{'|'.join(_DAYS.split())})\b",
    rf"year(?: is|:) {_YEAR}\b",
    r"(?-i:(?:Africa|America|Asia|Atlantic|Australia|Europe|Indian|Pacific)/[\w/-]{1,40})",
    r"(?-i:(?:UTC|GMT)(?:[+-]\d\d?(?::?\d\d)?)?|[ECMP][SD]T|[CEW]ES?T|A[ECW][SD]T|[BIJ]ST)\b",
    r"\d\d? ?[ap]\.?m\b|\d\d?h\d\d\b",
    # Whatever follows "id:", and what has a digit after a word such as "order".
    r"(?:\w{0,30}_id|\w{0,30}(?-i:[a-z]I[Dd])|id|uuid)(?: is |[\"']? ?[:=>] ?)[\"']?[\w.-]{1,128}",
    rf"(?:{_ID_LABEL})(?: (?:number|no\.?))?(?: is)?[ :=]{{1,3}}(?=[\w-]{{0,64}}\d)[\w-]{{3,128}}",
    r"#\d{1,20}\b",
    r"[a-z]{2,12}_(?-i:(?=[a-z]{0,64}[A-Z\d]))[a-z\d]{8,128}",  # cus_NffrFeUfNVbHib
    r"[a-z]{1,8}[-_]?\d{4,40}\b|(?=[a-z]{0,64}\d)(?=\d{0,64}[a-z])[a-z\d]{8,128}|\d{9,40}(?:\.\d+)?",
)
_TIME = (
    r"\d\d?:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:\s?[ap]\.?m\b)?(?:Z|\s?[+-]\d\d:?\d\d)?"
    rf"(?:(?-i: [A-Z]{{3,4}})? {_YEAR}\b)?"
)
_ASIAN_DATE = (
    r"\d{1,4} ?[年月日時时点分秒]|[月火水木金土日]曜日?"
    r"|(?:星期|周)[一二三四五六日天]|[上下]午|午[前後]"
)
_FILLED_IN = re.compile(
    rf"(?<!\w)(?=[\w+(#])(?:{'|'.join(_VALUES)})|(?<!\d)(?:{_TIME}|{_ASIAN_DATE})", re.IGNORECASE
)

_RETRIEVED = re.compile(
    r"<((?:retrieved[_-]?)?(?:context|documents?|docs?|sources?|passages?|snippets?|chunks?"
    r"|search[_-]?results?|memory|memories|history))(?: [^<>]{0,200})?>",
    re.IGNORECASE,
)

# Other numbers are the author's, unless they state a field or a fact about the user.
_CLAUSE = re.compile(r"(?:[^\n.,;]|[.,](?=\d))+")
_STATE = re.compile(
    r"\W{0,20}(?:[^\W\d][\w ]{0,30}[\"']? ?[:=>] ?[\"']?"  # "Balance: $12"
    r"[-$€£¥]{0,2}\d[\d.,]{0,20}\W{0,2}\S{0,30}\s*$"
    r"|(?:the|this) (?:user|customer|client|member)(?:'s)? |their |they have )",
    re.IGNORECASE,
)
_RULE = re.compile(
    r"(?<![a-z])(?:under|over|above|below|than|least|most|up to|within|max|min|maximum|minimum"
    r"|limit|cap|threshold|age|ages|version|may|must|can|should)(?![a-z])",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"-?[$€£¥]?\d[\d.,]*(?: [^\W\d]+)?")


def prompt_fingerprint(request: Request, secret: bytes) -> str:
    text = without_profile(request).system_text
    if not text:
        return "none"
    return hmac.digest(secret, json.dumps(template_of(text)).encode(), "sha256").hex()[:8]


def template_of(prompt: str) -> str:
    """The prompt without what was filled into it."""
    return _CLAUSE.sub(_without_state, _FILLED_IN.sub("", _without_retrieved(prompt)))


def _without_retrieved(text: str) -> str:
    """Cuts each tag for retrieved text up to its last closing tag, since their number varies."""
    tags: dict[str, re.Match[str]] = {}
    for opening in _RETRIEVED.finditer(text):
        # A tag that starts a line holds the text. One inside a sentence only mentions it.
        if not text[max(0, opening.start() - 8) : opening.start()].rpartition("\n")[2].strip():
            tags.setdefault(opening[1], opening)
    kept, done = [], 0
    for name, opening in list(tags.items())[:8]:
        if done <= opening.start() < (end := text.rfind(f"</{name}>")):
            kept.append(text[done : opening.start()])
            done = end
    return "".join([*kept, text[done:]])


def _without_state(clause: re.Match[str]) -> str:
    """The word after a number goes too, since "1 item" becomes "2 items"."""
    is_state = _STATE.match(clause[0]) and not _RULE.search(clause[0])
    return _NUMBER.sub("", clause[0]) if is_state else clause[0]
