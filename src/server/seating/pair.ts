import { stringify } from 'safe-stable-stringify';
import { DEFAULT_CHECK_IN_MINUTES, PAIRING_LIMITS, type PairingRequest } from '../../api/pairings.js';
import { usualScheme } from '../../game/dice/index.js';
import { RefusedError } from '../../game/protocol/index.js';
import { type BySeat, bySeat, rulesOf, type Seat } from '../../game/rules/index.js';
import type { Pairing, Prisma } from '../db/generated/client.js';
import { nativeSha256, randomToken } from '../keys/secrets.js';
import type { Identity } from '../membership.js';
import { requireOffered } from '../play/authority/open-match.js';
import type { Services } from '../services.js';

const DAY_MS = 24 * 3600 * 1000;

export interface Order {
  /** Whose pairing it is: a service's, or that of whatever else arranges matches. */
  readonly owner: string;
  readonly request: PairingRequest;
  /** What no host application can ask for. */
  readonly inHouse?: {
    readonly members: Partial<BySeat<number>>;
    readonly rated: boolean;
    readonly listed: boolean;
    readonly occasion?: string;
    readonly id?: string;
  };
  /** With one, asking again gives the same pairing. */
  readonly idempotencyKey?: string | undefined;
}

export interface Paired {
  readonly id: string;
  readonly tokens: BySeat<string>;
}

export function tokensLabel(pairing: string): string {
  return `tokens of pairing ${pairing}`;
}

/** The order of fields, and a null for one that is left out, do not make another request. */
function hashOf(request: PairingRequest): string {
  return nativeSha256(stringify(request, (_name, value) => value ?? undefined) ?? '');
}

function timesOf(request: PairingRequest, now: number): { opensAt: Date; checkInBy: Date } {
  const refuse = (message: string): never => {
    throw new RefusedError({ code: 'malformed', message });
  };
  const opensAt = new Date(request.opensAt ?? now);
  const checkInBy = new Date(
    request.checkInBy ?? Math.max(now, +opensAt) + DEFAULT_CHECK_IN_MINUTES * 60_000,
  );
  if (+checkInBy <= now)
    refuse(`"checkInBy" is in the past: the server's time is ${new Date(now).toISOString()}.`);
  if (checkInBy < opensAt) refuse('"checkInBy" is before "opensAt".');
  if (+checkInBy > now + PAIRING_LIMITS.daysAhead * DAY_MS) {
    refuse(`"opensAt" and "checkInBy" may be at most ${PAIRING_LIMITS.daysAhead} days ahead.`);
  }
  return { opensAt: new Date(Math.max(+opensAt, now)), checkInBy };
}

/** For one who stores it in a transaction of their own. */
export function newPairingRow(
  { config, clock, sealer }: Services,
  order: Order,
): Prisma.PairingCreateManyInput {
  const { request, owner, idempotencyKey, inHouse } = order;
  const { white, black, variant, length, ref } = request;
  const dice = request.dice ?? usualScheme(config.DICE_SCHEMES);
  requireOffered(config, dice);
  const now = clock.now();
  const times = timesOf(request, now);
  const id = inHouse?.id ?? randomToken(16);
  const tokens = bySeat(() => randomToken());
  return {
    ...{ id, owner, idempotencyKey, ref, requestHash: hashOf(request), createdAt: new Date(now) },
    ...{ variant, length, dice, cube: request.cube ?? rulesOf(variant).cubeByDefault },
    ...{ clock: request.clock ?? 'standard', privateChat: request.privateChat ?? true },
    ...{ whiteName: white.name, whiteBot: white.bot ?? false, whiteRef: white.ref },
    ...{ blackName: black.name, blackBot: black.bot ?? false, blackRef: black.ref },
    ...{ whiteMember: inHouse?.members.white, blackMember: inHouse?.members.black },
    ...{ rated: inHouse?.rated, listed: inHouse?.listed, occasion: inHouse?.occasion },
    whiteTokenHash: nativeSha256(tokens.white),
    blackTokenHash: nativeSha256(tokens.black),
    sealedTokens: sealer.seal(tokensLabel(id), JSON.stringify(tokens)),
    ...times,
    state: 'waiting',
    dueAt: +times.checkInBy,
  };
}

function tokensOf({ sealer }: Services, { id, sealedTokens }: Pairing): BySeat<string> {
  try {
    return JSON.parse(sealer.open(tokensLabel(id), sealedTokens));
  } catch {
    const message = `That is pairing ${id}, but its tokens were sealed under a key that the server no longer has.`;
    throw new RefusedError({ code: 'match-damaged', message });
  }
}

/** The token with which one who has been paired checks in. Each device of a member has its own. */
export async function seatTokenIn(
  services: Services,
  pairing: Pairing,
  seat: Seat,
  asker: Identity | undefined,
): Promise<string> {
  const member = pairing[`${seat}Member`];
  if (member === null) return tokensOf(services, pairing)[seat];
  if (member === asker?.member) return services.membership.seats.tokenFor(asker, pairing[`${seat}TokenHash`]);
  throw new RefusedError({ code: 'unauthorized', message: "That seat is a member's. Sign in first." });
}

/** Stores a new pairing, or finds the one that this order made before, even if its deadline has since passed. */
export async function pair(services: Services, order: Order): Promise<Paired> {
  const { pairing } = services.database.prisma;
  const { owner, idempotencyKey, request } = order;
  const findEarlier = async (): Promise<Pairing | null> =>
    idempotencyKey === undefined
      ? null
      : pairing.findUnique({ where: { owner_idempotencyKey: { owner, idempotencyKey } } });

  const row =
    (await findEarlier()) ??
    (
      await pairing.createManyAndReturn({ data: [newPairingRow(services, order)], skipDuplicates: true })
    )[0] ??
    // The same request, on another connection, was quicker.
    (await findEarlier());
  if (row?.requestHash !== hashOf(request)) {
    const message = 'That Idempotency-Key was used for a request with another body.';
    throw new RefusedError({ code: 'key-reused', message });
  }
  return { id: row.id, tokens: tokensOf(services, row) };
}
