import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { appointmentSchema, checkInSchema, idSchema } from '../../../api/pairings.js';
import { API, RefusedError } from '../../../game/protocol/index.js';
import { type App, bearerToken, failures } from '../../http/context.js';
import type { SeatingContext } from '../seating.js';
import { appointmentOf } from '../views.js';

const common = {
  tags: ['paired players'],
  security: [{ seatToken: [] }],
  params: z.object({ id: idSchema }),
};

function tokenOf(request: FastifyRequest): string {
  const token = bearerToken(request);
  if (token) return token;
  throw new RefusedError({
    code: 'unauthorized',
    message: `Give the seat's token as "Authorization: Bearer".`,
  });
}

/** What a paired player may ask, with the seat's token. */
export function checkInRoutes(app: App, { clock, members, news, seating }: SeatingContext): void {
  news.define('pairing', { attend: async ({ id, token }) => token && seating.checkIn(id, token) });

  app.post(
    `${API}/pairings/:id/check-in`,
    {
      schema: {
        ...common,
        operationId: 'checkIn',
        summary: 'Say that you are there. Repeat it every few seconds until it gives the match',
        description: 'Answers 409 once the pairing has ended without a match.',
        response: { 200: checkInSchema, ...failures },
      },
    },
    async (request) => ({ match: await seating.checkIn(request.params.id, tokenOf(request)) }),
  );

  app.get(
    `${API}/pairings/:id/seat`,
    {
      schema: {
        ...common,
        operationId: 'getAppointment',
        summary: 'Your seat, the opponent, the terms and the times. This does not check you in',
        response: { 200: appointmentSchema, ...failures },
      },
    },
    async (request) => {
      const token = tokenOf(request);
      const row = await seating.find(request.params.id);
      const { seat } = await members.seats.require(token, row);
      return appointmentOf(row, seat, clock.now());
    },
  );
}
