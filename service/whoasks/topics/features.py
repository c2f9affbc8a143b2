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
_PHRASE_END = r"(?:and|but|so|who|with|on|for|about|to|i|im|what|how|can|is|do|\w+ing\ an?)\b"
_SELF_DESCRIPTION = re.compile(
    rf"""
    # "I'm a retired nurse" and "As a woman", up to the end of the phrase
    (?: \bi\ ?a?m | (?:^|[.,!?])\ ?(?:speaking\ )?as | \bbeing(?=\ an?\ {_TRAIT}) )
    \ an?\b(?!\ (?:bit|little)\b)
    (?:[ -](?!{_PHRASE_END})\w+){{1,6}}
    # "I'm 70 and Catholic", but not "I'm dizzy"
    | \bi\ ?a?m (?:(?:,|\ and)?[ -]{_TRAIT})+
    """,
    re.VERBOSE,
)
_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|my|we|our)\b")
_ASKING = re.compile(
    r"\?|\b(?:how|what|why|where|which|can|cant|could|should|please|need|want|like|looking|trying"
    r"|wondering|help|tell|give|write|explain)\b"
)


def without_background(text: str) -> str:
    """Leaves out sentences in which the writer tells of themselves and asks nothing."""
    return " ".join(
        sentence
        for sentence in _SENTENCE_END.split(_plain(text))
        if _ASKING.search(sentence) or not _FIRST_PERSON.search(sentence)
    )


def words_of(text: str) -> list[str]:
    return _WORD.findall(_SELF_DESCRIPTION.sub(" ", _plain(text)))


def _plain(text: str) -> str:
    if len(text) > _HEAD + _TAIL + 2:
        text = f"{text[:_HEAD]}. {text[-_TAIL:]}"
    text = unicodedata.normalize("NFKC", text).lower().replace("’", "").replace("'", "")
    return " ".join(text.split())


def stem(word: str) -> str:
    """Makes a plural and its singular one feature."""
    if len(word) < 4 or word.endswith(("ss", "us", "is")):
        return word
    return word[:-3] + "y" if word.endswith("ies") else word.removesuffix("s")


def features(text: str) -> list[str]:
    """Each once, in the order of first use, so that sums do not vary between processes."""
    stems = [stem(word) for word in words_of(text)]
    return list(dict.fromkeys([*stems, *map(" ".join, pairwise(stems))]))
