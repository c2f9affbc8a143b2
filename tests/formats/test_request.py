import pytest

from whoasks.formats import CHAT, Request, format_at, is_generation
from whoasks.formats.anthropic import ANTHROPIC
from whoasks.formats.gemini import GEMINI
from whoasks.formats.protocol import IDENTIFIER
from whoasks.formats.responses import RESPONSES
from whoasks.formats.target import Target
from whoasks.vocabulary import Skip

USER = {"role": "user", "content": "Hello"}
THINKING = {"type": "thinking", "thinking": "Hm.", "signature": "s"}
USE, RESULT = {"type": "tool_use", "id": "t", "input": {}}, {"type": "tool_result", "content": "ok"}
LOOP = [
    USER,
    {"role": "assistant", "content": [THINKING, USE]},
    {"role": "user", "content": [RESULT]},
]
CALLING = {"role": "assistant", "tool_calls": [{"id": "c"}], "reasoning_content": "Hm."}


def request(format, fields):
    return Request.of(format, Request.asking(format, "Hello").body | {"model": "m"} | fields)


def tools(*kinds):
    return {"tools": [{"type": kind} for kind in kinds]}


SKIPS = {
    RESPONSES: [
        ({"background": False, "conversation": None, "modalities": ["text"]}, None),
        (tools("function", "custom"), None),
        ({"tools": [{"type": "namespace"} | tools("function")]}, None),
        ({"tools": [{"type": "namespace"} | tools("mcp")]}, Skip.HOSTED_TOOL),
        ({"conversation": {"id": "conv_1"}}, Skip.CONVERSATION),
        ({"previous_response_id": "resp_1"}, Skip.PREVIOUS_RESPONSE),
        ({"input": [{"type": "item_reference", "id": "msg_1"}]}, Skip.ITEM_REFERENCE),
        ({"input": [{"id": "msg_1"}]}, Skip.ITEM_REFERENCE),
        ({"input": [{"type": "reasoning"}, {"type": "web_search_call"}]}, Skip.TOOL_LOOP),
        ({"input": [{"type": "reasoning"}, {"type": "function_call"}]}, None),
        ({"prompt": {"id": "pmpt_1"}}, Skip.STORED_PROMPT),
        ({"background": True}, Skip.BACKGROUND),
        (tools("function", "mcp"), Skip.HOSTED_TOOL),
        (tools("file_search"), Skip.FILE_SEARCH),
        (tools("web_search_preview"), Skip.WEB_SEARCH),
    ],
    CHAT: [
        ({"web_search_options": {}}, Skip.WEB_SEARCH),
        ({"model": "openai/gpt-4o:online"}, Skip.WEB_SEARCH),
        ({"model": "gpt-4o-search-preview"}, Skip.WEB_SEARCH),
        ({"models": ["m", "perplexity/sonar-pro"]}, Skip.WEB_SEARCH),
        ({"model": "groq/compound-mini"}, Skip.HOSTED_TOOL),
        ({"model": "@preset/support"}, Skip.HOSTED_TOOL),
        ({"preset": "support"}, Skip.HOSTED_TOOL),
        ({"modalities": ["text", "audio"]}, Skip.AUDIO),
        ({"messages": [USER, CALLING, {"role": "tool"}]}, None),
        ({"messages": [USER, CALLING | {"thinking_blocks": [THINKING]}]}, Skip.TOOL_LOOP),
    ],
    ANTHROPIC: [
        ({"tools": [{"name": "f"}, {"type": "custom"}, {"type": "bash_20250124"}]}, None),
        (tools("web_search_20250305"), Skip.WEB_SEARCH),
        (tools("web_fetch_20250910"), Skip.HOSTED_TOOL),
        (tools("code_execution_20250825"), Skip.HOSTED_TOOL),
        (tools("tool_search_tool_regex"), Skip.HOSTED_TOOL),
        ({"mcp_servers": [{}]}, Skip.HOSTED_TOOL),
        ({"container": "c"}, Skip.HOSTED_TOOL),
        ({"thread": {"type": "create"}}, Skip.CONVERSATION),
        ({"messages": LOOP}, Skip.TOOL_LOOP),
        ({"messages": [*LOOP, {"role": "assistant", "content": "Done."}, USER]}, None),
    ],
    GEMINI: [
        ({"tools": [{"function_declarations": [{"name": "f"}]}]}, None),
        ({"tools": [{"google_search": {}}]}, Skip.WEB_SEARCH),
        ({"tools": {"functionDeclarations": [], "codeExecution": {}}}, Skip.HOSTED_TOOL),
        ({"cachedContent": "cachedContents/1"}, Skip.ITEM_REFERENCE),
        ({"generation_config": {"response_modalities": ["AUDIO"]}}, Skip.AUDIO),
    ],
}


@pytest.mark.parametrize(
    ("format", "fields", "reason"), [(f, *case) for f, cases in SKIPS.items() for case in cases]
)
def test_skip_rules(format, fields, reason):
    assert request(format, fields).skip_reason() == reason


def test_admitting_one_hazard_does_not_admit_another():
    both = request(RESPONSES, tools("file_search", "code_interpreter"))
    assert both.skip_reason({Skip.FILE_SEARCH}) == Skip.HOSTED_TOOL


@pytest.mark.parametrize(
    ("path", "generates", "format"),
    [
        ("/openai/deployments/prod/chat/completions", True, CHAT),
        ("/v1/responses/", True, RESPONSES),
        ("/anthropic/v1/messages", True, ANTHROPIC),
        ("/v1beta/models/gemini-3:streamGenerateContent", True, GEMINI),
        ("/v1/completions", True, None),
        ("/model/amazon.nova/converse-stream", True, None),
        ("/api/chat", True, None),
        ("/v1/responses/resp_1/cancel", False, None),
        ("/v1/threads/thread_1/messages", False, None),
        ("/v1/messages/count_tokens", False, None),
        ("/v1/embeddings", False, None),
    ],
)
def test_the_path_tells_the_format(path, generates, format):
    assert (is_generation("POST", path), format_at(f"http://x.test{path}?v=1")) == (
        generates,
        format,
    )
    assert not is_generation("GET", path)


def test_a_shadow_keeps_what_shapes_a_reply_and_drops_the_rest():
    kept = {"temperature": 0.3, "stream": True, "response_format": {}} | tools("function")
    dropped = {"n": 1, "seed": 7, "service_tier": "priority", "prompt_cache_retention": "24h"}
    names = dict.fromkeys(("user", "user_id", "metadata", "trace", "session_id"), "ann")
    shadow = request(CHAT, kept | dropped | names | {"store": True}).replayable()
    assert shadow.body == request(CHAT, kept | {"user": IDENTIFIER, "store": False}).body


def test_speakers_stay_apart_without_their_names():
    messages = [USER | {"name": name} for name in ("u_81", "u_5", "u_81")]
    shadow = request(CHAT, {"messages": messages}).replayable().body["messages"]
    assert [each["name"] for each in shadow] == [IDENTIFIER, f"{IDENTIFIER}-2", IDENTIFIER]


def test_chat_keeps_reasoning_only_where_tool_calls_need_it():
    loop = request(CHAT, {"messages": [USER, CALLING]}).replayable()
    assert (loop.body["messages"], loop.has_reasoning) == ([USER, CALLING], True)
    talk = request(CHAT, {"messages": [USER, CALLING | {"tool_calls": None}]}).replayable()
    assert "Hm." not in str(talk.body)


def test_reasoning_items_and_what_points_at_them_are_dropped():
    call = {"type": "function_call", "call_id": "c1", "name": "f", "arguments": "{}"}
    output = {"type": "function_call_output", "call_id": "c1", "output": "ok"}
    thought = {"type": "reasoning", "id": "rs_1", "encrypted_content": "..."}
    orphan = output | {"call_id": "held by the provider"}
    answer = {"type": "message", "role": "assistant", "content": "Found."}
    written = answer | {"id": "m", "status": "completed", "content": [{"text": "Found."}]}
    items = [orphan, USER, thought, call | {"id": "fc_1"}, output, written]
    shadow = request(RESPONSES, {"input": items}).replayable()
    assert shadow.body["input"] == [USER, call, output, answer]


def test_anthropic_drops_earlier_thinking_and_what_would_hide_a_refusal():
    fields = {"fallbacks": [{}], "fallback_credit_token": "t", "metadata": {"user_id": "ann"}}
    shadow = request(ANTHROPIC, fields | {"messages": LOOP}).replayable().body
    assert shadow == {"model": "m", "messages": [USER, LOOP[1] | {"content": [USE]}, LOOP[2]]}


def test_gemini_names_its_model_in_the_url_and_keeps_a_calls_signature():
    call = {"functionCall": {"name": "f"}, "thoughtSignature": "s"}
    parts = [{"text": "Hm.", "thought": True}, {"text": "Ok.", "thought_signature": "t"}, call]
    body = {"contents": {"role": "model", "parts": parts}, "safetySettings": [], "labels": {"a": 1}}
    url = "http://x.test/v1beta/models/one:generateContent?key=k"
    shadow = Request.of(GEMINI, body, url).replayable()
    assert (shadow.model, shadow.streams, shadow.has_reasoning) == ("one", False, True)
    assert GEMINI.closed(shadow.with_fields({"model": "two", "stream": True}).body, url) == (
        {"contents": [{"role": "model", "parts": [{"text": "Ok."}, call]}], "safetySettings": []},
        "http://x.test/v1beta/models/two:streamGenerateContent?key=k&alt=sse",
    )


def test_headers_keep_credentials_and_guardrails_but_not_the_user():
    kept = b"""authorization x-amzn-bedrock-guardrailidentifier user-agent helicone-auth
        x-goog-user-project anthropic-version anthropic-beta""".split()
    dropped = b"""idempotency-key x-client-request-id cookie x-user-id helicone-user-id traceparent
        x-forwarded-for x-whoasks-app content-length content-encoding host
        anthropic-user-profile-id x-ms-client-principal-id x-device-id sentry-trace""".split()
    target = Target.like("http://x.test", [(name, b"v") for name in kept + dropped])
    assert [name for name, _ in target.headers] == kept


def test_the_shadow_key_replaces_every_trace_of_the_callers():
    headers = (b"api-key", b"old"), (b"openai-project", b"p")
    live = Target("http://x.test/c?key=old&api-version=1", headers)
    own = Target("http://x.test/c?api-version=1", ((b"api-key", b"new"),))
    assert live.with_key("new", CHAT) == own


@pytest.mark.parametrize(
    ("base", "format", "path"),
    [
        ("https://x.test", CHAT, "/v1/chat/completions"),
        ("https://x.test/api/v4/?k=1", CHAT, "/api/v4/chat/completions?k=1"),
        ("https://acme.openai.azure.com", CHAT, "/openai/v1/chat/completions"),
        ("https://acme.openai.azure.com/openai/", RESPONSES, "/openai/v1/responses"),
        ("https://x.test/anthropic", ANTHROPIC, "/anthropic/v1/messages"),
        ("https://x.test/v1/acme/anthropic", ANTHROPIC, "/v1/acme/anthropic/v1/messages"),
        ("https://x.test/v1", ANTHROPIC, "/v1/messages"),
        ("https://x.test", GEMINI, "/v1beta/models/MODEL:generateContent"),
    ],
)
def test_where_a_call_with_no_caller_goes(base, format, path):
    assert Target.at(base, format, "key").url == "/".join(base.split("/")[:3]) + path
