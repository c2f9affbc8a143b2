"""whoasks erase-evidence"""

import typer

from whoasks.cli import options


def erase_evidence(
    redis_url: options.RedisUrl = None, data_dir: options.DataDir = options.DEFAULT_DATA_DIR
) -> None:
    """Delete every stored pair of prompts and replies. The counts stay."""
    erased = options.with_store(redis_url, data_dir, lambda store: store.erase_evidence())
    typer.echo(
        f"Erased {erased:,} {'pair' if erased == 1 else 'pairs'}. "
        "New ones are kept for as long as the policy's `evidence.keep` is above 0."
    )
