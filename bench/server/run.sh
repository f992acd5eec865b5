#!/usr/bin/env bash
# Installs the peers, and runs the benchmark on a throwaway PostgreSQL unless TEST_DATABASE_URL names one.
set -euo pipefail
cd "$(dirname "$0")/../.."

[ -d bench/node_modules ] || npm ci --prefix bench
node scripts/build-if-stale.js
# 10,000 sockets, at each end.
ulimit -n "$(ulimit -Hn)"

if [ -n "${TEST_DATABASE_URL:-}" ]; then
  exec npx tsx bench/server/main.ts "$@"
fi
exec scripts/with-postgres.sh npx tsx bench/server/main.ts "$@"
