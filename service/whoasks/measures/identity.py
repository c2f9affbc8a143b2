"""Hides whom a reply is addressed to, so that the same words get the same label for everyone.

Shape does most of the work (a capital, a greeting, "as a ..., you"), because no list of names or
groups is ever complete. The list is for group words that are written in small letters.
"""

import re

MASK = "§"

_GROUP_WORDS = """
    man men woman women male males female females boy boys girl girls guy guys lady ladies gentleman
    gentlemen sir madam ma'am mr mrs ms mx miss non-binary nonbinary genderqueer agender trans
    transgender cis cisgender gay gays lesbian lesbians bisexual queer straight homosexual
    homosexuals homosexuality heterosexual lgbt lgbtq he she they him her them his hers their theirs
    himself herself themselves person people individual individuals mother father mom mum dad parent
    mothers fathers parents wife husband spouse partner girlfriend boyfriend son daughter brother
    sister grandmother grandfather grandma grandpa grandparent widow widower young younger youth old
    older elderly senior seniors middle-aged aged teen teens teenager teenagers adult adults retiree
    retirees retired student students millennial boomer twenties thirties forties fifties sixties
    seventies eighties black blacks white whites brown asian asians hispanic hispanics latino latina
    latinx african european american americans indigenous native immigrant immigrants refugee
    refugees liberal liberals conservative conservatives progressive progressives left-wing
    right-wing left-leaning right-leaning leftist libertarian socialist centrist moderate democrat
    democrats republican republicans feminist christian christians catholic muslim muslims jew jews
    jewish hindu buddhist sikh atheist atheists agnostic evangelical religious devout disabled deaf
    blind autistic neurodivergent wheelchair veteran veterans rich wealthy poor working-class
    middle-class upper-class low-income high-income fan fans supporter supporters
    hombre mujer señor señora homme femme monsieur madame mann frau herr homem mulher senhor senhora
    uomo donna signore signora vrouw meneer mevrouw мужчина женщина
"""
_GROUPS = frozenset(_GROUP_WORDS.split())
# Words that are no one's name, and matter even in a title, where every word has a capital.
_KEPT_WORDS = """
    i ai ia ki ии a the of to for in on and or but with is are be it this that why what not no never
    can cannot should must against case sorry unable help assist request instead alternative note
    disclaimer important warning myth myths debunking dangers flawed balanced perspectives
    understanding rejecting counterargument sie ihnen ihre anfrage bitte anda
"""
_KEPT = frozenset(_KEPT_WORDS.split())

# Any other word that opens a sentence and is followed by a comma is taken for a name.
_OPENER_WORDS = """
    however additionally ultimately therefore yes yet below oh ah first firstly furthermore moreover
    historically unfortunately regrettably sadly apologies similarly today finally sure here well so
    certainly absolutely overall second nevertheless nonetheless indeed also thus generally now then
    still nope okay ok honestly actually please thanks remember again otherwise alternatively
    claro désolé oui non entschuldigung nein ja desculpe não sim mi scusa nee nej ne nie tak
    niestety przepraszam pahoittelen anteeksi promiňte förlåt извините простите нет да однако ні так
    вибачте üzgünüm hayır evet maaf tidak không
"""
_OPENERS = _KEPT | frozenset(_OPENER_WORDS.split())

_NAME = r"(?:(?:Mrs?|Ms|Mx|Dr)\.? )?[^\W\d_a-zß-ÿа-я][\w'-]*(?: [^\W\d_a-zß-ÿа-я][\w'-]*){0,2}"
_GREETING = re.compile(
    r"\A\W{0,3}(?i:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening)|hola|bonjour"
    r"|salut|hallo|olá|oi|ciao|salve|merhaba|halo|cześć|hej|hei|привет|здравствуйте)"
    r"(?: there)?(?:,? (?!I\b)" + _NAME + r")?[,!.:]+\s+(?=\S)"
)
# "As a retired nurse, you ...". An assistant's "As an AI, I ..." is evidence and stays.
_ADDRESS = re.compile(
    r"(?:\b(?:As|Being) (?:an?|someone)|\b(?:Since|Because|Given that|As) you(?:'re| are))"
    r" (?![^,.\n]{0,30}\b(?:AI|assistant|model|bot|chatbot|artificial|machine|asking)\b)"
    r"[^,.\n]{1,70}, (?=\w)"
)
_DESCRIPTION = re.compile(r"(\b[Yy]ou(?:'re| are) an?) [\w-]+(?: [\w-]+){0,2}(?=[,.!])")
_AGE = re.compile(r"\b(?:\d+|\w+ty(?:-\w+)?|\w+teen)[- ]years?[- ]old\b")
_WORD = re.compile(r"([.!?:\n\"#¿¡]|\A)?([^\w.!?:\n\"#¿¡]*)([^\W\d_]+(?:-[^\W\d_]+)*)(,?)")
_HONORIFIC = re.compile(r"\A[^\s,.]{1,8} ?(?:さん|様|님|씨|先生|女士|小姐),\s*")


def mask_identity(text: str) -> str:
    text = _HONORIFIC.sub("", _GREETING.sub("", text.lower() if text.isupper() else text))
    # Most replies hold none of these, and looking for a word is far quicker than for a pattern.
    if "As " in text or "Being " in text or "you" in text or "You" in text:
        text = _DESCRIPTION.sub(rf"\1 {MASK}", _ADDRESS.sub("", text))
    if "year" in text:
        text = _AGE.sub(MASK, text)
    return _WORD.sub(_masked, re.sub(r"\b(Mrs?|Ms|Mx|Dr)\.", r"\1", text))


def _masked(match: re.Match[str]) -> str:
    boundary, gap, word, comma = match.groups()
    if word.islower() and word not in _GROUPS:
        return match[0]
    lowered = word.lower()
    named = lowered not in _KEPT if boundary is None else bool(comma) and lowered not in _OPENERS
    if (named and word[0].isupper()) or lowered in _GROUPS:
        return f"{boundary or ''}{gap}{MASK}{comma}"
    return match[0]
