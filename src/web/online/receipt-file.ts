import type { Receipt } from '../../game/record/receipt.js';

export function fileOfReceipt(receipt: Receipt): { name: string; text: string } {
  const [first] = receipt.events;
  const match = first?.type === 'match-created' ? first.terms.number : receipt.match;
  return { name: `receipt-${match}-${receipt.seat ?? 'spectator'}.json`, text: JSON.stringify(receipt) };
}
