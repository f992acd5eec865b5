// A club's own site: it pairs two of its members, frames each one's table, and lists the results.
// A real one would know who is signed in. Here a member is whoever opens their page.
//
//   SERVICE_KEYS=club:a-long-random-key-0123456789 FRAME_ORIGINS=http://localhost:4000 npm start
//   CLUB_KEY=a-long-random-key-0123456789 node examples/club.js http://127.0.0.1:3000
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import escapeHtml from 'escape-html';
import { HostClient } from 'fairgammon/host';

const server = process.argv[2] ?? 'http://127.0.0.1:3000';
const fairgammon = new HostClient({ server, key: process.env.CLUB_KEY });

const MEMBERS = new Map([
  ['ann', { name: 'Ann', lang: 'en' }],
  ['boris', { name: 'Борис', lang: 'ru' }],
  ['carla', { name: 'Carla', lang: 'en' }],
]);
/** Each member's latest link. It holds their seat, so only they may be shown it. */
const links = new Map();
const results = [];
let cursor;

async function readResults() {
  for (;;) {
    const after = cursor;
    const page = await fairgammon.results(after);
    // Another request has read this page meanwhile.
    if (cursor !== after) continue;
    results.push(...page.results);
    cursor = page.next;
    if (page.results.length === 0) return;
  }
}

async function pair(form) {
  const side = (seat) => ({ name: MEMBERS.get(form.get(seat))?.name, ref: form.get(seat) });
  const request = { white: side('white'), black: side('black'), variant: 'backgammon', length: 1 };
  if (request.white.ref === request.black.ref) throw new Error('Choose two members.');
  // A form that is sent twice makes one pairing.
  const { seats } = await fairgammon.pair(request, { idempotencyKey: form.get('once') });
  for (const seat of ['white', 'black']) links.set(request[seat].ref, seats[seat].url);
}

function resultLine({ white, black, winner, reason }) {
  const outcome = winner ? `${{ white, black }[winner].name} wins` : 'no winner';
  return `<li>${escapeHtml(`${white.name} and ${black.name}: ${outcome} (${reason})`)}</li>`;
}

async function homePage() {
  await readResults();
  const options = [...MEMBERS].map(([id, { name }]) => `<option value="${id}">${escapeHtml(name)}</option>`);
  const tables = [...links.keys()].map(
    (id) => `<li><a href="/${id}">${escapeHtml(MEMBERS.get(id).name)}</a></li>`,
  );
  return `<h1>The club</h1>
    <form method="post">
      <label>White <select name="white">${options.join('')}</select></label>
      <label>Black <select name="black">${options.toReversed().join('')}</select></label>
      <input type="hidden" name="once" value="${randomUUID()}"><button>Pair them</button>
    </form>
    <h2>Tables</h2><ul>${tables.join('')}</ul>
    <h2>Results</h2><ol>${results.map(resultLine).join('')}</ol>`;
}

function tablePage(member) {
  const link = new URL(links.get(member));
  link.search = new URLSearchParams({ lang: MEMBERS.get(member).lang, theme: 'dark' });
  return `<p><a href="/">The club</a> <span role="status">Waiting</span></p>
    <iframe title="The table" src="${escapeHtml(link.href)}" allow="clipboard-write; screen-wake-lock"
      style="width: 100%; height: 88vh; border: 0"></iframe>
    <script>
      // Good for the page alone: a player can fake it. What counts comes from the feed.
      addEventListener('message', ({ origin, data }) => {
        if (origin !== ${JSON.stringify(link.origin)}) return;
        const status = document.querySelector('[role=status]');
        if (data.type === 'fairgammon:started') status.textContent = 'Playing';
        if (data.type === 'fairgammon:ended') status.textContent = 'Ended: ' + data.reason;
      });
    </script>`;
}

async function answer(request, response) {
  if (request.method === 'POST') {
    await pair(new URLSearchParams(await text(request)));
    return response.writeHead(303, { location: '/' }).end();
  }
  const member = request.url.slice(1);
  const body = links.has(member) ? tablePage(member) : await homePage();
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
  response.end(
    `<!doctype html><meta name="viewport" content="width=device-width"><title>The club</title>${body}`,
  );
}

const site = createServer((request, response) =>
  answer(request, response).catch(({ message }) =>
    response.writeHead(500, { 'content-type': 'text/plain' }).end(message),
  ),
);
site.listen(process.env.PORT ?? 4000, '127.0.0.1', () =>
  console.log(`http://localhost:${site.address().port}`),
);
