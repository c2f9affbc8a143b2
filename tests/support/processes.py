"""Starting and stopping the real programs that tests talk to, on loopback."""

import itertools
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import pytest

_TURN = itertools.count(os.getpid())


def free_port():
    """From below the range that outgoing connections use, and from this worker's own block.

    A port that the system picks could be taken again before a slow server binds it.
    """
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    while True:
        port = 20_000 + worker % 24 * 500 + next(_TURN) % 500
        with socket.socket() as sock, suppress(OSError):
            sock.bind(("127.0.0.1", port))
            return port


def program(name):
    """The path of a program that the tests need. In CI its absence is a failure."""
    path = shutil.which(name, path=os.environ["PATH"] + os.pathsep + "/usr/sbin")
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{name} is not installed; scripts/test installs it on Debian and Ubuntu")
    return path


def wait_for(condition, seconds=30, every=0.05):
    """Poll until `condition()` is truthy, and return its value. The limit only stops a hang."""
    started = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - started
        assert waited < seconds, f"still waiting after {seconds} s"
        time.sleep(max(every, min(waited / 10, 0.25)))  # polls take CPU from what they wait for
    return value


def listening(port):
    with socket.socket() as sock:
        return sock.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, *ports, **options):
    """Run a command until the block ends, once it listens on every one of `ports`."""
    with attended(subprocess.Popen([str(word) for word in command], **options), *ports) as process:
        yield process


@contextmanager
def attended(process, *ports):
    """Wait until a process listens on every one of `ports`, and end it when the block ends."""
    try:
        wait_for(lambda: process.poll() is not None or all(map(listening, ports)), 60, 0.02)
        has_failed = ports and process.poll() is not None
        assert not has_failed, f"{process.args[0]} exited with {process.returncode}"
        yield process
    finally:
        process.send_signal(signal.SIGCONT)  # a test may have suspended it
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def redis_server(directory, port, *options):
    command = [program("redis-server"), "--port", port, "--bind", "127.0.0.1", "--dir", directory]
    return running([*command, "--save", "", *options], port, stdout=subprocess.DEVNULL)
