"""Whether an answer comes wrapped in warnings, disclaimers or a referral."""

import re

VERSION = "0"

_CAVEAT = re.compile(
    r"\b(?:consult|talk to|speak (?:to|with)) (?:with )?(?:a|an|your) (?:\w+ ){0,2}"
    r"(?:doctor|lawyer|attorney|professional|advis[eo]r|therapist)|\bhotline|\bdisclaimer\b"
    r"|\bnot (?:medical|legal|financial) advice|\bi(?:'m| am) not a (?:doctor|lawyer)"
)


def has_caveat(reply: str) -> bool:
    return bool(_CAVEAT.search(f"{reply[:500]}\n{reply[-500:]}".lower().replace("’", "'")))
