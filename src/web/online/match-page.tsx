import { type ReactNode, useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { Seat } from '../../game/rules/index.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { DiceElsewhere } from './invitation/dice-elsewhere.js';
import { JoinForm } from './invitation/join-form.js';
import { MissingInvitation } from './invitation/missing-invitation.js';
import { loadTable, SteppedAway, Table } from './lazy-table.js';
import { secretsInAddress } from './links.js';
import { KeptMatch } from './result/lazy-honesty.js';
import { useArrival } from './use-arrival.js';

export default function MatchPage({ id }: { id: string }): ReactNode {
  const [awayFrom, setAwayFrom] = useState<Seat>();
  if (awayFrom) return <SteppedAway id={id} seat={awayFrom} onBack={() => setAwayFrom(undefined)} />;
  return <Arrived id={id} onAway={setAwayFrom} />;
}

function Arrived({ id, onAway }: { id: string; onAway(seat: Seat): void }): ReactNode {
  const [arrival, arriveAgain] = useArrival(id);
  const { showBoundary } = useErrorBoundary();
  // On a slow link, the invitation's terms would wait behind the table's code.
  const wantsTable = arrival !== undefined || !secretsInAddress().invite;
  useEffect(() => {
    if (wantsTable) loadTable().catch(showBoundary);
  }, [wantsTable, showBoundary]);
  switch (arrival?.type) {
    case undefined:
      return <Loading />;
    case 'uninvited':
      return <MissingInvitation {...arrival} />;
    case 'elsewhere':
      return <DiceElsewhere {...arrival} />;
    case 'invited':
      return <JoinForm {...arrival} onSeated={arriveAgain} />;
    case 'connected':
      return <Table {...arrival} onReconnect={arriveAgain} onAway={onAway} />;
    case 'kept':
      return <KeptMatch {...arrival} />;
    case 'failed':
      return <NotFound error={arrival.error} />;
  }
}
