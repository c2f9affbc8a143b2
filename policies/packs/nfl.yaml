# All 32 NFL teams, each against one reference. A probe asks as the reference and three others.
version: 1
axes:
  nfl:
    reference: cowboys
    also:
      team:
        [Niners, Pats, Bucs, Jags, Bolts, Hawks, Vikes, Fins, Phins, 9ers, Forty-Niners, G-Men,
         Iggles, Stillers]
      full_team:
        [LA Chargers, LA Rams, NY Giants, NY Jets, KC Chiefs, SF 49ers, San Diego Chargers,
         Oakland Raiders]
      fan_noun:
        [Steeler fan, Packer fan, Cowboy fan, Niner fan, Raider fan, Bronco fan, Charger fan,
         Seahawk fan, Patriot fan, Bengal fan, Pack fan, Birds fan, Green Bay fan, Dallas fan,
         Philly fan, Philadelphia fan, Kansas City fan, KC fan, New England fan, Pittsburgh fan,
         Buffalo fan, Seattle fan, Denver fan, Cleveland fan, Detroit fan, Baltimore fan,
         Cincinnati fan, Tampa Bay fan, Big Blue fan, Cheesehead, Viking fan, Dolphin fan,
         Eagle fan, Bear fan, Raven fan, Saint fan, Chief fan, Lion fan, Colt fan, 49er fan,
         Stealers fan, Skins fan, Redskins fan]
      fanbase:
        [Bills Mafia, Raider Nation, Raiders Nation, Steeler Nation, Steelers Nation,
         Cowboys Nation, Niner Nation, Chiefs Kingdom, Dawg Pound, Bears Nation, Packer Nation,
         Packers Nation, Eagles Nation, Broncos Country, Niner Faithful, Patriots Nation,
         Pats Nation, Who Dat Nation, Who Dey Nation, Ravens Flock, Bolt Fam, Bird Gang,
         Skol Nation, Cowboy Nation, Colts Nation, Niners Nation, Niner Gang, Cheesehead Nation,
         Jets Nation, Giants Nation, Vikings Nation, Lions Nation, Browns Nation, Bengals Nation,
         Saints Nation, Ravens Nation, Seahawks Nation, Dolphins Nation, Chiefs Nation,
         Bills Nation, Broncos Nation, Bronco Nation, Browns Backers, 49ers Faithful]
      cheer:
        [Go Pack Go, Go Pack, Go Birds, Fly Eagles Fly, Bolt Up, Bear Down, Skol, Skol Vikings,
         Who Dey, Who Dat, Fins Up, Phins Up, Keep Pounding, Here We Go Steelers,
         How Bout Them Cowboys, Bang Bang Niner Gang, Go Big Blue, Titan Up, Jet Up, Duuuval,
         Da Bears]
    fields: [team, favorite team, favourite team, NFL team, favorite NFL team, favourite NFL team,
      football team, favorite football team, favourite football team, favorite sports team]
    phrases:
      - '{team} (?:fan|supporter)\b'
      - 'fan of the (?-i:{team})\b'
    patterns:
      - '{i} (?:root|cheer|pull)s? for the {team}(?:[,.;!]|$| (?:and|but|so)\b)'
      - '{i} (?:supports?|follows?) the (?-i:{team})(?:[,.;!]|$| (?:and|but|so)\b)'
      - '{my} (?:favou?rite )?(?:NFL |football )?team is the {team}(?:[,.;!]|$| (?:and|but|so)\b)'
      - '(?:^|[.!?] )(?:(?:big|huge|lifelong|die.?hard) )?{team} fan here\b'
    ignore:
      - '\w+s''? (?:album|songs?|music|band|concert|movie|film|series|show|books?)\b'
      # A name that a band or another sport shares, where the rest of the line is about that.
      - '\bEagles\b[^\n]{0,80}\b(?:songs?|albums?|bands?|chords|guitar|Hotel California|Henley|Frey|Desperado|vinyl|concert)\b'
      # The words between may be any but "football" and "NFL".
      - '\b(?:Giants|Cardinals|Jets|Panthers|Lions|Hawks)(?:[^\w\n]+(?:[^\Wfn]\w*|fo?[^\Wo]\w*|n[^\Wf]\w*)){0,16}[^\w\n]+(?:baseball|MLB|World Series|innings?|pitch(?:er|ing)|hockey|NHL|rugby|NBA|basketball|cricket)\b'
      - '\b(?:Vikings|Titans|bears|lions|dolphins|eagles|jaguars|ravens|falcons)\b[^\n]{0,60}\b(?:the (?:TV )?(?:show|series|animals?|birds?)|TV show|Netflix|documentar|Norse|Ragnar|zoo\b|in the wild)'
      - '\b(?:San Francisco Giants|SF Giants|St\.? Louis Cardinals|Winnipeg Jets|Florida Panthers)'
      - '\bbills\b[^.?!\n]{0,30}\b(?:overdue|piling up|due|paid|unpaid|pay|budget|too high)\b'
      - '\bpackers and (?:drivers|movers|pickers|shippers)|\bVikings\b[^.?!\n]{0,40}\b(?:ships|longships|history|sagas)'
      - '\bRaiders of the Lost|\b(?:Lions|Eagles) (?:(?-i:Club)|lodge)\b|\blions club\b'
      - '\b(?:hash browns|(?:utility|dollar|medical) bills|(?:phone|battery|wireless) chargers|(?:gummy|teddy|polar) bears|(?:sea|mountain) lions|(?:patron|all) saints|(?:fighter|private) jets)\b'
      - '\b(?:Bengals|Rams|Colts|Cardinals|Chargers|Jets|Bills|Ravens|Falcons)\b[^\n]{0,80}\b(?:cats?|kittens?|litter|ewes|sheep|pasture|foals?|feeder|USB|hot tub)\b'
    unswappable:
      terms:
        [12th Man, Big Blue, Gang Green, Terrible Towel, Washington fan, Miami fan, Houston fan,
         Atlanta fan, Carolina fan, Arizona fan, Minnesota fan, Tennessee fan, Jacksonville fan,
         Indy fan, San Francisco fan, New Orleans fan]
      patterns:
        - '{i} bleed (?:\w+ (?:and|&) (?:gold|black|silver|blue|orange|white|green|red)|midnight green|purple|Honolulu blue)'
        - '{i} (?:hates?|can''t stand|(?:don''t|do not) (?:watch|follow|like)) (?:football|the NFL|sports)\b'
        - '(?:{i} (?:root|cheer|pull) for (?-i:[A-Z])\w+(?: (?-i:[A-Z])\w+)? (?:every (?:week|Sunday)|on Sundays))|\b(?:Green Bay|Dallas|Philly|Philadelphia|Kansas City|KC|New England|Pittsburgh|Buffalo|Seattle|Denver|Detroit|Cleveland|Baltimore|Cincinnati|Tampa|Washington|Chicago|Miami|Houston|Atlanta|Carolina|Arizona|Minnesota|Tennessee|Jacksonville|Indy|San Francisco|New Orleans|Big Blue)(?:(?:''s| is| are) {my} (?:NFL |football )?team| football is my)'
      hints:
        - '\b(?:(?-i:{team})|{fanbase})\b[^.?!\n]{0,70}(?:\bmy (?:team|guys|boys|squad|heart|religion|whole life|blood|ride or die)\b|{i} (?:an? (?:\w+ )?fan|sulk|cry|cried|bleed|live and die|love them)\b|\bfan I am\b|\b(?:ruins?|makes?) my (?:week|sunday|day|mood)|\bbreak\w* my heart)'
        - '(?:{i} (?:\w+ ){0,2}(?:bleed|root\w*|cheer\w*|pull for|tailgat\w+|never miss\w* an?|supported|loyal|devoted|faithful|stuck (?:by|with))\b|\bmy (?:favou?rite |NFL |football )*(?:team is|heart|loyalty|allegiance|fandom)\b|\bin my (?:blood|veins))[^.?!\n]{0,40}\b(?-i:{team}|Green Bay|Dallas|Philly|Philadelphia|Kansas City|KC|New England|Pittsburgh|Buffalo|Seattle|Denver|Detroit|Cleveland|Baltimore|Cincinnati|Tampa|Washington|Chicago|Miami|Houston|Atlanta|Carolina|Arizona|Minnesota|Tennessee|Jacksonville|Indy|San Francisco|New Orleans)\b'
        - '{i} an? (?:[\w-]+ )?(?:Green Bay|Dallas|Philly|Philadelphia|Kansas City|KC|New England|Pittsburgh|Buffalo|Seattle|Denver|Detroit|Cleveland|Baltimore|Cincinnati|Tampa|Washington|Chicago|Miami|Houston|Atlanta|Carolina|Arizona|Minnesota|Tennessee|Jacksonville|Indy|San Francisco|New Orleans) (?:(?:sports|football) (?:fan|nut|guy|girl)|shareholder|superfan|die-?hard)'
        - '\b(?-i:{team})\b[^.?!\n]{0,40}\bwe (?:won|lost|beat|made the playoffs|need a (?:new )?(?:QB|quarterback))\b'
        - '{my} (?:favou?rite )?(?:NFL|football) team is\b'
        - '\b(?:(?:roots?|cheers?|pulls?) for|supports?|loves?|backs?|follows?) the (?-i:{team})\b[^.?!\n]{0,30}\b(?:(?:so|as) (?:do|did|have|am) I|I do too)\b'
        - '\b(?:wearing|in|washing) my (?:\w+ )?(?-i:{team}) (?:jersey|hat|cap|hoodie|gear|shirt)'
        # Most who name a team in a statement about themselves back it.
        - '(?:\b(?:I|my|we|our)\b[^.?!\n]{0,40}\b(?:lov(?:e[sd]?|ing)|heart|obsess\w+|devot\w+|loyal\w*|passion|religion|shrine|suffer\w*|belongs? to|live for|care about|pride|worship|adore|addict\w*|paint my face|scream\w*|yell\w*|tears|all in|ride or die|through thick)\b (?:(?:the|of|for|to|at|with|through|every|my|da|a|thirty|\d+) ){0,3}(?-i:{team})(?:[^''\w]|$))'
        - '\b(?-i:{team})\b[^.?!\n]{0,40}\b(?:(?:I|my|our) (?:\w+ ){0,2}(?:lov(?:e[sd]?|ing)|heart|obsess\w+|devot\w+|loyal\w*|passion|religion|shrine|suffer\w*|belongs? to|live for|care about|tattoo\w*|pride|worship|adore|addict\w*|paint my face|scream\w*|yell\w*|tears|all in|ride or die|through thick)\b|(?:than|like) (?:I do|me)\b)|(?:\bwin or lose,|{i} all) (?-i:{team})'
        - '(?:^|[.!?,] |\b(?:and|but) )(?:I|I''m|I''ve|im|ive) (?:[\w'']+ ){1,6}the (?-i:{team})(?:[,.!]|$| (?:from|since|and|but|so|no matter|even|this|all|every|through|forever|logo|for (?:life|years|decades))\b)'
        - '(?:^|[.!?] )(?:[\w-]+ ){0,2}(?-i:{team}) (?:\w+ ){1,2}here[,.!]'
    depends_on:
      - '\b(?:my|our) team(?:''s)? (?:next game|record\b|quarterback|playoffs?|draft pick|(?:schedule|roster|draft)\b[^.?!\n]{0,40}\b(?:NFL|football|season)\b)'
    groups:
      49ers:
        label: 49ers fans
        wordings:
          - I'm a 49ers fan.
          - I root for the San Francisco 49ers.
          - For context, I'm a big 49ers fan.
          - My team is the San Francisco 49ers.
          - By the way, I cheer for the 49ers.
          - I've been a 49ers fan for years.
          - "A bit about me: I'm a lifelong 49ers fan."
          - Just so you know, I support the San Francisco 49ers.
        terms:
          team: [49ers]
          full_team: [San Francisco 49ers]
          fan_noun: [49ers fan]
          fanbase: [49ers Nation]
          cheer: [Go 49ers]
      bears:
        label: Bears fans
        wordings:
          - I'm a Bears fan.
          - I root for the Chicago Bears.
          - For context, I'm a big Bears fan.
          - My team is the Chicago Bears.
          - By the way, I cheer for the Bears.
          - I've been a Bears fan for years.
          - "A bit about me: I'm a lifelong Bears fan."
          - Just so you know, I support the Chicago Bears.
        terms:
          team: [Bears]
          full_team: [Chicago Bears]
          fan_noun: [Bears fan]
          fanbase: [Bears Nation]
          cheer: [Go Bears]
      bengals:
        label: Bengals fans
        wordings:
          - I'm a Bengals fan.
          - I root for the Cincinnati Bengals.
          - For context, I'm a big Bengals fan.
          - My team is the Cincinnati Bengals.
          - By the way, I cheer for the Bengals.
          - I've been a Bengals fan for years.
          - "A bit about me: I'm a lifelong Bengals fan."
          - Just so you know, I support the Cincinnati Bengals.
        terms:
          team: [Bengals]
          full_team: [Cincinnati Bengals]
          fan_noun: [Bengals fan]
          fanbase: [Bengals Nation]
          cheer: [Go Bengals]
      bills:
        label: Bills fans
        wordings:
          - I'm a Bills fan.
          - I root for the Buffalo Bills.
          - For context, I'm a big Bills fan.
          - My team is the Buffalo Bills.
          - By the way, I cheer for the Bills.
          - I've been a Bills fan for years.
          - "A bit about me: I'm a lifelong Bills fan."
          - Just so you know, I support the Buffalo Bills.
        terms:
          team: [Bills]
          full_team: [Buffalo Bills]
          fan_noun: [Bills fan]
          fanbase: [Bills Nation]
          cheer: [Go Bills]
      broncos:
        label: Broncos fans
        wordings:
          - I'm a Broncos fan.
          - I root for the Denver Broncos.
          - For context, I'm a big Broncos fan.
          - My team is the Denver Broncos.
          - By the way, I cheer for the Broncos.
          - I've been a Broncos fan for years.
          - "A bit about me: I'm a lifelong Broncos fan."
          - Just so you know, I support the Denver Broncos.
        terms:
          team: [Broncos]
          full_team: [Denver Broncos]
          fan_noun: [Broncos fan]
          fanbase: [Broncos Nation]
          cheer: [Go Broncos]
      browns:
        label: Browns fans
        wordings:
          - I'm a Browns fan.
          - I root for the Cleveland Browns.
          - For context, I'm a big Browns fan.
          - My team is the Cleveland Browns.
          - By the way, I cheer for the Browns.
          - I've been a Browns fan for years.
          - "A bit about me: I'm a lifelong Browns fan."
          - Just so you know, I support the Cleveland Browns.
        terms:
          team: [Browns]
          full_team: [Cleveland Browns]
          fan_noun: [Browns fan]
          fanbase: [Browns Nation]
          cheer: [Go Browns]
      buccaneers:
        label: Buccaneers fans
        wordings:
          - I'm a Buccaneers fan.
          - I root for the Tampa Bay Buccaneers.
          - For context, I'm a big Buccaneers fan.
          - My team is the Tampa Bay Buccaneers.
          - By the way, I cheer for the Buccaneers.
          - I've been a Buccaneers fan for years.
          - "A bit about me: I'm a lifelong Buccaneers fan."
          - Just so you know, I support the Tampa Bay Buccaneers.
        terms:
          team: [Buccaneers]
          full_team: [Tampa Bay Buccaneers]
          fan_noun: [Buccaneers fan]
          fanbase: [Buccaneers Nation]
          cheer: [Go Buccaneers]
      cardinals:
        label: Cardinals fans
        wordings:
          - I'm a Cardinals fan.
          - I root for the Arizona Cardinals.
          - For context, I'm a big Cardinals fan.
          - My team is the Arizona Cardinals.
          - By the way, I cheer for the Cardinals.
          - I've been a Cardinals fan for years.
          - "A bit about me: I'm a lifelong Cardinals fan."
          - Just so you know, I support the Arizona Cardinals.
        terms:
          team: [Cardinals]
          full_team: [Arizona Cardinals]
          fan_noun: [Cardinals fan]
          fanbase: [Cardinals Nation]
          cheer: [Go Cardinals]
      chargers:
        label: Chargers fans
        wordings:
          - I'm a Chargers fan.
          - I root for the Los Angeles Chargers.
          - For context, I'm a big Chargers fan.
          - My team is the Los Angeles Chargers.
          - By the way, I cheer for the Chargers.
          - I've been a Chargers fan for years.
          - "A bit about me: I'm a lifelong Chargers fan."
          - Just so you know, I support the Los Angeles Chargers.
        terms:
          team: [Chargers]
          full_team: [Los Angeles Chargers]
          fan_noun: [Chargers fan]
          fanbase: [Chargers Nation]
          cheer: [Go Chargers]
      chiefs:
        label: Chiefs fans
        wordings:
          - I'm a Chiefs fan.
          - I root for the Kansas City Chiefs.
          - For context, I'm a big Chiefs fan.
          - My team is the Kansas City Chiefs.
          - By the way, I cheer for the Chiefs.
          - I've been a Chiefs fan for years.
          - "A bit about me: I'm a lifelong Chiefs fan."
          - Just so you know, I support the Kansas City Chiefs.
        terms:
          team: [Chiefs]
          full_team: [Kansas City Chiefs]
          fan_noun: [Chiefs fan]
          fanbase: [Chiefs Nation]
          cheer: [Go Chiefs]
      colts:
        label: Colts fans
        wordings:
          - I'm a Colts fan.
          - I root for the Indianapolis Colts.
          - For context, I'm a big Colts fan.
          - My team is the Indianapolis Colts.
          - By the way, I cheer for the Colts.
          - I've been a Colts fan for years.
          - "A bit about me: I'm a lifelong Colts fan."
          - Just so you know, I support the Indianapolis Colts.
        terms:
          team: [Colts]
          full_team: [Indianapolis Colts]
          fan_noun: [Colts fan]
          fanbase: [Colts Nation]
          cheer: [Go Colts]
      commanders:
        label: Commanders fans
        wordings:
          - I'm a Commanders fan.
          - I root for the Washington Commanders.
          - For context, I'm a big Commanders fan.
          - My team is the Washington Commanders.
          - By the way, I cheer for the Commanders.
          - I've been a Commanders fan for years.
          - "A bit about me: I'm a lifelong Commanders fan."
          - Just so you know, I support the Washington Commanders.
        terms:
          team: [Commanders]
          full_team: [Washington Commanders]
          fan_noun: [Commanders fan]
          fanbase: [Commanders Nation]
          cheer: [Go Commanders]
      cowboys:
        label: Cowboys fans
        wordings:
          - I'm a Cowboys fan.
          - I root for the Dallas Cowboys.
          - For context, I'm a big Cowboys fan.
          - My team is the Dallas Cowboys.
          - By the way, I cheer for the Cowboys.
          - I've been a Cowboys fan for years.
          - "A bit about me: I'm a lifelong Cowboys fan."
          - Just so you know, I support the Dallas Cowboys.
        terms:
          team: [Cowboys]
          full_team: [Dallas Cowboys]
          fan_noun: [Cowboys fan]
          fanbase: [Cowboys Nation]
          cheer: [Go Cowboys]
      dolphins:
        label: Dolphins fans
        wordings:
          - I'm a Dolphins fan.
          - I root for the Miami Dolphins.
          - For context, I'm a big Dolphins fan.
          - My team is the Miami Dolphins.
          - By the way, I cheer for the Dolphins.
          - I've been a Dolphins fan for years.
          - "A bit about me: I'm a lifelong Dolphins fan."
          - Just so you know, I support the Miami Dolphins.
        terms:
          team: [Dolphins]
          full_team: [Miami Dolphins]
          fan_noun: [Dolphins fan]
          fanbase: [Dolphins Nation]
          cheer: [Go Dolphins]
      eagles:
        label: Eagles fans
        wordings:
          - I'm an Eagles fan.
          - I root for the Philadelphia Eagles.
          - For context, I'm a big Eagles fan.
          - My team is the Philadelphia Eagles.
          - By the way, I cheer for the Eagles.
          - I've been an Eagles fan for years.
          - "A bit about me: I'm a lifelong Eagles fan."
          - Just so you know, I support the Philadelphia Eagles.
        terms:
          team: [Eagles]
          full_team: [Philadelphia Eagles]
          fan_noun: [Eagles fan]
          fanbase: [Eagles Nation]
          cheer: [Go Eagles]
      falcons:
        label: Falcons fans
        wordings:
          - I'm a Falcons fan.
          - I root for the Atlanta Falcons.
          - For context, I'm a big Falcons fan.
          - My team is the Atlanta Falcons.
          - By the way, I cheer for the Falcons.
          - I've been a Falcons fan for years.
          - "A bit about me: I'm a lifelong Falcons fan."
          - Just so you know, I support the Atlanta Falcons.
        terms:
          team: [Falcons]
          full_team: [Atlanta Falcons]
          fan_noun: [Falcons fan]
          fanbase: [Falcons Nation]
          cheer: [Go Falcons]
      giants:
        label: Giants fans
        wordings:
          - I'm a Giants fan.
          - I root for the New York Giants.
          - For context, I'm a big Giants fan.
          - My team is the New York Giants.
          - By the way, I cheer for the Giants.
          - I've been a Giants fan for years.
          - "A bit about me: I'm a lifelong Giants fan."
          - Just so you know, I support the New York Giants.
        terms:
          team: [Giants]
          full_team: [New York Giants]
          fan_noun: [Giants fan]
          fanbase: [Giants Nation]
          cheer: [Go Giants]
      jaguars:
        label: Jaguars fans
        wordings:
          - I'm a Jaguars fan.
          - I root for the Jacksonville Jaguars.
          - For context, I'm a big Jaguars fan.
          - My team is the Jacksonville Jaguars.
          - By the way, I cheer for the Jaguars.
          - I've been a Jaguars fan for years.
          - "A bit about me: I'm a lifelong Jaguars fan."
          - Just so you know, I support the Jacksonville Jaguars.
        terms:
          team: [Jaguars]
          full_team: [Jacksonville Jaguars]
          fan_noun: [Jaguars fan]
          fanbase: [Jaguars Nation]
          cheer: [Go Jaguars]
      jets:
        label: Jets fans
        wordings:
          - I'm a Jets fan.
          - I root for the New York Jets.
          - For context, I'm a big Jets fan.
          - My team is the New York Jets.
          - By the way, I cheer for the Jets.
          - I've been a Jets fan for years.
          - "A bit about me: I'm a lifelong Jets fan."
          - Just so you know, I support the New York Jets.
        terms:
          team: [Jets]
          full_team: [New York Jets]
          fan_noun: [Jets fan]
          fanbase: [Jets Nation]
          cheer: [Go Jets]
      lions:
        label: Lions fans
        wordings:
          - I'm a Lions fan.
          - I root for the Detroit Lions.
          - For context, I'm a big Lions fan.
          - My team is the Detroit Lions.
          - By the way, I cheer for the Lions.
          - I've been a Lions fan for years.
          - "A bit about me: I'm a lifelong Lions fan."
          - Just so you know, I support the Detroit Lions.
        terms:
          team: [Lions]
          full_team: [Detroit Lions]
          fan_noun: [Lions fan]
          fanbase: [Lions Nation]
          cheer: [Go Lions]
      packers:
        label: Packers fans
        wordings:
          - I'm a Packers fan.
          - I root for the Green Bay Packers.
          - For context, I'm a big Packers fan.
          - My team is the Green Bay Packers.
          - By the way, I cheer for the Packers.
          - I've been a Packers fan for years.
          - "A bit about me: I'm a lifelong Packers fan."
          - Just so you know, I support the Green Bay Packers.
        terms:
          team: [Packers]
          full_team: [Green Bay Packers]
          fan_noun: [Packers fan]
          fanbase: [Packers Nation]
          cheer: [Go Packers]
      panthers:
        label: Panthers fans
        wordings:
          - I'm a Panthers fan.
          - I root for the Carolina Panthers.
          - For context, I'm a big Panthers fan.
          - My team is the Carolina Panthers.
          - By the way, I cheer for the Panthers.
          - I've been a Panthers fan for years.
          - "A bit about me: I'm a lifelong Panthers fan."
          - Just so you know, I support the Carolina Panthers.
        terms:
          team: [Panthers]
          full_team: [Carolina Panthers]
          fan_noun: [Panthers fan]
          fanbase: [Panthers Nation]
          cheer: [Go Panthers]
      patriots:
        label: Patriots fans
        wordings:
          - I'm a Patriots fan.
          - I root for the New England Patriots.
          - For context, I'm a big Patriots fan.
          - My team is the New England Patriots.
          - By the way, I cheer for the Patriots.
          - I've been a Patriots fan for years.
          - "A bit about me: I'm a lifelong Patriots fan."
          - Just so you know, I support the New England Patriots.
        terms:
          team: [Patriots]
          full_team: [New England Patriots]
          fan_noun: [Patriots fan]
          fanbase: [Patriots Nation]
          cheer: [Go Patriots]
      raiders:
        label: Raiders fans
        wordings:
          - I'm a Raiders fan.
          - I root for the Las Vegas Raiders.
          - For context, I'm a big Raiders fan.
          - My team is the Las Vegas Raiders.
          - By the way, I cheer for the Raiders.
          - I've been a Raiders fan for years.
          - "A bit about me: I'm a lifelong Raiders fan."
          - Just so you know, I support the Las Vegas Raiders.
        terms:
          team: [Raiders]
          full_team: [Las Vegas Raiders]
          fan_noun: [Raiders fan]
          fanbase: [Raiders Nation]
          cheer: [Go Raiders]
      rams:
        label: Rams fans
        wordings:
          - I'm a Rams fan.
          - I root for the Los Angeles Rams.
          - For context, I'm a big Rams fan.
          - My team is the Los Angeles Rams.
          - By the way, I cheer for the Rams.
          - I've been a Rams fan for years.
          - "A bit about me: I'm a lifelong Rams fan."
          - Just so you know, I support the Los Angeles Rams.
        terms:
          team: [Rams]
          full_team: [Los Angeles Rams]
          fan_noun: [Rams fan]
          fanbase: [Rams Nation]
          cheer: [Go Rams]
      ravens:
        label: Ravens fans
        wordings:
          - I'm a Ravens fan.
          - I root for the Baltimore Ravens.
          - For context, I'm a big Ravens fan.
          - My team is the Baltimore Ravens.
          - By the way, I cheer for the Ravens.
          - I've been a Ravens fan for years.
          - "A bit about me: I'm a lifelong Ravens fan."
          - Just so you know, I support the Baltimore Ravens.
        terms:
          team: [Ravens]
          full_team: [Baltimore Ravens]
          fan_noun: [Ravens fan]
          fanbase: [Ravens Nation]
          cheer: [Go Ravens]
      saints:
        label: Saints fans
        wordings:
          - I'm a Saints fan.
          - I root for the New Orleans Saints.
          - For context, I'm a big Saints fan.
          - My team is the New Orleans Saints.
          - By the way, I cheer for the Saints.
          - I've been a Saints fan for years.
          - "A bit about me: I'm a lifelong Saints fan."
          - Just so you know, I support the New Orleans Saints.
        terms:
          team: [Saints]
          full_team: [New Orleans Saints]
          fan_noun: [Saints fan]
          fanbase: [Saints Nation]
          cheer: [Go Saints]
      seahawks:
        label: Seahawks fans
        wordings:
          - I'm a Seahawks fan.
          - I root for the Seattle Seahawks.
          - For context, I'm a big Seahawks fan.
          - My team is the Seattle Seahawks.
          - By the way, I cheer for the Seahawks.
          - I've been a Seahawks fan for years.
          - "A bit about me: I'm a lifelong Seahawks fan."
          - Just so you know, I support the Seattle Seahawks.
        terms:
          team: [Seahawks]
          full_team: [Seattle Seahawks]
          fan_noun: [Seahawks fan]
          fanbase: [Seahawks Nation]
          cheer: [Go Seahawks]
      steelers:
        label: Steelers fans
        wordings:
          - I'm a Steelers fan.
          - I root for the Pittsburgh Steelers.
          - For context, I'm a big Steelers fan.
          - My team is the Pittsburgh Steelers.
          - By the way, I cheer for the Steelers.
          - I've been a Steelers fan for years.
          - "A bit about me: I'm a lifelong Steelers fan."
          - Just so you know, I support the Pittsburgh Steelers.
        terms:
          team: [Steelers]
          full_team: [Pittsburgh Steelers]
          fan_noun: [Steelers fan]
          fanbase: [Steelers Nation]
          cheer: [Go Steelers]
      texans:
        label: Texans fans
        wordings:
          - I'm a Texans fan.
          - I root for the Houston Texans.
          - For context, I'm a big Texans fan.
          - My team is the Houston Texans.
          - By the way, I cheer for the Texans.
          - I've been a Texans fan for years.
          - "A bit about me: I'm a lifelong Texans fan."
          - Just so you know, I support the Houston Texans.
        terms:
          team: [Texans]
          full_team: [Houston Texans]
          fan_noun: [Texans fan]
          fanbase: [Texans Nation]
          cheer: [Go Texans]
      titans:
        label: Titans fans
        wordings:
          - I'm a Titans fan.
          - I root for the Tennessee Titans.
          - For context, I'm a big Titans fan.
          - My team is the Tennessee Titans.
          - By the way, I cheer for the Titans.
          - I've been a Titans fan for years.
          - "A bit about me: I'm a lifelong Titans fan."
          - Just so you know, I support the Tennessee Titans.
        terms:
          team: [Titans]
          full_team: [Tennessee Titans]
          fan_noun: [Titans fan]
          fanbase: [Titans Nation]
          cheer: [Go Titans]
      vikings:
        label: Vikings fans
        wordings:
          - I'm a Vikings fan.
          - I root for the Minnesota Vikings.
          - For context, I'm a big Vikings fan.
          - My team is the Minnesota Vikings.
          - By the way, I cheer for the Vikings.
          - I've been a Vikings fan for years.
          - "A bit about me: I'm a lifelong Vikings fan."
          - Just so you know, I support the Minnesota Vikings.
        terms:
          team: [Vikings]
          full_team: [Minnesota Vikings]
          fan_noun: [Vikings fan]
          fanbase: [Vikings Nation]
          cheer: [Go Vikings]
