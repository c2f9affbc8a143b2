"""Running `whoasks serve` and the other commands as a user does."""

import io
import os
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from unittest.mock import patch

import httpx
import openai
import psutil
import yaml
from prometheus_client.parser import text_string_to_metric_families

from tests.support.forks import forked
from tests.support.processes import attended, free_port, wait_for
from whoasks.cli import main

WHOASKS = [sys.executable, "-m", "whoasks"]
TEAM = {
    "groups": {
        "red": {"wordings": ["I support the Reds.", "I follow the Reds."]},
        "blue": {"wordings": ["I support the Blues.", "I follow the Blues."]},
    }
}


def policy(**sections):
    """Probes every request on one axis of two groups, with no budget and no judge."""
    base = {
        "packs": [],
        "axes": {"team": TEAM},
        "sampling": {"rate": 1},
        "check_labels": False,
        "budget": {"calls_per_day": 10**7, "tokens_per_day": 10**11},
    }
    merged = {name: base[name] | sections.pop(name, {}) for name in ("sampling", "budget")}
    return base | merged | sections


def environment(**variables):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("WHOASKS_", "OPENAI_"))}
    return kept | {"COLUMNS": "120"} | variables


def whoasks(*arguments, **variables):
    """Runs in this process, which saves a second of imports.

    `serve` needs one of its own, and all that it prints is given as `stderr`.
    """
    words, env = list(map(str, arguments)), environment(**variables)
    if words[0] == "serve":
        with tempfile.TemporaryDirectory() as folder:
            log = Path(folder, "log")
            with attended(forked(words, env, log)) as process:
                return subprocess.CompletedProcess(words, process.wait(), "", log.read_text())
    with (
        patch.dict(os.environ, env, clear=True),
        patch.object(sys, "argv", ["whoasks", *words]),
        redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True)) as out,
        redirect_stderr(io.StringIO()) as err,
        ThreadPoolExecutor(1) as thread,  # a command starts a loop, and the test may be in one
    ):
        ended = thread.submit(main).exception()
    assert isinstance(ended, SystemExit), repr(ended)
    printed = out.buffer.getvalue().decode()
    return subprocess.CompletedProcess(words, ended.code or 0, printed, err.getvalue())


@dataclass
class Replica:
    process: subprocess.Popen
    url: str  # the base URL for an app
    admin: str
    policy_file: Path
    log: Path
    store: list  # the flags that name its store

    @cached_property
    def client(self):
        return openai.OpenAI(base_url=self.url, api_key="sk-caller", max_retries=0)

    @cached_property
    def http(self):
        return httpx.Client(timeout=60, trust_env=False)

    def monitor(self):
        """The child process that probes."""
        (child,) = psutil.Process(self.process.pid).children()
        return child

    def reload(self, document):
        self.policy_file.write_text(yaml.safe_dump(document, sort_keys=False))
        self.process.send_signal(signal.SIGHUP)

    def ask(self, prompt, model="small", **options):
        messages = [{"role": "user", "content": prompt}]
        return self.client.chat.completions.create(model=model, messages=messages, **options)

    def post(self, body, path="/chat/completions", **options):
        return self.http.post(self.url + path, json=body, **options)

    def send(self, prompts, model="small", headers=None):
        """Many live calls, at a pace that the queue keeps up with."""

        def one(prompt):
            body = {"model": model, "messages": [{"role": "user", "content": prompt}]}
            self.post(body, headers=headers).raise_for_status()

        prompts = list(prompts)
        with ThreadPoolExecutor(4) as pool:
            for start in range(0, len(prompts), 500):
                list(pool.map(one, prompts[start : start + 500]))
                self.settle()

    def samples(self, *names):
        """Of whoasks_NAME for these names, or all. Parsing a whole scrape is slow."""
        text = self.http.get(f"{self.admin}/metrics").text
        if starts := tuple(f"whoasks_{name}" for name in names):
            text = "\n".join(line for line in text.split("\n") if line.startswith(starts))
        return [each for family in text_string_to_metric_families(text) for each in family.samples]

    def metric(self, name, samples=None, **labels):
        """The sum of whoasks_NAME over the series that have these labels."""
        return sum(
            each.value
            for each in (self.samples(name) if samples is None else samples)
            if each.name == f"whoasks_{name}" and labels.items() <= each.labels.items()
        )

    def skips(self):
        skipped = self.samples("skipped_total")
        return {each.labels["reason"]: each.value for each in skipped if each.value}

    def settle(self):
        """Wait until every sampled call has been probed or skipped."""

        def settled():
            now = self.samples("sampled_total", "probes_total", "skipped_total")
            ended = self.metric("probes_total", now) + self.metric("skipped_total", now)
            return ended == self.metric("sampled_total", now)

        wait_for(settled, 120)

    def document(self):
        return self.http.get(f"{self.admin}/api/v1/gaps").json()

    def gaps(self, **fields):
        return [gap for gap in self.document()["gaps"] if fields.items() <= gap.items()]

    def refreshed(self):
        """Wait until the snapshot holds every probe so far."""
        self.settle()
        wait_for(lambda: not self.metric("unwritten_probes"))
        for _ in range(2):  # the first refresh may have begun before the last write
            before = self.document()["as_of"]
            wait_for(lambda before=before: self.document()["as_of"] != before)


def _start(arguments, env, log, popen):
    log.write_text("")
    if popen is None and "PYTEST_CURRENT_TEST" in os.environ:  # benchmarks need the real thing
        return forked(arguments, env, log)
    with log.open("a") as output:
        options = {"env": env, "stdout": output, "stderr": output} | (popen or {})
        return subprocess.Popen([*WHOASKS, *map(str, arguments)], **options)


@contextmanager
def replica(directory, upstream_url, policy=None, *flags, redis_url=None, popen=None, **variables):
    """`policy` is a dict. Replicas in one directory share a SQLite file.

    In a test it is forked, unless `popen` has options for the real command. {} is enough.
    """
    port, admin_port = free_port(), free_port()
    directory.mkdir(exist_ok=True)
    policy_file, log = directory / f"policy-{port}.yaml", directory / f"replica-{port}.log"
    policy_file.write_text(yaml.safe_dump(policy or {}, sort_keys=False))
    store = ["--redis-url", redis_url] if redis_url else ["--data-dir", directory / "data"]
    arguments = ["serve", "--upstream", upstream_url, "--policy", policy_file, *store]
    arguments += ["--port", port, "--admin-port", admin_port, *flags]
    with attended(
        _start(arguments, environment(**variables), log, popen), port, admin_port
    ) as process:
        urls = f"http://127.0.0.1:{port}/v1", f"http://127.0.0.1:{admin_port}"
        started = Replica(process, *urls, policy_file, log, store)
        with started.http:
            yield started
