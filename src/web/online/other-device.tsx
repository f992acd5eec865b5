import { MonitorSmartphone } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Terms } from '../../protocol/index.js';
import { useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icon-button.js';
import { Notice } from '../ui/notice.js';
import { LinkField } from './link-field.js';
import { matchLink } from './links.js';
import { onlineText } from './text.js';

export function OtherDeviceButton({ terms, token }: { terms: Terms; token: string }): ReactNode {
  const t = useText(onlineText);
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <IconButton icon={MonitorSmartphone} label={t('otherDevice')} onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Dialog title={t('otherDevice')} onClose={() => setIsOpen(false)}>
          <p>{t('otherDeviceLink')}</p>
          <Notice tone="warn">{t(terms.dice === 'live' ? 'otherDeviceLive' : 'otherDeviceReceipt')}</Notice>
          <LinkField label={t('seatLink')} link={matchLink(terms.id, { token })} />
        </Dialog>
      )}
    </>
  );
}
