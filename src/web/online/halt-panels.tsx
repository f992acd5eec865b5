import { Download, Siren } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Alarm } from '../../game/record/receipt.js';
import type { MatchClient } from '../../sdk/match-client.js';
import { useLanguage, useText } from '../i18n.js';
import { describeAlarm } from './alarm-text.js';
import { saveReceipt } from './kept-receipt.js';
import { onlineText } from './text.js';

export function AlarmPanel({ client, alarm }: { client: MatchClient; alarm: Alarm }): ReactNode {
  const t = useText(onlineText);
  return (
    <div className="stack tight alarm" role="alert">
      <h2 className="panel-title">
        <Siren />
        {t('alarm')}
      </h2>
      <p>{describeAlarm(alarm, useLanguage())}</p>
      <p className="small">{t('alarmAdvice')}</p>
      <details className="deeper">
        <summary>{t('technical')}</summary>
        <dl className="facts">
          <dt>{t('event')}</dt>
          <dd>{alarm.seq}</dd>
          <dt>{t('expected')}</dt>
          <dd>
            <code>{alarm.expected}</code>
          </dd>
          <dt>{t('received')}</dt>
          <dd>
            <code>{alarm.actual}</code>
          </dd>
        </dl>
      </details>
      <button type="button" className="button danger" onClick={() => saveReceipt(client.receipt())}>
        <Download />
        {t('saveEvidence')}
      </button>
    </div>
  );
}

interface ClosedPanelProps {
  readonly why: 'closed' | 'replaced' | 'seatEmpty';
  onReconnect(): void;
}

export function ClosedPanel({ why, onReconnect }: ClosedPanelProps): ReactNode {
  const t = useText(onlineText);
  return (
    <div className="stack" role="alert">
      <h2 className="panel-title">{t(why)}</h2>
      <button type="button" className="button primary" onClick={onReconnect}>
        {t(why === 'closed' ? 'reconnect' : 'playHere')}
      </button>
    </div>
  );
}
