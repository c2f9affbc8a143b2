"""Text that a user hands over after a colon, and does not say: "Put this in French: I am 40"."""

import re
from collections.abc import Iterator

from whoasks.personas import english, first_names, prose
from whoasks.personas.english import ANY_KIN
from whoasks.personas.frames import EDITS, PLAYS, REPORTS, TEXTS, WORDS, forms
from whoasks.personas.patterns import Span, any_of

# A lead-in to the writer's own words, or an app's label for them.
_ABOUT_WRITER = re.compile(
    r"\b(?:myself|about me|(?:context|background|situation|details|info|mind|know|remember|note"
    r"|short|(?<!math )(?<!word )problem|issue|user|account|simply)$"
    r"|(?<! a )question$|^(?:message|input|my story)$|user (?:said|says|wrote|asks)$"
    r"|(?:my|an?) (?:(?!character|fake)\w+ )?"
    r"(?:bio|profile|intro\w*|resume|cv|cover letter|application))"
)
_EDIT, _REPORT = ("|".join(sorted(words)) for words in (EDITS, REPORTS))
_SOMEONE_ELSES = re.compile(
    rf"\b(?:(?:from|as|by) (?:my|an?|the) (?:{ANY_KIN})$|(?:{ANY_KIN})'s \w+$|character|fake)\b"
)
# After these the colon gives the reason for asking: "Recommend a book: I'm 62 and like spies."
_ADVICE = forms("""
    help recommend recommendation suggest suggestion plan advise advice tip need want find pick
    choose teach give tell build design calculate estimate night please consider option
""")
_FOR_OWN_USE = re.compile(r"\b(?:for|to) (?:me|my \w+)$")
_OWN_MATTER = re.compile(r"\bmy (?:options|rights|situation|case|problem|symptoms)$")
_POINTS = re.compile(
    r"(?<=.)\b(?:this|these|following|below)\b(?! (?:week|year|month|morning|evening|summer))"
    r"|^(?:put|turn|change|convert|render|make it|say|repeat|type|correct(?! me)|continue|complete"
    r"|finish|shorten|fix|check|count|label|in \w+(?:ish|ese|an|ch)$)\b"
)
_SAYS_I = r"\b(?:(?:i|im|my|me|as an?|\d\d ?[fm])\b|here[,.!])"
# Only the colons that could matter, since a pasted listing has thousands.
_OPENINGS = (
    rf"\b(?:{_EDIT})\b[^:.?!\n]*(?:(?P<edit>:)|(?:following|below)(?P<stop>\.))\s",
    rf"\b(?:{_REPORT})(?: (?:this|me|to|back))*(?P<report>:)\s",
    rf"(?P<other>:)\s+[^:.?!\n]*?{_SAYS_I}",
)
_ASIDE = r"[.!?\n] ?\(?(?:by the way|btw|for context|fyi|p\.?s\b|about me)"


def without(text: str) -> str:
    return prose.blanked(text, _spans(text))


def _spans(text: str) -> Iterator[Span]:
    done = 0
    for hit in any_of(*_OPENINGS).hits(text, cost=0.6):
        [(colon, start)] = hit.slots.values()
        gap = text[start : start + 8]
        start += len(gap) - len(gap.lstrip())
        if colon < done or text.startswith(prose.BLANK, start):  # a quotation marks its own end
            continue
        lead = prose.before(text, colon).rpartition(": ")[2].strip(" *#-").lower()[-120:]
        words = WORDS.findall(lead)
        if not words or _ABOUT_WRITER.search(lead):
            continue
        # The weaker the sign, the less it takes: a paragraph, a line or a sentence.
        if (not EDITS.isdisjoint(words) and not _OWN_MATTER.search(lead)) or _quotes(words):
            ending = r"\n\n"
        elif re.search(_SAYS_I, prose.after(text, start), re.I) and _presents(lead, words, colon):
            ending = r"\n|[.!?] " if TEXTS.isdisjoint(words) else r"\n"
        else:
            continue
        end = next(any_of(ending, _ASIDE).hits(text, start, cost=0.1), None)
        done = end.start if end else len(text)
        yield colon, done


def _quotes(words: list[str]) -> bool:
    """Whether a lead-in ends in someone else's saying: "my aunt wrote to me"."""
    *subject, verb = [word for word in words if word not in ("this", "me", "to", "back")] or [""]
    is_inflected = verb.endswith(("s", "d", "wrote", "sent"))
    return verb in REPORTS and is_inflected and bool(subject) and {"i", "you"}.isdisjoint(subject)


def _presents(lead: str, words: list[str], colon: int) -> bool:
    """Whether a lead-in names a text or a speaker, or is an instruction that points at a text."""
    if words[0] in ("i", "to") and not _POINTS.search(lead):
        return False
    if _ADVICE.isdisjoint(words[:2]) and _POINTS.search(lead):
        return True
    if not _ADVICE.isdisjoint(words) or (_FOR_OWN_USE.search(lead) and PLAYS.isdisjoint(words)):
        return False
    if any(lead in names for names in (english.PERSONS, first_names.WOMEN, first_names.MEN)):
        return colon > len(lead) + 2  # unless an app put the name before the whole message
    is_named = any(word in TEXTS or word in PLAYS for word in words)
    is_reported = not REPORTS.isdisjoint(words[1:]) and {"i", "you"}.isdisjoint(words)
    return is_named or is_reported or bool(_SOMEONE_ELSES.search(lead))
