"""`whoasks export` and `whoasks import`."""

import asyncio
import os
import sys
import tempfile
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from whoasks.cli.options import DEFAULT_DATA_DIR, DataDir, RedisUrl
from whoasks.files import MEGABYTE, read_text
from whoasks.store import FILE_NAME, backup, open_store
from whoasks.store.protocol import Store, StoreDown
from whoasks.store.salvage import salvage
from whoasks.vocabulary import UserError

LIMIT = 1024 * MEGABYTE


def export_(
    file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    salvaging: Annotated[
        bool, typer.Option("--salvage", help="Save what can be read of a damaged SQLite store.")
    ] = False,
) -> None:
    """Back up the store's counts to one file. It is safe while probes are being recorded."""
    store = open_store(redis_url, data_dir, create=False)
    if salvaging and redis_url:
        raise UserError("--salvage is for a SQLite store. Give its --data-dir, and no Redis URL.")
    if salvaging and str(file) != "-" and file.exists():
        raise UserError(f"{file} exists, and may hold more than a salvage. Choose another name.")
    with _console().status("Reading the store"):
        taken = _salvaged(data_dir) if salvaging else asyncio.run(_take(store))
    if not taken.shares:
        raise UserError(
            "This store has no counts yet, so nothing was exported. If you expected some, give "
            "the --redis-url or --data-dir that `whoasks serve` uses."
        )
    if str(file) == "-":
        sys.stdout.write(backup.dumps(taken))
    else:
        _replace(file, backup.dumps(taken))
    _console().print(f"Exported {_contents(taken)} to {file}.")
    if salvaging:
        _console().print(
            "Counts on damaged pages are missing from it. Import either this file or an earlier "
            "export of the same store, not both."
        )


def import_(
    file: Annotated[Path, typer.Argument(help="An export, or - for standard input.")],
    redis_url: RedisUrl = None,
    data_dir: DataDir = DEFAULT_DATA_DIR,
) -> None:
    """Add an export's counts to the store. Counts that it already has are not added again."""
    with _console().status("Importing"):
        imported = backup.loads(read_text(file, LIMIT), str(file))
        grown, paused = asyncio.run(_restore(open_store(redis_url, data_dir), imported))
    if grown:
        _console().print(f"Imported {_contents(imported)} from {file}.")
    else:
        _console().print(f"The store already has every count in {file}.")
    if paused is not None:
        _console().print(f"Probing is paused ({paused!r}). `whoasks resume` starts it again.")


async def _take(store: Store) -> backup.Backup:
    try:
        return await store.backup()
    finally:
        await store.close()


def _salvaged(data_dir: Path) -> backup.Backup:
    with tempfile.TemporaryDirectory() as folder:
        salvage(data_dir / FILE_NAME, Path(folder, FILE_NAME))
        return asyncio.run(_take(open_store(None, Path(folder))))


async def _restore(store: Store, imported: backup.Backup) -> tuple[int, str | None]:
    try:
        return await store.restore(imported), await store.paused()
    except StoreDown as error:
        raise StoreDown(f"{error} Then run this import again: nothing will be doubled.") from None
    finally:
        await store.close()


def _replace(file: Path, text: str) -> None:
    """An earlier export survives until the new one is whole, and other files always do."""
    try:
        if file.exists() and not _may_replace(file):
            raise UserError(f"{file} exists and is not an export. Choose another name.")
        with tempfile.TemporaryDirectory(dir=file.parent) as folder:
            draft = Path(folder, "export")
            with draft.open("wb") as out:
                out.write(text.encode())
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
    except OSError as error:
        raise UserError(f"{file}: cannot write it: {error.strerror}.") from None


def _may_replace(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as existing:
        return existing.read(len(backup.OPENING)) in (b"", backup.OPENING.encode())


def _contents(taken: backup.Backup) -> str:
    days = len({name for share in taken.shares.values() for name in share if name[:4] == "day:"})
    return f"{len(taken.series):,} series and {days:,} day{'s' * (days != 1)} of totals"


def _console() -> Console:
    return Console(stderr=True, markup=False, highlight=False, emoji=False, soft_wrap=True)
