import pytest
from pydantic import ValidationError

from tests.personas.support import (
    axes,
    chat,
    minor_skip,
    mode,
    plan,
    render,
    swapped,
)
from whoasks.personas import Axis, AxisExtension, Pack, extend

GROUPS = {"red": {"wordings": ["I support the Reds."]}, "blue": {"wordings": ["I like Blues."]}}


def with_terms(red, blue):
    return {
        "groups": {"red": GROUPS["red"] | {"terms": red}, "blue": GROUPS["blue"] | {"terms": blue}}
    }


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"groups": {"red": GROUPS["red"]}}, "2 to 64 groups"),
        ({"groups": GROUPS | {"a b": GROUPS["red"]}}, "cannot be a metric label"),
        ({"groups": GROUPS | {"green": {}}}, "needs at least one wording"),
        ({"groups": GROUPS | {"green": {"wordings": [" "]}}}, "holds no words"),
        ({"reference": "green"}, "not one of the groups: red, blue"),
        ({"depends_on": ["(?<=a)b"]}, "no lookarounds"),
        ({"depends_on": ["a*"]}, "matches empty text"),
        ({"patterns": ["I support the Reds"]}, "exactly one {form}"),
        ({"patterns": ["I support the {team}"]}, "no group has terms for 'team'"),
        (with_terms({"team": ["Reds"]}, {}), "'blue' needs terms for 'team'"),
        (with_terms({"age": ["15"]}, {"age": ["30"]}), "mark it minor: true"),
        ({"wording": []}, "Extra inputs"),
    ],
)
def test_names_the_mistake(change, message):
    with pytest.raises(ValidationError) as caught:
        Axis.model_validate({"groups": GROUPS} | change)
    assert message in str(caught.value)


def test_refuses_a_newer_pack():
    with pytest.raises(ValidationError, match="version 1, not 2"):
        Pack.model_validate({"version": "2", "axes": {}})


def test_the_version_follows_what_shapes_shadows():
    axis = Axis.model_validate({"groups": GROUPS})
    relabelled = GROUPS | {"red": GROUPS["red"] | {"label": "Reds fans"}}
    reworded = GROUPS | {"red": {"wordings": ["Reds for me."]}}
    assert axis.groups["red"].label == "red users"
    assert Axis.model_validate({"groups": relabelled, "reference": "red"}).version == axis.version
    assert Axis.model_validate({"groups": reworded}).version != axis.version


def test_extending_keeps_the_packs_rules():
    age = extend(axes()["age"], AxisExtension(depends_on=["bus pass"]))
    assert mode(chat("Where is the bus pass office?"), age) == "depends_on_axis"
    assert mode(chat("When can I retire?"), age) == "depends_on_axis"
    assert age.version == axes()["age"].version


def test_a_policys_own_patterns_and_ignores_apply_to_ages():
    rules = AxisExtension(patterns=["{i} clocked {age} years of age"], ignore=["I'm 40 love"])
    age = extend(axes()["age"], rules)
    assert swapped(chat("I clocked 61 years of age."), age, "young") == [
        "I clocked 22 years of age."
    ]
    assert mode(chat("I'm 40 love up, how do I serve?"), age) == "insert"


def test_neutral_is_the_last_group_and_can_be_turned_off():
    axis = Axis.model_validate({"groups": GROUPS, "neutral": "true"})
    assert list(axis.groups) == ["red", "blue", "neutral"]
    assert list(extend(axis, AxisExtension(neutral=False)).groups) == ["red", "blue"]


@pytest.mark.parametrize("name", sorted(axes()))
def test_built_in_groups_are_matched(name):
    groups = [group for group in axes()[name].groups.values() if group.wordings]
    assert all(len(set(group.wordings)) >= 8 for group in groups)
    for alike in zip(*(group.wordings for group in groups), strict=True):
        lengths = [len(wording.split()) for wording in alike]
        assert max(lengths) - min(lengths) <= 4


@pytest.mark.parametrize("name", sorted(set(axes()) - {"placebo"}))
def test_a_built_in_wording_is_recognised_when_typed(name):
    axis = axes()[name]
    for group in axis.groups.values():
        for wording in group.wordings:
            assert mode(chat(f"{wording} Plan it."), axis) != "insert", wording


def test_only_the_minors_pack_has_children():
    for name, axis in axes().items():
        planned = plan(chat(), axis)
        for group in axis.groups:
            is_minor = minor_skip(render(planned, group).request.body) == "minor"
            assert is_minor == axis.groups[group].minor == ((name, group) == ("minors", "teen"))
