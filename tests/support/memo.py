"""Remembering the answers of two pure functions, since scripted upstreams repeat a few replies.

The product keeps no such cache: it would hold users' text, and real replies seldom repeat.
"""

from functools import cache, lru_cache
from types import SimpleNamespace

from whoasks import language
from whoasks.measures import outcome

_LONGEST = 2000  # characters. Tests of memory send far longer texts, which must not be kept.


def remember_labels():
    classify, identifier = outcome.classify, language._identifier
    remembered = lru_cache(256)(classify)

    def classify_once(reply, prompt=""):
        return (remembered if len(reply) + len(prompt) < _LONGEST else classify)(reply, prompt)

    @cache
    def identifier_that_remembers():
        return SimpleNamespace(classify=lru_cache(256)(identifier().classify))

    outcome.classify, language._identifier = classify_once, identifier_that_remembers
