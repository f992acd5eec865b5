import { randomBytes } from 'node:crypto';
import { MatchClient } from '../../../src/entry/client.js';
import { checkIn, waitForMatch } from '../../../src/sdk/host.js';

export const PASSWORD = 'correct horse battery';
export const ADMIN_TOKEN = 'token-of-the-admin-0123456789';
export const SETTINGS = {
  ADMIN_TOKENS: `ada:${ADMIN_TOKEN}`,
  TRUST_PROXY: 'loopback',
  SIGN_UPS_PER_HOUR: '100000',
};

let addresses = 0;

/** Somebody at an address of their own, who keeps cookies as a browser does. */
export class Visitor {
  readonly cookies = new Map<string, string>();
  address = `10.1.${++addresses >> 8}.${addresses & 255}`;
  me;
  recoveryCodes;

  constructor(
    public server: string,
    readonly headers = {},
  ) {}

  /** As the header that a browser would send. */
  get cookie() {
    return [...this.cookies].map((pair) => pair.join('=')).join('; ');
  }

  /** `route` is such as `POST /members`. */
  async send(route: string, body?, headers = {}, signal = undefined) {
    const [method, path] = route.split(' ');
    const response = await fetch(`${this.server}/api/v1${path}`, {
      method,
      headers: {
        cookie: this.cookie,
        'x-forwarded-for': this.address,
        ...(body && { 'content-type': 'application/json' }),
        ...this.headers,
        ...headers,
      },
      body: body && JSON.stringify(body),
      signal,
    });
    for (const set of response.headers.getSetCookie()) {
      const [name, value] = set.split(';')[0].split(/=(.*)/, 2);
      if (set.includes('Max-Age=0')) this.cookies.delete(name);
      else this.cookies.set(name, value);
    }
    return response;
  }

  /** The answer, or a rejection with the refusal's code as its message. */
  async ask(route: string, body?, headers = {}) {
    const answer = await (await this.send(route, body, headers)).json();
    if (answer.error)
      throw Object.assign(new Error(`${answer.error.code}: ${answer.error.message}`), {
        code: answer.error.code,
      });
    return answer;
  }

  signIn(name: string, password = PASSWORD) {
    return this.ask('POST /session', { name, password });
  }

  /** The same member's program. */
  async program() {
    const { token } = await this.ask('POST /me/tokens', { password: PASSWORD, label: 'bot' });
    return Object.assign(new Visitor(this.server, { authorization: `Bearer ${token}` }), {
      token,
      me: this.me,
    });
  }
}

export async function signUp(server: string, name: string) {
  const visitor = new Visitor(server);
  return Object.assign(visitor, await visitor.ask('POST /members', { name, password: PASSWORD }));
}

export function admin(server: string) {
  const visitor = new Visitor(server, { authorization: `Bearer ${ADMIN_TOKEN}` });
  return (route: string, body?) => visitor.ask(route.replace(' /', ' /admin/'), body);
}

/** Seats two who have been paired. */
export async function sitDown(server: string, paired, options = {}) {
  const seats = paired.map((seat) => ({ server, ...seat }));
  await checkIn(seats[0]);
  const id = await waitForMatch(seats[1]);
  const [white, black] = await Promise.all(
    seats.map(({ token }) => MatchClient.connect({ server, id, token, ...options })),
  );
  return {
    id,
    white,
    black,
    tokens: seats.map(({ token }) => token),
    close: () => [white, black].map((client) => client.close()),
  };
}

/** A rated match by challenge, with the first as white. */
export async function meet(one, other, terms = {}, options = {}) {
  const { id } = await one.ask('POST /challenges', {
    member: other.me.number,
    variant: 'backgammon',
    length: 1,
    rated: true,
    ...terms,
  });
  const { found } = await other.ask(`POST /challenges/${id}/accept`);
  const { challenges } = await one.ask('GET /challenges');
  return sitDown(one.server, [challenges.find((open) => open.id === id).found, found], options);
}

/** A rated match that the second gives up. */
export async function beat(winner, loser, terms = {}) {
  const table = await meet(winner, loser, terms);
  // To back out of an unrated one costs nothing at first.
  if (terms.rated === false) await table.black.until(({ state }) => state.binding);
  await table.black.resignMatch();
  table.close();
  return table.id;
}

export const MATCH = { name: 'typed', variant: 'backgammon', length: 1 };

/** The tickets of a match by invitation, with the first as white. */
export async function invite(host, guest, terms = {}) {
  const white = await host.ask('POST /matches', { ...MATCH, ...terms });
  const black = await guest.ask(`POST /matches/${white.id}/join`, { name: 'typed', invite: white.invite });
  return { id: white.id, white, black };
}

/** Two who have found each other in the pool, and have not yet checked in. */
export async function seekTogether(one, other, wish = {}) {
  const seek = async (visitor) => (await visitor.ask('POST /pool', { ...MATCH, ...wish })).found;
  await seek(one);
  const second = await seek(other);
  return [await seek(one), second];
}

/** A tournament of an organiser of its own, which the members have entered. */
export async function holdTournament(server: string, members, terms = {}) {
  const organiser = await newMember(server);
  await admin(server)(`POST /members/${organiser.me.number}`, { organiser: true, reason: 'runs the club' });
  const { id } = await organiser.ask('POST /tournaments', {
    ...{ name: 'Evening', format: 'round-robin', variant: 'backgammon', lengths: [1], breakSeconds: 0 },
    ...terms,
  });
  const path = `/tournaments/${id}`;
  for (const member of members) await member.ask(`POST ${path}/entries`, {});
  const view = () => new Visitor(server).ask(`GET ${path}`);
  const attend = (member, more = {}) => member.ask(`POST ${path}/attend`, more);
  return {
    organiser,
    path,
    attend,
    view,
    /** Gives the two whose match is called first. */
    async start() {
      await organiser.ask(`POST ${path}/check-in`);
      for (const member of members) await attend(member, { randomness: randomBytes(32).toString('hex') });
      await organiser.ask(`POST ${path}/start`);
      const { white, black } = (await view()).fixtures.find(({ call }) => call);
      return [members[white - 1], members[black - 1]];
    },
  };
}

let names = 0;

/** A new member, whose name does not matter. */
export function newMember(server: string) {
  return signUp(server, `Member ${++names}`);
}

export async function anotherDevice({ server, me }) {
  const device = new Visitor(server);
  return Object.assign(device, await device.signIn(me.name));
}
