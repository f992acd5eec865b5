import * as z from 'zod';
import { commaList } from '../config.js';

const PREFIX = 'whsec_';
const SHORTEST_SECRET_BYTES = 16;

function isSecret(text: string): boolean {
  const encoded = text.slice(PREFIX.length);
  return (
    text.startsWith(PREFIX) &&
    z.base64().safeParse(encoded).success &&
    Buffer.byteLength(encoded, 'base64') >= SHORTEST_SECRET_BYTES
  );
}

const secretSchema = z
  .string()
  .refine(isSecret, `expected ${PREFIX} and the base64 of ${SHORTEST_SECRET_BYTES} or more random bytes`);

export const settings = z
  .object({
    WEBHOOK_URL: z
      .url({ protocol: /^https?$/, error: 'expected an http or https address' })
      .refine(
        (url) => !(URL.parse(url)?.username || URL.parse(url)?.password),
        'must have no user or password: the signature shows who calls',
      )
      .optional(),
    WEBHOOK_SECRET: commaList.pipe(z.array(secretSchema)).default([]),
  })
  .refine(({ WEBHOOK_URL, WEBHOOK_SECRET }) => !WEBHOOK_URL || WEBHOOK_SECRET.length > 0, {
    path: ['WEBHOOK_SECRET'],
    message: `WEBHOOK_URL needs one. Make it with: echo "${PREFIX}$(openssl rand -base64 32)"`,
  });
