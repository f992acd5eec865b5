// Keeps every match that is finished on this device: at its end, or later if the page was closed by then.
import { readEvents } from '../../engine/review/read/own-formats.js';
import { fold } from '../../game/match/index.js';
import type { MatchEvent } from '../../game/protocol/index.js';
import type { BySeat, Seat } from '../../game/rules/index.js';
import { PLAYER, parseSaved } from '../../offline/index.js';
import { translate } from '../../platform/translate.js';
import { IS_SINGLE_FILE } from '../offline/is-single-file.js';
import { pastMatches } from '../offline/past-store.js';
import { useSavedMatch } from '../offline/saved-match.js';
import { offlineText } from '../offline/text.js';
import { keptReceiptOf } from '../online/kept-receipt.js';
import { type HeldSeat, heldSeats, summaryAt } from '../online/seats.js';
import { usePreferences } from '../preferences.js';
import { getJson } from '../ui/get-json.js';
import { addPlayed } from './entries.js';
import { GUEST, type Owner, useOwner } from './owner.js';
import { database, handOver } from './store.js';

type Events = readonly (MatchEvent & { readonly hash?: string })[];

const sourceOfSeat = ({ id, seat }: Pick<HeldSeat, 'id' | 'seat'>): string => `${id} ${seat}`;

async function noteOn(source: string): Promise<'collected' | Owner | undefined> {
  return (await database()).get('sources', source);
}

function offlineNames(): BySeat<string> {
  const { name, language } = usePreferences.getState();
  const say = (code: string): string => translate(offlineText, { code }, language);
  return { white: name.trim() || say('player'), black: say('computer') };
}

/**
 * Keeps a match that has ended, once. It belongs to the member who sat in it. A guest's goes to `present`,
 * unless that guest has signed up since. Another member's waits until they sign in again.
 */
export async function collect(events: Events, seat: Seat, present = useOwner.getState()): Promise<void> {
  const { terms, members, white, black, at } = fold(events);
  const isOffline = terms.dice === 'seeded';
  const source = isOffline ? (events.at(-1)?.hash ?? '') : sourceOfSeat({ id: terms.id, seat });
  const note = await noteOn(source);
  if (note === 'collected') return;
  const owner = members[seat] ?? note ?? present;
  if (owner !== GUEST && owner !== useOwner.getState()) {
    await (await database()).put('sources', owner, source);
    return;
  }
  if (events.some(({ type }) => type === 'played')) {
    const names = isOffline ? offlineNames() : { white: white.name, black: black?.name ?? '' };
    await addPlayed(owner, { ...readEvents(events), names }, seat, at);
  }
  await (await database()).put('sources', 'collected', source);
}

/** Undefined while the match runs, and if the server does not say. */
async function eventsAt(held: HeldSeat): Promise<Events | undefined> {
  const receipt = await keptReceiptOf(held);
  if (receipt?.events.at(-1)?.type === 'match-ended') return receipt.events;
  if ((await summaryAt(held))?.state !== 'ended') return undefined;
  return (await getJson<{ events: Events }>(`/matches/${held.id}/record`)).events;
}

export async function collectMissed(owner: Owner, signal: AbortSignal): Promise<void> {
  const tryOne = async (source: string, take: () => Promise<unknown>): Promise<void> => {
    signal.throwIfAborted();
    const note = await noteOn(source);
    // One that cannot be read holds up no other, and is tried again at the next visit.
    if (note === undefined || note === owner) await take().catch(() => {});
  };
  const { match } = useSavedMatch.getState();
  if (match?.state.stage === 'ended') await collect(match.events, PLAYER);
  for (const { id, saved } of await pastMatches())
    await tryOne(id, async () => collect(parseSaved(saved).events, PLAYER));
  for (const held of IS_SINGLE_FILE ? [] : await heldSeats())
    await tryOne(sourceOfSeat(held), async () => {
      const events = await eventsAt(held);
      if (events) await collect(events, held.seat, GUEST);
    });
}

/** At sign-up. Not at sign-in: on a shared device, the guest need not be whoever signs in next. */
export async function adoptGuestsProgress(member: Owner): Promise<void> {
  await handOver(member, (await heldSeats()).map(sourceOfSeat));
}
