import { ArrowUpDown, Palette } from 'lucide-react';
import type { ReactNode } from 'react';
import type { GameStory } from '../../formats/story.js';
import type { Terms } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { DialogButton } from '../ui/dialog.js';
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
      <DialogButton icon={Palette} label={t('boardAndPlay')} isBare>
        <TableSettings />
      </DialogButton>
    </div>
  );
}
