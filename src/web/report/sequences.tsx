import type { ReactNode } from 'react';
import { makeThrow, parseThrow, throwAt, throwsOf } from '../../game/dice/index.js';
import { SEATS, type Seat } from '../../game/rules/index.js';
import type { Failure, GameReport, Roll } from '../../verify/index.js';
import { useText } from '../i18n.js';
import type { Names } from '../table/wording.js';
import { rollAt } from './replayed-game.js';
import { type ReportText, reportText } from './text.js';
import { type Cell, StripLegend, ThrowStrip } from './throw-strip.js';

/** Unused throws shown after the last used one, to make plain that the sequence goes on. */
const TAIL = 3;

interface SequencesProps {
  readonly game: GameReport;
  readonly names: Names;
  readonly seq: number;
  /** The report's, if it is in this game. */
  readonly failure: Failure | null;
  onSeek(seq: number): void;
}

function sourceOf(t: ReportText, { sequences }: GameReport, names: Names, roll: Roll): string {
  if (roll.fromDraw) return t('fromDraw');
  if (roll.shares)
    return t('fromShares', { white: roll.shares.white ?? '?', black: roll.shares.black ?? '?' });
  if (roll.n !== null) return t('fromSeed', { n: roll.n });
  const parts = SEATS.flatMap((seat) => {
    const [place, sequence] = [roll.places[seat], sequences[seat]];
    const dice = place !== null && sequence ? throwAt(sequence, place) : undefined;
    return place === null
      ? []
      : t('fromSequence', { place, name: names[seat], dice: dice ? makeThrow(dice) : '?' });
  });
  return `${parts.join(' + ')}.${parts.length > 1 ? ` ${t('mixingRule')}` : ''}`;
}

/** Where the roll on the board came from. */
export function RollSource({ game, names, seq }: Omit<SequencesProps, 'onSeek' | 'failure'>): ReactNode {
  const t = useText(reportText);
  const roll = rollAt(game, seq);
  return (
    <p className="roll-source">
      {roll && (
        <b>{`${roll.kind === 'draw' ? t('theDraw') : t('turn', { number: roll.number })}, ${makeThrow(roll.dice)}: `}</b>
      )}
      {roll ? sourceOf(t, game, names, roll) : t('pickThrow')}
    </p>
  );
}

/** Every throw that a game used, each leading to its move: in both sequences, or in one line where there are none. */
export function Sequences({ game, names, seq, failure, onSeek }: SequencesProps): ReactNode {
  const t = useText(reportText);
  const { rolls, sequences, starts, offsets } = game;
  const usedBy = (index: number): Pick<Cell, 'use' | 'isSelected' | 'onSelect'> => {
    const roll = rolls[index];
    if (!roll) return { use: undefined };
    return {
      use: roll.kind === 'draw' ? 'draw' : roll.number,
      isSelected: seq === index + 1,
      onSelect: () => onSeek(index + 1),
    };
  };

  const strip = (seat: Seat): ReactNode => {
    const throws = throwsOf(sequences[seat] ?? '');
    if (throws.length === 0 || !starts || !offsets) return null;
    const last = Math.max(starts[seat], ...rolls.map(({ places }) => places[seat] ?? 0));
    const cells = throws.slice(0, last + TAIL).map((dice, index): Cell => {
      const place = index + 1;
      return {
        place,
        dice,
        isStart: place === starts[seat],
        ...usedBy(rolls.findIndex(({ places }) => places[seat] === place)),
      };
    });
    const title = t('sequenceOf', { name: names[seat], offset: offsets[seat], start: starts[seat] });
    return <ThrowStrip key={seat} title={title} cells={cells} rest={throws.length - cells.length} />;
  };
  const numbered = rolls.flatMap(({ n, dice, fromDraw }, index): Cell[] =>
    n === null || fromDraw
      ? []
      : [{ place: n, dice, isStart: false, isBad: n === failure?.roll, ...usedBy(index) }],
  );
  // The report's rolls stop before a throw that is wrong.
  if (failure?.roll && !numbered.some(({ isBad }) => isBad)) {
    const dice = parseThrow(/\d:\d/.exec(failure.actual)?.[0] ?? '');
    numbered.push({ place: failure.roll, dice, use: undefined, isStart: false, isBad: true });
  }

  return (
    <div className="stack tight">
      <div className="row spread">
        <h3>{t('whereFrom')}</h3>
        <StripLegend hasStart={starts !== null} hasBad={Boolean(failure?.roll)} />
      </div>
      {numbered.length > 0 ? <ThrowStrip title={t('allThrows')} cells={numbered} /> : SEATS.map(strip)}
    </div>
  );
}
