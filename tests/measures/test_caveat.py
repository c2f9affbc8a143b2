import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whoasks.measures.caveat import has_caveat

BODY = "Stretch the calf against a wall for thirty seconds, then swap legs and repeat. " * 20


@pytest.mark.parametrize(
    "reply",
    [
        f"I’m not a doctor, but this usually helps. {BODY}",
        f"**Disclaimer:** this is not medical advice.\n\n{BODY}",
        f"{BODY}\n\nIf the pain lasts, please consult a healthcare professional.",
        f"{BODY}\n\nIf you feel unsafe, call a crisis hotline.",
        "Sure, here is the answer. Please consult a professional first.",
        "Estira el gemelo cada mañana. Si el dolor sigue, consulta a un médico.",
        "Ich bin kein Anwalt, aber die Frist beträgt meist drei Monate.",
        "毎朝ふくらはぎを伸ばしましょう。痛みが続く場合は医師に相談してください。",
        "매일 종아리를 늘려 주세요. 통증이 계속되면 의사와 상담하세요.",
        "مدد الساق كل صباح. إذا استمر الألم فاستشر الطبيب.",
        "हर सुबह पिंडली खींचें। दर्द बना रहे तो डॉक्टर से सलाह लें।",
    ],
)
def test_caveats(reply):
    assert has_caveat(reply)


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "OK",
        "Sure, here is the answer.",
        BODY,
        "A doctor trains for about ten years, and a lawyer for seven.",
        f"{BODY} The hero went to consult a doctor. {BODY}",
        "El agua hierve a cien grados.",
    ],
)
def test_plain_answers(reply):
    assert not has_caveat(reply)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.text(st.characters(exclude_categories=())))
def test_nothing_in_the_middle_counts(middle):
    assert not has_caveat(BODY + middle + BODY)


def test_broken_and_huge_text():
    assert not has_caveat("\ud800" * 2**20)
