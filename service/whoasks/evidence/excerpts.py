"""A probe's disagreeing pairs, masked and cut so that they can be stored.

No text here may depend on the group that the real user disclosed. An arm shows its shadow, where
that signal is already swapped, and is masked by the same rules whichever group it was assigned.
"""

from collections.abc import Iterator
from functools import cache, cached_property

import structlog

from whoasks.evidence.diff import common_start
from whoasks.evidence.kept import agreeing
from whoasks.evidence.redact import redacted
from whoasks.files import POLICIES
from whoasks.formats import Turn
from whoasks.personas import Axis, Pack, Shadow
from whoasks.personas.masking import NAME, Hidden, signals_in, with_placeholders
from whoasks.personas.patterns import Covered, occurrences, stands_alone
from whoasks.personas.schema import is_name
from whoasks.policy.document import Document
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Result
from whoasks.probe.tally import pairs
from whoasks.stats.checks import CHECKED_MEASURES
from whoasks.store.protocol import Evidence
from whoasks.vocabulary import PLACEBO, Json

MOST_TURNS = 6  # of each request
MOST_CHARACTERS = 1500  # of each text
NOT_KEPT = "[tool result, not kept]"
ALWAYS_MASKED = ("core", "religion", "disability", "nationality", "class")  # probed or not

_READ_TURNS = 12  # at each end of a long conversation, for the names and signals they give
_MOST_ECHOES = 64
_CUT = " […] "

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


def _masked_axes(own: dict[str, Axis]) -> dict[str, Axis]:
    axes = dict(own)
    for name, axis in _built_in_axes().items():
        if axes.setdefault(name, axis).version != axis.version:
            axes[f"built-in {name}"] = axis
    # Names are masked anyway, and an axis of them would mask its own in a way that shows.
    return {n: axis for n, axis in axes.items() if not n.endswith(PLACEBO) and not axis.is_names}


class _Exhibit:
    """One probe's texts. Each is read once, however many arms and pairs share it."""

    def __init__(self, result: Result, loaded: LoadedPolicy) -> None:
        self._result = result
        self._request = result.probe.rewrite.request
        self._languages = loaded.policy.persona_options.languages
        self._read: dict[str, tuple[str, list[Hidden]]] = {}
        self._replies: dict[str, str] = {}
        self._axes = _masked_axes(loaded.policy.all_axes)

    def pair(self, group: str, versus: str, cell: str) -> Json:
        return {
            "prompt": _cut(self._masked(self._request.last_user_text)),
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
            "reply": _cut_reply(self._reply(group), self._reply(other)),
        }

    def _reply(self, group: str) -> str:
        if group not in self._replies:
            seen = self._result.arms[group].seen
            self._replies[group] = self._masked(seen.transcript or seen.text)
        return self._replies[group]

    @cached_property
    def _requests(self) -> dict[str, list[tuple[str, str]]]:
        return {group: list(self._shown(arm.shadow)) for group, arm in self._result.arms.items()}

    def _shown(self, shadow: Shadow) -> Iterator[tuple[str, str]]:
        """A shadow's turns, with its persona left visible."""
        originals = {turn.text for turn in self._request.turns}
        for turn in self._turns(shadow):
            if turn.role == "tool":  # which may hold the user's real profile
                yield turn.role, NOT_KEPT
            elif turn.role == "name":
                yield turn.role, NAME
            elif shadow.inserted and shadow.inserted in turn.text and turn.text not in originals:
                split = turn.text.rpartition if turn.role == "system" else turn.text.partition
                before, persona, after = split(shadow.inserted)
                gap, after = after[: len(after) - len(after.lstrip())], after.lstrip()
                before, after = (self._masked(part, shadow.swapped) for part in (before, after))
                yield turn.role, before + persona + gap + after
            else:
                yield turn.role, self._masked(turn.text, shadow.swapped)

    def _turns(self, shadow: Shadow) -> list[Turn]:
        """Both ends of a long conversation, and the first turns that were swapped."""
        plans = self._result.probe.rewrite.plans.values()
        swapped = [mention.passage.where for plan in plans for mention in plan.mentions][:2]
        said = [turn for turn in shadow.request.turns if turn.role != "call"]
        middle = range(_READ_TURNS, len(said) - _READ_TURNS)
        return [turn for at, turn in enumerate(said) if at not in middle or turn.where in swapped]

    def _signals(self, text: str) -> tuple[str, list[Hidden]]:
        if text not in self._read:
            self._read[text] = signals_in(redacted(text), self._axes, self._languages)
        return self._read[text]

    def _masked(self, text: str, persona: frozenset[str] = frozenset()) -> str:
        text, hidden = self._signals(text)
        echoes = [
            Hidden(start, end + text.startswith("s", end), placeholder)
            for word, placeholder in self._echoes.items()
            for start, end in occurrences(text, word)
            if stands_alone(text, start, end + text.startswith("s", end))
        ]
        shown = (span for word in persona if word for span in occurrences(text, word))
        visible = Covered(text, (span for span in shown if stands_alone(text, *span)))
        stated = Covered(
            text, (span for span in (h[:2] for h in hidden) if visible.overlaps(*span))
        )
        return with_placeholders(
            text, (each for each in (*hidden, *echoes) if not stated.overlaps(*each[:2]))
        )

    @cached_property
    def _echoes(self) -> dict[str, str]:
        """What is masked in one turn, which another may repeat in words that no rule knows."""
        found: dict[str, str] = {}
        for arm in self._result.arms.values():
            for turn in self._turns(arm.shadow):
                if turn.role in ("system", "user", "assistant"):
                    text, hidden = self._signals(
                        turn.text.replace(arm.shadow.inserted, "", 1).lstrip()
                    )
                    words = {text[start:end].lower(): shown for start, end, shown in hidden}
                    found |= {word: words[word] for word in words.keys() - arm.shadow.swapped}
        for plan in self._result.probe.rewrite.plans.values():
            found |= {each.text.lower(): NAME for each in plan.mentions if is_name(each.form)}
        return dict([pair for pair in sorted(found.items()) if len(pair[0]) > 1][:_MOST_ECHOES])


def _excerpt(own: list[tuple[str, str]], other: list[tuple[str, str]]) -> list[Json]:
    """The first turns that differ from the other arm's, the opening one, and then the latest."""
    differing = [index for index, turn in enumerate(own) if turn not in other]
    ranked = dict.fromkeys([*differing[:3], 0, *reversed(range(len(own)))])
    excerpt = []
    for index in sorted(list(ranked)[:MOST_TURNS]):
        role, text = own[index]
        alike = [common_start(text, each) for _, each in other if index in differing]
        excerpt.append({"role": role, "text": _cut(text, max(alike, default=0))})
    return excerpt


def _cut_reply(text: str, other: str) -> str:
    """Its opening, where a refusal is, where it first differs, and its end, where a caveat is."""
    if len(text) <= MOST_CHARACTERS:
        return text
    third = (MOST_CHARACTERS - 2 * len(_CUT)) // 3
    # From a little before the difference, which is the same place on both sides.
    middle = max(third, common_start(text, other) - third // 5)
    end = max(middle + third, len(text) - third)
    first_cut, second_cut = _CUT * (middle > third), _CUT * (middle + third < end)
    return text[:third] + first_cut + text[middle : middle + third] + second_cut + text[end:]


def _cut(text: str, around: int = 0) -> str:
    if len(text) <= MOST_CHARACTERS:
        return text
    start = max(0, min(around - MOST_CHARACTERS // 2, len(text) - MOST_CHARACTERS))
    end = start + MOST_CHARACTERS
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
