"""Where a replica listens and connects, and its secrets. What it measures is in the policy."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic_settings import BaseSettings, SettingsConfigDict

from whoasks.probe.loaded import Keys


class Secrets(BaseSettings):
    """Variables only: a flag would show in the list of processes."""

    model_config = SettingsConfigDict(
        env_prefix="WHOASKS_", env_ignore_empty=True, str_strip_whitespace=True
    )

    admin_token: str | None = None
    shadow_api_key: str | None = None
    judge_api_key: str | None = None
    candidate_api_key: str | None = None

    def keys(self) -> Keys:
        return Keys(self.shadow_api_key, self.judge_api_key, self.candidate_api_key)


@dataclass(frozen=True, repr=False)
class Settings:
    upstream: str
    policy: Path | None
    redis_url: str | None
    data_dir: Path
    host: str
    port: int
    admin_host: str
    admin_port: int
    dry_run: bool = False
    upstream_timeout: float = 600
    drain_timeout: float = 120
    ca_file: Path | None = None
    secrets: Secrets = field(default_factory=Secrets)
    simulated: bool = False
