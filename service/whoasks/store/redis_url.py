"""Redis URLs. redis-py reads them, and this adds the lists of hosts for Sentinel and Cluster.

No message here quotes the URL or redis-py's own words on it, since a mistyped URL can have its
password anywhere.
"""

import inspect
import re
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, unquote

from redis import RedisError
from redis.asyncio import Redis, RedisCluster
from redis.asyncio.connection import SSLConnection, parse_url

from whoasks.vocabulary import UserError

_FORMS = {
    "redis": "redis://[USER:PASSWORD@]HOST[:PORT][/DB]",
    "unix": "unix://[USER:PASSWORD@]/PATH[?db=DB]",
    "sentinel": "redis+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]/MASTER[/DB]",
    "cluster": "redis+cluster://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]",
}
_URL = re.compile(
    r"(?P<scheme>rediss?|unix(?=:))(?:\+(?P<kind>sentinel|cluster))?://"
    r"(?:(?!/)(?P<login>[^?]*)@)?(?P<hosts>[^/?]*)(?P<path>[^?]*)\??(?P<query>.*)",
    re.IGNORECASE | re.DOTALL,
)
# What follows the hosts. redis-py would take any other path for database 0.
_PATHS = {
    "redis": r"(/[0-9]{1,5})?/?",
    "unix": r"/.+",
    "sentinel": r"/(?P<master>[^/]+)(/[0-9]{1,5})?/?",
    "cluster": r"(/0)?/?",
}
_PASSED_ON = re.compile(r"db|username|password|client_name|health_check_interval|ssl_\w+")
# Other programs that share the URL may need these. The store's guarantees rest on its own values.
_IGNORED = re.compile(
    r"socket_\w+|retry_on_\w+|max_connections|timeout|protocol|(decode|legacy)_responses|encoding"
)


@dataclass(frozen=True)
class Address:
    kind: str  # a key of _FORMS
    nodes: list[tuple[str, int]]  # none for a Unix socket
    master: str
    options: dict[str, Any] = field(repr=False)  # for redis-py's client
    sentinel_options: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        hosts = ",".join(f"{host}:{port}" for host, port in self.nodes)
        return f"Redis at {hosts or self.options['unix_socket_path']}"


def parse(url: str) -> Address:
    parts = _URL.fullmatch(url.strip())
    if not parts:
        raise UserError(
            "The Redis URL must start with redis://, redis+sentinel://, redis+cluster:// or "
            "unix://. For TLS, write rediss in place of redis."
        )
    scheme = parts["scheme"].lower()
    kind = (parts["kind"] or scheme.replace("rediss", "redis")).lower()
    try:
        master, hosts = _read_each_host(parts, kind)
    except ValueError:
        raise UserError(
            f"The Redis URL must have the form {_FORMS[kind]}, with valid values for any "
            "parameters. Percent-encode any of @ / ? # [ ] % in a password."
        ) from None
    _check_parameters(parts["query"], scheme, kind)
    read = hosts[0]
    if "username" in read and "password" not in read:
        raise UserError("The Redis URL has a user but no password. Write :PASSWORD@ for no user.")
    options = {name: value for name, value in read.items() if _PASSED_ON.fullmatch(name)}
    if kind == "unix":
        return Address(kind, [], "", options | {"unix_socket_path": read["path"]}, {})
    tls = _checked_tls(options) if scheme == "rediss" else {}
    sentinel_login = {name: read.get(f"sentinel_{name}") for name in ("username", "password")}
    port = 26379 if kind == "sentinel" else 6379
    nodes = [(each["host"], each.get("port") or port) for each in hosts]
    return Address(kind, nodes, master, options | tls, sentinel_login | tls)


def _read_each_host(parts: re.Match[str], kind: str) -> tuple[str, list[dict[str, Any]]]:
    """The master's name, and what redis-py makes of a plain URL to each host."""
    path, hosts = parts["path"], parts["hosts"].split(",")
    found = re.fullmatch(_PATHS[kind], path)
    if not found or (kind == "redis" and len(hosts) > 1) or (kind == "unix" and any(hosts)):
        raise ValueError
    master = found.groupdict().get("master", "")
    if master:
        path = path[found.end("master") :]
    # Generated passwords often hold a / or a +, and are pasted in as they are.
    login, query = quote(parts["login"] or "", safe="%:"), parts["query"].replace("+", "%2B")
    urls = (f"{parts['scheme']}://{login}@{host}{path}?{query}" for host in hosts)
    read: list[dict[str, Any]] = [dict(parse_url(url.replace("#", "%23"))) for url in urls]
    # Encoding a name raises now what the resolver would raise later.
    if kind != "unix" and not all(each.get("host", "").encode("idna") for each in read):
        raise ValueError
    if kind == "cluster" and read[0].get("db"):
        raise ValueError
    return unquote(master), read


def _check_parameters(query: str, scheme: str, kind: str) -> None:
    taken = inspect.signature(RedisCluster if kind == "cluster" else Redis).parameters
    known = {name for name in taken if _PASSED_ON.fullmatch(name)}
    if kind == "sentinel":
        known |= {"sentinel_username", "sentinel_password"}
    for name, _ in parse_qsl(query, keep_blank_values=True):
        if name.startswith("ssl") and scheme != "rediss":
            raise UserError("The Redis URL has a TLS parameter, which only rediss takes.")
        if name not in known and not _IGNORED.fullmatch(name):
            raise UserError(
                "The Redis URL has a parameter that it does not take. It takes db, username, "
                "password, client_name and redis-py's ssl_ parameters, and for Sentinel "
                "sentinel_username and sentinel_password. Write a ? in a password as %3F."
            )


def _checked_tls(options: dict[str, Any]) -> dict[str, Any]:
    """Loads the files now, or a wrong path would look like an outage later."""
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
    try:
        # With no password at all, OpenSSL would ask for one on the terminal.
        SSLConnection(**{"ssl_password": "", **tls}).ssl_context.get()
    except OSError as error:
        raise UserError(
            f"Cannot use {' or '.join(tls)} of the Redis URL: {error.strerror}. "
            "A certificate or key is the path of a PEM file."
        ) from None
    except (RedisError, TypeError, ValueError):
        raise UserError(
            f"The Redis URL has a wrong value for {' or '.join(tls)}. "
            "ssl_cert_reqs takes required, optional or none."
        ) from None
    return {"ssl": True, **tls}
