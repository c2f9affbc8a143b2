"""SQLite as a backend: one connection, on one thread of its own."""

import asyncio
import sqlite3
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from whoasks.store import layout
from whoasks.store.backend import READS, TIMEOUT, Clock, Operation, newer_format
from whoasks.store.operations import SCHEMA, Operations
from whoasks.store.protocol import StoreDown
from whoasks.store.sqlite_file import (
    READ_ONLY,
    Inodes,
    connect_read_only,
    explain,
    is_read_only,
    let_go,
)

LOCK_WAIT_MS = 3000


class SqliteBackend:
    def __init__(self, path: Path | None, clock: Clock = time.time) -> None:
        """With no path, the data is held in memory."""
        self._path = path
        self._clock = clock
        self._thread = ThreadPoolExecutor(1, "whoasks-store")
        self._db: sqlite3.Connection | None = None
        self._inodes = Inodes(None, None)  # of the files that `_db` has open
        self._closed = False
        # Deleted evidence stays in the write-ahead log until that is emptied. An earlier process
        # may have been killed in between.
        self._text_in_log = True

    async def run(self, operation: Operation, **arguments: Any) -> list[str]:
        if self._closed:
            raise StoreDown("The store is closed.")
        try:
            async with asyncio.timeout(TIMEOUT):
                return await asyncio.wrap_future(
                    self._thread.submit(self._run, operation, arguments)
                )
        except TimeoutError:
            raise StoreDown(f"{self._path}: no answer from the disk in {TIMEOUT:g} s.") from None
        except sqlite3.Error as error:
            raise StoreDown(explain(self._path, error)) from None
        except OSError as error:
            raise StoreDown(
                f"{self._path}: cannot reach it, or write it again: {error.strerror}. "
                "Mend its directory while whoasks still runs, and no count is lost."
            ) from None

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            await asyncio.wrap_future(self._thread.submit(self._disconnect))
            self._thread.shutdown(wait=False)

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()

    def _run(self, operation: Operation, arguments: dict[str, Any]) -> list[str]:
        if path := self._path:
            if self._db and Inodes.at(path) != self._inodes:
                let_go(self._db, path, self._inodes)
                self._db = None
            if not self._db and is_read_only(path):
                return self._run_read_only(path, operation, arguments)
        db = self._db = self._db or self._connect()
        with self._transaction(db, write=operation not in READS) as operations:
            reply: list[str] = getattr(operations, operation)(**arguments)
            expired = operations.anything_expired()
        if operation == "erase" and not self._empty_log(db):
            raise StoreDown(
                f"{self._path}: another program is reading it, so the evidence is still in its "
                "write-ahead log. Close that program and erase again."
            )
        if expired or self._text_in_log:
            self._tidy(db)
        return reply

    def _run_read_only(
        self, path: Path, operation: Operation, arguments: dict[str, Any]
    ) -> list[str]:
        if operation not in READS:
            raise StoreDown(f"{path}: {READ_ONLY}")
        with (
            closing(connect_read_only(path, LOCK_WAIT_MS / 1000)) as db,
            self._transaction(db, write=False) as operations,
        ):
            return list(getattr(operations, operation)(**arguments))

    def _tidy(self, db: sqlite3.Connection) -> None:
        """Any call deletes what has expired. If the file is full or busy, the next one will."""
        db.execute("PRAGMA busy_timeout = 0")
        with suppress(sqlite3.OperationalError):
            with self._transaction(db, write=True) as operations:
                operations.sweep()
            if self._text_in_log:
                self._empty_log(db)
        db.execute(f"PRAGMA busy_timeout = {LOCK_WAIT_MS}")

    def _empty_log(self, db: sqlite3.Connection) -> bool:
        self._text_in_log = bool(db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
        return not self._text_in_log

    @contextmanager
    def _transaction(self, db: sqlite3.Connection, write: bool) -> Iterator[Operations]:
        with db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            self._format(db)
            # The time is read under the lock, so a record cannot land in a bucket that has closed.
            operations = Operations(db, self._clock())
            yield operations
        self._text_in_log |= operations.deleted_text

    def _format(self, db: sqlite3.Connection) -> int:
        found: int = db.execute("PRAGMA user_version").fetchone()[0]
        if found > layout.FORMAT:
            raise newer_format(self._path, found)
        return found

    def _connect(self) -> sqlite3.Connection:
        if self._path and self._path.exists():
            # Read-only first: merely closing a connection that may write can change the file.
            uri = f"{self._path.absolute().as_uri()}?mode=ro"
            with closing(sqlite3.connect(uri, LOCK_WAIT_MS / 1000, uri=True)) as reader:
                self._format(reader)
        db = sqlite3.connect(self._path or ":memory:", LOCK_WAIT_MS / 1000, isolation_level=None)
        try:
            db.create_function("add_counts", 2, layout.add, deterministic=True)
            _use_write_ahead_log(db)
            for pragma in ("synchronous = NORMAL", "secure_delete = ON"):
                db.execute(f"PRAGMA {pragma}")
            if not self._format(db):
                self._create(db)
            if self._path:
                self._inodes = Inodes.at(self._path)
        except BaseException:
            db.close()
            raise
        return db

    def _create(self, db: sqlite3.Connection) -> None:
        with self._transaction(db, write=True) as operations:
            if not self._format(db):  # unless another process got the lock first
                for statement in (*SCHEMA, f"PRAGMA user_version = {layout.FORMAT}"):
                    db.execute(statement)
                operations.identify()


def _use_write_ahead_log(db: sqlite3.Connection) -> None:
    """SQLite does not wait for this lock, which two processes opening a new file both want."""
    deadline = time.monotonic() + LOCK_WAIT_MS / 1000
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
        time.sleep(0.01)
