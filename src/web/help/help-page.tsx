import './help.css';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { KeepOffline } from '../offline/keep-offline.js';
import { Support } from '../offline/support.js';
import { offlineText } from '../offline/text.js';
import { uiText } from '../ui/text.js';
import { useTitle } from '../ui/title.js';
import { useOwnGames } from './own-games.js';
import { OwnTools } from './own-tools.js';
import { Streaks } from './streaks.js';
import { helpText } from './text.js';

const RULES = {
  both: ['bothDice', 'eachLanding', 'bearingOff'],
  backgammon: ['bar', 'heldPoint'],
  'long-nardy': ['closedPoint', 'head', 'block'],
} as const;
const RULE_GROUPS = ['both', 'backgammon', 'long-nardy'] as const;
const WORDS = ['verdict', 'receipt', 'archive', 'offset', 'fingerprint', 'seed'] as const;

function Question({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="card stack">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export default function HelpPage(): ReactNode {
  const t = useText(helpText);
  const ui = useText(uiText);
  const offline = useText(offlineText);
  const { rolls, finished } = useOwnGames();
  useTitle(t('title'));
  return (
    <div className="page narrow help">
      <h1>{t('title')}</h1>
      <Question title={t('stuckTitle')}>
        <p>{t('stuckIntro')}</p>
        {RULE_GROUPS.map((group) => (
          <div key={group} className="stack tight">
            <h3>{group === 'both' ? t('bothGames') : ui(group)}</h3>
            <ul>
              {RULES[group].map((rule) => (
                <li key={rule}>{t(rule)}</li>
              ))}
            </ul>
          </div>
        ))}
      </Question>
      <Question title={t('streaksTitle')}>
        <Streaks rolls={rolls} />
      </Question>
      <Question title={t('peekTitle')}>
        <p>{t('peek')}</p>
        <p>{offline('limits')}</p>
      </Question>
      <Question title={t('wordsTitle')}>
        <p>{t('wordsIntro')}</p>
        <dl className="stack tight">
          {WORDS.map((word) => (
            <div key={word}>
              <dt>
                <b>{t(word)}</b>
              </dt>
              <dd>{t(`${word}-means`)}</dd>
            </div>
          ))}
        </dl>
      </Question>
      <Question title={t('toolsTitle')}>
        <OwnTools finished={finished} />
        <Support />
      </Question>
      <KeepOffline className="card stack" />
    </div>
  );
}
