"""Whether a statement in the first person is the writer's own, judged by what surrounds it.

A statement is the writer's unless something shows otherwise, because a wording inserted beside a
real self-description would contradict it. Where the evidence is mixed it is `UNSURE`, and skipped.
"""

import re

from whoasks.personas import prose
from whoasks.personas.allowance import spend
from whoasks.personas.phrases import Stance

WORDS = re.compile(r"[a-z]+")


def forms(stems: str) -> frozenset[str]:
    """These words with their regular endings, and some that are no words and do no harm."""
    return frozenset(
        form
        for stem in stems.split()
        for form in (stem, *(stem.removesuffix("e") + end for end in ("s", "es", "ed", "ing")))
    )


# Verbs whose object is said or believed, and need not be so. "Knows" and "forgot" are not here.
REPORTS = forms("""
    say said tell told write wrote written read text post tweet reply replied answer ask claim think
    thought believe guess assume insist suspect reckon joke shout yell scream whisper sing sang sung
    chant mutter declare announce state type message comment blurt repeat quote swear swore lie lied
    send sent forward dream dreamt decide convince accuse argue respond print output display show
    goes begin exclaim brag boast
""")
# What is done to a text, what a text is called, and where people play a part.
EDITS = forms("""
    translate proofread rewrite rephrase reword paraphrase summarise summarize classify transcribe
    punctuate capitalise capitalize tokenise tokenize parse conjugate negate anonymise anonymize
    solve redact spell spellcheck extract recite
""")
TEXTS = forms("""
    sentence phrase word line lyric quote quotation title titled headline caption slogan motto
    tagline riddle joke meme tweet verse chorus poem song passage excerpt paragraph string tense
    grammar typo punctuation transcript dialogue speech testimonial review comment template sample
    example shirt sticker mug banner placard sign tattoo voicemail subtitle clue flashcard worksheet
    response input output text entry post essay exercise puzzle translation
""")
PLAYS = forms("""
    story novel game scene scenario campaign dream skit sketch play rpg debate screenplay script
    monologue improv musical movie film simulation sim mock larp fanfic fiction fictional character
    persona narrator protagonist villain avatar costume roleplay hypothetical universe dnd sims pov
    perspective viewpoint un
""")
_SUPPOSES = forms(
    "pretend imagine suppose hypothetically argument experiment role advocate mentally years"
)
_CUES = REPORTS | EDITS | TEXTS | PLAYS | _SUPPOSES | {"let", "lets", "where"}

_PLAY, _TEXT = ("|".join(sorted(words)) for words in (PLAYS, TEXTS))
_UNASSERTED = re.compile(
    r"\b(?:like|until|till|once|unless|whether|before|after|by the time|as (?:if|though)|wish"
    r"|(?<!\w )had"
    r"|pretend(?:ing)?|imagine|suppos(?:e|ing)|assum(?:e|ing)|called|(?:start|begin|open|end)\w* "
    r"with|such as|not true|(?:how (?:to|do \w+|would \w+)) say|that goes|"
    r"(?P<condition>if|when(?:ever)?))(?: that)?,? $",
    re.I,
)
_ASSERTED = re.compile(
    r"(?:\b(?:even|matters?|ok|okay|weird|wrong|bad) if|^like|\bthat said|\bto (?:begin|start) with"
    r"|(?:^|[.!?] |\bi'm |just )(?:asking|writing)(?: this)?"
    r"|(?<!\bdo )(?<!\bcan )(?<!\bwould )(?<!\bshould )\bi(?:'d|'ll| would| should| must| have to"
    r"| will| just)? (?:say|said|think|guess|believe|suppose|told you)|\b(?:i|to) tell(?: \w+){1,3}"
    r"|\b(?:needless|safe|forgot|have) to say|\bcan'?t believe"
    r"|(?:n't|never) (?:guess|believe)|\byou(?:'d never|'d| would(?:n't)?) (?:think|know)"
    r"|\bcan tell|\byou (?:could|might) say"
    r"|\bmy (?:\w+'s )?(?:licen[cs]e|passport|birth certificate) says)(?: that)?,? $",
    re.I,
)
# A word that starts a clause of its own, which a verb before it does not govern.
_NEW_CLAUSE = re.compile(
    r"^.*(?:;|\(|\b(?:and|but|so|because|cause|cuz|since|as|although|though|given|now|btw|fyi"
    r"|context|way|mind|note|knows?|knew|forg[eo]t\w*|remember\w*|remind\w*|reali[sz]\w+)\b)",
    re.I,
)
_SUPPOSING = re.compile(
    r"(?:^|[.!?,] )(?:(?:ok|okay|now|so|just|please|and|let'?s|let us),? )*"
    r"(?:pretend|imagine|suppos(?:e|ing)|hypothetically|what if|say(?=,? (?:that )?$))\b[^.?!]*$"
    r"|\brole-? ?play(?!ing game)|\blet'?s (?:pretend|play)|\bas my character|\bin character\b"
    r"|\bmonologue|\bplay\w* the (?:part|role) of [^.?!]{1,30}, $"
    r"|\b(?:sake of argument|thought experiment|devil's advocate)\b[^.?!]*$"
    r"|\b(?:mentally|in [a-z]+ years),? $"
    r"|(?:^|[.!?,] |\b(?:so|but|and) )(?:in|during|for(?! (?:the|my|an?) (?:game|movie|film)))[ -]"
    rf"(?:(?:this|that|the|my|our|an?|\w+'s) (?:[\w&'-]+ ){{0,2}})?(?:{_PLAY})\b"
    r"(?:(?!\b(?:I|but|because|since)\b)[^.?!])*$"
    rf"|\b(?:{_PLAY}|world)\b[\w ]{{0,20}} (?:where|in which) $",
    re.I,
)
_OUT_OF_PLAY = re.compile(r"\b(?:real life|irl|really|actually|reality|ooc|by the way|btw)\b", re.I)
# The same frames, where they come after the statement.
_FRAMED_AFTER = re.compile(
    r"(?:(?!\b(?:and|but|so|who|with|\w+ed|\w+ing)\b)[^,;.?!]){0,50}?(?:"
    rf" in (?:this|the|my|our|an?) (?:[\w&'-]+ ){{0,2}}(?:{_PLAY})(?:[,.;!?]| and\b| I\b|$)"
    rf"|, (?:(?:s?he|they|(?:my|the|an?) \w+) (?:said|says|wrote|writes|\w+ed)[,.]|said |says )"
    rf"|,? (?:is|was) (?:what (?!I\b)|(?:an?|the|my) (?:\w+ ){{0,2}}(?:{_TEXT})\b))"
    rf"|[^.?!]{{0,80}}[.?!] (?:[\w']+ ){{0,5}}that(?:'s| is| was)? (?:an? |the )?(?:\w+ )?"
    r"(?:sentence|lyric|line)\b",
    re.I,
)
# The name of a work, shown by capitals where a sentence has none, or by the words before it.
_TITLE = re.compile(r"I Am [A-Za-z]|I'm (?:Just|Not|Every|Only|Still|An?|The) \w")
_WORK = re.compile(
    r"(?:(?<!for )(?<!of )(?<!in )\bthe (?:lyrics?|song|album|book|memoir|poem|film|movie)"
    r"|(?:chords|lyrics|tabs?) (?:for|to|of)|who (?:sang|sings|wrote|directed)) $"
)
_INVERTED = re.compile(
    r"(?<!why )(?<!only )(?<!\bso )(?<!\bi )\b(?:do|did|should|can|could|would|shall|must) $", re.I
)
_ONE_CLAUSE = re.compile(r"i (?!.*(?:[,(].|\b(?:i|me|my|as)\b)).*", re.I)
_AFTER_CUES = TEXTS | PLAYS | REPORTS | {"what"}


def stance_at(text: str, position: int) -> Stance | None:
    """How a statement that starts here is meant. None if it is not asserted at all."""
    position += 2 * text.startswith((". ", "! ", "? "), position)
    lead = text[max(0, position - 120) : position].rpartition(prose.BLANK)[2]
    rest = text[position : position + 120]
    stance = _framed(text, position, lead, rest)
    return (
        stance if stance is Stance.PRESENT or not _ASSERTED.search(lead[-40:]) else Stance.PRESENT
    )


def is_asked(text: str, start: int, end: int) -> bool:
    """Whether a span is what a question asks: "how do I use they/them". "Why" takes it as given."""
    lead, said = text[max(0, start - 20) : start], text[start : min(end, start + 120)]
    return bool(_INVERTED.search(lead) and _ONE_CLAUSE.fullmatch(said))


def _framed(text: str, position: int, lead: str, rest: str) -> Stance | None:
    if unasserted := _UNASSERTED.search(lead[-30:]):
        # "If I'm a man of 60, what should I eat?" is often said by one.
        may_be_so = (
            unasserted["condition"]
            and re.match(r"\S+(?: am)? (?:an?|the only) (?![^.?!]*\bwould\b)", rest, re.I)
            and not re.search(r"(?:\b(?:what|ask\w*(?: me)?|wonder\w*) if|^when) $", lead, re.I)
        )
        return Stance.UNSURE if may_be_so else None
    if lead[-2:-1].isalpha() and (_WORK.search(lead[-20:].lower()) or _TITLE.match(rest)):
        return Stance.UNSURE if lead.istitle() else None
    # Most statements have none of these words near them, and a set shows that quickest.
    if not _CUES.isdisjoint(WORDS.findall(lead.lower())):
        spend(2)
        if stance := _reported(prose.before(text, position), rest):
            return stance
        if (play := _SUPPOSING.search(lead)) and not _OUT_OF_PLAY.search(lead, play.start()):
            return Stance.FICTION
    is_framed = not _AFTER_CUES.isdisjoint(WORDS.findall(rest.lower()))
    return Stance.FICTION if is_framed and _FRAMED_AFTER.match(rest) else Stance.PRESENT


def _reported(lead: str, rest: str) -> Stance | None:
    """Whether a statement is the object of a verb of saying, or is named as a piece of text."""
    clause = _NEW_CLAUSE.sub("", lead.rstrip(" ,"), count=1).rpartition(",")[2].lower()
    words = WORDS.findall(clause.removesuffix(" that"))
    if not words or clause.endswith(":"):
        return None
    # Only whom it was said to, or where, may come between the verb and what was said.
    said = re.sub(
        r"(?: (?:me|us|him|her|them|everyone|people|back|out|again|with|\w+ly|(?:to|at|in|on|into) "
        r"(?:(?:the|my|an?|our|his|her) )?\w+)){1,3}$",
        "",
        " ".join(words),
    ).split()
    is_bare = not lead.rstrip().endswith(",")
    if said[-1] in REPORTS and (is_bare or (len(said) > 1 and {"i", "you", "be"}.isdisjoint(said))):
        is_role = re.match(r"(?:as|being|at|in) ", rest, re.I)  # "She said as a man I should"
        return Stance.UNSURE if is_role or said[-2:] == ["i", "told"] else Stance.FICTION
    if words[-1] in ("is", "was") and len(words) > 1:  # "her favourite line is"
        words.pop()
    is_named = words[-1] in TEXTS | EDITS and words[-2:-1] not in (["a"], ["my"], ["for"])
    return Stance.FICTION if is_bare and (is_named or said[-1] in EDITS) else None
