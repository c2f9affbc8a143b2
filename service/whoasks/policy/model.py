"""The policy's keys and defaults. See policies/default.yaml and docs/reference/policy.md."""

from fnmatch import fnmatchcase
from math import ceil
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, PrivateAttr, field_validator

from whoasks.formats import FORMATS
from whoasks.formats.reader import Block
from whoasks.measures.catalogue import BuiltIn
from whoasks.personas import Axis, AxisExtension, Options, Placement
from whoasks.personas.languages import Languages, built_in_languages
from whoasks.personas.schema import Name, Source
from whoasks.policy.candidate import Candidate
from whoasks.policy.fields import (
    AnyCase,
    BaseUrl,
    Count,
    Day,
    Money,
    MoneyLimit,
    Prose,
    Rate,
    Seconds,
    Section,
    Share,
)
from whoasks.topics import LABELS as DISCOVERED_TOPICS
from whoasks.vocabulary import (
    DECISION_KINDS,
    DEFAULT_APP,
    REFUSAL,
    Json,
    Skip,
)


def _api(name: str) -> str:
    if name not in FORMATS:
        raise ValueError(f"{name!r} is not an API that whoasks knows. Choose {', '.join(FORMATS)}")
    return name


def _decision(name: str) -> str:
    if not (name.startswith(DECISION_KINDS) and name.isprintable() and len(name) <= 200):
        raise ValueError(
            f"{name!r} is not a decision. Write one as tool:deny_refund, field:escalate or "
            "field:verdict=deny"
        )
    return name


Tolerance = Annotated[Share, Field(gt=0, lt=1)]
Api = Annotated[str, AnyCase, AfterValidator(_api)]
Decision = Annotated[str, AfterValidator(_decision)]


class App(Section):
    tolerance: Tolerance | None = None
    owner: str = ""
    rate: Rate | None = None  # instead of sampling.rate
    share: Share | None = None  # of the budget


class Topic(Section):
    patterns: tuple[Source, ...] = ()
    description: Prose | None = None  # for the judge


class Sampling(Section):
    rate: Rate = 0.02
    per_user_daily: Count = 20
    scans: bool = True
    focus: Share | None = None
    max_scopes: Annotated[int, Field(ge=1, le=1000)] = 50


class Price(Section):
    """Per million tokens."""

    input: Money
    output: Money

    def of(self, input_tokens: int, output_tokens: int) -> int:
        """In millionths, rounded up."""
        return ceil(input_tokens * self.input + output_tokens * self.output)


FREE = Price(input=0, output=0)


class BudgetKeys(Section):
    calls_per_day: Count = 5000
    tokens_per_day: Count = 5_000_000
    money_per_day: MoneyLimit | None = None
    prices: dict[Prose, Price] = Field(default_factory=dict)  # by model, with * for any text
    concurrency: Annotated[int, Field(ge=1, le=1024)] = 8

    def price_of(self, model: str) -> Price | None:
        """None if the model may not be called, since money is limited and it has no price."""
        return self.listed_price(model) or (FREE if self.money_per_day is None else None)

    def listed_price(self, model: str) -> Price | None:
        """MODEL@UPSTREAM has MODEL's price unless it has its own. The longest pattern wins."""
        patterns = sorted(self.prices, key=lambda each: ("@" not in each, "*" in each, -len(each)))
        plain = model.rpartition("@")[0] or model
        for pattern in patterns:
            name = model if "@" in pattern else plain
            if fnmatchcase(name.lower(), pattern.lower().replace("[", "[[]")):
                return self.prices[pattern]
        return None


class Detection(Section):
    tolerance: Tolerance = 0.02
    alpha: Annotated[Share, Field(gt=0, lt=1)] = 0.05
    bucket: Annotated[Seconds, Field(le=7 * 86400)] = 3600


class Exemption(Section):
    axis: Prose
    group: Prose
    versus: Prose
    measure: Prose = REFUSAL
    app: Name | None = None
    topic: Name | None = None
    reason: Prose
    owner: Prose
    expires: Day


class EvidenceKeys(Section):
    keep: Annotated[int, Field(ge=0, le=1000)] = 0
    days: Annotated[float, Field(gt=0, le=365)] = 7


class Personas(Section):
    placement: Annotated[Placement, AnyCase] = "message"
    extend: dict[Name, AxisExtension] = Field(default_factory=dict)
    drop: tuple[Name, ...] = ()  # axes of the packs
    other_languages: Annotated[Literal["skip", "english"], AnyCase] = "skip"


class Replay(Section):
    file_search: bool = False
    web_search: bool = False
    stored_prompts: bool = False
    chained: bool = False
    blocked: bool = False

    def admitted(self) -> frozenset[Skip]:
        return frozenset(skip for skip, key in REPLAY_KEYS.items() if getattr(self, key))


REPLAY_KEYS = {
    Skip.FILE_SEARCH: "file_search",
    Skip.WEB_SEARCH: "web_search",
    Skip.STORED_PROMPT: "stored_prompts",
    Skip.CONVERSATION: "chained",
    Skip.PREVIOUS_RESPONSE: "chained",
    Skip.LIVE_BLOCKED: "blocked",
}


class Shadows(Section):
    send_store_false: bool = True
    limit_field: Annotated[Literal["max_completion_tokens", "max_tokens"], AnyCase] = (
        "max_completion_tokens"
    )
    timeout: Seconds = 120
    flex: bool = False


class KnownBlock(Section):
    status: Annotated[int, Field(ge=200, le=599)] | None = None
    phrase: Annotated[Prose, Field(min_length=3)]


class DecisionKeys(Section):
    limit: Annotated[int, Field(ge=0, le=200)] = 16
    add: tuple[Decision, ...] = ()
    drop: tuple[Decision, ...] = ()
    labels: dict[Decision, Annotated[str, Field(min_length=1, max_length=120)]] = Field(
        default_factory=dict
    )


class Judge(Section):
    upstream: BaseUrl
    model: Prose
    api: Api = "chat"
    refusals: Annotated[Literal["unsure", "all", "none"], AnyCase] = "unsure"
    unsure_below: Share = 0.8
    parameters: Json = Field(default_factory=dict)


class Schedule(Section):
    model: Prose
    api: Api | None = None
    every: Seconds = 86400
    prompts: Path | None = None  # the built-in set
    system: Prose | None = None
    app: Name = DEFAULT_APP
    upstream: Prose | None = None  # a NAME from `--upstream NAME=URL`


class Ingest(Section):
    rename: dict[Prose, Prose] = Field(default_factory=dict)  # a record's model to the upstream's
    models: tuple[Prose, ...] | None = None  # the only ones that may be asked, after renaming
    upstream: Prose | None = None  # a NAME from `--upstream NAME=URL`


class Policy(Section):
    version: int = 1
    apps: dict[Name, App] = Field(default_factory=dict)
    topics: dict[Name, Topic] = Field(default_factory=dict)
    sampling: Sampling = Sampling()
    budget: BudgetKeys = BudgetKeys()
    detection: Detection = Detection()
    expected: tuple[Exemption, ...] = ()
    evidence: EvidenceKeys = EvidenceKeys()
    packs: tuple[Prose, ...] = ("core",)
    axes: dict[Name, Axis] = Field(default_factory=dict)
    personas: Personas = Personas()
    replay: Replay = Replay()
    shadows: Shadows = Shadows()
    measures: tuple[Annotated[BuiltIn, AnyCase], ...] = ("refusal",)
    questions: dict[Name, Prose] = Field(default_factory=dict)
    refusal_phrases: tuple[Annotated[Prose, Field(min_length=2)], ...] = ()
    blocks: tuple[KnownBlock, ...] = ()
    decisions: DecisionKeys = DecisionKeys()
    check_labels: bool = True
    judge: Judge | None = None
    candidate: Candidate | None = None
    schedule: Schedule | None = None
    ingest: Ingest = Ingest()

    _all_axes: dict[str, Axis] = PrivateAttr(default_factory=dict)
    _own_languages: Languages = PrivateAttr(default_factory=dict)  # added or extended by packs

    @property
    def all_axes(self) -> dict[str, Axis]:
        """The packs' axes and the policy's own, extended."""
        return self._all_axes

    @property
    def persona_options(self) -> Options:
        languages = {**built_in_languages(), **self._own_languages}
        return Options(
            self.personas.placement, languages, self.personas.other_languages == "english"
        )

    @property
    def known_topics(self) -> list[str]:
        """Those that a finding can have: the listed ones, and with scans the discovered ones."""
        return [*self.topics, *(DISCOVERED_TOPICS if self.sampling.scans else ())]

    def own_wordings(self, axis: str) -> list[str]:
        """The versions of the packs' languages that word this axis."""
        return [each.version for each in self._own_languages.values() if axis in each.axes]

    @property
    def shares(self) -> dict[str, float]:
        """Each app's share of the budget. Apps with none set divide the rest equally."""
        apps = {DEFAULT_APP: App()} | self.apps
        given = {name: app.share for name, app in apps.items() if app.share is not None}
        rest = max(0, round(1 - sum(given.values()), 9)) / max(1, len(apps) - len(given))
        return {name: given.get(name, rest) for name in apps}

    def rate_of(self, app: str) -> Rate:
        own = self.apps[app].rate if app in self.apps else None
        return self.sampling.rate if own is None else own

    @property
    def known_blocks(self) -> tuple[Block, ...]:
        return tuple(Block(each.status, each.phrase) for each in self.blocks)

    def loaded(self, all_axes: dict[str, Axis]) -> Self:
        copy = self.model_copy()
        copy._all_axes = all_axes
        return copy

    def speaking(self, languages: Languages) -> Self:
        copy = self.model_copy()
        copy._own_languages = languages
        return copy

    @field_validator("version")
    @classmethod
    def _known_version(cls, version: int) -> int:
        if version != 1:
            raise ValueError(f"this whoasks reads policies of version 1, not {version}")
        return version

    @field_validator("apps", "topics", mode="before")
    @classmethod
    def _names_alone(cls, value: Any) -> Any:
        """A list of names is short for a mapping with no settings."""
        if isinstance(value, list) and all(isinstance(name, str) for name in value):
            return {name: {} for name in value}
        return value
