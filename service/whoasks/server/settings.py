"""Where a replica listens and connects, and its secrets. What it measures is in the policy."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from whoasks.net.upstream import SHADOW_KEY, shadow_key_variable

if TYPE_CHECKING:
    from whoasks.probe.loaded import Keys


def _variables() -> dict[str, str]:
    """An empty variable counts as unset."""
    stripped = ((name.upper(), value.strip()) for name, value in os.environ.items())
    return {name: value for name, value in stripped if name.startswith("WHOASKS_") and value}


@dataclass(frozen=True, repr=False)
class Secrets:
    """Variables only: a flag would show in the list of processes."""

    variables: Mapping[str, str] = field(default_factory=_variables)

    @property
    def admin_token(self) -> str | None:
        return self.variables.get("WHOASKS_ADMIN_TOKEN")

    @property
    def ingest_token(self) -> str | None:
        return self.variables.get("WHOASKS_INGEST_TOKEN")

    def keys(self) -> "Keys":
        from whoasks.probe.loaded import Keys  # which the relay's process must not import

        return Keys(
            self.variables.get(SHADOW_KEY),
            self.variables.get("WHOASKS_JUDGE_API_KEY"),
            self.variables.get("WHOASKS_CANDIDATE_API_KEY"),
            {n: key for n, key in self.variables.items() if n.startswith(f"{SHADOW_KEY}_")},
        )

    def unused_shadow_keys(self, upstream_names: Iterable[str]) -> list[str]:
        """The variables that belong to none of these upstreams, as after a typo."""
        used = set(map(shadow_key_variable, upstream_names))
        return [name for name in self.variables if name.startswith(SHADOW_KEY) and name not in used]


@dataclass(frozen=True, repr=False)
class Settings:
    upstreams: Mapping[str, str]  # base URLs by name. The unnamed one has the name "".
    policy: Path | None
    redis_url: str | None
    data_dir: Path
    host: str
    port: int | None  # None turns the data port off
    admin_host: str
    admin_port: int
    ingest_port: int | None = None
    dry_run: bool = False
    upstream_timeout: float = 600
    drain_timeout: float = 120
    ca_file: Path | None = None
    secrets: Secrets = field(default_factory=Secrets)
    simulated: bool = False
