# For the Prometheus Operator. Add the label that your Prometheus selects monitors and rules by.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - pod-monitor.yaml
  - rules.yaml
