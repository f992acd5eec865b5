import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { stringify } from 'safe-stable-stringify';
import {
  chainEndOf,
  commitmentTo,
  fileKeyOf,
  gameSecretOf,
  linksOf,
  liveThrow,
  makeSequence,
  mixThrows,
  SEQUENCE_LENGTH,
  SEQUENCE_N,
  seededKey,
  seededRoll,
  sequenceOf,
  sha256Hex,
  shareOf,
  startPlaces,
  throwAt,
  throwsBetween,
} from '../../src/game/dice/index.js';
import type { SeatAct } from '../../src/game/match/index.js';
import type { MatchEvent } from '../../src/game/protocol/index.js';
import { CHAIN_START, linkTo } from '../../src/game/record/chain.js';
import { SigningKey } from '../../src/game/record/ed25519.js';
import { headMessage, keyIdOf } from '../../src/game/record/head.js';
import { actMessage } from '../../src/game/record/signing.js';
import { bySeat, SEATS, type Seat, type Throw } from '../../src/game/rules/index.js';

const MATCH = 'Xk3v9QpL2mRt7WcZ';
const ADDRESS = { match: 17, game: 2 };
const FIRST = [1, 2, 3, 4, 5, 6];

const secretFor = (label: string): string => sha256Hex(`vector ${label}`);
const textOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

const SEQUENCES = bySeat((seat) =>
  makeSequence(Array.from({ length: SEQUENCE_LENGTH }, (_, n) => seededRoll(hexToBytes(secretFor(seat)), n))),
);
const throwOf = (seat: keyof typeof SEQUENCES, place: number): Throw =>
  throwAt(SEQUENCES[seat], place) as Throw;

const JSON_VALUES = [
  { b: 1, a: [true, null, { d: 0, c: -2 }], B: 1_798_000_000_000 },
  { name: 'Аня 🎲 "A\\B" </> \u00a0\u2028', control: '\n\t\u0001' },
];

const EVENTS: MatchEvent[] = [
  { seq: 1, at: 1_798_000_000_000, type: 'player-joined', black: { name: 'Боб', bot: false } },
  { seq: 2, at: 1_798_000_000_400, type: 'thrown', seat: 'white', dice: [3, 1] },
];

const ACTS: SeatAct[] = [
  { type: 'thrown', seat: 'white' },
  {
    type: 'played',
    seat: 'white',
    steps: [
      [8, 5],
      [6, 5],
    ],
  },
  { type: 'ready', seat: 'white', offsets: { white: 4, black: 2 } },
  { type: 'uploaded', seat: 'white' },
];

function chain(): { previous: string; event: MatchEvent; hash: string }[] {
  let hash = CHAIN_START;
  return EVENTS.map((event) => {
    const previous = hash;
    ({ hash } = linkTo(previous, event));
    return { previous, event, hash };
  });
}

function archivedDice(): object {
  const offsets = { white: 4, black: 2 };
  const starts = startPlaces(offsets);
  const nth = (seat: keyof typeof starts, n: number): Throw => throwOf(seat, starts[seat] + n - 1);
  return {
    sequences: SEQUENCES,
    offsets,
    starts,
    classic: bySeat((seat) => FIRST.map((n) => nth(seat, n))),
    mixed: FIRST.map((n) => mixThrows(nth('white', n), nth('black', n))),
  };
}

function sealedDice(seat: Seat): object {
  const owner = { id: MATCH, game: ADDRESS.game, seat };
  const [seatKey, salt] = [secretFor(`key ${seat}`), secretFor(`salt ${seat}`)];
  const secret = gameSecretOf(seatKey, owner, salt);
  const [sequence, end] = [sequenceOf(secret), chainEndOf(secret)];
  const links = linksOf(owner, { throws: sequence, next: end });
  const start = startPlaces({ white: 4, black: 2 })[seat];
  const openings = FIRST.map((n) => {
    const place = start + n - 1;
    return { throws: throwsBetween(sequence, n === 1 ? 1 : place, place), next: links[place] };
  });
  return {
    ...{ match: MATCH, game: owner.game, seat, seatKey, salt, secret, fileKey: fileKeyOf(secret) },
    ...{ sequence, end, commitment: links[0], start, openings },
  };
}

function liveDice(): object {
  const secrets = bySeat((seat) => secretFor(`live ${seat}`));
  const throws = FIRST.map((n) => {
    const shares = bySeat((seat) => shareOf(secrets[seat], n));
    return { n, shares, dice: liveThrow(shares, n) };
  });
  return { secrets, throws };
}

function seededDice(text: string): object {
  const seed = hexToBytes(secretFor('seed'));
  const key = seededKey(seed, text);
  const rolls = FIRST.map((n) => seededRoll(key, n));
  return { seed: bytesToHex(seed), fingerprint: sha256Hex(seed), text, key: bytesToHex(key), rolls };
}

async function signatures(): Promise<object> {
  const key = new SigningKey(secretFor('key'));
  const seen = { seq: 2, hash: secretFor('hash') };
  const signed = async (message: Uint8Array): Promise<object> => ({
    message: textOf(message),
    signature: await key.sign(new Uint8Array(message)),
  });
  return {
    secretKey: key.secret,
    publicKey: key.publicKey,
    keyId: keyIdOf(key.publicKey),
    match: MATCH,
    ...seen,
    head: await signed(headMessage({ match: MATCH, ...seen })),
    acts: await Promise.all(
      ACTS.map(async (act) => ({ act, ...(await signed(actMessage(MATCH, act, seen))) })),
    ),
  };
}

export async function makeVectors(): Promise<object> {
  const payloads = SEATS.flatMap((seat) => [
    { seat, n: SEQUENCE_N, payload: '5:4 3:5 6:3' },
    { seat, n: 7, payload: secretFor('share') },
  ]);
  return {
    version: 1,
    canonicalJson: JSON_VALUES.map((value) => ({ value, text: stringify(value) })),
    chain: chain(),
    commitments: payloads.map(({ seat, n, payload }) => ({
      ...{ ...ADDRESS, seat, n, payload },
      commitment: commitmentTo(ADDRESS, seat, n, payload),
    })),
    archived: archivedDice(),
    sealed: SEATS.map(sealedDice),
    live: liveDice(),
    seeded: ['', "it's my 🎲"].map(seededDice),
    signatures: await signatures(),
  };
}
