import { type ReactNode, useState } from 'react';
import type { FailingDeliveries } from '../../../api/webhooks.js';
import { useText } from '../../i18n.js';
import { ConfirmButton } from '../../ui/confirm-button.js';
import { TextError } from '../../ui/error-text.js';
import { ActionButton } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { ask, useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded } from '../parts.js';
import { deliveryText } from './text.js';

const HEADINGS = ['ended', 'pairing', 'failure', 'attempts', 'next'] as const;

interface RowProps {
  readonly delivery: FailingDeliveries['deliveries'][number];
  readonly isStopped: boolean;
}

function Row({ delivery, isStopped }: RowProps): ReactNode {
  const t = useText(deliveryText);
  const [done, setDone] = useState<'resend' | 'drop'>();
  const { id, service, pairing, endedAt, failure, attempts, nextAt } = delivery;
  const act = (action: 'resend' | 'drop'): Promise<void> =>
    ask(`/deliveries/${id}/${action}`, { body: {} }).then(
      () => setDone(action),
      (error) =>
        Promise.reject(error.code === 'not-found' ? new TextError(deliveryText, { code: 'gone' }) : error),
    );
  return (
    <tr>
      <td>{formatTime(endedAt)}</td>
      <td>
        {service} <code>{pairing}</code>
      </td>
      <td className="prose">
        {t('notAccepted')} <code>{failure}</code>
      </td>
      <td>{attempts}</td>
      <td>
        {done ? (
          <span role="status">{t(done === 'drop' ? 'dropped' : 'queued')}</span>
        ) : (
          <>
            {!isStopped && formatTime(nextAt)}{' '}
            <ActionButton onClick={() => act('resend')}>{t('resend')}</ActionButton>{' '}
            <ConfirmButton
              className="button compact"
              label={t('drop')}
              title={t('dropTitle')}
              warning={t('dropWarning')}
              onConfirm={() => act('drop')}
            />
          </>
        )}
      </td>
    </tr>
  );
}

export function DeliveriesPage(): ReactNode {
  const t = useText(deliveryText);
  const answer = useAnswer<FailingDeliveries>('/deliveries');
  return (
    <>
      <Heading title={t('title')}>{t('how')}</Heading>
      <Loaded answer={answer}>
        {({ isConfigured, isStopped, failing, deliveries }) => (
          <>
            {!isConfigured && <Notice>{t('unconfigured')}</Notice>}
            {isStopped && <Notice tone="warn">{t('stopped')}</Notice>}
            <p className="row">
              <span role="status">{t('failing', { failing })}</span>
              <button type="button" className="button compact" onClick={() => answer.mutate()}>
                {t('refresh')}
              </button>
            </p>
            {failing > 0 && (
              <ListTable label={t('title')} headings={HEADINGS.map((heading) => t(heading))}>
                {deliveries.map((delivery) => (
                  <Row
                    key={`${delivery.id} ${delivery.attempts}`}
                    delivery={delivery}
                    isStopped={isStopped}
                  />
                ))}
              </ListTable>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
