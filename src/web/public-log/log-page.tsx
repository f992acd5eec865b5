import './log.css';
import type { ReactNode } from 'react';
import { API } from '../../game/protocol/index.js';
import { openCheckpoint } from '../../game/record/public-log/checkpoint.js';
import type { SignedCheckpoint } from '../../game/record/public-log/inclusion.js';
import { getLogCheckpoint } from '../../sdk/api.js';
import { Deeper, FairDice } from '../explain/fair-dice.js';
import { useText } from '../i18n.js';
import { useLive } from '../news/use-live.js';
import { CopyButton } from '../ui/copy-button.js';
import { ErrorNotice, Loading, Notice } from '../ui/notice.js';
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
    <FairDice>
      <section className="stack tight">
        <h2>{t('title')}</h2>
        <p>{t('lead')}</p>
        <p>{t('private')}</p>
        <ErrorNotice error={error} />
        {!latest && !error && <Loading />}
        {latest &&
          (latest.size === undefined ? (
            <Notice tone="bad">{t('falseCheckpoint')}</Notice>
          ) : (
            <Notice tone="good">{t('size', { size: latest.size })}</Notice>
          ))}
      </section>
      <div className="stack tight">
        {latest && (
          <Deeper title={t('checkpoint')}>
            {latest.size !== undefined && <p>{t('checkpointMeans')}</p>}
            <Verbatim text={latest.checkpoint} />
            <h3>{t('key')}</h3>
            <Verbatim text={latest.key} />
          </Deeper>
        )}
        <Deeper title={t('mirror')}>
          <p>{t('mirrorHow')}</p>
          <Verbatim text={`fairgammon log watch --url ${location.origin} --state mirror.json`} />
          <p>{t('otherTools')}</p>
          <Verbatim text={`${location.origin}${API}/log`} />
          <p className="muted">{t('limit')}</p>
        </Deeper>
      </div>
    </FairDice>
  );
}
