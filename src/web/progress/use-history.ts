import { useEffect, useState } from 'react';
import type { Variant } from '../../game/rules/index.js';
import { historyOf, type KeptMatch } from './history.js';
import { type Agenda, agendaOf, problemsOf } from './problems.js';
import { digestsOf, rowsOf } from './store.js';
import { type Stored, useStored } from './use-store.js';

/** A timer cannot wait for much more than 24 days. */
const LONGEST_WAIT_MS = 86_400_000;

export function useHistory(): Stored<KeptMatch[]> {
  return useStored('history', 'any', async (owner) => {
    const [rows, digests] = await Promise.all([rowsOf(owner), digestsOf(owner)]);
    return historyOf(
      rows.map(({ entry }) => entry),
      digests,
    );
  });
}

export function matchesOf(history: readonly KeptMatch[], variant: Variant): KeptMatch[] {
  return history.filter(({ match }) => match.variant === variant);
}

/** The problems of these matches. It renders again when the next comes due. */
export function useAgenda(matches: readonly KeptMatch[]): Agenda {
  const [, setWokenAt] = useState(0);
  const agenda = agendaOf(problemsOf(matches, Date.now()), Date.now());
  const { nextAt } = agenda;
  useEffect(() => {
    if (nextAt === undefined) return undefined;
    const timer = setTimeout(
      () => setWokenAt(Date.now()),
      Math.min(nextAt - Date.now() + 1, LONGEST_WAIT_MS),
    );
    return () => clearTimeout(timer);
  }, [nextAt]);
  return agenda;
}
