import type { Services } from '../../server/services.js';
import { refusal } from '../audit/refusal.js';
import { phrase } from '../audit/wording/phrase.js';

const NUMBER = /^\d{1,9}$/;

/** A match's number, from that or from its id. */
export async function numberOf({ store }: Services, reference: string): Promise<number> {
  if (NUMBER.test(reference)) return Number(reference);
  const row = await store.find(reference);
  if (!row) throw refusal('not-found', phrase('no-match-id', { id: reference }));
  return row.number;
}
