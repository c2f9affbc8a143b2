apiVersion: v1
kind: Service
metadata:
  name: whoasks-ingest
spec:
  # A call's span and its log events come in separate exports, and must reach one replica.
  sessionAffinity: ClientIP
  selector:
    app.kubernetes.io/name: whoasks
    app.kubernetes.io/component: proxy
  ports:
    - {name: ingest, port: 4318, targetPort: ingest}
