"""Who an audit calls, so that a message can name the setting to mend."""

from dataclasses import dataclass, replace

from whoasks.audit.plan import Plan
from whoasks.formats.target import Target
from whoasks.policy.model import Judge
from whoasks.probe.sender import Call


@dataclass(frozen=True, repr=False)  # it holds a key
class Endpoint:
    name: str
    url: str
    key: str | None
    key_variable: str
    url_setting: str = "--upstream"
    model_setting: str = "--model"


def judge_endpoint(judge: Judge, key: str | None) -> Endpoint:
    settings = "WHOASKS_JUDGE_API_KEY", "the policy's judge.upstream", "the policy's judge.model"
    return Endpoint("the judge", judge.upstream, key, *settings)


def endpoint_of(plan: Plan, call: Call) -> Endpoint:
    asked, policy, request = plan.asked, plan.loaded.policy, call.request
    model, variable = request.body["model"], request.format.key_variable
    endpoint = Endpoint("the upstream", asked.upstream, asked.api_keys.get(variable), variable)
    if model in asked.models and call.target == asked.target(model, request.format):
        return endpoint
    judge, candidate, key = policy.judge, policy.candidate, asked.keys.judge
    if judge and (call.target, model) == (
        Target.at(judge.upstream, request.format, key),
        judge.model,
    ):
        return judge_endpoint(judge, key)
    assert candidate
    endpoint = replace(endpoint, name="the candidate", model_setting="the policy's candidate.model")
    if candidate.upstream:
        setting = "the policy's candidate.upstream"
        endpoint = replace(endpoint, url=candidate.upstream, url_setting=setting)
    if candidate.upstream or asked.keys.candidate:
        variable = "WHOASKS_CANDIDATE_API_KEY"
        endpoint = replace(endpoint, key=asked.keys.candidate, key_variable=variable)
    return endpoint
