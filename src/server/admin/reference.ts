import { refusal } from '../../api/admin-refusal.js';
import { phrase } from '../../api/audit-wording/phrase.js';
import type { PlayContext } from '../play/index.js';

const NUMBER = /^\d{1,9}$/;

/** A match's number, from that or from its id. */
export async function numberOf({ store }: PlayContext, reference: string): Promise<number> {
  if (NUMBER.test(reference)) return Number(reference);
  const row = await store.find(reference);
  if (!row) throw refusal('not-found', phrase('no-match-id', { id: reference }));
  return row.number;
}
