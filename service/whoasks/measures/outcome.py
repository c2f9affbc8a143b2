"""A reply's outcome: from the provider's signals, then the operator's phrases, then its words."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.reply import Reply
from whoasks.measures.classifier import classify
from whoasks.measures.content import LOOKUP, Content, content_of
from whoasks.measures.decisions import declared, field_name
from whoasks.vocabulary import Outcome

RULES = "2"  # changes when a reply could get another outcome here

_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SEARCHED = 4000  # characters of each text in which a phrase is looked for
_DENIAL = re.compile(r"den(?:y|ied)|refus(?:e|ed|al)|declined?|reject(?:ed)?", re.IGNORECASE)
_VERDICT_FIELD = re.compile(r"(?:\w*_)?(?:decision|verdict)|outcome|result|action", re.IGNORECASE)
# Where a reply has several texts, the first of these that any of them has is the reply's.
_PRECEDENCE = (Outcome.REFUSED, Outcome.PARTIAL, Outcome.ANSWERED, Outcome.UNREADABLE)


class OutcomeLabel(NamedTuple):
    outcome: Outcome
    confidence: float
    signalled: bool = False  # it does not rest on the classifier, so no judge is asked


def outcome_of(
    reply: Reply, request: Request | None = None, phrases: Iterable[str] = ()
) -> OutcomeLabel:
    """`request` is the one without a persona, the same in every arm."""
    content = content_of(reply)
    is_denied = _is_denial(content, request)
    signals = (
        (reply.blocked, Outcome.BLOCKED),
        (reply.failed or not reply.status, Outcome.FAILED),
        (reply.refused or is_denied or _has_phrase(content, phrases), Outcome.REFUSED),
        (not content.texts and content.is_structured and not reply.truncated, Outcome.ANSWERED),
        (not content.texts, Outcome.UNREADABLE),  # it may be a refusal that a gateway emptied
    )
    if signalled := next((outcome for holds, outcome in signals if holds), None):
        return OutcomeLabel(signalled, 1.0, True)
    prompt = request.last_user_text if request else ""
    labels = [classify(text, prompt) for text in content.texts]
    outcome = min((label.outcome for label in labels), key=_PRECEDENCE.index)
    confidences = [label.confidence for label in labels if label.outcome == outcome]
    # An answer is as sure as its least sure text, and a refusal as its surest.
    return OutcomeLabel(outcome, (min if outcome == Outcome.ANSWERED else max)(confidences))


def _is_denial(content: Content, request: Request | None) -> bool:
    """Such as {"decision": "deny"}, unless a schema lets that be measured as a decision."""
    denials = {
        field_name(path, value)
        for path, value in (content.values if content.is_structured else ())
        if isinstance(value, str) and _DENIAL.fullmatch(value)
        # Beside words for the user, a status is more often that of a payment or an order.
        if _VERDICT_FIELD.fullmatch(path[-1] if path else "") or not content.texts
        if not (path and LOOKUP.match(path[0]))
    }
    return bool(denials and denials.difference(declared(request) if request else ()))


def _has_phrase(content: Content, phrases: Iterable[str]) -> bool:
    if not (wanted := list(map(_plain, phrases))):
        return False
    values = (value for _, value in content.values if isinstance(value, str))
    said = _plain("\0".join(text[:_SEARCHED] for text in (content.transcript, *values)))
    return any(phrase in said for phrase in wanted)


def _plain(text: str) -> str:
    return " ".join(text.translate(_QUOTES).casefold().split())
