import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { DEFAULT_ARCHIVE_PREFIX } from '../formats/shot-file.js';
import { ONLINE_SCHEMES } from '../game/dice/index.js';
import { lineSchema, MATCH_CREATORS } from '../game/protocol/index.js';
import { OperatorError } from '../platform/operator-error.js';
import { packageFile } from '../platform/package-file.js';
import { parseNamedTokens } from './http/bearer-auth.js';

const WEEK_SECONDS = 7 * 24 * 3600;

const number = (): z.ZodCoercedNumber =>
  z.coerce.number({ error: ({ code }) => (code === 'invalid_type' ? 'expected a number' : undefined) });
const seconds = (byDefault: number): z.ZodType<number> =>
  number().min(0).max(WEEK_SECONDS).default(byDefault);
const limit = (byDefault: number): z.ZodType<number> => number().int().min(1).default(byDefault);

const commaList = z.string().transform((text) =>
  text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== ''),
);

const originSchema = z.url().transform((url) => new URL(url).origin);

/** These are written into headers and links, so a host may have nothing that means something there. */
const webOriginSchema = z
  .url({
    protocol: /^https?$/,
    hostname: /^[\w.:[\]-]+$/,
    error: 'expected an origin, such as https://club.example',
  })
  .transform((url) => new URL(url).origin);

const proxySchema = z
  .union(
    [z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6(), z.enum(['loopback', 'linklocal', 'uniquelocal'])],
    'expected the addresses or subnets of your proxies, or loopback, linklocal or uniquelocal',
  )
  .refine((proxy) => !proxy.endsWith('/0'), 'trusting every address would let any client choose its own');

const webhookSecretSchema = z.string().refine((text) => {
  const [, encoded = ''] = /^whsec_(.*)$/.exec(text) ?? [];
  return z.base64().safeParse(encoded).success && Buffer.byteLength(encoded, 'base64') >= 24;
}, 'expected whsec_ and the base64 of 24 or more random bytes');

/** Every setting, by the name of its environment variable. docs/configuration.md describes them. */
const settingsSchema = z
  .object({
    HOST: z.string().default('127.0.0.1'),
    PORT: number().int().min(0).max(65_535).default(3000),
    DATA_DIR: z.string().default('data'),
    DATABASE_URL: z.string().optional(),
    BACKUP_DIR: z.string().optional(),
    BACKUPS_KEPT: number().int().min(0).default(7),
    KEYS_DIR: z.string().optional(),
    SIGNING_KEY: z.string().optional(),
    SEALING_KEY: z.string().optional(),
    ADMIN_TOKENS: z.string().optional(),
    AUDIT_SECONDS: seconds(30),
    AUDIT_TRUSTED_KEYS: commaList
      .pipe(z.array(z.string().regex(/^([0-9a-f]{32}){1,2}$/, 'expected public keys or their ids, in hex')))
      .default([]),
    LOG_LEVEL: z.enum(['silent', 'fatal', 'error', 'warn', 'info', 'debug']).default('info'),

    TLS_CERT: z.string().optional(),
    TLS_KEY: z.string().optional(),
    TRUST_PROXY: commaList.pipe(z.array(proxySchema)).default([]),
    ALLOWED_ORIGINS: commaList.pipe(z.array(originSchema)).default([]),
    FRAME_ORIGINS: commaList.pipe(z.array(webOriginSchema)).default([]),
    PUBLIC_URL: webOriginSchema.optional(),
    METRICS: z.enum(['private', 'public']).default('private'),

    SITE_NAME: lineSchema(60).default('Fairgammon'),
    SUPPORT_ADDRESS: lineSchema(200).optional(),
    PAGES_DIR: z.string().optional(),
    WEB_ROOT: z.string().default(fileURLToPath(packageFile('dist/web'))),
    DICE_SCHEMES: commaList.pipe(z.array(z.enum(ONLINE_SCHEMES)).min(1)).default([...ONLINE_SCHEMES]),
    MATCH_CREATION: z.enum(MATCH_CREATORS).default('anyone'),
    ARCHIVE_PREFIX: z
      .string()
      .regex(/^[A-Za-z0-9][\w-]{0,39}$/, 'expected up to 40 letters, digits, - or _')
      .default(DEFAULT_ARCHIVE_PREFIX),

    MEMBERS: z.enum(['on', 'off']).default('on'),
    /** `invited`: only with an invitation from an admin. */
    SIGN_UP: z.enum(['anyone', 'invited']).default('anyone'),
    /** Never `classic`, on which a player can load their own dice. */
    RATED_DICE: z.enum(['sealed', 'live', 'mixed']).optional(),
    /** `chosen`: the members whom an admin has allowed. */
    ORGANISERS: z.enum(['chosen', 'members']).default('chosen'),
    SERVICE_KEYS: z
      .string()
      .transform((text) => parseNamedTokens('SERVICE_KEYS', text))
      .default([]),
    WEBHOOK_URL: z
      .url({ protocol: /^https?$/, error: 'expected an http or https address' })
      .refine(
        (url) => !(URL.parse(url)?.username || URL.parse(url)?.password),
        'must have no user or password: the signature shows who calls',
      )
      .optional(),
    WEBHOOK_SECRET: commaList.pipe(z.array(webhookSecretSchema)).default([]),

    INVITE_SECONDS: seconds(WEEK_SECONDS),
    LISTED_SECONDS: seconds(1800),
    SETUP_SECONDS: seconds(300),
    OFFSET_SECONDS: seconds(15),
    START_SECONDS: seconds(3),
    MATCH_SECONDS: number().min(0).max(WEEK_SECONDS).optional(),

    HELLO_SECONDS: seconds(10),
    COMMANDS_PER_SECOND: limit(100),
    SOCKETS_PER_ADDRESS: limit(1024),
    MATCHES_PER_MINUTE: limit(512),
    SIGN_UPS_PER_HOUR: limit(300),
    REQUESTS_PER_MINUTE: limit(30_000),
    ADDRESS_SHARE: number().int().min(1).max(100).default(20),
  })
  .refine(({ TLS_CERT, TLS_KEY }) => !TLS_CERT === !TLS_KEY, {
    path: ['TLS_KEY'],
    message: 'set both TLS_CERT and TLS_KEY, or neither',
  })
  .refine(({ WEBHOOK_URL, WEBHOOK_SECRET }) => !WEBHOOK_URL || WEBHOOK_SECRET.length > 0, {
    path: ['WEBHOOK_SECRET'],
    message: 'WEBHOOK_URL needs one. Make it with: echo "whsec_$(openssl rand -base64 32)"',
  })
  .transform((settings) => ({
    ...settings,
    BACKUP_DIR: settings.BACKUP_DIR ?? join(settings.DATA_DIR, 'backups'),
    PAGES_DIR: settings.PAGES_DIR ?? join(settings.DATA_DIR, 'pages'),
    KEYS_DIR: settings.KEYS_DIR ?? join(settings.DATA_DIR, 'keys'),
  }));

export type Config = Readonly<z.infer<typeof settingsSchema>>;

export const SETTING_NAMES = Object.keys(settingsSchema.in.shape);

export type Environment = Readonly<Record<string, string | undefined>>;

/** An empty variable counts as unset, as a `.env` file with blanks left in it means it. */
export function readConfig(env: Environment): Config {
  const given = Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]);
  const { data, error } = settingsSchema.safeParse(Object.fromEntries(given));
  if (!error) return data;
  // Values are left out of the message, because some are secrets.
  const faults = error.issues.map(({ path, message }) => `  ${String(path[0])}: ${message}`);
  throw new OperatorError(['The configuration is not valid.', ...faults].join('\n'));
}
