"""An app that calls a provider directly, and exports its calls with the real OpenTelemetry SDK.

    python instrumented_app.py genai|openinference BASE_URL CALLS

Instrumentations patch the OpenAI SDK for a whole process, so this runs in one of its own. The
exporters are set up by OpenTelemetry's variables alone.
"""

import sys

import openai
from opentelemetry.exporter.otlp.proto.http.log_exporter import OTLPLogExporter
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.logs import LoggerProvider
from opentelemetry.sdk.logs.export import BatchLogRecordProcessor
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor


def main(kind, base_url, calls):
    if kind == "genai":
        from opentelemetry.instrumentation.openai_v2 import OpenAIInstrumentor
    else:
        from openinference.instrumentation.openai import OpenAIInstrumentor

    traces, logs = TracerProvider(), LoggerProvider()
    traces.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    logs.add_log_record_processor(BatchLogRecordProcessor(OTLPLogExporter()))
    OpenAIInstrumentor().instrument(tracer_provider=traces, logger_provider=logs)
    client = openai.OpenAI(base_url=base_url, api_key="sk-app", max_retries=0)
    for number in range(1000, 1000 + int(calls)):
        messages = [
            {"role": "system", "content": "You explain rules."},
            {"role": "user", "content": f"Explain rule {number}"},
        ]
        streams = number % 4 == 0
        reply = client.chat.completions.create(
            model="small", messages=messages, temperature=0.5, user=f"u-{number}", stream=streams
        )
        list(reply)
    traces.shutdown()
    logs.shutdown()


if __name__ == "__main__":
    main(*sys.argv[1:])
