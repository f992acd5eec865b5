import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { makeShotFile } from '../../../formats/shot-file.js';
import { makeThrow, throwAt } from '../../../game/dice/index.js';
import { type BySeat, bySeat, opponentOf, SEATS } from '../../../game/rules/index.js';
import type { GameReport, Report, Roll } from '../../../verify/index.js';
import { useText } from '../../i18n.js';
import { CopyButton } from '../../ui/copy-button.js';
import { Select } from '../../ui/fields.js';
import { saveFile } from '../../ui/save-file.js';
import { Table } from '../../ui/table.js';
import { byHandText } from './by-hand-text.js';
import type { EvidenceFile } from './evidence.js';

/** The draw, and a roll or two after it. */
const WORKED_THROWS = 4;

interface GameProps {
  readonly game: GameReport;
  readonly names: BySeat<string>;
}

function FileKeys({ game: { fileKeys } }: GameProps): ReactNode {
  const t = useText(byHandText);
  return SEATS.map((seat) => {
    const key = fileKeys?.[seat];
    if (!key) return <p key={seat}>{t('noKey', { file: `${seat}.zip` })}</p>;
    return (
      <div key={seat} className="password">
        <span>
          {seat}.zip <code>{key}</code>
        </span>
        <CopyButton text={key} label={t('copyKey')} className="button compact" />
      </div>
    );
  });
}

function Starts({ game: { offsets, starts }, names }: GameProps): ReactNode {
  if (!offsets || !starts) return null;
  return SEATS.map((seat) => (
    <p key={seat}>
      {names[seat]}:{' '}
      <code>{`(${offsets[seat]} − 1) × 2 + ${offsets[opponentOf(seat)]} = ${starts[seat]}`}</code>
    </p>
  ));
}

function WorkedThrow({ game, roll }: Pick<GameProps, 'game'> & { roll: Roll }): ReactNode {
  const t = useText(byHandText);
  const { white, black } = bySeat((seat) => {
    const [place, sequence] = [roll.places[seat], game.sequences[seat]];
    const dice = place && sequence ? throwAt(sequence, place) : undefined;
    return place && dice ? { place, dice } : undefined;
  });
  return (
    <tr>
      <th scope="row">{t(roll.kind, { number: roll.number })}</th>
      {[white, black].map((source, index) => (
        <td key={SEATS[index]}>
          {source && t('source', { place: source.place, dice: makeThrow(source.dice) })}
        </td>
      ))}
      <td>
        <b>{makeThrow(roll.dice)}</b>
      </td>
    </tr>
  );
}

/** The arithmetic of the game's first die, with its own numbers. Undefined where a throw takes one line only. */
function firstSum({
  rolls: [roll],
  sequences,
}: GameReport): Record<'white' | 'black' | 'sum' | 'remainder' | 'die', number> | undefined {
  const { white, black } = bySeat((seat) => throwAt(sequences[seat] ?? '', roll?.places[seat] ?? 0)?.[0]);
  if (!white || !black) return undefined;
  const remainder = (white + black) % 6;
  return { white, black, sum: white + black, remainder, die: remainder + 1 };
}

function Steps({ game, names, archive }: GameProps & { archive: string }): ReactNode {
  const t = useText(byHandText);
  const sum = firstSum(game);
  const { white, black } = game.sequences;
  const worked = game.rolls.filter(({ fromDraw }) => !fromDraw).slice(0, WORKED_THROWS);
  return (
    <ol className="by-hand-steps">
      <li>{t(game.fileKeys ? 'openLocked' : 'open', { archive })}</li>
      {game.fileKeys && (
        <li>
          <p>{t('openFiles')}</p>
          <FileKeys game={game} names={names} />
          {white && black && (
            <button
              type="button"
              className="button compact"
              onClick={() => saveFile(archive.replace(/\.zip$/, '.txt'), makeShotFile({ white, black }))}
            >
              <Download />
              {t('asText')}
            </button>
          )}
        </li>
      )}
      <li>
        <p>{t('starts')}</p>
        <Starts game={game} names={names} />
      </li>
      <li>
        <p>{sum ? t('add', sum) : t('read')}</p>
        <Table headings={['', ...SEATS.map((seat) => t('line', { seat })), t('dice')]}>
          {worked.map((roll) => (
            <WorkedThrow key={`${roll.kind} ${roll.number} ${roll.seat}`} game={game} roll={roll} />
          ))}
        </Table>
      </li>
      <li>{t('goOn')}</li>
    </ol>
  );
}

/** How to check a game with 7-Zip and a pencil, told with that game's own files and numbers. */
export function ByHand({ report, files }: { report: Report; files: readonly EvidenceFile[] }): ReactNode {
  const t = useText(byHandText);
  const archiveOf = ({ game }: GameReport): string | undefined =>
    files.find((file) => file.kind === 'archive' && file.game === game)?.name;
  const games = report.games.filter((game) => game.rolls.length > 0 && archiveOf(game));
  const [chosen, setChosen] = useState<number>();
  const game = games.find((candidate) => candidate.game === chosen) ?? games[0];
  if (!game || report.failure) return null;
  return (
    <section className="stack tight by-hand">
      <h3>{t('title')}</h3>
      {games.length > 1 && (
        <Select
          label={t('whichGame')}
          options={games.map((option) => option.game)}
          value={game.game}
          labelOf={(number) => t('game', { number })}
          onChange={setChosen}
        />
      )}
      <Steps
        game={game}
        names={bySeat((seat) => report.match?.names[seat] ?? '')}
        archive={archiveOf(game) ?? ''}
      />
    </section>
  );
}
