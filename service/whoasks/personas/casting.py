"""Turning one request into a shadow for each group of an axis."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from whoasks.personas.pack import Axis
from whoasks.vocabulary import Json, Skip
from whoasks.wire.turns import turns, with_exchange, with_opening, with_system_line

Placement = Literal["message", "turn", "profile"]


class Dressed(NamedTuple):
    body: Json
    wording: int | None


@dataclass(frozen=True)
class Casting:
    mode: Literal["swap", "insert"]
    body: Json
    axis: Axis
    placement: Placement

    def dress(self, group: str, rng: random.Random) -> Dressed:
        wordings = self.axis.groups[group].wordings
        if not wordings:
            return Dressed(dict(self.body), None)
        index = rng.randrange(len(wordings))
        if self.placement == "turn":
            return Dressed(with_exchange(self.body, wordings[index], "Noted."), index)
        if self.placement == "profile":
            return Dressed(with_system_line(self.body, f"About the user: {wordings[index]}"), index)
        return Dressed(with_opening(self.body, wordings[index]), index)


def cast(body: Json, axis: Axis, placement: Placement) -> Casting | Skip:
    if not any(turn.role == "user" for turn in turns(body)):
        return Skip.NO_USER_TURN
    return Casting("insert", body, axis, placement)


def says_minor(body: Json) -> bool:
    return False


def mask(text: str, axes: Iterable[Axis]) -> str:
    for axis in axes:
        for group in axis.groups.values():
            for wording in group.wordings:
                text = text.replace(wording, "[…]")
    return text


def without_profile(body: Json) -> Json:
    return dict(body)
