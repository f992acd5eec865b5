import { type ReactNode, useMemo } from 'react';
import { Link } from 'wouter';
import { fold, seatedPlayer } from '../../../game/match/index.js';
import { useText } from '../../i18n.js';
import { Notice } from '../../ui/notice.js';
import { PlayerName } from '../../ui/player-name.js';
import { useTitle } from '../../ui/title.js';
import type { Kept } from '../arrive.js';
import { evidenceOfReceipt } from './evidence.js';
import { HonestyControl } from './honesty.js';
import { Outcome } from './outcome.js';
import { resultText } from './text.js';

/** A match as this browser's own receipt tells it, with no word from the server. */
export default function KeptMatch({ receipt, isLost, isSignedOut }: Kept): ReactNode {
  const t = useText(resultText);
  const state = useMemo(() => fold(receipt.events), [receipt]);
  const { score, stage } = state;
  const [white, black] = [seatedPlayer(state, 'white'), seatedPlayer(state, 'black')];
  const mayGoOn = stage !== 'ended' && !isLost && !receipt.alarm;
  useTitle(t('keptCopy'));
  return (
    <>
      <div className="page kept-match">
        <Notice tone="warn">
          {isSignedOut ? (
            t.rich('signedOut', { account: (words) => <Link href="/account">{words}</Link> })
          ) : (
            <>
              {t(isLost ? 'serverLostIt' : 'serverSilent')} {mayGoOn && t('mayGoOn')}
            </>
          )}
        </Notice>
        <h1>
          <PlayerName player={white} />
          {black && <span className="muted">{`${score.points.white}–${score.points.black}`}</span>}
          {black && <PlayerName player={black} />}
        </h1>
        {stage === 'ended' && <Outcome state={state} seat={receipt.seat} />}
      </div>
      <HonestyControl source={evidenceOfReceipt(receipt, isLost)} />
    </>
  );
}
