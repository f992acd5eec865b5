import type { ReactNode } from 'react';
import type { Visibility } from '../../api/opponents.js';
import { useText } from '../i18n.js';
import { useLiveJson } from '../news/use-live.js';
import { Toggle } from '../ui/fields.js';
import { sendJson } from '../ui/get-json.js';
import { ErrorNotice } from '../ui/notice.js';
import { useAction } from '../ui/use-action.js';
import { opponentText } from './text.js';

/** The switch moves only once the server has agreed, so that nobody is wrong about being hidden. */
export function VisibilitySetting(): ReactNode {
  const t = useText(opponentText);
  const { data, mutate } = useLiveJson<Visibility>('/me/visibility', 'me');
  const { error, run } = useAction();
  if (!data) return null;
  const hide = (hidden: boolean): void =>
    run(async () => mutate(await sendJson<Visibility>('POST /me/visibility', { hidden })));
  return (
    <section className="card stack tight account-section">
      <h2>{t('visibility')}</h2>
      <Toggle label={t('hide')} checked={data.hidden} onChange={hide} />
      <p className="muted small">{t('hideMeans')}</p>
      <ErrorNotice error={error} />
    </section>
  );
}
