import type { MatchClient } from '../../client/match-client.js';

export function receiptFile(client: MatchClient): { name: string; text: string } {
  const { seat, state } = client.view;
  return {
    name: `receipt-${state.terms.number}-${seat ?? 'spectator'}.json`,
    text: JSON.stringify(client.receipt()),
  };
}
