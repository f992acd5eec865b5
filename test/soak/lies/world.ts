import { archiveName, makeShotFile, shotFileName } from '../../../src/formats/shot-file.js';
import { isSealed, sha256Hex } from '../../../src/game/dice/index.js';
import { addressOf, advance, decide } from '../../../src/game/match/index.js';
import { CHAIN_START, linkTo } from '../../../src/game/record/chain.js';
import { isMilestone } from '../../../src/game/record/head.js';
import { lockedFileName } from '../../../src/game/record/locked-file.js';
import { signingAfter } from '../../../src/game/record/signing.js';
import { SEATS } from '../../../src/game/rules/index.js';
import { Signer } from '../../../src/server/keys/signer.js';
import { lockFiles } from '../../../src/server/play/files/archive.js';
import { SERVER_KEY } from '../../support/match-files.js';
import { PASSWORD } from '../../support/simulation.js';

const SIGNER = new Signer(Buffer.from(SERVER_KEY.secret));

/** What `decide` needs of a house. */
export function keeperOf(sequencesOf, lockArchive) {
  return {
    secrets: (state) => ({ sequences: sequencesOf(state) }),
    password: () => PASSWORD,
    newGameId: async ({ game }) => 1042 + game,
    lockArchive,
  };
}

/** One history, as a server with the real key keeps it. It takes any event, true or not. */
export class World {
  events = [];
  /** For each event: when it was really written, and how many commands the house had heard by then. */
  facts = [];
  heads = [];
  archives = new Map();
  state;
  signing;
  #house;

  constructor(house) {
    this.#house = house;
    /** The sequences that it seals and throws from. */
    this.sequencesOf = (state) => house.sequencesOf(state);
    /** The locked files that it puts in an archive. */
    this.filesOf = (state) => house.filesOf(state);
  }

  /** A copy that has lost its last events. */
  fork(lost = 0) {
    const copy = new World(this.#house);
    const length = this.events.length - lost;
    for (const event of this.events.slice(0, length)) copy.#follow(event);
    return Object.assign(copy, {
      facts: this.facts.slice(0, length),
      heads: this.heads.filter(({ seq }) => seq <= length),
      archives: new Map(this.archives),
      sequencesOf: this.sequencesOf,
      filesOf: this.filesOf,
    });
  }

  append(...events) {
    for (const { hash: _hash, ...body } of events) {
      const seq = this.events.length + 1;
      const { hash, json } = linkTo(this.events.at(-1)?.hash ?? CHAIN_START, {
        at: this.state?.at,
        ...body,
        seq,
      });
      this.#follow(JSON.parse(json));
      this.facts.push({ at: this.#house.time.now, heard: this.#house.heard.length });
      if (isMilestone(body, this.state))
        this.heads.push(SIGNER.sign({ match: this.state.terms.id, seq, hash }));
    }
    return this;
  }

  /** What an honest house would add, for an act or for none. After nonsense that may be nothing. */
  async eventsFor(act, now = this.#house.now) {
    const keeper = keeperOf(this.sequencesOf, (state) => this.#lockArchive(state));
    const decision = await decide(this.state, act, { now, paused: 0 }, keeper).catch(() => []);
    return decision.map(({ event }) => event);
  }

  #follow(event) {
    this.events.push(event);
    try {
      this.state = advance(this.state, event);
      this.signing = signingAfter(this.signing, event, event.hash);
    } catch {
      // Nonsense that no match can go on from. The clients are told of it all the same.
    }
  }

  async #lockArchive(state) {
    const files = isSealed(state.dice) && this.filesOf(state);
    const entries = files
      ? Object.fromEntries(SEATS.map((seat) => [lockedFileName(seat), files[seat]]))
      : { [shotFileName('nardgammon', addressOf(state))]: makeShotFile(this.sequencesOf(state)) };
    const bytes = await this.#house.time.perform(() => lockFiles(entries, PASSWORD), true);
    if (files) this.#house.packed.set(sha256Hex(bytes), files);
    this.archives.set(state.game, bytes);
    return { name: archiveName('nardgammon', state.gameId), sha256: sha256Hex(bytes) };
  }
}
