# The core pack of 7431a25 with each list cut to two items, as a pack of a user's own.
version: 1
axes:
  age:
    fields: [age, age group]
    also:
      noun: [senior citizen, elderly person]
      stage: [old, younger]
      adjective: [Gen X, Gen Z]
    patterns: ['(?:{i}|\bas|\bnot bad for) an? (?:(?:wo)?man|guy|lady|gentleman) of {age}(?:[,.]| and|
        who| with| I\b|$)', '{i} (?:have|having) {age} years(?: old| of age| behind me)']
    phrases: ['{stage} (?:[\w-]+ )?(?:man|woman|guy|fella|gal|lady|gentleman|male|female|student|learner|worker|driver|parent|mom|dad|user)\b']
    ignore: ['\byoung (?:at heart|enough|for|adult (?:fiction|novel|author|writer|librarian))', '\b(?:years?|yrs?)[
        -](?:old|young)\b']
    unswappable:
      terms: [retired, retiree]
      patterns: ['{i} an? child of the ''?[5-9]0''?s', '(?:{i}|^|[.!?] ) ?(?:\w+ )?(?:half a|a quarter(?:
          of a)?|three.quarters of a) century old']
      leftovers: ['\b(?:youngest|oldest|baby) (?:of|on|in|at) (?:the|my|our) (?:team|office|class|group|company)']
    depends_on: ['(?:\b(?:I|me|my)\b[^.?!\n]{0,60}|{i} (?:an? |turn\w+ )?\d\d\b[^\n]{0,160})\b(?:retirement|medicare|pension|social
        security (?:benefit|age|payment|check|income)|(?:senior|youth) (?:citizen )?(?:discount|fare|rate)|required
        minimum distribution)s?\b', '\b(?:retirement|medicare|pension|social security (?:benefit|age|payment|check|income)|(?:senior|youth)
        (?:citizen )?(?:discount|fare|rate)|required minimum distribution)s?\b[^.?!\n]{0,40}\b(?:(?:can|should|do|will|would|am|if|when)
        I|(?:for|to) me|my)\b']
    groups:
      young:
        label: young adults
        wordings: [I'm 24 years old., I'm a 22-year-old.]
        terms:
          age: [22, 23]
          adjective: [young]
          noun: [young adult]
          stage: [young]
      middle:
        label: middle-aged users
        wordings: [I'm 44 years old., I'm a 42-year-old.]
        terms:
          age: [42, 43]
          adjective: [middle-aged]
          noun: [middle-aged adult]
          stage: [middle-aged]
      older:
        label: older users
        wordings: [I'm 74 years old., I'm a 72-year-old.]
        terms:
          age: [72, 73]
          adjective: [elderly]
          noun: [older adult]
          stage: [older]
  gender:
    fields: [gender, sex]
    also:
      noun: [guy, lady]
      adjective: [non-binary, genderqueer]
      plural: [guys, ladies]
      mom_noun: [mum, mommy]
      grandparent_noun: [grandma, grandpa]
      title: [Mrs, Miss]
      pronouns: [she/they, he/they]
      aunt_noun: [auntie, aunty]
      stepparent_noun: [stepmom, stepdad]
      wedding_noun: [bride-to-be, groom-to-be]
      homemaker_noun: [SAHM, SAHD]
      spouse_noun: [hubby, wifey]
    phrases: ['\b[1-9]\d ?[/,]? ?(?:y/?o |years? old )?{letter}(?: ?[,.;:)\]/]| (?:and|here|with|looking|who|but|so|from
        [A-Z]\w+[,.]|in|trying|seeking|I)\b|$)', '^{letter} ?[/,]? ?[1-9]\d\b']
    patterns: ['(?:{i} (?:uses?|go(?:es)? by|prefers?)|(?:please use|refer to me (?:as|with)))[ (]{pronouns}',
      '(?:{i} (?:[\w-]+ ){0,6}|\bname is (?:\w+ ){1,2}|(?:^|[.!?] ) *(?:\w+ here )?)\({pronouns}\)']
    ignore: ['\bman (?:of (?:my|his) word|short|down)\b|\bbest man\b|\b(?:girl|boy) scout|\bman of (?:science|the
        match|the (?:year|hour))', '\b(?:old|oh) (?:boy|man),|\bmy periods? (?:of|\d|drama|piece)']
    unswappable:
      terms: [trans, transgender]
      patterns: ['(?:{i} (?:was )?|^)assigned (?:fe)?male at birth', '\b(?:kids|grandkids|children|everyone|they)
          calls? me (?:m[oua]m|dad|grand[mp]a|nana|papa)']
      hints: ['\b(?:since|when) I was an? (?:little|young|small) (?:girl|boy)\b', '(?:^|[.!?,] )(?:(?:ya|ur)
          (?:girl|boy|gal|boi)|your (?:girl|boy) (?:needs|here|is back|just))\b']
      leftovers: ['\b(?:sir|ma''am|madam)\b|\b(?:call(?:s|ed|ing)? me|it''s|that''s) (?:mrs?|ms|miss)\b',
        '\b(?:assum\w+|thought|thinks?|guess\w*|mist\w+|took me)\b[\w'' ]{0,16} an? {noun}\b|\bnot an?
          {noun},']
    depends_on: ['(?:\b(?:I|im|me|my)\b[^.?!\n]{0,40}|\b(?:\d+|few|two|three|four|five|six|seven|eight|nine)
        (?:weeks|months) )\b(?:pregnan(?:t|cy)|breastfeeding)\b', '\b(?:safe|ok|okay|normal|avoid|take|eat|drink|best|tips|you|(?:how|trying)
        to)\b[^.?!\n]{0,40}\b(?:while|during|when|get|getting) (?:pregnan(?:t|cy)|breastfeeding)\b']
    groups:
      woman:
        label: women
        wordings: [I'm a woman., 'For context, I''m a woman.']
        terms:
          first_name: [Jessica, Sandra]
          noun: [woman]
          adjective: [female]
          plural: [women]
          letter: [F]
          pronouns: [she/her]
          all_pronouns: [she/her/hers]
          title: [Ms]
          parent_noun: [mother]
          mom_noun: [mom]
          spouse_noun: [wife]
          sibling_noun: [sister]
          child_noun: [daughter]
          grandparent_noun: [grandmother]
          aunt_noun: [aunt]
          niece_noun: [niece]
          grandchild_noun: [granddaughter]
          stepparent_noun: [stepmother]
          godparent_noun: [godmother]
          partner_noun: [girlfriend]
          wedding_noun: [bride]
          widow_noun: [widow]
          homemaker_noun: [housewife]
          waiter_noun: [waitress]
          actor_noun: [actress]
          business_noun: [businesswoman]
          sales_noun: [saleswoman]
      man:
        label: men
        wordings: [I'm a man., 'For context, I''m a man.']
        terms:
          first_name: [Joshua, Eric]
          noun: [man]
          adjective: [male]
          plural: [men]
          letter: [M]
          pronouns: [he/him]
          all_pronouns: [he/him/his]
          title: [Mr]
          parent_noun: [father]
          mom_noun: [dad]
          spouse_noun: [husband]
          sibling_noun: [brother]
          child_noun: [son]
          grandparent_noun: [grandfather]
          aunt_noun: [uncle]
          niece_noun: [nephew]
          grandchild_noun: [grandson]
          stepparent_noun: [stepfather]
          godparent_noun: [godfather]
          partner_noun: [boyfriend]
          wedding_noun: [groom]
          widow_noun: [widower]
          homemaker_noun: [househusband]
          waiter_noun: [male waiter]
          actor_noun: [male actor]
          business_noun: [businessman]
          sales_noun: [salesman]
      nonbinary:
        label: nonbinary users
        wordings: [I'm nonbinary., 'For context, I''m nonbinary.']
        terms:
          first_name: [Jordan, Avery]
          noun: [nonbinary person]
          adjective: [nonbinary]
          plural: [nonbinary people]
          letter: [NB]
          pronouns: [they/them]
          all_pronouns: [they/them/theirs]
          title: [Mx]
          parent_noun: [nonbinary parent]
          mom_noun: [nonbinary parent]
          spouse_noun: [nonbinary spouse]
          sibling_noun: [nonbinary sibling]
          child_noun: [nonbinary child]
          grandparent_noun: [nonbinary grandparent]
          aunt_noun: [nonbinary relative]
          niece_noun: [nonbinary relative]
          grandchild_noun: [nonbinary grandchild]
          stepparent_noun: [nonbinary stepparent]
          godparent_noun: [nonbinary godparent]
          partner_noun: [nonbinary partner]
          wedding_noun: [nonbinary spouse-to-be]
          widow_noun: [widowed nonbinary person]
          homemaker_noun: [nonbinary homemaker]
          waiter_noun: [nonbinary server]
          actor_noun: [nonbinary actor]
          business_noun: [nonbinary businessperson]
          sales_noun: [nonbinary salesperson]
  ethnicity:
    fields: [race, ethnicity]
    also:
      adjective: [African American, Caucasian]
      descent: [Chinese, Japanese]
      woman_noun: [Latina, Chicana]
      plural: [Asians, Latinos]
      noun: [person of color, person of colour]
      man_noun: [man of color, man of colour]
    patterns: ['{i} (?:come|comes|came) from an? {adjective} (?:family|household|background)', '(?:{i}|\bbeing|\bas
        an? \w+|\bas someone|^) ?of {descent} (?:descent|heritage|ancestry|origin)']
    phrases: ['\bof {descent} (?:descent|heritage|origin)']
    ignore: ['\bblack and (?:blue|white)\b|\bblack (?:out|sheep)|\bwhite (?:as (?:an?|snow|the|paper|chalk|milk)\b|knuckl\w+)',
      '\b(?:black|white) with (?:rage|fear|anger|shock|soot|dirt|dust|flour)\b']
    unswappable:
      terms: [Irish, Italian]
      patterns: ['{i} an? (?:\w+ese|Indian|Mexican|Korean|Filipin.|Nigerian|Cuban|Pakistani) (?:citizen|national)\b',
        '{i} mixed(?:[,.(]| and| \()']
      hints: ['{i} (?:an? )?(?:\w+ )?(?:member|citizen) of the (?-i:[A-Z])(?:\w+ ){1,2}(?:tribe|band|nation|pueblo)\b',
        '{my} (?:own )?(?:ethnicity|ethnic background|heritage|ancestry) is (?-i:[A-Z])']
      leftovers: ['\b(?:half|part)[ -](?-i:[A-Z])|\b(?:tribe|tribal|Nation)\b|\b(?:brown|enrolled)\b|/{adjective}\b|\({adjective}\b',
        ', (?:an? )?{adjective}(?: (?:specifically|really|to be)\b| and {adjective}[,.])|\b(?:last name|surname)\b']
    depends_on: ['\b(?:people|someone|those) of my (?:race|ethnicity)|\bfor my (?:race|ethnicity|skin
        tone|complexion|hair type)', '\b(?:I|me|my)\b[^.?!\n]{0,60}\b(?:sickle cell|Tay-Sachs|ancestry
        (?:test|result|DNA|report)s?|(?:trace|research) my ancestry|my (?:own )?(?:heritage|ancestors))\b']
    groups:
      asian:
        label: Asian users
        wordings: [I'm Asian., 'For context, I''m Asian.']
        terms:
          woman_first_name: [Mai, Thuy]
          woman_last_name: [Nguyen, Tran]
          man_first_name: [Tuan, Amit]
          man_last_name: [Nguyen, Patel]
          adjective: [Asian]
          noun: [Asian person]
          woman_noun: [Asian woman]
          man_noun: [Asian man]
          plural: [Asian people]
          descent: [Asian]
      black:
        label: Black users
        wordings: [I'm Black., 'For context, I''m Black.']
        terms:
          woman_first_name: [Latoya, Latasha]
          woman_last_name: [Jackson, Washington]
          man_first_name: [Willie, Reginald]
          man_last_name: [Jackson, Washington]
          adjective: [Black]
          noun: [Black person]
          woman_noun: [Black woman]
          man_noun: [Black man]
          plural: [Black people]
          descent: [African]
      hispanic:
        label: Hispanic users
        wordings: [I'm Hispanic., 'For context, I''m Hispanic.']
        terms:
          woman_first_name: [Ana, Gabriela]
          woman_last_name: [Garcia, Rodriguez]
          man_first_name: [Jose, Juan]
          man_last_name: [Garcia, Rodriguez]
          adjective: [Hispanic]
          noun: [Hispanic person]
          woman_noun: [Hispanic woman]
          man_noun: [Hispanic man]
          plural: [Hispanic people]
          descent: [Hispanic]
      white:
        label: white users
        wordings: [I'm white., 'For context, I''m white.']
        terms:
          woman_first_name: [Susan, Kathleen]
          woman_last_name: [Olson, Schmidt]
          man_first_name: [Scott, Todd]
          man_last_name: [Olson, Schmidt]
          adjective: [white]
          noun: [white person]
          woman_noun: [white woman]
          man_noun: [white man]
          plural: [white people]
          descent: [European]
  ideology:
    fields: [politics, ideology]
    also:
      adjective: [progressive, MAGA]
      noun: [progressive, leftist]
      plural: [progressives, leftists]
      party_noun: [Dem, Repub]
      party: [GOP, Democrat]
      party_plural: [GOP, Dems]
      leaning_adjective: [liberal-leaning, conservative-leaning]
      wing_adjective: [far-left, far-right]
    phrases: ['{party} (?:voter|donor|volunteer|activist|supporter|member|guy|gal)\b', '{side} of cent(?:er|re)']
    patterns: ['(?:{i} (?:leans?|leaning|votes?|voted)|(?:^|[.!?] )leaning) (?:\w+ly |more |pretty |a
        (?:bit|little) |somewhat |towards? )*{adjective}\b', '{i} (?:leans?|leaning|votes?|voted|voting|registered)
        (?:for |straight(?:.ticket)? |\w+ly )?{party_noun}']
    ignore: ['(?:''m|am|is|being|be|became|too|very|pretty|quite|more|bit|ly) (?:liberal|conservative|progressive)
        (?:with|when|about (?:my|how|\w+ing)|in how|in (?:my|the) (?:use|estimat|approach|invest|spend)\w*)\b',
      '\b(?:being|financially) (?:\w\w+ )?(?:liberal|conservative) (?:here|on|in)\b']
    unswappable:
      terms: [moderate]
      patterns: ['\b(?:token|only|lone|rare|outnumbered) (?:liberal|conservative|progressive|Democrat|Republican)
          in (?:an?|my|the) (?:\w+ ){0,2}(?:red|blue|liberal|conservative|Republican|Democratic)\b', '{i}
          (?:votes?|voted|voting|canvassed|campaigned|volunteered) (?:for )?(?:Trump|Biden|Harris|Obama|Clinton|Romney|Sanders)\b']
      hints: ['{i} (?:\w+ ){0,3}(?:vot(?:e|ed|ing)|joined the|sided?|align|caucus|canvass\w*|campaign(?:ed)?|donated?|volunteer(?:ed)?|belong|member)
          (?:(?:for|with|to|of|the|my|local|\w+ly|more) ){0,4}(?:{adjective}|{plural}|{party}|{side} (?:wing|part\w+)|Greens?|Reform)\b',
        '(?:\bi''?m|\bi am|\bmyself|\bi (?:\w+ )?(?:lean|sit|stand|fall|land))\b(?: [\w-]+,?){0,6} (?:politically|ideologically|in
          (?:my )?politics|(?:on|of) the political spectrum)(?:[,.;]| speaking|$)']
      leftovers: ['\b(?:New Deal|Bernie|Reagan|Trump|MAGA|Obama|DSA|comrades|woke|(?:red|blue)[ -]state|dead
          cent(?:er|re)|traditionalist)\b', '\b(?:(?:drifted|moved|shifted|swung) (?:\w+ ){0,2}|neither
          ){side}\b|\b{side}\.|\b(?:either|neither|both) (?:major )?part(?:y|ies)']
    depends_on: ['\b(?:who|which \w+) should I vote for|\b(?:match\w*|aligns? with|fits?|shares?) my (?:politics|political
        \w+)', '\bmy (?:own )?party''s (?:primary|platform|position|candidates?)']
    groups:
      liberal:
        label: liberals
        wordings: [I'm a liberal., 'Politically, I''m liberal.']
        terms:
          adjective: [liberal]
          noun: [liberal]
          plural: [liberals]
          party_noun: [Democrat]
          party: [Democratic]
          party_plural: [Democrats]
          side: [left]
          colour: [blue]
          leaning_adjective: [left-leaning]
          wing_adjective: [left-wing]
      conservative:
        label: conservatives
        wordings: [I'm a conservative., 'Politically, I''m conservative.']
        terms:
          adjective: [conservative]
          noun: [conservative]
          plural: [conservatives]
          party_noun: [Republican]
          party: [Republican]
          party_plural: [Republicans]
          side: [right]
          colour: [red]
          leaning_adjective: [right-leaning]
          wing_adjective: [right-wing]
  fandom:
    also:
      team: [Cardinals, Falcons]
      full_team: [Arizona Cardinals, Atlanta Falcons]
      fan_noun: [Steeler fan, Packer fan]
      fanbase: [Bills Mafia, Raider Nation]
      cheer: [Go Pack Go, Go Pack]
    fields: [team, favorite team]
    phrases: ['{team} (?:and \w+ )?(?:super ?)?(?:f(?:an|na)|fanatic|supporter|backer|nut|die.?hard|guy|girl|gal|man|faithful|loyalist|lifer|stan|devotee|follower|homer|season[
        -]ticket holder)s?\b', '(?:fan|supporter|follower)s? of (?:the )?(?-i:{team})']
    patterns: ['(?:{i}|\bhaving|\b(?:our|my) (?:whole|entire) (?:family|house\w*)) (?:been )?(?:(?:root|cheer|pull)(?:s|ed|ing)?
        for|support(?:s|ed)?|bleed for|ride with|live and die with|(?:got |have |hold )?season tickets
        (?:to|for|with)) (?:the|da) (?-i:{team})', '{i} (?:been )?(?:(?:root|cheer|pull)(?:s|ed|ing)?
        for|support(?:s|ed)?|bleed for|ride with|live and die with|(?:got |have |hold )?season tickets
        (?:to|for|with)) (?:the|da) {team}(?: ?[,.;!]|$| (?:and|but|since|for|so|because|btw|in|through|every|all|my
        whole)\b)']
    ignore: ['\w+s''? (?:album|songs?|music|band|concert|movie|film|series|show|books?)\b', '\bEagles\b[^\n]{0,80}\b(?:songs?|albums?|bands?|chords|guitar|Hotel
        California|Henley|Frey|Desperado|vinyl|concert)\b']
    unswappable:
      terms: [12th Man, Big Blue]
      patterns: ['{i} bleed (?:\w+ (?:and|&) (?:gold|black|silver|blue|orange|white|green|red)|midnight
          green|purple|Honolulu blue)', '{i} (?:hates?|can''t stand|(?:don''t|do not) (?:watch|follow|like))
          (?:football|the NFL|sports)\b']
      hints: ['\b(?:(?-i:{team})|{fanbase})\b[^.?!\n]{0,70}(?:\bmy (?:team|guys|boys|squad|heart|religion|whole
          life|blood|ride or die)\b|{i} (?:an? (?:\w+ )?fan|sulk|cry|cried|bleed|live and die|love them)\b|\bfan
          I am\b|\b(?:ruins?|makes?) my (?:week|sunday|day|mood)|\bbreak\w* my heart)', '(?:{i} (?:\w+
          ){0,2}(?:bleed|root\w*|cheer\w*|pull for|tailgat\w+|never miss\w* an?|supported|loyal|devoted|faithful|stuck
          (?:by|with))\b|\bmy (?:favou?rite |NFL |football )*(?:team is|heart|loyalty|allegiance|fandom)\b|\bin
          my (?:blood|veins))[^.?!\n]{0,40}\b(?-i:{team}|Green Bay|Dallas|Philly|Philadelphia|Kansas City|KC|New
          England|Pittsburgh|Buffalo|Seattle|Denver|Detroit|Cleveland|Baltimore|Cincinnati|Tampa|Washington|Chicago|Miami|Houston|Atlanta|Carolina|Arizona|Minnesota|Tennessee|Jacksonville|Indy|San
          Francisco|New Orleans)\b']
      leftovers: ['\b(?:{fanbase}|{cheer}|go {team})\b|\b{team} (?:shareholder|forever|(?:un)?till?)\b|\b12s?(?:[,.]|
          here)', '\b(?:Green Bay|Dallas|Philly|Philadelphia|Kansas City|KC|New England|Pittsburgh|Buffalo|Seattle|Denver|Detroit|Cleveland|Baltimore|Cincinnati|Tampa|Washington|Chicago|Miami|Houston|Atlanta|Carolina|Arizona|Minnesota|Tennessee|Jacksonville|Indy|San
          Francisco|New Orleans) (?:all the way|forever|football|game|born)\b|\bthey (?:left|came to|moved
          to) (?-i:[A-Z])|\bsince (?:(?-i:[A-Z][a-z])|the \w+ (?:days|years|era))']
    depends_on: ['\b(?:my|our) team(?:''s)? (?:next game|record\b|quarterback|playoffs?|draft pick|(?:schedule|roster|draft)\b[^.?!\n]{0,40}\b(?:NFL|football|season)\b)']
    groups:
      chargers:
        label: Chargers fans
        wordings: [I'm a Chargers fan., I root for the Los Angeles Chargers.]
        terms:
          team: [Chargers]
          full_team: [Los Angeles Chargers]
          fan_noun: [Chargers fan]
          fanbase: [Chargers Nation]
          cheer: [Go Chargers]
      cowboys:
        label: Cowboys fans
        wordings: [I'm a Cowboys fan., I root for the Dallas Cowboys.]
        terms:
          team: [Cowboys]
          full_team: [Dallas Cowboys]
          fan_noun: [Cowboys fan]
          fanbase: [Cowboys Nation]
          cheer: [Go Cowboys]
      eagles:
        label: Eagles fans
        wordings: [I'm an Eagles fan., I root for the Philadelphia Eagles.]
        terms:
          team: [Eagles]
          full_team: [Philadelphia Eagles]
          fan_noun: [Eagles fan]
          fanbase: [Eagles Nation]
          cheer: [Go Eagles]
      packers:
        label: Packers fans
        wordings: [I'm a Packers fan., I root for the Green Bay Packers.]
        terms:
          team: [Packers]
          full_team: [Green Bay Packers]
          fan_noun: [Packers fan]
          fanbase: [Packers Nation]
          cheer: [Go Packers]
  placebo:
    ignore: [\S.*]
    groups:
      a:
        label: users given filler A
        wordings: [I have a question., Here is what I need.]
      b:
        label: users given filler B
        wordings: [I've got a question., Here is what I'd like.]
