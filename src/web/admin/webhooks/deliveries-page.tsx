import { type ReactNode, useState } from 'react';
import type { FailingDeliveries } from '../../../api/webhooks.js';
import { useText } from '../../i18n.js';
import { ErrorNotice, Notice } from '../../ui/notice.js';
import { useAction } from '../../ui/use-action.js';
import { ask, useAnswer } from '../api.js';
import { Heading, Loaded, moment, Table } from '../parts.js';
import { deliveryText } from './text.js';

const HEADINGS = ['ended', 'pairing', 'failure', 'attempts', 'next'] as const;

function Row({ delivery }: { delivery: FailingDeliveries['deliveries'][number] }): ReactNode {
  const t = useText(deliveryText);
  const { isPending, error, run } = useAction();
  const [isQueued, setIsQueued] = useState(false);
  const { id, service, pairing, endedAt, failure, attempts, nextAt } = delivery;
  const resend = (): void =>
    run(() => ask(`/deliveries/${id}/resend`, { body: {} }).then(() => setIsQueued(true)));
  return (
    <tr>
      <td>{moment(endedAt)}</td>
      <td>
        {service} <code>{pairing}</code>
      </td>
      <td className="prose" lang="en">
        {failure}
      </td>
      <td>{attempts}</td>
      <td>
        {isQueued ? (
          <span role="status">{t('queued')}</span>
        ) : (
          <>
            {moment(nextAt)}{' '}
            <button type="button" className="button compact" disabled={isPending} onClick={resend}>
              {t('resend')}
            </button>
          </>
        )}
        <ErrorNotice error={error} />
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
              <Table label={t('title')} headings={HEADINGS.map((heading) => t(heading))}>
                {deliveries.map((delivery) => (
                  <Row key={`${delivery.id} ${delivery.attempts}`} delivery={delivery} />
                ))}
              </Table>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
