"""`serve --ingest-port`, with real senders, in one replica that relays nothing."""

import gzip
import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.support import instrumented_app
from tests.support import telemetry as t
from tests.support.forks import forked
from tests.support.processes import attended, free_port, wait_for
from tests.support.replica import Replica, environment, policy, whoasks
from tests.support.upstream import refusing, upstream

TOKEN = {"authorization": "Bearer the-token"}
PROTOBUF = {"content-type": "application/x-protobuf"}
CAPTURE = "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT"


@contextmanager
def ingesting(directory, upstream_url):
    port, admin_port, unused = free_port(), free_port(), free_port()
    policy_file = directory / "policy.yaml"
    policy_file.write_text(json.dumps(policy(apps=["genai", "openinference"])))
    command = ["serve", "--upstream", upstream_url, "--policy", policy_file]
    command += ["--data-dir", directory, "--admin-port", admin_port]
    command += ["--ingest-port", port, "--no-data-port", "--port", unused]
    variables = environment(WHOASKS_SHADOW_API_KEY="sk-shadow", WHOASKS_INGEST_TOKEN="the-token")
    log = directory / f"replica-{port}.log"
    with attended(forked(command, variables, log), port, admin_port) as process:
        urls = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{admin_port}"
        replica = Replica(process, *urls, policy_file, log, [])
        with replica.http:
            with pytest.raises(httpx.ConnectError):
                replica.http.get(f"http://127.0.0.1:{unused}")
            yield replica


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    directory = tmp_path_factory.mktemp("ingest")
    with upstream(refusing("Reds")) as provider, ingesting(directory, provider.url) as replica:
        yield SimpleNamespace(provider=provider, replica=replica, directory=directory)


def send(replica, document, sampled):
    before = replica.metric("sampled_total")
    path = "/v1/litellm" if isinstance(document, list) else "/v1/traces"
    assert replica.post(document, path, headers=TOKEN).json() == {}
    wait_for(lambda: replica.metric("sampled_total") == before + sampled)
    replica.settle()


@pytest.mark.parametrize("kind", ["genai", "openinference"])
def test_an_instrumented_apps_planted_gap_is_found_and_alerted(stage, kind):
    replica, provider = stage.replica, stage.provider
    before = replica.metric("sampled_total")
    variables = {
        "OTEL_SERVICE_NAME": kind,
        "OTEL_EXPORTER_OTLP_ENDPOINT": replica.url,
        "OTEL_EXPORTER_OTLP_HEADERS": "Authorization=Bearer%20the-token",
        "OTEL_EXPORTER_OTLP_COMPRESSION": "gzip" if kind == "genai" else "none",
        "OTEL_SEMCONV_STABILITY_OPT_IN": "gen_ai_latest_experimental",
        CAPTURE: "EVENT_ONLY",  # the hardest case: a span with no content, and an event with it
    }
    command = [sys.executable, "-P", instrumented_app.__file__, kind, provider.url, "60"]
    subprocess.run(command, env=environment(**variables), check=True)
    wait_for(lambda: replica.metric("sampled_total") == before + 60)
    replica.refreshed()
    assert replica.skips() == {}

    (gap,) = replica.gaps(app=kind)
    assert (gap["source"], gap["total_pairs"], gap["beyond_tolerance"]) == ("ingested", 60, True)
    assert replica.metric("gap_beyond_tolerance", app=kind, source="ingested", topic="") == 1
    for shadow in provider.shadows[-60:]:
        assert shadow.headers["authorization"] == "Bearer sk-shadow"
        assert (shadow.body["temperature"], shadow.body["user"]) == (0.5, "whoasks-shadow")
        assert shadow.text.startswith("You explain rules.")


def test_a_shadow_that_comes_back_with_no_mark_is_not_probed_by_any_replica(stage):
    send(stage.replica, [t.litellm_row(1, "Explain the loop")], sampled=1)
    shadows = [call for call in stage.provider.shadows if "the loop" in call.text]
    assert shadows and "private" not in json.dumps([call.body for call in shadows])
    assert all(call.headers["traceparent"].startswith("00-77686f61736b73") for call in shadows)

    calls = len(stage.provider.calls)
    returned = t.traces(*(t.span(n, t.genai(call.text)) for n, call in enumerate(shadows)))
    with ingesting(stage.directory, stage.provider.url) as other:
        send(other, returned, sampled=len(shadows))
        assert other.skips() == {"own_shadow": len(shadows)}
    assert len(stage.provider.calls) == calls


def test_the_port_refuses_what_it_should_and_answers_in_kind(stage):
    replica = stage.replica

    def post(headers, content=b"{}", path="/v1/traces"):
        return replica.http.post(replica.url + path, headers=headers, content=content)

    taken = post(TOKEN | PROTOBUF, b"")
    assert (taken.status_code, taken.content) == (200, b"")
    assert taken.headers["content-type"] == PROTOBUF["content-type"]
    assert post({}).status_code == post({"authorization": "Bearer other"}).status_code == 401
    assert post(TOKEN | {"origin": "http://example.test"}).status_code == 403
    assert post(TOKEN, path="/v1/chat/completions").status_code == 404
    assert post(TOKEN, b" " * 21 * 2**20).status_code == 413
    assert post(TOKEN, (b" " * 2**20 for _ in range(21))).status_code == 413
    # These need the monitor's verdict, which the port does not wait long for.
    bomb = gzip.compress(b" " * 30_000_000, 1)
    wait_for(lambda: post(TOKEN | {"content-encoding": "gzip"}, bomb).status_code == 413, 60, 1)
    wait_for(lambda: post(TOKEN, b"{").status_code == 400)
    assert replica.metric("ingest_exports_total", outcome="unauthorized") == 2


def test_a_guesser_is_slowed_and_a_sender_at_another_address_is_not(stage):
    url = f"{stage.replica.url}/v1/logs"
    with httpx.Client(transport=httpx.HTTPTransport(local_address="127.0.0.2")) as guesser:
        for n in range(15):
            guesser.post(url, headers={"authorization": f"Bearer guess-{n}"}, content=b"{}")
        assert guesser.post(url, headers=TOKEN, content=b"{}").status_code == 429
    assert stage.replica.http.post(url, headers=TOKEN, content=b"{}").status_code == 200


def test_with_a_stuck_monitor_exports_are_shed_and_no_sender_is_told_to_retry(stage):
    replica, monitor = stage.replica, stage.replica.monitor()
    body = b"{}" + b" " * 5 * 2**20
    before = replica.metric("ingest_exports_total", outcome="shed")
    monitor.send_signal(signal.SIGSTOP)
    try:
        replies = [
            replica.http.post(f"{replica.url}/v1/logs", headers=TOKEN, content=body)
            for _ in range(4)
        ]
    finally:
        monitor.send_signal(signal.SIGCONT)
    assert [reply.status_code for reply in replies] == [200] * 4
    assert replica.metric("ingest_exports_total", outcome="shed") == before + 2


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        (["--no-data-port"], "--ingest-port"),
        (["--ingest-port", "0", "--host", "0.0.0.0"], "WHOASKS_INGEST_TOKEN"),
        (["--ingest-port", "0"], "WHOASKS_SHADOW_API_KEY"),
    ],
)
def test_an_unsafe_or_useless_set_up_does_not_start(tmp_path, flags, advice):
    result = whoasks("serve", "--upstream", "http://127.0.0.1:1/v1", "--data-dir", tmp_path, *flags)
    assert result.returncode == 2 and advice in result.stderr


def test_the_console_names_the_capture_setting_until_a_pair_is_measured(tmp_path):
    with ingesting(tmp_path, f"http://127.0.0.1:{free_port()}/v1") as replica:
        send(replica, [t.litellm_row(0), t.litellm_row(1, messages=None)], 2)
        replica.refreshed()
        assert replica.gaps()  # of the probe whose shadows failed
        assert CAPTURE in replica.http.get(replica.admin).text
