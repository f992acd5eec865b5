// All that a match's page needs beyond the invitation: the client, the rules and the board.
import './online.css';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { MatchNews } from './news/match-news.js';
import { OnlineMatch, type OnlineMatchProps } from './online-match.js';
import { untilSignedOut } from './renew-seat.js';

export { connect } from './connect.js';
export { acceptInvitation, finishAcceptance } from './invitation/acceptance.js';
export { SteppedAway } from './invitation/stepped-away.js';
export { keptReceiptOf } from './kept-receipt.js';

export function Table(props: OnlineMatchProps): ReactNode {
  const { client } = props;
  const reconnect = useEffectEvent(props.onReconnect);
  useEffect(() => {
    const leaving = new AbortController();
    void untilSignedOut(client).then(() => leaving.signal.aborted || reconnect());
    return () => leaving.abort();
  }, [client]);
  return (
    <>
      <OnlineMatch {...props} />
      <MatchNews {...props} />
    </>
  );
}
