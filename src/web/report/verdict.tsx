import './report.css';
import { Check, Equal, KeyRound, X } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  type Failure,
  InputError,
  type Report,
  type SigningKey,
  type Verdict as VerdictName,
} from '../../verify/index.js';
import { useText } from '../i18n.js';
import { setPreferences, usePreferences } from '../preferences.js';
import { ErrorNotice, Notice } from '../ui/notice.js';
import { useMessage } from './messages.js';
import { reportText } from './text.js';

const ICONS = { proved: Check, consistent: Equal, failed: X } as const;
const SCALLOPS = 14;

/** The wavy rim of a wax seal, around the origin. */
const RIM = Array.from({ length: SCALLOPS + 1 }, (_, index) => {
  const angle = (2 * Math.PI * index) / SCALLOPS;
  return `${index === 0 ? 'M' : 'A6 6 0 0 1'} ${21 * Math.cos(angle)} ${21 * Math.sin(angle)}`;
}).join(' ');

export function Seal({ verdict }: { verdict: VerdictName }): ReactNode {
  const Icon = ICONS[verdict];
  return (
    <div className="seal">
      <svg viewBox="-24 -24 48 48" aria-hidden="true">
        <path d={RIM} />
        <circle r={16} />
      </svg>
      <Icon strokeWidth={3} />
    </div>
  );
}

export function VerifyError({ error }: { error: unknown }): ReactNode {
  const say = useMessage();
  if (!(error instanceof InputError)) return <ErrorNotice error={error} />;
  return <Notice tone="bad">{say('input', error)}</Notice>;
}

function Comparison({ failure }: { failure: Failure }): ReactNode {
  const [t, say] = [useText(reportText), useMessage()];
  const worded = (side: 'expected' | 'actual'): ReactNode => {
    const phrase = failure.phrases[side];
    return phrase ? say('phrase', phrase) : <code>{failure[side]}</code>;
  };
  return (
    <>
      <dt>{t('expected')}</dt>
      <dd>
        {worded('expected')} {failure.otherFile && `(${failure.otherFile})`}
      </dd>
      <dt>{t('found')}</dt>
      <dd>{worded('actual')}</dd>
    </>
  );
}

function FailureFacts({ failure, hasServer }: { failure: Failure; hasServer: boolean }): ReactNode {
  const [t, say] = [useText(reportText), useMessage()];
  const { code, phrases, file, game, seq, line, roll, signed } = failure;
  // A line's number depends on what a mail has put around the journal. A roll's is written beside it.
  const within = roll ? t('atRoll', { roll }) : line && t('atLine', { line });
  const where = [file, game && t('inGame', { game }), seq && t('atEvent', { seq }), within];
  // Otherwise they are hashes, signatures or an event's JSON.
  const isReadable = line !== null || code === 'wrong-throw' || (phrases.expected && phrases.actual);
  return (
    <Notice tone="bad">
      <div className="stack tight">
        <p>
          <b>{say('failure', failure)}</b>
        </p>
        <dl className="facts">
          <dt>{t('where')}</dt>
          <dd>{where.filter(Boolean).join(', ')}</dd>
          {phrases.detail && (
            <>
              <dt>{t('why')}</dt>
              <dd>{say('phrase', phrases.detail)}</dd>
            </>
          )}
          {isReadable && <Comparison failure={failure} />}
        </dl>
        {!isReadable && (
          <details className="deeper">
            <summary>{t('particulars')}</summary>
            <dl className="facts">
              <Comparison failure={failure} />
            </dl>
          </details>
        )}
        {hasServer && <p>{t(signed ? 'signed' : 'unsigned')}</p>}
      </div>
    </Notice>
  );
}

function KeyRow({ signingKey: { id, pinned } }: { signingKey: SigningKey }): ReactNode {
  const t = useText(reportText);
  const pin = (): void =>
    setPreferences({ pinnedKeys: `${usePreferences.getState().pinnedKeys} ${id}`.trim() });
  return (
    <p className="row key-row">
      <KeyRound />
      {t('serverKey')} <code>{id}</code>
      {pinned ? (
        <span className="badge" data-tone="good">
          {t('pinned')}
        </span>
      ) : (
        <button type="button" className="button compact" title={t('pinExplained')} onClick={pin}>
          {t('pin')}
        </button>
      )}
    </p>
  );
}

/** What was shown, what was not, and what these dice can never show. */
export function Verdict({ report }: { report: Report }): ReactNode {
  const t = useText(reportText);
  const say = useMessage();
  const { verdict, scheme, summary, limits, failure, missing, warnings, keys } = report;
  return (
    <div className="stack tight verdict" data-verdict={verdict}>
      <div className="verdict-summary" role="status">
        <Seal verdict={verdict} />
        <p>{say('summary', summary)}</p>
      </div>
      {limits && <p className="muted">{say('limits', limits)}</p>}
      {failure && <FailureFacts failure={failure} hasServer={scheme !== 'seeded'} />}
      {missing.map((item) => (
        <Notice key={item.text}>{say('missing', item)}</Notice>
      ))}
      {warnings.map((item) => (
        <Notice key={item.text} tone="warn">
          {say('warning', item)}
        </Notice>
      ))}
      {keys.length > 0 && (
        <details className="deeper" open={keys.some(({ pinned }) => pinned)}>
          <summary>{t('particulars')}</summary>
          {keys.map((key) => (
            <KeyRow key={key.id} signingKey={key} />
          ))}
        </details>
      )}
      {failure?.code === 'foreign-key' && <p className="muted small">{t('pinsAreOnVerify')}</p>}
    </div>
  );
}
