"""Options that several commands share."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from whoasks.formats import FORMATS, Format
from whoasks.vocabulary import UserError

if TYPE_CHECKING:
    from whoasks.store.protocol import Store

T = TypeVar("T")

DEFAULT_DATA_DIR = Path("whoasks-data")

RedisUrl = Annotated[
    str | None,
    typer.Option(
        "--redis-url",
        envvar="WHOASKS_REDIS_URL",
        metavar="URL",
        show_default=False,
        help="The Redis that holds the counts. Without one, they are in the data directory.",
    ),
]

DataDir = Annotated[
    Path,
    typer.Option(
        "--data-dir",
        envvar="WHOASKS_DATA_DIR",
        metavar="DIR",
        help="Where the SQLite store is kept, if there is no Redis.",
    ),
]

PolicyFile = Annotated[
    Path | None,
    typer.Option(
        "--policy",
        envvar="WHOASKS_POLICY",
        metavar="FILE",
        show_default=False,
        help="A policy file. Without one, the defaults apply.",
    ),
]

CaFile = Annotated[
    Path | None,
    typer.Option(envvar="WHOASKS_CA_FILE", metavar="FILE", help="A private CA to trust, as PEM."),
]

Api = Annotated[
    str | None,
    typer.Option(
        "--api",
        metavar="NAME",
        show_default=False,
        help=f"One of {', '.join(FORMATS)}. By default a body's own shape tells, or else chat.",
    ),
]

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]

Host = Annotated[str, typer.Option(envvar="WHOASKS_HOST", help="The data port's address.")]
Port = Annotated[
    int, typer.Option(envvar="WHOASKS_PORT", min=0, max=65535, help="The port that apps call.")
]
AdminHost = Annotated[
    str,
    typer.Option(
        envvar="WHOASKS_ADMIN_HOST",
        help="The admin port's address. Off loopback, the console needs WHOASKS_ADMIN_TOKEN.",
    ),
]
AdminPort = Annotated[
    int,
    typer.Option(
        envvar="WHOASKS_ADMIN_PORT", min=0, max=65535, help="The port for metrics and the console."
    ),
]


def format_named(api: str | None) -> Format | None:
    if api is not None and api.lower() not in FORMATS:
        raise UserError(f"--api must be one of {', '.join(FORMATS)}, not {api!r}.")
    return FORMATS[api.lower()] if api else None


def with_store(redis_url: str | None, data_dir: Path, use: Callable[["Store"], Awaitable[T]]) -> T:
    """Run one task against the store that `serve` made."""
    from whoasks.store import open_store  # which the relay's process must not import

    async def run() -> T:
        store = open_store(redis_url, data_dir, create=False)
        try:
            return await use(store)
        finally:
            await store.close()

    return asyncio.run(run())
