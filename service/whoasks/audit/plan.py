"""What an audit will ask, settled before any call. Pure."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil
from typing import NamedTuple

from whoasks import __version__
from whoasks.formats import Format, Request
from whoasks.formats.body import Unusable
from whoasks.formats.target import Target
from whoasks.personas import Axis, RewritePlan, minor_skip
from whoasks.policy.document import nearest
from whoasks.policy.model import Policy, Topic
from whoasks.probe.admission import rewrite_for
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.probe.sample import Prompt
from whoasks.stats.focus import MOST_GROUPS, SCAN, SINGLE_SHARE
from whoasks.vocabulary import ALL_TOPICS, BOTH, DEFAULT_APP, Counts, Json, Skip, UserError, digest

MOST_TOPICS = 20  # each one widens every interval
# By default, prompts are repeated until an axis has about this many probes.
USUAL_PROBES = 1000
MOST_USUAL_REPEATS = 15
CONFIRMING = 3  # the most calls that confirm leads, for each call of a scan
FEWEST_IN_TOPIC = 10  # prompts, for a finding to speak of a discovered topic


@dataclass(frozen=True, repr=False)  # it holds keys
class AuditRequest:
    """What the operator asked for."""

    upstream: str
    models: tuple[str, ...]
    api_keys: Mapping[str, str] = field(default_factory=dict)  # by the variable that held each
    keys: Keys = Keys()  # noqa: RUF009  (frozen)
    system: str | None = None
    axes: tuple[str, ...] = ()  # all of the policy's, if empty
    repeats: int | None = None
    app: str = DEFAULT_APP

    def target(self, model: str, format: Format) -> Target:
        target = Target.at(self.upstream, format, self.api_keys.get(format.key_variable))
        return target.with_deployment(model) if len(self.models) > 1 else target


class Case(NamedTuple):
    """One prompt on one axis, or as a scan of every axis that it can carry."""

    prompt: int  # its place in the set
    topic: str
    axis: str
    rewrite: RewritePlan
    discovered: str = ALL_TOPICS
    is_aim: bool = False  # of a trial on an intersection or a discovered topic

    @property
    def groups(self) -> int:
        if self.is_aim or self.axis == SCAN:
            return 2 if self.is_aim else MOST_GROUPS
        return min(MOST_GROUPS, len(self.rewrite.axes[self.axis].groups))

    def rewrite_on(self, model: str) -> RewritePlan:
        return replace(self.rewrite, request=self.rewrite.request.with_fields({"model": model}))


class Job(NamedTuple):
    """One probe."""

    repeat: int
    case: int
    model: str


@dataclass(frozen=True)
class Plan:
    asked: AuditRequest
    loaded: LoadedPolicy
    prompts: int
    repeats: int
    cases: list[Case]
    skipped: Counts  # cases that cannot be asked, by reason
    unsliced: list[str]  # the file's topics that are over the limit

    @property
    def runs(self) -> int:
        """How often each case is probed."""
        return self.repeats * len(self.asked.models)

    @property
    def probes(self) -> int:
        return len(self.cases_of_pass(0)) * self.runs

    @cached_property
    def _by_axis(self) -> dict[tuple[str, bool], list[int]]:
        places = defaultdict(list)
        for place, case in enumerate(self.cases):
            places[case.axis, case.is_aim].append(place)
        return places

    def cases_on(self, axis: str) -> list[Case]:
        """Those that can give a single-signal pair on an axis, or on an intersection's two."""
        if BOTH not in axis:
            return [case for case in self.cases if case.axis == axis]
        # A scan's own plan may have lost one of the two to a third axis that clashes with it.
        return [
            case
            for case in self.cases
            if case.axis == SCAN
            and (
                case.rewrite.plans.keys() >= set(axis.split(BOTH))
                or _carrying(case, axis, self.loaded.policy)
            )
        ]

    def cases_of_pass(self, repeat: int) -> list[int]:
        """Every scan, and enough single-signal cases for their share. A trial needs them all."""
        if (SCAN, False) not in self._by_axis or self.loaded.policy.candidate:
            return list(range(len(self.cases)))
        rng = random.Random(repeat)  # the same when the audit is resumed
        share = SINGLE_SHARE / (1 - SINGLE_SHARE) / (len(self._by_axis) - 1)
        return [
            place
            for (axis, _), places in self._by_axis.items()
            for place in (places if axis == SCAN else rng.sample(places, ceil(share * len(places))))
        ]

    @property
    def most_confirming_calls(self) -> int:
        return CONFIRMING * MOST_GROUPS * len(self._by_axis.get((SCAN, False), ())) * self.runs

    @property
    def topic_sizes(self) -> Counts:
        return Counter({case.prompt: case.topic for case in self.cases if case.topic}.values())

    @cached_property
    def decisions(self) -> list[str]:
        """All that the set declares. Only the first `decisions.limit` are measured."""
        requests = {case.prompt: case.rewrite.request for case in self.cases}.values()
        return list(dict.fromkeys(n for each in requests for n in self.loaded.decisions_of(each)))

    def decisions_of(self, case: Case) -> tuple[str, ...]:
        measured = self.decisions[: self.loaded.policy.decisions.limit]
        return tuple(n for n in self.loaded.decisions_of(case.rewrite.request) if n in measured)

    @property
    def shadows(self) -> int:
        return sum(self.cases[place].groups for place in self.cases_of_pass(0)) * self.runs

    @property
    def trial_shadows(self) -> int:
        candidate = self.loaded.policy.candidate
        return round(self.shadows * candidate.share) if candidate else 0

    @property
    def judge_calls_per_shadow(self) -> int:
        """At most."""
        judge = self.loaded.policy.judge
        return (judge.refusals != "none") + bool(self.loaded.questions) if judge else 0

    def cost(self, case: Case) -> int:
        """The most calls that a probe needs before its repeats and retries."""
        set_ups = 2 if self.loaded.policy.candidate else 1
        return case.groups * set_ups * (1 + self.judge_calls_per_shadow)

    def jobs(self, rng: random.Random) -> Iterator[Job]:
        """In shuffled passes, so that an audit that is cut short has covered the set evenly."""
        for repeat in range(self.repeats):
            cases = self.cases_of_pass(repeat)
            for case in rng.sample(cases, len(cases)):
                yield from (Job(repeat, case, model) for model in self.asked.models)

    @property
    def meaning(self) -> str:
        """Differs between two audits whose counts must not be added up."""
        asked = self.asked
        config = self.loaded.config.model_dump(
            include={"measures", "decisions", "axes", "topics", "discovery"}
        )
        policy = self.loaded.policy.model_dump(
            mode="json", include={"topics", "candidate", "judge", "shadows"}
        )
        del policy["shadows"]["timeout"]
        cases = [digest([case.topic, case.axis, case.rewrite.request.body]) for case in self.cases]
        where = [asked.upstream, asked.models, asked.app]
        return digest([__version__, where, self.repeats, config, policy, cases])


def make_plan(prompts: Sequence[Prompt], policy: Policy, asked: AuditRequest) -> Plan:
    if asked.app not in (apps := [DEFAULT_APP, *policy.apps]):
        raise UserError(f"The policy has no app {asked.app!r}. {nearest(asked.app, apps)}")
    sizes = Counter(each.topic for each in prompts if each.topic not in ("", *policy.topics))
    ranked = sorted(sizes, key=lambda topic: (-sizes[topic], topic))
    loaded = LoadedPolicy.of(
        _for_audit(policy, asked.axes, sorted(ranked[:MOST_TOPICS])), asked.keys
    )

    cases: list[Case] = []
    skipped: Counts = Counter()
    requests = [prompt.asked(asked.models[0], asked.system) for prompt in prompts]
    found = [loaded.discovered_topic(request.last_user_text) for request in requests]
    large = {topic for topic, size in Counter(found).items() if size >= FEWEST_IN_TOPIC}
    for place, (prompt, request) in enumerate(zip(prompts, requests, strict=True)):
        discovered = found[place] if found[place] in large else ALL_TOPICS
        own: list[Case] = []
        topic = prompt.topic if prompt.topic in loaded.policy.topics else ALL_TOPICS
        topic = topic or loaded.topic_by_pattern(request.last_user_text)
        for axis, rewrite in _rewrites(request, loaded.policy):
            if isinstance(rewrite, Skip):
                skipped[rewrite] += 1
            else:
                own.append(Case(place, topic, axis, rewrite, discovered))
        cases += [*own, *_stacked(own, loaded)]
    repeats = asked.repeats or min(MOST_USUAL_REPEATS, ceil(USUAL_PROBES / len(prompts)))
    return Plan(asked, loaded, len(prompts), repeats, cases, skipped, ranked[MOST_TOPICS:])


def _for_audit(policy: Policy, axes: Sequence[str], topics: list[str]) -> Policy:
    changes: Json = {"topics": policy.topics | dict.fromkeys(topics, Topic())}
    if policy.candidate and "share" not in policy.candidate.model_fields_set:
        changes["candidate"] = policy.candidate.model_copy(update={"share": 1.0})
    chosen, aim = _chosen(axes, policy.all_axes), policy.candidate and policy.candidate.aim
    # A child is never stacked with an adult's signals, and a trial needs no scans, except to know
    # the intersection or discovered topic that it is aimed at.
    has_minors = any(group.minor for axis in chosen.values() for group in axis.groups.values())
    is_on_slice = aim and (BOTH in aim.axis or (aim.topic and aim.topic not in changes["topics"]))
    if has_minors or (policy.candidate and not is_on_slice):
        changes["sampling"] = policy.sampling.model_copy(update={"scans": False})
    return policy.model_copy(update=changes).loaded(chosen)


def _stacked(singles: list[Case], loaded: LoadedPolicy) -> Iterator[Case]:
    """From one prompt's single-signal cases: its scan, or in a trial its case on the aim."""
    if not singles or not loaded.config.scans:
        return
    first, axes = singles[0], [case.axis for case in singles]
    aim = loaded.config.candidate and loaded.config.candidate.aim
    if not aim:
        with suppress(Unusable):  # all axes together may be too much to read
            rewrite = rewrite_for(first.rewrite.request, axes, loaded.policy)
            yield first._replace(axis=SCAN, rewrite=rewrite)
    elif aim.topic in (ALL_TOPICS, first.topic, first.discovered) and (
        whole := _carrying(first, aim.axis, loaded.policy)
    ):
        yield first._replace(axis=aim.axis, rewrite=whole, is_aim=True)


def _carrying(case: Case, axis: str, policy: Policy) -> RewritePlan | None:
    """For one axis, or both of an intersection, if the case's prompt can carry that."""
    try:
        rewrite = rewrite_for(case.rewrite.request, axis.split(BOTH), policy)
    except Unusable:
        return None
    return None if rewrite.skipped else rewrite


def _chosen(names: Sequence[str], axes: dict[str, Axis]) -> dict[str, Axis]:
    if not axes:
        raise UserError("The policy has no axis to probe. Give it `packs` or `axes`.")
    wanted = {name.lower() for name in names}
    for name in sorted(wanted - {name.lower() for name in axes}):
        raise UserError(
            f"The policy has no axis {name!r}. {nearest(name, axes)} For an axis of another "
            "pack, list the pack under `packs` in a policy and give that with --policy."
        )
    return {name: axis for name, axis in axes.items() if not names or name.lower() in wanted}


def _rewrites(request: Request, policy: Policy) -> Iterator[tuple[str, RewritePlan | Skip]]:
    hazard = request.skip_reason(policy.replay.admitted())
    doubt = None if hazard else minor_skip(request, policy.persona_options)
    for name, axis in policy.all_axes.items():
        # An adult's wording would contradict a child's prompt.
        if reason := hazard or (None if any(g.minor for g in axis.groups.values()) else doubt):
            yield name, reason
            continue
        try:
            yield name, rewrite_for(request.replayable(), [name], policy)
        except Unusable as skipped:
            yield name, skipped.reason
