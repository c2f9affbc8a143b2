# Not a generated ConfigMap: its name would change with each edit, and restart every replica.
apiVersion: v1
kind: ConfigMap
metadata:
  name: whoasks-policy
data:
  policy.yaml: |
    # policies/default.yaml describes every key.
    version: 1
    sampling:
      rate: 0.02
    budget:
      calls_per_day: 5000
