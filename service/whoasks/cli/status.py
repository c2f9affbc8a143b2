"""whoasks status"""

from whoasks.admin.snapshot import read_snapshot
from whoasks.cli import options


def status(
    redis_url: options.RedisUrl = None, data_dir: options.DataDir = options.DEFAULT_DATA_DIR
) -> None:
    """Show every gap, and what was probed and skipped."""
    print(options.with_store(redis_url, data_dir, read_snapshot).findings)
