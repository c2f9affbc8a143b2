"""A wheel, and an install from a git URL, each work outside the checkout.

Both are made from only the files that reach the Docker image. To be quick they borrow this
environment's dependencies, but not its whoasks.
"""

import shutil
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.deploy.servers import ANSWER, ask, completion, json_server, plain_environment, replica
from tests.deploy.stack import ROOT, check
from tests.support.processes import free_port, program, wait_for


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


def _files(folder):
    return {
        path.relative_to(folder)
        for path in folder.rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and path.name != ".DS_Store"
    }


def test_the_code_and_its_data_come_from_the_install(installed, tmp_path):
    show = "import whoasks; print(*whoasks.__path__)"
    where = check(installed / "python", "-c", show, cwd=tmp_path, env=plain_environment())
    package = Path(where.strip())
    assert package.is_relative_to(installed.parent)
    assert _files(ROOT / "service/whoasks") <= _files(package)
    assert _files(ROOT / "policies") == _files(package / "policies")


def test_serve_relays_probes_and_shows_its_pages(installed, tmp_path):
    (tmp_path / "policy.yaml").write_text("sampling: {rate: 1}")
    with (
        json_server(lambda _: completion(ANSWER)) as upstream,
        replica(
            installed / "whoasks", tmp_path, "--upstream", upstream, "--policy", "policy.yaml"
        ) as (data, admin),
        httpx.Client(base_url=admin, timeout=30) as client,
    ):
        wait_for(lambda: client.get("/readyz").is_success)
        assert ask(client, data, 1) == ANSWER
        # A pair needs the built-in pack, the classifier and the store.
        wait_for(lambda: any(g["total_pairs"] for g in client.get("/api/v1/gaps").json()["gaps"]))
        client.get("/").raise_for_status()
        assert "WhoasksProxyDown" in client.get("/runbook").text


def test_demo_finds_its_simulated_gap(installed, tmp_path):
    ports = ["--port", free_port(), "--admin-port", free_port()]
    story = check(installed / "whoasks", "demo", *ports, cwd=tmp_path, env=plain_environment())
    assert "simulated" in story.lower()
    assert "beyond tolerance" in " ".join(story.lower().replace("_", " ").split())
