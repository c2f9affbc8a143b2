"""Format 1 as it was first released. Never regenerate format1/: later releases must read it."""

import json
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from tests.store.support import AGE, DAY, GENDER, HOUR, MIDNIGHT, TODAY, everything
from whoasks.store import backup
from whoasks.store.protocol import Admission, Cost, FirstSeen, Record, Reservation
from whoasks.vocabulary import History, Skip

FROZEN = Path(__file__).with_name("format1")
LLAMA = GENDER._replace(model="llama 3=é")
START, FIRST = MIDNIGHT + 10, MIDNIGHT // HOUR

EXPECTED = {
    "histories": {
        AGE: History({"yn": 3, "nn": 107}, {FIRST: {"yn": 1, "nn": 107}, FIRST + 24: {"yn": 2}}),
        LLAMA: History({"ll": 1}, {FIRST + 24: {"ll": 1}}),
    },
    "days": {
        TODAY: {AGE: {"yn": 1, "nn": 107}},
        TODAY + timedelta(1): {AGE: {"yn": 2}, LLAMA: {"ll": 1}},
    },
    "coverage": {MIDNIGHT: {"requests": 50}, MIDNIGHT + DAY: {"probes": 2}},
    "breakdowns": {AGE: {"served:gpt 1:nn": 7}, LLAMA: {}},
    "marks": [FirstSeen(START, "served", "gpt 1")],
    "terms": [(START, "first"), (START + DAY, "second")],
    "last_probe": START + DAY,
}


@pytest.fixture(autouse=True)
def _when_it_was_frozen(clock):
    clock.now = START + DAY


async def test_a_store_opens_whole(store, kind, server, tmp_path):
    if kind == "sqlite":
        with closing(sqlite3.connect(tmp_path / "0.sqlite3")) as db:
            db.executescript((FROZEN / "sqlite.sql").read_text())
    else:
        for line in (FROZEN / "redis.jsonl").read_text().splitlines():
            server.execute_command(*json.loads(line))

    await store.record(Record("two", HOUR, {AGE: {"yn": 2}}))  # a retry
    assert await everything(store) == EXPECTED
    assert await store.evidence(AGE) == [(START + DAY, {"reply": "No."})]
    assert (await store.secret()).hex() in "".join(f.read_text() for f in FROZEN.iterdir())
    assert not await store.register("served", "another", 1, 9 * DAY)
    assert len((await store.backup()).shares) == 2

    update = await store.read(HOUR, None)
    assert (update.spent, update.paused) == (Cost(150, 800), "by hand")
    await store.set_paused(None)
    for admission, answer in (
        (Admission("c0ffee", None, 1), Skip.DUPLICATE),
        (Admission("new", "beef", 1), Skip.USER_CAP),
        (None, TODAY + timedelta(1)),  # with the stored 150, this fills the burst of 200
        (None, Skip.PACED),
    ):
        assert await store.reserve(Reservation(Cost(51, 0), Cost(2400, 10**7), admission)) == answer


async def test_an_export_imports_whole(store):
    await store.restore(backup.loads((FROZEN / "export.txt").read_text(), "export.txt"))
    assert await everything(store) == EXPECTED
