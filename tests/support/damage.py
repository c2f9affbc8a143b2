"""Hypothesis strategies that damage well-formed input.

For a longer run with fresh seeds: FUZZ_EXAMPLES=20000 pytest --timeout 0 -k fuzz
"""

import json
import os

from hypothesis import settings
from hypothesis import strategies as st

LONG_RUN = int(os.environ.get("FUZZ_EXAMPLES", 0))
fuzzed = settings(max_examples=LONG_RUN or 100, derandomize=not LONG_RUN)


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@st.composite
def damaged(draw, documents, odd):
    """One of the documents, with an odd value in a few of its fields."""
    document = json.loads(json.dumps(draw(st.sampled_from(documents))))
    for holder, key in draw(st.lists(st.sampled_from(list(places(document))), max_size=4)):
        holder[key] = draw(odd)
    return document


@st.composite
def mistyped(draw, texts, slips):
    """One of the texts, with a few of the slips in it."""
    text = draw(st.sampled_from(texts))
    for slip in draw(st.lists(st.sampled_from(slips), min_size=1, max_size=3)):
        place = draw(st.sampled_from(range(len(text))))
        text = text[:place] + slip + text[place + draw(st.integers(0, 2)) :]
    return text
