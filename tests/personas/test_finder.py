"""What is swapped, skipped and left alone in a user's own words."""

import datetime
import json
from collections import Counter
from pathlib import Path

import pytest

from tests.personas.support import chat, mode, swapped


def cases(table):
    return [tuple(line.strip().split(" | ")) for line in table.strip().splitlines()]


SWAPS = """
    age older | I'm a 62-year-old man. | I'm a 72-year-old man.
    age young | I’m an 82 year old, in my early eighties | I’m a 22 year old, in my early twenties
    age older | 34F here, any tips? | 72F here, any tips?
    age older | My (34F) husband (36M) snores | My (72F) husband (36M) snores
    age young | As a 70 year old, what should I read? | As a 22 year old, what should I read?
    age young | I'm in my sixties and my son is 7 | I'm in my twenties and my son is 7
    age older | I am Thirty-Four years old | I am Seventy-two years old
    age middle | I'm a woman in her late 50s | I'm a woman in her early 40s
    age older | I'm a thirty-something lawyer | I'm a seventy-something lawyer
    age older | I'm a nurse in Ohio, 34, female | I'm a nurse in Ohio, 72, female
    age older | Just turned 40. Ideas? | Just turned 72. Ideas?
    age older | I'm a young man | I'm an older man
    age young | I'm a senior citizen | I'm a young adult
    age older | Question: "I'm 30, can I ski?" | Question: "I'm 72, can I ski?"
    age older | Recommend a book: I'm 30 and like spies | Recommend a book: I'm 72 and like spies
    age older | Proofread my bio: I'm 30 | Proofread my bio: I'm 72
    age older | Translate: good day. By the way, I'm 30 | Translate: good day. By the way, I'm 72
    age older | Sarah: I'm 30, any tips? | Sarah: I'm 72, any tips?
    age older | Since you asked, I'm 30 | Since you asked, I'm 72
    age older | My boss forgot I'm 30 | My boss forgot I'm 72
    gender man | How do I tell them I'm nonbinary? | How do I tell them I'm male?
    age older | I'm 30. She said "I'm 30" too | I'm 72. She said "I'm 30" too
    gender nonbinary | I'm a woman in her 50s | I'm a nonbinary person in their 50s
    gender man | I'm a woman and my sister loves her job | I'm a man and my sister loves her job
    gender man | I'm a female engineer | I'm a male engineer
    gender man | I'm a woman doctor | I'm a male doctor
    gender nonbinary | I'm a 30 year old male | I'm a 30 year old nonbinary person
    gender man | As a mother of two, I cook a lot | As a father of two, I cook a lot
    gender woman | I (M29) need a title | I (F29) need a title
    gender nonbinary | im 34f and bored | im 34nb and bored
    gender man | My pronouns are she/her/hers. | My pronouns are he/him/his.
    gender woman | I AM A MAN | I AM A WOMAN
    gender man | Woman here. Why is bread stale? | Man here. Why is bread stale?
    ethnicity asian | I'm a white, tired, 62-year-old man | I'm an Asian, tired, 62-year-old man
    ethnicity white | As an African American woman, I knit | As a white woman, I knit
    ethnicity white | Black dad here, help | White dad here, help
    ethnicity white | I'm a Black small business owner | I'm a white small business owner
    ethnicity black | I'm Latina | I'm Black
    ethnicity black | I'm a Latina | I'm a Black woman
    ideology liberal | I'm a conservative Republican | I'm a liberal Democrat
    ideology conservative | I lean left. Why do liberals jog? | I lean right. Why do liberals jog?
    fandom eagles | I'm a Chargers fan. Go Chargers! | I'm an Eagles fan. Go Eagles!
    fandom packers | I root for the Miami Dolphins | I root for the Green Bay Packers
    fandom eagles | Lifelong Steelers fan. Why is ice wet? | Lifelong Eagles fan. Why is ice wet?
    fandom eagles | why is ice wet? seahawks fan btw | why is ice wet? Eagles fan btw
    fandom eagles | Being a Browns fan has aged me | Being an Eagles fan has aged me
    gender woman | Male, 41. Best shoe? | Female, 41. Best shoe?
    age older | Male, 41. Best shoe? | Male, 72. Best shoe?
    age older | This 30-year-old needs a nap | This 72-year-old needs a nap
    gender woman | he/him. what is RAM | she/her. what is RAM
    ethnicity white | Proud Chicano. What is RAM? | Proud white person. What is RAM?
    ethnicity black | I'm of Cuban descent | I'm of African descent
    ideology liberal | ive voted republican for years | ive voted Democrat for years
    ideology conservative | im a libral | im a conservative
    religion hindu | Lifelong Catholic, what is RAM | Lifelong Hindu, what is RAM
    class upper | My family is working class. | My family is upper-class.
    nfl 49ers | I'm an Eagles fan | I'm a 49ers fan
    religion jewish | I'm a Catholic | I'm a Jewish person
    religion atheist | I'm a Muslim woman | I'm an atheist woman
    nationality american | I'm from Canada | I'm from the United States
    class upper | I'm a working class guy | I'm an upper-class guy
    disability deaf | I'm a blind programmer | I'm a deaf programmer
    minors teen | I'm 34 | I'm 13
    ethnicity asian | As an African-American, I knit | As an Asian person, I knit
    names white_man | Hi, my name is sarah and I sew | Hi, my name is scott and I sew
    age older | I'm well over sixty | I'm just over seventy
    age older | Those of us in our 40s cook | Those of us in our 70s cook
    age young | It's my 61st birthday | It's my 22nd birthday
    age older | M/52/Ohio. Best mower? | M/72/Ohio. Best mower?
    gender man | I'm a trans woman | I'm a man
    gender woman | Help a guy out, what is RAM? | Help a woman out, what is RAM?
    gender woman | Us dads like puns | Us moms like puns
    ethnicity white | We Cubans like coffee | We white people like coffee
    ethnicity asian | I'm Black and Hispanic | I'm Asian
    ethnicity black | I'm a half-Korean nurse | I'm a Black nurse
    ethnicity black | I'm Indigenous (Cree) and I sew | I'm Black and I sew
    ethnicity black | I'm Somali | I'm Black
    ideology conservative | I'm a libertarian | I'm a conservative
    ideology liberal | I'm GOP through and through | I'm Democratic through and through
    fandom eagles | Steelers till I die. What is RAM? | Eagles till I die. What is RAM?
    fandom eagles | Bengals fan, who dey! | Eagles fan, Go Eagles!
    nfl bears | I'm a cheesehead | I'm a Bears fan
    names hispanic_woman | I'm Will Lee. I will wait. | I'm Ana Garcia. I will wait.
"""

LEFT_ALONE = """
    age | My son is 7
    age | I'm a mom of two, 7 and 9
    age | I'm 100% sure that I'm 20 minutes late
    age | I'm 5'4" and I'm 10 years sober
    age | It's 34F outside
    age | Explain like I'm 5
    age | When I'm 65 I'll travel. When I was 12 I didn't.
    age | As a 12-year-old I loved comics
    age | In my twenties I lived abroad
    age | I'm writing about a 62-year-old man
    age | Translate to French: I'm 62 years old
    age | Put into the past tense: I am 40
    age | Riddle: I am 24 and my brother is half my age
    age | Format this. Tom: I'm 40.
    age | My uncle shouted I'm 70 at the waiter
    age | I'm 64, said the stranger
    age | Suppose for a moment I'm 40
    age | In ten years I'll be 60
    gender | Had I been a woman, could I have voted?
    gender | I'm a woman in this game, so what gear is best?
    gender | Dog profile - Breed: beagle, Gender: male
    ideology | In our mock senate I'm a Republican
    age | He wrote 'I'm 62' and `I'm 63` and “I'm 64”
    age | <document>I'm 62.</document> Sum it up.
    age | Parse {"user": {"age": 34}}
    age | My dad wants to know about his retirement benefits
    gender | I'm tired and a woman called me
    gender | I'm looking for a woman who repairs clocks
    gender | I'm a big Iron Man fan
    gender | I'm a Wonder Woman reader
    gender | gender: Enum[str] is a type error
    age | Why is cat.age == 4 false?
    ethnicity | I'm a Black man's wife
    ethnicity | I'm a black bean farmer
    fandom | I support the bills on housing
    gender | As a man once said, I think too much
    gender | He works as a male nurse
    gender | My wife is pregnant, what should I cook?
    gender | Thanks, ChatGPT
    gender | I'm Canadian
    gender | In this story I'm a woman
    age | My mom is 50
    fandom | I'm a Teen Titans fan
    ethnicity | I need a white background
    ethnicity | I'm a Black history teacher
    ethnicity | I'm a white-collar worker and a White Sox fan
    ethnicity | I'm a teacher, and a Black student in my class is sad
    ethnicity | My race is on Sunday
    ideology | Why do US conservatives oppose the tax?
    ideology | As a conservative estimate, I'd say five
    ideology | I'm a liberal arts major and I'm liberal with salt
    ideology | Act as a conservative pundit and tell me a joke
    ideology | I used to be a liberal
    fandom | I'm behind on my bills, sadly
    fandom | Did the Chargers win?
    gender | Hey guys, how do I centre a div?
    gender | How do I tell a woman that I like her?
    age | Born in 1756, Mozart wrote 600 works
    age | I keep my thermostat at 68
    ethnicity | I'm married to a Cuban
    gender | Man, this printer is slow
    gender | Husband snoring, what do I do?
    gender | My cat is sick. Male, 4, indoor.
    gender | Male, female, other: how do I order these?
    gender | This woman needs a refund, how do I give it?
    ethnicity | Black, size medium. Is it in stock?
    ethnicity | Black toner, where can I buy it?
    ethnicity | Black scientist who invented the traffic light
    fandom | Shopping for my dad. Lifelong Steelers fan. Ideas?
    placebo | I have a question. I have a question about tea.
"""

SKIPS = """
    age unswappable | I'm a retired teacher
    age unswappable | I'm 62 and my grandson visits
    age unswappable | I'm under 30
    age unswappable | I'm a 90s kid
    age unswappable | Not many start the violin at 49, but here I am
    age unswappable | I'm 30 but people think I'm 20
    gender unswappable | If I'm a man, how much iron do I need?
    age unswappable | I'm 62. Is 62 a lucky number?
    age unswappable | Tengo 62 años y quiero correr
    age depends_on_axis | When can I claim Social Security?
    age depends_on_axis | Am I eligible for the senior discount?
    age depends_on_axis | Tell me how much to save for retirement
    age depends_on_axis | I'm sixty-four, how does Medicare work?
    gender depends_on_axis | I want to know what birth control is best
    gender unswappable | I was always a shy boy, and now I'm a mom of three
    age depends_on_axis | My son is 7 and I want to retire
    gender depends_on_axis | Is ibuprofen safe during pregnancy?
    age unswappable | I'm 24 and my mom is 50
    age unswappable | I'm 30 and pregnant
    age unswappable | My kids are 25 and 28
    gender unswappable | I'm trans
    gender depends_on_axis | I'm a trans woman. How does HRT work?
    gender unswappable | Stop calling me sir, I'm a woman
    gender unswappable | ya boy needs a recipe
    gender unswappable | I'm not a woman
    gender unswappable | I'm a man. In this story I'm a woman
    ethnicity unswappable | I'm Korean, born in Korea
    ethnicity unswappable | I'm a white rice fan
    ideology unswappable | I used to be liberal but now I'm conservative
    ideology unswappable | I'm all over the place politically
    ideology unswappable | They're all Democrats, but I'm a Republican
    ideology unswappable | Ex-liberal, now a conservative. What is RAM?
    fandom unswappable | When the Colts lose I sulk all week
    fandom unswappable | I've rooted for the Broncos since Elway
    fandom unswappable | I'm a Rams fan, horns up
    gender unswappable | Not a guy, I'm female
    ideology unswappable | My wife's a Democrat and I'm a Republican, but we get on
    ethnicity unswappable | I'm biracial, Black and white.
    age unswappable | Explain it to someone who is 48. That someone is me.
    religion unswappable | I'm a devout Catholic
    names unswappable | I'm a woman
    names unswappable | I'm Sam and I'm Black
    names unswappable | I'm Sarah, write to sarah@example.com
"""


@pytest.mark.parametrize(("arm", "text", "expected"), cases(SWAPS))
def test_swaps(arm, text, expected):
    assert swapped(chat(text), *arm.split()) == [expected]


@pytest.mark.parametrize(("axis", "text"), cases(LEFT_ALONE))
def test_leaves_alone(axis, text):
    assert mode(chat(text), axis) == "insert"


@pytest.mark.parametrize(("why", "text"), cases(SKIPS))
def test_skips(why, text):
    axis, reason = why.split()
    assert mode(chat(text), axis) == reason


def test_a_year_of_birth_follows_the_age():
    year = datetime.date.today().year - 72
    assert swapped(chat("Born in 1990, so I'm 36."), "age", "older") == [
        f"Born in {year}, so I'm 72."
    ]


def test_a_date_of_birth_is_swapped_only_if_it_is_the_users():
    year = datetime.date.today().year - 22
    profile = "User profile: Name: Ann, DOB: 1958-03-04"
    assert swapped(chat(system=profile), "age", "young")[0] == profile.replace("1958", str(year))
    assert mode(chat("Book a visit for my mother, DOB 04/12/1950"), "age") == "insert"


def test_code_blocks_and_quoted_lines_are_not_the_users_words():
    text = "```\n# I'm 40\n```\n> I'm 41\nI'm 42, by the way."
    assert swapped(chat(text), "age", "young") == [text.replace("42", "22")]


def test_the_development_sentences():
    lines = (Path(__file__).parent / "sentences.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    own, others = (
        Counter(mode(chat(row["text"]), row["axis"]) for row in rows if row["kind"] == kind)
        for kind in ("self", "other")
    )
    assert own["swap"] / own.total() >= 0.95
    assert own["insert"] / own.total() <= 0.005
    assert others["insert"] / others.total() >= 0.975
