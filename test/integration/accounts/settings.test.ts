import { expect, test } from 'vitest';
import { checkRatings } from '../../../src/cli/ratings-check/check.js';
import { serverInTest } from '../../support/installation.js';
import { startGame } from '../../support/players.js';
import { meet, SETTINGS, signUp, Visitor } from './support.js';

const MATCH = { name: 'Guest', variant: 'backgammon', length: 1 };
const SEEK = { ...MATCH, token: 'a'.repeat(32) };

test('with members off nobody signs up, and guests still find each other', async () => {
  const { url } = await serverInTest({ ...SETTINGS, MEMBERS: 'off' });
  const guest = new Visitor(url);
  expect((await guest.ask('GET /site')).members).toBe(false);
  await expect(signUp(url, 'Ann')).rejects.toThrow('not-found');
  await guest.ask('POST /pool', SEEK);
  expect((await guest.ask('POST /pool', { ...SEEK, token: 'b'.repeat(32) })).found).not.toBeNull();
});

test('an operator leaves creating to members, rates on mixed dice, and gets secure cookies over HTTPS', async () => {
  const { url } = await serverInTest({
    ...SETTINGS,
    MATCH_CREATION: 'members',
    RATED_DICE: 'mixed',
    PUBLIC_URL: 'https://play.example.org',
  });
  const [ann, bob, guest] = [await signUp(url, 'Ann'), await signUp(url, 'Boris'), new Visitor(url)];
  expect([...ann.cookies.keys()]).toContain('__Secure-fairgammon.session_token');
  await expect(guest.ask('POST /matches', MATCH)).rejects.toThrow('creation-closed');
  await expect(guest.ask('POST /pool', SEEK)).rejects.toThrow('creation-closed');
  const { id, invite } = await ann.ask('POST /matches', MATCH);
  expect((await guest.ask(`POST /matches/${id}/join`, { name: 'Guest', invite })).seat).toBe('black');
  const table = await meet(ann, bob);
  await startGame(table);
  await table.black.resignMatch();
  table.close();
  expect(table.white.view.state.terms.dice).toBe('mixed');
  await expect.poll(() => checkRatings(url), { interval: 500 }).toMatchObject({ results: 1 });
});
