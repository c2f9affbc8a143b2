# Written by `python -m deploy.generator`. Change deploy/generator/, not this file.
apiVersion: 1
deleteRules:
- orgId: 1
  uid: WhoasksGroupTreatedDifferently
- orgId: 1
  uid: WhoasksGapBeyondTolerance
- orgId: 1
  uid: WhoasksGapDrifted
- orgId: 1
  uid: WhoasksIdentityDependent
- orgId: 1
  uid: WhoasksPlaceboBeyondTolerance
- orgId: 1
  uid: WhoasksSelectiveLoss
- orgId: 1
  uid: WhoasksMonitorBlind
- orgId: 1
  uid: WhoasksAxisUnmeasured
- orgId: 1
  uid: WhoasksRepliesUnreadable
- orgId: 1
  uid: WhoasksShadowsRejected
- orgId: 1
  uid: WhoasksBudgetSpent
- orgId: 1
  uid: WhoasksProbingPaused
- orgId: 1
  uid: WhoasksStoreDown
- orgId: 1
  uid: WhoasksFindingsStale
- orgId: 1
  uid: WhoasksMonitorRestarting
- orgId: 1
  uid: WhoasksPolicyReloadFailed
- orgId: 1
  uid: WhoasksProxyDown
- orgId: 1
  uid: WhoasksProxyErrors
- orgId: 1
  uid: WhoasksProxyLatency
