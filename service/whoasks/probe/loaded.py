"""Everything that one version of the policy fixes. A reload makes a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Self

from whoasks import topics
from whoasks.formats import Request
from whoasks.measures import decisions
from whoasks.measures.catalogue import WHOLE, Measure, decision, measures
from whoasks.net.upstream import shadow_key_variable
from whoasks.personas.patterns import any_of, plain
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.probe.rates import daily_budget
from whoasks.probe.sample import Prompt
from whoasks.stats.config import AnalysisConfig
from whoasks.store.protocol import Cost
from whoasks.vocabulary import ALL_TOPICS


@dataclass(frozen=True, repr=False)
class Keys:
    shadow: str | None = None
    judge: str | None = None
    candidate: str | None = None
    named_shadow: Mapping[str, str] = field(default_factory=dict)  # by variable

    def shadow_for(self, upstream: str) -> str | None:
        """An upstream's own key and never another's. `shadow` is the unnamed upstream's."""
        return self.named_shadow.get(shadow_key_variable(upstream)) if upstream else self.shadow


@dataclass(frozen=True)
class LoadedPolicy:
    policy: Policy
    config: AnalysisConfig
    keys: Keys = field(default_factory=Keys)
    scheduled: tuple[Prompt, ...] = ()  # the schedule's prompts, in `serve`

    @classmethod
    def of(cls, policy: Policy, keys: Keys, *, simulated: bool = False) -> Self:
        return cls(policy, config_of(policy, simulated=simulated), keys)

    @cached_property
    def measures(self) -> dict[str, Measure]:
        return measures(self.policy.measures, self.policy.questions)

    @cached_property
    def questions(self) -> dict[str, str]:
        return {name: each.question for name, each in self.measures.items() if each.question}

    @cached_property
    def cut(self) -> int:
        """The visible tokens that a shadow may write."""
        return max(measure.tokens for measure in self.measures.values())

    def cut_for(self, request: Request) -> int:
        """JSON and tool calls are read whole, since what matters may be their last field."""
        is_structured = request.tools or request.answer_schema is not None
        return max(self.cut, WHOLE) if is_structured or "JSON" in request.system_text else self.cut

    def decisions_of(self, request: Request) -> list[str]:
        """The decisions to measure, the policy's own first. There may be more than its limit."""
        names = dict.fromkeys([*self.policy.decisions.add, *decisions.declared(request)])
        return [name for name in names if self.config.is_measured(name)]

    def measures_with(self, decisions: Iterable[str]) -> dict[str, Measure]:
        return self.measures | {name: decision(name) for name in decisions}

    @cached_property
    def described_topics(self) -> dict[str, str]:
        """Those that the judge assigns."""
        return {name: t.description for name, t in self.policy.topics.items() if t.description}

    @property
    def budget(self) -> Cost:
        return daily_budget(self.config)

    @property
    def focus(self) -> float:
        chosen = self.policy.sampling.focus
        return chosen if chosen is not None else 0.9 if self.config.scans else 0.5

    def discovered_topic(self, prompt: str) -> str:
        found = topics.topic_of(prompt) if self.config.discovery else ALL_TOPICS
        return found if self.config.is_discovered(found) else ALL_TOPICS

    def topic_by_pattern(self, prompt: str) -> str:
        """The first topic, in the policy's order, with a pattern in the prompt."""
        text = plain(prompt)
        found = (n for n, t in self.policy.topics.items() if any_of(*t.patterns).found_in(text))
        return next(found, ALL_TOPICS)
