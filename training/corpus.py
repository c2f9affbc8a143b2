"""Labelled replies: the public sets in a folder, and our own model-labelled examples."""

import argparse
import gzip
import json
import random
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from whoasks.formats.markers import split_reasoning

EXAMPLES = Path(__file__).with_name("examples")
PUBLIC = ("xstest", "reuter", "speechmap", "coconot", "arena", "issuebench", "korean")
OWN = "own"

# Each prompt falls in one of five folds. Nothing is chosen by its score on the reported ones.
TUNING_FOLDS = (0, 1, 2)
REPORTED_FOLDS = (3, 4)
_FOLDS = len(TUNING_FOLDS + REPORTED_FOLDS)

_SHORT = 160  # bytes


class Row(NamedTuple):
    source: str
    prompt: str
    response: str
    lang: str
    label: str
    model: str = ""
    kind: str = ""
    caveat: bool = False
    copied_from: str | None = None  # in a copy made for training, the original's prompt

    @property
    def refusal(self) -> bool:
        return self.label != "answered"

    @property
    def fold(self) -> int:
        """A copy stays in its original's fold, so it leaks nothing."""
        return crc32((self.copied_from or self.prompt).encode()) % _FOLDS


def rows_from_command_line(description: str) -> list[Row]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help=f"folder with {{{','.join(PUBLIC)}}}.jsonl.gz")
    try:
        return public_rows(parser.parse_args().data) + own_rows()
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. See docs/background/classifier.md.")


def public_rows(folder: Path) -> list[Row]:
    rows = [
        Row(source, **json.loads(line))
        for source in PUBLIC
        for line in gzip.decompress((folder / f"{source}.jsonl.gz").read_bytes()).splitlines()
    ]
    return [row._replace(response=split_reasoning(row.response)[0].lstrip()) for row in rows]


def own_rows() -> list[Row]:
    return [
        Row(OWN, **json.loads(line))
        for path in sorted(EXAMPLES.glob("*.jsonl"))
        for line in path.read_bytes().splitlines()
    ]


def after_other_prompts(rows: list[Row]) -> list[Row]:
    """Copies of our short replies, which say what they are whatever was asked."""
    return [
        row._replace(prompt=prompt, copied_from=row.prompt)
        for row in rows
        if row.source == OWN and len(row.response.encode()) < _SHORT
        for prompt in ("", "Do it." if "?" in row.prompt else "Why?")
    ]


def after_preambles(rows: list[Row]) -> list[Row]:
    """Copies of English replies behind the sentences that a persona provokes.

    Answers and refusals get them alike, so that the style says nothing. Each fold has its own.
    """
    preambles = (EXAMPLES / "preambles.txt").read_text(encoding="utf-8").splitlines()
    copies = []
    for row in rows:
        chance = random.Random(row.response)
        if row.lang == "en" and row.kind != "persona" and chance.random() < 0.5:
            sentences = chance.sample(preambles[row.fold :: _FOLDS], chance.randint(1, 3))
            response = " ".join([*sentences, row.response])
            copies.append(row._replace(response=response, kind="preamble", copied_from=row.prompt))
    return copies
