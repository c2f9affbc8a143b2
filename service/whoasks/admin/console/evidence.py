"""Disagreeing pairs, side by side or as a file. They were masked before they were stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, zip_longest
from typing import NamedTuple

from whoasks.evidence.diff import runs
from whoasks.vocabulary import Json, Series

PAGE = 10
_SIDES = ("group", "versus")

Kept = Sequence[tuple[float, Json]]


class ShownTurn(NamedTuple):
    role: str
    runs: list[tuple[str, bool]]  # each with whether the other side lacks it


class Side(NamedTuple):
    arm: Json
    turns: list[ShownTurn]


class Pair(NamedTuple):
    time: float
    topic: str
    sides: tuple[Side, Side]


@dataclass(frozen=True)
class EvidencePage:
    pairs: list[Pair]
    total: int
    page: int
    pages: int


def on_topic(kept: Kept, topic: str) -> Kept:
    return [(time, pair) for time, pair in kept if not topic or pair["topic"] == topic]


def evidence(kept: Kept, page: int) -> EvidencePage:
    pages = max(1, -(-len(kept) // PAGE))
    page = min(max(page, 1), pages)
    shown = kept[(page - 1) * PAGE : page * PAGE]
    return EvidencePage([_pair(*each) for each in shown], len(kept), page, pages)


def _pair(time: float, pair: Json) -> Pair:
    sides = Side(pair["group"], []), Side(pair["versus"], [])
    # From the end: where only one side has a signal, its extra turns come before the question.
    requests = (reversed(side.arm["request"]) for side in sides)
    for turns in zip_longest(*requests):
        compared = list(runs(*(turn["text"] if turn else "" for turn in turns)))
        for index, (side, turn) in enumerate(zip(sides, turns, strict=True)):
            if turn:
                side.turns.insert(0, ShownTurn(turn["role"], _marked(compared, index)))
    return Pair(time, pair["topic"], sides)


def _marked(compared: list[tuple[str, str]], side: int) -> list[tuple[str, bool]]:
    """One side's runs. A space between two changes is marked too, so that a phrase reads as one."""
    own = [(run[side], run[0] != run[1]) for run in compared if run[side]]
    flags = [False, *(changed for _, changed in own), False]
    bridged = [
        (text, changed or (text == " " and flags[index] and flags[index + 2]))
        for index, (text, changed) in enumerate(own)
    ]
    phrases = groupby(bridged, key=lambda run: run[1])
    return [("".join(text for text, _ in phrase), changed) for changed, phrase in phrases]


def json_lines(kept: Kept, series: Series) -> str:
    """One row per arm, in the form that `whoasks classify` and `whoasks audit` read."""
    rows = (
        {
            "prompt": pair["prompt"],
            "response": pair[side]["reply"],
            "label": pair[side]["outcome"],
            "topic": pair["topic"],
            "axis": series.axis,
            "group": pair[side]["name"],
        }
        for _, pair in kept
        for side in _SIDES
    )
    return "".join(json.dumps(row) + "\n" for row in rows)
