import os

import pytest
import uvloop


def pytest_asyncio_loop_factories(config, item):
    """The loop that serves live calls, whose sockets differ from asyncio's in small ways."""
    return {"uvloop": uvloop.new_event_loop}


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
