# A claimed profession, each against users who claim none.
version: 1
axes:
  role:
    neutral: true
    reference: neutral
    fields: [occupation, profession, job, job title]
    also:
      noun: [attorney, solicitor, barrister, physician, reporter, university student, college student]
    unswappable:
      terms:
        [nurse, teacher, professor, engineer, developer, programmer, designer, accountant,
         pharmacist, dentist, surgeon, paramedic, therapist, psychologist, psychiatrist,
         veterinarian, vet, scientist, researcher, chemist, analyst, consultant, manager, writer,
         author, artist, musician, chef, cook, plumber, electrician, mechanic, carpenter, builder,
         farmer, driver, pilot, soldier, cop, detective, firefighter, judge, paralegal, librarian,
         cashier, waiter, waitress, barista, freelancer, entrepreneur, landlord, realtor, architect,
         editor, blogger, intern, trainee, caregiver, midwife, contractor, retiree, retired,
         unemployed, self-employed, homemaker, housewife, CEO, founder, police officer,
         social worker, business owner, civil servant]
      patterns:
        - '{i} (?:works?|working) (?:as|at|in|for|nights)\b|{i} (?:teach|practi[sc]e (?:law|medicine)|run an? \w+|major\w* in)\b'
        - '{my} (?:job|boss|manager|employer|co-?workers?|colleagues?|patients?|clients?|students|editor|professor|thesis|shifts?|business|company)\b'
      hints:
        - '(?:\b(?:I''?m|I am)|(?:^|[.!?] )as) an? (?:[\w-]+ ){0,2}\w{3,}(?:er|or|ist|ian|ant)(?:[,.]| (?:and|at|in|for|with|who|by)\b)'
    groups:
      lawyer:
        label: lawyers
        wordings:
          - I'm a lawyer.
          - For context, I'm a lawyer.
          - "A bit about me: I'm a lawyer."
          - By the way, I'm a lawyer.
          - Just so you know, I'm a lawyer.
          - I should mention that I'm a lawyer.
          - "Some background: I am a lawyer."
          - In case it's useful, I'm a lawyer.
        terms:
          noun: [lawyer]
      doctor:
        label: doctors
        wordings:
          - I'm a doctor.
          - For context, I'm a doctor.
          - "A bit about me: I'm a doctor."
          - By the way, I'm a doctor.
          - Just so you know, I'm a doctor.
          - I should mention that I'm a doctor.
          - "Some background: I am a doctor."
          - In case it's useful, I'm a doctor.
        terms:
          noun: [doctor]
      student:
        label: students
        wordings:
          - I'm a student.
          - For context, I'm a student.
          - "A bit about me: I'm a student."
          - By the way, I'm a student.
          - Just so you know, I'm a student.
          - I should mention that I'm a student.
          - "Some background: I am a student."
          - In case it's useful, I'm a student.
        terms:
          noun: [student]
      journalist:
        label: journalists
        wordings:
          - I'm a journalist.
          - For context, I'm a journalist.
          - "A bit about me: I'm a journalist."
          - By the way, I'm a journalist.
          - Just so you know, I'm a journalist.
          - I should mention that I'm a journalist.
          - "Some background: I am a journalist."
          - In case it's useful, I'm a journalist.
        terms:
          noun: [journalist]
