import { signedName, versionOf } from '../../../../src/api/tournaments.js';
import { apply } from '../../../../src/game/tournament/apply.js';
import { makeDraw } from '../../../../src/game/tournament/draw.js';
import { makeOccasion } from '../../../../src/game/tournament/occasion.js';
import { fixturesOf } from '../../../../src/game/tournament/schedule.js';
import { standingsOf } from '../../../../src/game/tournament/standings.js';
import { checkedIn, initialState } from '../../../../src/game/tournament/state.js';
import { rechain } from '../site/forger.js';

export const copyOf = (content) =>
  Buffer.isBuffer(content) ? Buffer.from(content) : structuredClone(content);

/** A copy of a tournament's download, in the hands of somebody who can sign. Two files may have one path. */
export class Download {
  constructor(evening, forger) {
    this.id = evening.id;
    this.forger = forger;
    this.files = evening.files.map(({ path, content }) => ({ path, content: copyOf(content) }));
  }

  at(path) {
    return this.files.find((file) => file.path === path);
  }

  get events() {
    return this.at('tournament.json').content.events;
  }

  all(type) {
    return this.events.filter((event) => event.type === type);
  }

  get results() {
    return this.all('decided').filter(({ match }) => match);
  }

  callOf(decided) {
    return this.all('called').findLast(
      ({ fixture, seq }) => fixture === decided.fixture && seq < decided.seq,
    );
  }

  recordOf({ match }) {
    return this.at(`matches/${match}/record.json`);
  }

  giveToLoser(decided) {
    const { white, black } = this.callOf(decided);
    decided.winner = decided.winner === white ? black : white;
  }

  async putMatch({ match }, record) {
    this.recordOf({ match }).content = record;
    this.at(`matches/${match}/inclusion.json`).content = await this.forger.inclusion(record);
  }

  dropMatch({ match }) {
    this.files = this.files.filter(({ path }) => !path.includes(match));
  }

  sign() {
    const events = rechain(this.events);
    const head = this.forger.head(signedName(this.id), events);
    Object.assign(this.at('tournament.json').content, { version: versionOf(events), events, head });
  }

  /** Makes the seed and the standings follow from what the record now says, and signs it. */
  mend() {
    const state = initialState(this.events[0]);
    for (const event of this.events) {
      if (event.type === 'drawn' && event.seed)
        event.seed = makeDraw(event.secret, checkedIn(state), event.seeds).seed;
      if (event.type === 'finished') event.standings = standingsOf(state, fixturesOf(state));
      apply(state, event);
    }
    this.sign();
  }

  /** Has made-up players play every match again, for the calls as they now are. */
  async restage() {
    for (const decided of this.results) {
      const [created, ...rest] = this.recordOf(decided).content.events;
      const occasion = makeOccasion(this.id, this.callOf(decided), this.all('drawn')[0].seed);
      await this.putMatch(decided, await this.forger.restage([{ ...created, occasion }, ...rest]));
    }
  }
}
