import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { isArchived } from '../../game/dice/index.js';
import type { MatchClient } from '../../sdk/match-client.js';
import type { MatchView } from '../../sdk/view.js';
import { useText } from '../i18n.js';
import { saveFile } from '../ui/save-file.js';
import { onlineText } from './text.js';

/** The archive that fixes the current game's throws, and the offsets into it. */
export function DiceStrip({ client, view }: { client: MatchClient; view: MatchView }): ReactNode {
  const t = useText(onlineText);
  const { dice, game } = view.state;
  if (!isArchived(dice) || game === 0) return null;
  const download = (): void => {
    const kept = client.archive(game);
    if (kept) saveFile(kept.name, kept.bytes);
  };
  return (
    <div className="row">
      <button
        type="button"
        className="button compact"
        disabled={!view.archives.includes(game)}
        onClick={download}
      >
        <Download />
        {t('downloadArchive')}
      </button>
      {dice.places && <p className="muted small">{t('offsetsAre', { ...dice.offsets })}</p>}
    </div>
  );
}
