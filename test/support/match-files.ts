import { createPrivateKey, sign } from 'node:crypto';
import { ed25519 } from '@noble/curves/ed25519.js';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import { makeJournal } from '../../src/formats/journal.js';
import { makeMatchLog } from '../../src/formats/match-log.js';
import { archiveName, makeShotFile, shotFileName } from '../../src/formats/shot-file.js';
import { storyOf } from '../../src/formats/story.js';
import { fileKeyOf, makeSequence, SEQUENCE_LENGTH, sha256Hex } from '../../src/game/dice/index.js';
import { addressOf, advance, seatActOf } from '../../src/game/match/index.js';
import { CHAIN_START, linkTo } from '../../src/game/record/chain.js';
import { PKCS8_PREFIX } from '../../src/game/record/ed25519.js';
import { headMessage, isMilestone } from '../../src/game/record/head.js';
import { lockSequence } from '../../src/game/record/locked-file.js';
import { RECORD_FORMAT } from '../../src/game/record/match-record.js';
import { RECEIPT_FORMAT } from '../../src/game/record/receipt.js';
import { actMessage } from '../../src/game/record/signing.js';
import { opponentOf } from '../../src/game/rules/index.js';
import { buildArchive, lockFiles } from '../../src/server/play/files/archive.js';
import { InputError, verify } from '../../src/verify/index.js';
import { PASSWORD, randomStrategy, Simulation } from './simulation.js';

/** Files are objects of name to text, bytes or JSON here, so that a test can spread and override them. */

/** Tests sign thousands of heads and acts, and OpenSSL does it far faster than JavaScript. */
const privateKeys = new Map();

function signWith(secret, message) {
  const hex = bytesToHex(secret);
  if (!privateKeys.has(hex)) {
    const key = Buffer.from(PKCS8_PREFIX + hex, 'hex');
    privateKeys.set(hex, createPrivateKey({ key, format: 'der', type: 'pkcs8' }));
  }
  return sign(null, message, privateKeys.get(hex)).toString('hex');
}

const keyPairs = new Map();

export function keyPair(label) {
  if (!keyPairs.has(label)) {
    const secret = hexToBytes(sha256Hex(label));
    keyPairs.set(label, { secret, key: bytesToHex(ed25519.getPublicKey(secret)) });
  }
  return keyPairs.get(label);
}

export const SERVER_KEY = keyPair('server');

export const zipName = (game) => archiveName('nardgammon', 1041 + game);
export const rawName = (game) => shotFileName('nardgammon', { match: 17, game });

/** Numbers and hashes the events afresh. With `signerOf`, each act is signed with the key that it gives, if any. */
export function chain(events, signerOf) {
  let previous = CHAIN_START;
  return events.map(({ hash: _hash, ...event }, seen) => {
    const act = signerOf && seatActOf(event, events[0].terms.dice);
    const signed = act && signAct(events[0].terms.id, act, { seq: seen, hash: previous }, signerOf(event));
    const link = linkTo(previous, { ...event, ...signed, seq: seen + 1 });
    previous = link.hash;
    return JSON.parse(link.json);
  });
}

export function signAct(match, act, seen, signer) {
  if (!signer) return { key: null };
  const signature = signWith(signer.secret, actMessage(match, act, seen));
  return { key: signer.key, seen: seen.seq, signature };
}

export function signHead(events, seq, { secret, key } = SERVER_KEY) {
  const head = { match: events[0].terms.id, seq, hash: events[seq - 1].hash };
  return { ...head, key, signature: signWith(secret, headMessage(head)) };
}

/** Heads at the milestones and at the last event. */
export function recordOf(events, keyAt = () => SERVER_KEY) {
  let state;
  const signed = events.filter((event) => {
    state = advance(state, event);
    return isMilestone(event, state) || event === events.at(-1);
  });
  return { ...RECORD_FORMAT, events, heads: signed.map(({ seq }) => signHead(events, seq, keyAt(seq))) };
}

export async function zipOf(entries, options = { password: PASSWORD, level: 0 }) {
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, ...options });
  for (const [name, content] of Object.entries(entries))
    await writer.add(name, new Uint8ArrayReader(bytesOf(content)));
  return writer.close();
}

/** A finished match, and every file that its server and its players would have. */
export class MatchFiles {
  constructor(simulation, archives, keyAt, signerOf) {
    this.simulation = simulation;
    this.archives = archives;
    this.events = chain(simulation.events, signerOf);
    this.record = recordOf(this.events, keyAt);
    this.log = makeMatchLog(this.events);
  }

  /** Under sealed dice, `locks` makes a player's file, and `packs` says which files the server puts in an archive. */
  static async play({
    script = (simulation) => simulation.playOut(),
    keyAt,
    signerOf,
    packs = (files) => files,
    locks = lockSequence,
    ...options
  } = {}) {
    const [archives, files] = [{}, {}];
    const lockArchive = async (state) => {
      const name = zipName(state.game);
      const text = makeShotFile(simulation.secretsOf(state.game).sequences);
      archives[name] = await (simulation.scheme.locksSequences
        ? lockFiles(packs(files[state.game]), PASSWORD)
        : buildArchive(shotFileName('nardgammon', addressOf(state)), text, PASSWORD));
      return { name, sha256: sha256Hex(archives[name]) };
    };
    const simulation = new Simulation({
      lockArchive,
      created: signerOf && { takesSignatures: true },
      ...options,
    });
    simulation.fileOf = async (game, seat) => {
      const { sequence, secret } = simulation.secretsOf(game).own[seat];
      const file = await locks(seat, sequence, fileKeyOf(secret));
      files[game] = { ...files[game], [`${seat}.zip`]: file };
      return file;
    };
    await script(simulation);
    // The end of a sealed match waits for the keys.
    while (simulation.state.stage === 'closing') await simulation.serveDice();
    return new MatchFiles(simulation, archives, keyAt, signerOf);
  }

  /** The `nth` event of a type, counted from 1, or from the end when negative. */
  find(type, nth = 1, where = () => true) {
    const event = this.events.filter((each) => each.type === type && where(each)).at(nth > 0 ? nth - 1 : nth);
    if (!event) throw new Error(`The match has no ${type} number ${nth}.`);
    return event;
  }

  raw(game) {
    return makeShotFile(this.simulation.secretsOf(game).sequences);
  }

  /** What a seat's device, or with null a spectator's, holds after `upTo` events. */
  receipt(seat, upTo = this.events.length) {
    const events = this.events.slice(0, upTo);
    const heads = this.record.heads.filter(({ seq }) => seq <= upTo);
    const games = [];
    for (const { type, seq, game, name } of events) {
      if (type === 'game-opened') games.push({ game, ...(seat && this.#ownDice(game, seat)) });
      if (type === 'committed' && heads.some((head) => head.seq === seq)) games.at(-1).heldAt = seq;
      if (type === 'archive-sealed')
        games.at(-1).archive = {
          name,
          base64: Buffer.from(this.archives[name]).toString('base64'),
          heldAt: seq,
        };
    }
    return structuredClone({ ...RECEIPT_FORMAT, match: this.events[0].terms.id, seat, games, events, heads });
  }

  #ownDice(game, seat) {
    const { sequences, live, own } = this.simulation.secretsOf(game);
    if (this.simulation.scheme.locksSequences) return own[seat];
    return this.simulation.state.terms.dice === 'live'
      ? { secret: live[seat] }
      : { sequence: sequences[seat] };
  }

  /** What is enough for a check by hand. */
  get plain() {
    return { ...this.archives, 'match.log': this.log, 'password.txt': `${PASSWORD}\n` };
  }

  get receipts() {
    return { 'receipt-white.json': this.receipt('white'), 'receipt-black.json': this.receipt('black') };
  }

  get all() {
    return { ...this.plain, 'match.json': this.record, ...this.receipts };
  }
}

export async function playJournal({ text, script = (simulation) => simulation.playOut(), ...options } = {}) {
  const offline = { dice: 'seeded', length: 1, clock: null, timing: null };
  const simulation = await new Simulation({ ...offline, ...options }).join();
  if (text) await simulation.act({ type: 'text-set', seat: 'white', text });
  await script(simulation);
  const [story] = storyOf(simulation.events).games;
  return { story, events: simulation.events, journal: makeJournal(story, simulation.secretsOf(1).seed) };
}

export function bytesOf(content) {
  if (content instanceof Uint8Array) return content;
  return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content));
}

/** A file whose content is undefined is left out. */
export function verifyFiles(files, options = {}) {
  const given = Object.entries(files).filter(([, content]) => content !== undefined);
  return verify({ files: given.map(([name, content]) => ({ name, bytes: bytesOf(content) })), ...options });
}

/** The code of the failure or of the input error, or else the verdict. */
export const answerTo = (files, options) =>
  verifyFiles(files, options).then(
    ({ failure, verdict }) => failure?.code ?? verdict,
    (error) => (error instanceof InputError ? error.code : Promise.reject(error)),
  );

export const codesOf = (messages) => messages.map(({ code }) => code);

/** Ends the current game by a resignation of `seat` that the other accepts. */
export async function resignGame(simulation, seat, value = 1) {
  await simulation.must(seat, { type: 'offer-resignation', value });
  await simulation.must(opponentOf(seat), { type: 'accept-resignation' });
}

export const afterTurns = (turns) => (state) => state.stage === 'play' && state.table.turnsPlayed >= turns;

/** Game 1 draws tie after tie until its sequences run out, and is annulled. */
export function tiesInFirstGame(game) {
  const ties = makeSequence(Array.from({ length: SEQUENCE_LENGTH }, () => [6, 6]));
  return game === 1 ? { white: ties, black: ties } : undefined;
}

/** One game borne off under a taken double, one resigned, and one cut off by a resignation of the match. */
export const THREE_GAMES = {
  length: 9,
  async script(simulation) {
    const strategy = randomStrategy(simulation.seed, { doubles: 0 });
    await simulation.playUntil(afterTurns(12), strategy);
    const doubler = simulation.state.table.turn;
    await simulation.must(doubler, { type: 'double' });
    await simulation.must(opponentOf(doubler), { type: 'take' });
    await simulation.playUntil((state) => state.game === 2 && afterTurns(4)(state), strategy);
    await resignGame(simulation, 'white');
    await simulation.playUntil(afterTurns(4), strategy);
    await simulation.must('black', { type: 'resign-match' });
  },
};

/** Two games, each resigned after three turns. */
export const TWO_SHORT_GAMES = {
  length: 2,
  async script(simulation) {
    const strategy = randomStrategy(simulation.seed, { doubles: 0 });
    for (let game = 1; game <= 2; game++)
      await resignGame(await simulation.playUntil(afterTurns(3), strategy), 'white');
  },
};
