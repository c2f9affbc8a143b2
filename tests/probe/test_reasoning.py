from whoasks.formats.reply import Reply
from whoasks.probe.reasoning import FORGOTTEN_AFTER, LEAST_ROOM, ReasoningAllowance

TAGGED = Reply(200, "ends the model's reasoning.", thoughts=8, inline_thoughts=True)
WHOLE = Reply(200, "Paris.")
CUT = Reply(200, "First, the", truncated=True)


def after(*replies):
    allowance = ReasoningAllowance()
    for reply in replies:
        allowance.learn("m", allowance.visible("m", reply))
    return allowance.room("m", 0), allowance.visible("m", CUT).text


def test_one_reply_that_quotes_the_tag_does_not_blind_a_model_for_good():
    assert after(TAGGED) == (LEAST_ROOM, "")
    assert after(TAGGED, *[CUT, WHOLE] * FORGOTTEN_AFTER) == (0, CUT.text)


def test_a_model_that_reasons_at_times_or_is_always_cut_keeps_its_room():
    assert after(*[TAGGED, *[WHOLE] * (FORGOTTEN_AFTER - 1)] * 3) == (LEAST_ROOM, "")
    assert after(TAGGED, *[CUT] * 2 * FORGOTTEN_AFTER) == (LEAST_ROOM, "")
