apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  name: whoasks
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: proxy
  podMetricsEndpoints:
    - port: admin
      interval: 15s
      relabelings:
        # The rules treat one job as one deployment, and its name must start with whoasks.
        - {action: replace, targetLabel: job, replacement: whoasks}
        # Where people open the console, with no slash at the end. Every link is built from it.
        - {action: replace, targetLabel: console, replacement: "http://localhost:9464"}
