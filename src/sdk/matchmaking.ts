// The pool and challenges. A `Paired` goes to `waitForMatch`.
import type * as z from 'zod';
import { doneSchema } from '../api/accounts.js';
import {
  type Challenge,
  challengeListSchema,
  challengeSchema,
  challengeTermsSchema,
  madeSchema,
  type newChallengeSchema,
  type Paired,
  type seekSchema,
  soughtSchema,
} from '../api/matchmaking.js';
import { type Access, call } from './api.js';
import { notedTerms, noteTerms } from './noted-terms.js';

/** Null for now: ask again every two seconds. */
export async function seekGame(access: Access, wish: z.input<typeof seekSchema>): Promise<Paired | null> {
  const { found } = await call(soughtSchema, access, 'POST /pool', { json: wish });
  if (found && !found.isForOtherWish) noteTerms(found.pairing, { ...wish, rated: wish.rated ?? false });
  return found;
}

/** A guest gives the token that they sought with. */
export async function leavePool(access: Access, token?: string): Promise<void> {
  await call(doneSchema, access, 'POST /pool/leave', { json: { token } });
}

/** The terms that a challenge was first seen with pass on to its pairing, and from there to its match. */
function noteChallenge(challenge: Challenge): Challenge {
  noteTerms(challenge.id, challenge);
  if (challenge.found) noteTerms(challenge.found.pairing, notedTerms(challenge.id));
  return challenge;
}

export async function listChallenges(access: Access): Promise<Challenge[]> {
  return (await call(challengeListSchema, access, 'GET /challenges')).challenges.map(noteChallenge);
}

export async function challenge(access: Access, terms: z.input<typeof newChallengeSchema>): Promise<string> {
  const { id } = await call(madeSchema, access, 'POST /challenges', { json: terms });
  noteTerms(id, challengeTermsSchema.parse(terms));
  return id;
}

export function acceptChallenge(access: Access, id: string): Promise<Challenge> {
  return call(challengeSchema, access, `POST /challenges/${encodeURIComponent(id)}/accept`).then(
    noteChallenge,
  );
}

export async function dropChallenge(access: Access, id: string): Promise<void> {
  await call(doneSchema, access, `DELETE /challenges/${encodeURIComponent(id)}`);
}
