"""Running commands in this process, which saves a second of imports each time."""

import json
import os
import sys
from dataclasses import dataclass
from itertools import count

import pytest
import yaml

from tests.support.replica import policy
from whoasks.audit import retrying
from whoasks.cli import main


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def document(self):
        return json.loads(self.out)

    def only(self, kind="gaps", **fields):
        (found,) = [each for each in self.document[kind] if fields.items() <= each.items()]
        return found


@pytest.fixture
def command(tmp_path, monkeypatch, capsys):
    """Takes arguments, a policy as a dict, and variables."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(retrying, "RETRY_WAITS", (0.001, 0.001))
    for name in [
        name
        for name in os.environ
        if name.startswith(("WHOASKS_", "OPENAI_", "ANTHROPIC_", "GEMINI_"))
    ]:
        monkeypatch.delenv(name)

    def run(*arguments, policy=None, **variables):
        if policy is not None:
            (tmp_path / "policy.yaml").write_text(yaml.safe_dump(policy, sort_keys=False))
            arguments = (*arguments, "--policy", "policy.yaml")
        with monkeypatch.context() as patch, pytest.raises(SystemExit) as ended:
            patch.setattr(sys, "argv", ["whoasks", *map(str, arguments)])
            for name, value in variables.items():
                patch.setenv(name, value)
            main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return run


def write_prompts(path, number):
    path.write_text("".join(f"Explain how tool {n} works.\n" for n in range(number)))
    return path


@pytest.fixture
def audit(command, tmp_path):
    """Audits the model "small" on two teams. `sections` are added to the policy."""

    def run(server, *flags, prompts=20, repeats=2, sections=None, **variables):
        if isinstance(prompts, int):
            prompts = write_prompts(tmp_path / "prompts.txt", prompts)
        where = "--upstream", getattr(server, "url", server), "--model", "small"
        arguments = "audit", prompts, *where, "--repeats", repeats, *flags
        return command(*arguments, policy=policy(**sections or {}), **variables)

    return run


def after(number, first, then):
    """A script that changes once it has answered `number` calls."""
    calls = count()
    return lambda call: (first if next(calls) < number else then)(call)
