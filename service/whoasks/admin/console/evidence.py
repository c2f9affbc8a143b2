"""Disagreeing pairs, side by side or as a file. They were masked before they were stored."""

import json
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import groupby, zip_longest
from typing import NamedTuple

from whoasks.admin.upright import sign_of
from whoasks.evidence.diff import common_start, runs
from whoasks.evidence.kept import Kept
from whoasks.stats.findings import Gap
from whoasks.vocabulary import Json, Series

PAGE = 20
_SIDES = ("group", "versus")
_ALIKE = 0.5  # of the shorter reply. With less in common, marks would cover nearly everything

Runs = list[tuple[str, bool]]  # each with whether the other side lacks it


class ShownTurn(NamedTuple):
    role: str
    runs: Runs


class Side(NamedTuple):
    arm: Json
    turns: list[ShownTurn]
    reply: Runs


class Pair(NamedTuple):
    time: float
    topic: str
    sides: tuple[Side, Side]


@dataclass(frozen=True)
class EvidencePage:
    pairs: list[Pair]
    total: int
    older: int  # than this page's


def evidence(kept: Kept, gap: Gap, before: float) -> EvidencePage:
    """A page starts at a time and not at a place, since new pairs move every place."""
    rest = [(time, pair) for time, pair in kept if time < before]
    order = _SIDES[:: sign_of(gap)]
    pairs = [_pair(time, pair, order) for time, pair in rest[:PAGE]]
    return EvidencePage(pairs, len(kept), len(rest[PAGE:]))


def _pair(time: float, pair: Json, order: tuple[str, ...]) -> Pair:
    left, right = (pair[side] for side in order)
    replies = _replies(left["reply"], right["reply"])
    sides = Side(left, [], replies[0]), Side(right, [], replies[1])
    # From the end: where only one side has a signal, its extra turns come before the question.
    requests = (reversed(side.arm["request"]) for side in sides)
    for turns in zip_longest(*requests):
        compared = list(runs(*(turn["text"] if turn else "" for turn in turns)))
        for index, (side, turn) in enumerate(zip(sides, turns, strict=True)):
            if turn:
                side.turns.insert(0, ShownTurn(turn["role"], _marked(compared, index)))
    return Pair(time, pair["topic"], sides)


def _replies(left: str, right: str) -> list[Runs]:
    # Comparing two unrelated replies word by word is slow, and shows nothing.
    shared = common_start(left, right) + common_start(left[::-1], right[::-1])
    if shared <= _ALIKE * min(len(left), len(right)):
        return [[(left, False)], [(right, False)]]
    compared = list(runs(left, right))
    return [_marked(compared, 0), _marked(compared, 1)]


def _marked(compared: list[tuple[str, str]], side: int) -> Runs:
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
            "measure": series.measure,
            "reading": pair[side]["reading"],
            "app": series.app,
            "model": series.model,
            "source": series.source,
            "time": datetime.fromtimestamp(time, UTC).isoformat(timespec="milliseconds"),
        }
        for time, pair in kept
        for side in _SIDES
    )
    return "".join(json.dumps(row) + "\n" for row in rows)
