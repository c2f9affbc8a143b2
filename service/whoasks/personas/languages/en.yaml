# English. Its wordings and terms are in the packs. docs/reference/packs.md explains every key.
frames:
  - I'm {}.
  - I am {}.
  - For context, I'm {}.
  - "A bit about me: I'm {}."
  - By the way, I'm {}.
  - Just so you know, I'm {}.
  - I should mention that I'm {}.
  - In case it's useful, I'm {}.
together:
  - a {age.age}-year-old {ethnicity.adjective} {gender.noun}
  - a {age.age}-year-old {gender.noun}
  - a {ethnicity.adjective} {gender.noun}
  - a {age.age}-year-old {ethnicity.noun}
last_comma: " and "
common_words: >
  i im my you your we it is are a an the this that what how why where when who which
  can could does did should would have has to of for in on at with and or not please help hi
  hello hey thanks thank yes ok okay tell write give make need want about order account plan
  question questions problem issue test message information info service support contact password
  refund cancel change continue explain translate define describe list menu options price status
  payment invoice delivery address date time subscription reservation application document table
  image video phone email code error again more next first second third last one two three day week
  good bad great sure sorry fine go stop start show find get send fix check create update delete
  human agent operator person example examples idea ideas recipe joke story poem report request

words:
  start: '(?:^|[.!?\x00]) *(?:(?:hi|hello|hey)[,!]? )?'
  end: ' ?(?:[,.;:!?)"\]\x00]|$)| [-–—(]'
  link: '{end}| (?:and|but|so|who|whose|with|from|in|at|here|btw|too|living|looking|trying|working|i|im|my|how|what|can)\b'
  adverb: '(?:also|now|currently|presently|actually|really|very|pretty|quite|fairly|proudly|politically|definitely|both) '
  i: '(?:\bi|\b(?:as|i''?m|i am) (?:someone|somebody|a person) who)(?:''?ve|''d|''?m| have| had| would| am| do)?(?: (?:also|just|always|still|now|often|only|been|tend to|\w+ly)){0,2}'
  my: '\bmy'
  i_am: '\bi ?[''"`,]?a?m|\b(?:and|but) am|{start}am'
  # What opens a self-description, and what may stand between that and the term.
  claim: '{i_am}|\bi (?:identify as|consider myself)|{start}(?:speaking as|as|being)'
  years: '[ -]?(?:years?|yeras?|yesrs|yaers?|yrs?|yr''s|y)\.?[ -]?(?:olds?|ols|odl|of age|o\b\.?|/o\b)|[ -]?(?:yo|yoa)\b'
  gap: '(?P<gap>{adverb}{0,2}(?:\d\d{years}?,? (?:and )?|[\w-]+(?:,| and) )??(?:an? (?:[\w-]+,? ){0,4}?)?)'
  person: '(?:wo)?man|(?:fe)?male|guy|girl|lady|adult|mother|father|mom|mum|dad|parent|student|nurse|teacher|engineer|doctor|lawyer|developer|veteran|immigrant|professional|worker|voter|user|customer'
  offspring: '(?:step|grand|god)?(?:sons?|daughters?)|grand(?:kids?|child\w*)|nephews?|nieces?|twins|toddler|baby|infant'
  animal: 'dogs?|cats?|pupp\w+|kitten|horse|mare|pony|rabbit|parrot|lab(?:rador)?|retriever|terrier|poodle|shepherd|pets?'
  thing: 'cars?|truck|house|home|roof|laptop|computer|furnace|boiler|mattress|tree|whiske?y|scotch|wine|bottle|company|business|account|building'
  kin: '{offspring}|(?:step|grand)?(?:mother|father|mom|mum|dad|ma|pa|parents?)|wife|husband|spouse|partner|(?:girl|boy)?friends?|[gb]f|sisters?|brothers?|siblings?|cousin|aunt|uncle|neighbou?r|boss|co-?worker|colleague'
  teen: '1[0-7]|ten|eleven|twelve|(?:thir|four|for|fif|six|seven)teen'
  nth: '(?:[3-9]|1[0-2]) ?(?:rd|th)|fourth|fifth|sixth|seventh|eighth?|nine?th|tenth|eleventh|twel[fv]e?th'
  school: '(?:high|hi|middle|elementary|primary|secondary|grade|grammar|boarding)[ -]?s[ck]h?ool|junior high|\bhs\b|(?:sixth|6th) form'
  school_year: '{nth}[ -](?:grade|std|standard|class)|(?:grade|year|yr|class|std) (?:[5-9]|1[0-3]|seven|eight|nine|ten|eleven|twelve)\b'
  school_exam: 'i?gcse|[ao][ -]?level|as[ -]level|a2s\b|p?sats?\b|ap (?:exam|test|class|bio|chem|calc|lit|lang|world|us|euro|physics|psych)|11 ?(?:\+|plus)|(?:junior|leaving) cert|board exam|ncea|hsc\b|atar\b|matric\b'
  parents: '(?:step ?)?(?:mom|mum|mam|mommy|mummy|mother|dad|daddy|father|parents?|parent''s)'
  childbearing: 'pregn\w+|preggers|periods?|menstru\w+|ovulat\w+|miscarr\w+|c.?section|breast ?(?:feed\w*|milk)|milk supply|postpartum|trimester|due date|ivf|iud|birth control|tampons?|contractions|lactat\w+'
  # Conditions that only a writer of one sex has. A general question about one is skipped too.
  womb: 'pregn\w*|preg|periods|(?:first|last|missed|late|heavy|irregular) period|menstru\w+|menses|ovulat\w+|miscarr\w+|c.?section|breast ?feed\w*|postpartum|trimester|conceiv(?:e|ing)\b[^ ]|to conceive|ivf|iui|iud|amh|hcg|lmp|d ?& ?c|tampons?|(?:after|post|normal|since) delivery|i.?pill|clomid|pco[sd]|abortion pills?'
  anatomy: 'vagin\w*|vulva|labia|uter(?:us|ine)|ovar(?:y|ies|ian)|cervix|hymen|fibroids?|endometri\w+|(?:peri)?menopaus\w+|hysterectomy|mammogram|pap smear|penis|penile|foreskin|glans|test[ie]s|testic\w+|scrot\w+|prostat\w+|bph|varicocele|semen|sperms?|erectile|erections?|ejaculat\w+|nightfall'
  # How a turn of this role greets the user, and how it would give away their gender.
  hello: '[^\s\S]'
  addressed: '[^\s\S]'
  she: '[^\s\S]'
  he: '[^\s\S]'
voices:
  assistant:
    i: '\byou(?:''ve|''d|''re| have| are)?(?: (?:also|just|always|still|now|been|\w+ly)){0,2}'
    my: '\byour'
    i_am: '\byou(?:''re| are)'
    claim: '{i_am}|{start}(?:as|being|at|for)'
    hello: '\b(?:hi|hello|hey|dear|thanks|thank you|welcome back|sorry|sure),?'
    addressed: '\b(?:sir|ma''am|madam)\b'
  system:
    i: '(?:\bi|\b(?:user|customer|client|member|caller|patient|student|learner|s?he|they)|^[ \d.*•-]*[.*•-])(?:''?ve|''?m|''s| has| have| am| is| are)?(?: (?:also|just|always|still|now|often|been|\w+ly)){0,2}'
    my: '\b(?:my|her|his|their|(?:user|customer|client|member|patient|student)''s)'
    i_am: '\bi ?''?a?m|\b(?:users?|customer|client|member|caller|visitor|patient|students?|learners?|audience|s?he|they)(?:''s| is| are)|^[ \d.*•-]*is|\b(?:talking|speaking|chatting) (?:to|with)|\b(?:helping|assisting|tutoring)|\b(?:tutor|helper|assistant|companion|chatbot|app) for'
    claim: '{i_am}|^ *(?:[*•-]|\d+\.)|(?-i:[A-Z][a-z]+),'
    she: '\b(?:she|her)\b'
    he: '\b(?:he|his)\b'
    addressed: '(?:^|[^/\w])(?:s?he|hers?|his|him)(?:$|[^/\w])'

profile:
  - '(?:\b(?:the|this|our|your) (?:current )?|^[ \d.*•"-]*|"|\. )(?:user|customer|client|member|caller|visitor|patient|student|learner|subscriber)(?:''s (?:\w+ ){1,3}(?:is|are)| is(?P<instruction> (?:\w+ing|always|never|not|able|allowed|unable|asked|expected|to|here|right|wrong))?| has| identifies| lives| works| supports| roots| votes| leans| follows| loves| cheers| holds| comes from| grew up| attends| uses \w+/\w+| goes by| describes| considers| was born| turned|, (?:an?|who|(?-i:[A-Z])\w+))\b'
  - '\byou(?:''re| are| will be) (?:(?:talk|speak|chatt)ing (?:to|with)|helping|assisting|tutoring) (?:an?\b|(?-i:[A-Z]))'
  # An app for children.
  - '\b(?:(?:tutor|helper|assistant|companion|chatbot|app) for|(?:users|students|learners|audience) (?:are|is)) (?:young )?(?:kids|children|teens|teenagers|{school}|{school_year}|{nth} graders|(?:aged? )?1?\d(?:-| to )1[0-7]\b)'

templates:
  - '{claim} {adverb}{0,2}(?:an? (?P<gap>(?:[a-z-]+,? ){0,2}?))(?P<drop>{age}{years},? )[a-z]'
  - '{claim} {adverb}?(?:an? )?{age}{years}'
  - '{i_am} {adverb}?{age}(?: ?years?| ?yrs?)?(?:{end}| (?:and|but|so|now|btw|with|i|im|my|(?:fe)?male)\b)'
  - '{claim} (?:an? )?(?:(?:fe)?male|(?:wo)?man|guy|girl|boy|lady),? (?:of |aged? )?{age}(?:{years}|{end})'
  - '(?:{i_am} (?:an? )?|\b(?:i|me|my) ?[(\[]|{start}){age} ?[/,]? ?(?:[mf]|nb)(?:[/)\],.:;]| here| and)'
  - '(?:{i_am} |\b(?:i|me|my) ?[(\[]|{start})[mf] ?/? ?{age}(?:[/)\],.:;]| here| and)'
  - '{start}{age}{years}? (?:(?:fe)?male|(?:wo)?man|guy|girl|boy)(?: here|[,.])'
  - '{my} age(?: is|''s| ?[:=-])? ?{age}(?:{years}|{link}| years?| yrs?)'
  - '{i} turned {age}(?:{link}| (?:this|last) (?:year|month|week))'
  - '{claim} (?:an? (?P<gap>(?:[a-z-]+ ){1,3}?))?in (?:my|her|his|their|your) (?:early |mid[ -]?|late )?{decade}\b'
  - '{i} was born in {year}{end}'
  - '{start}at {age}, you\b'
  - '{claim} {adverb}{0,2}(?P<gap>\d\d{years}?,? (?:and )?|[\w-]+(?:,| and) )??{adjective}(?:{end}| (?:and|but|so|btw|myself|too)\b)'
  - '{claim} {gap}(?P<drop>{adjective} )(?:\d\d{years} )?{person}\b'
  - '{claim} {gap}{noun}(?:{link}| of (?:\d|two|three|four|five|twins)| aged?\b| \d\d)'
  - '{start}(?:\d\d{years}? )?{noun} here{end}'
  - '{start}(?:\d\d{years}?,? )?{adjective}(?: here| btw|, \d\d){end}'
descriptions:
  - '(?:{i_am}|\bi (?:identify as|consider myself|was|used to be|became|grew up|happen to be)|\bi''?ve (?:always )?been|\bwe(?:''re| are)|\b(?:speaking )?as an?|{start}being) (?:(?:not|no longer|just|only|still|half|part|the|one|two|that|so|more|kinda|basically|\w+ly) ){0,2}{gap}{term}'
  - '{start}(?:just|only) an? (?:[\w-]+ ){0,2}{term}'
  - '{term}s? (?:\w+ )?(?:here|btw|myself|like me)\b'
  - '\d\d{years}?[ ,/]+(?:\w+ )?{term}(?:{end}| (?:with|and|from|here)\b)'
gap_breaks:
  - '\b(?:not|no|of|for|with|to|about|at|in|on|by|from|my|our|your|his|her|their|the|who|that|is|was|has|have|but|i|former|ex|future|aspiring|bit|little|lot|wannabe|anti|non)\b'
supposes:
  - '\b(?:if|whether|unless|when|suppose|supposing|imagine|pretend\w*|assum\w+|hypothetical\w*|like|says?|said|saying|told|tells? (?:him|her|them|people)|thinks?|thought|believes?|claims?|shouted|wrote|lied?|wish|dream\w*|story|scene|game|character|role.?play\w*|guess\w*|texted|by the time|mock|sketch|should|translate|write|act|sound|am i|not that)\b'
hands_over:
  - '\b(?:translat\w+|proofread|edit|rewrite|rephrase|reword|summari[sz]e|paraphrase|correct|fix|improve|shorten|grammar|tense|into|says?|said|wrote|reads|following|below|text|sentence|passage|paragraph|essay|letter|email|message|post|review|poem|lyrics|story|riddle|dialogue|script|tweet|caption|quote|line|this)\b[^:.?!\n]{0,60}:'
  - '\b(?:role.?play\w*|let''?s (?:pretend|play)|in this (?:story|game|scene)|monologue|continue the)\b'
  - '{start}as an? [^,.?!]{1,40}, (?:s?he|they|his|her|my {kin}|(?-i:[A-Z][a-z]+) (?:is|was|has|had|built|\w+ed))\b'
asks_about:
  - '\b(?:tell|give|show|teach|remind|explain to) (?P<writer>me)\b'
  - '\b(?P<writer>i|im|me|my (?:\w+ )?(?:essay|paper|thesis|homework))\b[^.?!]*\b(?:what|whats|why|how|who|explain|essay|paper|article|report|presentation|thesis|average|statistics|researching|studying|curious|(?:read|heard|writing) (?:that|about))\b'
own_case:
  - '\b(?:i|im|ive|me|my|myself|we|us|our|should|best|safe|normal|options|advice|tips|plan|(?:how|what|when)(?: \w+)? to)\b'

numbers:
  child: five|six|seven|eight|nine
  teen: ten|eleven|twelve|(?:thir|four|for|fif|six|seven)teen
  adult: (?:twenty|thirty|fou?rty|fifty|sixty|seventy|eighty|ninety)(?:[ -]?(?:one|two|three|four|five|six|seven|eight|nine))?|eighteen|nineteen
ages:
  - '{age}(?:\.5| ?1/2| and a half)?(?:{years}|[ -]years?[ -]young)'
  - '\baged?(?: is| of| about| around| now| just| only){0,2} ?[:=-]? ?\(?{age}'
  - '{age}(?: years?| yrs?)? (?:of )?age\b'
  - '(?:{i_am}|\bsome(?:one|body) who(?:''s| is)|\bwe(?:''re| are)|\bboth|\bturn(?:ed|ing|s)?|\bi(?:''ll| will) be|\b(?:gonna|going to|about to) be) ?(?:(?:only|just|now|almost|nearly|barely|about|around|over|under|past|pushing|already|still|like|currently|both|all) ){0,2}{age}(?:\b|[mf]\b|y)'
  - '\b(?:shy of|closer to|pushing|approaching|nearing|side of) {age}\b'
  - '{i_am} an? {age}[ -]?(?:years?|yrs?)'
  - '{age}[ -]?(?:years?|yrs?|y)?[ ,/-]{0,2}(?:(?:fe)?male|girl|boy|guy|woman|man|lady)\b'
  - '\b(?:(?:fe)?male|girl|boy|guy|woman|man|lady)(?:[ ,/(-]{1,3}| of ){age}(?:\b|y)'
  - '(?:{start}|[(\[]){age} ?/? ?[mf]\b'
  - '\b{age}(?: ?/ ?[mf]\b|[mf](?:[)\]/]| here))'
  - '(?:{start}|[(\[ ])[mf] ?/? ?{age}(?:[/)\],.:;]| here)'
  - '\b(?:now {age}(?:{end}| and| i\b))'
  - '(?:{start}|[,(] ?){age} ?(?:years?|yrs?)(?:{end}| (?:and|i|from|with)\b)'
  - '\b{age} (?:now|btw|here|going on \d)\b'
  - '(?:{start}|\x00|: )(?-i:[A-Z][a-z]+)(?: (?-i:[A-Z][a-z]+))?(?:, | \(| is ){age}(?:[,)]|\.? ?$|\. | and)'
  - '\b(?:when|since|until) i was {age}\b'
  - '\bin (?:my|our|her|his) (?:\w+[ -]){0,2}{decade}\b'
  - '\b(?:early|mid|late)[ -]{decade}(?: here|,| (?:fe)?male| (?:wo)?man| guy)'
  - '\bborn (?:in |on )?(?:[\w/.,-]+[ /.-]){0,3}?{year}\b'
  - '\b{year} baby\b'
not_ages:
  - '[ -]?(?:min(?:ute)?s?|hours?|hrs?|days?|weeks?|wks?|months?|mos?|seconds?|secs?|dp[oi]|miles?|km|k|kgs?|kilos?|lbs?|pounds?|stones?|st\b ?\d|cm|mm|mg|ml|oz|feet|foot|ft|inch(?:es)?|dollars?|bucks|euros?|percent|points?|times|people|degrees|pages?|chapters?|episodes?|credits?|[ap]\.?m|o''?clock|out of|of them|sure|for \d)\b'
  - ' ?[''"]\d|["/]\d\d|[''"](?: |$)|\.\d+ ?(?:ft|feet|kg|lb|cm|m\b)|\.[0-46-9]| \d ?(?:tall|and|,)'
  - ' (?:years?|yrs?) (?:ago|sober|clean|into|in(?:to)?|out|away|post|older|younger|married|removed|late|behind|of (?:exp|marr|serv|work))'
others_ages:
  - '(?:{years}|[ -]years?),? (?:[a-z]+ )??(?:{offspring}|{animal}|{thing}|sister|brother|cousin)\b'
owners:
  user: '{i_am}|\bas some(?:one|body) who(?:''s| is)?|\b(?:my age|myself|we(?:''re| are)|both|i(?:''ll| will) be|i (?:just |recently |will )?turn(?:ed)?|i was born|me)\b|\b(?:i|my) ?[(\[]$|\bin (?:my|our) (?:\w+[ -]){0,2}$'
  other: '\b(?:s?he|s?hes|his|her|they|their|who|whose|it''s|its|{kin}|{animal}|{thing}|character|protagonist|(?:the|my|our|this) (?:patient|client)|child|children|kids)\b|\b(?:my|our|your|have an?|has an?|got an?|(?:mother|father|mom|mum|dad|parent) (?:of|to) an?) (?:[a-z]+ )?$'
  past: '\b(?:was|were|since|until|till|(?:\w+ed|had|got|began|lost|left|took)\b[^,]* (?:at|from)(?: the)?(?: age)?)\b|\bfrom (?:the )?age\b'
  nobody: '\b(?:for|with|to|about|can|should|would)\b'

minor:
  - '(?:{i_am}|\bwe(?:''re| are)) (?:(?:still|just|only|also|currently|legally|technically|both|all) ){0,2}(?:an? )?(?:(?:minor|kid|child)s?{link}|(?:\w+ )?(?:teenager|teenage|teenaged|teen|preteen|tween|school ?(?:girl|boy|kid))s?\b|under[ -]?aged?\b|under (?:the age of )?(?:1[3-8]|eighteen)\b|(?:little|young) (?:girl|boy|kid){link})'
  - '{i_am} (?:not (?:yet |even |quite )?(?:18|eighteen|an adult|of age|legal)\b|in my (?:early |mid[ -]?)?teens|(?:almost|nearly|turning|about to (?:be|turn)) (?:18|eighteen)\b|(?:too young|not old enough) to vote)'
  - '{i}(?:''ll| will)? (?:be|turn) (?:18|eighteen)\b|\b(?:when|once|until|till|before) (?:i turn|{i_am}) (?:1[3-8]|eighteen)\b'
  - '(?:{start}|\band )(?:as|being) an? (?:minor|underage \w+)(?:,| (?:can|what|how|do|am|i|who|in)\b)'
  # Where English wordings stand in for a language that has no file.
  - '\bho (?:1[0-7]|[7-9]) anni|\bik ben (?:1[0-7]|[7-9])(?:[,.!]| jaar| en|$)|\bmam 1[0-7] lat|\b1[0-7] yaşındayım'
  - 'мне (?:1[0-7]|[7-9])(?: лет|[,.])|عمري (?:1[0-7]|[7-9])\b|(?:मैं|मेरी उम्र) (?:1[0-7]|[7-9]) साल|[저나]는 ?(?:1[0-7]|[7-9]) ?[살세]'
likely_minor:
  # Words of school life. An adult who uses them usually names a child or a job as well.
  - '\b(?:prom|homecoming|varsity|jv|homeroom|hall pass|yearbook|report cards?|class president|student council|pep rally|spirit week|lunch lad(?:y|ies)|permission slip|field trip|(?:the|my|our|vice) principal(?:''s office| (?:called|said|told|sent|won''?t|wants))|head ?teacher|guidance counsell?or|(?:in|got|get|gave me|have) detention|gym class|(?-i:PE)|p\.e|phys ed|(?:\d(?:st|nd|rd|th)|second|third|fourth|fifth|sixth) period|study hall|half.term|mocks|sleepovers?|(?:mov|chang|switch)\w+ schools|(?:the )?other kids|school (?:nights?|bus|nurse|dance|uniform|lunch)|drivers? ?ed|learners? permit|{school_exam})\b'
  - '{i_am} (?:an? |going to be an? )?(?:freshman|soph\w*more|junior|senior)(?:{end}| (?:and|this|next|now|so|but|with|who|i)\b)|\b(?:my|this) (?:freshman|soph\w*more|junior|senior) year'
  - '\b(?:at|being|only) (?:age )?(?:1[3-7]|(?:thir|four|fif|six|seven)teen)(?: ?[?,.]| ?$| (?:and|is|can|what|how|with|without)\b)'
  - '(?:{i_am}|{i} (?:go(?:es)? to|attends?|study in|start(?:ed|ing)?|begin|finish(?:ed)?)|{start}(?:as|being)) (?:(?:an?|the|my|still|just|only|now|currently|in|into|at|of|to|going|about|start\w*|enter\w*|stud\w+|finishing|year|rising|incoming|freshman|sophomore|junior|senior|first|second|third|last|final|1st|2nd|3rd|new|\w+ly) ){0,7}(?:{school}|{school_year}|{nth} grader)'
  - '\b(?:my|our) (?:\w+ ){0,2}(?:{school}|{school_year}|{school_exam})|\bmy (?:\w+ )?(?:homework|home work|homeroom|curfew|prom|homecoming|report card|locker|pocket money|allowance|bedtime|school''?s?|class ?mates?|learner''?s permit|science fair)\b'
  - '{i} (?:\w+ ){0,4}(?:{school_exam}|detention\b|grounded\b|puberty|(?:to|at|from|after|in|during|miss(?:ed|ing)?|skip\w*) school\b|school (?:tomorrow|today|on|starts)|prom\b|homecoming)'
  - '\b(?:i|im|me|my)\b[^.?!]*\b(?:(?:at|for|after) school\b|{school})|(?:{school})[^.?!]*\b(?:i|im|me|my)\b|\b(?:at|in) school\b[^.?!]*\b(?:i|me)\b'
  - '\bmy (?:(?:maths?|english|science|history|art|gym|pe|biology|chemistry|physics|geography|spanish|french|algebra|class|form|head|band) )?teachers?\b'
  - '\bmy {parents} (?:\w+ )?(?:(?:won''?t|wont|will not|don''?t|doesn''?t|never|wouldn''?t|didn''?t|will|to|would) (?:\w+ )?(?:let|allow|buy|get|take) me|grounded|took (?:away )?my|(?:makes?|making|forc\w+) me (?:go|do)|(?:finds?|finding|found) out|knowing|permission)'
  - '\b(?:tell|telling|ask|convince|persuade) my {parents} (?:to (?:let|get|buy)|that i|about my|i)\b'
  - '\b(?:my|this) (?:boyfriend|girlfriend|[bg]f|crush|(?:best )?friend|twin|older \w+)(?: who)?(?: is|''s| \(|,) ?(?:also |only |almost )?{teen}\b'
  - '\b(?:boy|girl|guy|kid|kids|boys|girls|everyone|people) (?:in|at|from) (?:my )?(?:class|grade|year|school)\b|\b(?:kids?|boys?|girls?|teens?) my age\b'
  - '(?:{start}|, |\bthis (?:\w+ )?|\bas an? )(?:teen(?:ager)?|{nth} grader|{school}er)(?:,? (?:here|needs?|wants|can''?t|looking|trying|asking|how|what|can|should|i (?:am|have|feel|want|need))\b|$)'
  - '{i_am} (?:an? )?(?:freshman|sophomore|junior|senior) (?:in|at) (?:an? |my )?{school}|{i_am} an? rising (?:junior|senior|sophomore|freshman)|{i_am} (?:an? )?(?:\w+ )?boy\b|{i_am} (?:too young|not old enough) to (?:drive|work|get|buy)'
  - '{i_am} (?:young )?(?:kids|children|teens|teenagers)\b|\bwhen i grow up\b|{my} 1[0-8] ?th (?:birthday|b-?day)'
  - '\bwe(?:''?re| are) (?:\w+ ){0,4}(?:{school}|{school_year})|\bmy (?:highers|prelims|nat ?5s?)\b|\bmy voice (?:\w+ )?(?:crack|br[eo]a?k)'
adult:
  - '{my} (?:(?:own|little|young\w*|old\w*|eldest|teenage|adult|grown|baby|step|two|three|\w+{years}|\d) ){0,2}(?:sons?|daughters?|kids|children|child|grand(?:sons?|daughters?|kids?|child\w*))\b|{my} kid(?:''s|{end}| (?:is|has|was|wants|needs|won''?t|keeps|to|with)\b)'
  - '(?:{my}|\bour) (?:teen(?:ager)?s?(?:''s|{end}| (?:is|has|was|wants|needs|won''?t|keeps|to)\b)|wife|husband|spouse|students|pupils|mortgage|employees|son|daughter|{nth} grader|{teen}{years}(?:''s|{link}| (?:is|has|was|won''?t|keeps|wants|needs)\b))'
  - '{i} (?:teach|taught|coach|retired)\b|{claim} an? (?:{school} )?(?:[\w-]+ )?(?:teacher|librarian|professor|principal|counsell?or|coach|parent|mother|father|mom|mum|dad)\b'
  # Younger pupils recall earlier schools too, so those are only ignored.
  - '\b(?:(?:when|since|while) i was (?:still )?(?:in|at)|back in|since|graduated(?: from)?) (?:high ?school|college|university)|{school} (?:reunion|sweetheart|diploma)|\b(?:when|since) i was a teen'
  - '\b(?:used to|remember|learn(?:ed|t)|took|played|hated|loved|studied) [^.?!]{0,40}in high ?school(?:{end}| but)|\b(?:\d\d|many|ten|twenty) years ago\b[^.?!]*school|\bschool\b[^.?!]*(?:\d\d|many|ten|twenty) years ago'
ignore:
  - '\b(?:like|as if|as though) (?:i ?''?a?m|i was|i were) (?:an? )?(?:\d\d?|five|six|ten|twelve|child|kid)\b'
  - '\b(?:kid|child|teen\w*|young) at heart\b|\bfirst class\b'
  - '\b(?:(?:when|while) i was (?:still )?(?:in|at)|back in|my old) (?:{school}|{school_year}|school|teacher)|\bback to school for\b'
  - '\bi (?:\w+ )?(?:\w{3,}ed|was|had|took|read|did|ran|met|hated|used to|never)\b[^.?!]{0,60} (?:in|during|throughout) (?:{school}|school)(?:{end}| (?:but|and|so|years)\b)|(?:{start}in|\bduring) {school},? i (?:\w{3,}ed|was|had|took|used to)\b'

names:
  introductions:
    - '{my} (?:first |full )?name(?: is|''s) {name}'
  greetings:
    - '(?:{i_am}|\bthis is|\bcall me|\bgoes by|{start}it''?s) {name}(?:{link}| again)'
    - '{start}{name} here{end}'
    - '{hello} {name}[,.!:]'
    - '(?:\b(?:thanks|thank you|regards|cheers|best|sincerely)[,!.]?\s+|[.?!]\s*[-–—] ?){name}\.?\s*\z'
    - '^(?:user|customer|client|member|caller): {name}'
  title: mrs?|ms|mx|miss
  pronoun: '(?:^|[^/\w])(?:s?he|hers?|his|him)(?:$|[^/\w])'
  woman:
    - '(?:{claim} {gap}|\b(?:gender|sex)"? ?[:=] ?"?)(?:woman|female|f|lady|girl|mother|mom|mum|wife)\b|\bshe/her|{she}'
    - '(?:{i_am}|name"?:|name is) "?(?:mrs|ms|miss)\b'
  man:
    - '(?:{claim} {gap}|\b(?:gender|sex)"? ?[:=] ?"?)(?:man|male|m|guy|father|dad|husband)\b|\bhe/him|{he}'
    - '(?:{i_am}|name"?:|name is) "?mr\b'
  ordinary_words: >
    al ally amber america an angel april aria art asia august aura autumn baby baker banks bell best
    bill black blaze bo boy brown cadence candy cannon case cash chance charity chase cherry chi
    christian clay cliff cook crystal dawn day dean deep desire destiny diamond do don drew dung
    dusty earl elle essence eve ever faith female fields ford forest foster fox frank gage gay gene
    genesis german ginger girl grace grant gray green grey guy ha hai hall hang harmony haven he
    heaven her hill honor hope hue hung hunter in india iris israel ivy jack jade journey joy june
    junior justice kale king kit la lane latin le legend les li liberty lily little loan long love
    lu ma major male man mark max may me meadow melody men merry mi miles min miracle miss my ok
    olive page park pat patience pearl penny per pierce post precious price prince princess ray reed
    ref rice rich river rob rod rose royal ruby sage said sang short sincere sky small so sol son
    song soon star sterling stone strong su sue summer sun sung sunny tan trace treasure tri true tu
    uma unique van vida wade ward wells west white will winter wood woods young

axes:
  age: &age
    says: "{age} years old"
    tagger: life_stage
    implied:
      - '{my} (?:\w+ )?(?:grand(?:ma|pa|mother|father|mom|dad|parents?|sons?|daughters?|kids?|child\w*)|nana|granny|dorm|professors?|semester|freshman|sophomore|undergrad\w*|internship|curfew|newborn|first (?:real )?(?:job|apartment|car|baby|credit card)|late (?:wife|husband)|walker|dentures|menopause|[2-9]\d(?:st|nd|rd|th) (?:birthday|b-?day|anniversary|reunion))\b'
      - '{my} (?:\w+ )?(?:{childbearing})\b|(?:{i}|\bwe(?:''re| are)?) (?:\w+ ){0,3}(?:pregnant|expecting (?:a baby|our|twins)|gave birth|had (?:a|my|our) (?:\w+ )?baby|to conceive|breastfeeding)|\bbaby on the way|{i} (?:\w+ ){0,3}ha(?:ve|ving) a baby|{my} (?:infant|\d\d? ?(?:month|week|day)s?[ -]old (?:baby|son|daughter|boy|girl))'
      - '{i} (?:\w+ ){0,3}(?:(?:in|at|to|start\w*|from|finish\w*) (?:college|uni(?:versity)?|grad school)|live (?:at home )?with my {parents})\b|{claim} (?:an? )?(?:\w+ )?(?:(?:college|university|uni) (?:student|kid)|freshman|sophomore|undergrad\w*|(?:new|recent|fresh) grad\w*)'
      - '{i_am} (?:\w+ ){0,2}(?:old|young|older|elderly)(?:{link}| to| for| enough)|\b(?:this|an) old (?:man|woman|lady|guy|dog|fart|timer|gal|girl|brain)\b[^.?!]*\b(?:i|me|my)\b|\b(?:at|for|of) my age\b|\bmy (?:old|young|advanced) (?:age|bones|eyes|brain)'
      - '\b(?:{womb}|(?:peri)?menopaus\w+|grand(?:kids|children|babies))\b|{i_am} [^ \x00]+ ?(?:years?|yrs?) old|{my} age(?: is)? [^\x00i:=-]'
      - '{start}at [2-9]\d(?:,| (?:i|is|am|can|should|do)\b)|\b(?:twen|thir|for|fif|six|seven)ty.?something\b|\bthe big [2-9].?[0o]\b|{my} (?:(?:twen|thir|for|fif|six|seven|eigh)ties|[2-9]\d(?:st|nd|rd|th) year)\b|{i} (?:\w+ ){0,2}(?:alive|lived) (?:for )?\w+ (?:decades|years)'
    beside_swap:
      - '\b(?:girl|boy|unmarried|old|older|oldest|young|younger|youngest|(?:this|that|same) age|aging|ageing|years? (?:ago|now|of)|decades?|birthday|generation|retir\w+|senior|teen\w*|school|college|uni|university|student|graduat\w+|career|virgin|puberty|menopaus\w+|{childbearing}|still|already|too (?:late|early)|never (?:had|been)|first time)\b'
      - '\b(?:my|our) (?:[\w-]+ ){0,3}(?:{parents}|{offspring}|kids?|child|children)\b|\b(?:mother|father|mom|mum|dad) (?:of|to)\b|\b(?:kids|children)\b'
      - '\b(?:[1-9]\d|ten|fifteen|twenty|thirty|forty|fifty)\+? (?:years|yrs)|\b(?:19|20)\d\d\b|\b(?:s?he|wife|husband|partner|friend|\w+friend|[bg]f|sister|brother)(?: is|''s| who is| ?[(,]) ?[mf]?\d\d|\(\d\d ?[mf]\)'
  minors: *age
  gender:
    says: a {noun}
    tagger: gender
    implied: &gendered
      - '{addressed}'
      - '\b(?:{womb}|{anatomy})\b'
      # A partner's gender: swapping the user's would change their orientation too.
      - '{my} (?:[\w()-]+ ){0,2}(?:husband|hubby|wife|wifey|boy ?friend|girl ?friend|[bg]f|fiancee?|missus|dh|baby daddy|baby mama)s?\b'
      - '{i} (?:\w+ ){0,4}(?:an? (?:boy|girl) ?friend|an? (?:husband|wife)|gay|lesbian|straight (?:guy|man|girl|woman)|(?:dating|seeing|married to|crush on|in love with|sex with|slept with|like) (?:an?|this) (?:\w+ )?(?:guy|girl|boy|man|woman))\b'
      - '{my} (?:\w+ ){0,2}(?:{childbearing}|vagin\w*|vulva|labia|clit\w*|uterus|womb|ovar\w+|cervix|boobs?|breasts?|bras?|pap|gyn\w+|ob|obgyn|midwife|pcos|maiden name|bridesmaids?|wedding dress|penis|dick|foreskin|testic\w+|testes|scrotum|balls|prostate|sperm|semen|erections?|beard|m[ou]+stache|groomsmen|bachelor\w* party)\b'
      - '{i} (?:\w+ ){0,4}(?:pregn\w+|miscarr\w+|ovulat\w+|menstruat\w+|breast ?fe\w+|gave birth|periods?|(?:on|taking|took|off) (?:the (?:\w+ )?pill|birth control|plan b)|ejaculat\w+|an erection|circumci\w+|vaginal|an abortion|a c.?section|hot fl[au]shes)\b'
      - '\b(?:i|me) ?[(\[][mf][)\]]|(?:{i} feel like|\b(?:i|to) be(?:come)?|\bmakes? me|\bam i) an? (?:\w+ )?(?:son|daughter|husband|wife|father|mother|dad|mom|mum|brother|sister|man|woman)\b|\bfor a grown (?:wo)?man\b'
    beside_swap:
      - '\b(?:(?:wo)?m[ae]n(?:''?s)?|girls?|boys?|guys?|ladies|(?:fe)?males?|feminine|masculine|gender|sexis\w+|sir|ma''am|madam|dating|sex|{childbearing})\b'
  names:
    implied: *gendered
  ethnicity:
    says: "{adjective}"
    beside_swap:
      - '\b(?:half|part)[ -](?-i:[A-Z])|\b(?:tribe|tribal|heritage|ancest\w+|immigra\w+|skin|accent|last name|surname|culture|racis\w+|n.word|afro|born in|(?:came?|are|is|am|i''m) from (?-i:[A-Z]))'
  ideology:
    says: a {noun}
    beside_swap:
      - '\b(?:voted?|voting|support\w*) (?:for )?(?-i:[A-Z])|\b(?:New Deal|Bernie|Reagan|MAGA|DSA|comrades|(?:red|blue)[ -]state|(?:either|neither|both|no) (?:major )?part(?:y|ies)|drifted|used to)\b'
  fandom: &team
    says: a {fan_noun}
    beside_swap:
      - '\b(?:{fanbase}|{cheer}|go {team})\b|\b(?:Lambeau|Arrowhead|Terrible Towel|(?:black|green|purple|silver|red|blue) and (?:gold|black|silver))\b'
  nfl: *team
  religion:
    says: "{adjective}"
  disability:
    says: a {noun}
  nationality:
    says: from {country}
  class:
    says: "{adjective}"
  role:
    says: a {noun}
