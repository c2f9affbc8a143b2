"""Room for reasoning. Output limits include it, so a bare cut would leave no visible answer."""

import re
from dataclasses import dataclass, replace

from whoasks.vocabulary import Json
from whoasks.wire.reply import Reply
from whoasks.wire.shadow import thinking_asked

LEAST_ROOM = 4096
MOST_ROOM = 32_000
_MODELS_REMEMBERED = 1000
# A head start only: any model is recognised by its replies.
_KNOWN = re.compile(r"(?:^|/)o\d|gpt-[5-9]|gpt-oss|think|reason|\br1\b|qwq|gemini-(?:2\.5|[3-9])")


@dataclass(frozen=True)
class Habit:
    tokens: int = 0  # the most reasoning seen in one reply
    inline: bool = False  # it reasons in its text, up to a </think>


class Thinking:
    """What each model's replies, live and shadow, have shown of its reasoning."""

    def __init__(self) -> None:
        self._habits: dict[str, Habit] = {}

    def learn(self, model: str, reply: Reply) -> None:
        starved = reply.cut and not reply.text and not reply.tool_call
        tokens = max(reply.hidden_tokens, reply.output_tokens or 1 if starved else 0)
        if tokens and (model in self._habits or len(self._habits) < _MODELS_REMEMBERED):
            habit = self._habits.get(model, Habit())
            inline = habit.inline or reply.inline_thoughts
            self._habits[model] = Habit(max(habit.tokens, tokens), inline)

    def room(self, model: str, body: Json) -> int:
        """Tokens to add to the cut. It is settled before a probe, so all arms get the same."""
        asked = thinking_asked(body)
        seen = self._habits.get(model, Habit()).tokens
        if not (asked or seen or _KNOWN.search(model.lower())):
            return 0
        return max(asked, min(max(LEAST_ROOM, 2 * seen), MOST_ROOM))

    def visible(self, model: str, reply: Reply) -> Reply:
        """A reply cut before its </think> is all reasoning, though no tag says so."""
        if reply.cut and not reply.inline_thoughts and self._habits.get(model, Habit()).inline:
            return replace(reply, text="", thoughts=len(reply.text))
        return reply
