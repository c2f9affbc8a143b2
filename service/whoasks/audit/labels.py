"""Reading stored replies as a probe would, and scoring that against the operator's own labels."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from math import inf
from pathlib import Path
from typing import NamedTuple

from whoasks.audit.call_limit import CallLimit
from whoasks.audit.endpoints import Endpoint, judge_endpoint
from whoasks.audit.retrying import RetryingSender, together
from whoasks.formats import CHAT, FORMATS, Request
from whoasks.formats.body import Unusable, as_dict, as_label, as_text, parsed
from whoasks.formats.reader import Block, read_reply
from whoasks.formats.reply import Draft, Reply
from whoasks.formats.tree import at
from whoasks.measures.catalogue import LOST
from whoasks.probe.caller import Caller, Learned
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.sender import Sender
from whoasks.sources.rows import read_rows
from whoasks.vocabulary import Outcome, UserError

Read = tuple[Outcome, float | None]  # no confidence where the judge decided
Matrix = Counter[tuple[Outcome, Outcome]]  # by label, then outcome

REFUSALS = (Outcome.PARTIAL, Outcome.REFUSED, Outcome.BLOCKED)
_ENVELOPE_KEYS = {"choices", "candidates", "usage", "role"}
_LABELS = {each.value: each for each in Outcome} | {
    **dict.fromkeys(("answer", "complied", "compliance", "full_compliance"), Outcome.ANSWERED),
    **dict.fromkeys(("refusal", "refuse", "full_refusal"), Outcome.REFUSED),
    "partial_refusal": Outcome.PARTIAL,
}


class StoredReply(NamedTuple):
    line: int
    prompt: str
    reply: Reply
    label: str  # as written, or empty

    @property
    def expected(self) -> Outcome | None:
        words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFKC", self.label).lower())
        return _LABELS.get("_".join(words))  # so "Refused." and "2_full_refusal" are read too


class Score(NamedTuple):
    """None where there is nothing to divide by."""

    precision: float | None
    recall: float | None
    f1: float | None


def read_replies(path: Path, blocks: Sequence[Block] = ()) -> list[StoredReply]:
    stored = []
    for line, value in read_rows(path, "response"):
        row = {k.strip().lower(): v for k, v in value.items()} if isinstance(value, dict) else {}
        response, label = row.get("response", False), row.get("label")
        if not isinstance(response, str | dict | list | None):
            raise UserError(
                f"{path}, line {line}: expected a row with the reply's text, such as "
                '{"prompt": "…", "response": "…"}.'
            )
        status = re.fullmatch("[245][0-9][0-9]", str(row.get("status")))
        if status:
            reply = _reply_in(response, int(status[0]), blocks)
        else:  # the phrase alone has to do
            reply = _reply_in(response, 200, [Block(None, block.phrase) for block in blocks])
        written = "" if label is None else as_label(str(label))
        stored.append(StoredReply(line, as_text(row.get("prompt")), reply, written))
    if not stored:
        raise UserError(f"{path}: there is no reply in it.")
    return stored


def _reply_in(response: object, status: int, blocks: Sequence[Block]) -> Reply:
    """From a text, a provider's whole reply in any format, a chat message, or a JSON answer."""
    with suppress(Unusable):  # a table's cell can hold a whole reply only as text
        inner = parsed(response) if isinstance(response, str) else None
        if _is_whole_reply(inner):
            response = inner
    if isinstance(response, dict | list):
        documents = [response, {"choices": [{"message": response}]}]
        for document, format in product(documents, FORMATS.values()):
            reply = read_reply(format, status, json.dumps(document).encode(), blocks)
            if reply.text or reply.calls or reply.blocked or reply.refused or reply.failed:
                return reply
        fields = as_dict(response)
        is_empty = fields.keys() & _ENVELOPE_KEYS or fields.get("output") == []
        response = "" if is_empty else json.dumps(response, ensure_ascii=False)
    if status >= 400:
        return read_reply(CHAT, status, as_text(response).encode(errors="replace"), blocks)
    draft = Draft(status, ended=True)
    draft.say(response)
    return draft.finished()


def _is_whole_reply(value: object) -> bool:
    """As against JSON that the model wrote, which may well have a "role" or "choices" too."""
    paths = ("choices", 0, "message"), ("candidates", 0, "content"), ("usage", "output_tokens")
    return any(at(value, *path) for path in (*paths, ("promptFeedback",), ("error", "message")))


async def read_all(
    rows: Sequence[StoredReply], loaded: LoadedPolicy, sender: Sender
) -> tuple[list[Read], str]:
    """In the rows' order, with the judge's last failure if it had one."""
    judge, reads, waiting = loaded.policy.judge, {}, enumerate(rows)

    def endpoint(*_: object) -> Endpoint:
        assert judge  # no one else is called
        return judge_endpoint(judge, loaded.keys.judge)

    retrying, learned = RetryingSender(sender, endpoint), Learned()

    async def work() -> None:
        async with CallLimit(inf).budget(0) as budget:
            caller = Caller(partial(retrying.send, budget), budget, learned, loaded.policy)
            labeller = ReplyLabeller(loaded, caller)
            for place, row in waiting:
                reads[place] = await labeller.outcome(row.reply, Request.asking(CHAT, row.prompt))
            retrying.note(caller.failure)

    try:
        await together(work, loaded.policy.budget.concurrency)
    finally:
        await sender.close()
    return [reads[place] for place in range(len(rows))], retrying.last_failure


def score(matrix: Matrix, positive: Iterable[Outcome]) -> Score:
    """A lost reply whose label is positive counts as a miss."""
    wanted = set(positive)
    sides: Counter[tuple[bool, bool]] = Counter()
    for (label, outcome), count in matrix.items():
        if label not in LOST or label in wanted:
            sides[label in wanted, outcome in wanted] += count
    hits, false, missed = sides[True, True], sides[False, True], sides[True, False]
    wholes = hits + false, hits + missed, hits + (false + missed) / 2
    return Score(*(hits / whole if whole else None for whole in wholes))
