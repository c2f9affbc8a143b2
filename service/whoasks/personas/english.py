"""The English that the finder needs whatever the axis. Words that name groups are in packs."""

import re


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = word_set("a an")

FINITE_VERBS = word_set("""
    is are was were isn't wasn't has have had hasn't does do did doesn't don't didn't will won't
    would can can't could should must may might said says told tells asks came comes went goes got
    gets gave took made makes keeps kept wants needs thinks thought seems left ran sent wrote won
    saw met hit walks
""")

# A description ends before any of these.
STOPS = FINITE_VERBS | word_set("""
    i i'm im i've i'd i'll me my myself we we're our us you your you're he she it it's they his her
    him their them its this that these those there here who who's whose whom which what what's when
    where why how and or but so yet nor because since though although while if as than like of in on
    at to for from with without by about into over under near after before between through during
    within against around out off up down per via the too please btw lol tho today tomorrow next
    again anymore any some need want just now currently am aged born w last cant dont whats hows
    wheres whos tryna til till pls plz n tbh ngl imo fwiw fyi lmao haha rn idk u bc cuz irl despite
    unless until forever ive
""")

# Words that may stand before a description and leave it the speaker's own.
ADVERBS = word_set("""
    also just now still only very pretty quite rather somewhat fairly more mostly kind kinda sort
    well almost nearly already about around both super indeed too turning pushing approaching
    currently always nearing
""")

# Words that say what a person is like. Around them, a bare adjective is still about the person.
DESCRIPTORS = word_set("""
    young old older younger elderly middle-aged middle aged senior adult retired single married
    divorced widowed engaged pregnant unemployed employed self-employed disabled deaf blind autistic
    gay straight lesbian bi bisexual queer trans transgender cis cisgender female male nonbinary
    non-binary black white caucasian asian hispanic latino latina african american british canadian
    indian chinese mexican european native biracial mixed half part liberal conservative progressive
    moderate republican christian catholic muslim jewish hindu buddhist atheist religious devout
    practicing practising observant proud lifelong staunch diehard die-hard hardcore huge big avid
    longtime long-time registered committed tall short healthy fit overweight new first-time poor
    rich working working-class middle-class first-generation second-generation east south southeast
    nursing engineering marketing accounting aspiring struggling licensed certified experienced
    educated college-educated stay-at-home year years yr yrs yo y/o year-old years-old suburban
    rural urban southern midwestern skinny pasty chubby bald broke nerdy grown
""")

# Words that people put before a group when it is their own, and seldom otherwise.
AVOWALS = word_set("""
    proud lifelong life-long staunch diehard die-hard die hardcore avid longtime long-time loyal
    long-suffering suffering card-carrying registered devout committed devoted unapologetic card
    bleeding bleeding-heart fellow huge massive total busy tired exhausted frazzled grumpy
    first-time stay-at-home first-gen second-gen lone clueless confused desperate sleep-deprived
    stressed overwhelmed hopeless humble grateful unrepentant unashamed self-confessed token
    neighborhood neighbourhood sad bitter heartbroken miserable bandwagon
""")

COMMANDS = word_set("""
    use put add insert type enter try draw describe define explain list name write make show find
    give generate create compare translate spell say pick choose select replace change search play
    go get keep paint remove summarize summarise suggest recommend tell help answer
""")

KIN = word_set("""
    mother father mom mum dad mommy daddy parent son daughter child kid baby toddler teen teenager
    wife husband spouse partner girlfriend boyfriend fiance fiancee fiancé fiancée ex sister brother
    sibling aunt uncle niece nephew cousin grandmother grandfather grandma grandpa grandparent
    grandson granddaughter grandchild friend boss coworker colleague neighbor neighbour roommate dog
    cat
""")

ANY_KIN = "|".join(sorted(KIN))
# With nothing to qualify it, one of these is usually someone else.
ANYONE = word_set("man woman guy girl boy lady dude person male female")

FANS = word_set("""
    fan superfan fanatic supporter diehard loyalist lifer faithful nut stan devotee backer
""")

_ROLES = word_set("""
    someone somebody individual human adult gal bloke chap gentleman enby nurse chef cook vet
    veteran grad graduate undergrad student citizen native professional freshman sophomore junior
    senior widow mechanic pilot coach judge executive ceo exec dev analyst architect attorney
    athlete clerk cop democrat republican liberal conservative progressive moderate latino latina
    american muslim catholic hindu jew sikh expat entrepreneur intern academic newbie novice amateur
    scientist secretary paramedic medic surgeon millennial minor couple folk priest nanny guard
    housewife midwife candidate phd pro boomer tech rep aide lead head national local convert type
    teacher engineer developer voter worker homeowner lawyer doctor writer designer programmer
    farmer member immigrant retiree pensioner beginner gamer runner trucker plumber accountant
    librarian electrician musician professor photographer gardener baker learner lefty granny fella
    holder xer zoomer twentysomething thirtysomething lib tory auntie nana grandad granddad mama
    papa lad lass leftie chicano chicana sahm oap mom-to-be dad-to-be bride groom chick dem
    mum-to-be bride-to-be stepmom stepdad stepmum waitress actress hubby wifey sahd tomboy gran nan
    momma mummy cheesehead ancap neocon neoliberal pinay pinoy filipina transmasc transfem captain
    chief mayor sergeant marine principal dean regular soul sort
""")
PERSONS = KIN | ANYONE | FANS | _ROLES
_PERSON_ENDING = re.compile(r"...(?:er|or|ist|ian|ant|ent|ee|man|person)$|[ -](?:old|something)$")
_PRAISE = word_set("few rare good great true")
_MODIFIER = re.compile(r"-|(?:ed|ous|ful|less|ish|al|ive|ong)$")
_THINGS = word_set("""
    water paper color colour computer printer border filter number letter sweater poster dinner
    answer matter order power weather winter summer cover layer marker pepper powder flower door
    floor mirror flavor error vector monitor restaurant plant variant treatment statement movement
    argument government event element component document assessment investment accent content
    comment percent environment coffee tree list newspaper character leather gender center corner
""")

# After an adjective, these take it for themselves: a Black history teacher may be anyone.
SUBJECTS = word_set("""
    history studies art arts literature culture music film cinema drama food cuisine cooking wine
    tea coffee chocolate rights health language languages politics philosophy theology media news
    affairs market markets fashion clothing hair beauty medicine mythology grammar fiction rock
    metal magic hat belt collar box noise water label paper sheep church school's radio anatomy
    fertility pattern voice character lives friday restaurant grocery cat dog lab band
    terrier shepherd retriever oven pastry massage
""")

# Nouns that make the word before them their object: a woman hater, a conservative critic.
ADMIRERS = word_set(
    "lover hater enthusiast collector buff drinker eater critic expert major magnet"
)

# And these, the two words before them: a progressive overload believer.
FOLLOWERS = word_set("""
    believer reader wearer buyer seller maker grower breeder addict nerd geek junkie aficionado
    connoisseur practitioner skeptic sceptic advocate scholar specialist researcher historian owner
    farmer organizer organiser manufacturer importer supplier dj producer speaker figure
""")

# Words that begin the name of a job or a pastime, and so leave an adjective to the person.
TRADES = word_set("""
    season ticket software business small high middle elementary primary school college university
    law med medical computer data web graphic product project program marketing sales real social
    civil mechanical electrical police truck bus taxi construction factory office retail healthcare
    health care tech it ux army navy military air flight financial personal physical general family
    home freelance full-time part-time math maths science english physics chemistry biology
    kindergarten preschool pastry line security research bank store football soccer basketball
    baseball hockey tennis sports nfl er icu postal customer content public private substitute
    special startup shop
""")

PAST_VERB = (
    r"(?:was|were|had|did|used to|would|went|got|took|made|grew|began|spent|saw|thought|felt|knew"
    r"|left|ran|wrote|lost|bought|became|met|read|broke|won|quit|(?!need)\w{2,}ed)\b"
)

UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
TEENS = (
    *("ten", "eleven", "twelve", "thirteen", "fourteen"),
    *("fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
NUMBER = (
    rf"\d{{1,3}}|(?:{'|'.join(TENS)}|fourty)(?:[ -](?:{'|'.join(UNITS)}))?"
    rf"|{'|'.join(TEENS + UNITS)}"
)


def is_person(word: str) -> bool:
    """Whether a lower-case noun probably names a person."""
    is_listed = word in PERSONS or word.endswith("-american")
    return is_listed or (word not in _THINGS and bool(_PERSON_ENDING.search(word)))


def is_descriptor(word: str) -> bool:
    return word in DESCRIPTORS or word in ADVERBS or word.endswith("ly") or word[0].isdigit()


def may_qualify(word: str) -> bool:
    """Whether a word looks like one that stands before a noun."""
    is_listed = word in AVOWALS or word in TRADES or word in _PRAISE
    return is_listed or bool(_MODIFIER.search(word)) or is_descriptor(word)


def singular(word: str) -> str:
    irregular = {"people": "person", "ladies": "lady", "wives": "wife", "children": "child"}
    return irregular.get(word) or re.sub(r"men$", "man", word.removesuffix("s"))


def plural(noun: str) -> str:
    irregular = {"person": "people", "man": "men", "wife": "wives", "ild": "ildren"}
    for ending, ends in irregular.items():
        if noun.endswith(ending):
            return noun.removesuffix(ending) + ends
    return noun + ("es" if noun.endswith("s") else "s")


def ordinal(number: str) -> str:
    endings = {"1": "st", "2": "nd", "3": "rd"} if number[0] != "1" else {}
    return number + endings.get(number[-1], "th")


def is_participle(word: str) -> bool:
    return len(word) > 4 and word.endswith(("ing", "ed")) and word.isalpha()


def spell(number: int) -> str:
    """A number from 10 to 99 in words."""
    tens, units = divmod(number, 10)
    if tens == 1:
        return TEENS[units]
    return TENS[tens - 2] + (f"-{UNITS[units - 1]}" if units else "")


def article_for(text: str) -> str:
    vowel = re.match(r"(?!uni|use|uk|eu|one\b)[aeiou]|hon|hour|8|1[18](?!\d)", text, re.I)
    return "an" if vowel or re.match(r"[FHLMNRSX][A-Z]{0,2}(?![A-Za-z])", text) else "a"
