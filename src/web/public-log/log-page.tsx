import './log.css';
import type { ReactNode } from 'react';
import { API } from '../../game/protocol/index.js';
import { openCheckpoint } from '../../game/record/public-log/checkpoint.js';
import type { SignedCheckpoint } from '../../game/record/public-log/inclusion.js';
import { getLogCheckpoint } from '../../sdk/api.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { CopyButton } from '../ui/copy-button.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
import { PageHeading } from '../ui/page-heading.js';
import { logText } from './text.js';

async function readLatest(): Promise<SignedCheckpoint & { size: number | undefined }> {
  const signed = await getLogCheckpoint(location.origin);
  return { ...signed, size: (await openCheckpoint(signed.checkpoint, signed.key))?.size };
}

function Verbatim({ text }: { text: string }): ReactNode {
  return (
    <div className="log-verbatim">
      <code>{text}</code>
      <CopyButton text={text} className="button compact" />
    </div>
  );
}

export default function LogPage(): ReactNode {
  const t = useText(logText);
  const { data: latest, error } = useLive('public log', readLatest, ['log']);
  return (
    <div className="page">
      <PageHeading title={t('title')} lead={t('lead')} />
      <ErrorNotice error={error} />
      {!latest && !error && <Loading />}
      {latest && (
        <section className="card inlaid stack tight">
          {latest.size !== undefined && <h2>{t('size', { size: latest.size })}</h2>}
          <p>{t('private')}</p>
          {latest.size === undefined && <Notice tone="bad">{t('falseCheckpoint')}</Notice>}
          <details className="deeper">
            <summary>{t('particulars')}</summary>
            <div className="stack tight">
              <h3>{t('checkpoint')}</h3>
              {latest.size !== undefined && <p>{t('checkpointMeans')}</p>}
              <Verbatim text={latest.checkpoint} />
              <h3>{t('key')}</h3>
              <Verbatim text={latest.key} />
            </div>
          </details>
        </section>
      )}
      <section className="card stack tight">
        <h2>{t('mirror')}</h2>
        <p>{t('mirrorHow')}</p>
        <Verbatim text={`fairgammon log watch --url ${location.origin} --state mirror.json`} />
        <p>{t('otherTools')}</p>
        <Verbatim text={`${location.origin}${API}/log`} />
        <p className="muted">{t('limit')}</p>
      </section>
    </div>
  );
}
