apiVersion: apps/v1
kind: Deployment
metadata:
  name: whoasks
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: whoasks
      app.kubernetes.io/component: proxy
  template:
    spec:
      containers:
        - name: whoasks
          env:
            - name: WHOASKS_INGEST_PORT
              value: "4318"
          ports:
            - {name: ingest, containerPort: 4318}
