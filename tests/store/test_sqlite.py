import asyncio
import itertools
import random
import re
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.store.support import AGE, DAY, HOUR, histories, probe, record
from whoasks.store import FILE_NAME, open_store
from whoasks.store.protocol import Admission, Cost, Evidence, NewerFormat, Reservation, StoreDown
from whoasks.vocabulary import UserError


def on_disk(folder):
    """Read by another process, as closing a file here would drop SQLite's locks on it."""
    return subprocess.check_output(["cat", *sorted(folder.glob("*.sqlite3*"))])


async def test_counts_survive_a_restart_in_a_private_file(opened, tmp_path):
    store = opened(None)
    await store.record(probe())
    await store.close()
    assert (await histories(opened(None)))[AGE].whole == {"nn": 1}
    assert stat.S_IMODE((tmp_path / FILE_NAME).stat().st_mode) == 0o600


async def test_a_missing_or_unusable_store_is_explained(opened, tmp_path):
    with pytest.raises(UserError, match="Run `whoasks serve` first"):
        open_store(None, tmp_path / "none", create=False)
    assert not (tmp_path / "none").exists()
    (tmp_path / FILE_NAME).write_text("some other file, which is no database at all")
    with pytest.raises(UserError, match="Give another --data-dir"):
        open_store(None, tmp_path / FILE_NAME)
    with pytest.raises(StoreDown, match="not a database"):
        await opened(None).record(probe())


@pytest.mark.parametrize("journal", ["delete", "wal"])
async def test_a_newer_file_keeps_every_byte(opened, tmp_path, journal):
    path = tmp_path / FILE_NAME
    # Its writer is killed, so with a write-ahead log the newer format is only in that log.
    script = f"PRAGMA journal_mode={journal}; CREATE TABLE t (x); PRAGMA user_version=2"
    code = f"import os, sqlite3; d = sqlite3.connect({str(path)!r}); d.executescript({script!r})"
    subprocess.run([sys.executable, "-c", f"{code}; os._exit(0)"], check=True)
    before, store = path.read_bytes(), opened(None)
    for call in (store.record(probe()), store.read(HOUR, None), store.set_paused("x")):
        with pytest.raises(NewerFormat, match=r"format 2.*Upgrade"):
            await call
    await store.close()
    assert path.read_bytes() == before


async def test_an_upgrade_under_a_running_process_stops_its_writes(opened, tmp_path):
    store = opened(None)
    await store.record(probe())
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("PRAGMA user_version = 2")
        before = list(db.iterdump())
        with pytest.raises(NewerFormat):
            await store.record(probe())
        assert list(db.iterdump()) == before


async def test_a_locked_file_holds_up_neither_the_loop_nor_readers(opened, tmp_path):
    store = opened(None)
    await store.record(probe())
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as db:
        db.execute("BEGIN IMMEDIATE")
        waiting = asyncio.create_task(store.record(probe()))
        assert await opened(None).paused() is None
        assert not waiting.done()
    await waiting
    assert (await histories(store))[AGE].whole == {"nn": 2}


async def test_a_new_file_that_another_process_is_setting_up_is_waited_for(connect, tmp_path):
    store = connect("sqlite")
    with closing(sqlite3.connect(tmp_path / "0.sqlite3", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        recording = asyncio.create_task(store.record(probe()))
        await asyncio.sleep(0.2)
        assert not recording.done()
    await recording
    assert (await histories(store))[AGE].whole == {"nn": 1}


async def test_evidence_leaves_the_disk_when_displaced_expired_or_erased(connect, clock, tmp_path):
    store, rng = connect("sqlite"), random.Random(3)
    series, numbers = [AGE._replace(model=str(n)) for n in range(20)], itertools.count()

    def item():
        pair = {"text": f"<private {next(numbers)}>" * rng.choice([1, 5, 15, 30, 50, 400])}
        return Evidence(rng.choice(series), pair, 12, rng.choice([1, 3, 9, 99]))

    for _ in range(25):
        await store.record(record(evidence=tuple(item() for _ in range(60))))
        clock.now += 1
        await store.paused()  # any call at all
        found = set(re.findall(rb"<private \d+>", on_disk(tmp_path)))
        kept = str([await store.evidence(each) for each in series]).encode()
        assert found <= set(re.findall(rb"<private \d+>", kept))
        assert found
    await store.erase_evidence()
    assert b"private" not in on_disk(tmp_path)


async def test_hashes_and_record_ids_are_deleted(connect, clock, tmp_path):
    store = connect("sqlite")
    await store.reserve(Reservation(Cost(1, 1), Cost(9, 9), admission=Admission("c", "u", 1)))
    await store.record(probe())
    for days, expected in ((0, 3), (1, 0)):
        clock.now += days * DAY
        await store.paused()
        with closing(sqlite3.connect(tmp_path / "0.sqlite3")) as db:
            assert db.execute("SELECT count(*) FROM seen").fetchone()[0] == expected


def test_a_full_disk_loses_and_doubles_nothing(tmp_path):
    command = [sys.executable, "-m", "tests.store.full_disk", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    accepted, while_full, after_retry = map(int, done.stdout.split())
    assert 0 < accepted == while_full == after_retry - 1
