"""Starting `whoasks` from a process that has already loaded its code and models.

A real start costs about three seconds of CPU, and this a tenth of that. A replica is still two
processes of its own, which run the command's `main` and the monitor's, and take real signals. A
monitor that is restarted starts for real.
"""

import atexit
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import chdir, contextmanager, nullcontext
from multiprocessing import forkserver
from pathlib import Path

ROOT = Path(__file__).parents[2]
_STARTING = threading.Lock()


class Forked:
    """As much of `subprocess.Popen` as the tests and the supervisor use."""

    args = ("whoasks",)

    def __init__(self, process):
        process.start()
        self._process, self.pid = process, process.pid

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.returncode is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def forked(arguments, env, log):
    """Runs `whoasks ARGUMENTS`, with its output added to the file `log`."""
    words, context = list(map(str, arguments)), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["tests.support.preloaded"])
    with _STARTING:
        with chdir(ROOT):  # where the fork server finds that module
            forkserver.ensure_running()
        return Forked(context.Process(target=_command, args=(words, env, log)))


def _command(arguments, env, log):
    from whoasks.cli import main

    os.environ.clear()
    os.environ.update(env)
    with log.open("a") as output:
        for stream in (1, 2):
            os.dup2(output.fileno(), stream)
    sys.argv = ["whoasks", *arguments]
    try:
        with _monitor_in_waiting() if arguments[0] == "serve" else nullcontext():
            main()
    finally:
        atexit._run_exitfuncs()  # they write the log's last lines, and a fork would skip them


@contextmanager
def _monitor_in_waiting():
    """The first monitor is forked before there is a loop or a thread, and waits for its link."""
    from whoasks.server import process

    ours, theirs = socket.socketpair()
    with theirs:
        fork = multiprocessing.get_context("fork").Process(target=_monitor, args=(theirs, ours))
        first = Forked(fork)
    really_spawn = process._spawn

    def spawn(command, environment, link):
        process._spawn = really_spawn
        with ours:
            socket.send_fds(ours, [b"!"], [link.fileno()])
        return first

    process._spawn = spawn
    with ours:
        yield


def _monitor(channel, relays_end):
    from whoasks.server import child

    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    relays_end.close()
    with channel:
        _, links, _, _ = socket.recv_fds(channel, 1, 1)
    if links:  # or the command ended before it needed a monitor
        sys.argv = ["child", "start", str(links[0])]
        child.main()
