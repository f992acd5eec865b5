import { arrangementOf, type Step } from '../../../game/tournament/arrangement.js';
import { playersOf } from '../../../game/tournament/fault.js';
import { entrantOf, type Tournament } from '../../../game/tournament/state.js';
import type { LeagueArrangement, PrismaClient } from '../../db/generated/client.js';
import type { Transaction } from '../../db/transaction.js';

const VERSION = 1;

export function stepsIn({ body }: LeagueArrangement): Step[] {
  return JSON.parse(body).steps;
}

/** A league's arrangements as one step of the director has read them, with what that step adds. */
export class Diary {
  readonly revision: number;
  readonly changed = new Set<string>();
  readonly #prisma: PrismaClient;
  readonly #tournament: string;
  readonly #steps = new Map<string, readonly Step[]>();

  /** Reads the matches that have an appointment. Any other tournament's is empty, and costs no query. */
  static async read(prisma: PrismaClient, { created: { id }, terms }: Tournament): Promise<Diary> {
    if (!terms.league) return new Diary(prisma, id, 0);
    // The revision is read first, so that it is outdated whenever a row is.
    const { revision } = await prisma.tournament.findUniqueOrThrow({ where: { id } });
    const diary = new Diary(prisma, id, revision);
    await diary.#load({ agreedAt: { not: null } });
    return diary;
  }

  private constructor(prisma: PrismaClient, tournament: string, revision: number) {
    this.#prisma = prisma;
    this.#tournament = tournament;
    this.revision = revision;
  }

  /** Their times, by match. */
  get appointments(): [fixture: string, agreedAt: number][] {
    return [...this.#steps].flatMap(([fixture, steps]): [string, number][] => {
      const { agreedAt } = arrangementOf(steps, 0, 0);
      return agreedAt === null ? [] : [[fixture, agreedAt]];
    });
  }

  /** Reads these matches too. */
  open(fixtures: readonly string[]): Promise<void> {
    return this.#load({ fixture: { in: [...fixtures] } });
  }

  /** Of a match that has been read. */
  stepsOf(fixture: string): readonly Step[] {
    return this.#steps.get(fixture) ?? [];
  }

  add(fixture: string, step: Step): void {
    this.#steps.set(fixture, [...this.stepsOf(fixture), step]);
    this.changed.add(fixture);
  }

  async store({ leagueArrangement }: Transaction, state: Tournament, now: number): Promise<void> {
    for (const fixture of this.changed) {
      const [key, steps] = [{ tournament: this.#tournament, fixture }, this.stepsOf(fixture)];
      const [whiteMember, blackMember] = playersOf(state, fixture).map((one) => entrantOf(state, one).member);
      const { agreedAt } = arrangementOf(steps, 0, now);
      const update = { body: JSON.stringify({ version: VERSION, steps }), agreedAt, changedAt: now };
      const create = { ...key, ...update, whiteMember, blackMember };
      await leagueArrangement.upsert({ where: { tournament_fixture: key }, create, update });
    }
  }

  async #load(which: { agreedAt: { not: null } } | { fixture: { in: string[] } }): Promise<void> {
    const where = { tournament: this.#tournament, ...which };
    for (const row of await this.#prisma.leagueArrangement.findMany({ where }))
      if (!this.#steps.has(row.fixture)) this.#steps.set(row.fixture, stepsIn(row));
  }
}

const of = (member: number): { OR: object[] } => ({ OR: [{ whiteMember: member }, { blackMember: member }] });

export async function exportArrangements(prisma: PrismaClient, member: number): Promise<object[]> {
  const rows = await prisma.leagueArrangement.findMany({ where: of(member), orderBy: { changedAt: 'asc' } });
  return rows.map((row) => ({ tournament: row.tournament, fixture: row.fixture, steps: stepsIn(row) }));
}

export function eraseArrangements({ leagueArrangement }: Transaction, member: number): Promise<unknown> {
  return leagueArrangement.deleteMany({ where: of(member) });
}
