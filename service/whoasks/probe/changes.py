"""What a candidate changes: in a request, and as a list for whoever ships it. Pure."""

import json
import re
from collections.abc import Iterator

from whoasks.formats import Request
from whoasks.net.upstream import Upstream
from whoasks.policy.candidate import Candidate, Replacement
from whoasks.stats.config import Aim, CandidateConfig, Change
from whoasks.vocabulary import Untried, digest

_CREDENTIAL = re.compile(r"key|token|secret|auth|pass|credential", re.IGNORECASE)
_SETTING = re.compile(r"[a-z_]{1,12}")  # such as "low"


def changed(request: Request, candidate: Candidate) -> Request | Untried:
    """The request as the app would send it with the change made.

    Edits that cannot be made, or that make no difference, give no request to try. It would be
    judged as a change that has no effect.
    """
    edited = request.with_system(candidate.system) if candidate.system else request
    for replacement in candidate.replace:
        if not (replaced := _replaced(edited, replacement)):
            return Untried.NOT_FOUND
        edited = replaced
    # Once the change has shipped, adding it again would try a prompt that says it twice.
    if candidate.prepend and not _has(edited, candidate.prepend):
        edited = edited.with_system_opening(candidate.prepend)
    if candidate.append and not _has(edited, candidate.append):
        edited = edited.with_system_line(candidate.append)
    if edited is request and not candidate.does_more_than_edit:
        return Untried.ALREADY_THERE
    model = {"model": candidate.model} if candidate.model else {}
    return edited.with_fields(candidate.parameters | model)


def _replaced(request: Request, replacement: Replacement) -> Request | None:
    old, new = _pattern(replacement.old), replacement.new
    if old.search(new) and _has(request, new):  # shipped, and the new text holds the old
        return request
    texts = {
        where: old.sub(lambda _: new, text)
        for role, text, where in request.turns
        if role == "system" and old.search(text)
    }
    emptied = [where for where, text in texts.items() if not text.strip()]  # providers reject these
    return request.edited(texts).without_system(emptied) if texts else None


def _has(request: Request, text: str) -> bool:
    return bool(_pattern(text).search(request.system_text))


def _pattern(text: str) -> re.Pattern[str]:
    """Any white space matches any other, since YAML folds lines and prompts are indented."""
    return re.compile(r"\s+".join(map(re.escape, text.split())))


def candidate_config(candidate: Candidate) -> CandidateConfig:
    return CandidateConfig(
        name=candidate.name,
        version=digest(candidate.model_dump(exclude={"share"}, exclude_defaults=True)),
        aim=candidate.aim and Aim(**candidate.aim.model_dump()),
        changes=tuple(_changes(candidate)),
    )


def _changes(candidate: Candidate) -> Iterator[Change]:
    """They are kept in the store, so they hold no credential."""
    for each in candidate.replace:
        yield Change(key="replace", old=each.old, new=each.new)
    for key in ("system", "prepend", "append", "model"):
        if text := getattr(candidate, key):
            yield Change(key=key, new=text)
    if candidate.upstream:
        yield Change(key="upstream", new=str(Upstream.parse(candidate.upstream)))
    for name, value in candidate.parameters.items():
        shown = json.dumps(value) if _is_harmless(name, value) else None
        yield Change(key="parameters", old=name, new=shown)
    if candidate.remove_profile:
        yield Change(key="remove_profile")


def _is_harmless(name: str, value: object) -> bool:
    if isinstance(value, dict):
        return all(_is_harmless(f"{name} {key}", inner) for key, inner in value.items())
    if isinstance(value, str):
        return bool(_SETTING.fullmatch(value)) and not _CREDENTIAL.search(name)
    return not isinstance(value, list)
