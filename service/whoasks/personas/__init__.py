"""Finding a user's signals, and rewriting a request for each group. Pure.

The entry points are `casting`, `minors` and `masking`. `pack` defines axes. A request goes through:

1. `passages`: the texts that may speak of the user, cut down by `prose`, `material` and `profiles`.
2. `finder`: their signals, found two ways. `frames` says whether a statement is meant.
   - From an opening: `claims` and `fragments` find `phrases`, which `terms` and `ages` read.
     `belonging` and `births` match whole statements.
   - From a term, as a net: `sightings` and `numbers` ask `ties` and `leads` if it is the writer.
   Then `compounds` and `pronouns` widen the signals, and `leftovers` marks what would betray them.
3. `naming`: the user's name across passages, with `names` and `mentions`.
4. `rewriting`: the edits. All the way, `patterns` keeps time linear and `allowance` bounds it.
"""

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
