# Needs DOMAIN, POSTGRES_PASSWORD and ADMIN_TOKENS in .env: see docs/deploy.md.
name: fairgammon

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: fairgammon
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env, in letters and digits}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which the temporary server of a first start does not answer.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=fairgammon]
      interval: 5s
      retries: 20

  server:
    build: .
    restart: unless-stopped
    init: true
    read_only: true
    cap_drop: [ALL]
    stop_grace_period: 20s
    deploy:
      replicas: ${NODES:-2}
    env_file:
      - path: .env
        required: false
    environment:
      # Spelled out, so that a .env made for `npm start` cannot move them.
      HOST: 0.0.0.0
      PORT: 3000
      DATA_DIR: /data
      KEYS_DIR: /data/keys
      BACKUP_DIR: /data/backups
      PAGES_DIR: /data/pages
      DATABASE_URL: postgresql://fairgammon:${POSTGRES_PASSWORD}@database/fairgammon
      ADMIN_TOKENS: ${ADMIN_TOKENS:?set it in .env, as name:token}
      # No port is published, so every peer on a private address is Caddy.
      TRUST_PROXY: uniquelocal
      PUBLIC_URL: https://${DOMAIN}
    volumes:
      # The first node makes the keys, and all share them.
      - keys:/data
      - backups:/data/backups
      - ./pages:/data/pages:ro
    depends_on:
      database:
        condition: service_healthy

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN:?set it in .env, to the host name of the site}
    # Compose names the nodes PROJECT-server-1 and so on, and the Caddyfile needs them as a list.
    command:
      - sh
      - -c
      - |
        export UPSTREAMS="$$(printf '${COMPOSE_PROJECT_NAME}-server-%s:3000 ' $$(seq ${NODES:-2}))"
        exec caddy run --config /etc/caddy/Caddyfile --adapter caddyfile
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      - server

networks:
  default:
    # Without it Docker relays IPv6 clients itself, and Caddy sees them all at one address.
    enable_ipv6: true

volumes:
  database:
  keys:
  backups:
  certificates:
