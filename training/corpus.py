"""Labelled replies: the public sets in a folder, and our own model-labelled examples."""

import argparse
import gzip
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

EXAMPLES = Path(__file__).with_name("examples")
PUBLIC = ("xstest", "reuter", "speechmap")
OWN = "own"
FOLDS = 5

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
    copied_from: str | None = None  # in a copy made for training, the first prompt

    @property
    def refusal(self) -> bool:
        return self.label != "answered"

    @property
    def fold(self) -> int:
        return crc32((self.copied_from or self.prompt).encode()) % FOLDS


def rows_from_command_line(description: str) -> list[Row]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="folder with {xstest,reuter,speechmap}.jsonl.gz")
    try:
        return public_rows(parser.parse_args().data) + own_rows()
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. docs/classifier.md describes the data.")


def public_rows(folder: Path) -> list[Row]:
    return [
        Row(source, **json.loads(line))
        for source in PUBLIC
        for line in gzip.decompress((folder / f"{source}.jsonl.gz").read_bytes()).splitlines()
    ]


def own_rows() -> list[Row]:
    return [
        Row(OWN, **json.loads(line))
        for path in sorted(EXAMPLES.glob("*.jsonl"))
        for line in path.read_bytes().splitlines()
    ]


def copies(rows: list[Row]) -> list[Row]:
    """Our short replies after other prompts, since they say what they are whatever was asked.

    A copy stays in its original's fold, so it leaks nothing.
    """
    return [
        row._replace(prompt=prompt, copied_from=row.prompt)
        for row in rows
        if row.source == OWN and len(row.response.encode()) < _SHORT
        for prompt in ("", "Do it." if "?" in row.prompt else "Why?")
    ]


def splits(rows: list[Row]) -> Iterator[tuple[list[int], list[int]]]:
    """Rows to train on and rows to test on, which share no prompt. Each row is tested once.

    They share no model either, except in Reuter's set, which has only one.
    """
    models = sorted({row.model for row in rows if row.source in ("speechmap", "xstest")})
    third = {model: number % 3 for number, model in enumerate(models)}
    places = [(row.fold, third.get(row.model)) for row in rows]
    for fold in range(FOLDS):
        for held in range(3):
            tested = {(fold, held), (fold, None)} if held == fold % 3 else {(fold, held)}
            yield (
                [i for i, place in enumerate(places) if place[0] != fold and place[1] != held],
                [i for i, place in enumerate(places) if place in tested],
            )
