import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.processes import free_port, redis_server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    with redis_server(tmp_path, port):
        yield f"redis://127.0.0.1:{port}/0"


def pytest_collection_modifyitems(items):
    """The files that start servers go first, so that no worker is left with one at the end."""
    slowest = ("test_under_load", "test_demo", "test_end_to_end", "test_console", "test_install")

    def rank(item):
        return item.path.stem not in slowest, not hasattr(item.module, "replica")

    items.sort(key=rank)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The SDKs' imports make millions of objects, which no garbage collection need visit."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()
