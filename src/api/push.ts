import * as z from 'zod';
import { tokenSchema } from '../game/protocol/index.js';
import { MOST_PUSH_TOKENS } from '../game/protocol/limits.js';
import { LANGUAGES } from '../platform/translate.js';

const base64url = (bytes: number): z.ZodString =>
  z
    .string()
    .regex(new RegExp(`^[\\w-]{${Math.ceil((bytes * 4) / 3)}}=*$`), `Expected ${bytes} bytes in base64url`);

export const pushKeySchema = z.object({
  publicKey: z.string().describe("The server's VAPID key in base64url: the `applicationServerKey`"),
});

export const endpointSchema = z.object({ endpoint: z.url().max(2000) });

export const subscriptionSchema = endpointSchema.extend({
  keys: z.object({ p256dh: base64url(65).max(88), auth: base64url(16).max(24) }),
  language: z.enum(LANGUAGES).default('en'),
  tokens: z
    .array(tokenSchema)
    .max(MOST_PUSH_TOKENS)
    .default([])
    .describe('All that this browser holds as a guest: of seats, of the queue and of tournaments'),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

/** What the service worker finds in a push, as JSON. */
export interface PushMessage {
  readonly title: string;
  readonly body: string;
  /** The page that a tap opens. */
  readonly path: string;
}
