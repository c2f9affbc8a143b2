"""The log, written by a thread of its own so that a stuck collector cannot hold up a live call."""

import atexit
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue
from typing import TextIO, cast

import structlog
from structlog.typing import Processor

BACKLOG = 1000  # lines
_LAST_WAIT = 1.0  # seconds, at exit


def configure_logs(level: str = "info") -> Callable[[], None]:
    """Readable lines on a terminal, and JSON lines elsewhere.

    Returns the function that writes the last lines. A normal exit calls it by itself.
    """
    steps = structlog.processors
    render = structlog.dev.ConsoleRenderer() if sys.stderr.isatty() else steps.JSONRenderer()
    fields: list[Processor] = [steps.add_log_level, steps.TimeStamper("iso"), steps.format_exc_info]
    backlog = _Backlog()
    output = cast(TextIO, backlog)
    structlog.configure(
        processors=[*fields, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(output),
    )
    libraries = logging.StreamHandler(output)
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(render, foreign_pre_chain=fields))
    logging.basicConfig(handlers=[libraries])
    return backlog.finish


class _Backlog:
    """Standard error, except that it drops a line where it would have to wait or fail."""

    def __init__(self) -> None:
        self._lines: Queue[str | None] = Queue(BACKLOG)
        self._writer = threading.Thread(target=self._drain, name="whoasks-log", daemon=True)
        self._writer.start()
        atexit.register(self.finish)

    def write(self, line: str | None) -> None:
        with suppress(Full):
            self._lines.put_nowait(line)

    def flush(self) -> None:
        """The writer flushes each line."""

    def _drain(self) -> None:
        # Not sys.stderr, whose lock Python needs in order to exit.
        with suppress(OSError), open(2, "w", 1, errors="backslashreplace", closefd=False) as stderr:
            for line in iter(self._lines.get, None):
                with suppress(OSError):  # such as a full disk
                    stderr.write(line)

    def finish(self) -> None:
        self.write(None)
        self._writer.join(_LAST_WAIT)
