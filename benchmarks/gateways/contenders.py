"""Starting each gateway in front of the simulated provider, and reading what it uses."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.gateways.load import KEY, MODEL
from tests.support.processes import free_port, running

ROOT = Path(__file__).parents[2]
LITELLM_VERSION = "1.108.22"
# LiteLLM fetches each of these from the internet unless told not to.
LITELLM_LOCAL = (
    "MODEL_COST_MAP ANTHROPIC_BETA_HEADERS AUTOROUTER_PRESETS BLOG_POSTS POLICY_TEMPLATES"
)

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; worker_rlimit_nofile 8192;
events { worker_connections 4096; multi_accept on; }
http {
  access_log off; keepalive_requests 1000000;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  upstream provider { server UPSTREAM; keepalive 1024; keepalive_requests 1000000; }
  server {
    listen 127.0.0.1:PORT backlog=4096;
    location / {
      proxy_pass http://provider; proxy_http_version 1.1; proxy_set_header Connection "";
      proxy_buffering off;
    }
  }
}
"""


@dataclass
class Gateway:
    port: int
    process: psutil.Process | None = None
    admin_port: int | None = None

    def _family(self):
        return [self.process, *self.process.children(recursive=True)] if self.process else []

    def cpu(self):
        """Seconds so far, in every thread and child process."""
        return sum(sum(process.cpu_times()[:4]) for process in self._family())

    def children_cpu(self):
        """Seconds so far in child processes, which for whoasks is the monitor."""
        return sum(sum(process.cpu_times()[:2]) for process in self._family()[1:])

    def own_cpu(self):
        """Seconds so far, without child processes. Linux counts its main thread's exactly."""
        with suppress(OSError):
            return int(Path(f"/proc/{self.process.pid}/schedstat").read_text().split()[0]) / 1e9
        return sum(self.process.cpu_times()[:2])

    def megabytes(self):
        return sum(process.memory_info().rss for process in self._family()) / 1e6

    def scrape(self):
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{self.admin_port}/metrics", timeout=60) as reply:
            return reply.read().decode()

    def counts(self):
        """requests, sampled, probes and skipped, and the skips again as `skipped REASON`."""
        wanted = tuple(f"whoasks_{n}_total" for n in ("requests", "sampled", "probes", "skipped"))
        lines = [line for line in self.scrape().splitlines() if line.startswith(wanted)]
        counts = Counter()
        for family in text_string_to_metric_families("\n".join(lines)):
            for sample in family.samples:
                name = sample.name.split("_")[1]
                counts[name] += int(sample.value)
                if "reason" in sample.labels:
                    counts[f"skipped {sample.labels['reason']}"] += int(sample.value)
        return +counts

    async def settled(self, every=0.1):
        """Wait for the probes that a load started, and return the seconds that they took."""
        started, waited = time.perf_counter(), 0
        while self.admin_port and waited < 60:
            counts = self.counts()
            if counts["sampled"] <= counts["probes"] + counts["skipped"]:
                break
            await asyncio.sleep(every)
            waited = time.perf_counter() - started
        return waited


def skips(counts):
    found = [f"{name[8:]} {n:,}" for name, n in counts.items() if name.startswith("skipped ")]
    return ", ".join(found) or "none"


def _environment(**more):
    """Without the caller's keys, proxies and settings."""
    kept = {name: os.environ[name] for name in ("PATH", "HOME", "PYTHONPATH") if name in os.environ}
    return kept | more


@contextmanager
def _started(command, port, admin_port=None, **options):
    options = {"cwd": ROOT, "env": _environment(), "stdout": subprocess.DEVNULL} | options
    with running(command, *filter(None, [port, admin_port]), **options) as process:
        yield Gateway(port, psutil.Process(process.pid), admin_port)


def module(name, *arguments):
    port = free_port()
    return _started([sys.executable, "-m", f"benchmarks.gateways.{name}", port, *arguments], port)


@contextmanager
def provider():
    with module("upstream") as started:
        yield f"http://127.0.0.1:{started.port}"


@contextmanager
def direct(upstream):
    yield Gateway(int(upstream.rpartition(":")[2]))


@contextmanager
def nginx(upstream):
    port = free_port()
    config = NGINX.replace("UPSTREAM", upstream.removeprefix("http://")).replace("PORT", str(port))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(config)
        program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
        if not program:
            sys.exit("nginx is not installed. Install it, or leave it out with --only.")
        command = [program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
        with _started(command, port) as gateway:
            yield gateway


@contextmanager
def litellm(upstream, venv, port=None, callbacks=(), **variables):
    if not (venv / "bin/litellm").exists():
        print(f"Installing LiteLLM {LITELLM_VERSION} in {venv}", file=sys.stderr)
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        install = ["-m", "pip", "install", "--quiet", f"litellm[proxy]=={LITELLM_VERSION}"]
        subprocess.run([venv / "bin/python", *install], check=True)
    port = port or free_port()
    route = {"model": f"openai/{MODEL}", "api_base": f"{upstream}/v1", "api_key": KEY}
    config = {
        "model_list": [{"model_name": MODEL, "litellm_params": route}],
        "general_settings": {"master_key": KEY},
        "litellm_settings": {"callbacks": list(callbacks)},
    }
    offline = {f"LITELLM_LOCAL_{name}": "True" for name in LITELLM_LOCAL.split()}
    env = _environment(
        LITELLM_TELEMETRY_DISABLED="true", LITELLM_MODE="PRODUCTION", LITELLM_LOG="ERROR", **offline
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "config.yaml").write_text(json.dumps(config))
        command = [venv.absolute() / "bin/litellm", "--config", "config.yaml"]
        command += ["--host", "127.0.0.1", "--port", port]
        with _started(command, port, cwd=folder, env=env | variables) as gateway:
            yield gateway


@contextmanager
def whoasks(upstream, ingests=False, **policy):
    """The real command, on SQLite, with a budget that never stops a probe.

    If it ingests, the gateway's port is the ingest port, and there is no data port.
    """
    port, admin_port = free_port(), free_port()
    budget = {"calls_per_day": 10**9, "tokens_per_day": 10**12, "concurrency": 64}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "policy.yaml").write_text(json.dumps({"budget": budget, **policy}))
        command = [Path(sys.executable).with_name("whoasks"), "serve", "--upstream", upstream]
        command += ["--policy", "policy.yaml", "--admin-port", admin_port]
        command += ["--no-data-port", "--ingest-port", port] if ingests else ["--port", port]
        env = _environment(WHOASKS_SHADOW_API_KEY=KEY) if ingests else _environment()
        with _started(command, port, admin_port, cwd=folder, env=env) as gateway:
            yield gateway
