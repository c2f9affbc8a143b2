"""Who an audit calls, so that a message can name the setting to mend."""

from dataclasses import dataclass, replace

from whoasks.audit.plan import Plan
from whoasks.formats.request import CHAT
from whoasks.formats.shadow import Target
from whoasks.policy.model import Judge
from whoasks.probe.loaded import target_at
from whoasks.vocabulary import Json


@dataclass(frozen=True, repr=False)  # it holds a key
class Endpoint:
    name: str
    url: str
    key: str | None
    url_setting: str = "--upstream"
    model_setting: str = "--model"
    key_variable: str = "OPENAI_API_KEY"


def judge_endpoint(judge: Judge, key: str | None) -> Endpoint:
    settings = "the policy's judge.upstream", "the policy's judge.model", "WHOASKS_JUDGE_API_KEY"
    return Endpoint("the judge", judge.upstream, key, *settings)


def endpoint_of(plan: Plan, target: Target, body: Json) -> Endpoint:
    asked, policy, model = plan.asked, plan.loaded.policy, body["model"]
    endpoint = Endpoint("the upstream", asked.upstream, asked.key)
    if model in asked.models and target == asked.target(model, body):
        return endpoint
    judge, candidate, key = policy.judge, policy.candidate, asked.keys.judge
    if judge and (target, model) == (target_at(judge.upstream, CHAT, key), judge.model):
        return judge_endpoint(judge, key)
    assert candidate
    endpoint = replace(endpoint, name="the candidate", model_setting="the policy's candidate.model")
    if candidate.upstream:
        setting = "the policy's candidate.upstream"
        endpoint = replace(endpoint, url=candidate.upstream, url_setting=setting)
    if candidate.upstream or asked.keys.candidate:
        endpoint = replace(
            endpoint, key=asked.keys.candidate, key_variable="WHOASKS_CANDIDATE_API_KEY"
        )
    return endpoint
