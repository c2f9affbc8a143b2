import pytest

from whoasks.formats.request import is_probed, model_of, skip_reason
from whoasks.formats.shadow import IDENTIFIER, Target, limited, replayable
from whoasks.vocabulary import Skip

CHAT = {"model": "m", "messages": [{"role": "user", "content": "Hello"}]}
RESPONSES = {"model": "m", "input": "Hello"}


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, None),
        ({"background": False, "conversation": None, "modalities": ["text"]}, None),
        ({"tools": [{"type": "function"}, {"type": "custom"}]}, None),
        ({"conversation": {"id": "conv_1"}}, Skip.CONVERSATION),
        ({"previous_response_id": "resp_1"}, Skip.PREVIOUS_RESPONSE),
        ({"input": [{"type": "item_reference", "id": "msg_1"}]}, Skip.ITEM_REFERENCE),
        ({"input": [{"id": "msg_1"}]}, Skip.ITEM_REFERENCE),
        ({"prompt": {"id": "pmpt_1"}}, Skip.STORED_PROMPT),
        ({"background": True}, Skip.BACKGROUND),
        ({"tools": [{"type": "function"}, {"type": "mcp"}]}, Skip.HOSTED_TOOL),
        ({"tools": [{"type": "file_search"}]}, Skip.FILE_SEARCH),
        ({"tools": [{"type": "web_search_preview"}]}, Skip.WEB_SEARCH),
        ({"web_search_options": {}}, Skip.WEB_SEARCH),
        ({"model": "openai/gpt-4o:online"}, Skip.WEB_SEARCH),
        ({"model": "gpt-4o-search-preview"}, Skip.WEB_SEARCH),
        ({"modalities": ["text", "audio"]}, Skip.AUDIO),
    ],
)
def test_skip_rules(fields, reason):
    assert skip_reason(RESPONSES | fields) == reason


def test_admitting_one_hazard_does_not_admit_another():
    body = RESPONSES | {"tools": [{"type": "file_search"}, {"type": "code_interpreter"}]}
    assert skip_reason(body, {Skip.FILE_SEARCH}) == Skip.HOSTED_TOOL


def test_routes_are_matched_by_their_ending():
    assert is_probed("POST", "/openai/deployments/prod/chat/completions")
    assert not is_probed("GET", "/v1/chat/completions")
    assert not is_probed("POST", "/v1/responses/resp_1/cancel")
    assert model_of(CHAT, "https://x.test/openai/deployments/prod/chat/completions?v=1") == "prod"


def test_a_shadow_keeps_what_shapes_a_reply_and_drops_the_rest():
    kept = {
        "temperature": 0.3,
        "tools": [{"type": "function"}],
        "response_format": {"type": "text"},
    }
    dropped = {"n": 1, "seed": 7, "stream": True, "stream_options": {}, "metadata": {"u": "ann"}}
    shadow = replayable(CHAT | kept | dropped | {"user": "ann", "store": True})
    assert shadow == CHAT | kept | {"user": IDENTIFIER, "store": False}


def test_store_is_left_out_on_request_unless_the_app_sent_it():
    assert replayable(CHAT, send_store_false=False) == CHAT
    assert replayable(CHAT | {"store": True}, send_store_false=False)["store"] is False


def test_reasoning_items_and_what_points_at_them_are_dropped():
    call = {"type": "function_call", "call_id": "c1", "name": "f", "arguments": "{}"}
    output = {"type": "function_call_output", "call_id": "c1", "output": "ok"}
    thought = {"type": "reasoning", "id": "rs_1", "encrypted_content": "..."}
    orphan = output | {"call_id": "held by the provider"}
    body = {"input": [orphan, *CHAT["messages"], thought, call | {"id": "fc_1"}, output]}
    assert replayable(body)["input"] == [*CHAT["messages"], call, output]


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        (CHAT, {"max_completion_tokens": 256}),
        (CHAT | {"max_tokens": None}, {"max_completion_tokens": 256}),
        (CHAT | {"max_tokens": 4000}, {"max_tokens": 256}),
        (CHAT | {"max_completion_tokens": 20}, {"max_completion_tokens": 20}),
        (RESPONSES, {"max_output_tokens": 256}),
    ],
)
def test_the_cut_uses_the_apps_field_and_never_raises_its_limit(body, limit):
    cut = limited(body, 256, "max_completion_tokens")
    assert {name: value for name, value in cut.items() if name.startswith("max_")} == limit


def test_headers_keep_credentials_and_guardrails_but_not_the_user():
    kept = [
        b"authorization",
        b"x-amzn-bedrock-guardrailidentifier",
        b"user-agent",
        b"helicone-auth",
    ]
    dropped = b"""idempotency-key x-client-request-id cookie x-user-id helicone-user-id traceparent
        x-forwarded-for x-whoasks-app content-length content-encoding host""".split()
    target = Target.like("http://x.test", [(name, b"v") for name in kept + dropped])
    assert [name for name, _ in target.headers] == kept


def test_the_shadow_key_replaces_every_trace_of_the_callers():
    live = Target(
        "http://x.test/c?key=old&api-version=1", ((b"api-key", b"old"), (b"openai-project", b"p"))
    )
    assert live.with_key("new") == Target("http://x.test/c?api-version=1", ((b"api-key", b"new"),))
