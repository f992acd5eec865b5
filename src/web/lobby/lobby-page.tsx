import './lobby.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { Die } from '../board/die.js';
import { Slot } from '../extensions.js';
import { useText } from '../i18n.js';
import { PlayAlone } from '../online/local-bot/play-alone.js';
import { PageHeading } from '../ui/page-heading.js';
import { CreateForm } from './create-form.js';
import { ListedMatches, MyMatches } from './match-lists.js';
import { lobbyText } from './text.js';

const STEPS = ['stepCommit', 'stepPlay', 'stepCheck'] as const;

export function LobbyPage(): ReactNode {
  const t = useText(lobbyText);
  return (
    <div className="page lobby">
      <PageHeading title={t('title')} lead={t('lead')} />
      <CreateForm />
      <div className="stack lobby-lists">
        <Slot name="home" given={{}} />
        <MyMatches />
        <PlayAlone />
        <ListedMatches state="waiting" />
        <ListedMatches state="playing" />
        <section className="stack tight">
          <h2>{t('whyTrust')}</h2>
          <ol className="lobby-steps">
            {STEPS.map((step, index) => (
              <li key={step}>
                <Die seat={index === 1 ? 'black' : 'white'} value={index + 1} />
                {t(step)}
              </li>
            ))}
          </ol>
          <p>
            <Link href="/dice">{t('howDiceWork')}</Link>
          </p>
        </section>
      </div>
    </div>
  );
}
