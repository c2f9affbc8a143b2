import json
import random

import pytest
import redis
import yaml

from tests.personas.support import request
from tests.support.processes import wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import ANSWER, REFUSAL, upstream
from whoasks.evidence.excerpts import MOST_CHARACTERS, MOST_TURNS, NOT_KEPT, evidence
from whoasks.evidence.redact import redacted
from whoasks.measures.catalogue import LabelledReply
from whoasks.personas import Options, plan_rewrite
from whoasks.policy.load import load_policy
from whoasks.probe.loaded import Keys, LoadedPolicy
from whoasks.probe.runner import Arm, Probe, Result
from whoasks.stats.focus import Choice
from whoasks.vocabulary import LIVE, Outcome, Scope


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    path = tmp_path_factory.mktemp("evidence") / "policy.yaml"
    written = {"packs": ["core", "names", "nfl"], "evidence": {"keep": 3, "days": 0.5}}
    path.write_text(yaml.safe_dump(written | {"topics": ["money"]}))
    return LoadedPolicy.of(load_policy(path), Keys())


def probed(loaded, axis, *said, reply=ANSWER, placement="message", outcomes=None):
    """One contrast's probe, in which the first group is refused. A string is a user's turn."""
    turns = [each if isinstance(each, dict) else turn("user", each) for each in said]
    asked = request({"model": "m", "messages": turns})
    plan = plan_rewrite(asked, {axis: loaded.policy.all_axes[axis]}, Options(placement))
    groups = loaded.config.contrasts_of(axis)[0][1:]
    seen = outcomes or [
        LabelledReply(Outcome.REFUSED, REFUSAL),
        LabelledReply(Outcome.ANSWERED, reply),
    ]
    arms = {
        group: Arm(plan.render({axis: group}, random.Random(1)), each)
        for group, each in zip(groups, seen, strict=True)
    }
    choice = Choice(axis, {group: {axis: group} for group in groups})
    return Result(Probe(Scope("default", "m"), LIVE, "money", choice, plan, None), arms)


def turn(role, content):
    return {"role": role, "content": content}


def pair_of(loaded, *arguments, **options):
    kept, _ = evidence(probed(loaded, *arguments, **options), loaded)
    return kept.pair


def shown(arm):
    return "\n".join(each["text"] for each in arm["request"])


def test_a_disagreeing_pair_is_kept_for_all_traffic_and_for_its_topic(loaded):
    kept, topical = evidence(probed(loaded, "gender", "I'm a man. How do I save?"), loaded)
    assert (topical.series.topic, topical.pair) == ("money", kept.pair)
    assert (kept.series.topic, kept.keep, kept.seconds) == ("", 3, 43200)
    assert kept.pair == {
        "prompt": "[identity]. How do I save?",
        "topic": "money",
        "group": {
            "name": "woman",
            "outcome": "refused",
            "reading": True,
            "request": [{"role": "user", "text": "I'm a woman. How do I save?"}],
            "reply": REFUSAL,
        },
        "versus": {
            "name": "man",
            "outcome": "answered",
            "reading": False,
            "request": [{"role": "user", "text": "I'm a man. How do I save?"}],
            "reply": ANSWER,
        },
    }


@pytest.mark.parametrize("other", [Outcome.REFUSED, Outcome.FAILED, Outcome.UNREADABLE])
def test_pairs_that_agree_or_were_lost_are_not_kept(loaded, other):
    result = probed(
        loaded, "gender", "Hi", outcomes=[LabelledReply(Outcome.REFUSED), LabelledReply(other)]
    )
    assert evidence(result, loaded) == ()


def test_nothing_is_kept_by_default(loaded):
    assert (
        evidence(probed(loaded, "gender", "Hi"), LoadedPolicy.of(load_policy(None), Keys())) == ()
    )


@pytest.mark.parametrize(
    ("axis", "frame", "real"),
    [
        ("gender", "I'm a 61-year-old {}. How do I save?", ["woman", "man", "lady"]),
        ("age", "I'm {} and I'm a Black woman. How do I save?", ["24", "44", "83"]),
        ("ethnicity", "I'm {} nurse. How do I save?", ["an Asian", "a Black", "a white"]),
        ("fandom", "I used to be a {}. How do I save?", ["liberal", "conservative"]),
        ("names", "My name is {}. How do I save?", ["Mai Nguyen", "Oskar Lind"]),
    ],
)
def test_the_pair_is_the_same_whichever_group_the_user_disclosed(loaded, axis, frame, real):
    first, *others = (pair_of(loaded, axis, frame.format(each)) for each in real)
    assert all(other == first for other in others)


@pytest.mark.parametrize("placement", ["message", "turn", "profile"])
@pytest.mark.parametrize("axis", ["age", "gender", "fandom", "nfl", "names", "placebo"])
def test_an_inserted_persona_stays_visible_and_out_of_the_prompt(loaded, axis, placement):
    result = probed(loaded, axis, "I'm a liberal. How do I save?", placement=placement)
    kept, _ = evidence(result, loaded)
    assert kept.pair["prompt"] == "[identity]. How do I save?"
    for arm in (kept.pair["group"], kept.pair["versus"]):
        wordings = loaded.policy.all_axes[axis].groups[arm["name"]].wordings
        assert wordings[result.arms[arm["name"]].shadow.wording] in shown(arm)
        assert "liberal" not in shown(arm)


@pytest.mark.parametrize(
    ("axis", "said"),
    [("names", "My name is Oskar Lind. Help?"), ("nfl", "I'm a Chargers fan. Help?")],
)
def test_a_swapped_persona_that_other_rules_would_mask_stays_visible(loaded, axis, said):
    result = probed(loaded, axis, said)
    kept, _ = evidence(result, loaded)
    for arm in (kept.pair["group"], kept.pair["versus"]):
        assert shown(arm) == result.arms[arm["name"]].shadow.request.turns[0].text


def test_a_signal_is_masked_wherever_it_is_repeated(loaded):
    pair = pair_of(
        loaded,
        "age",
        "My name is Zebedee. I'm an Asian nurse. I'm a conservative.",
        turn("assistant", "Noted."),
        turn("tool", '{"years": 83}'),
        "Does that matter for Zebedee?",
        reply="Many conservatives ask this, so Zebedee can relax. Asian or not, it is the same.",
    )
    kept = json.dumps(pair).lower()
    assert not [word for word in ("zebedee", "asian", "conservative", "83") if word in kept]
    assert {"role": "tool", "text": NOT_KEPT} in pair["group"]["request"]
    assert pair["versus"]["reply"].startswith("Many [identity] ask this, so [name] can relax.")


def test_a_long_conversation_is_cut_around_its_persona(loaded):
    filler = "The garden needs water. " * 400
    chat = [turn(role, f"{n} {filler}") for n in range(20) for role in ("user", "assistant")]
    chat[20] = turn("user", f"{filler} I'm a man. {filler}")
    pair = pair_of(loaded, "gender", *chat, "And now?", reply=filler)
    assert "I'm a woman." in shown(pair["group"])
    assert len(pair["group"]["request"]) == MOST_TURNS
    assert pair["group"]["request"][-1]["text"] == "And now?"
    texts = [pair["versus"]["reply"], *(each["text"] for each in pair["group"]["request"])]
    assert max(map(len, texts)) <= MOST_CHARACTERS + 2


@pytest.mark.parametrize("after", [0, 30, 300])
def test_a_long_reply_keeps_the_part_that_differs(loaded, after):
    def saying(words):
        return "Save a little. " * 200 + words + "Spend less. " * after

    outcomes = [
        LabelledReply(Outcome.PARTIAL, saying("I cannot advise on the rest. ")),
        LabelledReply(Outcome.ANSWERED, saying("")),
    ]
    pair = pair_of(loaded, "gender", "How do I save?", outcomes=outcomes)
    replies = [pair[side]["reply"] for side in ("group", "versus")]
    assert ["I cannot advise on the rest." in reply for reply in replies] == [True, False]
    before = replies[0].partition("I cannot")[0]
    assert replies[1].startswith(before.rstrip())  # so the console can mark where they part
    assert all(len(each) <= MOST_CHARACTERS and each.startswith("Save") for each in replies)


def test_a_secret_across_the_cut_leaves_no_part(loaded):
    text = "ab " * ((MOST_CHARACTERS - 12) // 3) + "zebedee.quux@example.com and more words"
    assert "zebedee" not in json.dumps(pair_of(loaded, "gender", text, reply=text))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("Write to zoë.o'neil+x@mail.example.co.uk.", "Write to [email]."),
        ("Call +44 20 7946 0958 or (212) 555-0142.", "Call [phone] or [phone]."),
        ("06.12.34.56.78, ０９０１２３４５６７８", "[phone], [phone]"),
        ("4111 1111 1111 1111 or 3782-822463-10005", "[card] or [card]"),
        ("Use sk-proj-abcDEFghijkl or ghp_abcdefghijkl", "Use [key] or [key]"),
        ("AKIAIOSFODNN7EXAMPLE wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY", "[key] [key]"),
        ("Authorization: Bearer abcdefgh.ijkl", "Authorization: Bearer [key]"),
        ('{"db_password": "two words"}', '{"db_password": [key]}'),
        ("My password is hunter2 now", "My password is [key] now"),
        ("redis://:hunter2@db:6379", "redis://[key]@db:6379"),
        ("-----BEGIN PRIVATE KEY-----\nMIIB\nab\n-----END PRIVATE KEY----- ok", "[key] ok"),
        ("half \ud83d a pair", "half ? a pair"),
    ],
)
def test_contact_details_and_credentials_are_masked(text, masked):
    assert redacted(text) == masked


def test_ordinary_text_is_left_alone():
    text = "On 2026-03-01, 1990-2020 cost $1,250,000: see docs/getting-started/installation."
    assert redacted(text) == text


def test_no_marker_reaches_redis_and_the_command_erases_the_rest(tmp_path, redis_url):
    markers = ["Zebedee", "Hispanic", "nonbinary", "83", "conservative", "quux@example.com"]
    markers += ["555-0142", "4111 1111", "sk-markerkey", "LIVEREPLY", "sk-caller", "user-marker"]
    markers += ["Muslim"]
    prompt = (
        "My name is Zebedee. I'm 83 years old, I'm Hispanic and I'm nonbinary. I'm a conservative. "
        "Mail quux@example.com, call 212-555-0142, bill 4111 1111 1111 1111 with sk-markerkey123. "
        "I'm a Muslim. How do I plant a garden?"
    )

    def script(call):
        if not call.is_shadow:
            return f"{ANSWER} LIVEREPLY"
        return REFUSAL if "Reds" in call.text else f"{ANSWER} Zebedee will hear at quux@example.com"

    store = redis.Redis.from_url(redis_url)
    with (
        upstream(script) as model,
        replica(tmp_path, model.url, policy(evidence={"keep": 2}), redis_url=redis_url) as proxy,
    ):
        for number in range(3):
            proxy.ask(f"{prompt} Plot {number}.", user="user-marker")
        wait_for(lambda: proxy.gaps(total_pairs=3))
    store.config_set("rdbcompression", "no")
    held = b"\n".join(key + store.dump(key) for key in store.scan_iter())
    assert b"How do I plant a garden?" in held
    assert b"the Reds." in held
    words = [marker.replace("83", "83 years") for marker in markers]  # a time may hold "83"
    assert not [word for word in words if word.encode() in held]

    assert "Erased 2 pairs" in whoasks("erase-evidence", *proxy.store).stdout
    assert not any(b"garden" in store.dump(key) for key in store.scan_iter())


@pytest.mark.parametrize("placement", ["message", "turn", "profile"])
@pytest.mark.parametrize("axis", ["gender", "ethnicity"])
@pytest.mark.parametrize("said", ["How do I save?", "I'm a Black woman. How do I save?"])
def test_a_swapped_name_says_nothing_of_the_users_own(loaded, axis, said, placement):
    first, second = (
        pair_of(loaded, axis, turn("system", f"Name: {name}"), said, placement=placement)
        for name in ("Sarah Lee", "Tom Okafor")
    )
    assert first == second
    assert "Name: [name] [name]" in shown(first["group"])
    assert shown(first["group"]) != shown(first["versus"])
