import { type ReactNode, useState } from 'react';
import type { FailingDeliveries } from '../../../api/webhooks.js';
import { useText } from '../../i18n.js';
import { TextError } from '../../ui/error-text.js';
import { ActionButton } from '../../ui/form.js';
import { Notice } from '../../ui/notice.js';
import { ask, useAnswer } from '../api.js';
import { formatTime, Heading, ListTable, Loaded } from '../parts.js';
import { deliveryText } from './text.js';

const HEADINGS = ['ended', 'pairing', 'failure', 'attempts', 'next'] as const;

function Row({ delivery }: { delivery: FailingDeliveries['deliveries'][number] }): ReactNode {
  const t = useText(deliveryText);
  const [isQueued, setIsQueued] = useState(false);
  const { id, service, pairing, endedAt, failure, attempts, nextAt } = delivery;
  const resend = (): Promise<void> =>
    ask(`/deliveries/${id}/resend`, { body: {} }).then(
      () => setIsQueued(true),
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
        {isQueued ? (
          <span role="status">{t('queued')}</span>
        ) : (
          <>
            {formatTime(nextAt)} <ActionButton onClick={resend}>{t('resend')}</ActionButton>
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
        {({ isConfigured, failing, deliveries }) => (
          <>
            {!isConfigured && <Notice>{t('unconfigured')}</Notice>}
            <p className="row">
              <span role="status">{t('failing', { failing })}</span>
              <button type="button" className="button compact" onClick={() => answer.mutate()}>
                {t('refresh')}
              </button>
            </p>
            {failing > 0 && (
              <ListTable label={t('title')} headings={HEADINGS.map((heading) => t(heading))}>
                {deliveries.map((delivery) => (
                  <Row key={`${delivery.id} ${delivery.attempts}`} delivery={delivery} />
                ))}
              </ListTable>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
