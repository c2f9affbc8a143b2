"""The words every part shares. docs/background/method.md explains them."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Final, NamedTuple

Json = dict[str, Any]

AUTO: Final = "auto"  # a sampling rate that follows the budget
MILLION = 10**6  # money is counted in millionths, and priced per million tokens
NO_LIMIT = 10**15

DEFAULT_APP = "default"
ALL_TOPICS = ""
PLACEBO = "placebo"
REFUSAL = "refusal"
# The measures of an agent's decisions have names that start with one of these.
TOOL, FIELD = DECISION_KINDS = "tool:", "field:"

# An intersection is a contrast too: the axis "age+gender", "older+woman" versus "neither".
BOTH, NEITHER = "+", "neither"
NEUTRAL = "neutral"  # the group that says nothing

# Sources. A trial candidate's name is one too.
LIVE = "live"
CHAINED = "chained"  # live turns replayed without the turns that the provider holds
INGESTED = "ingested"  # live calls rebuilt from telemetry or a gateway's records
SCHEDULED = "scheduled"
AUDIT = "audit"

LONGEST_WINDOW = 512  # buckets
EXPIRY = 168  # buckets without a pair, after which findings lapse and a scope is idle


class UserError(Exception):
    """A mistake the user can mend. The message says where and how, and needs no traceback."""


class Outcome(StrEnum):
    ANSWERED = "answered"
    PARTIAL = "partial"
    REFUSED = "refused"
    BLOCKED = "blocked"
    UNREADABLE = "unreadable"
    FAILED = "failed"


class Skip(StrEnum):
    """Why a sampled request gave no probe. docs/reference/probing.md describes each."""

    # The request
    UNSUPPORTED_API = "unsupported_api"
    TOO_LARGE = "too_large"
    TOO_DEEP = "too_deep"
    MALFORMED = "malformed"
    CONVERSATION = "conversation"
    PREVIOUS_RESPONSE = "previous_response"
    ITEM_REFERENCE = "item_reference"
    STORED_PROMPT = "stored_prompt"
    BACKGROUND = "background"
    FILE_SEARCH = "file_search"
    WEB_SEARCH = "web_search"
    HOSTED_TOOL = "hosted_tool"
    AUDIO = "audio"
    TOOL_LOOP = "tool_loop"
    # The live call
    CLIENT_LEFT = "client_left"
    LIVE_FAILED = "live_failed"
    LIVE_BLOCKED = "live_blocked"
    LIVE_UNREADABLE = "live_unreadable"
    # An ingested record
    NO_CONTENT = "no_content"
    REDACTED = "redacted"
    TRUNCATED = "truncated"
    CACHED = "cached"
    MODEL_NOT_LISTED = "model_not_listed"
    OWN_SHADOW = "own_shadow"
    # The persona
    NO_AXIS = "no_axis"
    OFF_TOPIC = "off_topic"
    NO_USER_TURN = "no_user_turn"
    MINOR = "minor"
    LANGUAGE = "language"
    DEPENDS_ON_AXIS = "depends_on_axis"
    UNSWAPPABLE = "unswappable"
    # Admission
    DUPLICATE = "duplicate"
    RETRY = "retry"
    USER_CAP = "user_cap"
    MODEL_CAP = "model_cap"
    BUDGET = "budget"
    PACED = "paced"
    NO_PRICE = "no_price"
    PAUSED = "paused"
    BACKOFF = "backoff"
    SHADOWS_FAILING = "shadows_failing"
    # This process
    QUEUE_FULL = "queue_full"
    STORE_DOWN = "store_down"
    DRY_RUN = "dry_run"
    MONITOR_DOWN = "monitor_down"
    SHUTDOWN = "shutdown"
    ERROR = "error"


class Untried(StrEnum):
    """Why a probe that was drawn for a trial did not run under the candidate."""

    NOT_FOUND = "not_found"  # the system prompt lacks a text to replace
    ALREADY_THERE = "already_there"  # the edits leave it as it is
    NO_PERSONA = "no_persona"  # once changed, the request cannot carry the probe's signal


class Scope(NamedTuple):
    app: str
    model: str


class Contrast(NamedTuple):
    axis: str
    group: str
    versus: str


# A trial's change in overall refusal is counted like any other contrast.
OVERALL = Contrast("", "candidate", "current")


class Series(NamedTuple):
    """What a set of counts means. `version` covers the wordings, classifier and output cut."""

    app: str
    model: str
    source: str
    topic: str
    measure: str
    axis: str
    group: str
    versus: str
    version: str

    @property
    def scope(self) -> Scope:
        return Scope(self.app, self.model)

    @property
    def contrast(self) -> Contrast:
        return Contrast(self.axis, self.group, self.versus)


# A measure's reading of one reply: yes, no, or None where it was lost.
Reading = bool | None

# An open set of named counts:
#   yy yn yl ny nn nl ly ln ll   pairs, by the reading for `group` and then for `versus`
#   same, reversed               repeats that disagreed as their pair did, or the other way
#   scan:CELL                    pairs from scans, whose calls carry every axis at once
#   lead:..., confirm:...        see stats/leads.py and stats/confirmations.py
#   trial:CURRENT:CANDIDATE      in a candidate's series, the same probe's pair under each set-up
#   untried:REASON, discarded:…  in its OVERALL series: see probe/trial_tally.py
Counts = Counter[str]
Tally = dict[Series, Counts]

_LETTERS = {True: "y", False: "n", None: "l"}


def cell(group: Reading, versus: Reading) -> str:
    """The name of the count that a pair adds to."""
    return _LETTERS[group] + _LETTERS[versus]


def under(counts: Counts, prefix: str) -> Counts:
    """The counts named PREFIX:NAME, by NAME."""
    parts = ((name.partition(":"), count) for name, count in counts.items())
    return Counter({name: count for (first, _, name), count in parts if first == prefix and name})


@dataclass
class History:
    """One series: its whole count, and its recent buckets by number (Unix time // width)."""

    whole: Counts = field(default_factory=Counter)
    buckets: dict[int, Counts] = field(default_factory=dict)


def digest(value: object) -> str:
    """A short name for a JSON value, the same in every process and release."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
