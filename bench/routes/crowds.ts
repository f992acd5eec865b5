// The loads that the OpenAPI document does not show: pages, sockets, and many people behind one address.
import { readdirSync } from 'node:fs';
import { PASSWORD } from '../../test/integration/accounts/support.js';
import { inParallel } from '../server/load.js';
import { Site } from './site.js';
import type { Load } from './visitor.js';

export interface Scenario {
  load(site: Site): Load | Promise<Load>;
  /** Instead of the usual length of a round. */
  readonly seconds?: number;
  /** Runs during the round, and says how others fared. */
  meanwhile?(site: Site): Promise<string>;
}

/** Shows how far two calm rounds differ. */
export const CONTROL = 'nobody asks';

const API = '/api/v1';
const HONEST = 12;

function post(path: string, body: object, headers = {}) {
  return { method: 'POST', path: API + path, headers, body: JSON.stringify(body) };
}

export const CROWDS: Record<string, Scenario> = {
  [CONTROL]: { load: () => ['nothing'] },
  'page of a match': { load: ({ longMatch }) => ['flood', [{ path: `/m/${longMatch}` }]] },
  'files of the app': {
    load() {
      const names = readdirSync(new URL('../../dist/web/assets', import.meta.url)).filter((name) =>
        name.endsWith('.js'),
      );
      return [
        'flood',
        names.map((name) => ({ path: `/assets/${name}`, headers: { 'accept-encoding': 'br' } })),
      ];
    },
  },
  'tile of the log': { load: () => ['flood', [{ path: `${API}/log/tile/entries/000` }]] },
  'socket of a long match': {
    load: ({ longMatch }) => ['reconnect', `${API}/matches/${longMatch}/socket`, { type: 'hello' }],
  },
  'socket for news': { load: () => ['reconnect', `${API}/news`, { watch: [{ topic: 'lobby' }] }] },
  '1,000 profiles at once': {
    load: ({ member }) => ['atOnce', { path: `${API}/members/${member.me.number}` }, 1000],
  },
  '256 pages watch a tournament': {
    seconds: 10,
    load({ member, players, tournaments: { running } }) {
      const path = `/tournaments/${running}`;
      const pages = players.map((player) => [
        { path: API + path },
        post(`${path}/attend`, { ready: false }, Site.credentialsOf(player)),
      ]);
      const act = { type: 'extended', fixture: 'R1-2', minutes: 1, reason: 'A benchmark' };
      const organiser = { ...Site.credentialsOf(member), 'x-forwarded-for': member.address };
      return ['watch', `tournament:${running}`, pages, post(`${path}/acts`, act, organiser)];
    },
  },
  '200 spectators and a busy chat': {
    seconds: 5,
    async load(site) {
      const { id, white, black } = await site.newMatch();
      return ['chat', `${API}/matches/${id}/socket`, [white, black], 200];
    },
  },
  '120 new matches at once': { load: () => ['newMatches', 120] },
  'sign-ins to 24 accounts': {
    seconds: 5,
    async load(site) {
      const members = await inParallel(24, 1, () => site.newMember());
      return ['flood', members.map(({ me }) => post('/session', { name: me.name, password: PASSWORD }))];
    },
    async meanwhile(site) {
      await new Promise((resolve) => setTimeout(resolve, 1000));
      const begunAt = performance.now();
      const signIns = Array.from({ length: HONEST }, () => site.guest().signIn(site.member.me.name));
      const done = (await Promise.allSettled(signIns)).filter(({ status }) => status === 'fulfilled');
      return `${done.length} of ${HONEST} others signed in within ${Math.round(performance.now() - begunAt)} ms`;
    },
  },
};
