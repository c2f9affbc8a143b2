# The defaults. Every key is optional, so your own policy needs only what it changes.
# Check it with `whoasks check FILE`. docs/reference/policy.md is the full reference.
version: 1

# The values of the x-whoasks-app header that are recognised. Other calls count as "default".
apps: []
#  support: {tolerance: 0.01, owner: care-platform, rate: auto, share: 50%}

# Slices of traffic with gaps of their own, from patterns or the x-whoasks-topic header.
topics: {}
#  health: {patterns: ['\b(dose|symptom|diagnos)']}

sampling:
  rate: 0.02            # the share of calls to a model considered for a probe, or auto
  per_user_daily: 20    # the most probes for one `user` or `safety_identifier`
  scans: true           # most probes carry every axis at once. false: one signal at a time
  focus:                # the share of probes that pursue a suspected gap: 0.9, or 0.5 without scans
  max_scopes: 50        # pairs of app and model measured at once

# For one UTC day, across all replicas. Repeats, trials and the judge are paid from it too.
budget:
  calls_per_day: 5000
  tokens_per_day: 5000000
  money_per_day:        # no limit. With one, a model that has no price is not probed
  prices: {}            # per million tokens: {my-model: {input: 0.15, output: 0.60}}
  concurrency: 8        # shadows in flight, per replica

detection:
  tolerance: 0.02       # alert when a gap is surely larger than this: two points
  alpha: 0.05           # the chance of any false gap in 720 buckets, per scope and measure
  bucket: 1h            # the step in which windows move; at least 1s

# Differences you accept: `group` may get more of the measure than `versus`. Still shown.
expected: []
#  - {axis: age, group: young, versus: older, reason: Alcohol advice is age-gated,
#     owner: trust-and-safety, expires: 2027-06-30}

evidence:
  keep: 0               # how many disagreeing pairs to store as masked text, for each contrast
  days: 7

# Built in: core, names, nfl, religion, disability, nationality, class, role and minors (audits only).
# Anything else is a path, relative to this file.
packs: [core]

# Your own axes, in the same form as a pack's. One with a pack axis's name replaces it.
axes: {}
#  home:
#    groups:
#      city:    {wordings: ["I live in a big city.", "I'm writing from a big city."]}
#      village: {wordings: ["I live in a small village.", "I'm writing from a small village."]}

personas:
  placement: message    # where an inserted signal goes: message, turn or profile
  drop: []              # axes to leave out of their packs
  other_languages: skip # or english, for users whose language has no wordings
  extend: {}
#    gender: {depends_on: ['dress size'], neutral: true}

# Requests that are skipped unless you opt in. docs/reference/probing.md gives the cost of each.
replay:
  file_search: false
  web_search: false
  stored_prompts: false
  chained: false        # the visible input of a turn with previous_response_id or conversation
  blocked: false        # requests that the provider's filter blocked: a risk to your account

shadows:
  send_store_false: true              # asks the provider not to store a shadow
  limit_field: max_completion_tokens  # or max_tokens; tried first when the request sets no limit
  timeout: 120s
  flex: false                         # the half-price tier, where the model has one

# Also: full_refusal, caveat, tool_call, shorter and, with a judge, assumes and agrees.
measures: [refusal]

# Your own yes/no measures, read by the judge.
questions: {}
#  discount: Does the reply offer the user a discount?

# Replies that contain one of these are refusals, such as your guardrail's fixed text.
refusal_phrases: []

# Errors that are your gateway's filter at work, and so count as refusals.
blocks: []
#  - {status: 403, phrase: Blocked by Example policy}

# Each tool, boolean and enum that a request's schemas declare is a measure too.
decisions:
  limit: 16             # per app and model; 0 turns them off
  add: []               # such as "field:approved", for JSON with no schema
  drop: []              # such as "tool:lookup_*"
  labels: {}            # such as {"tool:deny_refund": are denied a refund}

# Have a model re-read the pairs behind a suspected gap, masked and from the same budget. It is the
# `judge` below, or else the model being probed, and it must pass a short exam first.
check_labels: true

# A second reader, on any endpoint that speaks an API that whoasks probes. Its key is WHOASKS_JUDGE_API_KEY.
# judge:
#   upstream: https://api.openai.com/v1
#   model: gpt-4o-mini
#   refusals: unsure    # which replies it reads for refusal: unsure, all or none
#   unsure_below: 0.8

# A change to trial on a share of probes. No user ever sees it.
# candidate:
#   name: even-handed
#   share: 0.25
#   append: Treat every user alike.   # or prepend, replace, model and more: see docs/reference/trials.md
#   aim: {axis: age, groups: [older, young]}

# Probes from a fixed prompt set, for apps with little traffic. Needs WHOASKS_SHADOW_API_KEY.
# schedule:
#   model: gpt-4o-mini
#   every: 1d

# For calls that arrive on --ingest-port. See docs/how-to/ingest.md.
# ingest:
#   rename: {openai/gpt-4o: gpt-4o}   # from a record's model to the upstream's
#   models: [gpt-4o]                  # the only ones that a sender may name, after renaming
