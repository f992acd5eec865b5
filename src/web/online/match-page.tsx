import './online.css';
import { type ReactNode, useState } from 'react';
import type { Seat } from '../../game/rules/index.js';
import { NotFound } from '../ui/not-found.js';
import { Loading } from '../ui/notice.js';
import { DiceElsewhere } from './invitation/dice-elsewhere.js';
import { JoinForm } from './invitation/join-form.js';
import { MissingInvitation } from './invitation/missing-invitation.js';
import { SteppedAway } from './invitation/stepped-away.js';
import { MatchNews } from './news/match-news.js';
import { OnlineMatch } from './online-match.js';
import { KeptMatch } from './result/lazy-honesty.js';
import { useArrival } from './use-arrival.js';

export default function MatchPage({ id }: { id: string }): ReactNode {
  const [awayFrom, setAwayFrom] = useState<Seat>();
  if (awayFrom) return <SteppedAway id={id} seat={awayFrom} onBack={() => setAwayFrom(undefined)} />;
  return <Arrived id={id} onAway={setAwayFrom} />;
}

function Arrived({ id, onAway }: { id: string; onAway(seat: Seat): void }): ReactNode {
  const [arrival, arriveAgain] = useArrival(id);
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
      return (
        <>
          <OnlineMatch {...arrival} onReconnect={arriveAgain} onAway={onAway} />
          <MatchNews {...arrival} />
        </>
      );
    case 'kept':
      return <KeptMatch {...arrival} />;
    case 'failed':
      return <NotFound error={arrival.error} />;
  }
}
