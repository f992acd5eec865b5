// The entry point `fairgammon/matchmaking`. A `Paired` goes to `waitForMatch` of `fairgammon/host`.
import type * as z from 'zod';
import { type Access, call } from '../../client/api.js';
import { doneSchema } from '../members/protocol.js';
import {
  type Challenge,
  challengeListSchema,
  challengeSchema,
  madeSchema,
  type newChallengeSchema,
  type Paired,
  type seekSchema,
  soughtSchema,
} from './protocol.js';

export { ASK_EVERY_MS } from './protocol.js';
export type { Access, Challenge, Paired };

/** Null for now: ask again every `ASK_EVERY_MS`. */
export async function seekGame(access: Access, wish: z.input<typeof seekSchema>): Promise<Paired | null> {
  return (await call(soughtSchema, access, 'POST /pool', wish)).found;
}

/** A guest gives the token that they sought with. */
export async function leavePool(access: Access, token?: string): Promise<void> {
  await call(doneSchema, access, 'POST /pool/leave', { token });
}

export async function listChallenges(access: Access): Promise<Challenge[]> {
  return (await call(challengeListSchema, access, 'GET /challenges')).challenges;
}

export async function challenge(access: Access, terms: z.input<typeof newChallengeSchema>): Promise<string> {
  return (await call(madeSchema, access, 'POST /challenges', terms)).id;
}

export function acceptChallenge(access: Access, id: string): Promise<Challenge> {
  return call(challengeSchema, access, `POST /challenges/${encodeURIComponent(id)}/accept`);
}

export async function dropChallenge(access: Access, id: string): Promise<void> {
  await call(doneSchema, access, `DELETE /challenges/${encodeURIComponent(id)}`);
}
