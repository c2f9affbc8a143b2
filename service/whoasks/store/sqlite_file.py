"""What can happen to a SQLite store's file from outside: deleted, replaced, locked or damaged."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Self

import structlog

log = structlog.get_logger()

READ_ONLY = (
    "This user may not write to it, or to its directory. It can still be read and exported. "
    "To record probes, mend the owner, permissions or mount of the directory and its files."
)
DAMAGED = (
    "It is damaged, or is not a whoasks store. `whoasks export --salvage FILE` saves the counts "
    "that can still be read. Then stop `serve`, and import that file or your last export into a "
    "new --data-dir."
)
_CHECK_DISK = "Check that its disk has room and is working."
_ADVICE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_ERROR: DAMAGED,  # a table is missing, or belongs to another program
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "Check that it exists, and that this user may read and write it.",
    sqlite3.SQLITE_FULL: "Free some room on its disk.",
    sqlite3.SQLITE_BUSY: "Another program is writing to it. Close that program.",
}


def explain(path: Path | None, error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorcode", None)
    if code is None:  # Python's own, for a row that is not text
        return f"{path}: {DAMAGED}"
    return f"{path}: {error}. {_ADVICE.get(code & 0xFF, _CHECK_DISK)}"


def is_read_only(path: Path) -> bool:
    return path.exists() and not (os.access(path, os.W_OK) and os.access(path.parent, os.W_OK))


def connect_read_only(path: Path, lock_wait: float) -> sqlite3.Connection:
    """Use it for one reading only: it may not see what a later writer adds."""
    # With no log there is no writer, and SQLite would otherwise need to create one to read.
    mode = "mode=ro" if _beside(path, "wal").exists() else "immutable=1"
    return sqlite3.connect(f"{path.absolute().as_uri()}?{mode}", lock_wait, uri=True)


class Inodes(NamedTuple):
    """Which files have the store's names. SQLite goes on writing to ones that have lost theirs."""

    database: int | None
    log: int | None

    @classmethod
    def at(cls, path: Path) -> Self:
        return cls(_inode(path), _inode(_beside(path, "wal")))


def let_go(db: sqlite3.Connection, path: Path, held: Inodes) -> None:
    """Close a connection whose files are no longer at `path`, and leave a whole store there."""
    found = Inodes.at(path)
    if found.database == held.database:
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        log.warning("the store's write-ahead log was deleted: nothing was lost", path=str(path))
    elif found.database is None:
        _write_again(db, path)
        log.error(
            "the store was deleted or moved while in use, and is written again without evidence",
            path=str(path),
            advice="to start afresh, stop whoasks first",
        )
    else:
        if found.log == held.log:
            _remove_log(path)
        log.warning("the store was replaced while in use: the new one is used", path=str(path))
    db.close()


def _write_again(db: sqlite3.Connection, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
            db.backup(copy)
            # Whoever deleted the store may have meant users' text to go.
            copy.executescript("PRAGMA secure_delete = ON; DELETE FROM evidence")
        if not path.exists():  # unless another process that had it open came first
            _remove_log(path)
            draft.replace(path)


def _remove_log(path: Path) -> None:
    """SQLite would apply one file's log to another file of the same name, and damage it."""
    for suffix in ("wal", "shm"):
        _beside(path, suffix).unlink(missing_ok=True)


def _beside(path: Path, suffix: str) -> Path:
    return path.with_name(f"{path.name}-{suffix}")


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except FileNotFoundError:
        return None
