import * as z from 'zod';
import {
  countSchema,
  hex32Schema,
  LIMITS,
  lineSchema,
  matchIdSchema,
  nameSchema,
  ordinalSchema,
  publicMemberSchema,
  RESULT_REASONS,
  scoreSchema,
  seatedPlayerSchema,
  seatSchema,
  signedHeadSchema,
  tokenSchema,
} from '../game/protocol/index.js';
import {
  actSchema,
  drawSchema,
  leagueSchema,
  stampSchema,
  standingSchema,
  TOURNAMENT_LIMITS,
  type TournamentEvent,
  termsSchema,
} from '../game/tournament/events.js';
import { STAGES } from '../game/tournament/state.js';

export const ATTEND_EVERY_MS = 2500;
/** Check-in opens by itself this long before a set start. */
export const CHECK_IN_MS = 30 * 60_000;
export const LIST_CHARACTERS = 100_000;

const { shape } = termsSchema;

export const newLeagueSchema = z.strictObject({
  endsAt: leagueSchema.shape.endsAt,
  divisions: leagueSchema.shape.divisions.optional().describe('1, or as many as in the previous season'),
  sizes: leagueSchema.shape.sizes,
  promoted: leagueSchema.shape.promoted.default(1),
  unplayed: leagueSchema.shape.unplayed.default('both-lose'),
  previous: leagueSchema.shape.previous.describe(
    'A finished league of yours. Its players are expected, and seeded with promotion and relegation',
  ),
});

export const newTournamentSchema = z.strictObject({
  ...shape,
  consolation: shape.consolation.default(false),
  rounds: shape.rounds.default(null),
  clock: shape.clock.default('standard'),
  dice: shape.dice.optional(),
  rated: shape.rated.default(false),
  listed: shape.listed.default(true),
  startsAt: shape.startsAt.default(null),
  roundMinutes: shape.roundMinutes.default(null),
  breakSeconds: shape.breakSeconds.default(20),
  waitMinutes: shape.waitMinutes.optional().describe('5 unless you say, and 15 in a league'),
  league: newLeagueSchema.optional(),
});
export type NewTournament = z.input<typeof newTournamentSchema>;

export const seedsSchema = z.object({
  order: z
    .array(ordinalSchema)
    .max(TOURNAMENT_LIMITS.most)
    .describe('Entrants, best first. Empty: no named seeds'),
});

export const startSchema = z.object({
  without: z
    .array(ordinalSchema)
    .max(TOURNAMENT_LIMITS.entries)
    .optional()
    .describe('The absent entrants whom you agree to leave out. If anybody else would be, there is no draw'),
});

export const guestSchema = z.object({
  token: tokenSchema.min(32).optional().describe('A guest makes one up on entering, and keeps it'),
});

export const entrySchema = guestSchema.extend({
  name: nameSchema.optional().describe("A guest's"),
  bot: z.boolean().default(false),
});

export const namesSchema = z
  .object({
    names: z.array(nameSchema).max(TOURNAMENT_LIMITS.entries).optional(),
    text: z
      .string()
      .max(LIST_CHARACTERS)
      .optional()
      .describe('Cells from a spreadsheet, or one name to a line'),
  })
  .refine(({ names, text }) => !names !== (text === undefined), 'expected either "names" or "text"');

export const listedSchema = z.object({
  added: z.array(z.string()),
  repeated: z.array(z.string()).describe('Names that were there already'),
  ignored: z.array(z.string()).describe('The columns of `text` that were left out, by heading or number'),
});

export const handBackSchema = z.object({
  entrant: ordinalSchema,
  token: tokenSchema.min(32).describe('Make one up, and give it to the guest'),
  reason: lineSchema(LIMITS.reasonLength),
});

export const attendanceSchema = guestSchema.extend({
  randomness: hex32Schema.optional().describe('Checks you in while that is open, and goes into the draw'),
  ready: z.boolean().default(true).describe('False only looks: your next match does not start'),
});

export const attendingSchema = z.object({
  entrant: ordinalSchema.nullable().describe('Null if you have not entered'),
  stage: z.enum(STAGES),
  isOut: z.boolean().describe('You have withdrawn, or the organiser has withdrawn you'),
  tookRandomness: z.boolean().describe('You are checked in with the randomness of this request'),
  next: z
    .object({
      fixture: z.string(),
      call: z.object({ seq: ordinalSchema, hash: hex32Schema }).describe("Goes into the match's occasion"),
      seat: seatSchema,
      token: z.string().describe('Holds your seat in the match'),
      match: matchIdSchema.nullable().describe('Null until it opens and both are there'),
    })
    .nullable(),
});
export type Attending = z.infer<typeof attendingSchema>;

export const tournamentListSchema = z.object({
  mayCreate: z.boolean(),
  tournaments: z.array(
    z.object({ id: z.string(), name: z.string(), stage: z.enum(STAGES), createdAt: z.iso.datetime() }),
  ),
});
export type TournamentList = z.infer<typeof tournamentListSchema>;

const slotSchema = ordinalSchema
  .nullable()
  .optional()
  .describe('An entrant. Null for nobody; left out while unknown');

export const fixtureSchema = z.object({
  id: z.string(),
  bracket: z.enum(['R', 'C']),
  round: ordinalSchema,
  length: ordinalSchema,
  white: slotSchema,
  black: slotSchema,
  winner: slotSchema,
  isPlayed: z.boolean().describe("It has a winner by play, or by the organiser's word"),
  playBy: countSchema.optional().describe('In a league: by when it must have begun'),
  ruling: z
    .enum(['lapsed', 'overruled'])
    .optional()
    .describe('In a league: how it got a result with no call'),
  call: z
    .object({
      opensAt: countSchema,
      deadline: countSchema.describe('With any extension, and any time for which the server was down'),
      isHeldUp: z
        .boolean()
        .optional()
        .describe('Maintenance is on, or has made it wait. Nobody loses it by not coming'),
      match: matchIdSchema.nullable(),
      score: scoreSchema.nullable(),
      how: z.enum([...RESULT_REASONS, 'overruled']).nullable(),
    })
    .optional(),
});
export type FixtureView = z.infer<typeof fixtureSchema>;

/** The cells of a cross-table, from the side of the row's player. */
export const CELLS = {
  won: '1',
  lost: '0',
  wonUnplayed: '+',
  lostUnplayed: '-',
  half: '=',
  toPlay: '.',
  /** Against oneself, or with a player whose matches are struck out. */
  none: 'x',
} as const;

const seasonSchema = z.object({
  endsAt: countSchema.describe('As it stands now. Single matches may have longer'),
  divisions: z.array(
    z.object({
      entrants: z.array(ordinalSchema).describe('In the order of the standings'),
      cells: z
        .array(z.string())
        .describe('The cross-table: a row for each entrant, and a character for each opponent'),
    }),
  ),
  next: z.string().nullable().describe('The id of the next season'),
});

export const viewSchema = z.object({
  id: z.string(),
  organiser: publicMemberSchema,
  terms: termsSchema,
  stage: z.enum(STAGES),
  isPaused: z.boolean(),
  now: countSchema,
  commitment: hex32Schema,
  drawn: drawSchema.optional(),
  entrants: z.array(
    seatedPlayerSchema.extend({
      number: ordinalSchema,
      hasEntered: z.boolean(),
      isOut: z.boolean(),
      randomness: hex32Schema.optional(),
      rating: z.int().optional().describe('When they entered, if players are seeded by it'),
    }),
  ),
  namedSeeds: z.array(ordinalSchema).describe('As the organiser has named them'),
  seeds: z.array(ordinalSchema).describe('Best first. Before the draw: as they would be if everybody came'),
  champion: ordinalSchema.optional().describe('Of a knockout, as soon as its final is decided'),
  consolationWinner: ordinalSchema.optional(),
  league: seasonSchema.optional(),
  rounds: countSchema.describe('Of the main bracket, or of the table'),
  fixtures: z
    .array(fixtureSchema)
    .describe('In a long schedule, those of some rounds, and all that are open'),
  isWhole: z.boolean().describe('False for a long schedule. Ask for more of it with `round` or `entrant`'),
  standings: z.array(standingSchema),
  acts: z.array(actSchema.and(stampSchema)),
});
export type TournamentView = z.infer<typeof viewSchema>;

export const RECORD_FORMAT = 'fairgammon-tournament';
export const RECORD_FILE = 'tournament.json';

/** Events are left as they are: a field that a later version adds is part of the hash. */
export const recordSchema = z.object({
  format: z.literal(RECORD_FORMAT),
  version: z.literal([1, 2, 3]),
  events: z.array(z.unknown()).min(1),
  head: signedHeadSchema,
});

/** A tournament keeps the version under which it was drawn. */
export function versionOf(events: readonly TournamentEvent[]): 1 | 2 | 3 {
  const drawn = events.find((event) => event.type === 'drawn');
  return drawn ? (drawn.version ?? (drawn.seed ? 2 : 1)) : 3;
}

/** What the server's signature names in place of a match. */
export function signedName(tournament: string): string {
  return `tournament-${tournament}`;
}
