// The library takes a moment to load and some memory, so this file is loaded only when a passkey is used.
import {
  type AuthenticationResponseJSON,
  generateAuthenticationOptions,
  generateRegistrationOptions,
  type RegistrationResponseJSON,
  verifyAuthenticationResponse,
  verifyRegistrationResponse,
} from '@simplewebauthn/server';
import { decodeAttestationObject, decodeClientDataJSON } from '@simplewebauthn/server/helpers';
import type { FastifyReply } from 'fastify';
import { MEMBER_LIMITS } from '../../api/accounts.js';
import { type RefusedError, refused } from '../../game/protocol/index.js';
import type { Member } from '../db/generated/client.js';
import { type Transaction, transact } from '../db/transaction.js';
import { publicOrigin } from '../http/context.js';
import { nativeSha256, randomToken } from '../keys/secrets.js';
import { lockMember } from './directory.js';
import type { AccountsContext, Caller } from './members.js';

const CHALLENGE_MS = 5 * 60_000;
/** No attestation is asked for. To check the other formats, the library would fetch addresses from their certificates. */
const FORMATS = ['none', 'packed'];

/** WebAuthn's own JSON, for the browser. */
type Options = Record<string, unknown>;
type Answer = RegistrationResponseJSON | AuthenticationResponseJSON;

function refusal(cause: string): RefusedError {
  return refused('wrong-passkey', `The passkey was not accepted: ${cause}`);
}

/** Whatever goes wrong in reading an answer is the answer's fault. */
async function reading<Result>(read: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (error) {
    throw refusal((error as Error).message);
  }
}

function requireRoom(passkeys: number): void {
  if (passkeys < MEMBER_LIMITS.passkeys) return;
  throw refused('limit-reached', `A member has at most ${MEMBER_LIMITS.passkeys} passkeys.`);
}

/** One request of WebAuthn's two ceremonies. Passkeys are bound to the name by which the site was reached. */
export class PasskeyRequest {
  readonly #context: AccountsContext;
  readonly #reply: FastifyReply;
  readonly #site: URL;

  constructor(context: AccountsContext, reply: FastifyReply) {
    const site = URL.parse(publicOrigin(context.config, reply.request));
    if (!site) throw refused('malformed', 'The Host header names no host.');
    this.#context = context;
    this.#reply = reply;
    this.#site = site;
  }

  async beginAdding({ member, device }: Caller): Promise<Options> {
    const { config, database } = this.#context;
    const passkeys = await database.prisma.passkey.findMany({ where: { member: member.number } });
    requireRoom(passkeys.length);
    const options = await generateRegistrationOptions({
      rpName: config.SITE_NAME,
      rpID: this.#site.hostname,
      userName: member.name,
      userDisplayName: member.name,
      excludeCredentials: passkeys.map(({ credentialId }) => ({ id: credentialId })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'preferred' },
    });
    return this.#keepChallenge(options, device);
  }

  async add(caller: Caller, response: RegistrationResponseJSON, name: string): Promise<void> {
    const { clock, members } = this.#context;
    const { registrationInfo } = await reading(() => {
      const attestation = Buffer.from(response.response.attestationObject, 'base64url');
      if (!FORMATS.includes(decodeAttestationObject(attestation).get('fmt')))
        throw new Error('It came with an attestation that was not asked for.');
      return verifyRegistrationResponse({ response, ...this.#expectations(response) });
    });
    if (!registrationInfo) throw refusal('Its signature is wrong.');
    const { id: credentialId, publicKey, counter } = registrationInfo.credential;
    const member = caller.member.number;
    await members.reviseAs(caller, async (transaction) => {
      await this.#spendChallenge(transaction, response, caller.device);
      requireRoom(await transaction.passkey.count({ where: { member } }));
      const key = { credentialId, publicKey: Buffer.from(publicKey).toString('base64'), counter };
      const data = { id: randomToken(16), member, name, ...key, createdAt: new Date(clock.now()) };
      const { count } = await transaction.passkey.createMany({ data, skipDuplicates: true });
      if (count === 0) throw refusal('It has been added before.');
    });
  }

  async beginSignIn(): Promise<Options> {
    return this.#keepChallenge(await generateAuthenticationOptions({ rpID: this.#site.hostname }), null);
  }

  async signIn(response: AuthenticationResponseJSON): Promise<Member> {
    const { database, members } = this.#context;
    const credentialId = await reading(() => Buffer.from(response.id, 'base64url').toString('base64url'));
    const where = { credentialId };
    const passkey = await database.prisma.passkey.findUnique({ where, include: { owner: true } });
    if (!passkey) throw refusal("It is no member's.");
    const publicKey = Uint8Array.from(Buffer.from(passkey.publicKey, 'base64'));
    const credential = { id: credentialId, publicKey, counter: Number(passkey.counter) };
    const { verified, authenticationInfo } = await reading(() =>
      verifyAuthenticationResponse({ response, credential, ...this.#expectations(response) }),
    );
    if (!verified) throw refusal('Its signature is wrong.');
    const token = await transact(database.prisma, async (transaction) => {
      await lockMember(transaction, passkey.member);
      await this.#spendChallenge(transaction, response, null);
      const data = { counter: authenticationInfo.newCounter };
      const { count } = await transaction.passkey.updateMany({ where, data });
      if (count === 0) throw refusal('It has just been removed.');
      return members.sessions.create(transaction, this.#reply.request, passkey.member);
    });
    await members.sessions.setCookie(this.#reply, token);
    return passkey.owner;
  }

  /** That the challenge is one of ours is for `#spendChallenge` to find. */
  #expectations({ response }: Answer) {
    return {
      expectedChallenge: decodeClientDataJSON(response.clientDataJSON).challenge,
      expectedOrigin: this.#site.origin,
      expectedRPID: this.#site.hostname,
      requireUserVerification: false,
    };
  }

  async #keepChallenge(options: { challenge: string }, session: string | null): Promise<Options> {
    const { clock, database } = this.#context;
    const data = { hash: nativeSha256(options.challenge), session, until: clock.now() + CHALLENGE_MS };
    await database.prisma.passkeyChallenge.create({ data });
    return { ...options };
  }

  async #spendChallenge(transaction: Transaction, answer: Answer, session: string | null): Promise<void> {
    const hash = nativeSha256(String(this.#expectations(answer).expectedChallenge));
    const where = { hash, session, until: { gt: this.#context.clock.now() } };
    const { count } = await transaction.passkeyChallenge.deleteMany({ where });
    if (count === 0) throw refusal('Its challenge has expired, or has been used. Try again.');
  }
}
