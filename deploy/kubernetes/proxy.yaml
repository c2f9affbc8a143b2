apiVersion: apps/v1
kind: Deployment
metadata:
  name: whoasks
  labels:
    app.kubernetes.io/name: whoasks
    app.kubernetes.io/component: proxy
spec:
  replicas: 3
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: proxy
  template:
    metadata:
      labels:
        app.kubernetes.io/name: whoasks
        app.kubernetes.io/component: proxy
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
    spec:
      # The Service below would otherwise set WHOASKS_PORT=tcp://..., which whoasks reads as its own.
      enableServiceLinks: false
      automountServiceAccountToken: false
      # The preStop pause, then WHOASKS_DRAIN_TIMEOUT, then time to write the last probes.
      terminationGracePeriodSeconds: 150
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: whoasks
              app.kubernetes.io/component: proxy
      containers:
        - name: whoasks
          image: whoasks
          args: [serve]
          env:
            - name: WHOASKS_UPSTREAM
              value: https://api.openai.com/v1
            - name: WHOASKS_POLICY
              value: /etc/whoasks/policy.yaml
            - name: WHOASKS_DRAIN_TIMEOUT
              value: "120"
            - name: WHOASKS_REDIS_URL
              value: redis://:$(REDIS_PASSWORD)@whoasks-redis:6379/0
          envFrom:
            # WHOASKS_ADMIN_TOKEN and REDIS_PASSWORD, and any other token or WHOASKS_*_API_KEY.
            - secretRef: {name: whoasks}
          ports:
            - {name: data, containerPort: 8080}
            - {name: admin, containerPort: 9464}
          startupProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            httpGet: {path: /readyz, port: admin}
            periodSeconds: 5
            timeoutSeconds: 3
          # Slow to give up, since a restart cuts every open stream.
          livenessProbe:
            httpGet: {path: /healthz, port: admin}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          lifecycle:
            # Calls keep arriving until every node has dropped this pod from the Service.
            preStop:
              exec:
                command: [sleep, "10"]
          resources:
            # No CPU limit: throttling would delay live calls. The relay uses one core at most,
            # and its monitor process one more.
            requests: {cpu: 500m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            # The whole volume: a subPath mount never sees an update.
            - {name: policy, mountPath: /etc/whoasks, readOnly: true}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: policy
          configMap: {name: whoasks-policy}
        - name: tmp
          emptyDir: {sizeLimit: 64Mi}
---
apiVersion: v1
kind: Service
metadata:
  name: whoasks
spec:
  selector:
    app.kubernetes.io/name: whoasks
    app.kubernetes.io/component: proxy
  ports:
    - {name: data, port: 8080, targetPort: data}
---
# Apart from the data port, so that exposing one never exposes the other.
apiVersion: v1
kind: Service
metadata:
  name: whoasks-admin
spec:
  selector:
    app.kubernetes.io/name: whoasks
    app.kubernetes.io/component: proxy
  ports:
    - {name: admin, port: 9464, targetPort: admin}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: whoasks
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: proxy
