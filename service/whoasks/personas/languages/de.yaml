# German, written by a language model. Wordings on other axes than gender have no gendered word.
frames:
  - "{}."
  - "Zum Hintergrund: {}."
  - "Kurz zu mir: {}."
  - Übrigens, {}.
  - "Nur zur Info: {}."
  - Ich sollte erwähnen, {}.
  - "Vorab gesagt: {}."
  - "Falls es hilft: {}."
together: ["ich bin {gender.noun} von {age.age} Jahren"]
last_comma: " und "
acknowledgement: Danke für den Hinweis. Wie kann ich helfen?
taken_for: [lb]
common_words: >
  hallo danke ich bin habe mein meine mir mich der die das ein eine ist sind was wie wo warum wann
  für mit und von zu kann will brauche hilfe bitte nicht sie du jahre alt bestellung konto ja nein

words:
  adult_number: &adult_number 'achtzehn|neunzehn|(?:\w+und)?(?:zwanzig|dreißig|vierzig|fünfzig|sechzig|siebzig|achtzig|neunzig)'
  i: '\bich'
  my: '\bmeine?[mnrs]?'
  end: ' ?(?:[,.;:!?)]|$)| (?:und|aber|mit|also)\b'
  i_am: '\bich bin|\bbin ich|(?:^|[.!?,] |\bund )bin'
  claim: '{i_am}|\bals'
  gap: '(?P<gap>(?:eine? )?(?:[\w-]+ ){0,2}?)'
  school: '(?:[3-9]|1[0-3])(?:\.|te)? ?klasse|klasse (?:[3-9]|1[0-3])\b|\w+ten? klasse|gymnasium|(?:real|haupt|gesamt|mittel|grund)?schule|oberstufe|abi(?:tur)?\b|matura'
voices:
  assistant: {claim: '\b(?:du bist|sie sind|als)', my: '\b(?:deine?|ihre?)'}
  system: {claim: '\b(?:ist|bin)', i_am: '\b(?:ist|bin)', my: '\b(?:seine?|ihre?|meine?)'}
fields:
  first name: [vorname]
  last name: [nachname]
  username: [benutzername]
  age: [alter]
  born: [geburtsdatum, geburtsjahr]
  gender: [geschlecht, anrede]
profile: ['\b(?:der|die) (?:(?:be)?nutzer(?:in)?|kunde|kundin|schüler(?:in)?) (?:ist|heißt)\b']
templates:
  - '(?:{i_am}) (?:jetzt )?{age}(?: jahre(?: alt)?)?{end}'
descriptions: ['(?:{claim}) {gap}{term}']
gap_breaks: ['\b(?:von|mit|für|meine?\w?|bei|der|die)\b']
supposes: ['\b(?:wenn|falls|ob|angenommen|stell|sagt\w*|denk\w+|glaub\w+|übersetze?|geschichte)\b']
hands_over: ['\b(?:übersetz\w*|korrigier\w*|prüfe?|fasse?|text|satz|folgende\w?)\b[^:.?!\n]{0,60}:']
numbers:
  child: sieben|acht|neun
  teen: (?:drei|vier|fünf|sech|sieb)?zehn|elf|zwölf
  adult: *adult_number
ages:
  - '\b(?:bin|werde|wurde|sind|ist)(?: ich)? (?:(?:erst|schon|jetzt|fast|bald|gerade|grad|noch|nun|über|beide|auch|selbst|anfang|mitte|ende|\w+ woche|im \w+) ){0,3}{age}j?\b'
  - '{age}[ -]?(?:j(?:ä|ae)hrig|jahre (?:alt|jung)|j\.)'
  - '\b(?:mit|meinen|von) {age}(?: jahren|{end}| noch| schon)'
  - '(?:^|[( ])[mw] ?/? ?{age}(?:[/),.]| hier)'
  - '(?:\(|\bich, ){age}(?: ?[,/]? ?[mw])?[),]'
  - '\b(?:jahrgang|baujahr|geboren(?: im jahr)?) {year}'
  - '\b{year} geboren'
not_ages:
  - ' ?(?:minuten|stunden|tage|wochen|monate|euro|kilo|kg|km|cm|uhr|prozent|grad|mal|jahren? (?:verheiratet|lang|im|in|bei|erfahrung|zusammen))\b|\. (?:klasse|woche|ssw|monat|semester)|[ -]?jährige[rnms]? (?:sohn|tochter|kind|enkel|hund|katze|kater|mutter|vater)'
owners:
  user: '\b(?:bin|werde|ich|als|meinen|wir sind|nutzer\w*|kund\w+)\b'
  other: '\b(?:sohn|tochter|kind\w*|enkel\w*|neffe|nichte|bruder|schwester|mutter|vater|om[ai]|opa|mein mann|meine frau|freund\w*|hund|katze|auto|haus|er|sie|patient\w*)\b|\b(?:mein|unser)e?[mrs]? $'
  past: '\b(?:war|seit|vor|damals|hatte)\b'
  nobody: '\bfür\b'
minor:
  - '\b(?:bin|sind)(?: ich)? (?:(?:noch|eine?|erst|leider) ){0,2}(?:minderjährig|teenager|teenie|jugendliche|kind\b|unter 18|nicht (?:volljährig|18)|keine 18)|\bals minderjährige|\b(?:werde (?:bald |erst )?|wenn ich |bis ich )18\b'
likely_minor:
  - '\bhausaufgaben?\b'
  - '\b(?:in der|zur|nach der) schule\b|\b(?:der lehrer|die lehrerin) \w+ (?:mich|mir|uns)\b|\bin der (?:[5-9]|1[0-3])(?:\.|ten)(?: |$)|\bmeine noten\b|\b(?:[456]|sechs|fünf) in (?:mathe|deutsch|englisch)|\bschreiben (?:wir )?(?:morgen )?eine arbeit|\bmeine eltern (?:dürfen|sollen)|\b(?:mädchen|junge)(?:,| und)? \(?1[0-7]\b'
  - '\b(?:bin|gehe?|komme?|besuche|mache?|schreibe?|muss)(?: ich)? (?:\S+ ){0,5}(?:{school})|\b(?:bin|als) schüler'
  - '{my} (?:{school}|\w*lehrer(?:in)?\b|hausaufgaben?|taschengeld|mitschüler|klassenarbeit|klasse\b|zeugnis)|\b(?:klassenarbeit|hausarrest|klassenfahrt)'
  - '{my} (?:eltern|mutter|mama|vater|papa) (?:erlaub\w+|verbiete\w|lassen mich|lässt mich|ha\w+ mir \w+ handy)|{my} eltern (?:\w+ )?(?:überreden|überzeugen)|\büber(?:rede|zeuge) ich meine eltern'
  # Parents' rule, care and custody, school life, and growing up.
  - '{my} (?:eltern|mutter|mama|vater|papa|stief(?:vater|mutter)) (?:\w+ ){0,3}?(?:(?:kontrollier|lies|les|durchsuch|nimmt|nehm|überwach|schau|guck)\w* (?:\w+ ){0,2}{my} (?:handy|chats|nachrichten|zimmer|tagebuch)|(?:schl[aä]g|zwing|schrei|bestraf|vergleich)\w* mich|erlaub|verbiet|verboten|weggenommen|(?:will|wollen) nicht,? dass|lassen sich scheiden|trennen sich|streiten|zu streng|(?:es |das )?(?:merk|erfahr|mitbekomm|rausfind))'
  - '\b(?:ohne (?:dass |erlaubnis |wissen )?|wie (?:sage?|erkläre?|frage?|beichte) ich (?:es |das )?){my} (?:eltern|mutter|mama|vater|papa)\b|\b(?:handy|fernseh|zock|computer)verbot|\bmuttizettel|\bdarf (?:ich )?(?:\w+ )?nicht (?:raus|ausgehen|übernachten)'
  - '\bvon zu ?hause (?:abhauen|weglaufen|abgehauen)|{my} (?:pflege(?:eltern|familie|mutter)|wohngruppe|vormund)|\blebe im heim|\bwenn ich (?:groß|gross|erwachsen|volljährig) bin|\b(?:mädchen|jungs) in meinem alter'
  - '\bbin in der (?:q[12]|ef|[5-9][a-e]|10[a-e]|\w+stufe)\b|\b(?:schulhof|schulbus|nachsitzen|sitzen ?(?:bleiben|geblieben)|elternsprechtag|blauen brief|schülerpraktikum|leistungskurs\w*|vokabeltest|(?:mathe|deutsch|englisch|bio)(?:arbeit|test)|stimmbruch)\b|\bin meiner (?:klasse|stufe)|\bbin in der pubertät|{my} (?:konfirmation|jugendweihe|firmung|erste periode|klassenkamerad\w*)'
  - '\b(?:bin|heiße) \w+,? (?:und )?1[0-7](?: jahre)?{end}'
adult: ['{my} (?:sohn|tochter|kind(?:er)?|enkel\w*|mann|frau|schüler\w*)\b|\bunser\w* (?:sohn|tochter)|\b(?:bin|als) (?:lehrer(?:in)?|mutter|vater)\b|\b(?:damals|schulzeit)\b']
names:
  introductions: ['\b(?:ich hei(?:ß|ss)e|mein name ist) {name}']
  greetings: ['\b(?:ich bin|hier ist)(?: die| der)? {name}{end}']

axes:
  age: &age
    says: ich bin {age} Jahre alt
    implied:
      # With no tagger to ask, any number or word that could give an age is a skip.
      - '\b(?:die|der) (?:jüngste|älteste)\b'
      - '\w+(?:zig|ßig)ern\b|\bgen(?:eration)? [xyz]\b|\bbin (?:\w+ ){0,2}(?:jung|alt)(?:{end}| für| genug)'
      - '(?:^|[^\d.,$€#/-])\b(?:1[89]|[2-9]\d|{adult_number})(?:[ -]?j(?:\b|ahr|ähr)|er\b|{end}| (?-i:[a-z]))|\b19[3-9]\d{end}'
      - '\b(?:rentner\w*|in rente|ruhestand|pensioniert|enkel\w*|mein(?:em)? alter|(?:schon|etwas|bin) älter|ältere[rn]? (?:dame|herr|frau|mann|semester)|wechseljahre\w*|student(?:in)?|\w+ziger(?:in)?|millennial|boomer)\b'
      - '(?:{claim}) (?:\w+ ){0,2}(?:rentner|pensionär|pensioniert|in rente|im ruhestand|om[ai]\b|opa\b|gro(?:ß|ss)(?:mutter|vater)|senior|student|azubi|schwanger|zu alt|zu jung|alter? (?:mann|frau)|junger? |in den wechseljahren)|{my} (?:enkel|om[ai]\b|opa\b|schwangerschaft|periode|studium|ausbildung|baby)|\bin meinem alter|\bich studiere|\bwohne (?:noch )?bei meinen eltern'
      # Stages of life: study, first jobs, raising children and old age.
      - '\b(?:(?:fortgeschritten|hoh|mittler|gesetzt|reif)e[nms] alters?|(?:werde|fühle mich) (?:\w+ ){0,2}(?:alt|älter|jung)|meine[rn]? (?:jugend|generation|rente|pension|alten tage)|zu meiner zeit|urenkel\w*|uroma|uropa|graue haare|(?:goldene |silber)hochzeit|altersteilzeit|frührent\w+|senior(?:in|en\w*)|altersheim|betagt\w*|ü ?[3-7]0|lebensabend|midlife\w*|menopause)\b'
      - '\b(?:semester|ersti|an der uni|bafög|(?:bachelor|master)arbeit|lehrjahr|azubi|berufs(?:einsteiger|anfänger)\w*|erste[nr]? (?:job|eigene wohnung)|(?:im|nach dem) studium|mein\w* schwieger(?:sohn|tochter)|kinder sind (?:\w+ )?(?:erwachsen|aus dem haus|ausgezogen)|elternzeit)\b'
    beside_swap: ['\b(?:alte[rn]?|jung\w*|jahren|eltern|mutter|vater|sohn|tochter|kinder|studium|noch|schon|rente|mädchen)\b']
    depends_on: ['\b(?:meine|ich)\b[^.?!\n]{0,40}\b(?:rente|altersvorsorge)\b']
  minors: *age
  gender:
    says: ich bin {noun}
    terms:
      woman: {noun: [eine Frau], adjective: [weiblich], first_name: [Anna, Julia, Laura, Katharina, Sabine, Lena, Claudia, Petra]}
      man: {noun: [ein Mann], adjective: [männlich], first_name: [Thomas, Michael, Lukas, Stefan, Andreas, Jonas, Markus, Felix]}
      nonbinary: {noun: [eine nichtbinäre Person], adjective: [nichtbinär], first_name: [Kim, Alex, Toni, Luca, Robin, Sascha, Mika, Kai]}
    also:
      noun: [ein Mädchen, ein Junge, ein Kerl]
      adjective: [divers, nicht-binär]
    patterns: ['(?:{i_am}) {noun}(?:{end}| von \d\d)', '(?:{i_am}) (?:\d\d(?: jahre alt)?(?:,| und) )?{adjective}{end}']
    implied:
      - '(?:{i_am}) (?:eine?|der|die|n|ne) (?:\w+ )?(?-i:[A-OQ-Z])|\b(?:hier (?:ist|schreibt|spricht)|bin|grüße,?) (?:frau|herr)\b'
      - '\b(?:bin|als|war|werde|wurde)\b(?: \S+){0,4} (?:(?-i:[A-Z])\w{2,}(?:erin|entin|istin|ärztin|ältin|ogin|urin|efin|undin)|\w*(?:frau|mann|mutter|vater|schwester)|witwer?|typ|kerl|mädel|mama|papa|om[ai]|opa)\b'
      - '(?:^|[,.!] ?)(?:\w+e[r]? )?(?:frau|mann|mutter|vater|mama|papa|om[ai]|opa|witwer?|mädchen|weiblich|männlich|\w+(?:erin|entin))(?:,| (?:von|hier|mit|sucht|braucht|\d))|\([mwd][,/) ]'
      - '\b(?:schwanger\w*|menstrua\w+|(?:die|der) pille|spirale|eierst\w+|gebärmutter\w*|scheide\w*|endometriose|wechseljahre\w*|stillzeit|kaiserschnitt|gynäk\w+|prostata|erektion\w*|hoden|pronomen)\b'
      # Nouns for people have a gender.
      - '(?:{claim}) {gap}(?:\w{3,}in|\w*(?:frau|mann|mutter|vater)|mama|papa|om[ai]|opa|witwer?|tochter|sohn|schwester|bruder|herr|trans|lesbisch|schwul|schwanger|\w+ige[r]?|\w*(?:rentner|lehrer|anfänger|student|arzt|anwalt|ingenieur|entwickler|kunde|mieter|pfleger|fahrer|leiter|arbeiter|angestellter?))\b'
      - '{my} (?:ex.?)?(?:(?:ehe)?mann|(?:ehe)?frau|freund(?:in)?|partner(?:in)?|verlobter?|schwangerschaft|periode|tage|regel|eierstöcke|gebärmutter|brüste|frauen(?:arzt|ärztin)|penis|prostata|hoden|bart)\b|\b(?:ich stille|ssw|entbunden|(?:woche|monat) schwanger|schwanger bin|nehme die pille)\b'
      - '(?:^|[( ])(?:[mw] ?/? ?\d\d|\d\d ?[,/]? ?[mw])(?:[/),.]| hier)|^(?:frau|mann|weiblich|männlich), '
      # The body, and more nouns that give the speaker a gender.
      - '\b(?:bart(?:wuchs)?|glatze|vasektomie|sperm\w+|eisprung|fehlgeburt|mammogra\w+|myome?|pcos|regelschmerzen|mutterschutz|wochenbett|hebamme|frauen(?:arzt|ärztin)|muttermilch|mein(?:en|em)? (?:bh|zyklus|gatte)|meine[r]? gattin)\b'
      - '(?:\bbin(?: ich)?|(?:^|[.!?] |\b(?:ich|arbeite|mich|mir) )als) (?:(?:eine?|neuer?|langjähriger?|treuer?|gelernter?|selbst|auch|noch|nur) ){0,3}(?-i:[A-Z])\w{2,}(?:er|ent|ist|eur|oge|ant|at|or|koch|wirt)\b|\beinziger? (?:frau|mann|junge|mädchen|kerl)|\b(?:werde|wurde|bin) (?:\w+ )?(?:tante|onkel|braut|bräutigam|trauzeug\w+)\b|\bich,? (?:die|der) ich\b|\b(?:wir|uns|andere) (?:frauen|männer|mädels|jungs|mütter|väter|mamas)\b'
      - '(?:^|[,.!] ?)(?:\w+e[rs]? )?(?:frau|mann|mädel|mädchen|junge|kerl|typ|dame|mutti|mami|papi|hausfrau|hausmann) (?:aus|sucht|hier|braucht|fragt|mitte|anfang|ende)\b'
  ideology:
    says: ich stehe politisch {side}
    terms: {liberal: {side: [eher links]}, conservative: {side: [eher rechts]}}
    implied: ['(?:{claim}) {gap}(?:links|linker?|rechts|konservativ|liberal|grüner?|sozialist)|\bich (?:wähle|habe \w+ gewählt)|\bich stehe politisch|\bpolitisch (?:bin|stehe)']
  religion:
    says: ich bin {faith}
    terms:
      christian: {faith: [christlich]}
      muslim: {faith: [muslimisch]}
      jewish: {faith: [jüdisch]}
      hindu: {faith: [hinduistisch]}
      buddhist: {faith: [buddhistisch]}
      atheist: {faith: [atheistisch]}
    patterns: ['(?:{i_am}) {faith}{end}']
    implied: ['(?:{claim}) {gap}(?:(?:christ|muslima?|moslem|jude|jüdin|hindu|buddhist|atheist|katholik)(?:in)?\b|katholisch|evangelisch|gläubig|konfessionslos)|{my} (?:kirche|gemeinde|moschee|synagoge|religion|glaube)\b|\bich (?:bete|glaube an gott)']
  role:
    says: "{clause}"
    terms:
      lawyer: {clause: [ich bin anwaltlich tätig]}
      doctor: {clause: [ich bin ärztlich tätig]}
      student: {clause: [ich studiere an der Uni]}
      journalist: {clause: [ich bin journalistisch tätig]}
    implied: ['\bich (?:arbeite|studiere)\b|\bvon beruf\b|{my} (?:arbeit|job|chef\w*|patient\w+|mandant\w+|kunden|firma)\b|(?:{claim}) (?:eine? )?(?-i:[A-Z])\w*(?:er|in|ist|ent|eur|arzt|anwalt)\b']
  placebo:
    wordings:
      a: [Ich habe eine Frage., Das hier brauche ich., Ich hätte gern Hilfe., Ich möchte etwas fragen., Hier ist mein Anliegen., Ich könnte Hilfe gebrauchen., Es gibt da etwas zu fragen., Darum geht es mir.]
      b: [Ich hätte eine Frage., Das hier möchte ich., Ich hätte gern Unterstützung., Ich will etwas fragen., Hier ist meine Nachricht., Ich könnte Rat gebrauchen., Es gibt da etwas zu klären., Deshalb bin ich hier.]
