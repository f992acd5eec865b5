import { expect } from 'vitest';

/** Runs in the page. */
async function savedEvents() {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('fairgammon-online'));
  const parts = await done(database.transaction('receipts').objectStore('receipts').getAll());
  database.close();
  return parts.flatMap(({ events = [] }) => events.map(({ seq, type }) => ({ seq, type })));
}

/** A page shows an event before it has saved it. Wait for this before leaving, if the receipt must have the event. */
export async function untilSaved(page, event) {
  await expect.poll(() => page.evaluate(savedEvents)).toContainEqual(expect.objectContaining(event));
}
