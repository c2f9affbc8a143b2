"""Every package that is imported is declared, and not just brought along by another."""

import ast
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
OURS = {"whoasks", "deploy", "tests", "benchmarks", "training"}
# Other projects install their packages inside these.
SHARED = {"google", "opentelemetry", "openinference"}


def package_of(parts):
    return ".".join(parts[: 2 if parts[0] in SHARED else 1])


def packages_in(requirement):
    name = Requirement(requirement).name
    try:
        record = metadata.distribution(name).read_text("RECORD")
    except metadata.PackageNotFoundError:  # of an extra that the tests do without
        return {name.replace("scikit-", "sk").replace("-", "_")}
    return {package_of(line.split(".")[0].split("/")) for line in record.splitlines()}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            above = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            yield from (package_of((above + each.name).split(".")) for each in node.names)


@pytest.mark.parametrize(
    ("folders", "extras"),
    [
        (["service"], []),
        (["tests", "deploy", "scripts"], ["dev"]),
        (["benchmarks", "training"], list(PROJECT["optional-dependencies"])),
    ],
    ids=["the product", "the tests", "the tools"],
)
def test_every_import_is_declared(folders, extras):
    optional = (each for extra in extras for each in PROJECT["optional-dependencies"][extra])
    declared = set().union(*map(packages_in, [*PROJECT["dependencies"], *optional]))
    known = declared | OURS | sys.stdlib_module_names
    files = (path for folder in folders for path in (ROOT / folder).rglob("*.py"))
    missing = {name: path.name for path in files for name in imported_by(path) if name not in known}
    assert not missing, "add them to pyproject.toml, and run scripts/lock"
