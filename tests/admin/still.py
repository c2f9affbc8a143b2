"""The admin port on a real socket, over a replica whose figures a test chooses."""

import time
from contextlib import asynccontextmanager

import httpx

from tests.stats.build import NOW, TERMS
from whoasks.admin.access import Access
from whoasks.admin.app import admin_app
from whoasks.admin.snapshot import Snapshot
from whoasks.relay.server import serving
from whoasks.stats.assess import assess
from whoasks.store import memory_store


class Still:
    policy_ok, dry_run, budget_refused_at = True, False, None
    base_urls, ingest_url = ("http://0.0.0.0:8123/v1",), None

    def __init__(self, histories=None, config=TERMS):
        self.store = memory_store()
        histories = histories or {}
        self.snapshot = Snapshot(config, assess(histories, config, NOW), histories, time.time())
        self.set_paused = self.store.set_paused

    def wordings(self, axis):
        return {}


@asynccontextmanager
async def admin_port(view, host="127.0.0.1", token=None):
    """It listens on loopback, whatever `host` the access rule is told."""
    async with (
        serving(admin_app(view, Access(host, token)), "127.0.0.1", 0, 0) as port,
        httpx.AsyncClient(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60
        ) as client,
    ):
        client.paused = view.store.paused
        yield client
    await view.store.close()
