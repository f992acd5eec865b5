import { sha256Hex } from '../../../../src/game/dice/index.js';
import { seatActOf } from '../../../../src/game/match/index.js';
import { CHAIN_START, linkTo } from '../../../../src/game/record/chain.js';
import { SigningKey } from '../../../../src/game/record/ed25519.js';
import { makeVerifierKey, signCheckpoint } from '../../../../src/game/record/public-log/checkpoint.js';
import { makeLeaf } from '../../../../src/game/record/public-log/inclusion.js';
import { leafHash, rootOf } from '../../../../src/game/record/public-log/merkle.js';
import { actMessage } from '../../../../src/game/record/signing.js';
import { bySeat, opponentOf } from '../../../../src/game/rules/index.js';
import { Signer } from '../../../../src/server/keys/signer.js';
import { loadIdentity } from '../../../../src/server/public-log/identity.js';

const PUPPET_KEYS = bySeat((seat) => new SigningKey(sha256Hex(`a made-up player of ${seat}`)));

function append(events, { hash: _hash, ...body }) {
  events.push(
    JSON.parse(linkTo(events.at(-1)?.hash ?? CHAIN_START, { ...body, seq: events.length + 1 }).json),
  );
}

export function rechain(bodies) {
  const events = [];
  for (const body of bodies) append(events, body);
  return events;
}

export function leafOf({ events }) {
  return makeLeaf({ match: events[0].terms?.number, seq: events.length, hash: events.at(-1).hash });
}

/** The events of a resigned match, with the other player resigning. */
export function withOtherLoser(events) {
  const other = (seat) => seat && opponentOf(seat);
  return events.map((event) => {
    if (event.type === 'match-resigned') return { ...event, seat: other(event.seat) };
    if (event.type !== 'match-ended') return event;
    const result = event.result && { result: { ...event.result, winner: other(event.result.winner) } };
    return { ...event, winner: other(event.winner), ...result };
  });
}

/** Somebody who signs whatever they like, with a server's key and a log's key. */
export class Forger {
  constructor(
    readonly signer,
    readonly log,
  ) {}

  static async ofSite(context) {
    return new Forger(context.signer, await loadIdentity(context));
  }

  /** A user, whose keys are not the site's. */
  static stranger() {
    const seed = sha256Hex('a key of a user');
    return new Forger(new Signer(Buffer.from(seed, 'hex')), {
      origin: 'another/log',
      key: new SigningKey(seed),
    });
  }

  head(match, events) {
    return this.signer.sign({ match, seq: events.length, hash: events.at(-1).hash });
  }

  /** Links and signs a match's events as they are. The players' signatures hold only up to the first change. */
  seal(bodies) {
    const events = rechain(bodies);
    return {
      format: 'fairgammon-match',
      version: 1,
      events,
      heads: [this.head(events[0].terms?.id, events)],
    };
  }

  /** The same with made-up players, who sign every act again. */
  async restage(bodies) {
    const [events, known] = [[], new Set()];
    const { id, dice } = bodies[0].terms;
    for (const { key: _key, ...body } of bodies) {
      const act = seatActOf(body, dice);
      const puppet = PUPPET_KEYS[act?.seat];
      const signed = puppet && {
        ...(!known.has(puppet) && { key: puppet.publicKey }),
        seen: events.length,
        signature: await puppet.sign(actMessage(id, act, events.at(-1))),
      };
      known.add(puppet);
      append(events, { ...body, ...signed });
    }
    return this.seal(events);
  }

  async checkpoint(leaves) {
    const { origin, key } = this.log;
    const tree = { origin, size: leaves.length, root: rootOf(leaves.map(leafHash)) };
    return { key: makeVerifierKey(origin, key.publicKey), checkpoint: await signCheckpoint(tree, key) };
  }

  /** A proof from a log that holds this match alone. */
  async inclusion(record) {
    return { ...(await this.checkpoint([leafOf(record)])), index: 0, proof: [] };
  }
}
