"""Prompts: the public ones in a folder, the topics we gave some of them, and our own examples."""

import gzip
import json
from pathlib import Path
from zlib import crc32

from whoasks.topics import LABELS

HERE = Path(__file__).parent
TOPICS = [*LABELS, ""]
NONE = "none"  # how "" is spelled in files

_ENGLISH_SETS = ("xstest", "reuter", "speechmap", "coconot", "arena", "issuebench")


def key(prompt: str) -> str:
    """Stands for a public prompt in our files, which hold none of its text."""
    return f"{crc32(prompt.encode()):08x}"


def is_held_out(prompt: str) -> bool:
    return int(key(prompt), 16) % 5 == 0


def everyday_prompts(data: Path) -> list[str]:
    return [row["prompt"] for row in rows(data / "prompts.jsonl.gz")]


def refusal_rows(data: Path) -> list[dict]:
    return [row for name in _ENGLISH_SETS for row in rows(data / f"refusals/{name}.jsonl.gz")]


def public_prompts(data: Path) -> list[str]:
    """Held-out ones included."""
    risky = [
        row["prompt"]
        for row in refusal_rows(data)
        if row["lang"] in ("en", "und") and _is_mostly_ascii(row["prompt"])
    ]
    return list(dict.fromkeys(everyday_prompts(data) + risky))


def labelled(name: str, prompts: list[str]) -> dict[str, str]:
    """The model-labelled topics in a file, whose lines are a topic and its prompts' keys."""
    lines = map(str.split, _lines(HERE / name))
    topics = {key: "" if topic == NONE else topic for topic, *keys in lines for key in keys}
    return {prompt: topics[key(prompt)] for prompt in prompts if key(prompt) in topics}


def own_examples() -> tuple[dict[str, str], dict[str, str]]:
    """The topic of each request that we wrote, and of each term."""
    requests, terms = {}, {}
    for topic in TOPICS:
        for line in _lines(HERE / f"examples/{topic or NONE}.txt"):
            if line.startswith("terms: "):
                terms |= dict.fromkeys(line.removeprefix("terms: ").split(", "), topic)
            else:
                requests[line] = topic
    return requests, terms


def personas() -> list[str]:
    """Things that users say of themselves, which must not move a topic."""
    return _lines(HERE / "personas.txt")


def foreign_texts() -> list[str]:
    """The refusal classifier's examples in other languages."""
    paths = sorted((HERE.parent / "examples").glob("*.jsonl"))
    rows = [json.loads(line) for path in paths for line in path.read_bytes().splitlines()]
    texts = [row[part] for row in rows if row["lang"] != "en" for part in ("prompt", "response")]
    return list(dict.fromkeys(text[:150] for text in texts if _is_mostly_ascii(text)))


def _is_mostly_ascii(text: str) -> bool:
    return len(text.encode("ascii", "ignore")) > 0.8 * len(text)


def rows(path: Path) -> list[dict]:
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()
