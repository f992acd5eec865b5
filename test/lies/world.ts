import { sha256Hex } from '../../src/dice/index.js';
import { addressOf, advance, decide } from '../../src/match/index.js';
import { CHAIN_START, linkTo } from '../../src/record/chain.js';
import { isMilestone } from '../../src/record/head.js';
import { signingAfter } from '../../src/record/signing.js';
import { buildArchive } from '../../src/server/files/archive.js';
import { archiveName, makeShotFile, shotFileName } from '../../src/texts/shot-file.js';
import { signHead } from '../support/match-files.js';
import { PASSWORD } from '../support/simulation.js';

/** One history, as a server with the real key keeps it. It takes any event, true or not. */
export class World {
  events = [];
  heads = [];
  archives = new Map();
  state;
  signing;

  /** `sequencesOf(game)` gives the sequences that it seals and throws from. */
  constructor(sequencesOf) {
    this.sequencesOf = sequencesOf;
  }

  /** A copy that has lost its last events. */
  fork(lost = 0) {
    const copy = Object.assign(new World(this.sequencesOf), { archives: new Map(this.archives) });
    for (const event of this.events.slice(0, this.events.length - lost)) copy.append(event);
    return copy;
  }

  append({ hash: _hash, ...body }) {
    const event = { at: this.state?.at, ...body, seq: this.events.length + 1 };
    this.events.push(JSON.parse(linkTo(this.events.at(-1)?.hash ?? CHAIN_START, event).json));
    const chained = this.events.at(-1);
    try {
      this.state = advance(this.state, chained);
      this.signing = signingAfter(this.signing, chained, chained.hash);
    } catch {
      // Nonsense that no match can go on from. The clients are told of it all the same.
    }
    if (isMilestone(chained, this.state)) this.heads.push(signHead(this.events, chained.seq));
  }

  /** What an honest house would add now, for an act or for none. */
  async eventsFor(act, moment = { now: Date.now(), paused: 0 }) {
    const house = {
      secrets: ({ game }) => ({ sequences: this.sequencesOf(game) }),
      password: () => PASSWORD,
      newGameId: async ({ game }) => 1042 + game,
      lockArchive: (state) => this.lockArchive(state),
    };
    return (await decide(this.state, act, moment, house)).map(({ event }) => event);
  }

  async lockArchive(state) {
    const text = makeShotFile(this.sequencesOf(state.game));
    const bytes = await buildArchive(shotFileName('nardgammon', addressOf(state)), text, PASSWORD);
    this.archives.set(state.game, bytes);
    return { name: archiveName('nardgammon', state.gameId), sha256: sha256Hex(bytes) };
  }
}
