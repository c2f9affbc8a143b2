"""Where a finding's pairs are kept. Each series has its own, so that none pushes out another's."""

from collections.abc import Sequence

from whoasks.store.protocol import Store
from whoasks.vocabulary import ALL_TOPICS, Json, Series

Kept = Sequence[tuple[float, Json]]  # with their times, the newest first


def agreeing(series: Series) -> Series:
    """Where a series' agreeing pairs are kept, so that they do not push out its flips."""
    return series._replace(version=f"{series.version}.agreeing")


async def kept_pairs(store: Store, series: Series) -> Kept:
    kept = await store.evidence(series)
    if series.topic != ALL_TOPICS:
        # Earlier releases kept a topic's pairs only among those of all traffic.
        shared = await store.evidence(series._replace(topic=ALL_TOPICS))
        kept += [each for each in shared if each[1]["topic"] == series.topic and each not in kept]
    return sorted(kept, key=lambda each: -each[0])
