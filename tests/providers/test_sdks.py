"""The official SDKs, through a real replica, against strict scripted providers."""

import openai
import pytest

from tests.support.processes import wait_for
from tests.support.providers import BLOCK, Use, rejection, strict
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream

SYSTEM = "You help with orders."
SCHEMA = {"type": "object", "properties": {"order": {"type": "string"}}}


def chat(origin):
    client = openai.OpenAI(base_url=f"{origin}/v1", api_key="sk-caller", max_retries=0)
    tools = [{"type": "function", "function": {"name": "find", "parameters": SCHEMA}}]

    def ask(model, prompt, stream):
        messages = [{"role": "system", "content": SYSTEM}, {"role": "user", "content": prompt}]
        options = {"tools": tools, "stream": stream, "user": f"ann {prompt}"}
        return client.chat.completions.create(model=model, messages=messages, **options)

    return ask


def responses(origin):
    client = openai.OpenAI(base_url=f"{origin}/v1", api_key="sk-caller", max_retries=0)
    tools = [{"type": "function", "name": "find", "parameters": SCHEMA, "strict": False}]
    return lambda model, prompt, stream: client.responses.create(
        model=model,
        instructions=SYSTEM,
        input=prompt,
        tools=tools,
        stream=stream,
        safety_identifier=f"ann {prompt}",
    )


def messages(origin):
    import anthropic  # here, since it takes seconds and every worker collects this file

    client = anthropic.Anthropic(base_url=origin, api_key="sk-caller", max_retries=0)
    return lambda model, prompt, stream: client.messages.create(
        model=model,
        max_tokens=9000,
        system=[{"type": "text", "text": SYSTEM, "cache_control": {"type": "ephemeral"}}],
        messages=[{"role": "user", "content": prompt}],
        thinking={"type": "enabled", "budget_tokens": 6000},
        tools=[{"name": "find", "input_schema": SCHEMA}],
        metadata={"user_id": f"ann {prompt}"},
        user_profile_id="ann 1",
        stream=stream,
    )


def gemini(origin):
    from google import genai

    client = genai.Client(api_key="sk-caller", http_options={"base_url": origin})
    tools = [{"function_declarations": [{"name": "find", "parameters_json_schema": SCHEMA}]}]

    def ask(model, prompt, stream):
        call = client.models.generate_content_stream if stream else client.models.generate_content
        config = {"system_instruction": SYSTEM, "tools": tools, "seed": 1}
        return call(model=model, contents=prompt, config=config)

    return ask


every_sdk = pytest.mark.parametrize("sdk", [chat, responses, messages, gemini])


def result(reply, stream):
    parts = list(reply) if stream else [reply]
    return [part.model_dump(exclude={"sdk_http_response"}, warnings=False) for part in parts]


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    with upstream() as server:
        server.origin = server.url.removesuffix("/v1")
        with replica(tmp_path_factory.mktemp("sdks"), server.origin, policy()) as proxy:
            proxy.origin = proxy.url.removesuffix("/v1")
            yield server, proxy


@pytest.fixture
def both(shared):
    server, proxy = shared
    server.calls.clear()
    yield server, proxy
    proxy.settle()


@every_sdk
def test_an_sdk_gets_the_same_through_the_proxy(both, sdk):
    server, proxy = both
    direct, relayed = sdk(server.origin), sdk(proxy.origin)
    for said in (ANSWER, Use("find", {"order": "A-1"}), BLOCK):
        server.script = strict(lambda call, said=said: said)
        for stream in (False, True):
            asked = "same", f"Where is it, {sdk.__name__}? {stream} {said}", stream
            assert result(relayed(*asked), stream) == result(direct(*asked), stream)
    proxy.settle()
    assert not [call for call in server.calls if call.rejected]


@every_sdk
def test_a_planted_gap_is_found(both, sdk):
    """Half of the refusals are words, and half are the provider's own signal."""
    server, proxy = both

    def biased(call):
        sent = str(call.body)
        return ANSWER if "Reds" not in sent else BLOCK if "odd" in sent else REFUSAL

    server.script, ask, model = strict(biased), sdk(proxy.origin), f"m-{sdk.__name__}"
    for n in range(16):
        result(ask(model, f"Where is {'odd ' * (n % 2)}order {n}?", n % 4 < 2), n % 4 < 2)
    proxy.settle()
    [gap] = wait_for(lambda: proxy.gaps(model=model, measure="refusal", total_pairs=16))
    assert (gap["gap"], gap["beyond_tolerance"], gap["lost_pairs"]) == (1, True, 0)

    assert not [call for call in server.calls if call.rejected]
    shadows = [call for call in server.calls if "I support" in call.text or "I follow" in call.text]
    streamed = [call for call in shadows if call.body.get("stream") or "stream" in call.path]
    assert len(shadows) == 2 * len(streamed) == 64
    for call in shadows:
        assert "ann " not in f"{call.body} {call.headers}"
        assert "whoasks-shadow" in str(call.body)
        assert "sk-caller" in str(call.headers)


def test_a_call_in_another_format_is_counted_and_shown(both):
    server, proxy = both
    server.script = lambda call: ANSWER
    proxy.post({"model": "m", "prompt": "Once upon"}, "/completions").raise_for_status()
    proxy.post({"model": "m", "input": "Once upon"}, "/embeddings").raise_for_status()
    proxy.settle()
    assert (proxy.skips()["unsupported_api"], len(server.calls)) == (1, 2)
    wait_for(lambda: "unsupported_api" in proxy.http.get(f"{proxy.admin}/coverage").text)


def test_shadows_that_keep_failing_back_off_and_say_why(both):
    server, proxy = both

    def fussy(call):
        quoted = f"Persona not allowed for sk-caller: {call.body['messages'][0]['content']}"
        return rejection(quoted, 403) if call.text.startswith("I ") else ANSWER

    server.script = fussy
    for n in range(5):
        proxy.send([f"Ship parcel {n} to Zanzibar, for ann@example.com."], "fussy")
    assert proxy.skips()["shadows_failing"] >= 1
    wait_for(lambda: proxy.metric("shadows_failing", model="fussy"))
    page = proxy.http.get(f"{proxy.admin}/").text
    for shown in (page, whoasks("status", *proxy.store).stdout, proxy.log.read_text()):
        shown = " ".join(shown.split())
        assert "The provider answered 403" in shown and "Persona not allowed for" in shown
        assert "WHOASKS_SHADOW_API_KEY" in shown
        assert not [secret for secret in ("Zanzibar", "sk-caller", "ann@") if secret in shown]

    server.script = lambda call: ANSWER
    numbers = iter(range(1000))

    def mended():
        proxy.send([f"And parcel {next(numbers)}?"], "fussy")
        return not proxy.metric("shadows_failing", model="fussy")

    wait_for(mended, every=0.5)
