// For programs that play in a tournament, or run one.
import * as z from 'zod';
import { doneSchema } from '../api/accounts.js';
import { type Agenda, agendaSchema } from '../api/leagues.js';
import {
  type Attending as Answer,
  type attendanceSchema,
  attendingSchema,
  type entrySchema,
  type NewTournament,
  type TournamentView,
  viewSchema,
} from '../api/tournaments.js';
import type { AgreedTerms } from '../game/record/agreed-terms.js';
import type { Move } from '../game/tournament/arrangement.js';
import type { Act } from '../game/tournament/events.js';
import { type Access, call } from './api.js';
import { FairgammonError } from './error.js';
import { noteTerms } from './noted-terms.js';
import { agreedFor, DRAW_ALARMS, drawAlarm, isInDraw, type Seen, see } from './tournament-witness.js';

export interface Attending extends Omit<Answer, 'next'> {
  /** A `MatchClient` in this program holds the match to `agreed`. One elsewhere must be given it. */
  readonly next: (NonNullable<Answer['next']> & { readonly agreed: AgreedTerms }) | null;
  /** Null before the draw. False if this client did not check you in, though another device may have. */
  readonly hasOwnRandomness: boolean | null;
}

export class TournamentClient {
  readonly id: string;
  readonly #access: Access;
  #seen: Seen | undefined;
  /** The first view with the draw. */
  #drawn: TournamentView | undefined;
  /** Those who had checked in when this client first looked. */
  #earlier: ReadonlySet<number> | undefined;
  readonly #sent = new Set<string>();
  /** The entrants whom only this client can have checked in. */
  readonly #owed = new Set<number>();

  static async create(access: Access, terms: NewTournament): Promise<TournamentClient> {
    return new TournamentClient(
      access,
      (await call(z.object({ id: z.string() }), access, 'POST /tournaments', { json: terms })).id,
    );
  }

  constructor(access: Access, id: string) {
    this.#access = access;
    this.id = id;
  }

  async view(): Promise<TournamentView> {
    const view = await call(viewSchema, this.#access, `GET ${this.#path}`);
    this.#seen = see(this.#seen ?? {}, view);
    this.#earlier ??= new Set(view.entrants.flatMap(({ number, randomness }) => (randomness ? number : [])));
    if (view.drawn) this.#drawn ??= view;
    return view;
  }

  async enter(entry: z.input<typeof entrySchema> = {}): Promise<void> {
    await this.#look(false);
    await this.#post('entries', entry);
  }

  /**
   * Ask every few seconds. Once `next` has a match, connect to that with its token.
   * Rejects with the code `alarm` if the draw is false, or leaves out the randomness that checked you in.
   */
  async attend(attendance: z.input<typeof attendanceSchema>): Promise<Attending> {
    const answer = await this.#attend(attendance);
    const { entrant, stage, next, tookRandomness } = answer;
    // A member's open page may be quicker than their program. A guest's token is in no other hands.
    const isFirst = !this.#access.memberToken && stage === 'check-in' && !this.#earlier?.has(entrant ?? 0);
    if (entrant && attendance.randomness && !this.#drawn && (tookRandomness || isFirst))
      this.#owed.add(entrant);

    const seen = await this.#look(next !== null || stage === 'running' || stage === 'finished');
    const own = { entrant: entrant ?? 0, sent: this.#sent };
    const alarm = this.#drawn
      ? drawAlarm(seen, this.#drawn, this.#owed.has(own.entrant) ? own : undefined)
      : next && 'wrong-draw';
    if (alarm) throw new FairgammonError({ code: 'alarm', message: DRAW_ALARMS[alarm] });
    const held = next && { ...next, agreed: agreedFor(this.id, seen, next) };
    if (held?.match) noteTerms(held.match, held.agreed);
    return {
      ...answer,
      next: held,
      hasOwnRandomness: this.#drawn ? isInDraw(this.#drawn, own) : null,
    };
  }

  /** Your matches in a league, with what has been arranged about each. */
  agenda(token?: string): Promise<Agenda> {
    return call(agendaSchema, this.#access, `POST ${this.#path}/agenda`, { json: { token } });
  }

  /** Proposes times for a league's match, accepts one, or offers to play at once. Safe to repeat. */
  arrange(fixture: string, move: Move, token?: string): Promise<void> {
    return this.#post('arrangements', { token, fixture, move });
  }

  /** For the organiser of a league: every match about which somebody has done something. */
  arrangements(): Promise<Agenda> {
    return call(agendaSchema, this.#access, `GET ${this.#path}/arrangements`);
  }

  /** Names the seeds by their entrant numbers, best first. Only before check-in opens. */
  seed(order: readonly number[]): Promise<void> {
    return this.#post('seeds', { order });
  }

  leave(token?: string): Promise<void> {
    return this.#post('leave', { token });
  }

  openCheckIn(): Promise<void> {
    return this.#post('check-in');
  }

  /** Given `without`, it makes no draw that would leave out any other entrant. */
  start(without?: readonly number[]): Promise<void> {
    return this.#post('start', without && { without });
  }

  act(act: Act): Promise<void> {
    return this.#post('acts', act);
  }

  get #path(): `/tournaments/${string}` {
    return `/tournaments/${encodeURIComponent(this.id)}`;
  }

  /** The randomness stays here until the seeds are fixed, and have been seen. */
  async #attend({ randomness, ...presence }: z.input<typeof attendanceSchema>): Promise<Answer> {
    const ask = (json: object): Promise<Answer> =>
      call(attendingSchema, this.#access, `POST ${this.#path}/attend`, { json });
    if (!(await this.#look(false)).namedSeeds) {
      const answer = await ask(presence);
      if (answer.stage !== 'check-in' || !randomness) return answer;
      await this.view();
      if (!this.#seen?.namedSeeds) return answer;
    }
    if (randomness && !this.#drawn) this.#sent.add(randomness);
    return ask({ ...presence, randomness });
  }

  /** Asks the server only for what has not been seen yet. */
  async #look(isDrawn: boolean): Promise<Seen> {
    if (this.#seen && (this.#drawn || !isDrawn)) return this.#seen;
    const view = await this.view();
    return see(this.#seen ?? {}, view);
  }

  async #post(route: string, json?: object): Promise<void> {
    await call(doneSchema, this.#access, `POST ${this.#path}/${route}`, {
      json,
    });
  }
}
