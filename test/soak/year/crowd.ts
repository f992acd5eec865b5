// What the site's people do. All of it goes over HTTP and sockets.
import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { sitAt } from '../../../bench/server/drivers/fairgammon.js';
import { inParallel, Play } from '../../../bench/server/load.js';
import type { Script } from '../../../bench/server/scripts.js';
import { checkIn, waitForMatch } from '../../../src/sdk/host.js';
import { invite, MATCH, signUp, Visitor } from '../../integration/accounts/support.js';
import { randomHex } from '../../integration/tournaments/support.js';
import { playLive } from './live-match.js';
import type { YearNode } from './node.js';

const AT_ONCE = 16;
const MEMBERS_BY_KIND = [2, 0, 1, 0, 0, 2, 0, 1, 0, 0];
/** So that every table finds its members. */
export const FEWEST_MEMBERS = 2 * AT_ONCE;
const IN_TOURNAMENT = 8;
/** A knockout has one match fewer than it has players. */
export const TOURNAMENT_MATCHES = IN_TOURNAMENT - 1;

/** A member's browser, as it is kept from one month to the next. */
export interface SavedMember {
  readonly me: { readonly number: number; readonly name: string };
  readonly cookies: [string, string][];
}

export class Crowd {
  /** Of each play, from sending it to the opponent having it. */
  readonly latencies: number[] = [];
  readonly #node: YearNode;
  readonly #scripts: readonly Script[];
  /** Those who are not at a table. */
  readonly #free: Visitor[];
  readonly #plays: number;
  readonly #isAllSealed: boolean;
  #matches = 0;

  constructor(
    node: YearNode,
    scripts: readonly Script[],
    members: readonly SavedMember[],
    isAllSealed = false,
  ) {
    this.#isAllSealed = isAllSealed;
    this.#node = node;
    this.#scripts = scripts;
    // Every match is as long as the scripted ones.
    this.#plays = Math.max(
      ...scripts.map(({ actions }) => actions.filter(({ type }) => type === 'play').length),
    );
    this.#free = members.map(({ me, cookies }) =>
      Object.assign(new Visitor(node.url), { me, cookies: new Map(cookies) }),
    );
  }

  get members(): SavedMember[] {
    return this.#free.map(({ me, cookies }) => ({ me, cookies: [...cookies] }));
  }

  async growTo(members: number): Promise<void> {
    while (this.#free.length < members)
      this.#free.push(await signUp(this.#node.url, `Member ${this.#free.length + 1}`));
  }

  /** In a new browser. The session of the old one is left to run out. */
  signIn(): Promise<void> {
    return this.#withMembers(1, ([member]) => {
      member.cookies.clear();
      return member.signIn(member.me.name);
    });
  }

  /** Two invitations, a challenge and a search, none of which anybody answers. */
  askInVain(): Promise<void> {
    return this.#withMembers(2, async ([one, other]) => {
      for (const host of [one, this.#guest()]) await host.ask('POST /matches', MATCH);
      await one.ask('POST /challenges', { ...MATCH, member: other.me.number });
      await this.#guest().ask('POST /pool', { ...MATCH, length: 5, token: randomHex() });
    });
  }

  /**
   * Of each ten, one is a rated challenge on the default dice, one is between two members, two are between a member
   * and a guest, and six between guests. Those nine are by invitation, on `live` dice, which cost the server least.
   */
  async playMatches(count: number): Promise<void> {
    await inParallel(count, AT_ONCE, () => {
      const kind = this.#matches++ % MEMBERS_BY_KIND.length;
      return this.#withMembers(
        MEMBERS_BY_KIND[kind],
        async ([one = this.#guest(), other = this.#guest()]) => {
          if (kind === 0) return this.#playRated(one, other);
          const { id, white, black } = await invite(one, other, {
            dice: this.#isAllSealed ? 'sealed' : 'live',
          });
          const tokens = { white: white.token, black: black.token };
          if (this.#isAllSealed) await this.#play(id, tokens);
          else this.latencies.push(...(await playLive(this.#node.port, id, tokens, this.#plays)));
        },
      );
    });
  }

  /** A rated knockout. */
  holdTournament(): Promise<void> {
    return this.#withMembers(IN_TOURNAMENT, async (entrants) => {
      const [organiser] = entrants;
      const terms = { format: 'knockout', variant: 'backgammon', lengths: [1], breakSeconds: 0, rated: true };
      const { id } = await organiser.ask('POST /tournaments', { name: 'Evening', ...terms });
      const path = `/tournaments/${id}`;
      for (const entrant of entrants) await entrant.ask(`POST ${path}/entries`, {});
      await organiser.ask(`POST ${path}/check-in`);
      for (const entrant of entrants) await entrant.ask(`POST ${path}/attend`, { randomness: randomHex() });
      await organiser.ask(`POST ${path}/start`);
      while ((await organiser.ask(`GET ${path}`)).stage !== 'finished') {
        const tables = new Map();
        for (const entrant of [...entrants, ...entrants]) {
          const { next } = await entrant.ask(`POST ${path}/attend`, { ready: true });
          if (next?.match) tables.set(next.match, { ...tables.get(next.match), [next.seat]: next.token });
        }
        const full = [...tables].filter(([, { white, black }]) => white && black);
        await Promise.all(full.map(([match, tokens]) => this.#play(match, tokens)));
        // Results reach the tournament through two followers, each of which may wait five seconds.
        for (let wait = 0; wait < 3; wait++) {
          await this.#node.tell('skipBy', 5000);
          await sleep(30);
          await this.#node.tell('finishJobs');
        }
      }
    });
  }

  #guest(): Visitor {
    return new Visitor(this.#node.url);
  }

  /** Each opens the site first, which prolongs the session, and signs in if that has ended. */
  async #withMembers(count: number, act: (members: Visitor[]) => Promise<unknown>): Promise<void> {
    const members = Array.from(
      { length: count },
      () => this.#free.splice(randomInt(this.#free.length), 1)[0],
    );
    for (const member of members)
      if (!(await member.ask('GET /session')).me) await member.signIn(member.me.name);
    await act(members);
    this.#free.push(...members);
  }

  async #playRated(one: Visitor, other: Visitor): Promise<void> {
    const { id } = await one.ask('POST /challenges', { ...MATCH, member: other.me.number, rated: true });
    const black = (await other.ask(`POST /challenges/${id}/accept`)).found;
    const white = (await one.ask('GET /challenges')).challenges.find((open) => open.id === id).found;
    const server = this.#node.url;
    await checkIn({ server, ...white });
    await this.#play(await waitForMatch({ server, ...black }), { white: white.token, black: black.token });
  }

  async #play(id: string, { white, black }): Promise<void> {
    const script = this.#scripts[randomInt(this.#scripts.length)];
    const play = new Play(await sitAt(this.#node.port, { id, token: white }, { token: black }), script);
    for (const { type } of script.actions) {
      const latency = await play.step();
      if (type === 'play') this.latencies.push(latency);
    }
    play.room.finish(script.endReason);
    play.room.close();
  }
}
