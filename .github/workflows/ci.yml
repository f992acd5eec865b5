name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        node: [20, 26]
    # Debian, whose packages .ci/run installs.
    container: node:${{ matrix.node }}-bookworm
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run
        env:
          # The reference sets are other projects' data, kept outside this repository. The tests that
          # read them do not run here, and the log names each. Any other skip fails.
          MAY_SKIP: "^the reference set .* is not beside this checkout$"

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - name: The image alone plays a match, and is backed up while it runs
        run: |
          docker build --tag fairgammon .
          docker run --detach --name site fairgammon
          timeout 120 sh -c 'until docker inspect --format "{{.State.Health.Status}}" site | grep -qx healthy; do sleep 1; done'
          docker exec site fairgammon demo --url http://127.0.0.1:3000 --length 1 --out /tmp/evidence
          docker exec site fairgammon verify /tmp/evidence
          docker exec site fairgammon backup /data/backups/site.gz
      - name: Compose serves two nodes through Caddy, and has room for backups
        run: |
          printf 'DOMAIN=localhost\nPOSTGRES_PASSWORD=%s\nADMIN_TOKENS=admin:%s\n' "$(openssl rand -hex 24)" "$(openssl rand -hex 24)" > .env
          docker compose up --detach --build --wait
          curl --fail --insecure --retry 10 --retry-all-errors https://localhost/readyz
          docker compose exec -T server fairgammon backup /data/backups/site.gz
