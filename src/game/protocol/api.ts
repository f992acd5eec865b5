import * as z from 'zod';
import { ONLINE_SCHEMES } from '../dice/scheme.js';
import { CLOCKS, RESULT_REASONS } from './events.js';
import {
  hex32Schema,
  matchIdSchema,
  matchLengthSchema,
  nameSchema,
  ordinalSchema,
  scoreSchema,
  seatSchema,
  tokenSchema,
  variantSchema,
} from './values.js';

export const API = '/api/v1';

export const MATCH_STATES = ['waiting', 'playing', 'ended'] as const;

export const MATCH_CREATORS = ['anyone', 'members', 'services'] as const;

const schemeSchema = z.enum(ONLINE_SCHEMES);
const botSchema = z.boolean().default(false).describe('A program takes this seat, and is labelled so');

export const createMatchSchema = z.object({
  name: nameSchema,
  variant: variantSchema,
  length: matchLengthSchema.describe('Points needed to win'),
  dice: schemeSchema.optional().describe('Default: sealed, if the server offers it'),
  listed: z.boolean().default(false).describe('Shown in the lobby, and open to anyone'),
  cube: z.boolean().optional().describe('Default: on in backgammon, off in long nardy'),
  clock: z.enum(CLOCKS).default('standard').describe('`none` only for a match that is not listed'),
  privateChat: z.boolean().default(true).describe('False lets spectators read the chat'),
  bot: botSchema,
});
export type CreateMatch = z.input<typeof createMatchSchema>;

export const joinMatchSchema = z.object({
  name: nameSchema,
  invite: tokenSchema.optional().describe('Needed unless the match is listed'),
  token: tokenSchema
    .regex(/^[\w-]{32,}$/, 'expected at least 32 letters, digits, - or _')
    .optional()
    .describe('A random token of your own making, so that the request is safe to repeat'),
  bot: botSchema,
});
export type JoinMatch = z.input<typeof joinMatchSchema>;

export const ticketSchema = z.object({
  id: matchIdSchema,
  number: ordinalSchema,
  seat: seatSchema,
  token: z.string().describe('Holds the seat. The server keeps only its hash'),
});
export type Ticket = z.infer<typeof ticketSchema>;

export const hostTicketSchema = ticketSchema.extend({
  invite: z.string().describe('Lets one opponent join'),
});
export type HostTicket = z.infer<typeof hostTicketSchema>;

export const seatedPlayerSchema = z.object({
  name: z.string(),
  bot: z.boolean(),
  member: ordinalSchema.optional().describe("A member's lasting number. A guest has none"),
});
export type SeatedPlayer = z.infer<typeof seatedPlayerSchema>;

export const matchSummarySchema = z.object({
  id: matchIdSchema,
  number: ordinalSchema,
  createdAt: z.iso.datetime(),
  variant: variantSchema,
  length: matchLengthSchema,
  cube: z.boolean(),
  dice: schemeSchema,
  clock: z.enum(CLOCKS),
  listed: z.boolean(),
  privateChat: z.boolean(),
  allowsRematch: z.boolean(),
  state: z.enum(MATCH_STATES),
  rated: z.boolean(),
  white: seatedPlayerSchema,
  black: seatedPlayerSchema.nullable(),
  score: scoreSchema,
  winner: seatSchema.nullable(),
  endReason: z.enum(RESULT_REASONS).nullable(),
  endedAt: z.iso.datetime().nullable(),
});
export type MatchSummary = z.infer<typeof matchSummarySchema>;

export const matchListSchema = z.object({ matches: z.array(matchSummarySchema) });

export const presenceSchema = z.object({
  white: z.boolean(),
  black: z.boolean(),
  callable: z.array(seatSchema).describe('Those of the absent players whom a notification can reach'),
});
export type Presence = z.infer<typeof presenceSchema>;

export const publicKeysSchema = z.object({
  keys: z.array(z.object({ id: z.string(), publicKey: hex32Schema, createdAt: z.iso.datetime() })),
});
export type PublicKeys = z.infer<typeof publicKeysSchema>;

export const PAGE_NAMES = ['privacy', 'rules', 'contact'] as const;

export const siteSchema = z.object({
  name: z.string(),
  schemes: z.array(schemeSchema).describe('The dice schemes that this server offers'),
  supportAddress: z.string().nullable(),
  matchCreation: z.enum(MATCH_CREATORS).describe('Who may create a match'),
  members: z.boolean().describe('Whether players can sign up'),
  needsInvitation: z.boolean().describe('Whether signing up takes an invitation from an admin'),
  pages: z.array(z.enum(PAGE_NAMES)).describe('Those that `/pages/{name}` has'),
  takesPasswords: z.boolean().describe('False if this request came over plain HTTP from another machine'),
});
export type Site = z.infer<typeof siteSchema>;
