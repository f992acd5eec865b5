import { type OwnDice, schemeOf } from '../dice/index.js';
import type { ChainedEvent } from '../protocol/index.js';
import type { Receipt, ReceiptGame } from '../record/receipt.js';

function distinct<Item>(items: readonly Item[], identityOf: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [identityOf(item), item])).values()];
}

function eventsOf(parts: readonly Receipt[]): ChainedEvent[] {
  const events: ChainedEvent[] = [];
  for (const event of parts.flatMap((part) => part.events))
    if (event.seq === events.length + 1) events.push(event);
  return events;
}

/** Whether these dice can be the seat's in a game: they are the ones that it committed to, if it has. */
function committedIn({ events, seat }: Receipt): (game: number, dice: OwnDice) => boolean {
  const [created] = events;
  if (created?.type !== 'match-created' || !seat) return () => true;
  const { number: match, dice: scheme } = created.terms;
  const commitments = new Map<number, string>();
  let opened = 0;
  for (const event of events) {
    if (event.type === 'game-opened') opened = event.game;
    if (event.type === 'committed' && event.seat === seat) commitments.set(opened, event.commitment);
  }
  return (game, dice) =>
    !commitments.has(game) ||
    schemeOf(scheme).player?.commitment({ match, game }, seat, dice) === commitments.get(game);
}

function pagesOf(parts: readonly Receipt[], merged: Receipt): ReceiptGame[] {
  const mayBeOwn = committedIn(merged);
  const pages = new Map<number, ReceiptGame>();
  for (const { sequence, secret, revealed, ...rest } of parts.flatMap(({ games }) => games)) {
    const page: ReceiptGame = { ...rest, ...pages.get(rest.game) };
    const hasDice = (page.sequence ?? page.secret) !== undefined;
    if (!hasDice && (sequence ?? secret) && mayBeOwn(page.game, { sequence, secret }))
      Object.assign(page, sequence ? { sequence } : { secret });
    if (revealed && revealed.n >= (page.revealed?.n ?? 0)) page.revealed = revealed;
    pages.set(page.game, page);
  }
  return [...pages.values()];
}

/**
 * One receipt from what the tabs of a device saved of it, whole or as news, earliest first.
 * A part may come twice. Where two differ, the earlier stands.
 */
export function mergeReceipts(first: Receipt, ...later: readonly Receipt[]): Receipt {
  if (later.length === 0) return first;
  const parts = [first, ...later];
  const merged: Receipt = Object.assign({}, ...parts.toReversed(), {
    seat: parts.find(({ seat }) => seat)?.seat ?? null,
    events: eventsOf(parts),
    heads: distinct(
      parts.flatMap(({ heads }) => heads),
      ({ signature }) => signature,
    ),
  });
  const commands = parts.flatMap((part) => part.commands ?? []);
  if (merged.commands) merged.commands = distinct(commands, ({ id, refused }) => `${id} ${refused}`);
  if (merged.keys) merged.keys = [...new Set(parts.flatMap((part) => part.keys ?? []))];
  return { ...merged, games: pagesOf(parts, merged) };
}
