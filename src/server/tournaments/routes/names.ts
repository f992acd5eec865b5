// What an organiser does for the players: puts their names on the list, and hands a guest's place back.
import type * as z from 'zod';
import { handBackSchema, LIST_CHARACTERS, listedSchema, namesSchema } from '../../../api/tournaments.js';
import { parseNameList } from '../../../formats/name-list.js';
import { sha256Hex } from '../../../game/dice/index.js';
import { namesake } from '../../../game/tournament/fault.js';
import type { PendingEvents } from '../../../game/tournament/pending-events.js';
import { apiOf } from '../../http/api.js';
import type { App } from '../../http/context.js';
import type { SeatingContext } from '../../seating/index.js';
import type { Director } from '../director.js';
import { freeNumber, holdPlace } from '../places.js';
import { params, requireOrganiser } from './common.js';

function expect(draft: PendingEvents, names: readonly string[]): { added: string[]; repeated: string[] } {
  const [added, repeated]: [string[], string[]] = [[], []];
  for (const name of names) {
    if (namesake(draft.state, name)) repeated.push(name);
    else {
      draft.add({ type: 'expected', entrant: freeNumber(draft.state), name });
      added.push(name);
    }
  }
  return { added, repeated };
}

export function nameRoutes(app: App, context: SeatingContext, director: Director): void {
  const api = apiOf(app, 'tournaments');

  api.post('/tournaments/:id/names', {
    operationId: 'expectPlayers',
    summary: 'Add names, which their players then pick. Safe to repeat',
    bodyLimit: 4 * LIST_CHARACTERS,
    params,
    body: namesSchema,
    response: listedSchema,
    async handler(request) {
      const { id } = request.params;
      await requireOrganiser(context, director, request, id);
      const { text, names: given = [] } = request.body;
      const { names, ignored } = text === undefined ? { names: given, ignored: [] } : parseNameList(text);
      let answer: z.infer<typeof listedSchema> = { added: [], repeated: [], ignored };
      await director.change(id, (draft) => {
        const known = draft.state.entrants.length;
        answer = { ...expect(draft, names), ignored };
        const numbers = draft.events.flatMap((event) => (event.type === 'expected' ? event.entrant : []));
        // A number that is passed on may still be a guest's.
        const entrant = { in: numbers.filter((number) => number <= known) };
        return ({ tournamentGuest }) => tournamentGuest.deleteMany({ where: { tournament: id, entrant } });
      });
      return answer;
    },
  });

  api.post('/tournaments/:id/places', {
    operationId: 'handPlaceBack',
    summary: "Give a guest's place to a new token, in place of theirs. It is shown to all. Safe to repeat",
    params,
    body: handBackSchema,
    async handler(request) {
      const { id } = request.params;
      await requireOrganiser(context, director, request, id);
      const { entrant, token, reason } = request.body;
      const where = { tournament: id, entrant, tokenHash: sha256Hex(token) };
      if (await context.database.prisma.tournamentGuest.count({ where })) return;
      await director.change(id, (draft) => {
        draft.add({ type: 'handed-back', entrant, reason });
        return (transaction) => holdPlace(transaction, id, entrant, token);
      });
    },
  });
}
