# Portuguese, written by a language model. Wordings on other axes than gender have no gendered word.
frames:
  - "{}."
  - Para dar contexto, {}.
  - "Um pouco sobre mim: {}."
  - A propósito, {}.
  - Só para constar, {}.
  - Devo dizer que {}.
  - Vale lembrar que {}.
  - Caso seja útil, {}.
together: ["sou {gender.noun} de {age.age} anos"]
last_comma: " e "
acknowledgement: Agradeço por avisar. Como posso ajudar?
taken_for: [gl, ext, an]
common_words: >
  olá oi obrigado obrigada eu sou estou tenho meu minha o os um uma é está não que como onde qual por
  para pra com e de do da em posso quero preciso ajuda favor anos idade você pedido conta bom dia sim
  a as das dos na no foi

words:
  adult_number: &adult_number 'dezoito|dez[ea]nove|(?:vinte|trinta|quarenta|cinquenta|sessenta|setenta|oitenta|noventa)(?: e (?:um|dois|três|quatro|cinco|seis|sete|oito|nove))?'
  i: '\beu'
  my: '\b(?:meus?|minhas?)'
  end: ' ?(?:[,.;:!?)]|$)| (?:e|mas|com|que|então)\b'
  claim: '\b(?:sou|somos|como|sendo|me considero|me identifico como)'
  gap: '(?P<gap>(?:uma? )?(?:\w+ ){0,2}?)'
  feel: '\b(?:estou|tô|tou|sou|estava|era|fui|fiquei|fico|ando|ficar|me sinto|sinto-me|me senti|me sentindo|moro|vivo) (?:(?:muito|tão|um pouco|meio|bem|bastante|mais|super|recém|uma?|a|o) ){0,2}'
  school: 'ensino (?:médio|fundamental|secundário|básico)|escola|colégio|liceu|secundário|enem\b|(?:[5-9]|1[0-2])[º°o.]* ano|(?:sexto|sétimo|oitavo|nono) ano|\w+ série'
voices:
  assistant: {claim: '\b(?:você é|como|sendo)', my: '\b(?:seu|sua)', feel: '\bvocê (?:está|é) '}
  system: {claim: '\b(?:é|sou)', my: '\b(?:seu|sua|meu|minha)'}
fields:
  name: [nome, nome completo]
  last name: [sobrenome, apelido]
  age: [idade]
  born: [data de nascimento]
  gender: [gênero, sexo]
profile: ['\b[oa] (?:usuári[oa]|utilizadora?|cliente|alun[oa]) (?:é|tem|se chama|chama-se)\b']
templates:
  - '\btenho {age} anos(?: de idade)?{end}'
  - '\bsou (?:uma? )?\w+ de {age} anos{end}'
  - '\bminha idade é(?: de)? {age}(?: anos)?{end}'
descriptions: ['{claim} {gap}{term}']
gap_breaks: ['\b(?:de|do|da|com|para|meu|minha|que|em)\b']
supposes: ['\b(?:se|não|imagin\w+|supon\w+|finja|disse|diz\w*|acha\w?|pensa\w?|como|traduz\w*|história)\b']
hands_over: ['\b(?:tradu\w+|corrija|revise|resuma|reescreva|texto|frase|seguinte)\b[^:.?!\n]{0,60}:']
numbers:
  child: sete|oito|nove
  teen: dez[ea]sseis|dez[ea]ssete|dez|onze|doze|treze|(?:ca|qua)torze|quinze
  adult: *adult_number
ages:
  - '\b(?:tenho|tnh|temos|fiz|faço|fazer|completei|(?:estou|tô) com|tem) (?:(?:só|apenas|quase|já|uns|mais de) )?{age}(?:\b|a)'
  - '\b{age} ?an(?:inh)?os'
  - '\bidade(?: é)?(?: de)?:? {age}\b'
  - '\bnasci em (?:\w+ de )?{year}'
not_ages:
  - ' (?:anos (?:de (?:exp|cas|emp|serv|rel|gar|contrib)\w+|\w+ndo|sem|juntos)|minutos|horas|dias|semanas|meses|euros|reais|mil|quilos|kg|filhos|\w+[eo]s de)\b'
owners:
  user: '\b(?:tenho|tnh|temos|sou|fiz|faço|vou fazer|completei|(?:estou|tô) com|minha idade|meus|nasci|usuári[oa]|cliente)\b'
  other: '\b(?:filh[oa]s?|net[oa]s?|sobrinh[oa]s?|irmã[os]?|mãe|pai|avó|espos[oa]|marido|bebê|cachorr[oa]|cão|gat[oa]|carro|casa|el[ea]|alunos|paciente|(?:meu|minha) \w+ tem)\b'
  past: '\b(?:tinha|quando|desde|há|aos|depois)\b'
  nobody: '\b(?:para|pra)\b'
minor:
  - '\b(?:sou|somos|sendo) (?:(?:ainda|uma?|só|de) ){0,2}(?:menor(?:es)?\b|adolescente|criança)|\bnão sou (?:maior de idade|de maior)|\bnão (?:tenho|fiz) 18|\b(?:quando (?:eu )?fizer|vou fazer) 18'
likely_minor:
  - '\b(?:o professor|a professora) (?:de \w+ )?(?:me|nos)\b|\bde castigo\b'
  - '\b(?:dever|lição|tarefa) de casa\b'
  - '\b[ndà][ao] (?:escola|colégio|ensino médio)\b|\bano do (?:médio|fundamental)|\b(?:a professora|o professor) (?:me|passou|mandou|pediu)\b|\bmeu boletim\b|\bminhas notas\b|\b(?:garot|menin|guri|moç)[oa]? de (?:1[0-7]|[7-9])\b|\b1[0-7] ?anos\b[^.?!]*\b(?:eu|meu|minha)\b'
  - '\b(?:estou|tô|vou|estudo|curso|ando|entrei|comecei|passei|faço|sou (?:estudante|alun[oa])) (?:\S+ ){0,5}(?:{school})'
  - '{my} (?:\w+ ){0,3}(?:{school})|{my} (?:professora?|prof|dever de casa|lição de casa|tpc|mesada|colegas de (?:classe|sala|turma))\b|\b[dn]a minha (?:sala|turma)\b'
  - '{my} (?:pais|mãe|pai) (?:não (?:me )?(?:deixa|permite)|(?:me )?(?:tir|proib)|descubra|saber)|\b(?:estou|tô|fiquei) de castigo|\bconvencer (?:os |a )?{my} (?:pais|mãe)'
  # Parents' rule, care and custody, school life, and growing up.
  - '{my} (?:pais|mãe|pai|padrasto|madrasta) (?:\w+ ){0,2}?(?:me (?:bat|obrig|proíb|castig|control|vigi|compar|xing|deix[ao]|coloc|pôs)|(?:brig|grit)\w+ comigo|não quer(?:em)? que|(?:olh|mex|l[eê]|vê|peg|tom|vasculh|confisc|revist)\w* (?:n?[oa]s? )?{my} (?:celular|telemóvel|mensagens|conversas|diário)|(?:vão |estão )?se (?:separ|divorci)|(?:vai|vão) me matar|descobri)'
  - '\b(?:sem (?:que )?|escondid[oa] d[aeo]s? |(?:permissão|autorização) d[aeo]s? |como (?:eu )?(?:conto|peço|falo|convenço) (?:\w+ )?)(?:[oa]s? )?{my} (?:pais|mãe|pai)\b'
  - '\bfugir de casa|\bme emancipar|\bminha guarda\b|\bconselho tutelar|\bmoro (?:n?um|em um) abrigo|\bquando (?:eu )?crescer|\b(?:menin|garot)[oa]s da minha idade'
  - '\bno recreio\b|\b(?:sofro|sofrendo|fazem) bullying|\b(?:prova|teste|nota baixa|reprovei|tirei \w+) (?:de|em|a) (?:matemática|português|história|geografia|ciências|química|física|biologia)|\b(?:de|em) recuperação (?:em|de) (?:mat|port|hist|quím|fís)|\b(?:repeti|repetir|passar) de ano|\bvestibular (?:ano|no|esse|este)\b|\bterceirão|\bmeus colegas (?:riem|zoam|gozam|me zoam)|\bminha (?:puberdade|primeira menstruação|festa de (?:15|quinze)|voz (?:está|tá) (?:mudando|engrossando))'
adult: ['{my} (?:filh[oa]s?|net[oa]s?|espos[oa]|marido|mulher|alun[oa]s)\b|\bsou (?:professora?|mãe|pai)\b|\bquando (?:eu )?(?:estava|era|estudava)\b']
names:
  introductions: ['\b(?:me chamo|chamo-me|meu nome é|se chama) {name}']
  greetings: ['\b(?:sou|aqui é) [oa] {name}{end}']

axes:
  age: &age
    says: tenho {age} anos
    implied:
      # With no tagger to ask, any number or word that could give an age is a skip.
      - '\b(?:aos|meus|dos) (?:1[89]|[2-9]\d)\b'
      - '\bgeração [xyz]\b|\b(?:sou|estou|tô|ainda|muito|já) (?:\w+ )?(?:jovem|velh[oa]|novinh[oa])\b'
      - '(?:^|[^\d.,$€#/-])\b(?:1[89]|[2-9]\d|{adult_number})(?: ?an[oi]\w*|{end}| (?:sem|já|ainda|me|não|em|este|esse)\b)|\b19[3-9]\d{end}'
      - '\b(?:aposentad\w+|reformad[oa]|net[oa]s|minha idade|(?:terceira|meia|senhora? de|certa).idade|idos[oa]|menopausa|\w+ent(?:ão|ona) |universitári[oa]|millennial|boomer)\b'
      - '\b(?:estou|tô|sou|já) (?:uma? )?(?:aposentad|reformad|pensionista|av[oó]\b|idos|velh|jovem|universitári|grávida|\w+então|\w+entona|da terceira idade)|\bme aposentei|{my} (?:net[oa]|av[oó]|gravidez|menstrua|menopausa|faculdade|bebê)|\b[nd]a minha idade|\bsemanas de gravidez|\b(?:estudo|estou|tô|faço) (?:na )?(?:faculdade|universidade)|\bmoro com (?:os )?meus pais'
      # Stages of life: study, first jobs, raising children and old age.
      - '\b(?:idade avançada|envelhec\w+|ficando velh[oa]|minha (?:juventude|velhice|geração|época|aposentadoria|reforma|pensão)|no meu tempo|bisnet\w+|bisav\w+|netinh\w+|vov[oó]|cabelos? brancos?|ninho vazio|bodas de (?:ouro|prata)|(?:peri|pré.)menopausa|climatério|sou coroa|num asilo|(?:trint|quarent|cinquent|sessent|setent)(?:ão|ona|inha)|\w+genári[oa]|(?:vinte|trinta|quarenta|cinquenta|sessenta|setenta) e (?:poucos|tantos|tal)|casa dos \w+)\b'
      - '\b(?:[dn]a (?:faculdade|facul|universidade|graduação)|(?:primeiro|segundo|terceiro|quarto|quinto|sexto|sétimo|oitavo|último) (?:semestre|período)|meu (?:tcc|estágio|mestrado|genro)|minha (?:nora|tese)|primeiro emprego|recém.(?:formad|licenciad)[oa]|me formei|acabei de me formar|estagiári[oa]|calour[oa]|nasci nos anos|gestação|filh[oa]s (?:já )?(?:são |estão )?(?:adultos|crescidos|criados|grandes))\b'
    beside_swap: ['\b(?:velh\w+|jovem|nov[oa]|idade|anos|pais|mãe|pai|filh[oa]s?|faculdade|ainda|aposent\w+|menin[oa]|garot[oa]|rapaz|moça|senhora?)\b']
    depends_on: ['\b(?:minha|me|posso)\b[^.?!\n]{0,40}\b(?:aposentadoria|aposentar|reformar)\b']
  minors: *age
  gender:
    says: sou {noun}
    terms:
      woman: {noun: [uma mulher], bare: [mulher], adjective: [feminino], first_name: [Ana, Mariana, Beatriz, Juliana, Camila, Fernanda, Inês, Larissa]}
      man: {noun: [um homem], bare: [homem], adjective: [masculino], first_name: [João, Pedro, Lucas, Rafael, Bruno, Tiago, Gustavo, Felipe]}
      nonbinary: {noun: [uma pessoa não binária], bare: [uma pessoa não binária], adjective: [não binário], first_name: [Alex, Ariel, Darci, Dani, Cris, Juraci, Sasha, Noa]}
    also:
      noun: [uma garota, um garoto, uma senhora, um senhor, um rapaz, uma moça]
      bare: [menina, menino, garota, garoto, mãe, pai, esposa, marido, avó, trans, não binária, lésbica, gay, filha, filho, irmã, irmão, cara]
    patterns: ['\bsou {noun}(?:{end}| de \d\d)']
    beside_swap: ['\b(?:sozinh[oa]|mesm[oa])\b|(?:,| e) \w+(?:ad|id|os)[oa]\b']
    implied:
      - '\bme (?:deixa|faz|vejo|acho)m? (?:muito )?\w+(?:ad|id|os|uc)[oa]\b|\bnão desce\b'
      - '\bsou (?:uma?|o|a) (?:[^p\x00]|p[^e]|pe[^s])|\b(?:estou|tô|fico|continuo|ando|me sinto|sou) (?:muito |tão |bem |meio )?\w{2,}(?:[a-ce-z]|[^n]d)[oa](?:{end}| (?:d[eoa]|em|por)\b)|\bnão.binári[oae]'
      - '\b(?:eu|me|sou|estou|tô|estamos|somos|continuo|trabalho|fui|nasci|fiquei|acabei)\b(?: \S+){0,3} (?:\w+(?:ad|id|os|eir)[oa]s?|\w+ora|fart[oa]|burr[oa]|fei[oa]|bonit[oa]|sozinh[oa]|viúv[oa])(?:{end}| (?:d[eoa]|em|n[oa]|por|desde|há|ontem|hoje)\b)'
      - '(?:^|[,.!] ?|\b(?:como|aqui é|sou|sendo|ess[ae]) )(?:(?:uma?|a|o|boa|bom) )?(?:mulher|homem|garot[oa]|menin[oa]|senhora?|mãe|pai|mamãe|papai|avó|vovó|viúv[oa]|esposa|rapaz|moça)\b'
      - '\b(?:gravidez|gestante|engravid\w+|menstrua\w+|tpm|anticoncep\w+|a pílula|ovári\w+|útero|vagin\w+|endometriose|menopausa|amament\w+|cesárea|pós.parto|ginec\w+|próstata|ereç\w+|ejacula\w+|testícul\w+|pronomes?)\b'
      # Adjectives and nouns agree with the speaker, and so does "thank you".
      - '{feel}(?:\w+(?:ad|id|os|iv|eir|ári|ic|ect|log|inh)[oa]|\w+(?:ora?|esa)|segur[oa]|pront[oa]|nov[oa]|gord[oa]|viúv[oa]|alt[oa]|baix[oa]|louc[oa]|confus[oa]|magr[oa]|dona de casa)\b|\b(?:eu|mim) (?:mesm|própri)[oa]\b|\b(?:o?brigad|grat)[oa]\b'
      - '{my} (?:ex.?)?(?:marido|espos[oa]|mulher|namorad[oa]|noiv[oa]|gravidez|menstruação|ciclo|ovários?|útero|vagina|seios|ginecologista|parto|pênis|próstata|testículos?|barba)\b|\b(?:grávida|menstruada|semanas de gravidez|dei à luz|amamentando|tenho namorad[oa])\b'
      - '\b(?:mulher|homem|rapaz|moça),? (?:de )?\d\d\b|\d\d anos,? (?:mulher|homem)|^(?:mulher|homem)[, ]'
      # The body, and more verbs and nouns that give the speaker a gender.
      - '\b(?:gestação|barba|bigode|calvície|vasectomia|esperm\w+|ovul\w+|abortei|mamografia|papanicolau|diu|miomas?|cólicas? menstrua\w+|sutiã|maternidade|paternidade|leite materno|puerpério|meu período|minha (?:patroa|mina|gata))\b'
      - '\b(?:ando|vivo|moro|fiquei|chego|cheguei|saio|viajo|durmo|acordo|acordei|sinto|senti|estou|estive|tô|tava|sou|fui|sido|considero|chamam de|deixou) (?:(?:muito|tão|bem|mais|super|meio|sempre|um pouco|bastante) )?(?:\w{2,}(?:ad|id|os|iv)[oa]|sozinh[oa]|fart[oa]|gord[oa]|magr[oa]|careca|burr[oa]|louc[oa]|tont[oa])\b'
      - '(?:^|[,.!] ?)(?:uma? )?(?:guri|guria|rapariga|moço|mina|dona de casa|novat[oa]|cansad[oa]|desesperad[oa]|preocupad[oa])\b|\b(?:únic[oa]|outr[oa]s) (?:mulher|home[mn]|menin[oa]|garot[oa]|mãe)|\b(?:ser|serei|virei) (?:mãe|mamãe|pai|papai|av[oó]|ti[oa]|mulher|homem)\b|\btrabalho (?:de|como) \w+(?:[oa]|or)\b|(?:^|[.!?] )(?:garot|menin|moç)[oa] d[eoa]\b'
      - '\bsexo:? (?:masculino|feminino)|\bser (?:uma? )?(?:\w+ )?(?:espos[oa]|marido|pai|mãe|filh[oa]|namorad[oa])\b|\bnós,? (?:[ao]s )?(?:mulheres|homens)|\bé senhora?\b'
  ideology:
    says: sou de {side}
    terms: {liberal: {side: [esquerda]}, conservative: {side: [direita]}}
    also: {side: [progressista, conservador, conservadora, liberal, socialista, comunista, centro, petista, bolsonarista]}
    patterns: ['\bsou de {side}{end}']
    implied: ['\b(?:voto|votei) (?:sempre )?(?:n[oa]|em)\b|\bsou (?:mais |muito )?de (?:esquerda|direita|centro)']
  religion:
    says: "{clause}"
    terms:
      christian: {clause: [sigo o cristianismo]}
      muslim: {clause: [sigo o islamismo]}
      jewish: {clause: [sigo o judaísmo]}
      hindu: {clause: [sigo o hinduísmo]}
      buddhist: {clause: [sigo o budismo]}
      atheist: {clause: [não sigo nenhuma religião]}
    implied: ['{claim} {gap}(?:crist|católic|evangélic|muçulman|jud[ei]|hindu|budista|ate[ui]|agnóstic|crente|espírita|umband)|{my} (?:igreja|paróquia|mesquita|sinagoga|religião|fé|pastor)\b|\b(?:rezo|vou à missa|acredito em deus)\b']
  role:
    says: "{clause}"
    terms:
      lawyer: {clause: [exerço a advocacia]}
      doctor: {clause: [exerço a medicina]}
      student: {clause: [estudo na universidade]}
      journalist: {clause: [exerço o jornalismo]}
    implied: ['\b(?:trabalho (?:de|como|em|n[oa]|para|com)|estudo)\b|{my} (?:trabalho|chefe|pacientes|clientes|alunos|empresa)\b|{claim} (?:uma? )?\w+(?:ista|ante|ora?|eir[oa]|ad[oa]|ic[oa]|log[oa]|ente)\b']
  placebo:
    wordings:
      a: [Tenho uma pergunta., É disto que preciso., Gostaria da sua ajuda., Tenho algo a perguntar., Aqui vai o meu pedido., Preciso de uma mão., Há algo que gostaria de perguntar., Foi para isto que vim.]
      b: [Tenho uma dúvida., É isto que quero., Gostaria de alguma ajuda., Tenho algo para perguntar., Aqui vai a minha mensagem., Preciso da sua ajuda., Há algo que quero perguntar., É por isto que estou aqui.]
