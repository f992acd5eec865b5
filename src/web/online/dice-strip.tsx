import { Download, ShieldCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MatchClient } from '../../client/match-client.js';
import type { MatchView } from '../../client/view.js';
import { isArchived } from '../../dice/index.js';
import { useText } from '../i18n.js';
import { SchemeLimits } from '../schemes/scheme-limits.js';
import { schemeText } from '../schemes/text.js';
import { Dialog } from '../ui/dialog.js';
import { saveFile } from '../ui/save-file.js';
import { onlineText } from './text.js';

/** The dice of the current game: their scheme, and the archive that fixes them. */
export function DiceStrip({ client, view }: { client: MatchClient; view: MatchView }): ReactNode {
  const t = useText(onlineText);
  const scheme = useText(schemeText);
  const [isExplaining, setIsExplaining] = useState(false);
  const { dice, game } = view.state;
  if (dice.scheme === 'seeded') return null;
  const name = scheme('named', { scheme: dice.scheme });
  const archive = isArchived(dice) ? dice.archive : null;
  const download = (): void => {
    const kept = client.archive(game);
    if (kept) saveFile(kept.name, kept.bytes);
  };
  return (
    <div className="dice-strip">
      <button type="button" className="button compact scheme-button" onClick={() => setIsExplaining(true)}>
        <ShieldCheck />
        {name}
      </button>
      {dice.scheme === 'live' && view.seat && <p>{t('tiedHere')}</p>}
      {archive && (
        <>
          <p>
            {t('fingerprint')} <code>{archive.sha256}</code>
          </p>
          <button
            type="button"
            className="button compact"
            disabled={!view.archives.includes(game)}
            onClick={download}
          >
            <Download />
            {t('downloadArchive')}
          </button>
        </>
      )}
      {isExplaining && (
        <Dialog title={name} onClose={() => setIsExplaining(false)}>
          <SchemeLimits scheme={dice.scheme} />
          {/* A new tab, because leaving this page leaves the table. */}
          <a href="/dice" target="_blank" rel="noopener">
            {t('howDiceWork')}
          </a>
        </Dialog>
      )}
    </div>
  );
}
