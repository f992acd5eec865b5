import './invitation.css';
import { QrCode as QrIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../../i18n.js';
import { CopyButton } from '../../ui/copy-button.js';
import { DialogButton } from '../../ui/dialog.js';
import { QrCode } from './qr-code.js';
import { hasShareSheet, ShareButton } from './share-button.js';
import { invitationText } from './text.js';

export function LinkField({ label, link }: { label: string; link: string }): ReactNode {
  return (
    <input
      className="input"
      readOnly
      aria-label={label}
      value={link}
      onFocus={({ target }) => target.select()}
    />
  );
}

/** An invitation, with every way to hand it over. The share sheet comes first where the system has one. */
export function ShareLink({ link, message }: { link: string; message: string }): ReactNode {
  const t = useText(invitationText);
  const hasSheet = hasShareSheet();
  return (
    <div className="stack tight share-link">
      {hasSheet && <ShareButton text={message} url={link} label={t('share')} className="button primary" />}
      <div className="share-buttons">
        <CopyButton text={link} label={t('copyLink')} className={hasSheet ? 'button' : 'button primary'} />
        <DialogButton label={t('qrCode')} icon={QrIcon}>
          <QrCode text={link} label={t('qrCode')} />
          <p className="muted">{t('scanToJoin')}</p>
        </DialogButton>
      </div>
      <LinkField label={t('inviteLink')} link={link} />
    </div>
  );
}
