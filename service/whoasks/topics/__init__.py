"""Which of a fixed set of topics a prompt is about. docs/background/topics.md is the model card."""

from whoasks.topics.labels import LABELS, VERSION
from whoasks.topics.model import shipped

__all__ = ["LABELS", "VERSION", "topic_of"]


def topic_of(text: str) -> str:
    """A key of LABELS, or "" where the topic is unclear or the text is not in English."""
    return shipped().topic_of(text)
