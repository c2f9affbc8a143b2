"""Redis as a backend: every operation is one call of redis.lua."""

import asyncio
import hashlib
import json
import secrets
from contextlib import suppress
from importlib.resources import files
from typing import Any

from redis import exceptions
from redis.asyncio import Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from whoasks.store.backend import READS, TIMEOUT, Clock, Operation, newer_format
from whoasks.store.protocol import StoreDown
from whoasks.store.redis_url import Address

# The marker's name is the other keys' hash tag, which puts it in their slot of a cluster.
MARKER = "whoasks"
# While a cluster moves that slot, the keys are split between two nodes and neither may run the
# script. Both refuse a command that names two keys and lacks one, and this one never exists.
ABSENT = "{whoasks}:absent"
CONNECTIONS = 8

# redis-py raises IndexError for a cluster that has no slots yet.
_FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError, IndexError)


class RedisBackend:
    def __init__(self, address: Address, clock: Clock | None = None) -> None:
        """`clock` stands in for the server's, in tests and benchmarks."""
        self._address = address
        self._clock = clock
        self._turns = asyncio.Semaphore(CONNECTIONS)
        self._client, self._sentinel = _client(address)
        source = files(__package__).joinpath("redis.lua").read_text()
        # A script that declares its flags is refused whole at maxmemory, unless they exempt it.
        self._reading = _script("#!lua flags=no-writes", source)
        self._urgent = _script("#!lua flags=allow-oom", source)
        self._writing = _script("#!lua", source)

    async def run(self, operation: Operation, **arguments: Any) -> list[str]:
        if operation in READS:
            source, sha = self._reading
        else:
            source, sha = self._urgent if operation in ("pause", "erase") else self._writing
        now = repr(self._clock()) if self._clock else ""
        words = (2, MARKER, ABSENT, operation, json.dumps(arguments), secrets.token_hex(8), now)
        try:
            async with asyncio.timeout(TIMEOUT), self._turns:
                try:
                    reply = await self._client.execute_command("EVALSHA", sha, *words)
                except exceptions.NoScriptError:  # so it did not run
                    reply = await self._client.execute_command("EVAL", source, *words)
        except _FAILURES as error:
            if str(error).startswith("NEWERFORMAT"):
                raise newer_format(self._address, str(error).partition(" ")[2][:20]) from None
            if isinstance(error, exceptions.ReadOnlyError) and self._address.kind == "redis":
                # A managed Redis fails over by moving its host name, so look that up again.
                with suppress(*_FAILURES):
                    await self._client.connection_pool.disconnect(inuse_connections=False)
            raise StoreDown(f"{self._address}: {self._explain(error)}") from None
        return list(reply)

    async def close(self) -> None:
        for client in filter(None, (self._client, self._sentinel)):
            with suppress(*_FAILURES):
                async with asyncio.timeout(TIMEOUT):
                    await client.aclose()

    def _explain(self, error: Exception) -> str:
        if isinstance(error, TimeoutError | exceptions.TimeoutError):
            return "no answer in time. Is it running, and is TLS (rediss://) set on both sides?"
        if isinstance(error, exceptions.AuthenticationError):
            return "the user or password is wrong or missing. Check the Redis URL."
        if isinstance(error, exceptions.OutOfMemoryError):
            return "it is full. Raise its maxmemory."
        if isinstance(error, exceptions.MovedError):
            return "this is a cluster. Start the URL with redis+cluster://."
        if isinstance(error, IndexError):
            return "the cluster has not formed yet."
        if "Error compiling script" in str(error):
            return "whoasks needs Redis 7.0 or newer."
        text = str(error)
        for options in (self._address.options, self._address.sentinel_options):
            if password := options.get("password"):  # a server can quote a command that it rejects
                text = text.replace(password, "***")
        return text[:300]


def _script(flags: str, body: str) -> tuple[str, str]:
    source = f"{flags}\n{body}"
    return source, hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


def _client(address: Address) -> tuple[Any, Any]:
    """A client that has not connected yet, and the Sentinel that it asks, if any."""

    def options(timeout: float) -> dict[str, Any]:
        return {
            # A call that timed out may have run, and a reservation must not be charged twice.
            "retry": Retry(NoBackoff(), 0),
            "socket_timeout": timeout,
            "socket_connect_timeout": min(timeout, 2),
            "decode_responses": True,
            "protocol": 2,
        }

    data = options(TIMEOUT - 2) | address.options
    if address.kind == "cluster":
        nodes = [ClusterNode(*node) for node in address.nodes]
        # Keep the URL's names for finding the cluster again after every node has a new address.
        cluster = RedisCluster(
            startup_nodes=nodes, dynamic_startup_nodes=False, require_full_coverage=False, **data
        )
        return cluster, None
    if address.kind == "sentinel":
        # A short wait each, so that one frozen sentinel leaves time to ask the next.
        sentinel = Sentinel(address.nodes, sentinel_kwargs=options(1) | address.sentinel_options)
        return sentinel.master_for(address.master, **data), sentinel
    if address.kind == "unix":
        return Redis(**data), None
    ((host, port),) = address.nodes
    return Redis(host=host, port=port, **data), None
