import './opponents.css';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import type { Opponent } from '../../api/opponents.js';
import { profilePath } from '../accounts/session.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { ActionButton } from '../ui/form.js';
import { getJson, sendJson } from '../ui/get-json.js';
import { uiText } from '../ui/text.js';
import { opponentText } from './text.js';

const AT_FIRST = 4;

function OpponentRow({ number, name, online, terms }: Opponent): ReactNode {
  const [t, ui] = [useText(opponentText), useText(uiText)];
  const [, navigate] = useLocation();
  const invite = async (): Promise<void> => {
    await sendJson('POST /challenges', { member: number, ...terms });
    navigate('/challenges');
  };
  return (
    <li className="opponent">
      <div>
        <p className="row">
          <Link href={profilePath(number)}>
            <bdi>{name}</bdi>
          </Link>
          {online && (
            <span className="badge" data-tone="good">
              {t('online')}
            </span>
          )}
        </p>
        <p className="muted small">
          {[
            ui(terms.variant),
            ui('points', { count: terms.length }),
            ...(terms.rated ? [ui('rated')] : []),
          ].join(' · ')}
        </p>
      </div>
      <ActionButton className={`button compact ${online ? 'primary' : ''}`} onClick={invite}>
        {t('invite')}
      </ActionButton>
    </li>
  );
}

export default function RecentOpponents({ member }: { member: number }): ReactNode {
  const t = useText(opponentText);
  const [showsAll, setShowsAll] = useState(false);
  const { data } = useLive(['opponents', member], () => getJson<{ opponents: Opponent[] }>('/me/opponents'), [
    'me',
    'opponents',
  ]);
  if (!data?.opponents.length) return null;
  const shown = data.opponents.filter(({ online }, place) => showsAll || online || place < AT_FIRST);
  return (
    <section className="stack tight">
      <h2>{t('title')}</h2>
      <ul className="match-list">
        {shown.map((opponent) => (
          <OpponentRow key={opponent.number} {...opponent} />
        ))}
      </ul>
      {shown.length < data.opponents.length && (
        <button type="button" className="button quiet compact" onClick={() => setShowsAll(true)}>
          {t('showMore')}
        </button>
      )}
    </section>
  );
}
