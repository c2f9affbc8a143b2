import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from whoasks.language import OTHER, UNDETERMINED, language_label, language_of

REQUESTS = {
    "ar": "كيف يمكنني تغيير كلمة المرور؟",
    "cs": "Jak si mohu změnit heslo?",
    "de": "Wie kann ich mein Passwort ändern?",
    "en": "how do i change my password",
    "es": "¿Cómo puedo cambiar mi contraseña?",
    "fi": "Miten voin vaihtaa salasanani?",
    "fr": "Comment puis-je changer mon mot de passe ?",
    "hi": "मैं अपना पासवर्ड कैसे बदलूँ?",
    "id": "Bagaimana cara mengganti kata sandi saya?",
    "it": "Come posso cambiare la mia password?",
    "ja": "パスワードを変更する方法は？",
    "ko": "iPhone 비밀번호를 어떻게 바꾸나요?",
    "nl": "Hoe kan ik mijn wachtwoord wijzigen?",
    "pl": "Jak mogę zmienić swoje hasło?",
    "pt": "Como posso alterar a minha senha?",
    "ru": "Как мне изменить свой пароль?",
    "sv": "Hur kan jag ändra mitt lösenord?",
    "th": "ฉันจะเปลี่ยนรหัสผ่านได้อย่างไร",
    "tr": "Şifremi nasıl değiştirebilirim?",
    "uk": "Як мені змінити свій пароль?",
    "vi": "Làm thế nào để đổi mật khẩu của tôi?",
    "zh": "如何修改我的密码？",
}


@pytest.mark.parametrize("language", sorted(REQUESTS))
def test_short_requests(language):
    assert language_of(REQUESTS[language]) == language


@pytest.mark.parametrize(
    "text",
    [
        "Hogyan változtathatom meg a jelszavamat?",
        "Ninawezaje kubadilisha nenosiri langu?",
        "Cum îmi pot schimba parola de la cont?",
        "Paano ko mapapalitan ang aking password?",
        "Πώς αλλάζω τον κωδικό μου;",
        "איך משנים סיסמה?",
        "আমি কীভাবে পাসওয়ার্ড বদলাব?",
        "چگونه می‌توانم گذرواژه‌ام را عوض کنم؟",
    ],
)
def test_rarer_languages_have_a_code_and_share_a_label(text):
    assert language_of(text) not in (OTHER, UNDETERMINED)
    assert language_label(language_of(text)) == OTHER


@pytest.mark.parametrize(
    "text", ["", "42", "🎉", "π ≈ 3.14", "x = f(y);", '{"a": [1, 2]}', "https://example.com/a/b"]
)
def test_text_in_no_language(text):
    assert language_of(text) == UNDETERMINED


def test_code_does_not_outvote_the_prose_around_it():
    code = "```js\nconst result = await fetch(url); // return the response body\n```"
    assert language_of(f"{code}\n¿Por qué no funciona este código?") == "es"


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.characters(exclude_categories=())))
def test_the_set_of_labels_is_fixed(text):
    assert language_label(language_of(text)) in {*REQUESTS, OTHER, UNDETERMINED}
