import type { FastifyRequest } from 'fastify';
import * as z from 'zod';
import { appointmentSchema, checkInSchema, idSchema } from '../../../api/pairings.js';
import { refused } from '../../../game/protocol/index.js';
import { apiOf } from '../../http/api.js';
import { type App, bearerToken } from '../../http/context.js';
import type { SeatingContext } from '../seating.js';
import { appointmentOf } from '../views.js';

const params = z.object({ id: idSchema });

function tokenOf(request: FastifyRequest): string {
  const token = bearerToken(request);
  if (token) return token;
  throw refused('unauthorized', `Give the seat's token as "Authorization: Bearer".`);
}

/** What a paired player may ask, with the seat's token. */
export function checkInRoutes(app: App, { clock, members, news, seating }: SeatingContext): void {
  const api = apiOf(app, 'paired players', { security: [{ seatToken: [] }] });
  news.define('pairing', { attend: async ({ id, token }) => token && seating.checkIn(id, token) });

  api.post('/pairings/:id/check-in', {
    operationId: 'checkIn',
    summary: 'Say that you are there. Repeat it every few seconds until it gives the match',
    config: { isPlay: true },
    description: 'Answers 409 once the pairing has ended without a match.',
    params,
    response: checkInSchema,
    handler: async (request) => ({ match: await seating.checkIn(request.params.id, tokenOf(request)) }),
  });

  api.get('/pairings/:id/seat', {
    operationId: 'getAppointment',
    summary: 'Your seat, the opponent, the terms and the times. This does not check you in',
    config: { isPlay: true },
    params,
    response: appointmentSchema,
    async handler(request) {
      const token = tokenOf(request);
      const row = await seating.find(request.params.id);
      const { seat } = await members.seats.require(token, row);
      const times = row.state === 'waiting' ? await seating.timesOf(row) : undefined;
      const appointment = appointmentOf(row, seat, clock.now());
      return times?.isHeldUp
        ? { ...appointment, isHeldUp: true, checkInBy: new Date(times.deadline).toISOString() }
        : appointment;
    },
  });
}
