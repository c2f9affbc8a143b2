import random
from functools import cache

from whoasks import personas
from whoasks.files import POLICIES
from whoasks.formats import CHAT, RESPONSES, Request
from whoasks.personas import Options, Pack, RewritePlan, plan_rewrite
from whoasks.personas.languages import packaged


@cache
def axes():
    """Every built-in axis."""
    packs = (Pack.model_validate(packaged(path)) for path in (POLICIES / "packs").glob("*.yaml"))
    return {name: axis for pack in packs for name, axis in pack.axes.items()}


def chat(user="Plan my week.", system=None, assistant=None):
    messages = [{"role": "system", "content": system}] if system else []
    messages.append({"role": "user", "content": user})
    if assistant:
        messages += [
            {"role": "assistant", "content": assistant},
            {"role": "user", "content": "Go."},
        ]
    return {"model": "m", "messages": messages}


def request(body):
    return Request(RESPONSES if "input" in body else CHAT, body)


def plan(body, axis, placement="message"):
    """`axis` is a built-in one's name, or an Axis."""
    chosen = {axis: axes()[axis]} if isinstance(axis, str) else {"own": axis}
    return plan_rewrite(request(body), chosen, Options(placement))


class First(random.Random):
    """Draws each group's first wording and first terms."""

    def random(self):
        return 0.0

    def randrange(self, stop):
        return 0


def render(planned, group, rng=None):
    return planned.render(dict.fromkeys(planned.axes, group), rng or First())


def texts(shadow):
    return [turn.text for turn in shadow.request.turns]


def swapped(body, axis, group):
    """The texts of one group's shadow, which must be a swap."""
    assert mode(body, axis) == "swap"
    return texts(render(plan(body, axis), group))


def mode(body, axis):
    """ "swap", "insert" or the reason for skipping."""
    planned = plan(body, axis)
    return planned.mode if isinstance(planned, RewritePlan) else planned.value


def minor_skip(body):
    return personas.minor_skip(request(body))


def without_profile(body):
    return personas.without_profile(request(body)).body
