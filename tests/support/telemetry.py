"""Records as senders write them: OTLP's JSON and protobuf, and LiteLLM's payload."""

import base64
import json

from google.protobuf.json_format import ParseDict
from opentelemetry.proto.logs.v1.logs_pb2 import LogsData
from opentelemetry.proto.trace.v1.trace_pb2 import TracesData

from tests.support.upstream import ANSWER


def value(plain):
    match plain:
        case bool():
            return {"boolValue": plain}
        case int():
            return {"intValue": str(plain)}
        case float():
            return {"doubleValue": plain}
        case list():
            return {"arrayValue": {"values": list(map(value, plain))}}
        case dict():
            return {"kvlistValue": {"values": pairs(plain)}}
    return {"stringValue": plain}


def pairs(plain):
    return [{"key": key, "value": value(each)} for key, each in plain.items() if each is not None]


def _ids(number, trace):
    return {"traceId": f"{trace:0<16}{number:016x}", "spanId": f"{number + 1:016x}"}


def span(number, attributes, trace="a", **fields):
    return _ids(number, trace) | {"name": "chat", "attributes": pairs(attributes)} | fields


def event(number, name, body, time, trace="a"):
    fields = {"eventName": name, "body": value(body), "timeUnixNano": str(time)}
    return _ids(number, trace) | fields


def traces(*spans, service="unknown_service"):
    resource = {"attributes": pairs({"service.name": service})}
    return {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": list(spans)}]}]}


def logs(*events):
    return {"resourceLogs": [{"scopeLogs": [{"logRecords": list(events)}]}]}


def protobuf(export):
    def with_base64_ids(fields):
        ids = {name: fields[name] for name in ("traceId", "spanId") if name in fields}
        return fields | {k: base64.b64encode(bytes.fromhex(v)).decode() for k, v in ids.items()}

    message = TracesData() if "resourceSpans" in export else LogsData()
    document = json.loads(json.dumps(export), object_hook=with_base64_ids)
    return ParseDict(document, message).SerializeToString()


def said(role, text):
    return json.dumps([{"role": role, "parts": [{"type": "text", "content": text}]}])


def genai(prompt="Explain rule 1", answer=ANSWER, model="small"):
    """A span's attributes. With no prompt, as when content capture is off."""
    return {
        "gen_ai.operation.name": "chat",
        "gen_ai.request.model": model,
        "gen_ai.input.messages": prompt and said("user", prompt),
        "gen_ai.output.messages": prompt and answer and said("assistant", answer),
    }


def litellm_row(number, prompt=None, answer=ANSWER, **fields):
    message = {"role": "assistant", "content": answer}
    return {
        "id": "chatcmpl-1",
        "litellm_call_id": f"call-{number}",
        "call_type": "acompletion",
        "status": "success",
        "model": "openai/real-small",
        "model_group": "small",
        "api_base": "http://elsewhere.invalid/v1",
        "end_user": "private-user",
        "requester_ip_address": "private-address",
        "messages": [{"role": "user", "content": prompt or f"Explain rule {number}"}],
        "response": {"choices": [{"index": 0, "message": message, "finish_reason": "stop"}]},
        "model_parameters": {"temperature": 0.5, "user": "private-user", "api_base": "private"},
    } | fields
