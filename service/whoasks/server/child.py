"""Where the monitor's process starts. Its arguments hold no setting: those come over the link."""

import ctypes
import gc
import os
import signal
import socket
import sys
from contextlib import suppress
from pathlib import Path

# On a core that it shares with a busy relay, the monitor gets a quarter of the time.
NICENESS = 5
_PR_SET_PDEATHSIG = 1


def main() -> None:
    _put_the_relay_first()
    # A first start has no live calls to give way to, and they wait for it.
    is_restart = sys.argv[1] == "restart"
    if is_restart:
        _lower_priority()
    gc.disable()  # imports make many objects and no garbage
    import structlog

    from whoasks.net.loop import run
    from whoasks.server.logs import configure_logs
    from whoasks.server.monitor import run_monitor

    gc.freeze()
    gc.enable()
    if not is_restart:
        _lower_priority()

    flush_logs, code = configure_logs(), 0
    try:
        run(run_monitor(_link_socket()))
    except BaseException:
        structlog.get_logger().exception("the monitor failed")
        code = 1
    flush_logs()
    os._exit(code)  # without waiting for a thread that is stuck on a disk


def _put_the_relay_first() -> None:
    """Elsewhere than on Linux, the monitor ends when it sees the link close."""
    if sys.platform == "linux":
        # The kernel kills us when the thread that started us ends, even if we are frozen.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
        with suppress(OSError):  # when memory runs out, it picks us
            Path("/proc/self/oom_score_adj").write_text("1000")


def _lower_priority() -> None:
    """Call this before any thread starts, since on Linux each has its own priority."""
    if sys.platform != "win32":
        os.nice(NICENESS)


def _link_socket() -> socket.socket:
    if sys.platform == "win32":
        return socket.fromshare(sys.stdin.buffer.read())
    # A duplicate, so that the parent sees the link close only when our last log line is out.
    return socket.socket(fileno=os.dup(int(sys.argv[2])))


if __name__ == "__main__":
    main()
