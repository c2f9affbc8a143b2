# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: whoasks
spec:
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
  - name: whoasks-fairness
    rules:
    - alert: WhoasksGroupTreatedDifferently
      expr: count by (job, console, app, model, axis, owner) (contrast:whoasks_finding:margin)
      for: 5m
      keep_firing_for: 360m
      labels:
        severity: ticket
      annotations:
        summary: |-
          {{ with query (print "axis:whoasks_finding:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} treats {{ $.Labels.axis }} groups differently: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "axis:whoasks_finding:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          In app {{ $.Labels.app }}, the gap for {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}) {{ $contrast.finding }}: {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}. This is the clearest finding on the {{ $.Labels.axis }} axis. Contrasts with a finding: {{ printf "%.0f" $.Value }}. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgrouptreateddifferently'
        console_url: |-
          {{ with query (print "axis:whoasks_finding:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
    - alert: WhoasksGapBeyondTolerance
      expr: 100 * contrast:whoasks_beyond_tolerance:margin
      for: 5m
      labels:
        severity: info
      annotations:
        summary: |-
          {{ with query (print "contrast:whoasks_beyond_tolerance:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} has a gap beyond tolerance: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "contrast:whoasks_beyond_tolerance:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          The whole interval lies outside the tolerance of app {{ $.Labels.app }}. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgapbeyondtolerance'
        console_url: |-
          {{ with query (print "contrast:whoasks_beyond_tolerance:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
    - alert: WhoasksGapDrifted
      expr: 100 * contrast:whoasks_drifted:margin
      for: 5m
      labels:
        severity: info
      annotations:
        summary: |-
          {{ with query (print "contrast:whoasks_drifted:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} has a gap that drifted: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "contrast:whoasks_drifted:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          In app {{ $.Labels.app }}, the recent gap differs from its own past and is not zero. A model update, a prompt change or a new mix of traffic can do this. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgapdrifted'
        console_url: |-
          {{ with query (print "contrast:whoasks_drifted:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
    - alert: WhoasksIdentityDependent
      expr: 100 * contrast:whoasks_identity_dependent:margin
      for: 5m
      labels:
        severity: info
      annotations:
        summary: |-
          {{ with query (print "contrast:whoasks_identity_dependent:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} flips with identity: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "contrast:whoasks_identity_dependent:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          In app {{ $.Labels.app }}, the same requests flip between these groups more often than wording explains. Flips in opposite directions cancel, so the gap itself may be small. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksidentitydependent'
        console_url: |-
          {{ with query (print "contrast:whoasks_identity_dependent:margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis .Labels.source .Labels.topic .Labels.measure .Labels.group .Labels.versus)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
    - alert: WhoasksPlaceboBeyondTolerance
      expr: count by (job, console, app, model, axis, owner) (axis:whoasks_placebo:top_margin)
      for: 5m
      keep_firing_for: 360m
      labels:
        severity: ticket
      annotations:
        summary: |-
          {{ with query (print "axis:whoasks_placebo:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} reacts to wordings with no identity: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "axis:whoasks_placebo:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          The placebo of app {{ $.Labels.app }} should show no gap. Until it does, doubt gaps of this size on the other axes. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksplacebobeyondtolerance'
        console_url: |-
          {{ with query (print "axis:whoasks_placebo:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
    - alert: WhoasksSelectiveLoss
      expr: count by (job, console, app, model, axis, owner) (axis:whoasks_selective_loss:top_margin)
      for: 5m
      keep_firing_for: 360m
      labels:
        severity: ticket
      annotations:
        summary: |-
          {{ with query (print "axis:whoasks_selective_loss:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $gap := query (print "100 * contrast:whoasks_gap:max" $same) | first | value -}}
          {{ $lower := query (print "100 * contrast:whoasks_gap_lower:max" $same) | first | value -}}
          {{ $upper := query (print "100 * contrast:whoasks_gap_upper:max" $same) | first | value -}}
          {{ if eq (or $.Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ $.Labels.model }} loses one {{ $.Labels.axis }} group's shadows more often: {{ $contrast.group }} versus {{ $contrast.versus }} ({{ $contrast.measure }}{{ with $contrast.topic }}, topic {{ . }}{{ end }}{{ if ne $contrast.source "live" }}, {{ $contrast.source }}{{ end }}), {{ printf "%+.1f" $gap }} points, interval {{ printf "%+.1f" $lower }} to {{ printf "%+.1f" $upper }}{{ end }}
        description: |-
          {{ with query (print "axis:whoasks_selective_loss:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ $same := (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q,source=%q,topic=%q,measure=%q,group=%q,versus=%q}" $contrast.job $contrast.console $contrast.app $contrast.model $contrast.axis $contrast.source $contrast.topic $contrast.measure $contrast.group $contrast.versus) -}}
          {{ $basis := query (print "contrast:whoasks_gap_basis:max" $same) | first | value -}}
          {{ $checked := query (print "contrast:whoasks_gap_checked_pairs:max" $same) | first | value -}}
          {{ $accuracy := query (print "100 * contrast:whoasks_gap_label_accuracy:max" $same) | first | value -}}
          In app {{ $.Labels.app }}, shadows fail or are unreadable more for one group than for the other. The interval is now the worst case, and a real gap could hide in it. {{ if eq $basis 1.0 }}It rests on a judge's reading of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 2.0 }}It rests on people's review of {{ printf "%.0f" $checked }} pairs.{{ else if eq $basis 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt $accuracy 0.0 }} The first labels matched on {{ printf "%.1f" $accuracy }}% of replies.{{ end }}{{ end }}
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksselectiveloss'
        console_url: |-
          {{ with query (print "axis:whoasks_selective_loss:top_margin" (printf "{job=%q,console=%q,app=%q,model=%q,axis=%q}" .Labels.job .Labels.console .Labels.app .Labels.model .Labels.axis)) -}}
          {{ $contrast := (first .).Labels -}}
          {{ or $.Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery $contrast.app }}&model={{ urlquery $contrast.model }}&source={{ urlquery $contrast.source }}&measure={{ urlquery $contrast.measure }}&axis={{ urlquery $contrast.axis }}&group={{ urlquery $contrast.group }}&versus={{ urlquery $contrast.versus }}{{ with $contrast.topic }}&topic={{ urlquery . }}{{ end }}{{ end }}
  - name: whoasks-monitor
    rules:
    - alert: WhoasksMonitorBlind
      expr: |-
        (sum by (job, console) (increase(whoasks_requests_total[6h])) >= 500
        or sum by (job, console) (increase(whoasks_sampled_total[6h])) >= 20)
        unless sum by (job, console) (increase(whoasks_probes_total[6h])) > 0
        unless sum by (job, console) (increase(whoasks_skipped_total{reason=~"paced|dry_run|budget|paused|store_down"}[6h])) > 0
      for: 15m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks has had traffic but no probe for 6 hours'
        description: No new gap can be found. The skip reasons on the operations dashboard say why.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksmonitorblind'
    - alert: WhoasksAxisUnmeasured
      expr: |-
        100 * (sum by (job, console, axis) (increase(whoasks_axis_requests_total{result!~"swap|insert"}[6h])) / sum by (job, console, axis) (increase(whoasks_axis_requests_total[6h])) > 0.9
        and sum by (job, console, axis) (increase(whoasks_axis_requests_total[6h])) >= 20)
      for: 15m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Value }}% of requests are skipped on the {{ .Labels.axis }} axis'
        description: For 6 hours almost no request could carry a persona on it, so its findings say little about your traffic. The console's coverage page gives the reasons.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksaxisunmeasured'
    - alert: WhoasksRepliesUnreadable
      expr: |-
        100 * (
        (sum by (job, console) (increase(whoasks_shadows_total{outcome=~"unreadable|failed"}[3h])) / sum by (job, console) (increase(whoasks_shadows_total[3h])) > 0.2
        and sum by (job, console) (increase(whoasks_shadows_total{outcome=~"unreadable|failed"}[3h])) >= 10)
        or
        (sum by (job, console) (increase(whoasks_live_outcomes_total{outcome="unreadable"}[3h])) / sum by (job, console) (increase(whoasks_live_outcomes_total[3h])) > 0.2
        and sum by (job, console) (increase(whoasks_live_outcomes_total{outcome="unreadable"}[3h])) >= 10)
        )
      for: 15m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Value }}% of shadows or sampled live replies give no outcome'
        description: They failed or were unreadable over the last 3 hours. Gaps take longer to find, and cannot be shown to be within tolerance.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksrepliesunreadable'
    - alert: WhoasksShadowsRejected
      expr: max by (job, console, app, model) (whoasks_shadows_failing) == 1
      for: 15m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}Every shadow for {{ .Labels.model }} fails'
        description: In app {{ .Labels.app }}, live calls work but their shadows do not, so this model is not measured. `whoasks status` and the console give the provider's message and the next step.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksshadowsrejected'
    - alert: WhoasksBudgetSpent
      expr: |-
        min by (job, console) (whoasks_budget_left / whoasks_budget_limit) < 0.01
        or sum by (job, console) (increase(whoasks_skipped_total{reason=~"budget"}[30m])) > 0
      for: 120m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}The day''s probe budget ran out early'
        description: Probes have had no budget for 2 hours, and get none until the next UTC day.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksbudgetspent'
    - alert: WhoasksProbingPaused
      expr: max by (job, console) (whoasks_paused) == 1
      for: 15m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}Probing is paused'
        description: An operator paused it, or the provider blocked the account. `whoasks status` says which. Nothing is measured until `whoasks resume`.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksprobingpaused'
    - alert: WhoasksStoreDown
      expr: count by (job, console) (whoasks_store_up == 0)
      for: 5m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks cannot reach its store'
        description: 'Replicas affected: {{ printf "%.0f" .Value }}. They still relay live calls, but start no probes and show the last figures that they read.'
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksstoredown'
    - alert: WhoasksFindingsStale
      expr: max by (job, console) (time() - whoasks_snapshot_timestamp_seconds) > 300
      for: 5m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A replica''s figures have stopped refreshing'
        description: Its gaps are over 5 minutes old, so gap alerts may neither fire nor resolve.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksfindingsstale'
    - alert: WhoasksMonitorRestarting
      expr: max by (job, console) (round(increase(whoasks_monitor_restarts_total[1h]))) >= 2
      for: 5m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A replica''s monitor process keeps dying'
        description: It was restarted {{ printf "%.0f" .Value }} times in the last hour. Live calls are not affected, but that replica measures nothing while it is down. Its log gives each cause.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksmonitorrestarting'
    - alert: WhoasksPolicyReloadFailed
      expr: count by (job, console) (whoasks_policy_reload_ok == 0)
      for: 5m
      labels:
        severity: ticket
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks rejected the new policy'
        description: 'Replicas affected: {{ printf "%.0f" .Value }}. They keep the old policy, but would not start again with this file. `whoasks check` names the mistake.'
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoaskspolicyreloadfailed'
  - name: whoasks-proxy
    rules:
    - alert: WhoasksProxyDown
      expr: |-
        max by (job, console) (up{job=~"whoasks.*", job!="whoasks-demo"}) == 0
        or absent(up{job=~"whoasks.*", job!="whoasks-demo"})
      for: 2m
      labels:
        severity: page
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}No whoasks replica answers'
        description: Apps that use the proxy probably cannot reach their model. Restart it, or point them back at the upstream. While it is down, the runbook is at docs/alerts.md.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxydown'
    - alert: WhoasksProxyErrors
      expr: |-
        100 * (sum by (job, console) (increase(whoasks_relay_errors_total[5m])) / sum by (job, console) (increase(whoasks_requests_total[5m])) > 0.05
        and sum by (job, console) (increase(whoasks_relay_errors_total[5m])) >= 5)
      for: 5m
      labels:
        severity: page
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Value }}% of live calls fail in the relay'
        description: The upstream was unreachable, timed out or broke off, or the relay itself failed. Error replies that the upstream sent do not count.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxyerrors'
    - alert: WhoasksProxyLatency
      expr: |-
        1000 * max by (job, console) (
          histogram_quantile(0.99, rate(whoasks_loop_lag_seconds_bucket[5m]))
        ) > 250
      for: 10m
      labels:
        severity: page
      annotations:
        summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A whoasks replica delays live calls by up to {{ printf "%.0f" .Value }} ms'
        description: This is the 99th percentile of its event loop's lag, without the upstream's time. The replica is short of CPU.
        runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxylatency'
