import type { MatchClient } from '../../client/match-client.js';
import type { Receipt } from '../../record/receipt.js';

export function fileOfReceipt(receipt: Receipt): { name: string; text: string } {
  const [first] = receipt.events;
  const match = first?.type === 'match-created' ? first.terms.number : receipt.match;
  return { name: `receipt-${match}-${receipt.seat ?? 'spectator'}.json`, text: JSON.stringify(receipt) };
}

export function receiptFile(client: MatchClient): { name: string; text: string } {
  return fileOfReceipt(client.receipt());
}
