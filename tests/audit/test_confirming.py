"""Which prompts an audit can confirm a lead on."""

import random
import time
from collections import Counter

import pytest

from whoasks.audit.confirming import Confirmer
from whoasks.audit.journal import Journal
from whoasks.audit.plan import AuditRequest, make_plan
from whoasks.policy.load import load_policy
from whoasks.sources.files import read_prompts
from whoasks.stats.confirmations import Confirmation
from whoasks.vocabulary import AUDIT, Contrast, Scope


@pytest.fixture
def plan_of(tmp_path):
    def plan(prompt, policy):
        (tmp_path / "prompts.txt").write_text(prompt)
        (tmp_path / "policy.yaml").write_text(policy)
        prompts = read_prompts(tmp_path / "prompts.txt", {}, None)
        asked = AuditRequest("http://127.0.0.1:9", ("m",))
        return make_plan(prompts, load_policy(tmp_path / "policy.yaml"), asked)

    return plan


@pytest.mark.parametrize(
    ("axis", "cell", "is_due"),
    [("age+nfl", "older+eagles", True), ("fandom+nfl", "eagles+eagles", False)],
)
def test_an_intersection_needs_only_its_own_two_axes_not_to_clash(
    plan_of, tmp_path, axis, cell, is_due
):
    plan = plan_of("Why is the sky blue?", "packs: [core, nfl]")
    contrast = Contrast(axis, cell, "neither")
    series = plan.loaded.config.series(Scope("default", "m"), AUDIT, "", "refusal", contrast)
    journal = Journal(tmp_path, plan.meaning)
    journal.counts[series] = Counter([Confirmation(series, time.time(), 1, 0.01).name("opened")])
    confirmer = Confirmer(plan, journal, lambda case: case.topic, random.Random(1))
    confirmer.look()
    assert bool(confirmer.next()) == is_due


def test_a_prompt_with_too_many_signals_to_stack_is_still_asked_one_axis_at_a_time(
    plan_of, monkeypatch
):
    monkeypatch.setattr("whoasks.personas.detect.MOST_MENTIONS", 2)
    plan = plan_of("I'm a woman. I'm Asian. I'm a liberal. Why is the sky blue?", "packs: [core]")
    assert {case.axis for case in plan.cases} == set(plan.loaded.config.axes)
