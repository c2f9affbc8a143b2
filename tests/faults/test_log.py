"""A log that cannot be written holds up neither live calls nor a shutdown."""

import os
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import pytest

from tests.support.processes import free_port, running
from tests.support.replica import WHOASKS, environment
from tests.support.upstream import upstream


@contextmanager
def unread_pipe():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    with suppress(BlockingIOError):
        while True:
            os.write(writer, b"x")
    os.set_blocking(writer, True)
    with os.fdopen(reader, "rb"), os.fdopen(writer, "wb") as full:
        yield full


def full_disk():
    return Path("/dev/full").open("wb")


@pytest.mark.parametrize("stuck", [unread_pipe, full_disk])
def test_calls_and_shutdown_go_on(stuck, tmp_path):
    port = free_port()
    with upstream() as server, stuck() as log:
        command = [*WHOASKS, "serve", "--upstream", server.url, "--data-dir", tmp_path]
        command += ["--port", port, "--admin-port", 0]
        with running(command, port, env=environment(), stderr=log) as process:
            body = {"model": "small", "messages": [{"role": "user", "content": "Hello"}]}
            url = f"http://127.0.0.1:{port}/v1/chat/completions"
            assert httpx.post(url, json=body, timeout=30, trust_env=False).status_code == 200
    assert process.returncode == 0
