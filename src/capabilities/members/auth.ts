// Sessions and passkeys, by better-auth. None of its own routes is mounted: ours call it, with our limits and errors.
import { passkey } from '@better-auth/passkey';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { betterAuth } from 'better-auth/minimal';
import type { PrismaClient } from '../../store/generated/client.js';
import { ADDRESS_HEADER, COOKIE_PREFIX } from './browser-request.js';
import { hashPassword, verifyPassword } from './passwords.js';

const SESSION_SECONDS = 90 * 24 * 3600;

export interface AuthSetting {
  readonly prisma: PrismaClient;
  readonly secret: string;
  readonly siteName: string;
  /** Passkeys are bound to it, and it says whether cookies are `Secure`. */
  readonly origin: string;
}

// Its type is made by the library from the options, and cannot be written out.
export function makeAuth({ prisma, secret, siteName, origin }: AuthSetting) {
  return betterAuth({
    secret,
    baseURL: origin,
    database: prismaAdapter(prisma, { provider: 'postgresql' }),
    user: { modelName: 'member' },
    // What needs a fresh proof asks for the password.
    session: { modelName: 'memberSession', expiresIn: SESSION_SECONDS, freshAge: 0 },
    account: { modelName: 'memberLogin' },
    emailAndPassword: { enabled: true, password: { hash: hashPassword, verify: verifyPassword } },
    plugins: [passkey({ rpName: siteName, authenticatorSelection: { residentKey: 'required' } })],
    advanced: {
      cookiePrefix: COOKIE_PREFIX,
      useSecureCookies: origin.startsWith('https:'),
      ipAddress: { ipAddressHeaders: [ADDRESS_HEADER] },
    },
    logger: { disabled: true },
    telemetry: { enabled: false },
  });
}

export type Auth = ReturnType<typeof makeAuth>['api'];
