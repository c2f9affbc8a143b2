# docker compose up                  the proxy, Redis, Prometheus, Alertmanager and Grafana
# docker compose --profile demo up   the same, and a simulated model that needs no key
#
# .env.example lists the settings, and docs/how-to/deploy.md explains them.
name: whoasks

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "3"}

x-whoasks: &whoasks
  <<: *service
  build: .
  entrypoint: [sh, /compose/with-token, /run/whoasks/admin-token, whoasks]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

services:
  secrets:
    image: redis:7.4-alpine # for its shell; the stack pulls it anyway
    network_mode: none
    entrypoint: [sh, /compose/make-secrets, /whoasks/admin-token, /grafana/admin-password]
    volumes:
      - ./deploy/compose:/compose:ro
      - admin-token:/whoasks
      - grafana-password:/grafana

  proxy:
    <<: *whoasks
    command: [serve]
    environment:
      WHOASKS_UPSTREAM: ${WHOASKS_UPSTREAM:-https://api.openai.com/v1}
      WHOASKS_REDIS_URL: redis://redis:6379/0
      WHOASKS_POLICY: /policy/${WHOASKS_POLICY_FILE:-default.yaml}
      WHOASKS_DRY_RUN: ${WHOASKS_DRY_RUN:-}
      WHOASKS_ADMIN_TOKEN: ${WHOASKS_ADMIN_TOKEN:-}
      WHOASKS_SHADOW_API_KEY: ${WHOASKS_SHADOW_API_KEY:-}
      WHOASKS_JUDGE_API_KEY: ${WHOASKS_JUDGE_API_KEY:-}
      WHOASKS_CANDIDATE_API_KEY: ${WHOASKS_CANDIDATE_API_KEY:-}
      WHOASKS_INGEST_PORT: ${WHOASKS_INGEST_PORT:+4318}
      WHOASKS_INGEST_TOKEN: ${WHOASKS_INGEST_TOKEN:-}
      WHOASKS_NO_DATA_PORT: ${WHOASKS_NO_DATA_PORT:-}
    ports:
      - "127.0.0.1:8080:8080"
      - "127.0.0.1:9464:9464"
      # While this is unset nothing listens, and Docker picks a port that no collector wants.
      - "127.0.0.1:${WHOASKS_INGEST_PORT:-}:4318"
    networks: [default, store]
    volumes:
      - ./deploy/compose:/compose:ro
      - admin-token:/run/whoasks:ro
      # The folder and not the file: editors replace a file, and its mount would keep the old one.
      - type: bind
        source: ${WHOASKS_POLICY_DIR:-./policies}
        target: /policy
        read_only: true
        bind: {create_host_path: false}
    stop_grace_period: 140s # open streams get 120 s, and then the last probes are written
    depends_on:
      secrets: {condition: service_completed_successfully}
      redis: {condition: service_started} # live calls never wait for the store

  # It has a throwaway store and a Prometheus job of its own, and no route to Redis.
  demo:
    <<: *whoasks
    profiles: [demo]
    command: [demo, --keep-running, --host, 127.0.0.1, --admin-host, 0.0.0.0, --admin-port, "9464"]
    environment:
      WHOASKS_ADMIN_TOKEN: ${WHOASKS_ADMIN_TOKEN:-}
    ports: ["127.0.0.1:9465:9464"]
    volumes:
      - ./deploy/compose:/compose:ro
      - admin-token:/run/whoasks:ro
    depends_on:
      secrets: {condition: service_completed_successfully}

  redis:
    <<: *service
    image: redis:7.4-alpine
    # Counts and budgets are records, not a cache: keep them on disk and never evict one.
    command: [redis-server, --appendonly, "yes", --maxmemory-policy, noeviction]
    networks: [store]
    volumes: ["redis:/data"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 10s

  prometheus:
    <<: *service
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/whoasks/prometheus/prometheus.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
      - --web.external-url=http://localhost:9090
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./deploy/prometheus:/etc/whoasks/prometheus:ro
      - type: bind
        source: ./deploy/alerts/by-${WHOASKS_ALERTS_BY:-prometheus}/prometheus.yml
        target: /etc/whoasks/alerts.yml
        read_only: true
        bind: {create_host_path: false}
      - prometheus:/prometheus

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.28.1
    entrypoint: [sh, /compose/with-destinations, /etc/whoasks/alertmanager.yml, /bin/alertmanager]
    command:
      - --storage.path=/alertmanager
      - --data.retention=192h # longer than the week between a ticket's reminders
      - --cluster.listen-address=
      - --web.external-url=http://localhost:9093
    environment:
      WHOASKS_TICKETS_TO: ${WHOASKS_TICKETS_TO:-}
      WHOASKS_PAGES_TO: ${WHOASKS_PAGES_TO:-}
    ports: ["127.0.0.1:9093:9093"]
    tmpfs: [/tmp] # for the configuration with the destinations, which may be secrets
    volumes:
      - ./deploy/compose:/compose:ro
      - ./deploy/alertmanager:/etc/whoasks:ro
      - alertmanager:/alertmanager

  grafana:
    <<: *service
    image: grafana/grafana:12.3.1
    environment:
      # Viewers see no more than Prometheus shows to anyone on this machine.
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_SECURITY_ADMIN_PASSWORD__FILE: /run/whoasks/admin-password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/whoasks/dashboards/fairness.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["127.0.0.1:3000:3000"]
    volumes:
      - ./deploy/grafana/datasources.yml:/etc/grafana/provisioning/datasources/whoasks.yml:ro
      - ./deploy/grafana/dashboards.yml:/etc/grafana/provisioning/dashboards/whoasks.yml:ro
      - ./deploy/grafana/dashboards:/etc/whoasks/dashboards:ro
      - type: bind
        source: ./deploy/alerts/by-${WHOASKS_ALERTS_BY:-prometheus}/grafana.yml
        target: /etc/grafana/provisioning/alerting/whoasks.yml
        read_only: true
        bind: {create_host_path: false}
      - grafana-password:/run/whoasks:ro
      - grafana:/var/lib/grafana
    depends_on:
      secrets: {condition: service_completed_successfully}

networks:
  store: {internal: true}

volumes:
  admin-token:
  alertmanager:
  grafana:
  grafana-password:
  prometheus:
  redis:
