"""The monitor's process, as its parent sees it. child.py is the other side."""

import asyncio
import mmap
import os
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Protocol

# A container's memory limit, under cgroup versions 2 and 1.
_MEMORY_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"


class Child(Protocol):
    def resident_bytes(self) -> int: ...

    async def end(self) -> str:
        """Kill it if it still runs, and say how it ended."""


class MonitorProcess:
    """Takes over `sock`, its end of the link. Start it from the main thread: see child.py."""

    def __init__(self, sock: socket.socket, is_restart: bool) -> None:
        command = [sys.executable, "-P", "-m", "whoasks.server.child"]
        command += ["restart" if is_restart else "start"]
        # It finds the code where this process did, and its arithmetic needs no pool of threads.
        environment = {"OPENBLAS_NUM_THREADS": "1", **os.environ}
        environment["PYTHONPATH"] = os.pathsep.join(sys.path)
        with sock:
            self._process = _spawn(command, environment, sock)

    def resident_bytes(self) -> int:
        return resident_bytes(self._process.pid)

    async def end(self) -> str:
        self._process.kill()
        while (code := self._process.poll()) is None:  # noqa: ASYNC110 (Popen has no event)
            await asyncio.sleep(0.01)
        return f"it exited with {code}" if code >= 0 else f"it was killed by signal {-code}"


def _spawn(
    command: list[str], environment: dict[str, str], sock: socket.socket
) -> subprocess.Popen[bytes]:
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS
        process = subprocess.Popen(
            command, env=environment, stdin=subprocess.PIPE, creationflags=flags
        )
        with process.stdin as stdin:
            stdin.write(sock.share(process.pid))
        return process
    # Ctrl-C and systemd signal both processes, but the monitor must run until calls have drained.
    # A child inherits blocked signals, so it is deaf to these from its first instruction.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        sock.set_inheritable(True)
        # What the shell opened stays open, as for `--policy <(...)`. Our own sockets do not.
        return subprocess.Popen([*command, str(sock.fileno())], env=environment, close_fds=False)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def resident_bytes(pid: int) -> int:
    """0 where there is no /proc."""
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    return 0


def container_memory_limit() -> int | None:
    for path in _MEMORY_LIMITS:
        with suppress(OSError, ValueError):  # "max" means none
            return int(Path(path).read_bytes())
    return None
