#!/usr/bin/env bash
# Installs the package outside the checkout and uses it as a stranger would.
# With no argument it checks the tarball of the present build; or give it a git+file:// URL.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
home=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; wait; rm -rf "$home"' EXIT

source=${1:-$home/$(cd "$root" && npm pack --silent --ignore-scripts --pack-destination "$home" | tail -n 1)}
cd "$home"
export FAIRGAMMON_RECEIPTS=$home/receipts
echo '{"private": true, "type": "module"}' >package.json
npm install --silent "$source"
fairgammon=node_modules/.bin/fairgammon
# The first line of the list is this folder itself.
echo "installed: $(du -sm node_modules | cut -f1) MB, $(npm ls --all --parseable | tail -n +2 | wc -l) packages"

echo 'demo plays and verifies'
$fairgammon demo --length 1 --out evidence >/dev/null
$fairgammon verify evidence --json | grep '"verdict":"proved"' >/dev/null

echo 'review reads that match, and the other entry points load'
$fairgammon review evidence/match.log | grep 'The dice gave' >/dev/null
node --input-type=module -e "import 'fairgammon/review'; import 'fairgammon/host'; import 'fairgammon/matchmaking'; import 'fairgammon/tournaments'"

echo 'serve serves the web app and the HTTP reference'
PORT=0 START_SECONDS=0 $fairgammon serve >log &
server=$!
for _ in $(seq 120); do
  url=$(sed -n 's/.*Server listening at \(http[^"]*\).*/\1/p' log)
  [ -z "$url" ] || break
  sleep 0.5
done
script=$(curl -fsS -H 'accept: text/html' "$url/" | grep -o '/assets/[^"]*\.js' | sed -n 1p)
curl -fsS -o /dev/null "$url$script"
curl -fsS -o /dev/null "$url/fairgammon-offline.html"
curl -fsS -o /dev/null "$url/docs/static/swagger-ui.css"

echo "the manual's examples type-check and run"
awk '/^```js/ { file = "example" ++n ".ts"; next } /^```/ { file = "" } file { print > file }' \
  node_modules/fairgammon/docs/library.md
"$root/node_modules/.bin/tsc" --strict --module nodenext --target es2023 \
  --typeRoots "$root/node_modules/@types" --types node example*.ts
diff <(for example in example*.js; do node "$example" "$url"; done) - <<'EXPECTED'
16
{ white: 8, black: 6 }
proved
EXPECTED
echo 'The package works.'
