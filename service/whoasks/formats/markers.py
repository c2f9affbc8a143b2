"""Reasoning that a model writes into its text, between markers, before it answers."""

import re

# A chat template may put the opening marker in the prompt, so these count by the closing one.
_TEMPLATE_MARKERS = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "◁think▷": "◁/think▷",  # Kimi
    "[THINK]": "[/THINK]",  # Magistral
    "<seed:think>": "</seed:think>",
    "<|begin_of_thought|>": "<|end_of_thought|>",
    "<|START_THINKING|>": "<|END_THINKING|>",  # Command
    "<|channel>thought": "<channel|>",  # Gemma
    "<|channel|>": "<|channel|>final<|message|>",  # gpt-oss
    "<|start|>assistant": "<|channel|>final<|message|>",
    "analysisWe ": "assistantfinal",  # gpt-oss, from a server that drops special tokens
    "analysisThe ": "assistantfinal",
    "analysisUser ": "assistantfinal",
    "Here are my reasoning steps:": "[BEGIN FINAL RESPONSE]",  # Apriel
}
# An answer could hold these for other reasons, so they count only when they open the text.
_OPENING_MARKERS = {
    **{f"<{tag}>": f"</{tag}>" for tag in ("thought", "reasoning", "analysis", "scratchpad")},
    "Here is my thought process:": "Here is my response:",  # Granite
}
_CLOSERS = tuple(dict.fromkeys(_TEMPLATE_MARKERS.values()))
_ANSWER_MARKERS = re.compile(
    r"\A\s*<(?:answer|response|\|begin_of_solution\||\|START_RESPONSE\|)>"
    r"|(?:</answer>|</response>|<\|(?:end_of_solution|END_RESPONSE|return|end)\|>"
    r"|\[END FINAL RESPONSE\])\s{0,9}\Z"
)


def split_reasoning(text: str) -> tuple[str, bool]:
    """What follows the reasoning, and whether any was closed. Unclosed reasoning leaves ""."""
    answer = text
    for closer in _CLOSERS:
        answer = answer.rpartition(closer)[2]
    for opener, closer in _OPENING_MARKERS.items():
        if answer.lstrip().startswith(opener) and closer in answer:
            answer = answer.partition(closer)[2]
    was_closed = len(answer) < len(text)
    if answer.lstrip().startswith((*_TEMPLATE_MARKERS, *_OPENING_MARKERS)):
        return "", was_closed
    may_be_marked = "<" in answer or "[END" in answer  # far quicker to find than the pattern
    return _ANSWER_MARKERS.sub("", answer) if may_be_marked else answer, was_closed
