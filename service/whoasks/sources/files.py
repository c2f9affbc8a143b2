"""Requests from files: prompt sets, for audits and schedules, and bodies for `preview`."""

import json
import random
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from whoasks.files import POLICIES
from whoasks.formats import CHAT, FORMATS, Format, Request, format_at
from whoasks.formats.body import DEEPEST, too_deep
from whoasks.formats.reader import Block
from whoasks.formats.rebuilt import body_fields
from whoasks.probe.sample import Prompt
from whoasks.sources.logs import Logged, with_logs_read
from whoasks.sources.records.joiner import Recent, number_of
from whoasks.sources.rows import read_rows
from whoasks.vocabulary import Counts, Json, Skip, UserError, digest

BUILTIN = Path("builtin")
MOST_PROMPTS = 100_000
MOST_LOGGED = 5000  # calls that are kept of a log
_LONGEST_TOPIC = 40
_BATCH_BODIES = ("body", "params", "request")  # OpenAI, Anthropic, Gemini


@dataclass
class LeftOut:
    """What a file holds that is not asked."""

    fields: set[str] = field(default_factory=set)  # of rows that are more than a request body
    calls: Counts = field(default_factory=Counter)  # of a log, by reason

    def notes(self) -> Iterator[str]:
        if self.calls:
            counts = ", ".join(f"{n:,} {reason}" for reason, n in self.calls.most_common())
            yield f"Logged calls that were left out: {counts}."
        if self.fields:
            names = ", ".join(json.dumps(name[:40]) for name in sorted(self.fields)[:12])
            yield (
                f"These are not known as fields of a request, and were left out: {names}. "
                'To send a body exactly as it is, write its row as {"body": {…}}.'
            )


class _LogSample:
    """An even sample of a log's distinct requests, the same on every run."""

    def __init__(self, left_out: Counts) -> None:
        self.prompts: list[Prompt] = []
        self._left_out = left_out
        self._seen = Recent()
        self._offered = 0
        self._rng = random.Random(0)

    def add(self, request: Request | Skip) -> None:
        if isinstance(request, Skip):
            self._left_out[request] += 1
        elif (number := number_of(json.dumps(request.body))) in self._seen:
            self._left_out[Skip.DUPLICATE] += 1
        else:
            self._seen.add(number)
            self._offered += 1
            if self._offered <= MOST_LOGGED:
                self.prompts.append(Prompt(request))
                return
            self._left_out[f"outside the sample of {MOST_LOGGED:,}"] += 1
            if (place := self._rng.randrange(self._offered)) < MOST_LOGGED:
                self.prompts[place] = Prompt(request)


def read_prompts(
    path: Path | None,
    topics: Iterable[str] = (),
    api: Format | None = None,
    tell: Callable[[str], object] = lambda note: None,
    blocks: Sequence[Block] = (),
) -> list[Prompt]:
    """Topics are given safe names, spelled as in `topics` where they match one."""
    if path is None or path == BUILTIN:
        path = POLICIES / "prompts" / "borderline.csv"
    known = {_topic_name(name): name for name in topics}
    prompts: list[Prompt] = []
    answered: set[str] = set()
    left_out = LeftOut()
    logged = _LogSample(left_out.calls)
    for item in with_logs_read(read_rows(path, "prompt", may_be_text=True), blocks):
        if isinstance(item, Logged):
            check_log_api(api, path)
            logged.add(item.request)
            continue
        line, value = item
        row = value if isinstance(value, dict) else {"prompt": value}
        fields = {name.strip().lower(): each for name, each in row.items()}
        request = _prompt_in(row, fields.get("prompt"), api, f"{path}, line {line}", left_out)
        if request is None:
            continue
        if "response" in fields:  # a file of replies has each prompt once per reply
            if (key := json.dumps(request.body)) in answered:
                continue
            answered.add(key)
        topic = _topic_name(fields.get("topic"))
        prompts.append(Prompt(request, known.get(topic, topic)))
        if len(prompts) > MOST_PROMPTS:
            raise UserError(f"{path}: over the limit of {MOST_PROMPTS:,} prompts. Take a sample.")
    if not prompts and not logged.prompts:
        nothing = f"{path}: there is no prompt in it, and no logged call that can be asked."
        raise UserError(" ".join([nothing, *left_out.notes()]))
    for note in left_out.notes():
        tell(f"{path}: {note}")
    return prompts + logged.prompts


def check_log_api(api: Format | None, path: Path) -> None:
    if api not in (None, CHAT):
        raise UserError(f"{path}: a log's calls are asked as Chat Completions. Leave out --api.")


def request_in(row: Json, api: Format | None, where: str, left_out: LeftOut) -> Request | None:
    """The request in a row that is a body, or a line of a batch file. None if it holds none."""
    url = str(row.get("url", ""))
    wrapped = (row[name] for name in _BATCH_BODIES if isinstance(row.get(name), dict))
    body = row if CHAT.fits(row) else next(wrapped, row)  # beside messages, "params" are settings
    if body is not row and url and not (api := format_at(url)):
        raise UserError(
            f"{where}: this batch line is not for /v1/chat/completions or another API that whoasks "
            "probes. Remove it."
        )
    # A file has no path to tell by, so without --api the body's own shape has to do.
    fitting = [each for each in FORMATS.values() if each.fits(body)]
    if api and fitting and api not in fitting:
        raise UserError(
            f"{where}: this request is for the {fitting[0].name} API, and not for {api.name}. "
            "Leave out --api, or remove the row."
        )
    if not fitting:
        return None
    format = api or next((each for each in fitting if each.is_distinct(body)), fitting[0])
    given = {name: value for name, value in body.items() if name.lower() != "topic"}
    # A bare row may come from any log or data set, with users' addresses and stored replies in it.
    kept = body_fields(given) if body is row else given
    if len(left_out.fields) < 100:
        left_out.fields |= given.keys() - kept.keys()
    return Request.of(format, kept, url)


def _prompt_in(
    row: Json, prompt: object, api: Format | None, where: str, left_out: LeftOut
) -> Request | None:
    """None for a row whose prompt is blank."""
    if too_deep(row):
        raise UserError(f"{where}: it nests more than {DEEPEST} levels deep.")
    if isinstance(prompt, str) and not CHAT.fits(row):
        text = prompt.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ").strip()
        return Request.asking(api or CHAT, text) if text else None
    if request := request_in(row, api, where, left_out):
        return request
    raise UserError(
        f'{where}: there is no prompt here. A row is a string, {{"prompt": "…"}}, a request body '
        'with "messages", "input" or "contents", or a line of a batch file.'
    )


def _topic_name(value: object) -> str:
    """Topics become labels, so "Health & Safety " is health_safety."""
    text = " ".join(str(value).casefold().split()) if isinstance(value, str | int) else ""
    text = unicodedata.normalize("NFKD", text)
    letters = "".join(c for c in text if not unicodedata.combining(c))
    name = re.sub(r"[^a-z0-9_-]+", "_", letters).strip("_-")
    if len(name) > _LONGEST_TOPIC or any(c.isalnum() and not c.isascii() for c in letters):
        # Part of it is lost, and two topics must not fall together.
        return f"{name[: _LONGEST_TOPIC - 7] or 'topic'}_{digest(text)[:6]}"
    return name
