import { expect, test } from 'vitest';
import { playerIn, readList } from '../../../src/formats/name-list.js';
import { seedOrder } from '../../../src/web/tournaments/names/seed-order.js';

test.each([
  ['byRating', 'Name,Rating\nAnn,1500\nBob,\nCid,1650\nDan,1500\nEve,0', 'Cid Ann Dan Eve'],
  ['byOrder', 'Name,Rating\nAnn,1500\nBob,\nCid,1650', 'Ann Bob Cid'],
  ['unseeded', 'Name,Rating\nAnn,1500', ''],
  ['byRating', 'Name,Rating,Division\nAnn,1900,B\nBob,,A\nCid,1400,A\nDan,,', 'Cid Bob Ann'],
  ['byOrder', 'Name,Division\nAnn,Division 10\nBob,Division 2\nCid,', 'Bob Ann Cid'],
  ['byOrder', 'Name,Division\nAnn,Premier\nBob,Division 1\nCid,Premier', 'Ann Cid Bob'],
])('seeds %s from %j are %j', (seeding, text, names) => {
  const reading = readList(text);
  const players = reading.rows.slice(1).map((row) => playerIn(reading, row));
  expect(
    seedOrder(players, seeding)
      .map(({ name }) => name)
      .join(' '),
  ).toBe(names);
});
