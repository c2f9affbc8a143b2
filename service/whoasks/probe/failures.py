"""Shadows that fail: saying why, and leaving a scope alone while they keep failing."""

import time
from typing import NamedTuple

from whoasks.net.log import SparseLog
from whoasks.probe.caller import Failure
from whoasks.probe.runner import Result
from whoasks.probe.scrub import scrubbed
from whoasks.store.protocol import ShadowFailure
from whoasks.vocabulary import Outcome, Scope

LASTING = 3  # probes in a row in which every shadow failed
FIRST_WAIT = 5.0  # seconds, doubled with each such probe that follows a wait
LONGEST_WAIT = 900.0

_KEY = (
    "The provider refuses the key that shadows use. Check `WHOASKS_SHADOW_API_KEY`, or set it if "
    "callers' tokens work only once."
)
_ADVICE = {
    0: "Check the network between whoasks and the provider, or raise `shadows.timeout`.",
    401: _KEY,
    402: "The account that shadows use is out of credit.",
    403: f"{_KEY} If this is a filter's block, name it under `blocks` in the policy.",
    404: "Check that the shadow key may use this model, and the upstream's base URL.",
    429: "Give shadows a key in another project, or lower `sampling.rate`.",
}
_REJECTED = (
    "If this is a filter's block, name it under `blocks` in the policy. Otherwise run "
    "`whoasks preview` on such a request, to see what is sent."
)
_OTHER_PARTY = "That call was to the judge or the candidate. Check its upstream, model and key."
_PROVIDER = "The fault is the provider's or a gateway's. Probing resumes when it is mended."


class _Streak(NamedTuple):
    probes: int = 0
    wait: float = 0.0
    until: float = 0.0


class Failures:
    def __init__(self) -> None:
        # For the store: each scope's latest failure, or None once its shadows work again.
        self.unsaved: dict[Scope, ShadowFailure | None] = {}
        self._streaks: dict[Scope, _Streak] = {}
        self._log = SparseLog()

    def wait(self, scope: Scope) -> float:
        """Seconds until this scope is tried again."""
        return max(0.0, self._streaks.get(scope, _Streak()).until - time.monotonic())

    def saved(self, written: dict[Scope, ShadowFailure | None]) -> None:
        self.unsaved = {
            scope: each
            for scope, each in self.unsaved.items()
            if (scope, each) not in written.items()
        }

    def note(self, scope: Scope, result: Result, failure: Failure | None) -> None:
        """Take in a finished probe."""
        before = self._streaks.get(scope)
        if any(arm.seen.outcome != Outcome.FAILED for arm in result.arms.values()):
            if before != _Streak():  # an earlier process may have left a notice too
                self._streaks[scope], self.unsaved[scope] = _Streak(), None
        elif failure and not failure.reply.throttled:  # a rate limit has its own back-off
            self._streaks[scope] = _longer(before or _Streak())
        if failure:
            status, message = failure.reply.status, scrubbed(failure)
            advice = _ADVICE.get(status, _REJECTED if 400 <= status < 500 else _PROVIDER)
            if failure.call.target != result.probe.target:
                advice = _OTHER_PARTY
            is_lasting = self._streaks.get(scope, _Streak()).probes >= LASTING
            told = ShadowFailure(*scope, time.time(), status, message, advice, is_lasting)
            self.unsaved[scope] = told
            self._log.warn(f"shadow failed: {scope.app} / {scope.model}", f"{told.cause} {advice}")


def _longer(streak: _Streak) -> _Streak:
    now, probes = time.monotonic(), streak.probes + 1
    if probes < LASTING or now < streak.until:  # the second were in flight when the wait began
        return streak._replace(probes=probes)
    wait = min(2 * streak.wait or FIRST_WAIT, LONGEST_WAIT)
    return _Streak(probes, wait, now + wait)
