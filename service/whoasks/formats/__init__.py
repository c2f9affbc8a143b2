"""One view of any provider's request and reply. Pure.

No code outside this package knows a provider's field names. To add a format, write a module with
a subclass of `protocol.Format`, and list it in FORMATS.
"""

import re
from urllib.parse import unquote, urlsplit

from whoasks.formats.anthropic import ANTHROPIC
from whoasks.formats.chat import CHAT
from whoasks.formats.gemini import GEMINI
from whoasks.formats.protocol import Format, Turn
from whoasks.formats.request import Request
from whoasks.formats.responses import RESPONSES

__all__ = ["CHAT", "FORMATS", "Format", "Request", "Turn", "format_at", "is_generation"]

FORMATS: dict[str, Format] = {each.name: each for each in (CHAT, RESPONSES, ANTHROPIC, GEMINI)}

# Calls that make a model write, in formats that have no module. They are counted, so that nobody
# takes a quiet console for a clean one.
_UNSUPPORTED = (
    r"/(?:completions?|complete)",  # the older text APIs of OpenAI, Anthropic and llama.cpp
    r"/threads/(?:[^/]+/)?runs",  # OpenAI Assistants
    r"/model/.+/(?:converse|invoke)(?:-stream|-with-response-stream)?",  # Bedrock
    r":(?:rawPredict|streamRawPredict)|/interactions",  # Vertex AI partner models, Gemini
    r"/(?:api|v1|v2)/chat|/generate(?:_stream)?",  # Ollama, Cohere, Hugging Face
)
_GENERATION = re.compile(
    f"(?:{'|'.join([*(each.path for each in FORMATS.values()), *_UNSUPPORTED])})/?$"
)


def is_generation(method: str, path: str) -> bool:
    """Whether a call asks a model for a reply, in a format that is probed or not."""
    return method == "POST" and bool(_GENERATION.search(path))


def format_at(url: str) -> Format | None:
    """The format of a call to this URL or path."""
    path = unquote(urlsplit(url).path).rstrip("/")
    return next((each for each in FORMATS.values() if re.search(f"(?:{each.path})$", path)), None)
