// An iPhone gives notifications only to a site that is on its Home Screen, and keeps that site's storage apart.
import { Bell, ClipboardPaste } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { IS_FRAMED } from '../framing.js';
import { useText } from '../i18n.js';
import { CopyButton } from '../ui/copy-button.js';
import { DialogButton } from '../ui/dialog.js';
import { TextField } from '../ui/fields.js';
import { Form } from '../ui/form.js';
import { Notice } from '../ui/notice.js';
import { pushText } from './text.js';
import './push.css';

/** Only Apple's browsers have this, and on a Mac they need no extra step. */
const { standalone } = navigator as { standalone?: boolean };

export const NEEDS_HOME_SCREEN =
  standalone === false &&
  !('PushManager' in globalThis) &&
  location.protocol !== 'file:' &&
  isSecureContext &&
  !IS_FRAMED;

export function HomeScreenSteps({ label, link }: { label: string; link?: string | undefined }): ReactNode {
  const t = useText(pushText);
  return (
    <DialogButton label={label} title={t('homeScreen')} icon={Bell} className="call-me button compact">
      <p>{t('whyHomeScreen')}</p>
      <ol className="home-screen-steps stack tight">
        {link && (
          <li>
            <p>{t('stepCopy')}</p>
            <CopyButton text={link} label={t('copyLink')} className="button compact" />
          </li>
        )}
        <li>{t('stepAdd')}</li>
        <li>{t(link ? 'stepPaste' : 'stepOpen')}</li>
        <li>{t('stepAllow', { label })}</li>
      </ol>
    </DialogButton>
  );
}

/** The installed app has no address bar, and a link that is tapped in a messenger opens in the browser instead. */
export function OpenLink(): ReactNode {
  const t = useText(pushText);
  const [pasted, setPasted] = useState('');
  const [isForeign, setIsForeign] = useState(false);
  const open = async (): Promise<void> => {
    const link = pasted.split(/\s/).find((word) => word.startsWith(`${location.origin}/`));
    if (link) location.assign(link);
    else setIsForeign(true);
  };
  return (
    <div className="open-link">
      <DialogButton label={t('openLink')} icon={ClipboardPaste} className="button compact">
        <Form action={t('open')} onSubmit={open}>
          <TextField label={t('pasteHere')} required data-autofocus value={pasted} onChange={setPasted} />
          {isForeign && <Notice tone="warn">{t('foreignLink', { site: location.host })}</Notice>}
        </Form>
      </DialogButton>
    </div>
  );
}
