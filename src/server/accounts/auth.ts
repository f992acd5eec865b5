// Sessions and passkeys, by better-auth. None of its own routes is mounted: ours call it, with our limits and errors.
import { passkey } from '@better-auth/passkey';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { createAuthEndpoint } from 'better-auth/api';
import { setSessionCookie } from 'better-auth/cookies';
import { betterAuth } from 'better-auth/minimal';
import * as z from 'zod';
import type { Member, MemberSession, PrismaClient } from '../db/generated/client.js';
import { ADDRESS_HEADER, COOKIE_PREFIX, SESSION_SECONDS } from './browser-request.js';

/** Sets the cookie of a session that is already stored, so that its row can be part of a transaction of ours. */
const storedSessions = {
  id: 'stored-sessions',
  endpoints: {
    setCookie: createAuthEndpoint.serverOnly(
      { method: 'POST', body: z.custom<{ session: MemberSession; user: Member }>() },
      (call) => setSessionCookie(call, call.body, false),
    ),
  },
};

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
    plugins: [
      storedSessions,
      passkey({ rpName: siteName, authenticatorSelection: { residentKey: 'required' } }),
    ],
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
