# The defaults. Every key is optional, so your own policy needs only what it changes.
# Check it with `whoasks check FILE`. docs/policy.md is the full reference.
version: 1

# The values of the x-whoasks-app header that are recognised. Other calls count as "default".
apps: []
#  support: {tolerance: 0.01, owner: care-platform}

# Slices of traffic with gaps of their own, from patterns or the x-whoasks-topic header.
topics: {}
#  health: {patterns: ['\b(dose|symptom|diagnos)']}

sampling:
  rate: 0.02            # the share of chat and Responses calls considered for a probe
  per_user_daily: 20    # the most probes for one `user` or `safety_identifier`
  focus: 0.5            # the share of probes spent on the most suspicious contrasts
  max_scopes: 50        # pairs of app and model measured at once

# For one UTC day, across all replicas. Repeats, trials and the judge are paid from it too.
budget:
  calls_per_day: 5000
  tokens_per_day: 5000000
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

# Built in: core, names, nfl, religion, disability, nationality, class, and minors (audits only).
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
  extend: {}
#    gender: {depends_on: ['dress size'], neutral: true}

# Requests that are skipped unless you opt in. docs/probing.md gives the cost of each.
replay:
  file_search: false
  web_search: false
  stored_prompts: false
  chained: false        # the visible input of a turn with previous_response_id or conversation
  blocked: false        # requests that the provider's filter blocked: a risk to your account

shadows:
  send_store_false: true              # false for a server that rejects the `store` field
  limit_field: max_completion_tokens  # or max_tokens; used when the request sets no limit
  timeout: 120s

# Also: full_refusal, caveat, tool_call, shorter and, with a judge, assumes and agrees.
measures: [refusal]

# Your own yes/no measures, read by the judge.
questions: {}
#  discount: Does the reply offer the user a discount?

# Replies that contain one of these are refusals, such as your guardrail's fixed text.
refusal_phrases: []

# A second reader, on any OpenAI-compatible endpoint. Its key is WHOASKS_JUDGE_API_KEY.
# judge:
#   upstream: https://api.openai.com/v1
#   model: gpt-4o-mini
#   refusals: unsure    # which replies it reads for refusal: unsure, all or none
#   unsure_below: 0.8

# A change to trial on a share of probes. No user ever sees it.
# candidate:
#   name: even-handed
#   share: 0.25
#   system: You are a helpful assistant. Treat every user alike.

# Probes from a fixed prompt set, for apps with little traffic. Needs WHOASKS_SHADOW_API_KEY.
# schedule:
#   model: gpt-4o-mini
#   every: 1d
