import './online.css';
import type { ReactNode } from 'react';
import { NotFound } from '../ui/not-found.js';
import { ErrorNotice, Loading } from '../ui/notice.js';
import { JoinForm } from './join-form.js';
import { OnlineMatch } from './online-match.js';
import { useArrival } from './use-arrival.js';

export default function MatchPage({ id }: { id: string }): ReactNode {
  const [arrival, arriveAgain] = useArrival(id);
  switch (arrival?.type) {
    case undefined:
      return <Loading />;
    case 'invited':
      return <JoinForm {...arrival} onSeated={arriveAgain} />;
    case 'connected':
      return <OnlineMatch {...arrival} onReconnect={arriveAgain} />;
    case 'failed':
      return (
        <NotFound>
          <ErrorNotice error={arrival.error} />
        </NotFound>
      );
  }
}
