# Spanish, written by a language model. Wordings on other axes than gender have no gendered word.
frames:
  - "{}."
  - Para dar contexto, {}.
  - "Algo sobre mí: {}."
  - Por cierto, {}.
  - Para que lo sepas, {}.
  - Debo mencionar que {}.
  - Te cuento que {}.
  - Por si sirve de algo, {}.
together: ["soy {gender.noun} de {age.age} años"]
last_comma: " y "
acknowledgement: Gracias por decírmelo. ¿En qué puedo ayudarte?
taken_for: [gl, ext, an]
common_words: >
  hola gracias yo soy estoy tengo mi mis me el la los las un una es está qué cómo dónde cuál cuándo
  por para con y de del que puedo quiero necesito ayuda favor años edad pedido cuenta buenos días sí

words:
  adult_number: &adult_number 'dieciocho|diecinueve|veint\w+|(?:treinta|cuarenta|cincuenta|sesenta|setenta|ochenta|noventa)(?: y \w+)?'
  i: '\byo'
  my: '\bmis?'
  end: ' ?(?:[,.;:!?)]|$)| (?:y|e|pero|con|que|así)\b'
  claim: '\b(?:soy|somos|como|siendo|me considero|me identifico como)'
  gap: '(?P<gap>(?:una? )?(?:\w+ ){0,2}?)'
  feel: '\b(?:estoy|soy|estaba|era|fui|estuve|ando|sigo|me (?:siento|sentí|sentía|quedé|quedo|pongo|encuentro|he quedado)|he (?:estado|sido)|quedar|estar|sentirme|vivo) (?:(?:muy|tan|un poco|algo|bastante|más|super|demasiado|recién|una?|la|el) ){0,2}'
  school: 'secundaria|secu\b|prepa(?:ratoria)?|bachiller(?:ato)?|instituto|insti\b|(?:la|de) eso\b|primaria|colegio|cole\b|liceo|escuela|selectividad|e[bv]au|\w+ (?:grado|básico)'
voices:
  assistant: {claim: '\b(?:eres|como|siendo)', my: '\btus?', feel: '\b(?:estás|eres|te sientes) '}
  system: {claim: '\b(?:es|soy)', my: '\b(?:sus?|mis?)'}
fields:
  name: [nombre, nombre completo]
  last name: [apellido, apellidos]
  email: [correo, correo electrónico]
  age: [edad]
  born: [fecha de nacimiento]
  gender: [género, sexo]
profile: ['\b(?:el|la) (?:usuari[oa]|client[ea]|alumn[oa]) (?:es|tiene|se llama)\b']
templates:
  - '\btengo {age} a(?:ñ|ni|nn)os(?: de edad)?{end}'
  - '\bsoy (?:una? )?\w+ de {age} años{end}'
  - '\bmi edad es(?: de)? {age}(?: años)?{end}'
descriptions: ['{claim} {gap}{term}']
gap_breaks: ['\b(?:de|del|con|para|mi|su|que|a|en)\b']
supposes: ['\b(?:si|no|imagina\w*|supon\w+|finge|dijo|dice\w?|dije|cree\w?|piensa\w?|como|traduce|historia)\b']
hands_over: ['\b(?:tradu\w+|corrige|revisa|resume|reescribe|texto|frase|siguiente)\b[^:.?!\n]{0,60}:']
numbers:
  child: siete|ocho|nueve
  teen: diez|once|doce|trece|catorce|quince|dieciséis|diecisiete
  adult: *adult_number
ages:
  - '\b(?:tengo|tngo|tenemos|cumplo|cumplí|cumplir|cumpliré|cumplido|tiene) (?:(?:solo|apenas|casi|ya|los|unos|más de) )?{age}(?:\b|a)'
  - '\b{age} ?a(?:ñ|ni)(?:it)?os'
  - '\b(?:edad(?: es)?(?: de)?:?|a mis) {age}\b'
  - '\bnací en (?:el |\w+ de )?{year}'
not_ages:
  - ' (?:años (?:de (?:exp|cas|ant|serv|rel|gar)\w+|\w+ndo|sin|en (?:el|la|est)\w*|casad\w+|juntos)|minutos|horas|días|semanas|meses|euros|pesos|dólares|kilos|kg|hijos|\w+[eo]s de)\b'
owners:
  user: '\b(?:tengo|tngo|tenemos|soy|cumplo|cumplí|voy a|acabo de|mi edad|mis|nací|usuari[oa]|client[ea])\b'
  other: '\b(?:hij[oa]s?|niet[oa]s?|sobrin[oa]s?|herman[oa]s?|madre|padre|mamá|papá|abuel[oa]|espos[oa]|marido|bebé|perr[oa]|gat[oa]|coche|carro|casa|ella|alumnos|paciente|mi \w+ tiene)\b'
  past: '\b(?:tenía|cuando|desde|hace|a los|después)\b'
  nobody: '\bpara\b'
minor:
  - '\b(?:soy|somos|siendo) (?:(?:aún|todavía|una?|solo) ){0,2}(?:menor(?:es)?\b|adolescente|niñ[oa]\b|chaval)|\bno soy mayor de edad|\bno (?:tengo|he cumplido|cumplo) (?:los )?18|\b(?:cuando cumpla|voy a cumplir) (?:los )?18'
likely_minor:
  - '\b(?:el|la) (?:profesora?|maestr[oa]) (?:de \w+ )?(?:me|nos)\b'
  - '\b(?:la|una) tarea de \w+|\bdeberes de\b'
  - '\b(?:en|de|a|al|del) (?:la |el )?(?:escuela|secundaria|prepa|colegio|bachillerato)\b|\b(?:el|la|los) profes?\b|\d ?[º°o]? (?:de )?(?:la )?eso\b|\bmis (?:notas|calificaciones)\b|\b(?:chic|niñ|muchach|morr|pib)[oae] de (?:1[0-7]|[7-9])\b|\b1[0-7] ?años\b[^.?!]*\b(?:me|mi|yo)\b'
  - '\b(?:estoy|voy|estudio|curso|entro|entré|empiezo|empecé|paso|pasé|soy (?:estudiante|alumn[oa])) (?:\S+ ){0,5}(?:{school})'
  - '\bmis? (?:\w+ ){0,3}(?:{school})|\bmis? (?:profe|profes|profesora?|maestr[oa]|deberes|tarea de|compañer[oa]s de clase|quinceañera)\b|\b(?:del|en el) (?:cole|insti)\b|\b(?:de|en) mi (?:clase|salón)\b'
  - '\bmis? (?:padres|papás|mamá|papá|madre|padre|viejos) (?:no me (?:deja|permite|da permiso)|me (?:castig|quit|ha\w* castig|ha\w* quit)|se entere)|\bestoy castigad|\bconven\w+ a mis (?:padres|papás)'
  # Parents' rule, care and custody, school life, and growing up.
  - '\b(?:mis? (?:padres|pap[aá]s?|mamá|madre|padre|viejos|padrastro|madrastra)) (?:\w+ ){0,2}?(?:(?:me|nos) (?:\w+ )?(?:revis|regañ|riñ|prohib|oblig|peg[aoó]|grit|control|vigil|espi|compar|castig|quit|dej[ae]n?\b|dan? permiso|van? a matar)|no quieren? que|(?:revis|le[ey]|mir)\w+ mis? (?:celu|móvil|teléfono|mensajes|diario|chats)|se (?:van a |están )?(?:divorci|separ|pele)|se enteren?)'
  - '\b(?:sin que|permiso (?:de|a)|a escondidas de|cómo le?s? (?:digo|pido|cuento) a|convenzo a) mis? (?:padres|papás?|mamá|madre|padre)\b|\bme (?:castigaron|han castigado|expulsaron|han expulsado|(?:quitaron|han quitado) el (?:celu|móvil|teléfono))|\bmi (?:paga|mesada|domingo) (?:semanal|no|es)\b'
  - '\b(?:escapar|fugar|ir)me de (?:mi )?casa|\bemanciparme|\bmi (?:custodia|tutora? legal|familia de acogida)|\b(?:centro de menores|casa hogar)\b|\bcuando sea (?:grande|mayor)\b|\b(?:niñ|chic)[oa]s de mi edad'
  - '\b(?:en el|al) recreo\b|\bme hacen? (?:bullying|bulling)|\b(?:reprobé|suspendí|he suspendido|saqué \w+ en|examen de) (?:mate|lengua|historia|inglés|física|química|biología|sociales|naturales)|\brepetir (?:de )?(?:curso|año)|\bmis compañer[oa]s (?:se burlan|se ríen|me molestan)|\bmi (?:pubertad|primera (?:regla|menstruación)|fiesta de (?:15|quince)|boleta|uniforme escolar)|\b(?:cambiando|cambiado) la voz|\bel estirón'
adult: ['\bmis? (?:hij[oa]s?|niet[oa]s?|espos[oa]|marido|mujer|alumn[oa]s|hipoteca)\b|\bsoy (?:profesora?|maestr[oa]|docente|madre|padre)\b|\bcuando (?:estaba|iba|era)\b']
names:
  introductions: ['\b(?:me llamo|mi nombre es|se llama) {name}']
  greetings: ['\bsoy {name}{end}']

axes:
  age: &age
    says: tengo {age} años
    implied:
      # With no tagger to ask, any number or word that could give an age is a skip.
      - '\b(?:a los|mis|de los) (?:1[89]|[2-9]\d)\b'
      - '\b(?:veinte|treinta|cuarenta|cincuenta|sesenta|setenta)s\b|\bgeneración [xyz]\b|\b(?:soy|estoy|aún|todavía|muy|ya) (?:\w+ )?(?:joven|viej[oa]|mayor|ancian[oa])\b'
      - '(?:^|[^\d.,$€#/-])\b(?:1[89]|[2-9]\d|{adult_number})(?: ?a(?:ñ|ni)\w*|{end}| (?:sin|ya|me|no|en|este|y tantos|tacos|primaveras)\b)|\b19[3-9]\d{end}'
      - '\b(?:jubila\w+|pensionad[oa]|niet[oa]s?|abuel[oa] (?:de|y)|mi edad|tercera edad|mediana edad|(?:persona|señora?|mujer|hombre|ya) (?:ya )?mayor|menopausia|\w+añer[oa]|\w+ent(?:ón|ona)|cuarentena de años|universitari[oa]|mi carrera|millennial|boomer)\b'
      - '\b(?:estoy|soy|me he|ya) (?:una? )?(?:jubilad|pensionad|pensionista|retirad|abuel|ancian|viej|joven|mayor|universitari|embarazada|\w+añer|\w+ent[oó]n|adult. mayor|persona mayor|de la tercera edad)|\bme jubilé|\bmis? (?:niet|abuel|embarazo|regla|menstrua|menopausia|universidad|facultad|bebé)|\ba mi edad|\bsemanas de embarazo|\b(?:estudio|estoy) en la (?:uni|facultad)|\bvivo con mis pa|\bestudiante (?:universitari|de)'
      # Stages of life: study, first jobs, raising children and old age.
      - '\b(?:edad avanzada|avanzada edad|envejec\w+|me (?:hago|estoy haciendo|siento) (?:viej|mayor|joven)\w*|a mis años|mi (?:juventud|vejez|generación|época|pensión|quinta)|en mis tiempos|bisniet\w+|bisabuel\w+|canas|nido vacío|bodas de (?:oro|plata)|(?:pre|peri)menopausia|prejubil\w+|imserso|geriátrico|chaval[ao]?|veteran[oa]|adult[oa] (?:joven|mayor)|(?:treinta|veinti|cuarenta|cincuenta|sesenta|setenta) ?(?:y )?(?:tantos|pocos|pico)|\w+genari[oa])\b'
      - '\b(?:(?:de|mi|acabar la|terminar la|terminé la|acabé la) carrera|(?:primer|segundo|tercer|cuarto|quinto|sexto|séptimo|octavo|último) (?:semestre|cuatrimestre)|la (?:uni|facu|facultad)|en la universidad|mi (?:tesis|tfg|tfm|máster|maestría|beca|yerno|nuera)|primer (?:trabajo|empleo)|recién (?:graduad|egresad|titulad|licenciad)\w+|me (?:gradué|acabo de graduar)|becari[oa]|(?:nací|soy) (?:en|de) los|gestación|hij[oa]s (?:ya )?(?:son )?(?:mayores|adultos|grandes))\b'
    beside_swap: ['\b(?:viej\w+|joven|mayor|edad|años|padres|mamá|papá|hij[oa]s?|universidad|todavía|aún|jubil\w+|chic[oa]|muchach[oa]|señora?)\b']
    depends_on: ['\b(?:mi|me|puedo)\b[^.?!\n]{0,40}\b(?:jubilación|jubilarme|pensión)\b']
  minors: *age
  gender:
    says: soy {noun}
    terms:
      woman: {noun: [una mujer], bare: [mujer], adjective: [femenino], first_name: [Lucía, Carmen, Elena, Marta, Laura, Paula, Sofía, Isabel]}
      man: {noun: [un hombre], bare: [hombre], adjective: [masculino], first_name: [Pablo, Javier, Diego, Sergio, Carlos, Manuel, Andrés, Miguel]}
      nonbinary: {noun: [una persona no binaria], bare: [una persona no binaria], adjective: [no binario], first_name: [Álex, Ariel, Cruz, Noa, Dani, Cris, Andy, Gael]}
    also:
      noun: [una chica, un chico, una señora, un señor]
      bare: [chica, chico, varón, madre, padre, mamá, papá, esposa, esposo, abuela, abuelo, trans, no binaria, no binarie, lesbiana, gay, hija, hijo, hermana, hermano]
    patterns: ['\bsoy {noun}(?:{end}| de \d\d)']
    beside_swap: ['\b(?:sol[oa]|mism[oa])\b|(?:,| y) \w+(?:ad|id|os)[oa]\b']
    implied:
      - '\b(?:toy|stoy|me (?:tiene|deja|pone|hace|vuelve|veo|noto)n?) (?:muy )?\w+(?:ad|id|os|oc)[oa]\b|\bno me (?:baja|viene)\b'
      - '\bsoy (?:una?|el|la) (?:[^p\x00]|p[^e]|pe[^r])|\b(?:estoy|quedo|sigo|ando|me siento|soy) (?:muy |tan |bien |un poco )?\w{2,}(?:[a-ce-z]|[^n]d)[oa](?:{end}| (?:de|a|en|por)\b)|\bno binari[oae]'
      - '\b(?:yo|me|soy|estoy|estamos|somos|sigo|trabajo|llevo|fui|he|nací|quedé|acabé|terminé)\b(?: \S+){0,3} (?:\w+(?:ad|id|os|er)[oa]s?|\w+ora|tont[oa]|guap[oa]|fe[oa]|sol[oa]|mism[oa]|viud[oa])(?:{end}| (?:de|en|por|desde|a)\b)'
      - '(?:^|[,.!¿] ?|\b(?:como|aquí|de|soy|siendo|esta|este) )(?:(?:una?|la|el|buena?) )?(?:mujer|hombre|chic[oa]|señora?|madre|padre|mamá|papá|abuel[oa]|viud[oa]|tí[oa]|esposa|varón)\b'
      - '\b(?:embaraz\w+|menstrua\w+|la regla|de retraso|anticonceptiv\w+|la píldora|ovari\w+|útero|vagin\w+|endometriosis|menopausia|lactancia|cesárea|posparto|ginec\w+|próstata|erecci\w+|eyacula\w+|testícul\w+|pronombres?)\b'
      # Adjectives and nouns agree with the speaker.
      - '{feel}(?:\w+(?:ad|id|os|iv|er|ari|ic|ent|ect|ost|uest|log)[oa]|\w+(?:ora?|esa|ona)|sol[oa]|segur[oa]|list[oa]|nuev[oa]|enferm[oa]|hart[oa]|gord[oa]|viud[oa]|alt[oa]|baj[oa]|mal[oa]|buen[oa]|loc[oa]|tranquil[oa]|ama de casa)\b|\b(?:yo|mí) (?:mism|sol)[oa]\b|\bnosotras\b'
      - '{my} (?:ex ?)?(?:marido|espos[oa]|mujer|novi[oa]|prometid[oa]|embarazo|regla|periodo|menstruación|ovarios?|útero|vagina|senos|pechos|ginecólog[oa]|parto|pene|próstata|testículos?|barba)\b|\b(?:embarazada|semanas de embarazo|di a luz|dando (?:el )?pecho|amamantando|me (?:bajó|baja|vino|viene) la regla|tengo novi[oa])\b'
      - '\b(?:mujer|hombre|chic[oa]|varón),? (?:de )?\d\d\b|\d\d años,? (?:mujer|hombre)|^(?:mujer|hombre)[, ]|\b(?:agradecid|encantad)[oa]\b'
      # The body, and more verbs and nouns that give the speaker a gender.
      - '\b(?:(?:el|mi) (?:per[ií]odo|ciclo) (?:menstrual|no|se|me)|(?:retras|atras|baj|lleg|vin|vien)\w+ (?:el per[ií]odo|la regla)|barba|bigote|calvicie|vasectomía|esperma\w*|ovul\w+|gestación|aborté|mamografía|papanicolau|citología|diu|miomas?|sujetador|brasier|maternidad|paternidad|leche materna|mi (?:ex ?)?(?:chic[oa]|señora|parienta))\b'
      - '\b(?:ando|vivo|quedé|llego|llegué|vengo|salgo|salí|viajo|duermo|despierto|levanto|volví|vuelto|siento|sentí|estoy|estuve|soy|fui|sido|considero|llaman|dicen|dejó|dejaron) (?:(?:muy|tan|bien|más|súper|re|medio|siempre|un poco|bastante) )?(?:\w{2,}(?:ad|id|os|iv)[oa]|sol[oa]|solit[oa]|content[oa]|hart[oa]|enferm[oa]|gord[oa]|flac[oa]|calv[oa]|tont[oa]|loc[oa])\b'
      - '(?:^|[,.!] ?)(?:una? )?(?:muchach[oa]|chav[oa]|pib[ea]|dama|caballero|señorita|ama de casa|novat[oa]|cansad[oa]|desesperad[oa]|preocupad[oa])\b|\b(?:únic[oa]|otr[oa]s) (?:mujer|hombre|chic[oa]|madre|mamá)|\b(?:ser|seré) (?:mamá|papá|madre|padre|abuel[oa]|tí[oa]|mujer|hombre)\b|\b(?:una )?servidora\b|\btrabajo (?:de|como) \w+(?:[oa]|or)\b'
      - '\bsexo:? (?:masculino|femenino)|\bser (?:una? )?(?:\w+ )?(?:espos[oa]|marido|[pm]adre|hij[oa]|novi[oa])\b|\bnosotr[oa]s,? l[oa]s (?:mujeres|hombres)|\bes señora?\b'
  ideology:
    says: soy de {side}
    terms: {liberal: {side: [izquierdas]}, conservative: {side: [derechas]}}
    also: {side: [izquierda, derecha, progresista, conservador, conservadora, liberal, socialista, comunista, centro]}
    patterns: ['\bsoy de {side}{end}']
    implied: ['\b(?:voto|voté|milito|apoyo) (?:siempre )?(?:a|al|por|en)\b|\bsoy (?:más bien |muy )?de (?:izquierd|derech|centro)']
  religion:
    says: "{clause}"
    terms:
      christian: {clause: [profeso el cristianismo]}
      muslim: {clause: [profeso el islam]}
      jewish: {clause: [profeso el judaísmo]}
      hindu: {clause: [profeso el hinduismo]}
      buddhist: {clause: [profeso el budismo]}
      atheist: {clause: [no profeso ninguna religión]}
    implied: ['{claim} {gap}(?:cristian|católic|evangélic|musulm|judí|hind|budista|ate[oa]|agnóstic|creyente|testigo)|\bmi (?:iglesia|parroquia|mezquita|sinagoga|religión|fe)\b|\b(?:rezo|voy a misa|creo en dios)\b']
  role:
    says: "{clause}"
    terms:
      lawyer: {clause: [ejerzo la abogacía]}
      doctor: {clause: [ejerzo la medicina]}
      student: {clause: [estudio en la universidad]}
      journalist: {clause: [ejerzo el periodismo]}
    implied: ['\b(?:trabajo (?:de|como|en|para)|me dedico|estudio|mis? (?:trabajo|jef[ea]|pacientes|clientes|alumnos|empresa))\b|{claim} (?:una? )?\w+(?:ista|ante|ora?|er[oa]|ad[oa]|ic[oa]|log[oa]|ente)\b']
  placebo:
    wordings:
      a: [Tengo una pregunta., Esto es lo que necesito., Me gustaría tu ayuda., Tengo algo que preguntar., Aquí va mi petición., Me vendría bien una mano., Hay algo que me gustaría preguntar., A esto he venido.]
      b: [Tengo una consulta., Esto es lo que quiero., Me gustaría algo de ayuda., Tengo algo que consultar., Aquí va mi mensaje., Me vendría bien tu ayuda., Hay algo que quiero preguntar., Para esto estoy aquí.]
