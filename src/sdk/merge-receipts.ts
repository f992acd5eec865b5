import { type OwnDice, schemeOf } from '../game/dice/index.js';
import type { ChainedEvent, SignedHead } from '../game/protocol/index.js';
import { linkViolation } from '../game/record/chain.js';
import type { Alarm, Receipt, ReceiptGame, SentCommand } from '../game/record/receipt.js';

function distinct<Item>(items: readonly Item[], identityOf: (item: Item) => unknown): Item[] {
  return [...new Map(items.map((item) => [identityOf(item), item])).values()];
}

export function identityOfCommand({ id, refused, denied }: SentCommand): string {
  return `${id} ${refused} ${denied}`;
}

/** The history that was saved first, and what a tab was shown instead of it, from where the two part. */
function historiesIn(parts: readonly Receipt[]): { events: ChainedEvent[]; rival: ChainedEvent[] } {
  const [events, rival]: [ChainedEvent[], ChainedEvent[]] = [[], []];
  const continues = (history: readonly ChainedEvent[], event: ChainedEvent): boolean =>
    !linkViolation(history.at(-1)?.hash ?? '', event);
  for (const event of parts.flatMap((part) => part.events)) {
    if (events[event.seq - 1]?.hash === event.hash) continue;
    if (rival.length > 0) [events, rival].find((history) => continues(history, event))?.push(event);
    else if (event.seq === events.length + 1) events.push(event);
    else if (event.seq <= events.length) rival.push(event);
  }
  return { events, rival };
}

function forkAlarm(
  events: readonly ChainedEvent[],
  rival: ChainedEvent[],
  heads: SignedHead[],
): Alarm | undefined {
  const [first] = rival;
  if (!first) return undefined;
  const { seq, hash: actual } = first;
  const message = 'The server showed this device two histories.';
  return {
    seq,
    about: 'order',
    message,
    expected: events[seq - 1]?.hash ?? '',
    actual,
    events: rival,
    heads,
  };
}

/** Whether these dice can be the seat's in a game: they are the ones that it committed to, if it has. */
function committedIn({ events, seat }: Receipt): (game: number, dice: OwnDice) => boolean {
  const [created] = events;
  if (created?.type !== 'match-created' || !seat) return () => true;
  const { id, number: match, dice: scheme } = created.terms;
  const commitments = new Map<number, string>();
  let opened = 0;
  for (const event of events) {
    if (event.type === 'game-opened') opened = event.game;
    if (event.type === 'committed' && event.seat === seat) commitments.set(opened, event.commitment);
  }
  return (game, dice) =>
    !commitments.has(game) ||
    schemeOf(scheme).player?.commitment({ id, match, game }, seat, dice) === commitments.get(game);
}

function gamesOf(parts: readonly Receipt[], merged: Receipt): ReceiptGame[] {
  const mayBeOwn = committedIn(merged);
  const entries = new Map<number, ReceiptGame>();
  for (const { sequence, secret, salt, revealed, ...rest } of parts.flatMap(({ games }) => games)) {
    const entry: ReceiptGame = { ...rest, ...entries.get(rest.game) };
    const hasDice = (entry.sequence ?? entry.secret) !== undefined;
    if (!hasDice && (sequence ?? secret) && mayBeOwn(entry.game, { sequence, secret }))
      Object.assign(entry, sequence && { sequence }, secret && { secret }, salt && { salt });
    if (revealed && revealed.n >= (entry.revealed?.n ?? 0)) entry.revealed = revealed;
    entries.set(entry.game, entry);
  }
  return [...entries.values()];
}

/**
 * One receipt from what the tabs of a device saved of it, whole or as news, earliest first.
 * A part may come twice. Where two differ, the earlier stands, and two histories make an alarm that keeps both.
 */
export function mergeReceipts(first: Receipt, ...later: readonly Receipt[]): Receipt {
  if (later.length === 0) return first;
  const parts = [first, ...later];
  const listed = <Item>(listOf: (part: Receipt) => readonly Item[] | undefined): Item[] =>
    parts.flatMap((part) => listOf(part) ?? []);
  const { events, rival } = historiesIn(parts);
  const heads = distinct(
    listed((part) => part.heads),
    ({ signature }) => signature,
  );
  const isRivals = ({ seq, hash }: SignedHead): boolean => rival.length > 0 && events[seq - 1]?.hash !== hash;
  const alarm = forkAlarm(events, rival, heads.filter(isRivals));
  const merged: Receipt = Object.assign({}, ...parts.toReversed(), alarm && { alarm }, {
    seat: parts.find(({ seat }) => seat)?.seat ?? null,
    events,
    heads: heads.filter((head) => !isRivals(head)),
  });
  if (merged.commands) {
    merged.commands = distinct(
      listed((part) => part.commands),
      identityOfCommand,
    );
    merged.commandsFrom = parts.reduce((from, part) => Math.max(from, part.commandsFrom ?? 0), 0);
  }
  if (merged.keys) merged.keys = [...new Set(listed((part) => part.keys))];
  if (merged.leaps)
    merged.leaps = distinct(
      listed((part) => part.leaps),
      ({ seq }) => seq,
    );
  if (merged.clock) merged.clock = parts.findLast(({ clock }) => clock)?.clock;
  return { ...merged, games: gamesOf(parts, merged) };
}
