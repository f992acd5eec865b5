import { expect, it } from 'vitest';
import { createMatch } from '../../src/entry/client.js';
import { describeInBrowser, PHONE } from '../support/browser.js';
import { useSite } from './support/site.js';
import { button, resignMatch } from './support/table.js';

describeInBrowser("a player's key", () => {
  const site = useSite();

  async function sitDown(link) {
    const guest = await site.open(link, PHONE);
    await guest.getByLabel('Your name').fill('Bob');
    await guest.keyboard.press('Enter');
    await guest.getByRole('group', { name: 'Your offset' }).waitFor();
    return guest;
  }

  it('is named by the invitation, and travels with the link for another device', async () => {
    const host = await site.open('/');
    await host.locator('.way.friend').click();
    await host.getByLabel('Your name').fill('Ann');
    await host.keyboard.press('Enter');
    const invitation = await host.getByLabel('Invitation link').inputValue();
    expect(invitation).toMatch(/#invite=[\w-]+&host=[0-9a-f]{32}$/);
    const guest = await sitDown(invitation);

    await button(host, 'Continue on another device').click();
    const second = await site.open(await host.getByLabel('Link to your seat').inputValue());
    await resignMatch(second);
    await guest.locator('.result-panel').waitFor();
    const { events } = await (await fetch(`${guest.url().replace('/m/', '/api/v1/matches/')}/record`)).json();
    const whites = events.filter(({ seat }) => seat === 'white');
    expect(whites.slice(-2)).toMatchObject(
      ['match-resigned', 'key-given'].map((type) => ({ type, signature: expect.any(String) })),
    );
    expect(whites.filter(({ key }) => key !== undefined)).toHaveLength(1);
  });

  it('is doubted by the guest when it is not the one that the invitation named', async () => {
    const white = await createMatch(site.server.url, { name: 'Ann', variant: 'backgammon', length: 1 });
    await site.connect(white);
    const guest = await sitDown(`/m/${white.id}#invite=${white.invite}&host=${'0'.repeat(32)}`);
    await guest.getByText('The server says that Ann now plays from another device.').waitFor();
  });

  it('shows a player what somebody with their token alone has done in their seat', async () => {
    const { id, link, page, join } = await site.against({ dice: 'mixed' }, PHONE);
    await join();
    await page.getByRole('group', { name: 'Your offset' }).getByLabel('3').tap();
    const intruder = await site.connect({ id, token: link.split('=')[1] });
    await intruder.pickOffset(5);
    await button(page, 'Play here').tap();
    await page.getByText('Something was done in your name that did not come from this device.').waitFor();
    await button(page, 'Not all yours').waitFor();
    await site.picture(page, 'foreign-act');
  });
});
