import { expect, test } from 'vitest';
import { auditText, phrase, say } from '../../../src/api/audit-wording/phrase.js';

test('each phrase takes the same values in Russian as in English', () => {
  const valuesOf = (text) => text.match(/\{\w+\}/g)?.sort();
  for (const [code, english] of Object.entries(auditText.en))
    expect([code, valuesOf(auditText.ru[code])]).toEqual([code, valuesOf(english)]);
});

test("a player's words stay text", () => {
  const chat = phrase('chat', { seat: 'white', text: '{seat} <b> $& \u001b[2J' });
  expect(say(chat, 'ru')).toBe('белые пишут: {seat} <b> $& \ufffd[2J');
  expect(say(phrase('match-aborted', { reason: 'timeout' }), 'ru')).toMatch(/: timeout$/);
});

test('a place that an earlier release stored is still worded', () => {
  const place = [
    { code: 'at-event', values: { seq: 1234 } },
    { code: 'a-seats', values: { what: 'a-played', seat: 'black' } },
  ];
  expect(say(place)).toBe('event 1234, a move of black');
  expect(say(place, 'ru')).toBe('событие 1234, ход (чёрные)');
});
