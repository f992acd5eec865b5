import { CURRENT_STAGES, type Lobby, lobbySchema } from '../../../api/lobby.js';
import { apiOf, EVERYBODY } from '../../http/api.js';
import type { App } from '../../http/context.js';
import { summariesOf } from '../../play/index.js';
import { QUEUE } from '../owners.js';
import { Queue } from '../queue.js';
import type { SeatingContext } from '../seating.js';

const TOURNAMENTS_SHOWN = 5;

/**
 * Programs are left out, and a member counts once however many seats they hold. Friends may take days to meet,
 * so a match counts from its first archive, for which both must be there. Live dice have no archive.
 */
async function countPeople({ database }: SeatingContext): Promise<Pick<Lobby, 'waiting' | 'playing'>> {
  const [counts] = await database.prisma.$queryRaw<[{ waiting: number; playing: number }]>`
    WITH seats AS (
      SELECT state, member, token FROM matches, LATERAL (VALUES
          (white_member, white_token_hash, white_bot), (black_member, black_token_hash, black_bot)
        ) AS seat (member, token, bot)
        WHERE NOT bot AND (state = 'waiting' AND listed
          OR state = 'playing' AND (dice = 'live' OR EXISTS (SELECT FROM archives WHERE match = number)))
      UNION ALL
      SELECT state, white_member, white_token_hash FROM pairings
        WHERE state = 'waiting' AND owner = ${QUEUE} AND black_token_hash IS NULL AND NOT white_bot)
    SELECT count(DISTINCT coalesce(member::text, token)) FILTER (WHERE state = 'waiting')::int AS waiting,
      count(DISTINCT coalesce(member::text, token)) FILTER (WHERE state = 'playing')::int AS playing
    FROM seats`;
  return counts;
}

async function readLobby(context: SeatingContext): Promise<Lobby> {
  const { database, members, store } = context;
  const { prisma } = database;
  const current = { listed: true, stage: { in: [...CURRENT_STAGES] } };
  return lobbySchema.parse({
    ...(await countPeople(context)),
    sought: await new Queue(context).waiting(),
    open: await summariesOf(prisma, await store.listed('waiting')),
    running: await summariesOf(prisma, await store.listed('playing')),
    tournaments: members.isOffered
      ? await prisma.tournament.findMany({
          where: current,
          orderBy: { number: 'desc' },
          take: TOURNAMENTS_SHOWN,
        })
      : [],
  });
}

/** The first reader after a change asks the database, and all the others share that answer. */
export function lobbyRoute(app: App, context: SeatingContext): void {
  let lobby: Promise<Lobby> | undefined;
  const forget = (): void => {
    lobby = undefined;
  };
  // This listens before any page does, so a page that has been told never reads the old answer.
  for (const subject of ['lobby', 'tournaments']) context.news.listen(subject, forget);

  apiOf(app, 'finding a game').get('/lobby', {
    operationId: 'getLobby',
    summary: 'Who waits and plays, and the listed tournaments that are open or running',
    audience: EVERYBODY,
    response: lobbySchema,
    handler() {
      lobby ??= readLobby(context).catch((error) => {
        forget();
        throw error;
      });
      return lobby;
    },
  });
}
