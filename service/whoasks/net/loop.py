"""The event loop that servers run on."""

import asyncio
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")


def run(main: Coroutine[Any, Any, T]) -> T:
    """Run a server's main coroutine on the fastest loop, with all the sockets it may have."""
    if sys.platform == "win32":
        new_loop = asyncio.SelectorEventLoop
    else:
        import resource

        from uvloop import new_event_loop as new_loop

        # A call holds two descriptors, and the usual soft limit is 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (10_240, 2**20, hard):  # macOS refuses more than the first
            if soft < wanted:
                with suppress(ValueError, OSError):
                    resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    with asyncio.Runner(loop_factory=new_loop) as runner:
        return runner.run(main)
