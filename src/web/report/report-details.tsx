import './report.css';
import { Check, Minus, X } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { bySeat, type Seat } from '../../game/rules/index.js';
import type { Claim, Failure, GameReport, Report } from '../../verify/index.js';
import { useText } from '../i18n.js';
import { Replay } from '../table/replay.js';
import type { Names } from '../table/wording.js';
import { uiText } from '../ui/text.js';
import { DiceCharts } from './dice-charts.js';
import { useMessage } from './messages.js';
import { retell } from './replayed-game.js';
import { RollSource, Sequences } from './sequences.js';
import { reportText } from './text.js';

const STATUSES = {
  holds: { icon: Check, tone: 'good' },
  fails: { icon: X, tone: 'bad' },
  unchecked: { icon: Minus, tone: 'info' },
} as const;

function ClaimRow({ claim }: { claim: Claim }): ReactNode {
  const t = useText(reportText);
  const say = useMessage();
  const { icon: Icon, tone } = STATUSES[claim.status];
  return (
    <li data-tone={tone}>
      <Icon strokeWidth={3} />
      <span>
        {say('claim', claim)}{' '}
        <span className={claim.status === 'holds' ? 'visually-hidden' : 'badge'}>{t(claim.status)}</span>
      </span>
    </li>
  );
}

interface GameDetailsProps {
  readonly game: GameReport;
  readonly failure: Failure | null;
  readonly names: Names;
  readonly bottom: Seat;
}

function GameDetails({ game, failure, names, bottom }: GameDetailsProps): ReactNode {
  const t = useText(reportText);
  const [seq, setSeq] = useState(0);
  const told = useMemo(() => retell(game), [game]);
  return (
    <>
      <ul className="claims">
        {game.claims.map((claim) => (
          <ClaimRow key={claim.code} claim={claim} />
        ))}
      </ul>
      {game.seeded && (
        <dl className="facts">
          <dt>{t('fingerprint')}</dt>
          <dd>
            <code>{game.seeded.fingerprint}</code>
          </dd>
          <dt>{t('seed')}</dt>
          <dd>
            <code>{game.seeded.seed}</code>
          </dd>
        </dl>
      )}
      {(game.rolls.length > 0 || failure?.roll) && (
        <>
          <Sequences game={game} failure={failure} names={names} seq={seq} onSeek={setSeq} />
          <RollSource game={game} names={names} seq={seq} />
          <Replay game={told} names={names} seq={seq} bottom={bottom} onSeek={setSeq} />
        </>
      )}
    </>
  );
}

/** All that stands behind a verdict: each game's claims, throws and moves, and the players' luck. */
export function ReportDetails({ report, bottom = 'white' }: { report: Report; bottom?: Seat }): ReactNode {
  const t = useText(reportText);
  const ui = useText(uiText);
  const { games, failure, match } = report;
  const [chosen, setChosen] = useState<number>();
  const game = games.find((candidate) => candidate.game === (chosen ?? failure?.game)) ?? games[0];
  const names = bySeat((seat) => match?.names[seat] ?? ui(seat));
  if (!game) return null;
  return (
    <>
      <section className="card stack">
        <div className="row spread">
          <h2>{t('claimsOf', { game: game.game })}</h2>
          {games.length > 1 && (
            <select
              className="input game-select"
              aria-label={t('game')}
              value={game.game}
              onChange={({ target }) => setChosen(Number(target.value))}
            >
              {games.map((option) => (
                <option key={option.game} value={option.game}>
                  {t('gameOf', { game: option.game, games: games.length })}
                </option>
              ))}
            </select>
          )}
        </div>
        <GameDetails
          key={game.game}
          game={game}
          failure={failure?.game === game.game ? failure : null}
          names={names}
          bottom={bottom}
        />
      </section>
      <DiceCharts report={report} names={names} />
    </>
  );
}
