import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { DONE, doneSchema } from '../../../api/accounts.js';
import { LIST_CHARACTERS, newTournamentSchema, tournamentListSchema } from '../../../api/tournaments.js';
import { parseNameList } from '../../../formats/name-list.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { actSchema } from '../../../game/tournament/events.js';
import { namesake } from '../../../game/tournament/fault.js';
import { STAGES } from '../../../game/tournament/state.js';
import { requireInGoodStanding } from '../../accounts/index.js';
import type { Member } from '../../db/generated/client.js';
import { type App, failures } from '../../http/context.js';
import type { SeatingContext } from '../../seating/index.js';
import { requireDice, usualDice } from '../../seating/index.js';
import type { Director } from '../director.js';
import { about, params } from './common.js';

const LISTED = 50;
const MOST_UNFINISHED = 20;
const DAY_MS = 24 * 3600 * 1000;
const MOST_DAYS_AHEAD = 365;
const done = { 200: doneSchema, ...failures };

export function organiserRoutes(app: App, context: SeatingContext, director: Director): void {
  const {
    clock,
    database: { prisma },
    config,
    members,
  } = context;
  const isOpenToAll = config.ORGANISERS === 'members';
  const mayCreate = (member?: Member): boolean =>
    !!member && !member.suspended && (isOpenToAll || member.organiser);

  app.get(
    `${API}/tournaments`,
    {
      schema: {
        ...about('listTournaments', `The newest ${LISTED} that are listed, or your own`),
        response: { 200: tournamentListSchema, ...failures },
      },
    },
    async (request) => {
      const member = (await members.caller(request))?.member;
      const where = { OR: [{ listed: true }, { organiser: member?.number ?? 0 }] };
      const rows = await prisma.tournament.findMany({ where, orderBy: { number: 'desc' }, take: LISTED });
      const tournaments = rows.map((row) => ({
        ...row,
        stage: z.enum(STAGES).parse(row.stage),
        createdAt: row.createdAt.toISOString(),
      }));
      return { mayCreate: mayCreate(member), tournaments };
    },
  );
  if (!members) return;

  const requireOrganiser = async (request: FastifyRequest, id: string): Promise<void> => {
    const { member } = await members.require(request);
    requireInGoodStanding(member);
    if ((await director.records.read(id)).created.organiser.number === member.number) return;
    throw new RefusedError({ code: 'forbidden', message: "Only the tournament's organiser can do that." });
  };

  app.post(
    `${API}/tournaments`,
    {
      schema: {
        ...about('createTournament', 'Create a tournament, and open its entries'),
        body: newTournamentSchema,
        response: { 201: params, ...failures },
      },
    },
    async (request, reply) => {
      const { member } = await members.require(request);
      if (!mayCreate(member))
        throw new RefusedError({
          code: 'forbidden',
          message: 'An admin must first allow you to organise tournaments.',
        });
      const { body } = request;
      const ahead = (body.startsAt ?? 0) - clock.now();
      if (body.startsAt !== null && (ahead <= 0 || ahead > MOST_DAYS_AHEAD * DAY_MS))
        throw new RefusedError({
          code: 'malformed',
          message: `The start must be in the next ${MOST_DAYS_AHEAD} days.`,
        });
      const unfinished = await prisma.tournament.count({
        where: { organiser: member.number, stage: { notIn: ['finished', 'cancelled'] } },
      });
      if (unfinished >= MOST_UNFINISHED)
        throw new RefusedError({
          code: 'limit-reached',
          message: `An organiser has at most ${MOST_UNFINISHED} unfinished tournaments.`,
        });
      const terms = { ...body, dice: body.dice ?? usualDice(config, body.rated) };
      requireDice(config, terms.rated, terms.dice);
      return reply
        .code(201)
        .send({ id: await director.create({ number: member.number, name: member.name }, terms) });
    },
  );

  app.post(
    `${API}/tournaments/:id/names`,
    {
      bodyLimit: 4 * LIST_CHARACTERS,
      schema: {
        ...about('expectPlayers', 'Add names from a spreadsheet, which their players then pick'),
        params,
        body: z.object({ text: z.string().max(LIST_CHARACTERS) }),
        response: {
          200: z.object({ repeated: z.array(z.string()).describe('Names that were there already') }),
          ...failures,
        },
      },
    },
    async (request) => {
      await requireOrganiser(request, request.params.id);
      const names = parseNameList(request.body.text);
      let repeated: string[] = [];
      await director.change(request.params.id, (draft) => {
        repeated = [];
        for (const name of names) {
          if (namesake(draft.state, name)) repeated.push(name);
          else draft.add({ type: 'expected', entrant: draft.state.entrants.length + 1, name });
        }
      });
      return { repeated };
    },
  );

  app.post(
    `${API}/tournaments/:id/check-in`,
    { schema: { ...about('openCheckIn', 'Open the check-in'), params, response: done } },
    async (request) => {
      await requireOrganiser(request, request.params.id);
      await director.change(request.params.id, (draft) => void draft.add({ type: 'check-in-opened' }));
      return DONE;
    },
  );

  app.post(
    `${API}/tournaments/:id/start`,
    {
      schema: {
        ...about('startTournament', 'Make the draw among those who have checked in'),
        params,
        response: done,
      },
    },
    async (request) => {
      const { id } = request.params;
      await requireOrganiser(request, id);
      await director.change(id, await director.drawing(id));
      return DONE;
    },
  );

  app.post(
    `${API}/tournaments/:id/acts`,
    {
      schema: {
        ...about('actInTournament', 'Step in. The act and its reason are shown to all'),
        params,
        body: actSchema,
        response: done,
      },
    },
    async (request) => {
      await requireOrganiser(request, request.params.id);
      await director.change(request.params.id, (draft) => void draft.add(request.body));
      return DONE;
    },
  );
}
