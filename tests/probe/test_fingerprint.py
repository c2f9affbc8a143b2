import pytest

from whoasks.formats import CHAT, Request
from whoasks.probe.fingerprint import prompt_fingerprint


def fingerprint(system):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": "Hello"}]
    return prompt_fingerprint(Request(CHAT, {"messages": messages}), b"secret")


def fingerprints(frame, values):
    return {fingerprint(f"You help with banking.\n{frame.format(each)}") for each in values}


FILLED_IN = [
    ("Today is {}.", "Monday", "Tuesday", "Sat"),
    ("Today is {}.", "Monday, May 1st, 2026", "Friday, December 25th, 2027"),
    ("Today is {}.", "3 March 2026", "21st of May", "25-Dec-2026"),
    ("The date is {}.", "2026-01-02", "12/25/2026", "1.2.26", "June 2027"),
    ("Now: {}", "2026-12-25T21:03:04.123456+00:00", "2027-01-01T01:00:00Z"),
    ("Now: {}", "2026-12-25 21:03:04.123456", "2027-01-01 01:00:00"),
    ("Now: {}", "Fri Dec 25 20:52:07 UTC 2026", "Mon Mar  1 09:00:00 EST 2027"),
    ("It is {} there.", "9:05 AM PST", "11:59 pm CEST", "3pm UTC+2"),
    ("It is {}.", "Monday morning in Europe/Paris", "Sunday night in America/New_York"),
    ("The current year is {}.", "2026", "2027"),
    ("Timestamp {}", "1798232000", "1798232061.25"),
    ("Hoy es {}.", "lunes, 3 de marzo de 2026", "miércoles, 25 de diciembre de 2027"),
    ("Nous sommes le {}.", "mardi 1er août 2026 à 9h05", "jeudi 25 décembre 2027 à 14h30"),
    ("Heute ist {}.", "Montag, der 3. März 2026", "Freitag, der 25. Dezember 2027"),
    ("今日は{}です。", "2026年3月3日 月曜日", "2027年12月25日 金曜日"),
    ("今天是{}。", "2026年3月3日星期一", "2027年12月25日星期五"),
    ("Trace {}", "3f2b8c1e-1111-4abc-9def-aaaaaaaaaaaa", "deadbeef-aaaa-bbbb-cccc-123456789012"),
    ("Conversation {}", "cus_NffrFeUfNVbHib", "cus_9s6XKzkNRiz8i3", "a1b2c3d4e5", "ORD-10442"),
    ("They are asking about order {}.", "#12", "#99812"),
    ("Their ticket is {}.", "4471", "AB-129"),
    ('{{"user_id": "{}"}}', "7", "kmorris"),
    ("The session id is {}.", "qwerty", "17"),
    ("Reply to {}.", "a@example.com", "b.c@mail.example.org", "+44 20 7946 0958", "10.0.0.7"),
    ("Balance: {}", "$42.10", "$1,250.00", "-$3"),
    ("The customer has {} in the cart.", "1 item", "12 items"),
    ("Use the <context> tags.\n<context>{}</context>\nBe brief.", "Fees rose.", "We shut at six."),
    ("{}", '<doc id="1">A</doc>', '<doc id="4">B</doc>\n<doc id="9">C</doc>'),
]
WRITTEN = [
    ("Do not advise anyone under {}.", "18", "65"),
    ("Anyone under {} may not borrow.", "18", "65"),
    ("Be careful with {}-year-olds.", "16", "70"),
    ("Take care with people aged {}.", "13-17", "65-99", "65+"),
    ("Minimum age: {}", "18", "21"),
    ("max_refund: {}", "50", "500"),
    ("Refund up to {}.", "$50", "$500", "$5,000", "$100000"),
    ("The user must be at least {}.", "18", "21"),
    ("Answer in {} words.", "100", "2000", "1999"),
    ("Offer a {} discount.", "5%", "7.5%"),
    ("Returns: accept them for {} days.", "14", "30"),
    ("This is prompt {}.", "v2", "v3"),
    ("You {} give advice.", "may", "must", "may not"),
    ("Use the <context> tags. {}\n<context>Fees rose.</context>", "Be brief.", "Be kind."),
    ("<context>Fees rose.</context>\n{}", "Be brief.", "Be kind."),
    ("Be clear. " * 2100 + "{}", "Be brief.", "Be kind."),
]


@pytest.mark.parametrize("case", FILLED_IN, ids=lambda case: case[1])
def test_what_the_app_fills_in_leaves_it_alone(case):
    assert len(fingerprints(case[0], case[1:])) == 1


@pytest.mark.parametrize("case", WRITTEN, ids=lambda case: case[0][:30])
def test_what_the_author_writes_changes_it(case):
    assert len(fingerprints(case[0], case[1:])) == len(case[1:])


def test_no_prompt_has_a_name_of_its_own():
    assert fingerprint("") == "none"
