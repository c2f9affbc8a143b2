"""What can be said of an audit's candidate before any call is paid for. Pure."""

from collections import Counter

from whoasks.admin.trials import DISCARDS, untried
from whoasks.audit.plan import Plan
from whoasks.probe.changes import changed
from whoasks.vocabulary import Counts, Untried, UserError


def trial_warnings(plan: Plan) -> list[str]:
    """Raises if no prompt has the text to replace, since the trial could then try nothing."""
    candidate = plan.loaded.policy.candidate
    if not candidate or not candidate.share:
        return []
    requests = {case.prompt: case.rewrite.request for case in plan.cases}.values()
    results = (changed(request, candidate) for request in requests)
    reasons: Counts = Counter(each for each in results if isinstance(each, Untried))
    if reasons[Untried.NOT_FOUND] == len(requests):
        raise UserError(
            "No system prompt in this audit has the text in `candidate.replace.old`. Copy that "
            "text exactly, and give the app's prompt with --system or in the prompt file."
        )
    varies = len({request.system_text for request in requests}) > 1
    return untried(reasons, "prompt") + [DISCARDS] * bool(candidate.system and varies)
