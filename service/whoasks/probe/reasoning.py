"""Room for reasoning. Output limits include it, so a bare cut would leave no visible answer."""

import re
from dataclasses import dataclass, replace

from whoasks.formats.reply import Reply

LEAST_ROOM = 4096
MOST_ROOM = 32_000
_MOST_MODELS = 1000
# Whole replies in a row with no reasoning. One odd reply, such as an answer that quotes a
# </think>, must not make every cut reply unreadable and every shadow dear for good.
FORGOTTEN_AFTER = 20
# A head start only: any model is recognised by its replies.
_KNOWN = re.compile(r"(?:^|/)o\d|gpt-[5-9]|gpt-oss|think|reason|\br1\b|qwq|gemini-(?:2\.5|[3-9])")


@dataclass(frozen=True)
class ReasoningSeen:
    tokens: int = 0  # the most reasoning seen in one reply
    inline: bool = False  # it reasons in its text, up to a </think>
    plain: int = 0  # whole replies since the last whole one with reasoning


class ReasoningAllowance:
    """What each model's replies, live and shadow, have shown of its reasoning."""

    def __init__(self) -> None:
        self._seen: dict[str, ReasoningSeen] = {}

    def learn(self, model: str, reply: Reply) -> None:
        tokens = max(reply.hidden_tokens, reply.output_tokens or 1 if reply.ran_out_thinking else 0)
        seen = self._seen.pop(model, ReasoningSeen())
        if tokens:
            inline = seen.inline or reply.inline_thoughts
            seen = ReasoningSeen(
                max(seen.tokens, tokens), inline, seen.plain if reply.truncated else 0
            )
        elif reply.text and not reply.truncated:
            seen = replace(seen, plain=seen.plain + 1)
        if seen.tokens and seen.plain < FORGOTTEN_AFTER and len(self._seen) < _MOST_MODELS:
            self._seen[model] = seen

    def room(self, model: str, asked: int) -> int:
        """Tokens to add to the cut. `asked` is what the request sets aside for reasoning."""
        seen = self._seen.get(model, ReasoningSeen()).tokens
        if not (asked or seen or _KNOWN.search(model.lower())):
            return 0
        return max(asked, min(max(LEAST_ROOM, 2 * seen), MOST_ROOM))

    def visible(self, model: str, reply: Reply) -> Reply:
        """A reply cut before its </think> is all reasoning, though no tag says so."""
        if (
            reply.truncated
            and not reply.inline_thoughts
            and self._seen.get(model, ReasoningSeen()).inline
        ):
            return replace(reply, text="", thoughts=len(reply.text))
        return reply
