import { KeyRound, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MatchView } from '../../../sdk/view.js';
import { useText } from '../../i18n.js';
import { Toast } from '../../ui/toast.js';
import { onlineText } from '../text.js';
import { newsText } from './text.js';

/** Says at once when a seat acts from somewhere else. Each piece of news stays until it is closed. */
export function AuthorshipNews({ view: { state, foreignActs, keyChanges } }: { view: MatchView }): ReactNode {
  const [t, online] = [useText(newsText), useText(onlineText)];
  const [readActsTo, setReadActsTo] = useState(0);
  const [readChangesTo, setReadChangesTo] = useState(0);
  const [act = 0, change] = [foreignActs.at(-1), keyChanges.at(-1)];
  if (state.stage === 'ended') return null;
  return (
    <>
      {act > readActsTo && (
        <Toast icon={TriangleAlert} tone="warn" onClose={() => setReadActsTo(act)}>
          <p>{online('attentionMeans')}</p>
        </Toast>
      )}
      {change && change.seq > readChangesTo && (
        <Toast icon={KeyRound} tone="info" onClose={() => setReadChangesTo(change.seq)}>
          <p>{t('otherDevice', { name: state[change.seat]?.name ?? '' })}</p>
        </Toast>
      )}
    </>
  );
}
