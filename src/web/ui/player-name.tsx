import type { ReactNode } from 'react';
import type { Player } from '../../protocol/index.js';
import { useText } from '../i18n.js';
import { uiText } from './text.js';

/** The one way to show a player, so that a bot is never shown without its label. */
export function PlayerName({ player }: { player: Player }): ReactNode {
  const t = useText(uiText);
  return (
    <span className="player-name">
      <bdi>{player.name}</bdi>
      {player.bot && (
        <span className="badge" data-tone="warn">
          {t('bot')}
        </span>
      )}
    </span>
  );
}
