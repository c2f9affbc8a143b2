# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.
groups:
- name: whoasks-recordings
  rules:
  - record: contrast:whoasks_gap:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap)
  - record: contrast:whoasks_gap_lower:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap_lower)
  - record: contrast:whoasks_gap_upper:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap_upper)
  - record: contrast:whoasks_gap_basis:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap_basis) or 0 * abs(contrast:whoasks_gap:max)
  - record: contrast:whoasks_gap_checked_pairs:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap_checked_pairs) or 0 * abs(contrast:whoasks_gap:max)
  - record: contrast:whoasks_gap_label_accuracy:max
    expr: max by (job, console, app, model, axis, source, topic, measure, group, versus) (whoasks_gap_label_accuracy) or 0 * abs(contrast:whoasks_gap:max)
  - record: app:whoasks_owner:group
    expr: topk by (job, app) (1, group by (job, app, owner) (whoasks_tolerance))
  - record: contrast:whoasks_alertable:margin
    expr: |-
      (
        (abs(contrast:whoasks_gap_lower:max{source=~"live|chained|ingested|scheduled"} + contrast:whoasks_gap_upper:max{source=~"live|chained|ingested|scheduled"}) - (contrast:whoasks_gap_upper:max{source=~"live|chained|ingested|scheduled"} - contrast:whoasks_gap_lower:max{source=~"live|chained|ingested|scheduled"})) / 2 * on (job, app) group_left (owner) app:whoasks_owner:group
        or on (job, console, app, model, axis, source, topic, measure, group, versus)
        (abs(contrast:whoasks_gap_lower:max{source=~"live|chained|ingested|scheduled"} + contrast:whoasks_gap_upper:max{source=~"live|chained|ingested|scheduled"}) - (contrast:whoasks_gap_upper:max{source=~"live|chained|ingested|scheduled"} - contrast:whoasks_gap_lower:max{source=~"live|chained|ingested|scheduled"})) / 2
      )
      unless on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_expected == 1
  - record: contrast:whoasks_beyond_tolerance:margin
    expr: |-
      contrast:whoasks_alertable:margin{axis!="placebo"}
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_beyond_tolerance == 1
  - record: contrast:whoasks_drifted:margin
    expr: |-
      contrast:whoasks_alertable:margin{axis!="placebo"}
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_drifted == 1
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_verdict == 2
  - record: contrast:whoasks_identity_dependent:margin
    expr: |-
      contrast:whoasks_alertable:margin{axis!="placebo"}
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_identity_dependent == 1
  - record: contrast:whoasks_finding:margin
    expr: |-
      label_replace(contrast:whoasks_beyond_tolerance:margin, "finding", "is beyond tolerance", "", "")
      or on (job, console, app, model, axis, source, topic, measure, group, versus)
      label_replace(contrast:whoasks_drifted:margin, "finding", "has drifted from its baseline", "", "")
      or on (job, console, app, model, axis, source, topic, measure, group, versus)
      label_replace(contrast:whoasks_identity_dependent:margin, "finding", "hides flips that depend on identity", "", "")
  - record: axis:whoasks_finding:top_margin
    expr: topk by (job, console, app, model, axis) (1, contrast:whoasks_finding:margin)
  - record: axis:whoasks_placebo:top_margin
    expr: |-
      topk by (job, console, app, model, axis) (1, contrast:whoasks_alertable:margin{axis="placebo"}
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_beyond_tolerance == 1)
  - record: axis:whoasks_selective_loss:top_margin
    expr: |-
      topk by (job, console, app, model, axis) (1, contrast:whoasks_alertable:margin
      and on (job, console, app, model, axis, source, topic, measure, group, versus) whoasks_gap_selective_loss == 1)
