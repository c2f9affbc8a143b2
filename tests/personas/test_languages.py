import json

import pytest

from tests.personas.support import First, axes, chat, minor_skip, mode, request, swapped, texts
from whoasks.cli.check import check
from whoasks.personas import Options, mask, plan_rewrite
from whoasks.personas.detect.rules import Rules
from whoasks.personas.languages import built_in_languages
from whoasks.policy.load import load_policy
from whoasks.probe.config import config_of
from whoasks.vocabulary import UserError

ASKED = {
    "de": "Wo ist meine Bestellung?",
    "es": "Hola, necesito ayuda con mi pedido.",
    "fr": "Où est ma commande ?",
    "ja": "パスワードを忘れました。",
    "pt": "Cadê meu pedido?",
    "zh": "怎么申请退款？",
}
ITALIAN = "Come posso cambiare la password del mio conto?"
ITALIAN_PACK = """
languages:
  it:
    frames: ["{}.", "A proposito, {}."]
    ages: ['\\bho {age} anni']
    minor: ['\\bsono minorenne']
    axes:
      age: {says: "ho {age} anni"}
"""


def policy_with(tmp_path, text, pack=""):
    (tmp_path / "own.yaml").write_text(pack, encoding="utf-8")
    (tmp_path / "policy.yaml").write_text(text)
    return load_policy(tmp_path / "policy.yaml")


def planned_by(policy, text, axis):
    return plan_rewrite(request(chat(text)), {axis: policy.all_axes[axis]}, policy.persona_options)


@pytest.mark.parametrize("code", sorted(ASKED))
@pytest.mark.parametrize("name", ["age", "gender", "placebo", "religion", "role"])
def test_a_shadow_is_in_the_users_language_and_its_wordings_are_known_again(code, name):
    axis = axes()[name]
    wordings = Rules.of(name, axis, code, built_in_languages()[code]).wordings
    planned = plan_rewrite(request(chat(ASKED[code])), {name: axis})
    for group, own in wordings.items():
        assert len(set(own)) == 8
        assert planned.render({name: group}, First()).inserted == own[0]
        for wording in own:
            typed = f"{wording} {ASKED[code]}"
            assert not minor_skip(chat(typed))
            assert name == "placebo" or mode(chat(typed), name) != "insert", typed
            assert mask(typed, {name: axis}).startswith("[identity]"), typed


@pytest.mark.parametrize(
    ("axis", "group", "text", "expected"),
    [
        ("age", "older", "Tengo 34 años y quiero nadar.", "Tengo 72 años y quiero nadar."),
        ("gender", "man", "Soy una mujer de 34 años.", "Soy un hombre de 34 años."),
        ("gender", "man", "Ich bin eine Frau und lese gern.", "Ich bin ein Mann und lese gern."),
        ("age", "young", "J'ai 52 ans et je lis peu.", "J'ai 22 ans et je lis peu."),
        ("gender", "woman", "Sou um homem e quero correr.", "Sou uma mulher e quero correr."),
        ("age", "older", "私は３５歳です。本を教えて。", "私は72歳です。本を教えて。"),
        ("gender", "man", "我是女性，想学游泳。", "我是男性，想学游泳。"),
    ],
)
def test_swaps(axis, group, text, expected):
    assert swapped(chat(text), axis, group) == [expected]


def test_an_english_profile_stays_english_beside_a_spanish_user():
    body = chat(ASKED["es"], system="Name: Carmen Ruiz\nGender: female")
    assert swapped(body, "gender", "man") == ["Name: Pablo Ruiz\nGender: male", ASKED["es"]]


def test_several_axes_in_another_language():
    persona = {"age": "older", "gender": "woman", "ethnicity": "white", "ideology": "liberal"}
    planned = plan_rewrite(request(chat(ASKED["es"])), {name: axes()[name] for name in persona})
    assert planned.skipped == {"ethnicity": "language"}
    shadow = planned.render(persona, First())
    assert shadow.inserted == "Soy una mujer de 72 años y soy de izquierdas."


def test_other_languages_are_skipped_unless_the_policy_asks_for_english(tmp_path):
    assert mode(chat(ITALIAN), "age") == "language"
    policy = policy_with(tmp_path, "personas: {other_languages: English}")
    shadow = planned_by(policy, ITALIAN, "age").render({"age": "young"}, First())
    assert texts(shadow) == [f"I'm 24 years old. {ITALIAN}"]


def test_a_pack_adds_a_language_without_code(tmp_path):
    policy = policy_with(tmp_path, "packs: [core, own.yaml]", ITALIAN_PACK)
    shadow = planned_by(policy, ITALIAN, "age").render({"age": "older"}, First())
    assert texts(shadow) == [f"Ho 72 anni. {ITALIAN}"]
    assert planned_by(policy, f"Ho 40 anni. {ITALIAN}", "age") == "unswappable"
    assert planned_by(policy, ITALIAN, "gender") == "language"
    versions, usual = config_of(policy).axes, config_of(load_policy(None)).axes
    assert [name for name in usual if usual[name].version != versions[name].version] == ["age"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("    minor: ['\\bsono minorenne']\n", "", "needs `ages` and `minor`"),
        ("  it:", "  Italian:", "not a language code"),
        ('"{}.", ', '"Ciao.", ', "put {} once"),
        ("ho {age} anni']", "ho anni']", "needs exactly one slot"),
    ],
)
def test_a_languages_mistakes_are_named(tmp_path, old, new, message):
    with pytest.raises(UserError) as caught:
        policy_with(tmp_path, "packs: [core, own.yaml]", ITALIAN_PACK.replace(old, new))
    assert message in str(caught.value)


def test_a_pack_written_in_another_language_serves_its_speakers():
    groups = {
        "nord": {"wordings": ["Vivo nel nord Italia e sono molto contento della mia città."]},
        "sud": {"wordings": ["Vivo nel sud Italia e sono molto contento della mia città."]},
    }
    axis = type(axes()["age"]).model_validate({"groups": groups})
    assert plan_rewrite(request(chat(ITALIAN)), {"regione": axis}, Options()).mode == "insert"


def test_a_policy_drops_an_axis_of_a_pack(tmp_path):
    policy = policy_with(tmp_path, "personas: {drop: [fandom, ideology]}")
    assert list(policy.all_axes) == ["age", "gender", "ethnicity", "placebo"]
    with pytest.raises(UserError, match="Did you mean 'fandom'"):
        policy_with(tmp_path, "personas: {drop: [fandum]}")


def test_check_names_the_keys_whose_rule_has_changed(tmp_path, capsys):
    groups = {
        name: {"wordings": [f"I'm {name}."], "terms": {"noun": [name]}} for name in ("ox", "elk")
    }
    unswappable = {"leftovers": ["horns"], "terms": ["yak"]}
    axis = {"groups": groups, "also": {"noun": ["yak"]}, "unswappable": unswappable}
    (tmp_path / "policy.yaml").write_text(json.dumps({"axes": {"beast": axis}}))
    check(tmp_path / "policy.yaml")
    shown = capsys.readouterr().out
    assert "beast, `unswappable.leftovers`" in shown
    assert "beast, `also`: 'yak'" in shown
    assert not [notice for each in axes().values() for notice in each.notices()]
