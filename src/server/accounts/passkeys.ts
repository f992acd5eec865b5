import type { AuthenticationResponseJSON, RegistrationResponseJSON } from '@simplewebauthn/server';
import type { FastifyReply } from 'fastify';
import type { Piscina } from 'piscina';
import { MEMBER_LIMITS } from '../../api/accounts.js';
import { sha256Hex } from '../../game/dice/index.js';
import { type RefusedError, refused } from '../../game/protocol/index.js';
import type { Member } from '../db/generated/client.js';
import { type Transaction, transact } from '../db/transaction.js';
import { publicOrigin } from '../http/context.js';
import { randomToken } from '../keys/secrets.js';
import { lockMember } from './directory.js';
import type { AccountsContext, Caller } from './members.js';
import type * as tasks from './passkey-worker.js';

const CHALLENGE_MS = 5 * 60_000;

/** WebAuthn's own JSON, for the browser. */
type Options = Record<string, unknown>;
type Tasks = typeof tasks;

function refusal(cause: string): RefusedError {
  return refused('wrong-passkey', `The passkey was not accepted: ${cause}`);
}

function accepted<Facts>(checked: tasks.Checked<Facts>): { facts: Facts; challenge: string } {
  if ('fault' in checked) throw refusal(checked.fault);
  return checked;
}

/** JSON can be nested more deeply than a thread can be sent. */
function sendable<Response>(response: Response): Response {
  try {
    return structuredClone(response);
  } catch {
    throw refusal('It is nested too deeply.');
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
  readonly #thread: Piscina;
  readonly #expected: { readonly expectedOrigin: string; readonly expectedRPID: string };

  constructor(context: AccountsContext, thread: Piscina, reply: FastifyReply) {
    const site = URL.parse(publicOrigin(context.config, reply.request));
    if (!site) throw refused('malformed', 'The Host header names no host.');
    this.#context = context;
    this.#reply = reply;
    this.#thread = thread;
    this.#expected = { expectedOrigin: site.origin, expectedRPID: site.hostname };
  }

  async beginAdding({ member, device }: Caller): Promise<Options> {
    const { config, database } = this.#context;
    const passkeys = await database.prisma.passkey.findMany({ where: { member: member.number } });
    requireRoom(passkeys.length);
    const options = await this.#run('generateRegistrationOptions', {
      rpName: config.SITE_NAME,
      rpID: this.#expected.expectedRPID,
      userName: member.name,
      userDisplayName: member.name,
      excludeCredentials: passkeys.map(({ credentialId }) => ({ id: credentialId })),
      authenticatorSelection: { residentKey: 'required', userVerification: 'preferred' },
    });
    return this.#keepChallenge(options, device);
  }

  async add(caller: Caller, response: RegistrationResponseJSON, name: string): Promise<void> {
    const { clock, members } = this.#context;
    const checked = await this.#run('checkRegistration', { response: sendable(response), ...this.#expected });
    const { facts, challenge } = accepted(checked);
    const { id: credentialId, publicKey, counter } = facts;
    const member = caller.member.number;
    await members.reviseAs(caller, null, async (transaction) => {
      await this.#spendChallenge(transaction, challenge, caller.device);
      requireRoom(await transaction.passkey.count({ where: { member } }));
      const key = { credentialId, publicKey: Buffer.from(publicKey).toString('base64'), counter };
      const data = { id: randomToken(16), member, name, ...key, createdAt: new Date(clock.now()) };
      const { count } = await transaction.passkey.createMany({ data, skipDuplicates: true });
      if (count === 0) throw refusal('It has been added before.');
    });
  }

  async beginSignIn(): Promise<Options> {
    const rpID = this.#expected.expectedRPID;
    return this.#keepChallenge(await this.#run('generateAuthenticationOptions', { rpID }), null);
  }

  async signIn(response: AuthenticationResponseJSON): Promise<Member> {
    const { database, members } = this.#context;
    const credentialId = Buffer.from(
      typeof response?.id === 'string' ? response.id : '',
      'base64url',
    ).toString('base64url');
    const where = { credentialId };
    const passkey = await database.prisma.passkey.findUnique({ where, include: { owner: true } });
    if (!passkey) throw refusal("It is no member's.");
    const publicKey = Uint8Array.from(Buffer.from(passkey.publicKey, 'base64'));
    const credential = { id: credentialId, publicKey, counter: Number(passkey.counter) };
    const answer = { response: sendable(response), credential, ...this.#expected };
    const checked = await this.#run('checkAuthentication', answer);
    const { facts, challenge } = accepted(checked);
    const token = await transact(database.prisma, async (transaction) => {
      await lockMember(transaction, passkey.member);
      await this.#spendChallenge(transaction, challenge, null);
      const { count } = await transaction.passkey.updateMany({ where, data: facts });
      if (count === 0) throw refusal('It has just been removed.');
      return members.sessions.create(transaction, this.#reply.request, passkey.member);
    });
    await members.sessions.setCookie(this.#reply, token);
    return passkey.owner;
  }

  #run<Name extends keyof Tasks>(name: Name, task: Parameters<Tasks[Name]>[0]): ReturnType<Tasks[Name]> {
    return this.#thread.run(task, { name }) as ReturnType<Tasks[Name]>;
  }

  async #keepChallenge(options: { challenge: string }, session: string | null): Promise<Options> {
    const { clock, database } = this.#context;
    const data = { hash: sha256Hex(options.challenge), session, until: clock.now() + CHALLENGE_MS };
    await database.prisma.passkeyChallenge.create({ data });
    return { ...options };
  }

  async #spendChallenge(transaction: Transaction, challenge: string, session: string | null): Promise<void> {
    const where = { hash: sha256Hex(challenge), session, until: { gt: this.#context.clock.now() } };
    const { count } = await transaction.passkeyChallenge.deleteMany({ where });
    if (count === 0) throw refusal('Its challenge has expired, or has been used. Try again.');
  }
}
