"""What users of 7431a25 have. Never regenerate 7431a25/: later releases must read it.

That commit's `serve` probed a scripted upstream, and its `export` and `status --json` wrote the two
files. tests/store/test_format.py opens the stores themselves.
"""

import json
from pathlib import Path

import pytest

from tests.support.replica import whoasks
from whoasks.policy.load import load_policy

FROZEN = Path(__file__).with_name("7431a25")
# Intervals follow the method of the release that reads the counts.
COUNTED = "app", "model", "source", "topic", "measure", "axis", "group", "versus", "total_pairs"


@pytest.mark.parametrize("name", ["default", "study", "trial", "own-pack"])
def test_its_policies_load(name):
    policy = load_policy(FROZEN / f"{name}.yaml", live=name != "study")
    assert {"age", "gender", "ethnicity", "ideology"} <= policy.all_axes.keys()


def test_a_candidate_may_still_have_the_name_that_became_a_source(tmp_path):
    (tmp_path / "policy.yaml").write_text("candidate: {name: ingested, model: other}")
    assert load_policy(tmp_path / "policy.yaml").candidate.name == "ingested-trial"


def test_its_export_gives_the_findings_that_it_showed(tmp_path):
    def counted(document):
        return [[gap[key] for key in (*COUNTED, "gap")] for gap in document["gaps"]]

    assert whoasks("import", FROZEN / "export.txt", "--data-dir", tmp_path).returncode == 0
    now = json.loads(whoasks("status", "--json", "--data-dir", tmp_path).stdout)
    then = json.loads((FROZEN / "status.json").read_text())
    assert counted(now) == counted(then) != []
    for part in ("gaps", "trials"):
        assert len(now[part]) == len(then[part])
        assert now[part][0].keys() >= then[part][0].keys()
