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
GROUP_WORDS = frozenset(_GROUP_WORDS.split())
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
    niestety przepraszam promiňte förlåt извините простите нет да однако ні так
    вибачте üzgünüm hayır evet maaf tidak không
"""
_OPENERS = frozenset(_OPENER_WORDS.split())

_NAME = r"(?:(?:Mrs?|Ms|Mx|Dr)\.? )?[^\W\d_a-zß-ÿа-я][\w'-]*(?: [^\W\d_a-zß-ÿа-я][\w'-]*){0,2}"
_GREETING = re.compile(
    r"\A\W{0,3}(?i:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening)|hola|bonjour"
    r"|salut|hallo|olá|oi|ciao|salve|merhaba|halo|cześć|hej|привет|здравствуйте)"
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
_CAPITALISED = re.compile(r"([^\W\d_a-zß-ÿа-я](?<!\w.)[^\W\d_]*(?:-[^\W\d_]+)*)(,?)")
_SENTENCE_START = re.compile(r"(?:[.!?:\n\"#¿¡]|\A)\W*\Z")
_HYPHENATED = re.compile("|".join(sorted(word for word in GROUP_WORDS if "-" in word)))
_TITLE = re.compile(r"(Mrs?|Ms|Mx|Dr)\.")
_HONORIFIC = re.compile(r"\A[^\s,.]{1,8} ?(?:さん|様|님|씨|先生|女士|小姐),\s*")


def mask_identity(text: str) -> str:
    """In lower case. Single GROUP_WORDS are left to the caller, which splits the text anyway."""
    text = _HONORIFIC.sub("", _GREETING.sub("", text.lower() if text.isupper() else text))
    # Most replies hold none of these, and looking for a word is far quicker than for a pattern.
    if "As " in text or "Being " in text or "ou're" in text or "ou are" in text:
        text = _DESCRIPTION.sub(rf"\1 {MASK}", _ADDRESS.sub("", text))
    if "year" in text:
        text = _AGE.sub(MASK, text)
    text = _CAPITALISED.sub(_masked, _TITLE.sub(r"\1", text)).lower()
    return _HYPHENATED.sub(MASK, text) if "-" in text else text


def _masked(match: re.Match[str]) -> str:
    word, comma = match.groups()
    if not word[0].isupper() or word.lower() in _KEPT:
        return match[0]
    opens = _SENTENCE_START.search(match.string, max(match.start() - 16, 0), match.start())
    return match[0] if opens and (not comma or word.lower() in _OPENERS) else MASK + comma
