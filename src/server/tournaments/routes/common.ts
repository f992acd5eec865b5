import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { idSchema } from '../../../api/pairings.js';
import { ATTEND_EVERY_MS } from '../../../api/tournaments.js';
import { refused } from '../../../game/protocol/index.js';
import { TOURNAMENT_LIMITS } from '../../../game/tournament/events.js';
import { type AccountsContext, requireInGoodStanding } from '../../accounts/index.js';
import type { Config } from '../../config.js';
import type { Director } from '../director.js';

export const params = z.object({ id: idSchema });

/** A whole hall may share one address, and each of its players asks every few seconds. */
export function hallRate({ REQUESTS_PER_MINUTE }: Config): number {
  return Math.max(REQUESTS_PER_MINUTE, Math.ceil((2 * TOURNAMENT_LIMITS.most * 60_000) / ATTEND_EVERY_MS));
}

export async function requireOrganiser(
  { members }: AccountsContext,
  director: Director,
  request: FastifyRequest,
  id: string,
): Promise<void> {
  const { member } = await members.require(request);
  requireInGoodStanding(member);
  if ((await director.organisersOf(id)).includes(member.number)) return;
  throw refused('forbidden', "Only the tournament's organiser can do that.");
}
