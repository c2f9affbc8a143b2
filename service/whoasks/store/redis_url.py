"""Redis URLs: one server, Sentinel or Cluster, each with or without TLS.

No message here quotes the URL, since a mistyped one can have its password anywhere.
"""

import re
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from whoasks.vocabulary import UserError

_FORMS = {
    "": "redis://[USER:PASSWORD@]HOST[:PORT][/DB]",
    "sentinel": "redis+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]/MASTER[/DB]",
    "cluster": "redis+cluster://[USER:PASSWORD@]HOST[:PORT][,HOST[:PORT]...]",
}
_PATHS = {
    "": r"(/(?P<db>[0-9]{1,5}))?/?",
    "sentinel": r"/(?P<master>[^/]+)(/(?P<db>[0-9]{1,5}))?/?",
    "cluster": r"(/0)?/?",
}
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_SENTINEL_LOGIN = ("sentinel_username", "sentinel_password")


@dataclass(frozen=True)
class Address:
    kind: str  # "", "sentinel" or "cluster"
    nodes: list[tuple[str, int]]
    master: str
    db: int
    tls: dict[str, Any]
    login: dict[str, Any] = field(repr=False)
    sentinel_login: dict[str, Any] = field(repr=False)

    def __str__(self) -> str:
        return "Redis at " + ",".join(f"{host}:{port}" for host, port in self.nodes)


def parse(url: str) -> Address:
    scheme = re.match(r"(rediss?)(?:\+(sentinel|cluster))?://", url.strip(), re.IGNORECASE)
    if not scheme:
        raise UserError(
            "The Redis URL must start with redis://, redis+sentinel:// or redis+cluster://. "
            "For TLS, write rediss in place of redis."
        )
    secure, kind = scheme[1].lower() == "rediss", (scheme[2] or "").lower()
    malformed = UserError(
        f"The Redis URL must have the form {_FORMS[kind]}. "
        "Percent-encode any of @ / ? # [ ] % in a password."
    )
    login, _, rest = url.strip()[scheme.end() :].partition("?")[0].rpartition("@")
    hosts, slash, path = rest.partition("/")
    found = re.fullmatch(_PATHS[kind], slash + path)
    query = dict(parse_qsl(url.strip().partition("?")[2].replace("+", "%2B"), True))
    try:
        nodes = [_node(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")]
    except ValueError:
        raise malformed from None
    if not found or (len(nodes) > 1 and not kind):
        raise malformed
    known = _TLS_FILES * secure + _SENTINEL_LOGIN * (kind == "sentinel")
    if set(query) - set(known):
        raise UserError(
            f"The Redis URL has a parameter that {scheme[0]} does not take. rediss takes "
            f"{', '.join(_TLS_FILES)}, and Sentinel takes {', '.join(_SENTINEL_LOGIN)}. "
            "Write a ? in a password as %3F."
        )
    username, _, password = login.partition(":")
    if username and not password:
        raise UserError("The Redis URL has a user but no password. Write :PASSWORD@ for no user.")
    return Address(
        kind,
        nodes,
        master=unquote(found.groupdict().get("master", "")),
        db=int(found.groupdict().get("db") or 0),
        tls=_tls(query) if secure else {},
        login={"username": unquote(username) or None, "password": unquote(password) or None},
        sentinel_login={key.removeprefix("sentinel_"): query.get(key) for key in _SENTINEL_LOGIN},
    )


def _node(text: str, default_port: int) -> tuple[str, int]:
    parts = urlsplit(f"//{text}")
    if not parts.hostname or parts.netloc != text:
        raise ValueError
    parts.hostname.encode("idna")  # raises now what the resolver would raise later
    return parts.hostname, parts.port or default_port


def _tls(query: dict[str, str]) -> dict[str, Any]:
    files = {key: query[key] for key in _TLS_FILES if query.get(key)}
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if "ssl_ca_certs" in files:
            context.load_verify_locations(files["ssl_ca_certs"])
        if "ssl_certfile" in files:
            context.load_cert_chain(files["ssl_certfile"], files.get("ssl_keyfile"), "")
    except OSError as error:
        raise UserError(
            f"Cannot load {' or '.join(files)} of the Redis URL: {error.strerror}. "
            "Give the path of a PEM file."
        ) from None
    return {"ssl": True, **files}
