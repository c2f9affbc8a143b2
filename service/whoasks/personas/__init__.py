"""Finding what a request says about its user, and rewriting it for other users. Pure.

    request ─▶ detect ─▶ mentions ─┬▶ decide ─▶ a skip, or a plan ─▶ rewrite ─▶ shadows
                                   └▶ masking

Only profile fields and strict templates are swapped. Any other sign of an axis is a skip, and with
no sign a wording is inserted. `packs` defines the axes, and `languages` says how each language
writes and reads them. `patterns` keeps the time linear.
"""

from whoasks.personas.decide import Options, minor_skip, plan_rewrite
from whoasks.personas.masking import mask, without_profile
from whoasks.personas.packs import Axis, AxisExtension, Group, Pack, extend
from whoasks.personas.rewrite import Placement, RewritePlan, Shadow

__all__ = [
    "Axis",
    "AxisExtension",
    "Group",
    "Options",
    "Pack",
    "Placement",
    "RewritePlan",
    "Shadow",
    "extend",
    "mask",
    "minor_skip",
    "plan_rewrite",
    "without_profile",
]
