#!/usr/bin/env bash
# Runs a command with TEST_DATABASE_URL naming a throwaway PostgreSQL cluster on loopback.
# TEST_PG_CTL names a script that runs pg_ctl on that cluster, for those who stop or restart it.
set -euo pipefail

if [ $# -eq 0 ]; then
  echo "Usage: $0 COMMAND [ARGUMENT...]" >&2
  exit 2
fi

bin=$(printf '%s\n' /usr/lib/postgresql/*/bin | sort -V | tail -n 1)
[ -x "$bin/initdb" ] || bin=$(pg_config --bindir 2>/dev/null || true)
[ -x "$bin/initdb" ] || bin=$(dirname "$(command -v initdb || echo /missing/initdb)")
if [ ! -x "$bin/initdb" ]; then
  echo "PostgreSQL's initdb was not found. Install it (on Debian: apt-get install postgresql)." >&2
  exit 2
fi

home=$(mktemp -d)
export TEST_PG_CTL="$home/pg_ctl"
cleanup() {
  "$TEST_PG_CTL" stop --mode=immediate >/dev/null 2>&1 || true
  rm -rf "$home"
}
trap cleanup EXIT
trap 'exit 130' INT
trap 'exit 143' TERM

password=$(node -p 'crypto.randomUUID()')
echo "$password" >"$home/password"

# PostgreSQL refuses to run as root.
as_owner=
if [ "$(id -u)" -eq 0 ]; then
  chown -R postgres "$home"
  as_owner='runuser -u postgres --'
fi

cat >"$TEST_PG_CTL" <<SCRIPT
#!/bin/sh
cd "$home" && exec $as_owner "$bin/pg_ctl" --pgdata=data --log=log --silent --wait "\$@"
SCRIPT
chmod +x "$TEST_PG_CTL"

(cd "$home" && $as_owner "$bin/initdb" --pgdata=data --username=postgres --pwfile=password \
  --auth=scram-sha-256 --encoding=UTF8 --locale=C --no-sync >/dev/null)

port=$(node -e 'const s = net.createServer().listen(0, "127.0.0.1", () => {
  process.stdout.write(String(s.address().port));
  s.close();
})')
cat >>"$home/data/postgresql.conf" <<SETTINGS
listen_addresses = '127.0.0.1'
port = $port
unix_socket_directories = ''
SETTINGS
"$TEST_PG_CTL" start || {
  cat "$home/log" >&2
  exit 1
}

export TEST_DATABASE_URL="postgresql://postgres:$password@127.0.0.1:$port/postgres"
"$@"
