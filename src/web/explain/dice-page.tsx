import './explain.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { shownSchemes } from '../../game/dice/scheme.js';
import { useText } from '../i18n.js';
import { Support } from '../offline/support.js';
import { offlineText } from '../offline/text.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { useSite } from '../ui/site.js';
import { ByHand } from './by-hand.js';
import { Deeper, FairDice } from './fair-dice.js';
import { useOwnGames } from './own-games.js';
import { OwnTools } from './own-tools.js';
import { questionText } from './question-text.js';
import { Streaks } from './streaks.js';
import { explainText } from './text.js';

const MOMENTS = ['before', 'during', 'after'] as const;
const LIMITS_OF_ALL = ['limitPage', 'limitStop', 'limitMoves'] as const;
const WORDS = ['verdict', 'receipt', 'archive', 'offset', 'fingerprint', 'seed'] as const;

export default function DicePage(): ReactNode {
  const [t, question] = [useText(explainText), useText(questionText)];
  const [scheme, offline] = [useText(schemeText), useText(offlineText)];
  const { schemes } = useSite();
  const { rolls, finished } = useOwnGames();
  // A link from a journal leads straight to the commands.
  const asksForTools = history.state?.opens === 'tools';
  const tools = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    if (asksForTools) requestAnimationFrame(() => tools.current?.scrollIntoView());
  }, [asksForTools]);
  return (
    <FairDice>
      <section className="stack">
        <h2>{t('title')}</h2>
        <ol className="hand-steps">
          {MOMENTS.map((moment) => (
            <li key={moment}>{t(moment)}</li>
          ))}
        </ol>
        <p className="muted">{t('sealedOnly')}</p>
      </section>
      <div className="stack tight">
        <Deeper title={question('streaksTitle')} open={asksForTools}>
          <Streaks rolls={rolls} />
        </Deeper>
        <Deeper title={question('peekTitle')}>
          <p>{question('peek')}</p>
          <p>{offline('limits')}</p>
        </Deeper>
        <Deeper title={t('kinds')}>
          <div className="scheme-cards">
            {shownSchemes(schemes).map((name) => (
              <section key={name} className="stack tight">
                <h3>{scheme(name)}</h3>
                <SchemeLimits scheme={name} isExplained />
              </section>
            ))}
          </div>
        </Deeper>
        <Deeper title={t('limits')}>
          {LIMITS_OF_ALL.map((limit) => (
            <p key={limit}>{t(limit)}</p>
          ))}
        </Deeper>
        <Deeper title={question('wordsTitle')}>
          <p>{question('wordsIntro')}</p>
          <dl className="stack tight">
            {WORDS.map((word) => (
              <div key={word}>
                <dt>
                  <b>{question(word)}</b>
                </dt>
                <dd>{question(`${word}-means`)}</dd>
              </div>
            ))}
          </dl>
        </Deeper>
        <Deeper title={t('byHand')}>
          <ByHand />
        </Deeper>
        <Deeper title={question('toolsTitle')} open={asksForTools} ref={tools}>
          <OwnTools finished={finished} />
        </Deeper>
      </div>
      <Support />
    </FairDice>
  );
}
