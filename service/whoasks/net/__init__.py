"""The way out: upstream addresses, proxies and TLS, and a log that outages cannot flood."""
