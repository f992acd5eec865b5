import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { type Concern, describeConcern, type Overview } from '../../../api/overview.js';
import { useLanguage, useText } from '../../i18n.js';
import { ActionButton } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { useAnswer } from '../api.js';
import { formatTime, Heading, Loaded } from '../parts.js';
import { healthText } from './health-text.js';

/** The pages on which something can be done about it. */
const PAGES: Partial<Record<Concern['code'], string>> = {
  'audit-failed': '/matches?verdict=failed',
  'webhooks-failing': '/deliveries',
  draining: '/maintenance',
};

function Attention({ concerns }: { concerns: readonly Concern[] }): ReactNode {
  const [t, language] = [useText(healthText), useLanguage()];
  if (concerns.length === 0) return <Notice tone="good">{t('allWell')}</Notice>;
  return concerns.map((concern) => {
    const [text, page] = [describeConcern(concern, language), PAGES[concern.code]];
    return (
      <Notice key={text} tone="warn">
        {text} {page && <Link href={page}>{t('look')}</Link>}
      </Notice>
    );
  });
}

function Figure({
  label,
  note,
  children,
}: {
  label: string;
  note?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="card">
      <dt className="muted small">{label}</dt>
      <dd className="figure">{children}</dd>
      {note && <dd className="muted small">{note}</dd>}
    </div>
  );
}

function Figures(overview: Overview): ReactNode {
  const { playersOnline, matchesInPlay, matchesToday, reportsWaiting, databaseBytes, disks, backup } =
    overview;
  const [t, language] = [useText(healthText), useLanguage()];
  const size = (bytes: number): string => {
    const [unit, each] = bytes < 1e9 ? ['megabyte', 1e6] : ['gigabyte', 1e9];
    return (bytes / each).toLocaleString(language, { style: 'unit', unit, maximumSignificantDigits: 3 });
  };
  return (
    <dl className="figures">
      <Figure label={t('online')} note={t('inPlay', { count: matchesInPlay })}>
        {playersOnline}
      </Figure>
      <Figure label={t('today')} note={t('sinceMidnight')}>
        {matchesToday}
      </Figure>
      <Figure label={t('reports')} note={reportsWaiting > 0 && <Link href="/reports">{t('look')}</Link>}>
        {reportsWaiting}
      </Figure>
      <Figure label={t('database')}>{size(databaseBytes)}</Figure>
      {disks.map(({ folder, bytes, freeBytes }) => (
        <Figure
          key={folder}
          label={t('disk', { folder })}
          note={t('free', { free: size(freeBytes), size: size(bytes) })}
        >
          {(1 - freeBytes / bytes).toLocaleString(language, { style: 'percent' })}
        </Figure>
      ))}
      <Figure
        label={t('backup')}
        note={backup && `${formatTime(backup.madeAt).slice(11)} · ${size(backup.bytes)}`}
      >
        {backup ? backup.madeAt.slice(0, 10) : t('noBackup')}
      </Figure>
    </dl>
  );
}

export function OverviewPage(): ReactNode {
  const t = useText(healthText);
  const answer = useAnswer<Overview>('/overview');
  return (
    <>
      <Heading title={t('title')} />
      <Loaded answer={answer}>
        {(overview) => (
          <div className="stack">
            <Attention concerns={overview.attention} />
            <Figures {...overview} />
          </div>
        )}
      </Loaded>
      <div className="row">
        <ActionButton onClick={() => answer.mutate()}>{t('refresh')}</ActionButton>
      </div>
    </>
  );
}
