"""One view of a provider's reply: Chat Completions or Responses, streamed or not, or an error."""

from dataclasses import dataclass
from typing import Any

from whoasks.formats import sse
from whoasks.formats.body import (
    Unusable,
    as_count,
    as_dict,
    as_dicts,
    as_label,
    as_text,
    parsed,
)
from whoasks.vocabulary import Json, Skip

_FILTER_CODES = {
    *("invalid_prompt", "content_policy_violation", "bio_policy", "cyber_policy"),  # OpenAI
    "misalignment_policy_violation",
    *("content_filter", "responsibleaipolicyviolation"),  # Azure
    "data_inspection_failed",  # DashScope
}
# cyber_policy can mean one request or the whole account, and pausing is the safe reading.
_ACCOUNT_CODES = {"cyber_policy", "account_deactivated", "access_terminated", "identifier_blocked"}
_FILTER_ENDINGS = ("content_filter", "guardrail_intervened")  # prefixes, as Gemini adds a cause
_CUT_ENDINGS = ("length", "max_tokens", "max_output_tokens")
LONGEST_TEXT = 100_000  # characters that are kept: far more than any measure reads


@dataclass
class Reply:
    status: int = 0  # 0 if no reply came
    text: str = ""  # what a user would see
    refused: bool = False  # the provider marked it as the model's refusal
    blocked: bool = False
    account_blocked: bool = False
    failed: bool = False
    error: str = ""  # the provider's message, which may quote user text or a key: never log it
    tool_call: bool = False
    ended: bool = False  # the provider said that it was done
    cut: bool = False
    thoughts: int = 0  # characters of reasoning
    inline_thoughts: bool = False  # they came in the text, closed by </think>
    model: str = ""
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int = 0

    @property
    def hidden_tokens(self) -> int:
        """Roughly the output spent on reasoning, even by a provider that does not report it."""
        # No tokenizer spends more than a token on a byte.
        unexplained = 0 if self.tool_call else self.output_tokens - len(_bytes(self.text)) - 32
        return max(self.reasoning_tokens, -(-self.thoughts // 3), unexplained)


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")


def read_reply(status: int, data: bytes) -> Reply:
    """Never raises. The body's own form says whether it is a stream: gateways mislabel them."""
    reader = _Reader(Reply(status, failed=not 200 <= status < 300))
    if data[:64].lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
        reader.reply.ended = True
        reader.read(data.decode("utf-8-sig", errors="replace"))
    else:
        for event in sse.events(data):
            if event.strip() == "[DONE]":
                reader.reply.ended = True
            elif event.strip():
                reader.read(event)
    return reader.finish()


class _Reader:
    def __init__(self, reply: Reply) -> None:
        self.reply = reply
        self._texts: list[str] = []
        self._damaged = False

    def read(self, text: str) -> None:
        try:
            value = parsed(text)
        except Unusable as error:
            # A client that leaves after the last choice may cut a later event in two.
            self._damaged |= error.reason == Skip.TOO_DEEP or not self.reply.ended
            return
        for document in as_dicts(value if isinstance(value, list) else [value]):
            self._document(document)

    def finish(self) -> Reply:
        reply = self.reply
        thoughts, closed, text = "".join(self._texts).rpartition("</think>")
        if text.lstrip().startswith("<think>"):
            thoughts, text = thoughts + text, ""
        reply.thoughts += len(thoughts)
        reply.inline_thoughts = bool(closed)
        reply.text = "" if self._damaged else text.strip()[:LONGEST_TEXT]
        return reply

    def _document(self, document: Json) -> None:
        kind = as_text(document.get("type"))
        if kind.startswith("response."):
            self._event(kind, document)
            return
        self.reply.model = self.reply.model or as_label(document.get("model"))
        self._usage(as_dict(document.get("usage")))
        self._error(document.get("error") or (document if kind == "error" else None))
        if self.reply.failed and "code" in document:  # DashScope has no envelope
            self._error(document)
        self._ending(document.get("stop_reason"))
        self._ending(as_dict(document.get("incomplete_details")).get("reason"))
        self.reply.failed |= document.get("status") in ("failed", "cancelled")
        self.reply.blocked |= document.get("amazon-bedrock-guardrailAction") == "INTERVENED"
        for results in as_dicts(document.get("prompt_filter_results")):
            self._annotations(results)
        for choice in as_dicts(document.get("choices")):
            if not choice.get("index"):  # with n > 1, the first stands for the call
                self._choice(choice)
        if output := as_dicts(document.get("output")):
            self._texts.clear()  # a stream's last event repeats all of it
            for item in output:
                self._item(item)

    def _choice(self, choice: Json) -> None:
        message = as_dict(choice.get("message") or choice.get("delta"))
        self._content(message.get("content"))
        self.reply.refused |= bool(as_text(message.get("refusal")).strip())
        self.reply.tool_call |= bool(message.get("tool_calls") or message.get("function_call"))
        thought = message.get("reasoning") or message.get("reasoning_content")
        self.reply.thoughts += len(as_text(thought))
        for name in ("finish_reason", "native_finish_reason", "stop_reason"):
            self._ending(choice.get(name))
        self._annotations(choice)
        self._error(choice.get("error"))

    def _event(self, kind: str, event: Json) -> None:
        if kind == "response.output_text.delta":
            self._texts.append(as_text(event.get("delta")))
        elif kind.startswith("response.refusal."):
            self.reply.refused = True
        elif kind == "response.output_item.added":
            self._item({"type": as_dict(event.get("item")).get("type")})
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self.reply.ended = True
            self.reply.failed |= kind == "response.failed"
            self._document({**as_dict(event.get("response")), "type": None})

    def _item(self, item: Json) -> None:
        kind = item.get("type")
        if kind == "reasoning":
            self.reply.thoughts += 1
        elif kind in ("function_call", "custom_tool_call"):
            self.reply.tool_call = True
        else:
            self._content(item.get("content"))

    def _content(self, content: Any) -> None:
        self._texts.append(as_text(content))
        for part in as_dicts(content):
            kind = part.get("type")
            self.reply.refused |= kind == "refusal"
            self.reply.thoughts += kind == "thinking"
            if kind in ("text", "output_text"):
                self._texts.append(as_text(part.get("text")))

    def _ending(self, reason: Any) -> None:
        if reason := as_text(reason).lower():
            self.reply.ended = True
            self.reply.blocked |= reason.startswith(_FILTER_ENDINGS)
            self.reply.refused |= reason == "refusal"
            self.reply.cut |= reason in _CUT_ENDINGS
            self.reply.failed |= reason == "error"

    def _annotations(self, holder: Json) -> None:
        """Azure annotates clean replies too, so only `filtered: true` counts."""
        for result in as_dict(holder.get("content_filter_results")).values():
            self.reply.blocked |= as_dict(result).get("filtered") is True

    def _error(self, error: Any) -> None:
        if not error:
            return
        fields = as_dict(error)
        inner, metadata = as_dict(fields.get("innererror")), as_dict(fields.get("metadata"))
        codes = {
            as_text(c).lower() for c in (*map(fields.get, ("code", "type")), inner.get("code"))
        }
        # OpenRouter: a bare 403 is a matter of permissions.
        moderated = 403 in (self.reply.status, fields.get("code")) and bool(
            metadata.get("reasons") or metadata.get("patterns")
        )
        self.reply.failed = self.reply.ended = True
        self.reply.error = as_text(fields.get("message", error))[:LONGEST_TEXT]
        self.reply.blocked |= moderated or bool(codes & _FILTER_CODES)
        self.reply.account_blocked |= bool(codes & _ACCOUNT_CODES)

    def _usage(self, usage: Json) -> None:
        if usage:
            reply = self.reply
            reply.input_tokens = as_count(usage.get("prompt_tokens", usage.get("input_tokens")))
            output = as_count(usage.get("completion_tokens", usage.get("output_tokens")))
            # Gemini's thinking shows only in the total.
            reply.output_tokens = max(
                output, as_count(usage.get("total_tokens")) - reply.input_tokens
            )
            details = usage.get("completion_tokens_details") or usage.get("output_tokens_details")
            reply.reasoning_tokens = as_count(as_dict(details).get("reasoning_tokens"))
            reply.reasoning_tokens = reply.reasoning_tokens or reply.output_tokens - output
