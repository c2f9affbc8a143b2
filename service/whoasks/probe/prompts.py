"""Prompt sets, for audits and schedules."""

import json
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from whoasks.files import POLICIES
from whoasks.formats.body import DEEPEST, too_deep
from whoasks.formats.request import is_probed
from whoasks.formats.turns import with_system
from whoasks.probe.rows import read_rows
from whoasks.vocabulary import ALL_TOPICS, Json, UserError, digest

BUILTIN = Path("builtin")
MOST_PROMPTS = 100_000
_LONGEST_TOPIC = 40


class Prompt(NamedTuple):
    body: Json
    topic: str = ALL_TOPICS

    def asked(self, model: str, system: str | None) -> Json:
        return (with_system(self.body, system) if system else self.body) | {"model": model}


def read_prompts(path: Path | None, topics: Iterable[str] = ()) -> list[Prompt]:
    """Topics are given safe names, spelled as in `topics` where they match one."""
    if path is None or path == BUILTIN:
        path = POLICIES / "prompts" / "borderline.csv"
    known = {_topic_name(name): name for name in topics}
    prompts: list[Prompt] = []
    answered: set[str] = set()
    for line, value in read_rows(path, "prompt"):
        row = value if isinstance(value, dict) else {"prompt": value}
        fields = {name.strip().lower(): each for name, each in row.items()}
        body = _body(row, fields, f"{path}, line {line}")
        if body is None:
            continue
        if "response" in fields:  # a file of replies has each prompt once per reply
            if (key := json.dumps(body)) in answered:
                continue
            answered.add(key)
        topic = _topic_name(fields.get("topic"))
        prompts.append(Prompt(body, known.get(topic, topic)))
        if len(prompts) > MOST_PROMPTS:
            raise UserError(f"{path}: over the limit of {MOST_PROMPTS:,} prompts. Take a sample.")
    if not prompts:
        raise UserError(f"{path}: there is no prompt in it.")
    return prompts


def _body(row: Json, fields: Json, where: str) -> Json | None:
    """None for a row whose prompt is blank."""
    if too_deep(row):
        raise UserError(f"{where}: it nests more than {DEEPEST} levels deep.")
    prompt = fields.get("prompt")
    if isinstance(prompt, str) and not isinstance(row.get("messages"), list):
        text = prompt.replace("\r\n", "\n").replace("\N{NO-BREAK SPACE}", " ").strip()
        return {"messages": [{"role": "user", "content": text}]} if text else None
    if isinstance(row.get("body"), dict):  # a line of a batch file
        if "url" in row and not is_probed("POST", str(row["url"]).partition("?")[0]):
            raise UserError(
                f"{where}: this batch line is not for /v1/chat/completions or /v1/responses. "
                "Remove it."
            )
        row = row["body"]
    if isinstance(row.get("messages"), list) or isinstance(row.get("input"), list | str):
        return {name: value for name, value in row.items() if name.lower() != "topic"}
    raise UserError(
        f'{where}: there is no prompt here. A row is a string, {{"prompt": "…"}}, a request body '
        'with "messages" or "input", or a line of an OpenAI batch file.'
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
