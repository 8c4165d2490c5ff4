# Two servers on one PostgreSQL database, behind a proxy.
# From the root of the repository: docker compose -f docker/compose.postgres.yaml up
name: kopi-postgres

# The database's port is not published. Set a password of your own before the first start.
x-password: &password ${POSTGRES_PASSWORD:-kopi}

x-confined: &confined
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-server: &server
  <<: *confined
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    KOPI_DB: postgresql://kopi@postgres/kopi
    PGPASSWORD: *password
    KOPI_NO_AUTH: "1"
    KOPI_TOKEN: ${KOPI_TOKEN:-}
    KOPI_READ_TOKEN: ${KOPI_READ_TOKEN:-}
    KOPI_ALLOW_HOST: ${KOPI_ALLOW_HOST:-}
    KOPI_WEBHOOK: ${KOPI_WEBHOOK:-}
    KOPI_WEBHOOK_SECRET: ${KOPI_WEBHOOK_SECRET:-}
    KOPI_TSA: ${KOPI_TSA:-}
    KOPI_TSA_CA: ${KOPI_TSA_CA:-}
  networks: [front, back]
  depends_on:
    postgres:
      condition: service_healthy
  # Longer than the 300 s that kopi gives the requests in hand.
  stop_grace_period: 320s

services:
  postgres:
    image: postgres:15-bookworm
    command: [postgres, -c, shared_buffers=512MB, -c, max_wal_size=4GB]
    environment:
      POSTGRES_USER: kopi
      POSTGRES_PASSWORD: *password
    networks: [back]
    volumes:
      - data:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays closed while the image sets up a new database.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=kopi]
      interval: 2s
      retries: 60
    restart: unless-stopped

  # They keep nothing: the image's /data holds only uploads in transit.
  kopi-1: *server
  kopi-2: *server

  proxy:
    <<: *confined
    image: haproxy:lts
    # With no token, this address is all that keeps other machines out. Set one before changing it.
    ports:
      - "127.0.0.1:${KOPI_PORT:-8080}:8080"
    environment:
      LISTEN: ":8080"
      SERVER_1: kopi-1:8080
      SERVER_2: kopi-2:8080
    networks: [front]
    volumes:
      - ./haproxy.cfg:/usr/local/etc/haproxy/haproxy.cfg:ro
    depends_on:
      kopi-1:
        condition: service_healthy
      kopi-2:
        condition: service_healthy

networks:
  front:
  back:
    internal: true

volumes:
  data:
