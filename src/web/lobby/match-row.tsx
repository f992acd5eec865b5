import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { useText } from '../i18n.js';
import { matchPath } from '../online/links.js';
import type { MatchOutline } from '../online/seats.js';
import type { Tone } from '../ui/notice.js';
import { PlayerName } from '../ui/player-name.js';
import { uiText } from '../ui/text.js';

interface MatchRowProps {
  readonly match: MatchOutline;
  readonly status: string;
  readonly tone: Tone;
  /** A control beside the link. */
  readonly children?: ReactNode;
  onClick?(): void;
}

export function MatchRow({ match, status, tone, children, onClick }: MatchRowProps): ReactNode {
  const ui = useText(uiText);
  const { id, white, black, score, variant, length, dice } = match;
  return (
    <li>
      <Link href={matchPath(id)} className="match-row" onClick={onClick}>
        <span className="match-players">
          <PlayerName player={white} />
          {black && <span className="muted">{`${score.white}–${score.black}`}</span>}
          {black && <PlayerName player={black} />}
        </span>
        <span className="muted small">
          {[ui(variant), ui('points', { count: length }), ui('diceNamed', { scheme: dice })].join(' · ')}
        </span>
        <span className="badge" data-tone={tone}>
          {status}
        </span>
      </Link>
      {children}
    </li>
  );
}
