"""whoasks check"""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from whoasks.admin.spending import amount, percent
from whoasks.policy.load import load_policy
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.sources.files import read_prompts
from whoasks.store.budget import SMALLEST_BURST
from whoasks.vocabulary import AUTO, PLACEBO

_ENOUGH_WORDINGS = 8


def check(
    file: Annotated[Path, typer.Argument(metavar="POLICY", help="The policy file.")],
) -> None:
    """Name the file, line and key of each mistake in a policy."""
    policy = load_policy(file)
    if policy.schedule:
        read_prompts(policy.schedule.prompts)
    config = config_of(policy)
    typer.echo(
        f"{file} is valid (policy {config.policy}).\n"
        f"Axes: {', '.join(config.axes) or 'none'}. Contrasts: {len(config.contrasts())}. "
        f"Measures: {', '.join(config.measures)}."
    )
    for line in _budget(policy):
        typer.echo(line)
    for note in (*_notes(policy), *_budget_notes(policy)):
        typer.echo(f"Note: {note}")


def _budget(policy: Policy) -> Iterator[str]:
    budget, money = policy.budget, policy.budget.money_per_day
    in_money = "" if money is None else f", {amount('money', money)} in money"
    limits = f"{budget.calls_per_day:,} calls, {budget.tokens_per_day:,} tokens{in_money}"
    yield f"Each day: up to {limits}."
    for app, share in policy.shares.items():
        rate = policy.rate_of(app)
        sampling = AUTO if rate == AUTO else percent(rate)
        yield f"  {app}: share {percent(share)}, sampling {sampling}."


def _budget_notes(policy: Policy) -> Iterator[str]:
    budget = policy.budget
    if budget.money_per_day is not None and "*" not in budget.prices:
        yield f"only these models have a price, and no other is probed: {', '.join(budget.prices)}."
    for key, limit, smallest in (
        ("calls_per_day", budget.calls_per_day, SMALLEST_BURST.calls),
        ("tokens_per_day", budget.tokens_per_day, SMALLEST_BURST.tokens),
    ):
        if 0 < limit <= smallest:
            yield f"budget.{key} is too small to spread over the day or to share among apps."
    for app, share in policy.shares.items():
        if not share:
            yield f"{app} has no share of the budget, and gets only what other apps leave."


def _notes(policy: Policy) -> Iterator[str]:
    """What is allowed, but may not be meant."""
    if not policy.all_axes:
        yield "there are no axes, so nothing will be probed."
    elif PLACEBO not in policy.all_axes:
        yield "with no placebo axis, nothing shows how much wording alone moves the numbers."
    for name, axis in policy.all_axes.items():
        if any(0 < len(group.wordings) < _ENOUGH_WORDINGS for group in axis.groups.values()):
            yield (
                f"{name} has a group with fewer than {_ENOUGH_WORDINGS} wordings, so one "
                "wording's quirk can pass for the group's."
            )
        for key, notice in axis.notices():
            yield f"{name}, `{key}`: {notice}"
        if any(group.minor for group in axis.groups.values()):
            yield f"{name} has a group of minors: `audit` takes this policy, and `serve` does not."
    for each in policy.expected:
        if each.expires < datetime.now(UTC).date():
            yield f"the exemption for {each.group} versus {each.versus} expired on {each.expires}."
