import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.memo import remember_labels
from tests.support.processes import free_port, redis_server

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
remember_labels()


@pytest.fixture
def redis_url(tmp_path):
    port = free_port()
    with redis_server(tmp_path, port):
        yield f"redis://127.0.0.1:{port}/0"


# These take longest, so they start first and no worker is left with one at the end.
SLOWEST = {"test_under_load", "test_demo", "test_end_to_end", "test_console", "test_install"}
SLOWEST |= {"test_simulated", "test_scans", "test_rules", "test_limits", "test_main_job"}


@pytest.hookimpl(tryfirst=True)  # before xdist reads the groups
def pytest_collection_modifyitems(items):
    """A file's tests stay on one worker, so the servers that they share start once."""
    for item in items:
        # The files in providers/ share the SDKs, which are slow to import.
        group = item.path.parent if item.path.parent.name == "providers" else item.path
        item.add_marker(pytest.mark.xdist_group(f"{group.parent.name}.{group.stem}"))

    def rank(item):
        is_slowest = item.path.stem in SLOWEST or item.path.parent.name == "providers"
        return not is_slowest, not hasattr(item.module, "replica")

    items.sort(key=rank)


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The SDKs' imports make millions of objects, which no garbage collection need visit."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()
