// The entry point `fairgammon/tournaments`: for programs that play in one, run one, or check one.
import * as z from 'zod';
import { type Access, call } from '../../client/api.js';
import { doneSchema } from '../members/protocol.js';
import {
  type Attending,
  type attendanceSchema,
  attendingSchema,
  type entrySchema,
  type NewTournament,
  type TournamentView,
  viewSchema,
} from './protocol.js';
import type { Act } from './rules/events.js';

export { checkTournament, type TournamentReport } from './check/check.js';
export { shelfInZip } from './check/shelf.js';
export { ATTEND_EVERY_MS } from './protocol.js';
export type { Act, Attending, NewTournament, TournamentView };

export class TournamentClient {
  readonly id: string;
  readonly #access: Access;

  static async create(access: Access, terms: NewTournament): Promise<TournamentClient> {
    return new TournamentClient(
      access,
      (await call(z.object({ id: z.string() }), access, 'POST /tournaments', terms)).id,
    );
  }

  constructor(access: Access, id: string) {
    this.#access = access;
    this.id = id;
  }

  view(): Promise<TournamentView> {
    return call(viewSchema, this.#access, `GET /tournaments/${encodeURIComponent(this.id)}`);
  }

  enter(entry: z.input<typeof entrySchema> = {}): Promise<void> {
    return this.#post('entries', entry);
  }

  /** Ask every `ATTEND_EVERY_MS`. Once `next` has a match, connect to that with its token. */
  attend(attendance: z.input<typeof attendanceSchema>): Promise<Attending> {
    return call(
      attendingSchema,
      this.#access,
      `POST /tournaments/${encodeURIComponent(this.id)}/attend`,
      attendance,
    );
  }

  leave(token?: string): Promise<void> {
    return this.#post('leave', { token });
  }

  openCheckIn(): Promise<void> {
    return this.#post('check-in');
  }

  start(): Promise<void> {
    return this.#post('start');
  }

  act(act: Act): Promise<void> {
    return this.#post('acts', act);
  }

  async #post(route: string, body?: object): Promise<void> {
    await call(doneSchema, this.#access, `POST /tournaments/${encodeURIComponent(this.id)}/${route}`, body);
  }
}
