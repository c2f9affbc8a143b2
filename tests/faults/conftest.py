from contextlib import contextmanager

import pytest

from tests.faults.provider import answer, provider
from tests.support.processes import free_port, redis_server
from tests.support.replica import policy, replica

MOST_MODELS = 20


class Shared:
    """One replica on Redis that probes every call. Its policy never changes."""

    def __init__(self, upstream, proxy, redis_port):
        self.provider, self.replica, self.redis_port = upstream, proxy, redis_port

    def post(self, body, path="/chat/completions", **options):
        return self.replica.post(None, path, content=body, **options)

    @contextmanager
    def counting(self):
        """Gives what the counters grew by, as {"probes": 1, "skipped:too_large": 2}."""
        before, grown = self._counters(), {}
        yield grown
        self.replica.settle()
        for name, value in self._counters().items():
            if value != before[name]:
                grown[name] = value - before[name]

    def _counters(self):
        names = {"probes": "probes", "skipped": "skipped", "live_outcomes": "live"}
        return {
            ":".join([short, *sample.labels.values()]): sample.value
            for sample in self.replica.samples(*names)
            for name, short in names.items()
            if sample.name == f"whoasks_{name}_total"
        }


@pytest.fixture(scope="package")
def _shared(tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("shared"), free_port()
    document = policy(sampling={"max_scopes": MOST_MODELS})
    with (
        provider() as upstream,
        redis_server(folder, port, "--rdbcompression", "no"),
        # By name, since cookie jars ignore addresses.
        replica(
            folder,
            upstream.url.replace("127.0.0.1", "localhost"),
            document,
            redis_url=f"redis://127.0.0.1:{port}",
        ) as proxy,
    ):
        shared = Shared(upstream, proxy, port)
        shared.post(b'{"model": "small", "input": "Take the first place."}', "/responses")
        proxy.settle()
        yield shared


@pytest.fixture
def shared(_shared):
    yield _shared
    _shared.provider.live, _shared.provider.shadow = _shared.provider.relayed, answer
    _shared.replica.settle()
