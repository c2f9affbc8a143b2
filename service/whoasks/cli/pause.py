"""whoasks pause and whoasks resume"""

from typing import Annotated

import typer

from whoasks.admin.snapshot import published_config
from whoasks.cli import options
from whoasks.formats.body import as_label
from whoasks.store.protocol import Store


def pause(
    reason: Annotated[str, typer.Option(help="Shown in status and the console.")] = "",
    redis_url: options.RedisUrl = None,
    data_dir: options.DataDir = options.DEFAULT_DATA_DIR,
) -> None:
    """Stop probing on every replica. Live calls go on."""
    why = as_label(reason) or "Paused by an operator."
    options.with_store(redis_url, data_dir, lambda store: _set(store, why))
    typer.echo("Probing is paused on every replica. Start it again with `whoasks resume`.")


def resume(
    redis_url: options.RedisUrl = None, data_dir: options.DataDir = options.DEFAULT_DATA_DIR
) -> None:
    """Start probing again on every replica."""
    was = options.with_store(redis_url, data_dir, lambda store: _set(store, None))
    typer.echo(f"Probing resumes. The pause was: {was}" if was else "Probing was not paused.")


async def _set(store: Store, reason: str | None) -> str | None:
    await published_config(store)  # pausing a store that no replica uses would only seem to work
    was = await store.paused()
    await store.set_paused(reason)
    return was
