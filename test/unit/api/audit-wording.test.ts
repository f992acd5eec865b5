import { expect, test } from 'vitest';
import { PHRASES, phrase, say } from '../../../src/api/audit-wording/phrase.js';

test('each phrase takes the same values in Russian as in English', () => {
  const valuesOf = (text) => text.match(/\{#?\w+\}/g)?.sort();
  for (const [code, [english, russian]] of Object.entries(PHRASES))
    expect([code, valuesOf(russian)]).toEqual([code, valuesOf(english)]);
});

test("a player's words stay text", () => {
  const chat = phrase('chat', { seat: 'white', text: '{#seat} $& \u001b[2J' });
  expect(say(chat, 'ru')).toBe('белые пишут: {#seat} $& \ufffd[2J');
});
