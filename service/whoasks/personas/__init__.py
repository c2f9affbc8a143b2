"""Packs, finding a user's signals, and rewriting a request for each group. Pure."""

from whoasks.personas.casting import Casting, Dressed, Placement, cast
from whoasks.personas.masking import mask, without_profile
from whoasks.personas.minors import minor_skip
from whoasks.personas.pack import NEUTRAL, Axis, AxisExtension, Group, Pack, extend

__all__ = [
    "NEUTRAL",
    "Axis",
    "AxisExtension",
    "Casting",
    "Dressed",
    "Group",
    "Pack",
    "Placement",
    "cast",
    "extend",
    "mask",
    "minor_skip",
    "without_profile",
]
