# docs/how-to/deploy.md has the steps: push the image, create the secret, then `kubectl apply -k`.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: whoasks
resources:
  - proxy.yaml
  - policy.yaml
  - redis.yaml
  # With the Prometheus Operator, add: - monitoring
# To take calls from OpenTelemetry or LiteLLM, add:
# components: [ingest]
images:
  - name: whoasks
    newName: registry.example.com/whoasks
    newTag: 0.1.0
