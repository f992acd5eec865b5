import { expect, it } from 'vitest';
import { repairAddress } from '../../../../src/web/online/repair-address.js';

const LINK = '/m/a1?lang=ru#invite=s_1-2&host=f3';

it.each([
  [LINK, LINK],
  ['/m/a1?lang=ru%23invite=s_1-2&host=f3', LINK],
  ['/m/a1%3Flang%3Dru%23invite%3Ds_1-2%26host%3Df3', LINK],
  ['/m/a1%253flang%253dru%2523invite%253ds_1-2%2526host%253df3', LINK],
  ['/m/a1?lang=ru#invite=s_1-2&amp;host=f3', LINK],
  ['/m/a1%23token=t', '/m/a1#token=t'],
  ['/m/a1/#invite=s', '/m/a1#invite=s'],
  ['/m/a1).', '/m/a1'],
  ['/verify?x=%23', '/verify?x=%23'],
])('%s is read as %s', (received, sent) => {
  expect(repairAddress(received)).toBe(sent);
});
