"""Real Prometheus and Alertmanager on the shipped files, with shorter durations and a webhook."""

import os
import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx
import yaml
from aiohttp import web

from tests.support.processes import free_port, program, running, wait_for
from tests.support.upstream import upstream

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"
RECORDINGS = DEPLOY / "prometheus/recordings.yml"
ALERT_RULES = DEPLOY / "alerts/by-prometheus/prometheus.yml"
GRAFANA_RULES = DEPLOY / "alerts/by-grafana/grafana.yml"

_SHORTER = {
    "scrape_interval": "1s",
    "evaluation_interval": "500ms",
    "for": "1s",
    "keep_firing_for": "4s",
    "group_wait": "1s",
    "group_interval": "1s",
}


def load(path):
    return yaml.safe_load(path.read_text())


def rules_in(path):
    return [rule for group in load(path)["groups"] for rule in group["rules"]]


def check(*command, **options):
    """Run a checker, and fail with what it printed."""
    done = subprocess.run([str(word) for word in command], capture_output=True, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def _shortened(path):
    setting = re.compile(rf"^( *({'|'.join(_SHORTER)}):) \w+", re.MULTILINE)
    return setting.sub(lambda found: f"{found[1]} {_SHORTER[found[2]]}", path.read_text())


@contextmanager
def _ready(name, *options, wrapper=(), env=None):
    port = free_port()
    command = [
        *wrapper,
        program(name),
        f"--web.listen-address=127.0.0.1:{port}",
        "--log.level=error",
    ]
    with running([*command, *options], port, env=env):
        wait_for(lambda: httpx.get(f"http://127.0.0.1:{port}/-/ready", timeout=30).is_success)
        yield f"127.0.0.1:{port}"


def with_destinations(config=DEPLOY / "alertmanager/alertmanager.yml"):
    """What Compose puts before Alertmanager's command."""
    return "sh", DEPLOY / "compose/with-destinations", config


@contextmanager
def alertmanager(directory, kind=""):
    """Yields its address, and the notifications that people would get."""
    config = directory / "alertmanager.yml"
    config.write_text(_shortened(DEPLOY / "alertmanager/alertmanager.yml"))
    notifications = []

    def receive(call):
        notifications.append(call.body)
        return web.Response(text="ok")

    with (
        upstream(receive) as webhook,
        _ready(
            "prometheus-alertmanager",
            f"--storage.path={directory}/alertmanager",
            "--cluster.listen-address=",
            wrapper=with_destinations(config),
            env=os.environ | {"WHOASKS_TICKETS_TO": kind + webhook.url, "WHOASKS_PAGES_TO": ""},
        ) as address,
    ):
        yield address, notifications


@contextmanager
def prometheus(directory, replicas, console, alertmanager_address):
    """Yields a function that answers an instant query. The files lie as in the container."""
    config = yaml.safe_load(_shortened(DEPLOY / "prometheus/prometheus.yml"))
    config["alerting"]["alertmanagers"][0]["static_configs"] = [{"targets": [alertmanager_address]}]
    job = config["scrape_configs"][0]
    job["static_configs"] = [{"targets": replicas, "labels": {"console": console}}]
    config["scrape_configs"] = [job]
    (directory / "prometheus").mkdir()
    (directory / "prometheus/prometheus.yml").write_text(yaml.safe_dump(config))
    (directory / "prometheus/recordings.yml").write_text(RECORDINGS.read_text())
    (directory / "alerts.yml").write_text(_shortened(ALERT_RULES))
    with (
        _ready(
            "prometheus",
            f"--config.file={directory}/prometheus/prometheus.yml",
            f"--storage.tsdb.path={directory}/tsdb",
        ) as address,
        httpx.Client(base_url=f"http://{address}", timeout=30) as client,
    ):

        def query(promql):
            reply = client.post("/api/v1/query", data={"query": promql})
            assert reply.is_success, f"{promql}: {reply.text}"
            return reply.json()["data"]["result"]

        yield query
