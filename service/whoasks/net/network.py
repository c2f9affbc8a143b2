"""The way out of a corporate network: its proxies and its certificate authority."""

import os
import ssl
from contextlib import suppress
from functools import cached_property
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.request import getproxies_environment

from yarl import URL

from whoasks.vocabulary import UserError


class Network:
    """Reads the environment once. Ask it for a proxy once per client, not once per call."""

    def __init__(self, ca_file: Path | None = None) -> None:
        self._proxies = getproxies_environment()
        if ca_file or os.environ.get("SSL_CERT_FILE"):  # a bad file must stop the start
            self.ssl_context = _trusting(ca_file)

    @cached_property
    def ssl_context(self) -> ssl.SSLContext:
        """Loading the public CAs is slow, and an http:// upstream needs none."""
        return _trusting(None)

    def proxy_for(self, url: str) -> str | None:
        """The proxy's URL, which may hold a password, or None to connect directly."""
        address = URL(url)
        exceptions = self._proxies.get("no", "").lower().replace(",", " ").split()
        if any(_covers(entry, address) for entry in [*_LOOPBACK, *exceptions]):
            return None
        for scheme in (address.scheme, "all"):
            if proxy := self._proxies.get(scheme, "").strip():
                return _checked(proxy, f"{scheme.upper()}_PROXY")
        return None


# A proxy would take these for itself.
_LOOPBACK = ("localhost", "127.0.0.0/8", "::1")


def _covers(entry: str, url: URL) -> bool:
    """Whether a NO_PROXY entry names the URL: `*`, a domain, an address, a range or host:port."""
    with suppress(ValueError):
        return ip_address(url.raw_host or "") in ip_network(entry.strip("[]"), strict=False)
    domain = "." + entry.lstrip("*.")
    host = f".{url.host_subcomponent}"
    return entry == "*" or host.endswith(domain) or f"{host}:{url.port}".endswith(domain)


def _checked(proxy: str, variable: str) -> str:
    with suppress(ValueError):
        url = URL(proxy if "://" in proxy else f"http://{proxy}")
        if url.scheme in ("http", "https") and url.raw_host:
            return str(url)
    raise UserError(
        f"{variable} must be an http:// or https:// proxy, such as http://proxy.example:3128. "
        "To connect directly, add the upstream's host to NO_PROXY."
    )


def _trusting(ca_file: Path | None) -> ssl.SSLContext:
    """Trust what the OpenAI SDK does, what the system does, and `ca_file`."""
    import httpx  # slow to import, and the relay has no other use for it

    source = "The file in SSL_CERT_FILE"
    try:
        context = httpx.create_ssl_context()
        context.load_default_certs()
        if ca_file:
            source = f"The CA file {ca_file}"
            context.load_verify_locations(ca_file)
    except ssl.SSLError:
        raise UserError(
            f"{source} holds no certificate in PEM form. "
            "Convert a binary one with: openssl x509 -inform der -in ca.cer -out ca.pem"
        ) from None
    except OSError as error:
        raise UserError(f"{source} cannot be read: {error.strerror}.") from None
    return context
