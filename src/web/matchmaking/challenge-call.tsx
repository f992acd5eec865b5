import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import type { Challenge } from '../../api/matchmaking.js';
import { useText } from '../i18n.js';
import { useLiveJson } from '../news/use-live.js';
import { Call } from '../ui/call.js';
import { matchmakingText } from './text.js';

const newsOf = ({ id, found }: Challenge): string => `${id} ${found !== null}`;

export default function ChallengeCall({ member }: { member: number }): ReactNode {
  const t = useText(matchmakingText);
  const [path] = useLocation();
  const [dismissed, setDismissed] = useState<string[]>([]);
  // Nobody is called away from a table, or from the wait for one.
  const isBusy = /^\/(m\/|p\/|challenges)/.test(path);
  const { data } = useLiveJson<{ challenges: Challenge[] }>(!isBusy && '/challenges', 'me');
  const call = data?.challenges.find(
    (open) => (open.found ? open.from : open.to).number === member && !dismissed.includes(newsOf(open)),
  );
  if (!call) return null;
  const news = call.found
    ? t('acceptedBy', { name: call.to.name })
    : t('challengedBy', { name: call.from.name });
  return (
    <Call
      news={news}
      href="/challenges"
      action={t('look')}
      onClose={() => setDismissed([...dismissed, newsOf(call)])}
    />
  );
}
