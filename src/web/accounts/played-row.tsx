import type { ReactNode } from 'react';
import type { Played } from '../../api/accounts.js';
import { useText } from '../i18n.js';
import { MatchRow } from '../lobby/match-row.js';
import { lobbyText } from '../lobby/text.js';

export function PlayedRow({
  match,
  children,
}: {
  match: Played['matches'][number];
  children?: ReactNode;
}): ReactNode {
  const t = useText(lobbyText);
  const { state, winner, seat } = match;
  const result = winner === null ? 'noResult' : winner === seat ? 'won' : 'lost';
  const status = state === 'ended' ? result : state === 'waiting' ? 'waiting' : 'watch';
  return (
    <MatchRow match={match} status={t(status)} tone={status === 'won' ? 'good' : 'info'}>
      {children}
    </MatchRow>
  );
}
