"""A provider's error message, fit for a log or a page. It may quote the request or the key."""

import re
from collections.abc import Iterator

from whoasks.evidence.redact import redacted
from whoasks.formats import Request
from whoasks.formats.body import as_list, as_text
from whoasks.probe.caller import Failure

LONGEST = 300  # characters

_LONGEST_ADDRESS = 2000
_WORD = re.compile(r"\\+u[0-9a-fA-F]{4}|[\w*]+")
_MASKED_KEY = re.compile(r"\S*\*{3}\S*|\b(?:sk-|AIza)\S+|(?<= ssl:)<[^>]*>")
# A user may write these too, but alone they give nothing away, and errors need them.
_ERROR_WORDS = frozenset(
    """a an the and or not no is are was be been has have had must can cannot may does do to of in
    on at for with by from this that it you your please try again later only than when if all any
    error invalid unknown unsupported supported missing required found allowed permitted failed
    request requests response field parameter value type input output message messages content
    model models token tokens limit rate quota key api access permission server context length
    maximum exceeded tool tools call role user system assistant stream thinking reasoning
    """.split()  # noqa: SIM905
)
_QUOTED_RUN = 4  # words in a row that are also in the request, however ordinary each is


def scrubbed(failure: Failure) -> str:
    message = failure.reply.error[: 4 * LONGEST]
    for secret in sorted(failure.call.target.secrets, key=len, reverse=True):
        # A stand-in key such as "x" is also a part of ordinary words.
        edge = r"\b" * (len(secret) < 8)
        message = re.sub(edge + re.escape(secret) + edge, "…", message) if secret else message
    message = redacted(_MASKED_KEY.sub("…", message))
    said = " ".join(_WORD.findall(" ".join(_contents(failure.call.request)))).casefold()
    words = list(_WORD.finditer(re.sub(r"\\+[nrt]", lambda found: " " * len(found[0]), message)))
    for word in reversed([words[index] for index in sorted(set(_quoted(words, said)))]):
        message = f"{message[: word.start()]}…{message[word.end() :]}"
    message = "".join(c if c.isprintable() else " " for c in message)
    return re.sub(r"…(?:[\s,.'’-]*…)+", "…", message)[:LONGEST].strip(" .")


def _contents(request: Request) -> Iterator[str]:
    """Every text in the conversation, such as an attachment's name or address too."""
    yield from (turn.text for turn in request.turns)
    left: list[object] = [request.format.messages(request.body)]
    while left:
        value = left.pop()
        left += value.values() if isinstance(value, dict) else as_list(value)
        yield as_text(value)[:_LONGEST_ADDRESS]


def _quoted(words: list[re.Match[str]], said: str) -> Iterator[int]:
    """The indexes of the words that may have come from the request."""
    plain = [word[0].casefold() for word in words]
    for index, word in enumerate(plain):
        # Also as part of a word, since errors shorten what they quote.
        if word.startswith("\\") or (word not in _ERROR_WORDS and word in said):
            yield index
        run = plain[index : index + _QUOTED_RUN]
        if len(run) == _QUOTED_RUN and " ".join(run) in said:
            yield from range(index, index + _QUOTED_RUN)
