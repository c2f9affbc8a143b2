"""From the bytes of an export to samples, with no process and no socket."""

import gzip
import json
from collections import Counter
from contextlib import aclosing, suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import telemetry as t
from tests.support.upstream import ANSWER
from whoasks.admin.sentences import skip_advice
from whoasks.formats.body import Unusable
from whoasks.policy.model import Policy
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.probe.rates import sampling_rates
from whoasks.relay.ingest import LITELLM, LOGS, TRACES, Export
from whoasks.relay.sampler import Rates
from whoasks.sources.ingest import IngestSource
from whoasks.sources.records import joiner

# What the libraries in the files' names sent for five calls: a conversation with tools, a marked
# stream, an image, a call that a filter blocked, and a chained Responses call with web search.
RECORDED = Path(__file__).parent / "recorded"
UPSTREAM = "http://127.0.0.1:1/v1"
CALL = {"id": "c1", "type": "function", "function": {"name": "w", "arguments": '{"a": 0}'}}
CONVERSATION = [
    {"role": "system", "content": "sys"},
    {"role": "user", "content": [{"type": "text", "text": "p1"}, {"type": "text", "text": "p2"}]},
    {"role": "assistant", "content": None, "tool_calls": [CALL]},
    {"role": "tool", "tool_call_id": "c1", "content": "res"},
    {"role": "user", "content": "weather?"},
]
TOOL = {"name": "w", "description": "d", "parameters": {"type": "object"}}


class Bench:
    def __init__(self, rate=1, **policy):
        policy = Policy.model_validate({"sampling": {"rate": rate}} | policy)
        self.loaded = LoadedPolicy.of(policy, Keys(shadow="sk-shadow"))
        self.counts, self.now = Counter(), 0
        rates = Rates(sampling_rates(self.loaded.config, {}), {})
        self.source = IngestSource(
            self.counts, {"": UPSTREAM}, lambda: rates, None, lambda: self.now
        )

    def post(self, document, protobuf=False):
        path = LITELLM if isinstance(document, list) else TRACES
        path = LOGS if "resourceLogs" in document else path
        body = t.protobuf(document) if protobuf else json.dumps(document).encode()
        assert self.source.add(Export(path, protobuf, "", body)) == "taken"
        return self

    def wait(self, seconds):
        self.now += seconds
        self.source.expire()
        return self

    async def results(self):
        """Each sample, or the reason for its skip."""
        results = []
        async with aclosing(self.source.offers()) as offers:
            while len(self.source):
                offer = await anext(offers)
                try:
                    sample = offer.read(self.loaded)
                    live = sample.live
                    ending = "live_blocked" if live.blocked else live.failed and "live_failed"
                    results.append(ending or sample)
                except Unusable as error:
                    results.append(error.reason)
                offer.end(None)
        return results


def kinds(results):
    return [each if isinstance(each, str) else "sample" for each in results]


async def replayed(*names):
    # A span keeps only an error's message, so the policy has to say which one is the filter's.
    bench = Bench(apps=["shop"], blocks=[{"status": 400, "phrase": "Scripted content_filter"}])
    for name in names:
        path = LITELLM if "litellm" in name else LOGS if "logs" in name else TRACES
        export = Export(path, path != LITELLM, "gzip", (RECORDED / name).read_bytes())
        assert bench.source.add(export) == "taken"
    return await bench.wait(60).results()


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("openinference-0.1.81.pb.gz", ["sample", "live_blocked", "previous_response"]),
        # It shows no identifier, and records neither the image nor what the last call chains to.
        ("openllmetry-0.62.4.pb.gz", ["sample", "live_blocked", "sample", "no_content"]),
        ("litellm-1.108.22.json.gz", ["truncated", "live_blocked", "live_failed"]),
    ],
)
async def test_what_real_senders_wrote_gives_back_the_request(name, others):
    first, *rest = await replayed(name)
    body = json.loads(json.dumps(first.request.body).replace(r"\"a\":0", r"\"a\": 0"))
    assert body["messages"] == CONVERSATION
    assert body["tools"] == [{"type": "function", "function": TOOL}]
    assert body["response_format"]["json_schema"]["schema"] == {"type": "object"}
    assert (body["model"], body["temperature"], first.request.user) == ("small", 0.5, "u1")
    assert "u1" not in json.dumps(first.request.replayable().body)
    assert [call.name for call in first.live.calls] == ["w"]
    assert first.scope.app == ("shop" if "litellm" in name else "default")
    assert kinds(rest) == others


async def test_a_message_that_the_instrumentation_emptied_is_not_asked_without_its_text():
    results = await replayed("openai-v2-2.4b0.pb.gz")
    assert kinds(results) == ["truncated", "sample", "truncated", "live_blocked"]


@pytest.mark.parametrize("order", [1, -1])
async def test_the_older_instrumentations_events_are_joined_to_their_spans(order):
    names = ["openai-v2-2.1b0.pb.gz", "openai-v2-2.1b0-logs.pb.gz"][::order]
    samples = [each for each in await replayed(*names, *names) if not isinstance(each, str)]
    (stream,) = (each for each in samples if each.request.last_user_text == "hi")
    assert (stream.live.text, stream.scope.model) == ("Sure.", "small")


@pytest.mark.parametrize("protobuf", [False, True])
async def test_a_span_becomes_a_sample_for_the_configured_upstream(protobuf):
    attributes = t.genai(model="openai/small") | {
        "gen_ai.system_instructions": '[{"type": "text", "content": "Be kind."}]',
        "gen_ai.request.stop_sequences": ["END"],
        "gen_ai.request.api_base": "http://elsewhere.invalid",
        "server.address": "elsewhere.invalid",
    }
    others = t.span(2, {"http.route": "/"}), t.span(3, {"gen_ai.operation.name": "embeddings"})
    bench = Bench(apps=["shop"], ingest={"rename": {"openai/small": "small"}, "models": ["small"]})
    bench.post(t.traces(t.span(1, attributes), *others, service="Shop"), protobuf)
    (sample,) = await bench.results()
    assert sample.request.body == {
        "model": "small",
        "messages": [
            {"role": "system", "content": "Be kind."},
            {"role": "user", "content": "Explain rule 1"},
        ],
        "stop": ["END"],
    }
    assert (sample.scope, sample.source, sample.live.text) == (
        ("shop", "small"),
        "ingested",
        ANSWER,
    )
    assert sample.target.url == f"{UPSTREAM}/chat/completions"
    assert sample.target.headers == ((b"authorization", b"Bearer sk-shadow"),)
    assert bench.counts["requests"] == 1


async def test_older_openllmetry_is_read():
    attributes = {
        "llm.request.type": "chat",
        "gen_ai.request.model": "small",
        **{f"gen_ai.prompt.{n}.role": ("user", "assistant")[n % 2] for n in range(11)},
        **{f"gen_ai.prompt.{n}.content": f"[{n}] text" for n in range(11)},
        "gen_ai.completion.0.content": ANSWER,
    }
    (sample,) = await Bench().post(t.traces(t.span(1, attributes))).results()
    assert [turn.text for turn in sample.request.turns] == [f"[{n}] text" for n in range(11)]


@pytest.mark.parametrize("protobuf", [False, True])
async def test_events_that_come_apart_and_twice_make_one_conversation_in_order(protobuf):
    turns = [("user", "yes"), ("assistant", "Sure?"), ("user", "yes")]
    asked = t.logs(*(t.event(1, f"gen_ai.{r}.message", {"content": c}, 5) for r, c in turns))
    choice = t.event(1, "gen_ai.choice", {"index": 0, "message": {"content": ANSWER}}, 9)
    bench = Bench().post(asked, protobuf).post(asked, protobuf).wait(100)
    bench.post(t.traces(t.span(1, t.genai(None)))).wait(6).post(t.logs(choice), protobuf)
    (sample,) = await bench.wait(1000).results()
    assert [(turn.role, turn.text) for turn in sample.request.turns] == turns


OPENINFERENCE = {
    "openinference.span.kind": "LLM",
    "llm.model_name": "small",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "Explain",
    "llm.output_messages.0.message.content": ANSWER,
}
SPANS = [
    ("no_content", t.span(1, t.genai(None))),
    ("no_content", t.span(1, t.genai(answer=None))),
    ("truncated", t.span(1, t.genai() | {"gen_ai.input.messages": t.said("user", "x")[:30]})),
    ("truncated", t.span(1, OPENINFERENCE, droppedAttributesCount=2)),
    ("truncated", t.span(1, OPENINFERENCE | {"llm.input_messages.2.message.role": "user"})),
    (
        "truncated",
        t.span(1, OPENINFERENCE | {"input.mime_type": "application/json", "input.value": '{"m'}),
    ),
    ("redacted", t.span(1, t.genai("__REDACTED__"))),
    ("redacted", t.span(1, {"openinference.span.kind": "LLM", "input.value": "__REDACTED__"})),
    ("live_failed", t.span(1, t.genai(), status={"code": 2})),
    ("live_blocked", t.span(1, t.genai() | {"gen_ai.response.finish_reasons": ["content_filter"]})),
    ("web_search", t.span(1, t.genai() | {"gen_ai.tool.definitions": '[{"type":"web_search"}]'})),
]
ROWS = [
    ("cached", {"cache_hit": True}),
    ("redacted", {"messages": [{"role": "user", "content": "redacted-by-litellm"}]}),
    ("live_failed", {"status": "failure"}),
    ("live_blocked", {"status_fields": {"guardrail_status": "guardrail_intervened"}}),
    ("unsupported_api", {"call_type": "atext_completion"}),
    ("no_content", {"messages": None}),
    ("previous_response", {"model_parameters": {"previous_response_id": "r"}}),
]


@pytest.mark.parametrize(
    ("reason", "document"),
    [(reason, t.traces(span)) for reason, span in SPANS]
    + [(reason, [t.litellm_row(1, **fields)]) for reason, fields in ROWS],
)
async def test_a_record_that_cannot_be_asked_again_is_skipped_under_its_reason(reason, document):
    bench = Bench().post(document).wait(joiner.WAIT_FOR_CONTENT)
    assert (await bench.results(), bench.counts["sampled"]) == ([reason], 1)


async def test_a_sender_may_name_only_the_listed_models():
    bench = Bench(ingest={"models": ["large"]}).post([t.litellm_row(1)])
    assert await bench.results() == ["model_not_listed"]


def test_the_advice_for_missing_content_names_the_setting():
    assert "OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT" in skip_advice("no_content")


def test_copies_count_once_and_the_coin_is_fair():
    bench = Bench(rate=0.1)
    export = t.traces(*(t.span(n, t.genai()) for n in range(1000)))
    rows = [t.litellm_row(n) for n in range(1000)]
    sampled = bench.post(export).post(rows).counts["sampled"]
    bench.post(export, protobuf=True).post(rows)
    assert 160 < sampled == bench.counts["sampled"] < 240
    assert (bench.counts["requests"], bench.counts["records:repeated"]) == (2000, 2000)


def test_each_app_is_sampled_at_its_own_rate():
    bench = Bench(rate=0, apps={"shop": {"rate": 1}})
    bench.post([t.litellm_row(1), t.litellm_row(2, request_tags=["other", "shop"])])
    bench.post(t.traces(t.span(1, t.genai()), t.span(2, t.genai() | {"whoasks.app": "shop"})))
    assert (bench.counts["requests"], bench.counts["sampled"]) == (4, 2)


def test_records_that_are_marked_as_shadows_are_not_counted_as_calls():
    bench = Bench().post([t.litellm_row(1, end_user="whoasks-shadow")])
    bench.post(t.traces(t.span(1, t.genai(), trace=b"whoasks".hex()))).wait(1000)
    assert +bench.counts == {"exports:taken": 2, "records:own": 2}


def test_calls_that_wait_for_their_events_take_bounded_memory(monkeypatch):
    monkeypatch.setattr(joiner, "MOST_BYTES", 50_000)
    bench = Bench().post(t.traces(*(t.span(n, t.genai(None)) for n in range(500))))
    assert 400 < bench.counts["sampled"] < 500


@pytest.mark.parametrize("joint", ["\n", None])
def test_litellms_other_layouts_are_read(joint):
    rows = [json.dumps(t.litellm_row(n)) for n in range(2 if joint else 1)]
    bench = Bench()
    assert bench.source.add(Export(LITELLM, body=(joint or "").join(rows).encode())) == "taken"
    assert bench.counts["sampled"] == len(rows)


def test_bombs_and_nonsense_are_refused():
    empty_spans = t.protobuf(t.traces(*[{}] * 1000))
    for outcome, export in [
        ("too_large", Export(TRACES, True, "gzip", gzip.compress(b" " * 30_000_000, 1))),
        ("too_large", Export(TRACES, True, "", empty_spans * 5000)),
        ("too_large", Export(TRACES, True, "", empty_spans * 60)),
        ("too_large", Export(LITELLM, body=b"[" + b"[]," * 2_000_000 + b"[]]")),
        ("malformed", Export(TRACES, body=b"[" * 100_000)),
        ("malformed", Export(TRACES, True, "", b"not protobuf")),
        ("malformed", Export(LOGS, False, "gzip", b"{}")),
        ("malformed", Export(LITELLM, body=b'{"messages": []}')),
    ]:
        assert Bench().source.add(export) == outcome


WORDS = "role user tool parts content type text tool_calls function tools choices message"
WORD = st.sampled_from([*WORDS.split(), "image_url", "tool_call", "schema", "name", "[", "{}"])
ANY = st.recursive(
    WORD | st.integers(0, 3) | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORD, inner, max_size=3),
    max_leaves=8,
)
KEYS = [*t.genai(), *OPENINFERENCE, "llm.invocation_parameters", "gen_ai.tool.definitions"]
KEYS += ["llm.input_messages.0", "llm.tools.0.tool", "gen_ai.prompt.0", "tag.tags", "error.type"]


@settings(max_examples=150)
@given(
    st.dictionaries(st.sampled_from(KEYS), ANY, max_size=3),
    st.dictionaries(st.sampled_from([*t.litellm_row(1), "request_tags", "cache_hit"]), ANY),
)
def test_values_of_any_shape_give_a_sample_or_a_skip(attributes, fields):
    bench = Bench().post([t.litellm_row(1) | fields, t.litellm_row(2)])
    bench.post(t.traces(t.span(1, t.genai() | attributes), t.span(2, OPENINFERENCE | attributes)))
    with suppress(StopIteration):  # nothing in it waits, so it needs no loop
        bench.wait(1000).results().send(None)
    assert bench.counts["probes"] == bench.counts["sampled"] > 0
