"""Probing a prompt set against an endpoint, with no proxy and no store."""
