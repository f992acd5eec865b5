import * as z from 'zod';
import type { Phrase } from '../../platform/translate.js';
import { DICE_REFUSALS } from '../dice/scheme.js';

/** Refusals that say nothing against the request: sending it again later may work. */
const PASSING_REFUSALS = ['unavailable', 'rate-limited', 'on-hold'] as const;

export const REFUSAL_CODES = [
  ...DICE_REFUSALS,
  ...PASSING_REFUSALS,
  'malformed',
  'unknown-command',
  'not-found',
  'unauthorized',
  'wrong-token',
  'wrong-invite',
  'wrong-origin',
  'needs-https',
  'signed-out',
  'not-seated',
  'secret-missing',
  'match-full',
  'match-over',
  'match-running',
  'scheme-not-offered',
  'creation-closed',
  'draining',
  'key-reused',
  'forbidden',
  'name-taken',
  'no-such-member',
  'wrong-password',
  'wrong-passkey',
  'suspended',
  'silenced',
  'blocked',
  'already-playing',
  'challenge-gone',
  'no-such-tournament',
  'against-the-rules',
  'out-of-turn',
  'illegal-play',
  'cube-not-available',
  'limit-reached',
  'stale-act',
  'bad-signature',
  'match-damaged',
  'internal',
] as const;
export type RefusalCode = (typeof REFUSAL_CODES)[number];

/** Why something was not done. A refused request has changed nothing. */
export interface Refusal {
  readonly code: RefusalCode;
  readonly message: string;
  /** Where the message says more than the code: the same as a phrase, for a page to translate. */
  readonly reason?: Phrase | undefined;
  readonly expected?: string;
  readonly actual?: string;
}

/** A refusal as it is sent. Later versions may add codes. */
export const errorSchema = z.object({
  code: z.string(),
  message: z.string(),
  retryable: z.boolean(),
  reason: z
    .object({ code: z.string(), values: z.record(z.string(), z.union([z.string(), z.number()])).optional() })
    .optional()
    .describe('A narrower code for the message, with its values, to translate it by'),
});
export type WireError = z.infer<typeof errorSchema>;

export function toWireError({ code, message, reason }: Refusal): WireError {
  const retryable = PASSING_REFUSALS.some((passing) => passing === code);
  return { code, message, retryable, ...(reason && { reason }) };
}

/** A refusal in flight, between the code that finds it and the code that answers the caller. */
export class RefusedError extends Error implements Refusal {
  override readonly name = 'RefusedError';
  readonly code: RefusalCode;
  readonly reason: Phrase | undefined;

  constructor({ code, message, reason }: Refusal) {
    super(message);
    this.code = code;
    this.reason = reason;
  }
}

export function refused(code: RefusalCode, message: string): RefusedError {
  return new RefusedError({ code, message });
}
