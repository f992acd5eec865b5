import { type ReactNode, useState } from 'react';
import { type Maintenance, NOTICE_LENGTH } from '../../../api/notice.js';
import { useText } from '../../i18n.js';
import { TextField } from '../../ui/fields.js';
import { ActionButton, Form } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { askJson, useAnswer } from '../api.js';
import { formatTime, Heading, Loaded } from '../parts.js';
import { maintenanceText } from './maintenance-text.js';

interface CardProps extends Maintenance {
  send(path: string, body?: object): Promise<unknown>;
}

function NoticeCard({ notice, send }: CardProps): ReactNode {
  const t = useText(maintenanceText);
  const [text, setText] = useState(notice?.text ?? '');
  const [russian, setRussian] = useState(notice?.russian ?? '');
  return (
    <section className="card stack">
      <h2>{t('notice')}</h2>
      <p className="muted">{t('noticeIs')}</p>
      {notice && <Notice tone="warn">{t('isShown', { text: notice.text })}</Notice>}
      <Form
        action={t('show')}
        onSubmit={() => send('/notice', { text, russian: russian.trim() || undefined })}
      >
        <TextField label={t('text')} required maxLength={NOTICE_LENGTH} value={text} onChange={setText} />
        <TextField label={t('russian')} maxLength={NOTICE_LENGTH} value={russian} onChange={setRussian} />
      </Form>
      {notice && (
        <ActionButton className="button" onClick={() => send('/notice/clear', {})}>
          {t('clear')}
        </ActionButton>
      )}
    </section>
  );
}

function DrainCard({ drainingSince, matchesInPlay, send }: CardProps): ReactNode {
  const t = useText(maintenanceText);
  return (
    <section className="card stack">
      <h2>{t('drain')}</h2>
      <p className="muted">{t('drainIs')}</p>
      {drainingSince && <Notice tone="warn">{t('isOn', { since: formatTime(drainingSince) })}</Notice>}
      <div className="row">
        <p role="status">{t('inPlay', { count: matchesInPlay })}</p>
        <ActionButton onClick={() => send('/maintenance')}>{t('refresh')}</ActionButton>
      </div>
      <ActionButton
        className={`button ${drainingSince ? 'primary' : 'danger'}`}
        onClick={() => send('/drain', { on: !drainingSince })}
      >
        {t(drainingSince ? 'end' : 'begin')}
      </ActionButton>
    </section>
  );
}

export function MaintenancePage(): ReactNode {
  const t = useText(maintenanceText);
  const answer = useAnswer<Maintenance>('/maintenance');
  const send: CardProps['send'] = async (path, body) =>
    answer.mutate(await askJson<Maintenance>(path, { body }), { revalidate: false });
  return (
    <>
      <Heading title={t('title')}>{t('lead')}</Heading>
      <Loaded answer={answer}>
        {(maintenance) => (
          <div className="halves">
            <NoticeCard {...maintenance} send={send} />
            <DrainCard {...maintenance} send={send} />
          </div>
        )}
      </Loaded>
    </>
  );
}
