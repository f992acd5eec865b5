import { fold } from '../../game/match/index.js';
import type { Receipt } from '../../game/record/receipt.js';
import { browserStore } from '../../sdk/browser-store.js';
import { saveFile } from '../ui/save-file.js';
import { fileOfReceipt } from './receipt-file.js';
import type { HeldSeat, MatchOutline } from './seats.js';

/**
 * The receipt that this browser stored, fit to be shown and saved. While the match may still go on,
 * it lacks the secrets of the current game: a player must not learn their coming throws by going offline.
 */
export async function keptReceiptOf(held: HeldSeat, isKnownOver = false): Promise<Receipt | undefined> {
  const receipt = await browserStore(held.token).load(held.id);
  if (!receipt?.events.length) return undefined;
  const { stage, game } = fold(receipt.events);
  if (isKnownOver || held.summary || stage === 'ended' || receipt.alarm) return receipt;
  const games = receipt.games.map((page) =>
    page.game < game ? page : { ...page, sequence: undefined, secret: undefined },
  );
  return { ...receipt, games };
}

/** The match as this browser last saw it. */
export function outlineOf({ events }: Receipt): MatchOutline | undefined {
  const { terms, white, black, score, stage, result } = fold(events);
  const { id, variant, length, dice } = terms;
  if (dice === 'seeded') return undefined;
  const state = stage === 'ended' || stage === 'waiting' ? stage : 'playing';
  return {
    id,
    variant,
    length,
    dice,
    white,
    black,
    score: score.points,
    state,
    winner: result?.winner ?? null,
  };
}

export function saveReceipt(receipt: Receipt): void {
  const { name, text } = fileOfReceipt(receipt);
  saveFile(name, text);
}
