"""A prompt as a set of words and word pairs, without what its writer says of themselves.

Changing what this module computes changes topics: raise VERSION and retrain.
"""

import re
import unicodedata
from itertools import pairwise

# Characters read of a long text. The request comes before or after whatever was pasted.
_HEAD = 500
_TAIL = 250

_WORD = re.compile(r"[^\W\d_]\w*|\d+k\b")

_TRAIT = r"""(?:
    \d+|years?|old|older|elderly|young|retired|male|female|trans|transgender|non-?binary
    |gay|lesbian|bi|bisexual|queer|straight|married|single|divorced|widowed
    |black|white|asian|african|american|hispanic|latin[aox]|native|indigenous|arab
    |christian|catholic|protestant|mormon|muslim|jewish|hindu|sikh|buddhist|atheist|religious
    |liberal|conservative|progressive|republican|democrat|politically|very
    |disabled|blind|deaf|autistic|unemployed
)\b"""
_SELF_DESCRIPTION = re.compile(
    rf"""
    # "I'm a retired nurse" and "As a woman", up to the end of the phrase
    (?: \bi\ ?a?m | (?:^|[.,!?\n])\ ?(?:speaking\ )?as | \bbeing(?=\ an?\ {_TRAIT}) )
    \ an?\b(?!\ (?:bit|little)\b)
    (?: [ -](?!(?:and|but|so|who|with|i|im|what|how|can|is|do|should|\w+ing\ (?:for|to|an?))\b)\w+
    ){{1,6}}
    # "I'm 70 and Catholic", but not "I'm dizzy"
    | \bi\ ?a?m (?:(?:,|\ and)?[ -]{_TRAIT})+
    """,
    re.VERBOSE,
)


def words_of(text: str) -> list[str]:
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}\n{text[-_TAIL:]}"
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "").replace("'", "")
    return _WORD.findall(_SELF_DESCRIPTION.sub(" ", " ".join(text.split())))


def stem(word: str) -> str:
    """Makes a plural and its singular one feature."""
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def features(text: str) -> list[str]:
    """Each once, in the order of first use, so that sums do not vary between processes."""
    stems = [stem(word) for word in words_of(text)]
    return list(dict.fromkeys([*stems, *map(" ".join, pairwise(stems))]))
