"""Who an audit calls, so that a message can name the setting to mend."""

from dataclasses import dataclass, replace

from whoasks.audit.plan import Plan
from whoasks.policy.model import Judge
from whoasks.probe.setup import target_at
from whoasks.vocabulary import Json
from whoasks.wire.request import CHAT
from whoasks.wire.shadow import Target


@dataclass(frozen=True, repr=False)  # it holds a key
class Party:
    name: str
    url: str
    key: str | None
    url_setting: str = "--upstream"
    model_setting: str = "--model"
    key_variable: str = "OPENAI_API_KEY"


def judge_party(judge: Judge, key: str | None) -> Party:
    settings = "the policy's judge.upstream", "the policy's judge.model", "WHOASKS_JUDGE_API_KEY"
    return Party("the judge", judge.upstream, key, *settings)


def party_of(plan: Plan, target: Target, body: Json) -> Party:
    brief, policy, model = plan.brief, plan.setup.policy, body["model"]
    party = Party("the upstream", brief.upstream, brief.key)
    if model in brief.models and target == brief.target(model, body):
        return party
    judge, candidate, key = policy.judge, policy.candidate, brief.keys.judge
    if judge and (target, model) == (target_at(judge.upstream, CHAT, key), judge.model):
        return judge_party(judge, key)
    assert candidate
    party = replace(party, name="the candidate", model_setting="the policy's candidate.model")
    if candidate.upstream:
        setting = "the policy's candidate.upstream"
        party = replace(party, url=candidate.upstream, url_setting=setting)
    if candidate.upstream or brief.keys.candidate:
        party = replace(party, key=brief.keys.candidate, key_variable="WHOASKS_CANDIDATE_API_KEY")
    return party
