"""What every source gives the pipeline."""

from dataclasses import dataclass
from typing import NamedTuple

from whoasks.formats import Request
from whoasks.formats.body import as_label
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.vocabulary import ALL_TOPICS, Scope


@dataclass(frozen=True, repr=False)
class Sample:
    """A request that may be probed."""

    scope: Scope
    source: str
    request: Request
    target: Target  # where its shadows go
    live: Reply | None = None  # what the real user got, if there was one
    live_target: Target | None = None  # with the caller's key, which shadows may not use
    topic: str = ALL_TOPICS  # if the source knows it
    retried: bool = False  # an SDK sent it again


class Prompt(NamedTuple):
    """One row of a prompt set."""

    request: Request
    topic: str = ALL_TOPICS

    def asked(self, model: str, system: str | None) -> Request:
        request = self.request.with_system(system) if system else self.request
        return request.with_fields({"model": model})


def scope_of(app: str, model: str, upstream: str) -> Scope:
    """A named upstream's model is MODEL@NAME, so that two upstreams' counts never pool."""
    return Scope(app, (as_label(model) or "unknown") + (upstream and f"@{upstream}"))


def among(sent: str | None, names: list[str]) -> str | None:
    """The policy's own spelling, so that no caller's text becomes a label."""
    matches = [name for name in names if name.lower() == (sent or "").strip().lower()]
    return sent if sent in matches else next(iter(matches), None)
