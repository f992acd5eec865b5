import './explain.css';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { SEQUENCE_LENGTH, startPlaces, throwsOf } from '../../game/dice/index.js';
import { shownSchemes } from '../../game/dice/scheme.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { StripLegend, ThrowStrip } from '../report/throw-strip.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { PageHeading } from '../ui/page-heading.js';
import { useSite } from '../ui/site.js';
import { uiText } from '../ui/text.js';
import { EXAMPLE } from './example.js';
import { explainText } from './text.js';

const LIMITS_OF_ALL = ['limitPage', 'limitStop', 'limitMoves'] as const;

function ExampleStrip({ seat }: { seat: Seat }): ReactNode {
  const ui = useText(uiText);
  const start = startPlaces(EXAMPLE.offsets)[seat];
  const cells = throwsOf(EXAMPLE.sequences[seat]).map((dice, index) => ({
    place: index + 1,
    dice,
    use: EXAMPLE.uses[index + 1 - start],
    isStart: index + 1 === start,
  }));
  return <ThrowStrip title={ui(seat)} cells={cells} rest={SEQUENCE_LENGTH - cells.length} />;
}

function Step({
  name,
  children,
}: {
  name: 'keep' | 'open' | 'start' | 'draw' | 'follow';
  children?: ReactNode;
}): ReactNode {
  const t = useText(explainText);
  return (
    <li>
      <div className="stack tight">
        <h3>{t(name)}</h3>
        <p>{t(`${name}How`)}</p>
        {children}
      </div>
    </li>
  );
}

export default function DicePage(): ReactNode {
  const t = useText(explainText);
  const scheme = useText(schemeText);
  const { schemes } = useSite();
  return (
    <div className="page explain">
      <PageHeading title={t('title')} lead={t('lead')} />
      <div className="scheme-cards">
        {shownSchemes(schemes).map((name) => (
          <section key={name} className="card inlaid stack tight">
            <h2>{scheme(name)}</h2>
            <SchemeLimits scheme={name} isExplained />
          </section>
        ))}
      </div>
      <section className="stack">
        <h2>{t('byHand')}</h2>
        <ol className="hand-steps">
          <Step name="keep">
            <pre className="code-block">sha256sum nardgammon_game_1042_dices.zip</pre>
          </Step>
          <Step name="open">
            <pre className="code-block">
              {'7z x nardgammon_game_1042_dices.zip\n7z x white.zip\n7z x black.zip'}
            </pre>
          </Step>
          <Step name="start">
            {SEATS.map((seat) => (
              <ExampleStrip key={seat} seat={seat} />
            ))}
            <StripLegend hasStart />
          </Step>
          <Step name="draw" />
          <Step name="follow">
            <pre className="code-block">{EXAMPLE.log.join('\n')}</pre>
          </Step>
        </ol>
      </section>
      <section className="stack tight">
        <h2>{t('otherSchemes')}</h2>
        <p>{t('classicByHand')}</p>
        <p>{t('mixedByHand')}</p>
        <p>{t('liveByHand')}</p>
      </section>
      <section className="stack tight">
        <h2>{t('limits')}</h2>
        {LIMITS_OF_ALL.map((limit) => (
          <p key={limit}>{t(limit)}</p>
        ))}
      </section>
      <p>
        <Link href="/verify" className="button primary">
          {t('toVerify')}
        </Link>
      </p>
    </div>
  );
}
