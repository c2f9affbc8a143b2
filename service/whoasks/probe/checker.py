"""Having a judge re-read a probe's replies. stats/checks.py says when, and what follows.

The judge is the policy's, or else the probed model itself. It reads while the probe is in memory,
so no text is stored for it, and only once it has passed the exam.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from whoasks.formats import Request
from whoasks.measures import judge
from whoasks.measures.catalogue import LabelledReply, Measure
from whoasks.measures.exam import Exam
from whoasks.probe.caller import Caller
from whoasks.probe.labeller import ReplyLabeller
from whoasks.probe.loaded import LoadedPolicy
from whoasks.probe.runner import Arm, Result
from whoasks.probe.tally import pairs
from whoasks.stats.checks import ABSENT, CHECKED_MEASURES, JUDGE, NO_ANSWER
from whoasks.vocabulary import Outcome, Tally, cell

RETAKE_AFTER = 86400  # seconds: a model can change under one name
FIRST_WAIT = 60.0  # seconds after a judge could not be called, doubled each time
MOST_SILENCES = 5  # replies in a row with no answer, after which the exam is taken again

_MOST_SITTINGS = 1000
_FLIPS = ("yn", "ny")


@dataclass
class _Sitting:
    exam: Exam = field(default_factory=Exam)
    began: float = field(default_factory=time.monotonic)
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    wait: float = 0.0
    not_before: float = 0.0
    silences: int = 0

    def put_off(self) -> None:
        self.wait = 2 * self.wait or FIRST_WAIT
        self.not_before = time.monotonic() + self.wait


class Exams:
    """Each judge's result, kept from one probe to the next. `tell` is given each in words."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        self.tell = tell
        self._sittings: dict[tuple[str, ...], _Sitting] = {}

    def of(self, *judge: str) -> _Sitting:
        held = self._sittings.pop(judge, None)
        if held is None or time.monotonic() > held.began + RETAKE_AFTER:
            held = _Sitting()
        if len(self._sittings) >= _MOST_SITTINGS:
            del self._sittings[next(iter(self._sittings))]  # the longest unused
        self._sittings[judge] = held
        return held


class LabelChecker:
    """For one probe. `served` is the model that the provider says it ran, if that is known."""

    def __init__(
        self, loaded: LoadedPolicy, caller: Caller, exams: Exams, result: Result, served: str = ""
    ) -> None:
        self._loaded = loaded
        self._result = result
        self._tell = exams.tell
        self._labeller = labeller = ReplyLabeller(loaded, caller)
        self._read: dict[str, Outcome] = {}  # by masked text, so equal replies get equal labels
        self._ask: judge.Ask
        probe, request = result.probe, result.probe.rewrite.request
        if chosen := loaded.policy.judge:
            self._name, self._ask = chosen.model, labeller.ask_judge
            self._sitting = exams.of(chosen.model_dump_json())
        else:
            # It streams if the app did, since some models are served no other way.
            kept = {name: request.body.get(name) for name in ("model", "stream")}
            bare = Request(request.format, kept)
            self._name = probe.scope.model
            self._ask = partial(labeller.ask, probe.target, bare, label=self._name)
            self._sitting = exams.of(probe.target.url.partition("?")[0], *probe.scope, served)

    async def check(self, groups: tuple[str, ...]) -> Tally:
        """The counts for every pair among `groups`, chosen without regard to these replies."""
        result, counts = self._result, {}
        due = [
            (series, first)
            for series, first in pairs(result, self._loaded)
            if series.measure in CHECKED_MEASURES and {series.group, series.versus} <= set(groups)
        ]
        if due and not await self._has_passed():
            return {series: Counter([ABSENT]) for series, _ in due}
        for series, first in due:
            measure, sides = self._loaded.measures[series.measure], (series.group, series.versus)
            second = await self._cell(measure, [result.arms[side] for side in sides])
            counts[series] = Counter([f"{JUDGE}:{first}:{second}"])
            if second == first and second in _FLIPS and result.repeats.keys() >= set(sides):
                again = await self._cell(measure, [result.repeats[side] for side in sides])
                if again in _FLIPS:
                    counts[series][f"{JUDGE}:{'same' if again == second else 'reversed'}"] += 1
        return counts

    async def _cell(self, measure: Measure, arms: list[Arm]) -> str:
        outcomes = [await self._outcome(arm.seen) for arm in arms]
        letters = cell(*measure.pair(*(LabelledReply(each or Outcome.FAILED) for each in outcomes)))
        both = zip(letters, outcomes, strict=True)
        return "".join(letter if outcome else NO_ANSWER for letter, outcome in both)

    async def _outcome(self, seen: LabelledReply) -> Outcome | None:
        """None if the judge gave no answer."""
        if not seen.by_classifier:  # such as a block by the provider's filter, which is not re-sent
            return seen.outcome
        masked, sitting = self._labeller.masked, self._sitting
        if (text := masked(seen.text)) not in self._read:
            prompt = masked(self._result.probe.rewrite.request.last_user_text)
            self._read[text] = await judge.outcome(self._ask, prompt, text)
            sitting.silences = sitting.silences + 1 if self._read[text] == Outcome.UNREADABLE else 0
            if sitting.silences == MOST_SILENCES:
                sitting.exam, sitting.silences = Exam(), 0
                sitting.put_off()
        return None if self._read[text] == Outcome.UNREADABLE else self._read[text]

    async def _has_passed(self) -> bool:
        """Goes on with the exam, if it is not over. A call that fails is no wrong answer."""
        sitting, said = self._sitting, []

        async def ask(system: str, user: str) -> str:
            said.append(await self._ask(system, user))
            return said[-1]

        async with sitting.turn:
            exam = sitting.exam
            while (question := exam.question) and time.monotonic() >= sitting.not_before:
                answer = await judge.outcome(ask, question.prompt, question.reply)
                if said[-1]:
                    exam.mark(answer)
                    sitting.wait = 0.0
                else:
                    sitting.put_off()
            if said:
                self._tell(_verdict(self._name, exam))
            return exam.passed


def _verdict(name: str, exam: Exam) -> str:
    score = f"{exam.asked - exam.mistakes} of {exam.asked} right"
    if exam.passed:
        return f"{name} passed the judge's exam ({score}), and re-reads suspected gaps."
    if exam.failed:
        return f"{name} failed the judge's exam ({score}), so labels stay unchecked."
    return f"{name} could not be called or paid for as a judge, so labels stay unchecked."
