// What a player can do to their own files. They have their seat's key, keys of their own making, and other matches.
import { seatActOf } from '../../../src/game/match/index.js';
import { CHAIN_START, linkTo } from '../../../src/game/record/chain.js';
import { lockedFileName, lockSequence } from '../../../src/game/record/locked-file.js';
import { RECORD_FORMAT } from '../../../src/game/record/match-record.js';
import { SEATS } from '../../../src/game/rules/index.js';
import { lockFiles } from '../../../src/server/play/files/archive.js';
import { keyPair, signAct, signHead } from '../../support/match-files.js';
import { mutate, pick } from '../../support/mutations.js';
import { seededSequence } from '../../support/simulation.js';

const OWN_KEY = keyPair('a key of the player');
const OWN_FILE_KEY = '0'.repeat(32);

const placeIn = (random, list) => Math.floor(random() * list.length);
const unsigned = ({ signature: _, ...event }) => event;

/** Hashes the events afresh, and leaves all else in them as it is. */
function rechain(events) {
  let previous = CHAIN_START;
  return events.map(({ hash: _hash, ...event }, index) => {
    const { hash, json } = linkTo(previous, { ...event, seq: index + 1 });
    previous = hash;
    return JSON.parse(json);
  });
}

function ownHeads({ match, events, heads }) {
  const seqs = new Set([...heads.map(({ seq }) => seq), events.length]);
  const named = events.map((event) => ({ terms: { id: match }, ...event }));
  return [...seqs]
    .filter((seq) => named[seq - 1]?.hash && named[0].terms?.id)
    .map((seq) => signHead(named, seq, OWN_KEY));
}

/** Each gives the events to put in a receipt. */
const OF_EVENTS = {
  'changes an event'({ random }, events) {
    const place = placeIn(random, events);
    return events.with(place, { ...mutate(random, events[place], events), hash: events[place].hash });
  },
  'strips a signature'({ random }, events) {
    const act = pick(
      random,
      events.filter(({ signature }) => signature),
    );
    return events.map((event) => (event === act ? unsigned(event) : event));
  },
  'signs another act'({ random, seat, seatKey, terms }, events) {
    const place = 1 + placeIn(random, events.slice(1));
    const act = seatActOf({ type: pick(random, ['match-resigned', 'doubled', 'took']), seat }, terms.dice);
    const signed = signAct(terms.id, act, events[place - 1], pick(random, [seatKey, OWN_KEY]));
    return rechain([...events.slice(0, place), { ...act, ...signed, at: events[place - 1].at }]);
  },
  'changes an opening or a key'({ random }, events) {
    const secret = pick(
      random,
      events.filter(({ next, fileKey }) => next ?? fileKey),
    );
    const change = secret?.next
      ? { throws: '6:6', next: pick(random, [secret.next, OWN_KEY.key]) }
      : { fileKey: OWN_FILE_KEY };
    return events.map((event) => (event === secret ? { ...event, ...change } : event));
  },
  'cuts events out': ({ random }, events) =>
    events.toSpliced(1 + placeIn(random, events), pick(random, [1, 3, 999])),
  'repeats an event'({ random }, events) {
    const event = pick(random, events.slice(pick(random, [0, -3])));
    const place = pick(random, [events.indexOf(event) + 1, events.length]);
    return events.toSpliced(place, 0, pick(random, [event, unsigned(event)]));
  },
  'adds events of another match': ({ random, other }, events) => [
    ...events.slice(0, 1 + placeIn(random, events)),
    ...other.events.slice(placeIn(random, other.events)),
  ],
};

/** Each gives the fields to replace in a receipt. */
const OF_RECEIPT = {
  ...Object.fromEntries(
    Object.entries(OF_EVENTS).map(([name, edit]) => [
      name,
      (means, { events }) => ({ events: edit(means, events) }),
    ]),
  ),
  'changes a head': ({ random }, { heads }) => ({
    heads: heads.map((head) => (random() < 0.3 ? mutate(random, head, heads) : head)),
  }),
  'drops heads': ({ random }, { heads }) => ({ heads: heads.slice(0, placeIn(random, heads)) }),
  'adds heads of another match': ({ other }, { heads }) => ({ heads: [...heads, ...other.heads] }),
  'claims another match': ({ other }) => ({ match: other.match }),
  'claims the other seat': ({ random }) => ({ seat: pick(random, ['white', 'black', null]) }),
  'disowns their key': ({ random }, { commands }) => ({
    keys: pick(random, [[], [OWN_KEY.key], undefined]),
    ...(random() < 0.5 && { games: [], commands: commands?.slice(0, -1) }),
  }),
  'disowns commands': ({ random }, { commands = [] }) => ({
    commands: commands.flatMap((command) =>
      pick(random, [command, command, [], { ...command, refused: true }, { ...command, denied: 'for-good' }]),
    ),
  }),
  'changes their dice'({ random, other }, { games }) {
    const changes = [
      { sequence: seededSequence(random()) },
      { secret: OWN_KEY.key },
      { salt: OWN_KEY.key },
      { game: 2 },
      ...other.games,
    ];
    return { games: games.map((page) => ({ ...page, ...pick(random, changes) })) };
  },
  'makes up terms and times': ({ random }, { events }) => ({
    agreed: { length: 25 },
    leaps: [{ seq: 1 + placeIn(random, events), ms: 600_000 }],
    opponentKey: OWN_KEY.key.slice(0, 32),
  }),
  'makes up an alarm'(means, receipt) {
    const { random, other, genuine } = means;
    const events = pick(random, [rechain, (same) => same])(
      pick(random, Object.values(OF_EVENTS))(means, genuine.events),
    );
    const seq = 1 + placeIn(random, events);
    const heads = pick(random, [[], genuine.heads, other.heads, ownHeads({ ...receipt, events })]);
    const told = pick(random, [events.slice(seq - 1), events.slice(seq - 1), other.events, []]);
    return { alarm: { seq, about: 'move', message: 'No.', expected: '', actual: '', events: told, heads } };
  },
};

/** What may follow the edits, to hide them. */
const COVERS = {
  nothing: () => ({}),
  'chains it again': ({ events }) => ({ events: rechain(events) }),
  'chains it again, and signs it'(receipt) {
    const events = rechain(receipt.events);
    return { events, heads: ownHeads({ ...receipt, events }) };
  },
  'chains it again, and signs it beside the server'(receipt) {
    const events = rechain(receipt.events);
    return { events, heads: [...receipt.heads, ...ownHeads({ ...receipt, events })] };
  },
};

function editText(random, text) {
  const lines = text.split('\n');
  const place = placeIn(random, lines);
  const otherDigit = lines[place].replace(/[1-6]/, (digit) => `${(digit % 6) + 1}`);
  return lines
    .toSpliced(place, 1, ...pick(random, [[], [otherDigit], [lines[place], lines[place]]]))
    .join('\n');
}

/** Each gives files to send beside the edited receipt. */
const ADDITIONS = {
  nothing: () => ({}),
  'the true receipt': ({ genuine }) => ({ 'true.json': genuine }),
  'a record of their making': ({ random }, receipt) => ({
    'mine.json': {
      ...RECORD_FORMAT,
      events: receipt.events,
      heads: pick(random, [receipt.heads, ownHeads(receipt)]),
    },
  }),
  'an edited log': ({ random, log }) => ({ 'match.log': editText(random, log) }),
  'a changed archive'({ random, genuine, other }) {
    const { name } = genuine.games[0].archive ?? { name: 'archive.zip' };
    const bytes = Buffer.from(
      pick(random, [genuine, other]).games[0].archive?.base64 ?? 'UEsDBA==',
      'base64',
    );
    return { [name]: pick(random, [bytes, bytes.with(placeIn(random, bytes), 0), bytes.subarray(0, 100)]) };
  },
  async 'an archive of other locked files, under the true password'({ random, genuine }) {
    const { name } = genuine.games[0].archive ?? { name: 'archive.zip' };
    const files = {};
    for (const seat of SEATS) {
      const { fileKey = OWN_FILE_KEY } =
        genuine.events.find((event) => event.fileKey && event.seat === seat) ?? {};
      files[lockedFileName(seat)] = await lockSequence(seat, seededSequence(random()), fileKey);
    }
    return { [name]: await lockFiles(files, genuine.events.at(-1).password) };
  },
};

/** Gives the files, and what was done to them. */
export async function editFiles(means) {
  const { random, genuine } = means;
  const choose = (table) => pick(random, Object.keys(table));
  const edits = Array.from({ length: pick(random, [1, 1, 2, 3]) }, () => choose(OF_RECEIPT));
  const [cover, addition] = [choose(COVERS), pick(random, ['nothing', choose(ADDITIONS)])];
  const receipt = { ...genuine };
  for (const name of edits) Object.assign(receipt, OF_RECEIPT[name](means, receipt));
  Object.assign(receipt, COVERS[cover](receipt));
  return {
    files: { 'receipt.json': receipt, ...(await ADDITIONS[addition](means, receipt)) },
    deeds: { edits, cover, addition },
  };
}
