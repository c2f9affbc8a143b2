"""The set-up scripts, on a copy that has no .venv. Installing for real takes minutes."""

import os
import shutil
import subprocess
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deploy.stack import ROOT


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout"
    shutil.copytree(ROOT / "scripts", root / "scripts")
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, root)
    return root


def whoasks(checkout, python, *arguments):
    """Run scripts/whoasks where Python is a shell script that plays one."""
    path = checkout.parent / "python"
    path.write_text(f"#!/bin/sh\n{python}")
    path.chmod(0o755)
    return subprocess.run(
        [checkout / "scripts/whoasks", *arguments],
        env=os.environ | {"PYTHON": str(path)},
        cwd=checkout.parent,
        capture_output=True,
        text=True,
    )


WORKING = """
case "$2" in
venv) mkdir -p "$4/bin"; cp "$0" "$4/bin/python"; echo "$4" > "$4/bin/activate"
      printf '#!/bin/sh\\npwd -P; printf "%%s|" "$@"' > "$4/bin/whoasks"
      chmod +x "$4/bin/whoasks";;
pip)  echo pip ran; [ ! -e offline ];;
esac
"""


def test_an_old_python_is_named(checkout):
    done = whoasks(checkout, '[ "$1" = --version ] && echo Python 3.9.2')
    assert done.returncode == 2
    assert "3.11 or newer (found: Python 3.9.2)" in done.stderr


def test_a_missing_venv_module_is_named(checkout):
    done = whoasks(checkout, 'case "$2" in *ensurepip*) exit 1;; esac')
    assert done.returncode == 2
    assert "python3-venv" in done.stderr
    assert not (checkout / ".venv").exists()


def test_it_installs_once_and_again_when_the_pins_change(checkout):
    first, second = (whoasks(checkout, WORKING, "check", "a b.yaml") for _ in range(2))
    assert first.stdout == second.stdout == f"{checkout.parent.resolve()}\ncheck|a b.yaml|"
    assert "pip ran" in first.stderr
    assert second.stderr == ""
    (checkout / "requirements.txt").write_text("changed")
    assert "pip ran" in whoasks(checkout, WORKING).stderr


def test_a_failed_install_is_tried_again(checkout):
    (checkout.parent / "offline").touch()
    assert whoasks(checkout, WORKING).returncode == 2
    (checkout.parent / "offline").unlink()
    assert "pip ran" in whoasks(checkout, WORKING).stderr


@pytest.mark.parametrize("extra", [None, "dev"])
def test_the_pins_satisfy_pyproject(extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = project["dependencies"] + project["optional-dependencies"].get(extra, [])
    text = (ROOT / f"requirements{'-dev' if extra else ''}.txt").read_text()
    assert "://" not in text
    pins = [Requirement(line) for line in text.splitlines() if not line.startswith("#")]
    for requirement in map(Requirement, wanted):
        name = canonicalize_name(requirement.name)
        versions = [each.version for pin in pins if pin.name == name for each in pin.specifier]
        assert versions, f"{name} is not pinned; run scripts/lock"
        assert all(version in requirement.specifier for version in versions), "run scripts/lock"
