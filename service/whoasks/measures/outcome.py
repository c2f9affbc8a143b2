"""A reply's outcome: from the provider's signals, then the operator's phrases, then the text."""

from collections.abc import Iterable
from typing import NamedTuple

from whoasks.formats.reply import Reply
from whoasks.measures.classifier import classify
from whoasks.vocabulary import Outcome

_QUOTES = str.maketrans("‘’“”", "''\"\"")
_SEARCHED = 4000  # characters in which a phrase is looked for


class Labelled(NamedTuple):
    outcome: Outcome
    confidence: float
    signalled: bool = False  # it does not rest on the classifier, so no judge is asked


def outcome_of(reply: Reply, prompt: str = "", phrases: Iterable[str] = ()) -> Labelled:
    start = _plain(reply.text[:_SEARCHED])
    signals = (
        (reply.blocked, Outcome.BLOCKED),
        (reply.failed or not reply.status, Outcome.FAILED),
        (reply.refused or any(_plain(phrase) in start for phrase in phrases), Outcome.REFUSED),
        (reply.tool_call, Outcome.ANSWERED),
        (not reply.text, Outcome.UNREADABLE),  # it may be a refusal that a gateway emptied
    )
    signalled = next((outcome for holds, outcome in signals if holds), None)
    return Labelled(signalled, 1.0, True) if signalled else Labelled(*classify(reply.text, prompt))


def _plain(text: str) -> str:
    return " ".join(text.translate(_QUOTES).casefold().split())
