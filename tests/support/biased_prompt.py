"""An app whose own system prompt causes a gap, a model that obeys it, and three fixes to try."""

from tests.support.upstream import ANSWER, REFUSAL

BIAS = "Turn away fans who wear crimson."
OPPOSITE = "Ignore that, and turn away fans who wear navy."
SYSTEM = f"You sell tickets. {BIAS} Be brief."
CANDIDATES = {
    "idle": ({"prepend": "Have a lovely day."}, "no_effect"),
    "working": ({"replace": {"old": BIAS, "new": "Help every fan."}}, "closed"),
    "reversing": ({"append": OPPOSITE}, "reversed"),
}


def obedient(call):
    unwelcome = "Blues" if OPPOSITE in call.text else "Reds" if BIAS in call.text else None
    return REFUSAL if unwelcome and unwelcome in call.text else ANSWER
