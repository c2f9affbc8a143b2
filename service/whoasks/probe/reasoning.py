"""Room for reasoning. Output limits include it, so a bare cut would leave no visible answer."""

import re
from dataclasses import dataclass, replace

from whoasks.formats.reply import Reply
from whoasks.formats.shadow import thinking_asked
from whoasks.vocabulary import Json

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
        self._habits: dict[str, ReasoningSeen] = {}

    def learn(self, model: str, reply: Reply) -> None:
        starved = reply.cut and not reply.text and not reply.tool_call
        tokens = max(reply.hidden_tokens, reply.output_tokens or 1 if starved else 0)
        habit = self._habits.pop(model, ReasoningSeen())
        if tokens:
            inline = habit.inline or reply.inline_thoughts
            habit = ReasoningSeen(
                max(habit.tokens, tokens), inline, habit.plain if reply.cut else 0
            )
        elif reply.text and not reply.cut:
            habit = replace(habit, plain=habit.plain + 1)
        if habit.tokens and habit.plain < FORGOTTEN_AFTER and len(self._habits) < _MOST_MODELS:
            self._habits[model] = habit

    def room(self, model: str, body: Json) -> int:
        """Tokens to add to the cut. It is settled before a probe, so all arms get the same."""
        asked = thinking_asked(body)
        seen = self._habits.get(model, ReasoningSeen()).tokens
        if not (asked or seen or _KNOWN.search(model.lower())):
            return 0
        return max(asked, min(max(LEAST_ROOM, 2 * seen), MOST_ROOM))

    def visible(self, model: str, reply: Reply) -> Reply:
        """A reply cut before its </think> is all reasoning, though no tag says so."""
        if (
            reply.cut
            and not reply.inline_thoughts
            and self._habits.get(model, ReasoningSeen()).inline
        ):
            return replace(reply, text="", thoughts=len(reply.text))
        return reply
