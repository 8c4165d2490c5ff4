# From the root of the repository: docker compose -f docker/compose.yaml up
name: kopi

services:
  kopi:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    # With no token, this address is all that keeps other machines out. Set one before changing it.
    ports:
      - "127.0.0.1:${KOPI_PORT:-8080}:8080"
    environment:
      KOPI_NO_AUTH: "1"
      KOPI_TOKEN: ${KOPI_TOKEN:-}
      KOPI_READ_TOKEN: ${KOPI_READ_TOKEN:-}
      KOPI_ALLOW_HOST: ${KOPI_ALLOW_HOST:-}
      KOPI_WEBHOOK: ${KOPI_WEBHOOK:-}
      KOPI_WEBHOOK_SECRET: ${KOPI_WEBHOOK_SECRET:-}
      KOPI_TSA: ${KOPI_TSA:-}
      KOPI_TSA_CA: ${KOPI_TSA_CA:-}
    volumes:
      - data:/data
    restart: unless-stopped
    # Longer than the 300 s that kopi gives the requests in hand.
    stop_grace_period: 320s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
