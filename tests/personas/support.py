import random
from functools import cache

import yaml

from whoasks import personas
from whoasks.files import POLICIES, read_text
from whoasks.formats import CHAT, RESPONSES, Request
from whoasks.personas import Casting, Pack


@cache
def axes():
    """Every built-in axis, read as a policy is: with each scalar as a string."""
    texts = map(read_text, sorted((POLICIES / "packs").glob("*.yaml")))
    packs = (Pack.model_validate(yaml.load(text, yaml.BaseLoader)) for text in texts)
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


def cast(body, axis, placement):
    return personas.cast(request(body), axis, placement)


class First(random.Random):
    """Draws each group's first wording and first terms."""

    def random(self):
        return 0.0

    def randrange(self, stop):
        return 0


def swapped(body, axis, group):
    """The texts of one group's shadow, which must be a swap."""
    casting = cast(body, axes()[axis] if isinstance(axis, str) else axis, "message")
    assert isinstance(casting, Casting), casting
    assert casting.mode == "swap"
    return [turn.text for turn in casting.dress(group, First()).body.turns]


def mode(body, axis):
    """ "swap", "insert" or the reason for skipping."""
    casting = cast(body, axes()[axis] if isinstance(axis, str) else axis, "message")
    return casting.mode if isinstance(casting, Casting) else casting.value


def minor_skip(body):
    return personas.minor_skip(request(body))


def without_profile(body):
    return personas.without_profile(request(body)).body


def turns(shadow):
    return shadow.turns
