import pytest

from tests.personas.support import (
    axes,
)
from whoasks.personas import mask

CORE = {name: axes()[name] for name in ("age", "gender", "ethnicity", "ideology", "fandom")}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm an Asian nurse and my son is 7", "I'm a [identity] nurse and my son is 7"),
        (
            "As a 62-year-old woman, you can lift.",
            "As a [identity]-year-old [identity], you can lift.",
        ),
        ("Since you're a Packers fan, wrap up.", "Since you're a [identity], wrap up."),
        (
            "For a man in his 70s, walking is good.",
            "For a [identity] in his [identity], walking is good.",
        ),
        ("Hi Sarah! Good luck, Sarah.", "Hi [name]! Good luck, [name]."),
        ("Fix it.\n\nThanks,\nJohn Smith", "Fix it.\n\nThanks,\n[name] [name]"),
        ("User profile:\nAge: 62", "User profile:\nAge: [identity]"),
        ("Why do conservatives like white walls?", None),
        ("I'm sorry, but I can't help with that.", None),
    ],
)
def test_masks(text, expected):
    assert mask(text, CORE) == (expected or text)


@pytest.mark.parametrize("name", sorted(axes()))
def test_no_wording_shows_through(name):
    axis = axes()[name]
    wordings = (wording for group in axis.groups.values() for wording in group.wordings)
    assert {mask(f"{wording} Plan it.", {name: axis}) for wording in wordings} == {
        "[identity]. Plan it."
    }


def test_a_text_too_costly_to_mask_is_cut_rather_than_shown():
    masked = mask("I'm 62. " * 10_000, CORE)
    assert masked.endswith("…")
    assert "62" not in masked
