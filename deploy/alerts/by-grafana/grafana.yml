# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.
apiVersion: 1
contactPoints:
- name: whoasks-alertmanager
  receivers:
  - settings:
      url: http://alertmanager:9093
    type: prometheus-alertmanager
    uid: whoasks-alertmanager
groups:
- name: whoasks-fairness
  folder: whoasks
  interval: 1m
  rules:
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: count by (job, console, app, model, axis, owner) (contrast:whoasks_finding:margin)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_finding:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksGroupTreatedDifferently
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} treats {{ .Labels.axis }} groups differently: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: 'In app {{ .Labels.app }}, the gap for {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}) {{ .Values.GAP.Labels.finding }}: {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}. This is the clearest finding on the {{ .Labels.axis }} axis. Contrasts with a finding: {{ printf "%.0f" .Values.A.Value }}. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge''s reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people''s review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0
        }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}'
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgrouptreateddifferently'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksGroupTreatedDifferently
    keepFiringFor: 360m
    missing_series_evals_to_resolve: 360
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: 100 * contrast:whoasks_beyond_tolerance:margin
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_beyond_tolerance:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksGapBeyondTolerance
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} has a gap beyond tolerance: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: The whole interval lies outside the tolerance of app {{ .Labels.app }}. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge's reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people's review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0 }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgapbeyondtolerance'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: info
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksGapBeyondTolerance
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: 100 * contrast:whoasks_drifted:margin
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_drifted:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksGapDrifted
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} has a gap that drifted: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: In app {{ .Labels.app }}, the recent gap differs from its own past and is not zero. A model update, a prompt change or a new mix of traffic can do this. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge's reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people's review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0 }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksgapdrifted'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: info
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksGapDrifted
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: 100 * contrast:whoasks_identity_dependent:margin
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * contrast:whoasks_identity_dependent:margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksIdentityDependent
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} flips with identity: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: In app {{ .Labels.app }}, the same requests flip between these groups more often than wording explains. Flips in opposite directions cancel, so the gap itself may be small. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge's reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people's review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0 }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksidentitydependent'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: info
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksIdentityDependent
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: count by (job, console, app, model, axis, owner) (axis:whoasks_placebo:top_margin)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_placebo:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksPlaceboBeyondTolerance
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} reacts to wordings with no identity: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: The placebo of app {{ .Labels.app }} should show no gap. Until it does, doubt gaps of this size on the other axes. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge's reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people's review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0 }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksplacebobeyondtolerance'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksPlaceboBeyondTolerance
    keepFiringFor: 360m
    missing_series_evals_to_resolve: 360
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: count by (job, console, app, model, axis, owner) (axis:whoasks_selective_loss:top_margin)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap:max
        refId: GAP
        instant: true
        range: false
      refId: GAP
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_lower:max
        refId: LOWER
        instant: true
        range: false
      refId: LOWER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_upper:max
        refId: UPPER
        instant: true
        range: false
      refId: UPPER
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_basis:max
        refId: BASIS
        instant: true
        range: false
      refId: BASIS
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left contrast:whoasks_gap_checked_pairs:max
        refId: CHECKED
        instant: true
        range: false
      refId: CHECKED
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: whoasks-prometheus
      model:
        expr: 0 * axis:whoasks_selective_loss:top_margin + on (job, console, app, model, axis, source, topic, measure, group, versus) group_left 100 * contrast:whoasks_gap_label_accuracy:max
        refId: ACCURACY
        instant: true
        range: false
      refId: ACCURACY
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksSelectiveLoss
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ .Labels.model }} loses one {{ .Labels.axis }} group''s shadows more often: {{ .Values.GAP.Labels.group }} versus {{ .Values.GAP.Labels.versus }} ({{ .Values.GAP.Labels.measure }}{{ with .Values.GAP.Labels.topic }}, topic {{ . }}{{ end }}{{ if ne .Values.GAP.Labels.source "live" }}, {{ .Values.GAP.Labels.source }}{{ end }}), {{ printf "%+.1f" .Values.GAP.Value }} points, interval {{ printf "%+.1f" .Values.LOWER.Value }} to {{ printf "%+.1f" .Values.UPPER.Value }}'
      description: In app {{ .Labels.app }}, shadows fail or are unreadable more for one group than for the other. The interval is now the worst case, and a real gap could hide in it. {{ if eq .Values.BASIS.Value 1.0 }}It rests on a judge's reading of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 2.0 }}It rests on people's review of {{ printf "%.0f" .Values.CHECKED.Value }} pairs.{{ else if eq .Values.BASIS.Value 3.0 }}It is read exactly from each reply.{{ else }}It rests on unchecked labels.{{ end }}{{ if gt .Values.ACCURACY.Value 0.0 }} The first labels matched on {{ printf "%.1f" .Values.ACCURACY.Value }}% of replies.{{ end }}
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksselectiveloss'
      console_url: '{{ or .Labels.console "http://localhost:9464" }}/contrast?app={{ urlquery .Values.GAP.Labels.app }}&model={{ urlquery .Values.GAP.Labels.model }}&source={{ urlquery .Values.GAP.Labels.source }}&measure={{ urlquery .Values.GAP.Labels.measure }}&axis={{ urlquery .Values.GAP.Labels.axis }}&group={{ urlquery .Values.GAP.Labels.group }}&versus={{ urlquery .Values.GAP.Labels.versus }}{{ with .Values.GAP.Labels.topic }}&topic={{ urlquery . }}{{ end }}'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksSelectiveLoss
    keepFiringFor: 360m
    missing_series_evals_to_resolve: 360
- name: whoasks-monitor
  folder: whoasks
  interval: 1m
  rules:
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          (sum by (job, console) (increase(whoasks_requests_total[6h])) >= 500
          or sum by (job, console) (increase(whoasks_sampled_total[6h])) >= 20)
          unless sum by (job, console) (increase(whoasks_probes_total[6h])) > 0
          unless sum by (job, console) (increase(whoasks_skipped_total{reason=~"paced|dry_run|budget|paused|store_down"}[6h])) > 0
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 15m
    noDataState: OK
    title: WhoasksMonitorBlind
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks has had traffic but no probe for 6 hours'
      description: No new gap can be found. The skip reasons on the operations dashboard say why.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksmonitorblind'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksMonitorBlind
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          100 * (sum by (job, console, axis) (increase(whoasks_axis_requests_total{result!~"swap|insert"}[6h])) / sum by (job, console, axis) (increase(whoasks_axis_requests_total[6h])) > 0.9
          and sum by (job, console, axis) (increase(whoasks_axis_requests_total[6h])) >= 20)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 15m
    noDataState: OK
    title: WhoasksAxisUnmeasured
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Values.A.Value }}% of requests are skipped on the {{ .Labels.axis }} axis'
      description: For 6 hours almost no request could carry a persona on it, so its findings say little about your traffic. The console's coverage page gives the reasons.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksaxisunmeasured'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksAxisUnmeasured
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          100 * (
          (sum by (job, console) (increase(whoasks_shadows_total{outcome=~"unreadable|failed"}[3h])) / sum by (job, console) (increase(whoasks_shadows_total[3h])) > 0.2
          and sum by (job, console) (increase(whoasks_shadows_total{outcome=~"unreadable|failed"}[3h])) >= 10)
          or
          (sum by (job, console) (increase(whoasks_live_outcomes_total{outcome="unreadable"}[3h])) / sum by (job, console) (increase(whoasks_live_outcomes_total[3h])) > 0.2
          and sum by (job, console) (increase(whoasks_live_outcomes_total{outcome="unreadable"}[3h])) >= 10)
          )
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 15m
    noDataState: OK
    title: WhoasksRepliesUnreadable
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Values.A.Value }}% of shadows or sampled live replies give no outcome'
      description: They failed or were unreadable over the last 3 hours. Gaps take longer to find, and cannot be shown to be within tolerance.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksrepliesunreadable'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksRepliesUnreadable
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: max by (job, console, app, model) (whoasks_shadows_failing) == 1
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 15m
    noDataState: OK
    title: WhoasksShadowsRejected
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}Every shadow for {{ .Labels.model }} fails'
      description: In app {{ .Labels.app }}, live calls work but their shadows do not, so this model is not measured. `whoasks status` and the console give the provider's message and the next step.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksshadowsrejected'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksShadowsRejected
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          min by (job, console) (whoasks_budget_left / whoasks_budget_limit) < 0.01
          or sum by (job, console) (increase(whoasks_skipped_total{reason=~"budget"}[30m])) > 0
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 120m
    noDataState: OK
    title: WhoasksBudgetSpent
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}The day''s probe budget ran out early'
      description: Probes have had no budget for 2 hours, and get none until the next UTC day.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksbudgetspent'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksBudgetSpent
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: max by (job, console) (whoasks_paused) == 1
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 15m
    noDataState: OK
    title: WhoasksProbingPaused
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}Probing is paused'
      description: An operator paused it, or the provider blocked the account. `whoasks status` says which. Nothing is measured until `whoasks resume`.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksprobingpaused'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksProbingPaused
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: count by (job, console) (whoasks_store_up == 0)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksStoreDown
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks cannot reach its store'
      description: 'Replicas affected: {{ printf "%.0f" .Values.A.Value }}. They still relay live calls, but start no probes and show the last figures that they read.'
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksstoredown'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksStoreDown
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: max by (job, console) (time() - whoasks_snapshot_timestamp_seconds) > 300
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksFindingsStale
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A replica''s figures have stopped refreshing'
      description: Its gaps are over 5 minutes old, so gap alerts may neither fire nor resolve.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksfindingsstale'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksFindingsStale
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: max by (job, console) (round(increase(whoasks_monitor_restarts_total[1h]))) >= 2
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksMonitorRestarting
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A replica''s monitor process keeps dying'
      description: It was restarted {{ printf "%.0f" .Values.A.Value }} times in the last hour. Live calls are not affected, but that replica measures nothing while it is down. Its log gives each cause.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksmonitorrestarting'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksMonitorRestarting
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: count by (job, console) (whoasks_policy_reload_ok == 0)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksPolicyReloadFailed
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}whoasks rejected the new policy'
      description: 'Replicas affected: {{ printf "%.0f" .Values.A.Value }}. They keep the old policy, but would not start again with this file. `whoasks check` names the mistake.'
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoaskspolicyreloadfailed'
    labels:
      severity: ticket
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksPolicyReloadFailed
- name: whoasks-proxy
  folder: whoasks
  interval: 1m
  rules:
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          max by (job, console) (up{job=~"whoasks.*", job!="whoasks-demo"}) == 0
          or absent(up{job=~"whoasks.*", job!="whoasks-demo"})
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 2m
    noDataState: OK
    title: WhoasksProxyDown
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}No whoasks replica answers'
      description: Apps that use the proxy probably cannot reach their model. Restart it, or point them back at the upstream. While it is down, the runbook is at docs/alerts.md.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxydown'
    labels:
      severity: page
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksProxyDown
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          100 * (sum by (job, console) (increase(whoasks_relay_errors_total[5m])) / sum by (job, console) (increase(whoasks_requests_total[5m])) > 0.05
          and sum by (job, console) (increase(whoasks_relay_errors_total[5m])) >= 5)
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 5m
    noDataState: OK
    title: WhoasksProxyErrors
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}{{ printf "%.0f" .Values.A.Value }}% of live calls fail in the relay'
      description: The upstream was unreachable, timed out or broke off, or the relay itself failed. Error replies that the upstream sent do not count.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxyerrors'
    labels:
      severity: page
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksProxyErrors
  - condition: FIRING
    data:
    - datasourceUid: whoasks-prometheus
      model:
        expr: |-
          1000 * max by (job, console) (
            histogram_quantile(0.99, rate(whoasks_loop_lag_seconds_bucket[5m]))
          ) > 250
        refId: A
        instant: true
        range: false
      refId: A
      relativeTimeRange:
        from: 600
        to: 0
    - datasourceUid: __expr__
      model:
        expression: is_number($A)
        refId: FIRING
        type: math
      refId: FIRING
    execErrState: Error
    for: 10m
    noDataState: OK
    title: WhoasksProxyLatency
    annotations:
      summary: '{{ if eq (or .Labels.job "") "whoasks-demo" }}Simulated: {{ end }}A whoasks replica delays live calls by up to {{ printf "%.0f" .Values.A.Value }} ms'
      description: This is the 99th percentile of its event loop's lag, without the upstream's time. The replica is short of CPU.
      runbook_url: '{{ or .Labels.console "http://localhost:9464" }}/runbook#whoasksproxylatency'
    labels:
      severity: page
    notification_settings:
      receiver: whoasks-alertmanager
      group_by:
      - alertname
      - grafana_folder
      group_interval: 30s
      group_wait: 10s
      repeat_interval: 1m
    uid: WhoasksProxyLatency
