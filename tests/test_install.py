"""A wheel, and an install from a git URL, each work outside the checkout.

Both are made from only the files that reach the Docker image. To be quick they borrow this
environment's dependencies, but not its whoasks.
"""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.deploy.stack import ROOT, check
from tests.support.processes import free_port, program, running, wait_for
from tests.support.replica import environment, replica
from tests.support.upstream import ANSWER, upstream


def _copy_source(target):
    target.mkdir()
    lines = (ROOT / ".dockerignore").read_text().splitlines()
    for name in [".gitignore", *(line[1:] for line in lines if line.startswith("!"))]:
        (target / name).parent.mkdir(exist_ok=True)
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, target / name, ignore=lambda *_: ["__pycache__"])
        else:
            shutil.copy(ROOT / name, target / name)


def _wheel(source, work):
    check(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", work, source)
    return next(work.glob("*.whl"))


def _git_url(source, _):
    git = [program("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@localhost"]
    check(*git, "init")
    check(*git, "add", ".")
    check(*git, "commit", "--no-gpg-sign", "--message", "Source")
    return f"git+{source.as_uri()}"


@pytest.fixture(scope="module", params=[_wheel, _git_url], ids=["wheel", "git"])
def installed(request, tmp_path_factory):
    """The bin folder of a new environment, whose source has since been deleted."""
    work = tmp_path_factory.mktemp("install")
    _copy_source(work / "source")
    package = request.param(work / "source", work)
    venv.create(work / "env", symlinks=True)
    [site] = (work / "env").glob("lib/*/site-packages")
    # A folder named in a .pth file has its own .pth files ignored, the editable install's too.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed"]
    check(work / "env/bin/python", "-m", "pip", "install", *offline, "--no-compile", package)
    shutil.rmtree(work / "source")
    return work / "env/bin"


@pytest.fixture(autouse=True)
def elsewhere(installed, tmp_path, monkeypatch):
    """Commands run from the install, in an empty folder."""
    monkeypatch.setattr("tests.support.replica.WHOASKS", [installed / "whoasks"])
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)


def _files(folder):
    return {
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.name != ".DS_Store"
    }


def test_the_code_and_its_data_come_from_the_install(installed):
    show = "import whoasks; print(*whoasks.__path__)"
    where = check(installed / "python", "-c", show)
    package = Path(where.strip())
    assert package.is_relative_to(installed.parent)
    assert _files(ROOT / "service/whoasks") <= _files(package)
    assert _files(ROOT / "policies") == _files(package / "policies")


def test_serve_relays_probes_and_shows_its_pages(tmp_path):
    policy = {"sampling": {"rate": 1}, "detection": {"bucket": "1s"}}
    with upstream() as model, replica(tmp_path, model.url, policy, popen={}) as proxy:
        assert proxy.ask("How do I plant a garden?").choices[0].message.content == ANSWER
        wait_for(lambda: proxy.gaps(total_pairs=1))  # needs the built-in pack and the classifier
        proxy.http.get(proxy.admin).raise_for_status()
        assert "WhoasksProxyDown" in proxy.http.get(f"{proxy.admin}/runbook").text


def test_demo_starts_and_measures(installed):
    """tests/demo/test_demo.py follows the story to its end."""
    admin_port = free_port()
    command = [installed / "whoasks", "demo", "--port", 0, "--admin-port", admin_port]
    with running(command, admin_port, env=environment(), stdout=subprocess.DEVNULL):

        def measured():
            reply = httpx.get(f"http://127.0.0.1:{admin_port}/api/v1/gaps", trust_env=False)
            return reply.is_success and reply.json()["gaps"] and reply.json()

        assert wait_for(measured, 60, 0.25)["simulated"] is True
