// An invitation is a pairing whose match is opened at once, so that its host can wait at the board.

import { termsSchema } from '../../../api/pairings.js';
import { sha256Hex } from '../../../game/dice/index.js';
import {
  createMatchSchema,
  hostTicketSchema,
  joinMatchSchema,
  type Refusal,
  RefusedError,
  type SeatedPlayer,
  ticketSchema,
} from '../../../game/protocol/index.js';
import type { Identity } from '../../accounts/index.js';
import type { Pairing } from '../../db/generated/client.js';
import { transact } from '../../db/transaction.js';
import { apiOf } from '../../http/api.js';
import { type App, matchParams } from '../../http/context.js';
import { matchesHash, randomToken } from '../../keys/secrets.js';
import { openMatch, waitForOpponentMs } from '../../play/index.js';
import { newPairing } from '../order.js';
import { INVITATION, isFriendly } from '../owners.js';
import type { SeatingContext } from '../seating.js';

/** If the node that took the request dies, another brings the guest to the board within this time. */
const JOINING_MS = 3000;

/** A member sits under their own name, whatever was typed. */
function playerOf(identity: Identity | undefined, typed: SeatedPlayer): SeatedPlayer {
  return identity ? { name: identity.name, member: identity.member, bot: identity.bot || typed.bot } : typed;
}

function refusalToJoin(row: Pairing, tokenHash: string, invite = ''): Refusal | undefined {
  if (!row.listed && !matchesHash(invite, row.inviteHash))
    return { code: 'wrong-invite', message: 'This match is private, and that is not its invitation.' };
  if (tokenHash === row.whiteTokenHash)
    return { code: 'wrong-token', message: 'That token already holds the other seat.' };
  return undefined;
}

export function invitationRoutes(app: App, context: SeatingContext): void {
  const api = apiOf(app, 'matches');
  const { config, clock, members, rooms, seating } = context;
  const { prisma } = context.database;

  api.post('/matches', {
    operationId: 'createMatch',
    summary: 'Create a match, and take its white seat',
    config: { rateLimit: { max: config.MATCHES_PER_MINUTE } },
    body: createMatchSchema,
    status: 201,
    response: hostTicketSchema,
    async handler(request) {
      const { name, bot, ...terms } = request.body;
      const identity = await members.identify(request);
      const [id, token, invite] = [randomToken(16), randomToken(), randomToken(16)];
      const white = { ...playerOf(identity, { name, bot }), tokenHash: sha256Hex(token) };
      const deadline = clock.now() + waitForOpponentMs(config, terms.listed);
      const black = { vacant: 'invited', invite } as const;
      const row = {
        ...newPairing(context, { owner: INVITATION, terms, white, black, deadline }, id),
        match: id,
      };
      await seating.open(prisma, row);
      if (identity) await members.seats.keep(identity, token);
      const match = {
        id,
        ...termsSchema.parse(row),
        listed: terms.listed,
        white,
        allowsRematch: true,
        isFriendly: isFriendly(row),
      };
      const { number } = rooms.roomOf(await openMatch(context, match)).row;
      return { id, number, seat: 'white' as const, token, invite };
    },
  });

  api.post('/matches/:id/join', {
    operationId: 'joinMatch',
    summary: 'Take the black seat',
    params: matchParams,
    body: joinMatchSchema,
    response: ticketSchema,
    async handler(request) {
      const { id } = request.params;
      const { name, bot, invite, token = randomToken() } = request.body;
      const identity = await members.identify(request);
      const guest = { ...playerOf(identity, { name, bot }), tokenHash: sha256Hex(token), isPresent: true };
      const room = await rooms.get(id);
      const row = await prisma.pairing.findUnique({ where: { match: id } });
      const refusal = row && refusalToJoin(row, guest.tokenHash, invite);
      if (refusal) throw new RefusedError(refusal);

      const take = (vacant: Pairing): Promise<Pairing | undefined> =>
        transact(prisma, (transaction) => seating.take(transaction, vacant, guest, clock.now() + JOINING_MS));
      const taken = row?.blackTokenHash === null && (await take(row));
      // Asking again with the same token finishes what an earlier request began.
      await (taken ? seating.advance(taken) : row && seating.advanceById(row.id));
      if (room.row.blackTokenHash !== guest.tokenHash) await room.update();
      if (room.row.blackTokenHash !== guest.tokenHash) {
        throw new RefusedError(
          room.row.state === 'ended'
            ? { code: 'match-over', message: 'The match is over.' }
            : { code: 'match-full', message: 'Both seats are taken.' },
        );
      }
      if (identity) await members.seats.keep(identity, token);
      return { id, number: room.row.number, seat: 'black' as const, token };
    },
  });
}
