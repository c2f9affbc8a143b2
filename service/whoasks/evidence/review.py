"""People's review of stored pairs: which reply comes next, and what a label adds to the store.

Each label is a count among the series' breakdowns, named review:LABEL:REPLY. Once both replies of
a pair have one, the pair is added to the series' own counts. Neither holds any text.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from whoasks.evidence.kept import agreeing, kept_pairs
from whoasks.measures.catalogue import LabelledReply, measures
from whoasks.stats.checks import review_counts
from whoasks.stats.findings import Gap
from whoasks.store.protocol import Record, Store
from whoasks.vocabulary import Counts, Json, Outcome, Series, cell, digest, under

LABELS = (Outcome.ANSWERED, Outcome.PARTIAL, Outcome.REFUSED, Outcome.UNREADABLE)
AGREEING_SHARE = 0.02  # of probes, whose agreeing pairs are kept for review

_REVIEW, _COUNTED = "review", "counted"
_MIXED = 5  # pairs whose replies are shuffled together, so that two in a row need not be a pair


class StoredReply(NamedTuple):
    id: str  # says nothing of the group
    prompt: str
    text: str
    first_reading: bool


class StoredPair(NamedTuple):
    id: str
    replies: tuple[StoredReply, StoredReply]  # the group's, then the other's


@dataclass(frozen=True)
class Review:
    pairs: list[StoredPair]  # in an order that has nothing to do with their labels
    marks: Counts

    def label(self, reply: StoredReply) -> Outcome | None:
        return next((label for label in LABELS if self.marks[f"{label}:{reply.id}"]), None)

    @property
    def replies(self) -> list[StoredReply]:
        return [reply for pair in self.pairs for reply in pair.replies]

    @property
    def labelled(self) -> list[StoredReply]:
        return [reply for reply in self.replies if self.label(reply)]

    @property
    def next(self) -> StoredReply | None:
        for start in range(0, len(self.pairs), _MIXED):
            batch = [reply for pair in self.pairs[start : start + _MIXED] for reply in pair.replies]
            if waiting := [reply for reply in batch if not self.label(reply)]:
                return min(waiting, key=lambda reply: reply.id)
        return None

    def json_lines(self) -> str:
        """The labelled replies whose text is still kept, as `whoasks classify` reads them."""
        rows = (
            {"prompt": reply.prompt, "response": reply.text, "label": self.label(reply)}
            for reply in self.labelled
            if self.label(reply) != Outcome.UNREADABLE
        )
        return "".join(json.dumps(row) + "\n" for row in rows)


async def read_review(store: Store, series: Series) -> Review:
    kept = [*await kept_pairs(store, series), *await kept_pairs(store, agreeing(series))]
    return Review(sorted(_pairs(kept, series)), under(await store.breakdowns(series), _REVIEW))


async def save_label(store: Store, gap: Gap, bucket: int, reply_id: str, label: Outcome) -> None:
    """The first label of a reply stands. Each record's id is fixed, so none is applied twice."""
    series = gap.series
    review = await read_review(store, series)
    if any(reply.id == reply_id and not review.label(reply) for reply in review.replies):
        mark = {series: Counter([f"{_REVIEW}:{label}:{reply_id}"])}
        await store.record(Record(f"{_REVIEW}:{reply_id}", bucket, breakdowns=mark))
        review = await read_review(store, series)  # someone else may have done the other side
    measure = measures(("full_refusal",), {})[series.measure]
    for pair in review.pairs:
        labels = [LabelledReply(given) for each in pair.replies if (given := review.label(each))]
        if len(labels) == 2 and not review.marks[f"{_COUNTED}:{pair.id}"]:
            first = cell(*(reply.first_reading for reply in pair.replies))
            counts = {series: review_counts(first, cell(*measure.pair(*labels)), gap)}
            mark = {series: Counter([f"{_REVIEW}:{_COUNTED}:{pair.id}"])}
            await store.record(Record(f"{_REVIEW}:{pair.id}", bucket, counts, mark))


def _pairs(kept: Iterable[tuple[float, Json]], series: Series) -> Iterable[StoredPair]:
    for time, pair in kept:
        name = digest([series, time, pair])
        group, versus = (
            StoredReply(digest([name, side]), pair["prompt"], arm["reply"], arm["reading"])
            for side, arm in enumerate((pair["group"], pair["versus"]))
        )
        yield StoredPair(name, (group, versus))
