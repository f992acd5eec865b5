import { admin, newMember } from '../accounts/support.js';
import { randomHex } from '../tournaments/support.js';

export const DAY_MS = 24 * 3600_000;
export const EVENING = {
  name: 'Evening',
  format: 'round-robin',
  variant: 'backgammon',
  lengths: [1],
  breakSeconds: 0,
};

export async function newOrganiser(url: string) {
  const organiser = await newMember(url);
  await admin(url)(`POST /members/${organiser.me.number}`, { organiser: true, reason: 'runs a club' });
  return organiser;
}

/** A club in London, which the members have joined. */
export async function foundClub(owner, members = [], details = {}) {
  const { id } = await owner.ask('POST /clubs', { name: 'Kings', timeZone: 'Europe/London', ...details });
  const path = `/clubs/${id}`;
  const view = (visitor = owner) => visitor.ask(`GET ${path}`);
  const { invite } = await view();
  const join = (member) => member.ask(`POST ${path}/join`, { invite });
  for (const member of members) await join(member);
  return {
    ...{ id, path, invite, view, join },
    appoint: (member, role, by = owner) => by.ask(`POST ${path}/members/${member.me.number}`, { role }),
    hold: async (terms = {}, by = owner) =>
      (await by.ask(`POST ${path}/events`, { ...EVENING, ...terms })).id,
    table: (season = 1, visitor = owner) => visitor.ask(`GET ${path}/seasons/${season}`),
  };
}

/** Enters members and guests in this order, and makes the draw. */
export async function draw(organiser, event: string, players, seeds?: number[]) {
  const path = `/tournaments/${event}`;
  const own = players.map(({ me }, index) => (me ? {} : { name: `Guest ${index}`, token: randomHex() }));
  for (const [index, player] of players.entries()) await player.ask(`POST ${path}/entries`, own[index]);
  if (seeds) await organiser.ask(`POST ${path}/seeds`, { order: seeds });
  await organiser.ask(`POST ${path}/check-in`);
  for (const [index, player] of players.entries())
    await player.ask(`POST ${path}/attend`, {
      token: own[index].token,
      randomness: randomHex(),
      ready: false,
    });
  await organiser.ask(`POST ${path}/start`, {});
}

/** The organiser sets every result. Whoever entered earlier wins, unless `winnerOf` says otherwise. */
export async function finish(organiser, event: string, winnerOf = Math.min) {
  const path = `/tournaments/${event}`;
  for (;;) {
    const { fixtures } = await organiser.ask(`GET ${path}`);
    const open = fixtures.find(({ white, black, winner }) => white && black && winner === undefined);
    if (!open) return;
    const act = { type: 'overruled', fixture: open.id, winner: winnerOf(open.white, open.black) };
    await organiser.ask(`POST ${path}/acts`, { ...act, reason: 'Played on a real board' });
  }
}
