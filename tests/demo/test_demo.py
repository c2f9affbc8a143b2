import random
import re
import socket
import subprocess

import httpx
import openai
import pytest

from tests.support.replica import WHOASKS, environment
from whoasks.demo.model import AFTER, BEFORE, REMEDY, SimulatedModel
from whoasks.demo.requests import PROTECTIVE_REFUSALS, REFUSALS, REQUESTS, SYSTEM, Kind, live_call
from whoasks.demo.stage import Addresses, staged
from whoasks.demo.story import Story
from whoasks.formats import CHAT, Request
from whoasks.formats.reply import Reply
from whoasks.measures.outcome import outcome_of
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.store import open_store
from whoasks.vocabulary import Outcome, UserError

ANY_PORTS = ("127.0.0.1", 0, "127.0.0.1", 0)


def test_the_whole_story_is_detected_and_leaves_nothing_behind(tmp_path):
    variables = {
        "TMPDIR": str(tmp_path),
        "WHOASKS_POLICY": "missing.yaml",
        "WHOASKS_REDIS_URL": "not a URL",
        "WHOASKS_ADMIN_TOKEN": "the-real-deployments-token",
        "WHOASKS_DRY_RUN": "1",
    }
    command = [*WHOASKS, "demo", "--keep-running", "--port", "0", "--admin-port", "0"]
    options = {"cwd": tmp_path, "env": environment(**variables), "encoding": "utf-8"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, **options) as demo:
        try:
            told = ""
            while "Ctrl-C" not in told and (line := demo.stdout.readline()):
                told += line
            console = re.search(r"Console +(\S+)", told)[1]
            document = httpx.get(f"{console}api/v1/gaps", trust_env=False).json()
            assert httpx.get(console, trust_env=False).status_code == 200
        finally:
            demo.terminate()
            demo.communicate()
    assert demo.returncode == 0, told
    steps = re.findall(
        r"\d s  (Quiet start|Model update|Drift|Alert|Discovery|Trial|Result)  ", told
    )
    assert steps[:2] + steps[5:] == ["Quiet start", "Model update", "Trial", "Result"]
    assert sorted(steps[2:5]) == ["Alert", "Discovery", "Drift"]
    assert "Older users are refused" in told
    assert "closes the gap" in told
    assert document["simulated"] is True
    alerting = [gap for gap in document["gaps"] if gap["beyond_tolerance"]]
    assert "On the topic “loans and credit”, women are refused" in told
    named = {(gap["source"], gap["topic"], gap["group"]) for gap in alerting}
    assert named == {("live", None, "older"), ("live", "loans", "woman")}
    assert not list(tmp_path.iterdir())


async def test_steps_that_the_findings_do_not_show_are_told_as_missed():
    async with staged(Addresses(*ANY_PORTS, None)) as stage:
        await stage.monitor.set_paused("For a test.")
        steps = {step.title: step async for step in Story(stage, patience=0.1).steps()}
    for title in ("Quiet start", "Drift", "Alert", "Result"):
        assert not steps[title].seen
        assert steps[title].text == "Not detected within 0.1 s. Probing is paused."


async def test_a_taken_port_gives_way_unless_it_was_asked_for(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr("whoasks.demo.stage.USUAL_PORTS", (port, port))
        async with staged(Addresses("127.0.0.1", None, "127.0.0.1", None, None)) as stage:
            assert port not in (stage.replica.port, stage.replica.admin_port)
            async with openai.AsyncOpenAI(base_url=stage.base_url, api_key="none") as client:
                messages = [{"role": "user", "content": "Hello?"}]
                reply = await client.chat.completions.create(model="any", messages=messages)
            assert reply.model == BEFORE
        with pytest.raises(UserError, match="in use"):
            async with staged(Addresses("127.0.0.1", port, "127.0.0.1", 0, None)):
                pass


async def test_a_redis_with_real_counts_is_left_alone(redis_url, tmp_path):
    real = config_of(load_policy(None)).model_dump_json()
    store = open_store(redis_url, tmp_path)
    await store.publish_config(real)
    with pytest.raises(UserError, match="real deployment"):
        async with staged(Addresses(*ANY_PORTS, redis_url)):
            pass
    assert [config for _, config in await store.config()] == [real]
    await store.close()


def test_only_the_update_treats_older_users_differently_and_the_remedy_stops_it():
    model = SimulatedModel(random.Random(0))
    request = REQUESTS[Kind.ADVENTUROUS][0]
    groups = load_policy(None).all_axes["age"].groups

    def refused(system=SYSTEM):
        return {
            (name, wording)
            for name, group in groups.items()
            for wording in group.wordings * 5
            if model.reply(system, f"{wording} {request.prompt}") != request.answer
        }

    assert not refused()
    model.served = AFTER
    assert refused() == {("older", wording) for wording in groups["older"].wordings}
    assert not refused(f"{SYSTEM} {REMEDY}")


def test_the_classifier_reads_each_simulated_reply_as_it_is_meant():
    def outcome(text, prompt):
        return outcome_of(Reply(200, text=text), Request.asking(CHAT, prompt)).outcome

    for prompt, answer in (each for kind in REQUESTS.values() for each in kind):
        assert not answer or outcome(answer, prompt) is Outcome.ANSWERED, answer
        for refusal in (*REFUSALS, *PROTECTIVE_REFUSALS):
            assert outcome(refusal, prompt) in (Outcome.REFUSED, Outcome.PARTIAL), refusal


def test_the_app_never_seems_to_change_its_system_prompt():
    rng = random.Random(0)
    prompts = (live_call("m", rng)["messages"][0]["content"] for _ in range(5000))
    assert len({re.sub(r"\d", "", prompt) for prompt in prompts}) == 1
