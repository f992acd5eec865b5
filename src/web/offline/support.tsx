import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { useSite } from '../ui/site.js';
import { offlineText } from './text.js';

function linkOf(address: string): string | undefined {
  if (/^https?:\/\/\S+$/.test(address)) return address;
  return /^[^\s@:?]+@[^\s@:?]+$/.test(address) ? `mailto:${address}` : undefined;
}

/** Shows nothing unless the operator has set an address. */
export function Support(): ReactNode {
  const t = useText(offlineText);
  const address = useSite(({ supportAddress }) => supportAddress);
  if (!address) return null;
  const href = linkOf(address);
  return (
    <p className="small muted">
      {t('support')} {href ? <a href={href}>{address}</a> : address}
    </p>
  );
}
