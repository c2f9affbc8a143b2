global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - recordings.yml
  - ../alerts.yml # docker-compose.yml mounts one of deploy/alerts/*/prometheus.yml here

alerting:
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

# One job for each deployment (the replicas on one store), named whoasks or whoasks-SOMETHING.
scrape_configs:
  - job_name: whoasks
    static_configs:
      - targets: ["proxy:9464"]
        labels:
          # Where people open the console, with no slash at the end. Every link is built from it.
          console: http://localhost:9464

  # Down, and raising no alert for it, unless the demo profile is running.
  - job_name: whoasks-demo
    static_configs:
      - targets: ["demo:9464"]
        labels:
          console: http://localhost:9465
