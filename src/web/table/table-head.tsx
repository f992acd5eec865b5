import { ArrowUpDown, Palette } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GameStory } from '../../formats/story.js';
import type { Terms } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { Dialog } from '../ui/dialog.js';
import { IconButton } from '../ui/icon-button.js';
import { uiText } from '../ui/text.js';
import { TableSettings } from './settings/table-settings.js';
import { tableText } from './text.js';

interface TableHeadProps {
  readonly terms: Terms;
  readonly game: GameStory | undefined;
  readonly children: ReactNode;
  onFlip(): void;
}

/** What is being played, and the tools that are seldom needed. */
export function TableHead({ terms, game, children, onFlip }: TableHeadProps): ReactNode {
  const t = useText(tableText);
  const ui = useText(uiText);
  const [showsSettings, setShowsSettings] = useState(false);
  const facts = [
    ui('points', { count: terms.length }),
    game && terms.length > 1 && t('game', { game: game.game }),
  ];
  return (
    <div className="table-head">
      <h1>
        {ui(terms.variant)} <span>{facts.filter(Boolean).join(' · ')}</span>
      </h1>
      {children}
      <IconButton icon={ArrowUpDown} label={t('flip')} onClick={onFlip} />
      <IconButton icon={Palette} label={t('boardAndPlay')} onClick={() => setShowsSettings(true)} />
      {showsSettings && (
        <Dialog title={t('boardAndPlay')} onClose={() => setShowsSettings(false)}>
          <TableSettings />
        </Dialog>
      )}
    </div>
  );
}
