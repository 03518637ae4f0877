# PostgreSQL, two replicas and a round-robin proxy. docs/install.md says how to make the two secrets.
name: patchbay

x-replica: &replica
  build: .
  restart: unless-stopped
  # Further settings, such as PATCHBAY_URL, go into .env too.
  env_file: [{ path: .env, required: false }]
  environment:
    DATABASE_URL: postgres://patchbay:${POSTGRES_PASSWORD:?is not set. See docs/install.md}@postgres/patchbay
    PATCHBAY_SECRET: ${PATCHBAY_SECRET:?is not set. See docs/install.md}
    PATCHBAY_TRUSTED_PROXIES: &front-subnet 172.29.173.0/24
  networks: [front, back]
  depends_on:
    postgres: { condition: service_healthy }
  # Uploads are kept in PostgreSQL. They only pass through the image's volume /data.
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: [no-new-privileges:true]
  # Running calls are finished first, and one may take ten minutes.
  stop_grace_period: 11m

services:
  replica-1: *replica
  replica-2: *replica

  postgres:
    image: postgres:18-trixie
    restart: unless-stopped
    environment:
      POSTGRES_USER: patchbay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?is not set. See docs/install.md}
    volumes: [postgres:/var/lib/postgresql]
    networks: [back]
    shm_size: 256m
    healthcheck:
      # Over TCP, because the server that sets up a new volume listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=patchbay]
      interval: 2s
      retries: 30

  proxy:
    image: caddy:2.11-alpine
    restart: unless-stopped
    # On loopback only. Put a TLS proxy in front to reach it from elsewhere.
    ports: [127.0.0.1:3000:8080]
    configs: [{ source: caddy, target: /etc/caddy/Caddyfile }]
    networks: [front]
    depends_on:
      replica-1: { condition: service_healthy }
      replica-2: { condition: service_healthy }

configs:
  caddy:
    content: |
      {
        admin off
        servers {
          # The host, where a TLS proxy would be.
          trusted_proxies static 172.29.173.1
        }
      }
      :8080 {
        reverse_proxy replica-1:3000 replica-2:3000 {
          lb_policy round_robin
          # A POST goes to the other replica only if no connection could be made.
          lb_try_duration 10s
          transport http {
            # Under Patchbay's 75 s, so that the proxy is the one to close an idle connection.
            keepalive 60s
          }
        }
      }

networks:
  front:
    ipam:
      config: [{ subnet: *front-subnet }]
  back:
    internal: true

volumes:
  postgres:
