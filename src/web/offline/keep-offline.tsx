import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { request } from '../../sdk/http.js';
import { useText } from '../i18n.js';
import { ErrorNotice } from '../ui/notice.js';
import { saveFile } from '../ui/save-file.js';
import { useAction } from '../ui/use-action.js';
import { useStoredApp } from './stored-app.js';
import { withSupportAddress } from './support-address.js';
import { offlineText } from './text.js';

const FILE = 'fairgammon-offline.html';
const IS_THAT_FILE = import.meta.env.MODE === 'single-file';

async function downloadFile(): Promise<void> {
  const response = await request(`/${FILE}`, { timeout: false });
  saveFile(FILE, withSupportAddress(await response.text()));
}

/** The two ways to have the game without a network. */
export function KeepOffline({ className = 'stack tight' }: { className?: string }): ReactNode {
  const t = useText(offlineText);
  const { isStored } = useStoredApp();
  const { error, run } = useAction();
  if (IS_THAT_FILE) return null;
  return (
    <section className={className}>
      <h2>{t('keepTitle')}</h2>
      <p>{t('keepFile')}</p>
      <p>
        <button type="button" className="button" onClick={() => run(downloadFile)}>
          <Download />
          {t('download')}
        </button>
      </p>
      <ErrorNotice error={error} />
      {isStored && <p className="small muted">{t('keepInstall')}</p>}
    </section>
  );
}
