import { commitmentTo, makeDraw } from '../../../../src/game/tournament/draw.js';
import { pack } from '../../../integration/tournaments/support.js';
import { withOtherLoser } from '../site/forger.js';
import { bytesOf } from '../site/site.js';
import { copyOf } from './download.js';

const jsonFiles = ({ files }) => files.filter(({ content }) => !Buffer.isBuffer(content));

function anyPath(chance, download) {
  const folder = chance.of([
    '',
    'matches/',
    `matches/${chance.hex().slice(0, 32)}/`,
    ...download.results.map(({ match }) => `matches/${match}/`),
  ]);
  return (
    folder +
    chance.of([
      'record.json',
      'tournament.json',
      'true.json',
      '.true.json',
      'notes.txt',
      'game-9.zip',
      'old/record.json',
      'RECORD.JSON',
    ])
  );
}

function swapDraw(chance, download) {
  const [[created], [drawn], checkIns] = ['created', 'drawn', 'checked-in'].map((type) => download.all(type));
  for (let tries = 0; tries < 500; tries++) {
    drawn.secret = chance.hex();
    for (const event of checkIns) event.randomness = chance.hex();
    if (`${makeDraw(drawn.secret, checkIns, drawn.seeds).order}` === `${drawn.order}`) break;
  }
  created.commitment = commitmentTo(drawn.secret);
}

/** Each changes a download, and signs what needs signing with the keys of whoever holds it. */
export const LIES = {
  'bends a field of the record'(chance, download) {
    chance.bend(chance.of(download.events));
    download.sign();
  },

  'drops, repeats or moves an event'(chance, download) {
    const { events } = download;
    const taken = events.splice(1 + chance.below(events.length - 1), 1);
    for (let copies = chance.below(3); copies > 0; copies--)
      events.splice(1 + chance.below(events.length), 0, ...taken);
    download.sign();
  },

  'rewrites a name or a reason'(chance, download) {
    const event = chance.of(download.events.filter((one) => one.reason ?? one.organiser));
    Object.assign(event, event.reason ? { reason: 'cheating' } : { organiser: { number: 9, name: 'Oleg' } });
    download.sign();
  },

  async 'swaps the draw for one with the same order'(chance, download) {
    swapDraw(chance, download);
    download.mend();
    if (chance.is(0.3)) await download.restage();
  },

  async 'passes it off as version 1'(chance, download) {
    swapDraw(chance, download);
    for (const field of ['seed', 'version']) delete download.all('drawn')[0][field];
    download.mend();
    if (chance.is(0.5)) await download.restage();
  },

  async 'changes the seeds'(chance, download) {
    const [[named], [drawn]] = [download.all('seeded'), download.all('drawn')];
    // The first places of the draw as it is, so that every pairing still follows.
    drawn.seeds = drawn.order.slice(0, (drawn.seeds?.length ?? 0) + 1);
    if (named && chance.is(0.7)) named.order = drawn.seeds;
    download.mend();
    if (chance.is(0.3)) await download.restage();
  },

  'lets a played match lapse'(chance, download) {
    const [decided, { events }] = [download.results.at(-1), download];
    const { fixture, white, black } = download.callOf(decided);
    if (chance.is(0.7)) download.dropMatch(decided);
    Object.assign(decided, { match: null, how: 'no-show', winner: null });
    const lapsed = { type: 'lapsed', fixture, winner: chance.of([white, black, null]), at: events.at(-1).at };
    events.splice(-1, 0, lapsed);
    download.mend();
  },

  'changes how or when a match lapsed'(chance, download) {
    const lapsed = chance.of(download.all('lapsed'));
    if (lapsed && chance.is(0.5)) lapsed.at -= 86_400_000 * chance.of([2, 3]);
    else if (lapsed) lapsed.winner = chance.of([null, 1, 2, 3, 4, 5]);
    download.mend();
  },

  'promotes another player'(chance, download) {
    const row = chance.of(download.events.at(-1).standings);
    row.moves = row.moves ? undefined : 'up';
    download.sign();
  },

  async 'gives a match to its loser'(chance, download) {
    const decided = chance.is(0.7) ? download.results.at(-1) : chance.of(download.results);
    const events = withOtherLoser(download.recordOf(decided).content.events);
    const how = chance.of(['restage', 'seal', undefined]);
    if (how) await download.putMatch(decided, await download.forger[how](events));
    download.giveToLoser(decided);
    download.mend();
  },

  async 'shows a false record, with the true one beside it'(chance, download) {
    const decided = download.results.at(-1);
    const record = download.recordOf(decided).content;
    const format = chance.of(['fairgammon-match-2', 'other', undefined]);
    await download.putMatch(decided, { ...download.forger.seal(withOtherLoser(record.events)), format });
    download.files.push({ path: `matches/${decided.match}/true.json`, content: record });
    if (chance.is(0.3)) return;
    download.giveToLoser(decided);
    download.mend();
  },

  'calls a played match a walkover'(chance, download) {
    const decided = download.results.at(-1);
    if (chance.is(0.7)) download.dropMatch(decided);
    download.giveToLoser(decided);
    Object.assign(decided, { match: null, how: 'walkover' });
    download.mend();
  },

  'adds an act of the organiser'(_chance, download) {
    const [decided, finished] = [{ ...download.results.at(-1) }, download.events.at(-1)];
    download.giveToLoser(decided);
    const { fixture, winner, at } = decided;
    download.events.push({ type: 'overruled', fixture, winner, at, reason: 'made up' }, { ...finished });
    download.mend();
  },

  async 'bends a field of a match'(chance, download) {
    const decided = chance.of(download.results);
    const { events } = download.recordOf(decided).content;
    chance.bend(chance.of([events.at(-1), chance.of(events.slice(1))]));
    await download.putMatch(decided, await download.forger[chance.of(['restage', 'seal'])](events));
  },

  'bends a field of any file': (chance, download) => chance.bend(chance.of(jsonFiles(download)).content),

  'removes a file': (chance, { files }) => files.splice(1 + chance.below(files.length - 1), 1),

  'renames a file'(chance, download) {
    chance.of(download.files.slice(1)).path = anyPath(chance, download);
  },

  'swaps two files'(chance, { files }) {
    const [one, other] = [chance.of(files), chance.of(files)];
    [one.content, other.content] = [other.content, one.content];
  },

  'adds a changed copy of a file'(chance, download) {
    const { path, content } = chance.of(jsonFiles(download).filter((file) => file.content.events));
    const copy = copyOf(content);
    if (copy.heads && chance.is(0.5)) Object.assign(copy, download.forger.seal(withOtherLoser(copy.events)));
    else chance.bend(copy.events);
    download.files.splice(chance.below(download.files.length + 1), 0, {
      path: chance.is(0.3) ? path : anyPath(chance, download),
      content: copy,
    });
  },

  /** The true ones, which no receipt of its own making could better. */
  async 'packs receipts'(chance, download, evening) {
    const isHidden = chance.is(0.3);
    for (const [receipt] of evening.receipts) {
      const folder = `matches/${receipt.match}/`;
      const archive = download.at(`${folder}game-1.zip`);
      if (archive && isHidden)
        archive.content = await pack({
          'game-1.zip': bytesOf(archive.content),
          'receipt.json': bytesOf(receipt),
        });
      else download.files.push({ path: `${folder}receipt.json`, content: copyOf(receipt) });
    }
  },
};

const asText = (content) => JSON.stringify(content, null, 2);

/** What becomes of a copy in careful hands. The verdict must stay. */
export const HABITS = {
  'saves a file from an editor'(chance, download, receipts) {
    const file = chance.of(jsonFiles({ files: [...download.files, ...receipts] }));
    file.content = Buffer.from(`\ufeff${asText(file.content).replaceAll('\n', '\r\n')}\r\n`);
  },

  'opens the folder in a file manager'(chance, { files }) {
    const path = chance
      .of(files)
      .path.replace(/[^/]*$/, chance.of(['.DS_Store', '._record.json', 'Thumbs.db']));
    if (!files.some((file) => file.path === path)) files.push({ path, content: Buffer.from([0, 5, 22, 7]) });
  },

  'keeps a second copy of a record'(chance, { files }) {
    const { path, content } = chance.of(files.filter((file) => /(record|tournament)\.json$/.test(file.path)));
    files.push({ path: path.replace('.json', ` (${files.length}).json`), content: copyOf(content) });
  },

  'also puts a receipt into the download'(chance, { files }, receipts) {
    files.push({ path: `mine-${files.length}.json`, content: copyOf(chance.of(receipts).content) });
  },
};

/** What a bad disk or a broken transfer does. There may be no verdict, but it is never `failed`. */
export const ACCIDENTS = {
  'loses the end of a file'(chance, download, receipts) {
    const file = chance.of([...download.files, ...receipts]);
    const bytes = bytesOf(file.content);
    file.content = bytes.subarray(0, chance.of([0, chance.below(bytes.length)]));
  },

  'gets a damaged ZIP'(chance, download) {
    const [isCut, share] = [chance.is(0.3), chance.next()];
    download.inTransit = (zip) => {
      const at = Math.floor(share * zip.length);
      return isCut ? zip.subarray(0, at) : zip.fill(zip[at] ^ 16, at, at + 1);
    };
  },
};

/** What a user does who wants the site to look guilty: all that a site can, with keys of their own, and more. */
export const EDITS = {
  ...Object.fromEntries(
    Object.entries(LIES).map(([kind, lie]) => [
      kind,
      (chance, download, _receipts, evening) => lie(chance, download, evening),
    ]),
  ),

  'bends a field of a receipt': (chance, _download, receipts) => chance.bend(chance.of(receipts).content),

  async 'makes up a receipt'(chance, { forger }, receipts) {
    const { content } = chance.of(receipts);
    const [created, ...rest] = withOtherLoser(content.events);
    const id = chance.is(0.5) ? content.match : chance.hex().slice(0, 32);
    const { events, heads } = await forger.restage([
      { ...created, terms: { ...created.terms, id } },
      ...rest,
    ]);
    Object.assign(content, {
      match: id,
      events,
      heads: chance.of([heads, [], [...content.heads, ...heads]]),
      commands: undefined,
    });
  },
};
