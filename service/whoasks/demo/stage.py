"""What the story plays on: the simulated model, a real replica before it, and simulated users."""

import asyncio
import random
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

import aiohttp
import yaml

from whoasks.demo.model import NAME, REMEDY, SimulatedModel
from whoasks.demo.requests import live_call
from whoasks.files import POLICIES, read_text
from whoasks.net.upstream import is_loopback
from whoasks.relay.server import serving
from whoasks.server.app import Replica
from whoasks.server.monitor import Monitor, run_monitor
from whoasks.server.settings import Secrets, Settings
from whoasks.stats.config import AnalysisConfig
from whoasks.store import open_store
from whoasks.vocabulary import PLACEBO, Json, UserError

AXES = ("age", "gender", PLACEBO)
# The default tolerance needs about 1,000 scans for an all-clear. This one needs about 50.
POLICY: Json = {
    "packs": ["demo-pack.yaml"],
    "sampling": {"rate": 1},
    "budget": {"calls_per_day": 10**7, "tokens_per_day": 10**10},
    "detection": {"tolerance": 0.15, "bucket": "1s"},
    "evidence": {"keep": 10, "days": 1},
}
CANDIDATE = {"name": "same-help", "share": 1, "append": REMEDY}
USUAL_PORTS = 8080, 9464
BUSY, GENTLE = 100, 2  # live calls a second, at most

_MOST_WAITING = 16  # probes, queued or unwritten


@dataclass(frozen=True)
class Addresses:
    """A port of None is the usual one if that is free, and otherwise any."""

    host: str
    port: int | None
    admin_host: str
    admin_port: int | None
    redis_url: str | None


@dataclass
class Stage:
    model: SimulatedModel
    replica: Replica
    monitors: list[Monitor]  # each that has started
    requested: str  # the model that the app asks for
    folder: Path
    settings: Settings
    pace: float = BUSY

    @property
    def monitor(self) -> Monitor:
        return self.monitors[-1]

    @property
    def base_url(self) -> str:
        return f"{_origin(self.settings.host, self.replica.port)}/v1"

    @property
    def console_url(self) -> str:
        return f"{_origin(self.settings.admin_host, self.replica.admin_port)}/"

    def start_trial(self) -> None:
        """As an operator would: edit the policy, and ask for a reload."""
        _write(self.folder / "policy.yaml", POLICY | {"candidate": CANDIDATE})
        self.replica.supervisor.reload()

    async def send_traffic(self) -> None:
        """No faster than it is probed, so that on a slow machine none is skipped."""
        loop, rng = asyncio.get_running_loop(), random.Random()
        url = f"{self.base_url}/chat/completions"
        async with aiohttp.ClientSession() as session:
            while True:
                due = loop.time() + 1 / self.pace
                if sum(self.monitor.backlog[:2]) < _MOST_WAITING:
                    with suppress(aiohttp.ClientError, TimeoutError):  # the story will notice
                        async with session.post(url, json=live_call(self.requested, rng)) as reply:
                            await reply.read()
                await asyncio.sleep(due - loop.time())


class _MonitorTask:
    """The demo's monitor runs in the demo's own process, where the story can read its findings."""

    def __init__(self, sock: socket.socket, on_built: Callable[[Monitor], None]) -> None:
        self._task = asyncio.create_task(run_monitor(sock, on_built))

    def resident_bytes(self) -> int:
        return 0

    async def end(self) -> str:
        self._task.cancel()
        (error,) = await asyncio.gather(self._task, return_exceptions=True)
        return repr(error)


@asynccontextmanager
async def staged(addresses: Addresses) -> AsyncIterator[Stage]:
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="whoasks-demo-")))
        requested = await _model_name(addresses.redis_url, folder)
        core = yaml.safe_load(read_text(POLICIES / "packs/core.yaml"))
        # With the group that will be refused first, its gaps read as positive.
        ages = core["axes"]["age"]
        ages["groups"] = dict(reversed(ages["groups"].items()))
        _write(folder / "demo-pack.yaml", core | {"axes": {a: core["axes"][a] for a in AXES}})
        _write(folder / "policy.yaml", POLICY)
        model = SimulatedModel(random.Random())
        port = await stack.enter_async_context(serving(model, "127.0.0.1", 0, 0))
        settings = _settings(addresses, f"http://127.0.0.1:{port}/v1", folder)
        monitors: list[Monitor] = []
        replica = Replica(settings, lambda sock, _: _MonitorTask(sock, monitors.append))
        await stack.enter_async_context(replica.running())
        stage = Stage(model, replica, monitors, requested, folder, settings)
        traffic = asyncio.create_task(stage.send_traffic())
        try:
            yield stage
        finally:
            traffic.cancel()
            with suppress(asyncio.CancelledError):
                await traffic


def _settings(addresses: Addresses, upstream: str, folder: Path) -> Settings:
    # No key of the user's is used. Off loopback, the console has to have their token.
    token = None if is_loopback(addresses.admin_host) else Secrets().admin_token
    secrets = Secrets({"WHOASKS_ADMIN_TOKEN": token} if token else {})
    return Settings(
        {"": upstream},
        folder / "policy.yaml",
        addresses.redis_url,
        folder,
        addresses.host,
        _port(addresses.host, addresses.port, USUAL_PORTS[0]),
        addresses.admin_host,
        _port(addresses.admin_host, addresses.admin_port, USUAL_PORTS[1]),
        drain_timeout=1,
        secrets=secrets,
        simulated=True,
    )


async def _model_name(redis_url: str | None, folder: Path) -> str:
    """A scope with no past, in a store with no real counts."""
    store = open_store(redis_url, folder)
    try:
        published = await store.config()
    finally:
        await store.close()
    if any(not AnalysisConfig.model_validate_json(config).simulated for _, config in published):
        raise UserError(
            "That Redis holds a real deployment's counts, and the demo would mix simulated ones "
            "in. Leave out --redis-url, or give an empty database."
        )
    return f"{NAME}-{uuid4().hex[:4]}" if published else NAME


def _port(host: str, chosen: int | None, usual: int) -> int:
    if chosen is not None:
        return chosen
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    with suppress(OSError), socket.create_server((host.strip("[]"), usual), family=family):
        return usual
    return 0


def _origin(host: str, port: int) -> str:
    host = host.strip("[]")
    host = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _write(path: Path, document: Json) -> None:
    path.write_text(yaml.safe_dump(document, sort_keys=False), "utf-8")
