import { sha256Hex } from '../../game/dice/index.js';
import { type RefusedError, refused } from '../../game/protocol/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { Transaction } from '../db/transaction.js';
import { randomToken } from '../keys/secrets.js';
import type { Services } from '../services.js';
import type { Identity } from './members.js';

type Holder = Pick<Identity, 'member' | 'device'>;

/** The device of a token that no session or program may use any more. */
const NO_DEVICE = 'none';

/** Asked before each of a member's moves, so it goes past Prisma. */
const CLAIM = `SELECT seat_hash AS "seatHash", member, member IS NOT NULL AND (device IS NULL
    OR EXISTS (SELECT FROM member_sessions WHERE id = device AND expires_at > $2)
    OR EXISTS (SELECT FROM member_secrets WHERE hash = device)) AS "isValid"
  FROM kept_seats WHERE token_hash = $1`;

/** What a seat's token is good for. */
interface SeatClaim {
  /** The hash by which matches and pairings know the seat. */
  readonly seatHash: string;
  /** Whose seat it is. A guest's token has none, and is never taken back. */
  readonly member?: number;
}

export function seatLabel(tokenHash: string): string {
  return `seat token ${tokenHash}`;
}

function signedOut(): RefusedError {
  const message =
    'The session or the program token that took this seat has ended. Sign in, and ask for the seat again.';
  return refused('signed-out', message);
}

/** Voids the tokens whose device is not known, because any of them may be with a device that has just been signed out. */
export async function voidUntracedTokens({ keptSeat }: Transaction, member: number): Promise<void> {
  await keptSeat.updateMany({ where: { member, device: null }, data: { device: NO_DEVICE } });
}

/** Of one member or of all. A seat's first token keeps its row, or the match would take it for a guest's. */
export async function voidTokens({ keptSeat }: Transaction, member?: number): Promise<void> {
  await keptSeat.deleteMany({ where: { member, NOT: { tokenHash: { equals: keptSeat.fields.seatHash } } } });
  await keptSeat.updateMany({ where: { member }, data: { device: NO_DEVICE, sealed: null } });
}

/** A token of a member's seat works for as long as the session or program that was given it. */
export class SeatTokens {
  readonly #services: Pick<Services, 'clock' | 'database' | 'sealer'>;

  constructor(services: Pick<Services, 'clock' | 'database' | 'sealer'>) {
    this.#services = services;
  }

  /** Ties the token with which a seat was taken to the device that has it. */
  async keep(holder: Holder, token: string): Promise<void> {
    await this.#store(this.#services.database.prisma, holder, token);
  }

  /** Makes a guest's seat a member's, unless its token has ever been another member's. */
  async adopt(
    transaction: Transaction,
    holder: Holder,
    token: string,
    seat: { match: number; seat: Seat },
  ): Promise<void> {
    await this.#store(transaction, holder, token);
    // A rematch has the token of the match before it, which this member may have adopted already.
    const { member } = await transaction.keptSeat.findUniqueOrThrow({
      where: { tokenHash: sha256Hex(token) },
    });
    if (member === holder.member)
      await transaction.adoption.createMany({ data: [{ member, ...seat }], skipDuplicates: true });
  }

  /** This device's token for a seat of its member. It is the same every time. */
  async tokenFor(holder: Holder, seatHash: string): Promise<string> {
    const { database, sealer } = this.#services;
    const { keptSeat } = database.prisma;
    const tokens = await keptSeat.findMany({ where: { seatHash } });
    // One who joins may choose the token, and so could give a seat of their own the hash of somebody else's.
    if (tokens.some(({ member }) => member !== holder.member))
      throw refused('wrong-token', "That seat was taken with another's token.");
    let kept = tokens.find(({ device, sealed }) => sealed && (device === holder.device || device === null));
    if (!kept) {
      await this.#store(database.prisma, holder, randomToken(), seatHash);
      [kept] = await keptSeat.findMany({ where: { seatHash, device: holder.device } });
    }
    if (!kept?.sealed) throw signedOut();
    return sealer.open(seatLabel(kept.tokenHash), kept.sealed);
  }

  /** The one way from a token to its seat in a match or a pairing. */
  async require(
    token: string,
    row: Record<`${Seat}TokenHash`, string | null>,
  ): Promise<SeatClaim & { readonly seat: Seat }> {
    const claim = await this.#claimOf(token);
    const seat = SEATS.find((either) => row[`${either}TokenHash`] === claim.seatHash);
    if (seat) return { ...claim, seat };
    throw refused('wrong-token', 'That token holds no seat here.');
  }

  /** Refuses the token of a device that has been signed out. */
  async #claimOf(token: string): Promise<SeatClaim> {
    const tokenHash = sha256Hex(token);
    const { rows } = await this.#services.database.pool.query<Required<SeatClaim> & { isValid: boolean }>({
      name: 'claim of a token',
      text: CLAIM,
      values: [tokenHash, new Date(this.#services.clock.now())],
    });
    const [kept] = rows;
    if (!kept) return { seatHash: tokenHash };
    if (!kept.isValid) throw signedOut();
    return { seatHash: kept.seatHash, member: kept.member };
  }

  /** Of all the devices that have had these seats. */
  async tokenHashesOf(seatHashes: readonly string[]): Promise<string[]> {
    const rows = await this.#services.database.prisma.$queryRaw<{ hash: string }[]>`
      SELECT token_hash AS hash FROM kept_seats WHERE seat_hash = ANY(${seatHashes}::text[])`;
    return rows.map(({ hash }) => hash);
  }

  async #store(
    transaction: Transaction,
    { member, device }: Holder,
    token: string,
    seatHash?: string,
  ): Promise<void> {
    const tokenHash = sha256Hex(token);
    const sealed = this.#services.sealer.seal(seatLabel(tokenHash), token);
    // If the account has been deleted meanwhile, the row has no member, and the token is void from the start.
    await transaction.$executeRaw`INSERT INTO kept_seats (token_hash, seat_hash, member, device, sealed)
      VALUES (${tokenHash}, ${seatHash ?? tokenHash}, (SELECT number FROM members WHERE number = ${member} FOR KEY SHARE), ${device}, ${sealed})
      ON CONFLICT DO NOTHING`;
  }
}
