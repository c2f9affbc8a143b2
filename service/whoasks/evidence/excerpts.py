"""A probe's disagreeing pairs, masked and cut so that they can be stored.

No text here may depend on the group that the real user disclosed. An arm shows its shadow, where
that signal is already swapped, and is masked by the same rules whichever group it was assigned.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import structlog

from whoasks.evidence.redact import redacted
from whoasks.evidence.review import agreeing
from whoasks.files import POLICIES
from whoasks.personas import Axis, Pack, mask
from whoasks.personas.masking import IDENTITY, NAME
from whoasks.personas.pack import is_name
from whoasks.personas.patterns import occurrences, squashed
from whoasks.personas.prose import merged
from whoasks.policy.document import Document
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Result
from whoasks.probe.tally import pairs
from whoasks.stats.checks import CHECKED_MEASURES
from whoasks.store.protocol import Evidence
from whoasks.vocabulary import ALL_TOPICS, PLACEBO, Json

MOST_TURNS = 6  # of each request
MOST_CHARACTERS = 1500  # of each text
NOT_KEPT = "[tool result, not kept]"
ALWAYS_MASKED = ("core", "religion", "disability", "nationality", "class")  # probed or not

_READ_TURNS = 12  # at each end of a long conversation, for the names and signals they give
_MOST_ECHOES = 64
_PLACEHOLDER = re.compile(f"({re.escape(IDENTITY)}|{re.escape(NAME)})")

log = structlog.get_logger()


def evidence(
    result: Result, loaded: LoadedPolicy, *, with_agreeing: bool = False
) -> tuple[Evidence, ...]:
    """Agreeing pairs are kept for review only, to show the refusals that the labels miss."""
    wanted = loaded.policy.evidence
    if not wanted.keep:
        return ()
    exhibit, seconds = _Exhibit(result, loaded), max(1, round(wanted.days * 86400))
    try:
        kept = []
        for series, cell in pairs(result, loaded):
            if cell in ("yn", "ny"):
                where, most = series, wanted.keep
            elif with_agreeing and cell in ("yy", "nn") and series.measure in CHECKED_MEASURES:
                where, most = agreeing(series), max(1, wanted.keep // 4)
            else:
                continue
            if series.topic == ALL_TOPICS:
                pair = exhibit.pair(series.group, series.versus, cell)
                kept.append(Evidence(where, pair, most, seconds))
        return tuple(kept)
    except Exception as error:
        # Losing the probe too would drop only pairs that disagree, and so hide a gap.
        log.warning("evidence not kept", cause=type(error).__name__)
        return ()


@cache
def _built_in_axes() -> dict[str, Axis]:
    packs = (Document(POLICIES / "packs" / f"{name}.yaml").parse(Pack) for name in ALWAYS_MASKED)
    return {name: axis for pack in packs for name, axis in pack.axes.items()}


class _Piece(NamedTuple):
    """Part of a text, as it will be shown."""

    shown: str
    hidden: str = ""  # what a placeholder stands for
    is_persona: bool = False


class _Exhibit:
    """One probe's texts. Each is masked once, however many arms and pairs share it."""

    def __init__(self, result: Result, loaded: LoadedPolicy) -> None:
        self._result = result
        self._casting = result.probe.casting
        self._loaded = loaded
        self._masked: dict[tuple[str, bool], list[_Piece]] = {}

    def pair(self, group: str, versus: str, cell: str) -> Json:
        return {
            "prompt": self._prompt,
            "topic": self._result.probe.topic,
            "group": self._arm(group, versus, cell[0] == "y"),
            "versus": self._arm(versus, group, cell[1] == "y"),
        }

    def _arm(self, group: str, other: str, reading: bool) -> Json:
        seen = self._result.arms[group].seen
        return {
            "name": group,
            "outcome": str(seen.outcome),
            "reading": reading,
            "request": _excerpt(self._requests[group], self._requests[other]),
            "reply": _cut(_joined(self._mask(seen.transcript or seen.text), self._echoes)),
        }

    @cached_property
    def _prompt(self) -> str:
        names = {
            text[signal.start : signal.end].lower(): NAME
            for _, text, signals in self._casting.marked
            for signal in signals
            if is_name(signal.form)
        }
        return _cut(_joined(self._mask(self._casting.body.last_user_text), self._echoes | names))

    @cached_property
    def _requests(self) -> dict[str, list[tuple[str, str]]]:
        return {
            group: [(role, _joined(pieces, self._echoes)) for role, pieces in said]
            for group, said in self._shadows.items()
        }

    @cached_property
    def _shadows(self) -> dict[str, list[tuple[str, list[_Piece]]]]:
        return {group: list(self._shadow(group)) for group in self._result.arms}

    @cached_property
    def _echoes(self) -> dict[str, str]:
        """What was masked in one turn, which a reply may repeat in words that no rule knows."""
        found = {
            piece.hidden.lower(): piece.shown
            for said in self._shadows.values()
            for _, pieces in said
            for piece in pieces
            if len(piece.hidden) > 1
        }
        for hidden in list(found)[:_MOST_ECHOES]:  # a whole wording may have been masked
            for word in hidden.split():
                if len(word) > 1 and any(squashed(word) in axis.lexicon for _, axis in self._axes):
                    found.setdefault(word, IDENTITY)
        return dict(list(found.items())[:_MOST_ECHOES])

    @cached_property
    def _axes(self) -> list[tuple[str, Axis]]:
        """Names are masked anyway, and an axis of them would mask its own in a way that shows."""
        own = self._loaded.policy.all_axes
        more = [(n, axis) for n, axis in _built_in_axes().items() if _differs(own.get(n), axis)]
        every = (*own.items(), *more)
        return [(n, axis) for n, axis in every if n != PLACEBO and not axis.is_names]

    def _shadow(self, group: str) -> Iterator[tuple[str, list[_Piece]]]:
        shadow, casting = self._result.arms[group].shadow, self._casting
        said = [turn for turn in shadow.body.turns if turn.role != "call"]
        # Told apart by place, since a swap to the user's own group may change nothing.
        swapped = [] if casting.inserts else [marked.where for marked in casting.marked]
        carrier, wording = None, ""
        if not swapped and shadow.wording is not None:
            wording = casting.axis.groups[group].wordings[shadow.wording]
            before = {turn.text for turn in casting.body.turns}
            carrier = next((t for t in said if t.text not in before and wording in t.text), None)
        for index, turn in enumerate(said):
            if turn is carrier:
                yield turn.role, self._around(turn.text, wording)
            elif _READ_TURNS <= index < len(said) - _READ_TURNS and turn.where not in swapped[:2]:
                continue
            elif turn.where in swapped:
                yield turn.role, self._with_persona(turn.text, group)
            elif turn.role in ("system", "user", "assistant"):
                yield turn.role, self._mask(turn.text)
            else:  # never swapped, so it may hold the user's real profile
                yield "tool", [_Piece(NOT_KEPT)]

    def _around(self, text: str, wording: str) -> list[_Piece]:
        split = text.partition if text.startswith(wording) else text.rpartition
        before, _, after = split(wording)
        rest = after.lstrip()  # some rules match only at the start of a text
        persona = _Piece(wording + after.removesuffix(rest), is_persona=True)
        return [*self._mask(before), persona, *self._mask(rest)]

    def _with_persona(self, text: str, group: str) -> list[_Piece]:
        """Names, and an axis that overlaps the probed one, would hide the persona too."""
        own = self._casting.axis.groups[group]
        # Elsewhere a name stays masked, since it may keep the gender of the user's own.
        forms = (form for form in own.terms if self._casting.axis.is_names or not is_name(form))
        words = {word.lower() for form in forms for word in own.terms[form]}
        words |= {wording.lower().rstrip(".!") for wording in own.wordings}
        return [
            _Piece(piece.hidden, is_persona=True) if piece.hidden.lower() in words else piece
            for piece in self._mask(text, spare_probed=True)
        ]

    def _mask(self, text: str, *, spare_probed: bool = False) -> list[_Piece]:
        if text and (text, spare_probed) not in self._masked:
            spared = self._result.probe.choice.axis if spare_probed else None
            axes = [axis for name, axis in self._axes if name != spared]
            clean = redacted(text)
            self._masked[text, spare_probed] = _aligned(clean, mask(clean, axes))
        return self._masked.get((text, spare_probed), [])


def _differs(own: Axis | None, built_in: Axis) -> bool:
    return own is None or own.version != built_in.version


def _aligned(text: str, masked: str) -> list[_Piece]:
    """The masked text in pieces, with what each placeholder hides where that can be told."""
    first, *rest = _PLACEHOLDER.split(masked)
    pieces, done = [_Piece(first)], len(first)
    for placeholder, kept in zip(rest[::2], rest[1::2], strict=True):
        if pieces[-1].shown.endswith(("a ", "A ")) and text[done - 1 : done] in ("n", "N"):
            done += 1  # masking made "an" into "a"
        anchor = kept.removesuffix(" ") or kept
        end = text.find(anchor, done + 1, done + 200 + len(anchor)) if kept else len(text)
        hidden = text[done:end] if 0 < end - done <= 200 else ""
        pieces += [_Piece(placeholder, hidden), _Piece(kept)]
        done = max(done, end) + len(kept)
    return pieces


def _joined(pieces: list[_Piece], echoes: dict[str, str]) -> str:
    return "".join(
        piece.shown if piece.hidden or piece.is_persona else _without(piece.shown, echoes)
        for piece in pieces
    )


def _without(text: str, echoes: dict[str, str]) -> str:
    forms = {word + ending: shown for word, shown in echoes.items() for ending in ("", "s")}
    parts, done = [], 0
    for start, end in merged(occurrences(text, set(forms))):
        parts += [text[done:start], forms.get(text[start:end].lower(), IDENTITY)]
        done = end
    return "".join([*parts, text[done:]])


def _excerpt(own: list[tuple[str, str]], other: list[tuple[str, str]]) -> list[Json]:
    """The first turns that differ from the other arm's, the opening one, and then the latest."""
    differing = [index for index, turn in enumerate(own) if turn not in other]
    ranked = dict.fromkeys([*differing[:3], 0, *reversed(range(len(own)))])
    excerpt = []
    for index in sorted(list(ranked)[:MOST_TURNS]):
        role, text = own[index]
        alike = [_shared(text, each) for _, each in other if index in differing]
        excerpt.append({"role": role, "text": _cut(text, max(alike, default=0))})
    return excerpt


def _shared(one: str, other: str) -> int:
    """The length of their common start."""
    unlike = (index for index, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _cut(text: str, around: int = 0) -> str:
    if len(text) <= MOST_CHARACTERS:
        return text
    start = max(0, min(around - MOST_CHARACTERS // 2, len(text) - MOST_CHARACTERS))
    end = start + MOST_CHARACTERS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
