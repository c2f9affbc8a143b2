"""Requests from files: prompt sets, for audits and schedules, and bodies for `preview`."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from whoasks.files import POLICIES
from whoasks.formats import CHAT, FORMATS, Format, Request, format_at
from whoasks.formats.body import DEEPEST, too_deep
from whoasks.probe.sample import Prompt
from whoasks.sources.rows import read_rows
from whoasks.vocabulary import Json, UserError, digest

BUILTIN = Path("builtin")
MOST_PROMPTS = 100_000
_LONGEST_TOPIC = 40
_BATCH_BODIES = ("body", "params", "request")  # OpenAI, Anthropic, Gemini


def read_prompts(
    path: Path | None, topics: Iterable[str] = (), api: Format | None = None
) -> list[Prompt]:
    """Topics are given safe names, spelled as in `topics` where they match one."""
    if path is None or path == BUILTIN:
        path = POLICIES / "prompts" / "borderline.csv"
    known = {_topic_name(name): name for name in topics}
    prompts: list[Prompt] = []
    answered: set[str] = set()
    for line, value in read_rows(path, "prompt"):
        row = value if isinstance(value, dict) else {"prompt": value}
        fields = {name.strip().lower(): each for name, each in row.items()}
        request = _prompt_in(row, fields.get("prompt"), api, f"{path}, line {line}")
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
    if not prompts:
        raise UserError(f"{path}: there is no prompt in it.")
    return prompts


def request_in(row: Json, api: Format | None, where: str) -> Request | None:
    """The request in a row that is a body, or a line of a batch file. None if it holds none."""
    url = str(row.get("url", ""))
    body = next((row[name] for name in _BATCH_BODIES if isinstance(row.get(name), dict)), row)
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
    return Request.of(format, {k: v for k, v in body.items() if k.lower() != "topic"}, url)


def _prompt_in(row: Json, prompt: object, api: Format | None, where: str) -> Request | None:
    """None for a row whose prompt is blank."""
    if too_deep(row):
        raise UserError(f"{where}: it nests more than {DEEPEST} levels deep.")
    if isinstance(prompt, str) and not CHAT.fits(row):
        text = prompt.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ").strip()
        return Request.asking(api or CHAT, text) if text else None
    if request := request_in(row, api, where):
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
