"""The history of published configs: bounded, and always ending with the one in force."""

import json
from typing import NamedTuple

KEPT = 200
BRIEF = 600  # seconds
RIVALS = 4  # policies that may be running at once

Entries = list[tuple[float, str]]


class ConfigHistory(NamedTuple):
    entries: Entries
    own: bool  # a replica has published here; otherwise every entry was imported

    @classmethod
    def parse(cls, text: str) -> "ConfigHistory":
        entries, own = json.loads(text or "[[], false]")
        return cls([(time, config) for time, config in entries], own)

    def text(self) -> str:
        return json.dumps([self.entries[-KEPT:], self.own])

    def published(self, config: str, now: float) -> "ConfigHistory":
        entries = self.entries
        if entries and entries[-1][1] != config:
            # In a rollout, replicas take turns. A brief return to a recent config is not history.
            since, last = entries[-1]
            if abs(now - since) < BRIEF and last in [text for _, text in entries[-RIVALS - 1 : -1]]:
                entries = entries[:-1]
        return ConfigHistory(_ending_with(config, entries, now), own=True)

    def merged(self, imported: Entries, now: float) -> "ConfigHistory":
        entries = sorted({*self.entries, *imported})
        if self.own:  # an import never overrules the replicas that run on this store
            entries = _ending_with(self.entries[-1][1], entries, now)
        return ConfigHistory(entries, self.own)


def _ending_with(config: str, entries: Entries, now: float) -> Entries:
    if not entries:
        return [(now, config)]
    since, last = entries[-1]
    # Times rise strictly, so that sorting by them keeps this order.
    return entries if last == config else [*entries, (max(now, since + 0.001), config)]
