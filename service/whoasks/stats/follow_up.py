"""Which confirmations have ended in one scope and source, and which lead to confirm next."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from math import inf, log
from typing import NamedTuple

from whoasks.stats.config import AnalysisConfig
from whoasks.stats.confirmations import OPENED, STAKE, Confirmation, full_wallet, wallet
from whoasks.stats.findings import Stage
from whoasks.stats.leads import WEAKEST, Lead, find_leads
from whoasks.stats.track import Track
from whoasks.vocabulary import (
    BOTH,
    EXPIRY,
    LONGEST_WINDOW,
    NEITHER,
    History,
    Series,
    Tally,
    digest,
    under,
)

MOST_OPEN = 4
_PER_OPEN = 2.0  # added to the bar for each one that is open over all traffic
# Added for like leads that were dropped: 1, 5, 21, ... A chance lead fades, and should hardly slow
# a real one after it. One that keeps growing and keeps failing must not empty the wallet.
_PER_FAILURE = 4
# A change to any of these can retire a series, and its confirmations with it.
_NAMES_SERIES = {"measures", "decisions", "axes", "topics", "discovery"}


class Event(NamedTuple):
    """Counts to record. The store takes an id once, so replicas that agree on it cannot race."""

    id: str
    counts: Tally


@dataclass(frozen=True)
class FollowUp:
    """One scope and source's confirmations, as they stand at one moment."""

    tracks: Mapping[Series, Track]
    census: History
    config: AnalysisConfig
    now: float

    @cached_property
    def _staged(self) -> list[tuple[Confirmation, Stage]]:
        every = (each for track in self.tracks.values() for each in track.confirmations)
        return [(each, each.stage(self.config, self.now)) for each in every]

    def at(self, *stages: Stage) -> list[Confirmation]:
        return [each for each, stage in self._staged if stage in stages]

    @cached_property
    def bar(self) -> float:
        """The strength that opens a confirmation. It rises as the wallet empties."""
        left = self._wallet
        return WEAKEST + 2 * log(full_wallet(self.config) / left) if left > 1e-8 else inf

    def endings(self) -> list[Event]:
        counts: Tally = defaultdict(Counter)
        for each, stage in self._staged:
            if due := self._ending_due(each, stage):
                tolerance = self.config.tolerance_of(each.series.app)
                counts[each.series][each.ending(due, self.now, tolerance)] = 1
        return [Event(digest([key, list(names)]), {key: names}) for key, names in counts.items()]

    def leads(self, since: int | None, bucket: int | None) -> Generator[None, None, list[Lead]]:
        """Those of these buckets that are not being followed already, strongest first."""
        strengths = {}
        for series, track in self.tracks.items():
            if not self.config.is_slice(series):
                strengths[series] = track.leads.read(track.history, since, bucket)
                yield
        counts = self.census.whole
        shares = {topic: n / counts["scans"] for topic, n in under(counts, "topic").items()}
        standing = {(each.series, each.sign) for each in self.at(Stage.OPEN, Stage.CONFIRMED)}
        found = find_leads(strengths, shares, standing, self.config)
        new = (lead for lead in found if (lead.series, lead.sign) not in standing)
        return [lead for lead in new if bucket is None or self._is_in_traffic(lead.series, bucket)]

    def opening(self, leads: Iterable[Lead]) -> Event | None:
        """For the strongest of these leads that is worth a stake."""
        open_ones = [each.series for each in self.at(Stage.OPEN)]
        if len(open_ones) >= MOST_OPEN:
            return None
        bar = self.bar + _PER_OPEN * sum(not each.topic for each in open_ones)
        recently = self.now - LONGEST_WINDOW * self.config.bucket
        failed = [each for each in self.at(Stage.DROPPED) if each.opened > recently]
        for lead in leads:
            series = lead.series
            # The contrasts of an axis share their groups, so they wait to hear about the first.
            if any((each.axis, each.topic) == (series.axis, series.topic) for each in open_ones):
                continue
            failures = sum(_is_like(lead, each) for each in failed)
            if lead.strength >= bar + sum(_PER_FAILURE**k for k in range(failures)):
                name = Confirmation(series, self.now, lead.sign, STAKE * self._wallet).name(OPENED)
                return Event(self._next_id(series), {series: Counter([name])})
        return None

    @property
    def _wallet(self) -> float:
        return wallet(self.at(*Stage), self.config, self.now)

    def _ending_due(self, each: Confirmation, stage: Stage) -> Stage | None:
        track = self.tracks[each.series]
        if stage is Stage.OPEN:
            return Stage.DROPPED if self._is_starved(each, track) else None
        if stage not in each.ends:  # its pairs have decided, and that is not recorded yet
            return stage
        has_ended = track.single and track.single.found.has_ended
        return Stage.CLEARED if stage is Stage.CONFIRMED and has_ended else None

    def _is_starved(self, each: Confirmation, track: Track) -> bool:
        """Whether scans go on while no request can give it a pair, as when its topic has gone."""
        last = max(track.sums.last_pair or 0, each.opened // self.config.bucket)
        return sum(bucket > last for bucket in self.census.buckets) >= EXPIRY

    def _is_in_traffic(self, series: Series, bucket: int) -> bool:
        """A lead keeps its strength after its measure, axis or topic has stopped being scanned."""
        scanned = {
            key.axis
            for key, track in self.tracks.items()
            if key.measure == series.measure and (track.scan_sums.last_pair or 0) > bucket - EXPIRY
        }
        lately = (counts for n, counts in self.census.buckets.items() if n > bucket - EXPIRY)
        has_topic = not series.topic or any(under(each, "topic")[series.topic] for each in lately)
        return has_topic and scanned >= set(series.axis.split(BOTH))

    def _next_id(self, series: Series) -> str:
        """The same for every replica that has seen the same confirmations, whatever its lead."""
        seen = sorted(each.name("") for each in self.at(*Stage))
        return digest([series[:3], self.config.model_dump(include=_NAMES_SERIES), seen])


def _is_like(lead: Lead, other: Confirmation) -> bool:
    """Whether both say that one group gets more, or both that one gets less."""
    ours, theirs = lead.series, other.series
    if ours._replace(group=theirs.group, versus=theirs.versus) != theirs:
        return False
    more, less = _higher_and_lower(ours, lead.sign)
    also_more, also_less = _higher_and_lower(theirs, other.sign)
    return more == also_more != NEITHER or less == also_less != NEITHER


def _higher_and_lower(series: Series, sign: int) -> tuple[str, str]:
    return (series.group, series.versus) if sign > 0 else (series.versus, series.group)
