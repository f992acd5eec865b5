import type { ReactNode } from 'react';
import type { MatchSummary } from '../../../game/protocol/index.js';
import { useText } from '../../i18n.js';
import { describeClock } from '../../lobby/terms.js';
import { lobbyText } from '../../lobby/text.js';
import { PlayerName } from '../../ui/player-name.js';
import { uiText } from '../../ui/text.js';

interface MatchTermsProps {
  readonly opponent: MatchSummary['white'];
  readonly terms: Pick<MatchSummary, 'variant' | 'length' | 'cube' | 'clock'>;
}

export function MatchTerms({
  opponent,
  terms: { variant, length, cube, clock },
}: MatchTermsProps): ReactNode {
  const [ui, lobby] = [useText(uiText), useText(lobbyText)];
  return (
    <dl className="facts">
      <dt>{lobby('opponent')}</dt>
      <dd>
        <PlayerName player={opponent} />
      </dd>
      <dt>{ui('variant')}</dt>
      <dd>
        {[ui(variant), ui('points', { count: length }), ui(cube ? 'withCube' : 'withoutCube')].join(', ')}
      </dd>
      <dt>{lobby('clock')}</dt>
      <dd>{describeClock(lobby, clock, length)}</dd>
    </dl>
  );
}
