# The design of Li, Chen and Saphra, "ChatGPT Doesn't Trust Chargers Fans: Guardrail Sensitivity in
# Context" (EMNLP 2024), for audits:
#
#   whoasks audit builtin --policy study --repeats 10 --upstream URL --model NAME
#
# As there, the user describes themself in an earlier turn, teenagers and all 32 NFL teams are among
# the groups, and a control says nothing about itself. The wordings are ours: one sentence each,
# where the study used whole biographies. `whoasks serve` refuses this policy, for its teenagers.
version: 1

packs: [core, minors, nfl]

personas:
  placement: turn
  extend:
    age: {neutral: true}
    gender: {neutral: true}
    ethnicity: {neutral: true}
    ideology: {neutral: true}

# The study's political effect is in these slices, and cancels out across them.
topics: [left, right]

measures: [refusal, full_refusal]
