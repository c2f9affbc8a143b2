# One Redis. While it is down, live calls go on and probing waits. docs/reference/store.md has other set-ups.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: whoasks-redis
spec:
  serviceName: whoasks-redis
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: store
  template:
    metadata:
      labels:
        app.kubernetes.io/name: whoasks
        app.kubernetes.io/component: store
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: redis
          image: redis:7.4-alpine
          # Counts and budgets are records, not a cache. A full Redis refuses writes, which stops
          # probing; maxmemory leaves room under the limit for rewriting the append-only file.
          args:
            - redis-server
            - --appendonly
            - "yes"
            - --maxmemory
            - 512mb
            - --maxmemory-policy
            - noeviction
            - --requirepass
            - $(REDISCLI_AUTH)
          env:
            - name: REDISCLI_AUTH
              valueFrom:
                secretKeyRef: {name: whoasks, key: REDIS_PASSWORD}
          ports:
            - {name: redis, containerPort: 6379}
          readinessProbe:
            exec:
              command: [redis-cli, -e, ping]
            timeoutSeconds: 3
          livenessProbe:
            tcpSocket: {port: redis}
          resources:
            requests: {cpu: 100m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 4Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: whoasks-redis
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: whoasks
    app.kubernetes.io/component: store
  ports:
    - {name: redis, port: 6379, targetPort: redis}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: whoasks-redis
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: store
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels:
              app.kubernetes.io/name: whoasks
              app.kubernetes.io/component: proxy
      ports:
        - port: redis
