"""Where counts are kept: Redis, or one SQLite file. protocol.py says what a store does."""

from pathlib import Path

from whoasks.store.protocol import Store
from whoasks.store.sheet_store import SheetStore
from whoasks.store.sqlite import SqliteBackend
from whoasks.vocabulary import UserError

FILE_NAME = "whoasks.sqlite3"


def open_store(redis_url: str | None, data_dir: Path, *, create: bool = True) -> Store:
    """Nothing connects until the store is used, so a replica can start while Redis is down."""
    if redis_url:
        # redis-py is slow to import, and SQLite has no use for it.
        from whoasks.store.redis import RedisBackend
        from whoasks.store.redis_url import parse

        return SheetStore(RedisBackend(parse(redis_url)))
    path = data_dir / FILE_NAME
    try:
        if not path.exists():
            if not create:
                raise UserError(
                    f"There is no store in {data_dir}. Run `whoasks serve` first, or give the "
                    "--data-dir or --redis-url that it uses."
                )
            data_dir.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)  # it will hold the key for hashes, and perhaps evidence
    except OSError as error:
        raise UserError(
            f"Cannot keep a store in {data_dir}: {error.strerror}. Give another --data-dir."
        ) from None
    return SheetStore(SqliteBackend(path))


def memory_store() -> Store:
    """A store that lasts until it is closed."""
    return SheetStore(SqliteBackend(None))
