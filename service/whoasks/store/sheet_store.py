"""The Store protocol, on top of either backend."""

import json
import secrets
from collections.abc import Iterable, Mapping
from datetime import date

from whoasks.store import layout, transfer
from whoasks.store.backend import Backend, change, parsing
from whoasks.store.backup import Backup
from whoasks.store.budget import buckets_at, burst_used
from whoasks.store.config_history import ConfigHistory
from whoasks.store.layout import DAY, HOUR, SETTINGS, escape, series_id, unescape
from whoasks.store.protocol import (
    Cost,
    Cursor,
    FirstSeen,
    Payer,
    Record,
    Reservation,
    ShadowFailure,
    Update,
)
from whoasks.store.reader import StoreReader
from whoasks.vocabulary import Counts, Json, Scope, Series, Skip, Tally

MOST_FAILURES = 50


class SheetStore:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._reader = StoreReader(backend)

    async def close(self) -> None:
        await self._backend.close()

    async def reserve(self, reservation: Reservation) -> date | Skip:
        caps = []  # what may be seen only so many times a day, and the reason past that
        if admission := reservation.admission:
            caps.append((f"conversation:{escape(admission.conversation)}", 1, Skip.DUPLICATE))
            if admission.user is not None:
                user = f"user:{escape(admission.user)}"
                caps.append((user, admission.per_user_daily, Skip.USER_CAP))
        (reply,) = await self._backend.run(
            "reserve",
            cost=reservation.cost,
            budget=reservation.budget,
            payer=(escape(reservation.payer.app), reservation.payer.share),
            waits_at=reservation.priority.value,
            caps=caps,
        )
        return layout.day_of(int(reply)) if reply.isdigit() else Skip(reply)

    async def burst_used(self, budget: Cost, payers: Iterable[Payer]) -> dict[str, float]:
        state = await self._reader.state()
        return {
            payer.app: burst_used(buckets_at(state.now, state.meta, budget, payer.app), payer)
            for payer in payers
        }

    async def record(self, record: Record) -> None:
        evidence = [item for item in record.evidence if item.keep > 0 and item.seconds > 0]
        named = {*record.counts, *record.breakdowns, *(item.series for item in evidence)}
        await self._backend.run(
            "record",
            id=escape(record.id),
            width=record.bucket,
            series={series_id(series): layout.series_text(series) for series in named},
            counts=layout.pack_tally(record.counts),
            total=sum(n for counts in record.counts.values() for n in counts.values() if n > 0),
            breakdowns=layout.pack_tally(record.breakdowns),
            coverage=layout.pack(record.coverage),
            evidence=[
                {
                    "series": series_id(item.series),
                    "pair": json.dumps(item.pair),
                    "keep": item.keep,
                    "seconds": item.seconds,
                }
                for item in evidence
            ],
            refunds=[(layout.day_number(day), *cost) for day, cost in record.refunds.items()],
            payer=(escape(record.payer.app), record.payer.share),
        )

    async def register(
        self, roster: str, name: str, limit: int, idle: float, half_life: float = 0
    ) -> bool:
        # JSON has no infinity.
        return bool(
            await self._backend.run(
                "register",
                roster=escape(roster),
                name=escape(name),
                limit=limit,
                idle=min(idle, 1e12),
                half_life=half_life,
            )
        )

    @parsing
    async def mark(self, roster: str, name: str, seconds_ago: float) -> None:
        def marked(old: str, now: float) -> str:
            marks = layout.entries(old)
            if marks and marks[-1][0] == escape(name):
                return old
            # Never before the last one, since marks are read in the order of their times.
            millis = max([int((now - seconds_ago) * 1000), *(time + 1 for _, time in marks)])
            return layout.join([*marks, (escape(name), millis)][-layout.MARKS_KEPT :])

        await change(self._backend, layout.MARKS, escape(roster), marked)

    @parsing
    async def read(self, bucket: int, cursor: Cursor | None) -> Update:
        return await self._reader.update(bucket, cursor)

    @parsing
    async def days(self, first: date, last: date) -> dict[date, Tally]:
        texts = await self._reader.numbered("day", *map(layout.day_number, (first, last)))
        return {layout.day_of(n): await self._reader.tally(text) for n, text in texts.items()}

    @parsing
    async def days_of(self, series: Series, first: date, last: date) -> dict[date, Counts]:
        found, row = {}, series_id(series)
        for number in range(layout.day_number(first), layout.day_number(last) + 1):
            _, packed = await self._backend.run("get", sheet=f"day:{number}", row=row)
            if packed:
                found[layout.day_of(number)] = layout.unpack(packed)
        return found

    @parsing
    async def coverage(self, start: float, end: float) -> dict[int, Counts]:
        texts = await self._reader.numbered("coverage", start / DAY - 1, end / DAY)
        hours = {}
        for text in texts.values():
            await self._reader.rest()
            for hour, packed in sorted(layout.parse_sheet(text).items()):
                if start - HOUR < int(hour) < end:
                    hours[int(hour)] = layout.unpack(packed)
        return hours

    async def breakdowns(self, series: Series) -> Counts:
        _, packed = await self._backend.run("get", sheet=layout.BREAKDOWNS, row=series_id(series))
        return layout.unpack(packed)

    @parsing
    async def marks(self) -> list[FirstSeen]:
        state = await self._reader.state([layout.MARKS])
        marks = []
        for roster, packed in sorted(layout.parse_sheet(state.texts[layout.MARKS]).items()):
            await self._reader.rest()
            for name, millis in layout.entries(packed):
                marks.append(FirstSeen(millis / 1000, unescape(roster), unescape(name)))
        return sorted(marks, key=lambda mark: mark.time)

    async def evidence(self, series: Series) -> list[tuple[float, Json]]:
        lines = await self._backend.run("evidence", series=series_id(series))
        return [(float(time), json.loads(pair)) for time, pair in (s.split(" ", 1) for s in lines)]

    async def erase_evidence(self) -> int:
        (count,) = await self._backend.run("erase")
        return int(count)

    async def set_paused(self, reason: str | None) -> None:
        await self._backend.run("pause", reason="" if reason is None else json.dumps(reason))

    async def paused(self) -> str | None:
        return (await self._reader.state()).paused

    async def note_failures(self, failures: Mapping[Scope, ShadowFailure | None]) -> None:
        def noted(old: str, now: float) -> str:
            held = {Scope(each.app, each.model): each for each in _recent_failures(old, now)}
            for scope, failure in failures.items():
                if failure:
                    held[scope] = failure._replace(time=now)
                elif scope in held:
                    held[scope] = held[scope]._replace(is_lasting=False)
            ranked = sorted(held.values(), key=lambda each: (not each.is_lasting, -each.time))
            return json.dumps(ranked[:MOST_FAILURES]) if ranked or old else ""

        await change(self._backend, SETTINGS, "failures", noted)

    async def failures(self) -> list[ShadowFailure]:
        now, text = await self._backend.run("get", sheet=SETTINGS, row="failures")
        return _recent_failures(text, float(now))

    async def mark_sent(self, hash: str, seconds: float) -> None:
        await self._backend.run("remember", key=f"sent:{escape(hash)}", seconds=seconds)

    async def was_sent(self, hash: str) -> bool:
        return bool(await self._backend.run("recall", key=f"sent:{escape(hash)}"))

    async def secret(self) -> bytes:
        held = await change(
            self._backend, SETTINGS, "secret", lambda old, _: old or secrets.token_hex(32)
        )
        return bytes.fromhex(held)

    async def publish_config(self, config: str) -> None:
        def published(old: str, now: float) -> str:
            return ConfigHistory.parse(old).published(config, now).text()

        await change(self._backend, SETTINGS, "terms", published)

    @parsing
    async def config(self) -> list[tuple[float, str]]:
        _, text = await self._backend.run("get", sheet=SETTINGS, row="terms")
        return ConfigHistory.parse(text).entries

    @parsing
    async def backup(self) -> Backup:
        return await transfer.backup(self._backend)

    async def restore(self, backup: Backup) -> int:
        return await transfer.restore(self._backend, backup)


def _recent_failures(text: str, now: float) -> list[ShadowFailure]:
    held = (ShadowFailure(*fields) for fields in json.loads(text or "[]"))
    return [each for each in held if abs(now - each.time) < DAY]
