// What a player's device holds a tournament's server to. The page and the SDK both check it here.

import type { Attending, TournamentView } from '../api/tournaments.js';
import type { AgreedTerms } from '../game/record/agreed-terms.js';
import { rulesOf } from '../game/rules/index.js';
import { type Contribution, commitmentTo, followsFrom } from '../game/tournament/draw.js';
import type { Terms } from '../game/tournament/events.js';
import { makeOccasion } from '../game/tournament/occasion.js';
import { seedsAmong } from '../game/tournament/seeds.js';
import { lengthIn } from '../game/tournament/state.js';

/** In English. The pages have each in Russian too. */
export const DRAW_ALARMS = {
  'wrong-draw': 'The draw is not the one that the numbers sealed beforehand should give.',
  'changed-draw': 'The draw is not the one that this device saw before.',
  'unbound-draw': 'The draw is made so that the server could change it afterwards.',
  'changed-seeds': 'The seeds in the draw are not the ones that this device saw beforehand.',
  'left-out': "The server has left this device's random number out of the draw.",
} as const;
export type DrawAlarm = keyof typeof DRAW_ALARMS;

/** Each part as the device first saw it. */
export interface Seen {
  readonly commitment: string;
  readonly terms: Terms;
  /** Such a tournament cannot be an old one, whose matches do not bind the draw. */
  readonly wasUndrawn: boolean;
  /** From when check-in has opened. No randomness may leave the device before they are kept. */
  readonly namedSeeds?: readonly number[] | undefined;
  /** By entrant and member, since a number may be passed on. Null for one who has entered with none. */
  readonly ratings: Readonly<Record<string, number | null>>;
  readonly seed?: string | undefined;
}

type Player = TournamentView['entrants'][number];

const keyOf = ({ number, member = 0 }: Player): string => `${number} ${member}`;

export function see(seen: Partial<Seen>, view: TournamentView): Seen {
  const { commitment, terms, drawn, stage, namedSeeds, entrants } = view;
  const rated = terms.seedsByRating ? entrants.filter(({ hasEntered }) => hasEntered) : [];
  return {
    commitment: seen.commitment ?? commitment,
    terms: seen.terms ?? terms,
    wasUndrawn: seen.wasUndrawn ?? !drawn,
    namedSeeds: seen.namedSeeds ?? (stage === 'entries' ? undefined : namedSeeds),
    ratings: {
      ...Object.fromEntries(rated.map((player) => [keyOf(player), player.rating ?? null])),
      ...seen.ratings,
    },
    seed: seen.seed ?? drawn?.seed,
  };
}

function contributionsIn({ drawn, entrants }: TournamentView): Contribution[] {
  return entrants.flatMap(({ number, randomness = '' }) =>
    drawn?.order.includes(number) ? { entrant: number, randomness } : [],
  );
}

function seedsDue({ namedSeeds = [], ratings, terms }: Seen, { drawn, entrants }: TournamentView): number[] {
  const players = entrants
    .filter(({ number }) => drawn?.order.includes(number))
    .map((player) => ({ ...player, rating: ratings[keyOf(player)] ?? undefined }));
  return seedsAmong(players, namedSeeds, terms);
}

/** An entrant, and the randomness that this device has sent for them. */
export interface OwnPart {
  readonly entrant: number;
  readonly sent: ReadonlySet<string>;
}

export function isInDraw(view: TournamentView, own: OwnPart): boolean {
  return contributionsIn(view).some(
    ({ entrant, randomness }) => entrant === own.entrant && own.sent.has(randomness),
  );
}

/** Give `own` only if no other device can have checked that entrant in. */
export function drawAlarm(seen: Seen, view: TournamentView, own?: OwnPart): DrawAlarm | undefined {
  const { drawn, entrants } = view;
  if (!drawn) return undefined;
  if (commitmentTo(drawn.secret) !== seen.commitment || !followsFrom(drawn, contributionsIn(view)))
    return 'wrong-draw';
  if (seedsDue(seen, view).join() !== (drawn.seeds ?? []).join()) return 'changed-seeds';
  if (drawn.seed !== seen.seed) return 'changed-draw';
  if (drawn.seed === undefined && seen.wasUndrawn) return 'unbound-draw';
  if (!own || isInDraw(view, own)) return undefined;
  const hasWithdrawn = entrants[own.entrant - 1]?.isOut && !drawn.order.includes(own.entrant);
  return hasWithdrawn ? undefined : 'left-out';
}

/** The terms that the player entered for, on an occasion that binds the draw that this device has checked. */
export function agreedFor(
  tournament: string,
  { terms, seed }: Seen,
  { fixture, call }: NonNullable<Attending['next']>,
): AgreedTerms {
  const { variant, dice, clock, rated } = terms;
  const [length, cube] = [lengthIn(terms, fixture), rulesOf(variant).cubeByDefault];
  return { variant, length, cube, dice, clock, rated, occasion: makeOccasion(tournament, call, seed) };
}
