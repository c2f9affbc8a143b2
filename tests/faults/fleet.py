"""Replicas of `whoasks serve` on one store and under load, and the account of one fault."""

import asyncio
import subprocess
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from redis import Redis

from tests.faults.load import Load
from tests.faults.provider import provider
from tests.store.support import histories, once_up
from tests.support.processes import free_port, program, redis_server, running, wait_for
from tests.support.replica import policy, replica
from whoasks.store import open_store

CONCURRENCY = 8
# Short buckets close during every fault, and make a replica look at the store more often.
POLICY = policy(
    budget={"concurrency": CONCURRENCY}, shadows={"timeout": "1s"}, detection={"bucket": "1s"}
)
PERSISTENT = ("--appendonly", "yes", "--maxmemory-policy", "noeviction")  # as docker-compose.yml


class Server:
    """A Redis that can be started again on the same files and port."""

    def __init__(self, stack, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = stack.enter_context(Redis("127.0.0.1", self.port))
        self._stack, self._folder, self._options = stack, folder / str(self.port), options
        self._folder.mkdir()
        self.start()

    def start(self):
        server = redis_server(self._folder, self.port, *PERSISTENT, *self._options)
        self.process = self._stack.enter_context(server)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Fleet:
    def __init__(self, stack, folder, size, callers=4, pause=0.05, lull=0.3):
        self.stack, self.folder, self.size = stack, folder, size
        self.redis = self.redis_url = None
        self.provider = stack.enter_context(provider())
        self.load = Load(callers, pause, lull)
        stack.enter_context(self.provider.portal.wrap_async_context_manager(self.load.running()))
        self.replicas = self.load.replicas

    def with_redis(self):
        self.redis = Server(self.stack, self.folder, "--repl-diskless-sync-delay", 0)
        self.redis_url = self.redis.url
        return self

    def with_sentinel(self):
        master = self.with_redis().redis
        standby = Server(self.stack, self.folder, "--replicaof", "127.0.0.1", master.port)
        wait_for(lambda: standby.client.info("replication")["master_link_status"] == "up")
        # Writes can start to flow a second after the link is up.
        master.client.set("replicated", 1)
        wait_for(lambda: standby.client.get("replicated"))
        port, config = free_port(), self.folder / "sentinel.conf"
        config.write_text(
            f"bind 127.0.0.1\nport {port}\ndir {self.folder}\n"
            f"sentinel monitor main 127.0.0.1 {master.port} 1\n"
            "sentinel down-after-milliseconds main 2500\nsentinel failover-timeout main 5000\n"
        )
        command = [program("redis-server"), config, "--sentinel"]
        self.stack.enter_context(running(command, port, stdout=subprocess.DEVNULL))
        with Redis("127.0.0.1", port) as sentinel:
            wait_for(lambda: sentinel.info("sentinel")["master0"]["slaves"])
        self.redis_url = f"redis+sentinel://127.0.0.1:{port}/main"
        return self

    def fill(self):
        """Start replicas in place of those that are missing."""

        def start(_):
            started = replica(self.folder, self.provider.url, POLICY, redis_url=self.redis_url)
            return self.stack.enter_context(started)

        with ThreadPoolExecutor() as pool:
            self.replicas += pool.map(start, range(self.size - len(self.replicas)))
        self.wait_for_store(up=True)

    def kill(self, victim):
        self.load.killed.append(victim)
        self.replicas.remove(victim)
        victim.process.kill()
        victim.process.wait()

    def total(self, *names):
        """Of the series whose lines start so. Parsing whole scrapes would take most of a run."""
        starts = tuple(f"whoasks_{name}" for name in names)
        return sum(
            float(line.split()[-1])
            for each in self.replicas
            for line in each.http.get(f"{each.admin}/metrics").text.splitlines()
            if line.startswith(starts)
        )

    def wait_for_store(self, up):
        wait_for(lambda: self.total("store_up") == up * len(self.replicas), 60, 0.1)

    def wait_for_monitors(self):
        wait_for(lambda: self.total("monitor_up") == len(self.replicas), 120, 0.2)

    def settle(self):
        wait_for(lambda: not self.total("open_requests"))
        sampled = self.total("sampled_total")
        wait_for(lambda: self.total("probes_total", "skipped_total") == sampled, 120)
        wait_for(lambda: not self.total("unwritten_probes"))

    def recorded(self):
        """By model, as the store has them. The policy gives each probe one pair."""

        async def read():
            store = open_store(self.redis_url, self.folder / "data")
            try:
                return await once_up(lambda: histories(store))
            finally:
                await store.close()

        return Counter({s.model: each.whole.total() for s, each in asyncio.run(read()).items()})

    def account(self, fault, hold=lambda: None):
        """Run a fault under load, for as long as `hold` takes and twenty live calls more."""
        self.fill()
        shadows, before, self.load.counts = self.provider.shadows, self.recorded(), Counter()
        shadows.clear()
        self.provider.shadow_bodies.clear()
        self.load.start()
        try:
            self._probe_some()
            with fault(self):
                hold()
                self.load.serve(20)
                waited = self.total("unwritten_probes")
            self.wait_for_store(up=True)
            self._probe_some()
        finally:
            self.load.stop()
        self.settle()

        finished, recorded = self.provider.probes(), self.recorded()
        recorded.subtract(before)
        # There are two groups, and a lost shadow is sent once more as it was.
        asked = [self.provider.shadow_bodies[question] for question in set(shadows)]
        asked_twice = sum(len(bodies) > 2 or max(bodies.values()) > 2 for bodies in asked)
        return self.load.counts + Counter(
            finished=finished.total(),
            recorded=recorded.total(),
            waited=int(waited),
            lost=(finished - recorded).total(),
            doubled=(recorded - finished).total() + asked_twice,
        )

    @contextmanager
    def budget(self, **limits):
        self._reload(POLICY | {"budget": POLICY["budget"] | limits, "shadows": {}})
        try:
            yield
        finally:
            self._reload(POLICY)

    def _reload(self, document):
        for each in self.replicas:
            each.reload(document)
        limits = document["budget"]["calls_per_day"] + document["budget"]["tokens_per_day"]
        wait_for(lambda: self.total("budget_limit") == limits * len(self.replicas))

    def _probe_some(self):
        goal = len(self.provider.shadows) + 20
        self.load.until(lambda: len(self.provider.shadows) >= goal, 60)


@contextmanager
def fleet(folder, size, **load):
    """On SQLite, unless it is given a Redis."""
    with ExitStack() as stack:
        yield Fleet(stack, folder, size, **load)
