apiVersion: 1
providers:
  - name: whoasks
    folder: whoasks
    type: file
    options:
      path: /etc/whoasks/dashboards
