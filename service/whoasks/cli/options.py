"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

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
