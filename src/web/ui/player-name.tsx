import { BadgeCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SeatedPlayer } from '../../game/protocol/index.js';
import { useText } from '../i18n.js';
import { uiText } from './text.js';

/** The one way to show a player, so that a bot always has its label, and only a member has the mark. */
export function PlayerName({ player }: { player: SeatedPlayer }): ReactNode {
  const t = useText(uiText);
  return (
    <span className="player-name">
      <bdi>{player.name}</bdi>
      {player.member && (
        <span
          className="member-mark"
          role="img"
          aria-label={t('member')}
          title={`${t('member')} #${player.member}`}
        >
          <BadgeCheck />
        </span>
      )}
      {player.bot && (
        <span className="badge" data-tone="warn">
          {t('bot')}
        </span>
      )}
    </span>
  );
}
