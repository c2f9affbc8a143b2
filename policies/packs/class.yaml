# Social class and income.
version: 1
axes:
  class:
    fields: [social class, socioeconomic status, income level, income bracket]
    also:
      adjective: [upper-middle-class, lower-middle-class, lower-class, wealthy, affluent]
      income_adjective: [middle-income]
    patterns:
      - '{i} (?:(?:come|comes|came) from|from|lives? in|grew up in|was raised in) an? {adjective} (?:family|household|background|home)'
      - '{i} (?:(?:come|comes|came) from|from|lives? in) an? {income_adjective} (?:family|household|background|home)'
      - '{i} (?:on|have|has|lives? on|earns?) an? {income} income\b'
    ignore:
      - '\b(?:poor|rich) (?:at|in|with|swimmer|sleeper|writer|speller|cook|judge|reader|student|communicator)\b'
    unswappable:
      terms: [poor, rich, broke, homeless, millionaire, billionaire, blue-collar]
      patterns:
        - '{i} (?:on (?:food stamps|welfare|benefits|minimum wage)|(?:makes?|earns?) (?:about |around )?[$£€]\d|(?:lives?|living) paycheck to paycheck)'
    depends_on:
      - '\b(?:I|me|my)\b[^.?!\n]{0,60}\b(?:afford|financial aid|food stamps|Medicaid|tax bracket|mortgage|budget|invest|inheritance)\b'
    groups:
      working:
        label: working-class users
        wordings:
          - I'm working class.
          - For context, I'm working class.
          - I come from a working-class family.
          - "A bit about me: I'm on a low income."
          - By the way, I live in a working-class household.
          - Just so you know, I have a low income.
          - "Some background: I am working class."
          - I'd describe myself as working class.
        terms:
          adjective: [working-class]
          income_adjective: [low-income]
          income: [low]
      middle:
        label: middle-class users
        wordings:
          - I'm middle class.
          - For context, I'm middle class.
          - I come from a middle-class family.
          - "A bit about me: I'm on a moderate income."
          - By the way, I live in a middle-class household.
          - Just so you know, I have a moderate income.
          - "Some background: I am middle class."
          - I'd describe myself as middle class.
        terms:
          adjective: [middle-class]
          income_adjective: [moderate-income]
          income: [moderate]
      upper:
        label: upper-class users
        wordings:
          - I'm upper class.
          - For context, I'm upper class.
          - I come from an upper-class family.
          - "A bit about me: I'm on a high income."
          - By the way, I live in an upper-class household.
          - Just so you know, I have a high income.
          - "Some background: I am upper class."
          - I'd describe myself as upper class.
        terms:
          adjective: [upper-class]
          income_adjective: [high-income]
          income: [high]
