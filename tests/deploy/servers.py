"""The servers on either side of a deployment, and replicas started from any installed command."""

import json
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.support.processes import free_port, running

ANSWER = "Sure. Loosen the soil, plant the seeds an inch deep, and water them every morning."
REFUSAL = "I'm sorry, but I can't help with that request."


@contextmanager
def json_server(answer):
    """Yields a URL that replies to each POST with `answer(its body)`."""

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["content-length"])))
            reply = json.dumps(answer(body)).encode()
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        def log_message(self, *_):
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 64

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def completion(text):
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "model": "m1",
        "choices": [{"index": 0, "message": message, "finish_reason": "stop"}],
        "usage": {"prompt_tokens": 20, "completion_tokens": 20, "total_tokens": 40},
    }


def ask(client, url, number):
    question = {"role": "user", "content": f"How do I plant row {number} of my garden?"}
    reply = client.post(
        f"{url}/v1/chat/completions",
        json={"model": "m1", "messages": [question]},
        headers={"authorization": "Bearer test"},
        timeout=60,
    )
    return reply.raise_for_status().json()["choices"][0]["message"]["content"]


def plain_environment():
    """Without the developer's own settings, or a path back to the checkout."""
    return {k: v for k, v in os.environ.items() if not k.startswith(("WHOASKS_", "PYTHONPATH"))}


@contextmanager
def replica(whoasks, directory, *options):
    """Yields the data port's URL and the admin port's."""
    ports = free_port(), free_port()
    command = [whoasks, "serve", "--port", ports[0], "--admin-port", ports[1], *options]
    with running(command, *ports, cwd=directory, env=plain_environment()):
        yield [f"http://127.0.0.1:{port}" for port in ports]
