# Nothing is sent anywhere until `tickets` and `pages` have a destination. With Compose, set
# WHOASKS_TICKETS_TO in .env. Otherwise write one here, for example:
#
#   - name: tickets
#     webhook_configs:
#       - url: https://tickets.example.com/hooks/whoasks
receivers:
  - name: tickets
  - name: pages
  - name: nobody

route:
  receiver: tickets
  group_by: [alertname, job, app, model, axis]
  group_wait: 1m # time for an alert that would inhibit this one to arrive
  group_interval: 5m
  repeat_interval: 7d
  routes:
    # Simulated data never reaches a person.
    - matchers: ['job="whoasks-demo"']
      receiver: nobody
    # One for each contrast and kind of finding. WhoasksGroupTreatedDifferently speaks for them.
    - matchers: ['severity="info"']
      receiver: nobody
    - matchers: ['severity="page"']
      receiver: pages
      group_wait: 15s
      repeat_interval: 4h

inhibit_rules:
  - source_matchers: ['alertname="WhoasksGroupTreatedDifferently"']
    target_matchers: ['severity="info"']
    equal: [job, app, model, axis]
  # A cause silences its symptoms.
  - source_matchers: ['alertname="WhoasksStoreDown"']
    target_matchers: ['alertname=~"WhoasksFindingsStale|WhoasksMonitorBlind"']
    equal: [job]
  - source_matchers:
      - alertname=~"WhoasksProbingPaused|WhoasksBudgetSpent|WhoasksRepliesUnreadable|WhoasksProxyErrors|WhoasksProxyDown"
    target_matchers: ['alertname="WhoasksMonitorBlind"']
    equal: [job]
