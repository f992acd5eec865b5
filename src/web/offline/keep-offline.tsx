import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../../sdk/http.js';
import { useText } from '../i18n.js';
import { ActionButton } from '../ui/form.js';
import { saveFile } from '../ui/save-file.js';
import { IS_SINGLE_FILE } from './is-single-file.js';
import { useStoredApp } from './stored-app.js';
import { withSupportAddress } from './support-address.js';
import { offlineText } from './text.js';

const FILE = 'fairgammon-offline.html';

async function downloadFile(): Promise<void> {
  const response = await request(`/${FILE}`, { timeout: false });
  saveFile(FILE, withSupportAddress(await response.text()));
}

/** The two ways to have the game without a network. */
export function KeepOffline({ className = 'stack tight' }: { className?: string }): ReactNode {
  const t = useText(offlineText);
  const { isStored } = useStoredApp();
  if (IS_SINGLE_FILE) return null;
  return (
    <section className={className}>
      <h2>{t('keepTitle')}</h2>
      <p>{t('keepFile')}</p>
      <div>
        <ActionButton className="button" onClick={downloadFile}>
          <Download />
          {t('download')}
        </ActionButton>
      </div>
      {isStored && <p className="small muted">{t('keepInstall')}</p>}
    </section>
  );
}
