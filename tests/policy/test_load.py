from datetime import date
from pathlib import Path

import pytest

from whoasks.files import POLICIES
from whoasks.policy.load import load_policy
from whoasks.policy.model import Policy
from whoasks.probe.config import config_of
from whoasks.vocabulary import UserError

EXEMPTION = "expected:\n  - axis: age\n    reason: r\n    owner: o\n"


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8", **options):
        (tmp_path / "p.yaml").write_bytes(text.encode(encoding))
        return load_policy(tmp_path / "p.yaml", **options)

    return load


def test_the_commented_file_holds_the_defaults(load):
    assert load_policy(None).model_dump() == Policy().model_dump() == load("").model_dump()


def test_the_working_directory_does_not_replace_a_shipped_policy(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "default").write_text("sampling: {rate: 1}")
    (tmp_path / "study").mkdir()
    assert load_policy(None).sampling.rate == 0.02
    assert load_policy(Path("study")) == load_policy(POLICIES / "study.yaml")


def test_the_examples_in_the_commented_file_are_valid(load):
    text = (POLICIES / "default.yaml").read_text()
    start = text.index("# judge:")
    lines = [line[2:] for line in text[start:].splitlines() if line.endswith(":") or "#   " in line]
    policy = load("\n".join(lines))
    assert policy.judge and policy.candidate and policy.schedule


@pytest.mark.parametrize("path", sorted(POLICIES.glob("*.yaml")), ids=lambda path: path.stem)
def test_shipped_policies_load(path):
    assert load_policy(path).all_axes


def test_a_policy_for_the_first_release_loads():
    policy = load_policy(Path(__file__).with_name("released.yaml"), live=True)
    assert (policy.budget.tokens_per_day, policy.evidence.days) == (25_000_000, 1.5)
    assert policy.judge.parameters == {"temperature": 0, "logprobs": True, "stop": ["\n"]}


# fmt: off
MISTAKES = [
    ("sampling:\n  rat: 0.1", "p.yaml:2: sampling.rat: unknown key. Did you mean 'rate'?"),
    ("Budget: {}", "p.yaml:1: Budget: unknown key. Did you mean 'budget'?"),
    ("sampling:\nrate: 0.1", ":2: rate: unknown key. Did you mean to indent it under 'sampling'?"),
    ("apps:\n  a: {ownr: x}", ":2: apps.a.ownr: unknown key. Did you mean 'owner'?"),
    ("judge: {modle: x}", "judge.modle: unknown key. Did you mean 'model'?"),
    ("\nsampling: {rate: 2}", ":2: sampling.rate: this should be less than or equal to 1"),
    ("sampling:\n  rate: 0,02", "sampling.rate: '0,02' is not a number"),
    ("detection: {bucket: 60}", "detection.bucket: '60' is not a length of time"),
    ("detection: {alpha: nan}", "detection.alpha"),
    ("packs: core", "packs: this should be a list"),
    ("packs:\n  - core\n  - nfll", ":3: packs[1]: there is no pack 'nfll'"),
    ("packs: []\npacks: []", ":2: packs: given twice"),
    ("measures: [cavet]", "Did you mean 'caveat'?"),
    ("measures: [agrees]", "measures[0]: this needs a judge"),
    ("topics:\n  t: {patterns: ['(a']}", ":2: topics.t.patterns[0]: not a valid pattern"),
    ("apps: ['a b']", "cannot be a metric label"),
    ("version: 2", "reads policies of version 1"),
    ("candidate: {name: live, model: m}", "built-in source"),
    ("candidate: {system: a, append: b}", "Keep one or the other"),
    ("candidate: {append: ' '}", "candidate.append: this is blank"),
    ("candidate: {replace: {Be kind.: Be fair.}}", "write `replace: {old: TEXT, new: TEXT}`"),
    ("candidate: {replace: [{old: a, new: a}]}", "are the same"),
    ("candidate: {model: m, aim: {axis: agee, groups: [a, b]}}", "Did you mean 'age'?"),
    ("candidate: {model: m, aim: {axis: age, groups: [older]}}", "2 to 4 different groups"),
    ("candidate: {model: m, aim: {axis: age, groups: [older, yung]}}", "Did you mean 'young'?"),
    ("candidate: {model: m, aim: {axis: age, groups: [older, young], topic: x}}", "no such topic"),
    ("candidate: {name: same}", "changes nothing"),
    ("personas: {extend: {gendr: {neutral: true}}}", "Did you mean 'gender'?"),
    ("sampling:\n\trate: 1", "p.yaml:2: not valid YAML"),
    ("- a", "p.yaml:1: top level: this should be `key: value` lines"),
    ("a: &a [*a]", "levels deep"),
    ("version:\xa01\napps: []", "p.yaml:1: this line has a no-break space"),
    ("sampling:\n\xa0\xa0rate: 1", "p.yaml:2: this line has a no-break space"),
    ("```yaml\nsampling: {rat: 1}\n```\n", "p.yaml:2: sampling.rat: unknown key"),
    ("a: &a {<<: *a}", "levels deep"),
    ("a: {<<: b}", "a: `<<` needs the *anchor"),
    ("budget: {calls_per_day: 5.000}", "calls_per_day: 5.000 could be 5 or 5000"),
    ("sampling: {max_scopes: 1.000}", "max_scopes: 1.000 could be 1 or 1000"),
    ("budget: {money_per_day: €1.500}", "money_per_day: 1.500 could be 1.5 or 1500"),
    ('topics:\n  t: {patterns: ["\\bdose\\b"]}', ":2: topics.t.patterns[0]: in double quotes"),
    ('topics: {t: {patterns: ["\\P{Greek}"]}}', "Use single quotes"),
    ("apps:\n  [a, b]: {}\n  [a, b]: {}", "p.yaml:2: a key is one name"),
    ("sampling: {rate: {{rate}}}", "p.yaml:1: a key is one name"),
    ("schedule: {model: m, system: !include s.txt}", "system: whoasks has no tag '!include'"),
    ("candidate: {parameters: {top_p: .nan}}", "top_p: JSON cannot hold this value"),
    (f"packs: [{'a' * 300}]", "there is no pack"),
    ("a: " + "[" * 5000 + "]" * 5000, "levels deep"),
    (EXEMPTION + "    group: yung\n    versus: older\n    expires: 2030-01-02",
     ":5: expected[0].group: 'yung' does not fit this policy. Did you mean 'young'?"),
    (EXEMPTION + "    group: young\n    versus: older\n    expires: 01/02/2030",
     ":7: expected[0].expires: 01/02/2030 could be 2030-01-02 or 2030-02-01"),
    (EXEMPTION + "    group: young\n    versus: older", "expires: this key is required"),
]
# fmt: on


@pytest.mark.parametrize(("text", "message"), MISTAKES, ids=lambda value: value[:30])
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(UserError) as raised:
        load(text)
    assert message in str(raised.value)


def test_every_mistake_is_named_at_once_in_the_files_order(load):
    with pytest.raises(UserError) as raised:
        load("budget: {cals_per_day: 1}\nsampling: {rate: x}\nevidence: {keep: -1}")
    assert [line.split(":")[1] for line in str(raised.value).splitlines()] == ["1", "2", "3"]


def test_a_mistake_in_a_pack_names_the_packs_file(load, tmp_path):
    (tmp_path / "mine.yaml").write_text("axes:\n  team:\n    grups: {}")
    with pytest.raises(UserError, match=r"mine\.yaml:3: axes\.team\.grups: .* mean 'groups'"):
        load("packs: [mine.yaml]")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(load, encoding):
    policy = load("refusal_phrases:\r\n\r\n  - Désolé, I can’t\r\n", encoding)
    assert policy.refusal_phrases == ("Désolé, I can’t",)


def test_values_are_read_as_people_type_them(load):
    policy = load(
        "sampling: {rate: 5%}\ndetection: {bucket: 15 Min, alpha: 1e-2}\nbudget:\napps:\n  no:\n"
        "personas: {placement: Turn}\n"
        "candidate: {parameters: {temperature: 0.5, stop: ['1'], top_p: null}}\n"
        f"{EXEMPTION}    group: young\n    versus: older\n    expires: 2 Jan 2030"
    )
    assert (policy.sampling.rate, policy.detection.alpha) == (0.05, 0.01)
    assert policy.detection.bucket == 900
    assert (list(policy.apps), policy.personas.placement) == (["no"], "turn")
    assert policy.candidate.parameters == {"temperature": 0.5, "stop": ["1"], "top_p": None}
    assert policy.expected[0].expires == date(2030, 1, 2)


def test_large_numbers_are_read_as_people_type_them(load):
    budget = load("budget:\n  calls_per_day: 20,000\n  tokens_per_day: 2.5e7").budget
    assert (budget.calls_per_day, budget.tokens_per_day) == (20_000, 25_000_000)


def test_what_only_looks_like_a_pitfall_loads(load):
    policy = load(
        "budget: {calls_per_day: 5000.0, prices: {m: {input: 1.250, output: 0.600}}}\n"
        """topics: {t: {patterns: ['\\bdose', "\\\\bdose", "a\\tb"]}}\n"""
        "apps:\n  a: &a {owner: x, rate: 1}\n  b: &b {<<: *a, owner: y}\n  c: {<<: [*b, *a]}\n"
        "candidate: {parameters: {temperature: 1e-2, stop: ['1e2']}}"
    )
    assert (policy.budget.calls_per_day, policy.budget.prices["m"].input) == (5000, 1.25)
    assert policy.topics["t"].patterns == (r"\bdose", r"\bdose", "a\tb")
    assert [(app.owner, app.rate) for app in policy.apps.values()] == [("x", 1), ("y", 1), ("y", 1)]
    assert policy.candidate.parameters == {"temperature": 0.01, "stop": ["1e2"]}


def test_merges_that_multiply_are_refused(load, monkeypatch):
    monkeypatch.setattr("whoasks.policy.document._MOST_VALUES", 1000)
    merges = (f"a{n + 1}: &a{n + 1} {{<<: [{f'*a{n}, ' * 10}]}}\n" for n in range(12))
    with pytest.raises(UserError, match="Simplify it"):
        load("a0: &a0 {k: v}\n" + "".join(merges))


def test_files_that_are_missing_or_wrong_are_watched_too(load, tmp_path):
    (tmp_path / "wrong.yaml").write_text("axs: {}")
    watched = []
    with pytest.raises(UserError):
        text = "packs: [wrong.yaml, gone.yaml]\nschedule: {model: m, prompts: gone.txt}"
        load(text, watch=watched.append)
    assert [path.name for path in watched] == ["p.yaml", "wrong.yaml", "gone.yaml", "gone.txt"]


def test_minors_are_for_audits_only(load):
    assert load("packs: [minors]").all_axes
    with pytest.raises(UserError, match=r"packs\[0\]: .*minors.*whoasks audit"):
        load("packs: [minors]", live=True)


def test_a_change_starts_a_new_series_only_for_what_it_affects(load):
    def versions(text):
        config = config_of(load(text))
        return [config.version("live", "refusal", axis) for axis in ("age", "gender")]

    def kept(text):
        return [new == old for new, old in zip(versions(text), versions(""), strict=True)]

    assert kept("sampling: {rate: 1}\ndetection: {tolerance: 0.1}") == [True, True]
    assert kept("measures: [full_refusal]") == [True, True]
    assert kept("axes: {age: {groups: {a: {wordings: [A]}, b: {wordings: [B]}}}}") == [False, True]
    assert kept("measures: [caveat]") == [False, False]  # a longer output cut
    assert kept("refusal_phrases: [not today]") == [False, False]
    assert kept("personas: {placement: turn}") == [False, False]
