# Opens the ingest port. The secret needs WHOASKS_INGEST_TOKEN and WHOASKS_SHADOW_API_KEY first.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - service.yaml
patches:
  - path: proxy.yaml
