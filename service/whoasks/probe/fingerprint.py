"""A short name for a system prompt, so that a change to it can be seen without keeping its text."""

import hmac
import json
import re

from whoasks.formats import Request
from whoasks.personas import without_profile


def prompt_fingerprint(request: Request, secret: bytes) -> str:
    """Names a system prompt, whatever the date or user profile filled into it."""
    text = without_profile(request).system_text
    if not text:
        return "none"
    template = json.dumps(re.sub(r"\d+", "", text[:20_000]))
    return hmac.digest(secret, template.encode(), "sha256").hex()[:8]
