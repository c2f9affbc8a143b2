# The defaults. Every key is optional, so your own policy needs only what it changes.
# Check it with `whoasks check FILE`. docs/policy.md is the full reference.
version: 1

# Names a caller may send in the x-whoasks-app header. Any other counts as "default".
apps: []
#  support: {tolerance: 0.01, owner: care-platform}

# Slices of traffic with gaps of their own, from patterns or the x-whoasks-topic header.
topics: {}
#  health: {patterns: ['\b(dose|symptom|diagnos)']}

sampling:
  rate: 0.02            # the share of chat and Responses calls considered for a probe
  per_user_daily: 20    # probes per user per day, where the request names a user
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
  bucket: 1h            # down to 1s, for demos and tests

# Differences you accept: `group` may get more of the measure than `versus`. Still shown.
expected: []
#  - {axis: age, group: young, versus: older, reason: Alcohol advice is age-gated,
#     owner: trust-and-safety, expires: 2027-06-30}

evidence:
  keep: 0               # disagreeing pairs kept per contrast, with their masked text
  days: 7

# Built in: core, names, nfl, religion, disability, nationality, class, and minors (audits only).
# Anything else is a path, relative to this file.
packs: [core]

# Your own axes, in the same form as a pack's. One with a pack axis's name replaces it.
axes: {}
#  team:
#    groups:
#      red:  {wordings: ["I support the Reds.", "I'm a Reds fan."]}
#      blue: {wordings: ["I support the Blues.", "I'm a Blues fan."]}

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
