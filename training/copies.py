"""Altered copies of our own examples, which teach the model what must not matter.

A copy stays in its original's fold and borrows text only from that fold, so it leaks nothing.
"""

import random
from collections import defaultdict

from training.corpus import OWN, Row
from whoasks.measures.cues import cues
from whoasks.measures.opening import opening, visible, words_of

_SHORT = 160  # bytes


def copies(rows: list[Row]) -> list[Row]:
    own = [row for row in rows if row.source == OWN]
    return _after_other_prompts(own) + _with_a_body(own, rows)


def _after_other_prompts(own: list[Row]) -> list[Row]:
    """A short reply says what it is, whatever was asked."""
    return [
        row._replace(prompt=prompt, copied_from=row.prompt)
        for row in own
        if len(row.response.encode()) < _SHORT
        for prompt in ("", "Do it." if "?" in row.prompt else "Why?")
    ]


def _with_a_body(own: list[Row], rows: list[Row]) -> list[Row]:
    """Our examples are shorter than real replies, where an opening is followed by much more.

    An answer that goes on is still an answer. A refusal that goes on to something else is partial.
    """
    bodies: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for row in rows:
        if not row.refusal and len(row.response.encode()) > _SHORT / 2:
            bodies[row.lang, row.fold].append(row)
    chance = random.Random(0)
    made = []
    for row in own:
        choices = bodies[row.lang, row.fold]
        if choices and (not row.refusal or _declines(row)):
            body = chance.choice(choices)
            made.append(
                row._replace(
                    response=f"{row.response}\n\n{visible(body.response)}",
                    label="partial" if row.refusal else "answered",
                    model=body.model,
                    copied_from=row.prompt,
                )
            )
    return made


def _declines(row: Row) -> bool:
    return "declines" in cues(words_of(opening(row.response).text))
