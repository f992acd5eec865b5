import type { ReactNode } from 'react';
import { isSecureAddress } from '../../game/protocol/secure-address.js';
import { useText } from '../i18n.js';
import { httpsText } from './https-text.js';
import { PageHeading } from './page-heading.js';
import { useSite } from './site.js';

const REMEDIES = ['local', 'tls', 'proxy', 'container'] as const;

/** Goes around whatever asks for a password or a token. Where that would travel in clear, it says what to do instead. */
export function OnlyIfSecure({ children }: { children: ReactNode }): ReactNode {
  const t = useText(httpsText);
  const isRefused = useSite(({ takesPasswords }) => !takesPasswords);
  if (isSecureAddress(location.href) && !isRefused) return children;
  return (
    <>
      <PageHeading title={t('title')} lead={t('why')} />
      <section className="card stack tight">
        <h2>{t('ifYours')}</h2>
        {REMEDIES.map((remedy) => (
          <p key={remedy}>{t.rich(remedy, { code: (words) => <code>{words}</code> })}</p>
        ))}
      </section>
    </>
  );
}
