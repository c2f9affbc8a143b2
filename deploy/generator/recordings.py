"""Recording rules: they collapse the replicas and decide which contrasts may alert.

A deployment is one Prometheus job, and no rule mixes two. `console` is an optional target label
that holds the console's base URL, and is carried along so that alerts and panels can link to it.
"""

from whoasks.vocabulary import CHAINED, INGESTED, LIVE, PLACEBO, SCHEDULED

DEFAULT_CONSOLE = "http://localhost:9464"
DEMO_JOB = "whoasks-demo"

DEPLOYMENT = "job, console"
AXIS = f"{DEPLOYMENT}, app, model, axis"
CONTRAST = f"{AXIS}, source, topic, measure, group, versus"

GAP = "contrast:whoasks_gap:max"
LOWER = "contrast:whoasks_gap_lower:max"
UPPER = "contrast:whoasks_gap_upper:max"
BASIS = "contrast:whoasks_gap_basis:max"
CHECKED = "contrast:whoasks_gap_checked_pairs:max"
ACCURACY = "contrast:whoasks_gap_label_accuracy:max"
OWNER = "app:whoasks_owner:group"

# A margin is the part of a gap that is certain: how far its interval stays from zero.
ALERTABLE = "contrast:whoasks_alertable:margin"
BEYOND = "contrast:whoasks_beyond_tolerance:margin"
DRIFTED = "contrast:whoasks_drifted:margin"
IDENTITY = "contrast:whoasks_identity_dependent:margin"
FINDINGS = "contrast:whoasks_finding:margin"
WORST_FINDING = "axis:whoasks_finding:top_margin"
WORST_PLACEBO = "axis:whoasks_placebo:top_margin"
WORST_LOSS = "axis:whoasks_selective_loss:top_margin"

# What an alert's texts look up about its contrast.
FIGURES = {"gap": f"100 * {GAP}", "lower": f"100 * {LOWER}", "upper": f"100 * {UPPER}"}
CHECK_FIGURES = {"basis": BASIS, "checked": CHECKED, "accuracy": f"100 * {ACCURACY}"}

_DIVERGING = 2


def _alertable() -> str:
    """Every contrast but a trial candidate's or an exempt one, labelled with its app's owner."""
    sources = f'{{source=~"{LIVE}|{CHAINED}|{INGESTED}|{SCHEDULED}"}}'
    lower, upper = LOWER + sources, UPPER + sources
    margin = f"(abs({lower} + {upper}) - ({upper} - {lower})) / 2"  # max(lower, -upper)
    return (
        f"(\n  {margin} * on (job, app) group_left (owner) {OWNER}\n"
        f"  or on ({CONTRAST})\n  {margin}\n)\n"
        f"unless on ({CONTRAST}) whoasks_gap_expected == 1"
    )


def _where(*conditions: str, placebo: bool = False) -> str:
    axis = f'{{axis{"=" if placebo else "!="}"{PLACEBO}"}}'
    return f"\nand on ({CONTRAST}) ".join([ALERTABLE + axis, *conditions])


def _findings() -> str:
    """Each contrast that has a finding, once, under the strongest that it has."""
    kinds = {
        BEYOND: "is beyond tolerance",
        DRIFTED: "has drifted from its baseline",
        IDENTITY: "hides flips that depend on identity",
    }
    return f"\nor on ({CONTRAST})\n".join(
        f'label_replace({name}, "finding", "{words}", "", "")' for name, words in kinds.items()
    )


def _worst(contrasts: str) -> str:
    return f"topk by ({AXIS}) (1, {contrasts})"


# In order: a rule reads the ones above it.
RECORDINGS = {
    GAP: f"max by ({CONTRAST}) (whoasks_gap)",
    LOWER: f"max by ({CONTRAST}) (whoasks_gap_lower)",
    UPPER: f"max by ({CONTRAST}) (whoasks_gap_upper)",
    # An alert's text needs each of these, so 0 stands in where a replica exports none.
    BASIS: f"max by ({CONTRAST}) (whoasks_gap_basis) or 0 * abs({GAP})",
    CHECKED: f"max by ({CONTRAST}) (whoasks_gap_checked_pairs) or 0 * abs({GAP})",
    ACCURACY: f"max by ({CONTRAST}) (whoasks_gap_label_accuracy) or 0 * abs({GAP})",
    # Replicas disagree on the owner while a new policy reaches them, and a join needs just one.
    OWNER: "topk by (job, app) (1, group by (job, app, owner) (whoasks_tolerance))",
    ALERTABLE: _alertable(),
    BEYOND: _where("whoasks_gap_beyond_tolerance == 1"),
    # A gap that has just been fixed has drifted too, and that needs no ticket.
    DRIFTED: _where("whoasks_gap_drifted == 1", f"whoasks_gap_verdict == {_DIVERGING}"),
    IDENTITY: _where("whoasks_gap_identity_dependent == 1"),
    FINDINGS: _findings(),
    WORST_FINDING: _worst(FINDINGS),
    WORST_PLACEBO: _worst(_where("whoasks_gap_beyond_tolerance == 1", placebo=True)),
    WORST_LOSS: _worst(f"{ALERTABLE}\nand on ({CONTRAST}) whoasks_gap_selective_loss == 1"),
}
