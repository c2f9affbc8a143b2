"""From an OTLP export, in protobuf or JSON, to the plain entries that are about a model's calls."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from google.protobuf.message import DecodeError
from opentelemetry.proto.common.v1.common_pb2 import AnyValue, KeyValue
from opentelemetry.proto.logs.v1.logs_pb2 import LogsData
from opentelemetry.proto.trace.v1.trace_pb2 import Status, TracesData

from whoasks.formats.body import DEEPEST, Unusable, as_dict, as_dicts, as_text
from whoasks.formats.tree import at
from whoasks.vocabulary import Json, Skip

# A span's own fields become attributes, under the names that OpenTelemetry gives them for that.
ERROR = "otel.status_description"
DROPPED = "otel.dropped_attributes_count"

MOST_ENTRIES = 50_000  # spans, events and log records in one export, of any kind
_OF_RESOURCE = ("service.name", "whoasks.app")
_PREFIXES = ("gen_ai.", "llm.", "openinference.")
# An empty message is two bytes on the wire and up to 200 in memory. Every small message has a tag
# or a length below 32, so these bytes bound the memory that parsing takes.
_SMALL_BYTES = bytes(range(32))
_MOST_SMALL_BYTES = 1_500_000


class Entry(NamedTuple):
    """A span, one of its events, or a log record."""

    span: str  # the trace's id and then the span's, in hex. Empty for a log record outside a span.
    event: str  # empty for a span
    attributes: Json
    body: object = None
    place: tuple[int, int] = (0, 0)  # its time, and its position in the export


def spans_from_protobuf(data: bytes) -> Iterator[Entry]:
    """This and the other readers raise Unusable."""
    positions = _positions()
    for group in _decoded(TracesData(), data).resource_spans:
        resource = _of_resource(_pairs(group.resource.attributes))
        for span in (span for scope in group.scope_spans for span in scope.spans):
            next(positions)
            if not any(pair.key.startswith(_PREFIXES) for pair in span.attributes):
                continue
            id = (span.trace_id + span.span_id).hex()
            for event in span.events:
                place = event.time_unix_nano, next(positions)
                if event.name.startswith(_PREFIXES):
                    yield Entry(id, event.name, _pairs(event.attributes), None, place)
            error = span.status.message if span.status.code == Status.STATUS_CODE_ERROR else None
            own = {ERROR: error, DROPPED: span.dropped_attributes_count}
            yield Entry(id, "", resource | _pairs(span.attributes) | own)


def logs_from_protobuf(data: bytes) -> Iterator[Entry]:
    positions = _positions()
    for group in _decoded(LogsData(), data).resource_logs:
        resource = _of_resource(_pairs(group.resource.attributes))
        for log in (log for scope in group.scope_logs for log in scope.log_records):
            place = log.time_unix_nano or log.observed_time_unix_nano, next(positions)
            attributes = resource | _pairs(log.attributes)
            if (name := _event_name(log.event_name, attributes)).startswith(_PREFIXES):
                id = (log.trace_id + log.span_id).hex()
                yield Entry(id if id.strip("0") else "", name, attributes, _value(log.body), place)


def is_json_export(document: Json) -> bool:
    return "resourceSpans" in document or "resourceLogs" in document


def entries_from_json(document: object) -> Iterator[Entry]:
    """Protobuf's own JSON parser would take the hex ids for base64, and is many times slower."""
    if not isinstance(document, dict):
        raise Unusable(Skip.MALFORMED)
    positions = _positions()
    for resource, span in _json_items(document, "resourceSpans", "scopeSpans", "spans"):
        next(positions)
        attributes = _json_pairs(span.get("attributes"))
        if not any(key.startswith(_PREFIXES) for key in attributes):
            continue
        for event in as_dicts(span.get("events")):
            place = _integer(event.get("timeUnixNano")), next(positions)
            if (name := as_text(event.get("name"))).startswith(_PREFIXES):
                yield Entry(_json_id(span), name, _json_pairs(event.get("attributes")), None, place)
        has_failed = at(span, "status", "code") in (2, "STATUS_CODE_ERROR")
        error = as_text(at(span, "status", "message")) if has_failed else None
        own = {ERROR: error, DROPPED: _integer(span.get("droppedAttributesCount"))}
        yield Entry(_json_id(span), "", resource | attributes | own)
    for resource, log in _json_items(document, "resourceLogs", "scopeLogs", "logRecords"):
        time = _integer(log.get("timeUnixNano")) or _integer(log.get("observedTimeUnixNano"))
        place, attributes = (time, next(positions)), resource | _json_pairs(log.get("attributes"))
        if (name := _event_name(log.get("eventName"), attributes)).startswith(_PREFIXES):
            yield Entry(_json_id(log), name, attributes, _json_value(log.get("body")), place)


def _positions() -> Iterator[int]:
    for position in count():
        if position >= MOST_ENTRIES:
            raise Unusable(Skip.TOO_LARGE)
        yield position


def _of_resource(attributes: Json) -> Json:
    return {name: attributes[name] for name in _OF_RESOURCE if name in attributes}


def _event_name(name: object, attributes: Json) -> str:
    return as_text(name or attributes.get("event.name"))


def _decoded(message: Any, data: bytes) -> Any:
    if len(data) - len(data.translate(None, _SMALL_BYTES)) > _MOST_SMALL_BYTES:
        raise Unusable(Skip.TOO_LARGE)
    try:
        message.ParseFromString(data)
    except DecodeError:
        raise Unusable(Skip.MALFORMED) from None
    return message


def _pairs(pairs: Iterable[KeyValue]) -> Json:
    return {pair.key: _value(pair.value) for pair in pairs}


def _value(value: AnyValue) -> object:
    match kind := value.WhichOneof("value"):
        case "array_value":
            return [_value(each) for each in value.array_value.values]
        case "kvlist_value":
            return _pairs(value.kvlist_value.values)
        case "string_value" | "bool_value" | "int_value" | "double_value":
            return getattr(value, kind)
    return None


def _json_items(
    document: Json, groups: str, scopes: str, items: str
) -> Iterator[tuple[Json, Json]]:
    for group in as_dicts(document.get(groups)):
        resource = _of_resource(_json_pairs(at(group, "resource", "attributes")))
        for scope in as_dicts(group.get(scopes)):
            yield from ((resource, item) for item in as_dicts(scope.get(items)))


def _json_id(item: Json) -> str:
    id = (as_text(item.get("traceId")) + as_text(item.get("spanId")))[:48].lower()
    return id if id.strip("0") else ""


def _json_pairs(pairs: object, depth: int = 0) -> Json:
    return {as_text(p.get("key")): _json_value(p.get("value"), depth) for p in as_dicts(pairs)}


def _json_value(value: object, depth: int = 0) -> object:
    if depth > DEEPEST:
        raise Unusable(Skip.TOO_DEEP)
    for kind, inner in as_dict(value).items():
        match kind:
            case "stringValue" | "boolValue" | "doubleValue":
                return inner
            case "intValue":
                return _integer(inner)
            case "arrayValue":
                return [_json_value(each, depth + 1) for each in as_dicts(at(inner, "values"))]
            case "kvlistValue":
                return _json_pairs(at(inner, "values"), depth + 1)
    return None


def _integer(value: Any) -> int:
    """64-bit integers are usually sent as strings."""
    try:
        return int(value or 0)
    except (TypeError, ValueError, OverflowError):
        return 0
