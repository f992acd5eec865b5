import type { FastifyRequest } from 'fastify';
import { type Transaction, transact } from '../db/transaction.js';
import type { PlayContext } from '../play/index.js';
import { lastMatches } from './opponents.js';

export const PRESENCE_JOB = 'presence';
/** An open page costs one write in this time. */
export const NOTED_EVERY_MS = 60_000;
export const ONLINE_MS = 80_000;
const SWEPT_EVERY_MS = 10_000;

/** A member is online while a page of theirs follows their news. Of one who hides it, nothing is stored or told. */
export class Presence {
  readonly #context: PlayContext;
  /** By the request that opened each page's socket. */
  readonly #notedAt = new WeakMap<FastifyRequest, number>();

  constructor(context: PlayContext) {
    this.#context = context;
  }

  async attend(request: FastifyRequest): Promise<void> {
    const { clock, database, members, steadyClock } = this.#context;
    const now = steadyClock.now();
    if (now - (this.#notedAt.get(request) ?? -Infinity) < NOTED_EVERY_MS) return;
    const caller = await members.caller(request);
    if (caller && !caller.isProgram && !caller.member.suspended) {
      const member = caller.member.number;
      const { count } = await database.prisma.presence.updateMany({
        where: { member, until: { not: null } },
        data: { until: clock.now() + ONLINE_MS },
      });
      if (count === 0) await transact(database.prisma, (transaction) => this.#arrive(transaction, member));
    }
    this.#notedAt.set(request, now);
  }

  async isHidden(transaction: Transaction, member: number): Promise<boolean> {
    return (await transaction.presence.count({ where: { member, hidden: true } })) > 0;
  }

  /** To the others, one who hides has simply gone. */
  async setHidden(transaction: Transaction, member: number, hidden: boolean): Promise<void> {
    const before = await transaction.presence.findUnique({ where: { member } });
    const data = { hidden, until: null };
    await transaction.presence.upsert({ where: { member }, create: { member, ...data }, update: data });
    if (!hidden) await this.#arrive(transaction, member);
    else if (before?.until) await this.#tellOfPresence(transaction, member);
  }

  /** Takes offline those whose pages have closed, and says when to look again. */
  sweep(): Promise<number | undefined> {
    const { clock, database } = this.#context;
    return transact(database.prisma, async (transaction) => {
      const { presence } = transaction;
      const now = clock.now();
      const gone = await presence.updateManyAndReturn({
        where: { until: { lte: now } },
        data: { until: null },
      });
      for (const { member } of gone) await this.#tellOfPresence(transaction, member);
      const { until: next } = (await presence.aggregate({ _min: { until: true } }))._min;
      return next === null ? undefined : Math.max(next, now + SWEPT_EVERY_MS);
    });
  }

  /** Has the member's recent opponents read their lists again. */
  async tellOpponents(
    transaction: Transaction,
    member: number,
    except: readonly number[] = [],
  ): Promise<void> {
    const matches = await lastMatches(this.#context, transaction, member);
    const told = matches.filter(({ opponent }) => !except.includes(opponent));
    this.#context.news.publish(
      told.map(({ opponent }) => `opponents:${opponent}`),
      transaction,
    );
  }

  async #arrive(transaction: Transaction, member: number): Promise<void> {
    const { clock, jobs } = this.#context;
    const until = clock.now() + ONLINE_MS;
    const count = await transaction.$executeRaw`
      INSERT INTO presences (member, until) VALUES (${member}, ${until})
      ON CONFLICT (member) DO UPDATE SET until = excluded.until WHERE NOT presences.hidden`;
    if (count === 0) return;
    await jobs.schedule(transaction, PRESENCE_JOB, [''], until);
    await this.#tellOfPresence(transaction, member);
  }

  /** The moment of the news would be enough for somebody who has been blocked. */
  async #tellOfPresence(transaction: Transaction, member: number): Promise<void> {
    await this.tellOpponents(
      transaction,
      member,
      await this.#context.members.keptApartFrom(member, transaction),
    );
  }
}
