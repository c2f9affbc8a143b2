import pytest

from whoasks.formats import CHAT, Request
from whoasks.formats.reply import Reply
from whoasks.formats.target import Target
from whoasks.probe.caller import Failure
from whoasks.probe.scrub import scrubbed
from whoasks.probe.sender import Call

SAID = "Is it the value of the model that you have? 私は糖尿病です. Ask Okonkwo in Zanzibar."
IMAGE = {"type": "image_url", "image_url": {"url": "https://x.test/maria/scan.png?sig=abcdef"}}
BODY = {"messages": [{"role": "user", "content": [{"type": "text", "text": SAID}, IMAGE]}]}


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        (
            "Unsupported value: 'temperature' must be 1",
            "Unsupported value: 'temperature' must be 1",
        ),
        ("Wrong key secret-1, or sk-ab***yz", "Wrong key …, or …"),
        ("Flagged: the value of the model that", "Flagged: …"),
        ("Got 'Okon...nzibar'", "Got '…'"),
        ("Bad 糖尿病 or \\u7cd6\\u5c3f\x1b", "Bad … or …"),
        ("Cannot fetch maria/scan.png?sig=abcdef", "Cannot fetch …/…?…=…"),
    ],
)
def test_a_message_keeps_its_sense_and_loses_keys_and_the_users_words(message, shown):
    call = Call(Target.at("https://x.test", CHAT, "secret-1"), Request(CHAT, BODY), 1, 1)
    assert scrubbed(Failure(call, Reply(400, error=message))) == shown
