import { MonitorSmartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MatchClient } from '../../sdk/match-client.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { DialogButton } from '../ui/dialog.js';
import { Notice } from '../ui/notice.js';
import { QrCode } from './invitation/qr-code.js';
import { LinkField } from './invitation/share-link.js';
import { invitationText } from './invitation/text.js';
import { seatLink } from './links.js';
import { useBotSeats } from './local-bot/bot-seats.js';

export function OtherDeviceButton({ client, token }: { client: MatchClient; token: string }): ReactNode {
  const t = useText(invitationText);
  // The bot plays from this browser, and would be left behind.
  if (useBotSeats((seats) => token in seats)) return null;
  const { terms } = client.view.state;
  const link = seatLink(client, token);
  return (
    <DialogButton label={t('otherDevice')} icon={MonitorSmartphone} isBare>
      <p>{t('otherDeviceLink')}</p>
      {terms.dice === 'live' && <Notice tone="warn">{t('otherDeviceLive')}</Notice>}
      <QrCode text={link} label={t('seatCode')} />
      <div className="stack tight share-link">
        <LinkField label={t('seatLink')} link={link} />
        <CopyButton text={link} label={t('copyLink')} />
      </div>
      <p className="muted small">{t('otherDeviceReceipt')}</p>
    </DialogButton>
  );
}
