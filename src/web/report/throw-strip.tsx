import './report.css';
import { type ReactNode, useEffect, useRef } from 'react';
import { makeThrow } from '../../game/dice/index.js';
import type { Throw } from '../../game/rules/index.js';
import { useText } from '../i18n.js';
import { reportText } from './text.js';

/** One throw of a sequence, and what became of it. */
export interface Cell {
  readonly place: number;
  /** Undefined for a bad throw that cannot be read. */
  readonly dice: Throw | undefined;
  /** The draw, or the number of a turn. Undefined for a throw that was not used. */
  readonly use: 'draw' | number | undefined;
  readonly isStart: boolean;
  /** Whether the check failed here. */
  readonly isBad?: boolean;
  readonly isSelected?: boolean;
  readonly onSelect?: (() => void) | undefined;
}

function Throwing({ cell }: { cell: Cell }): ReactNode {
  const t = useText(reportText);
  const { place, dice, use, isStart, isBad, isSelected, onSelect } = cell;
  const face = {
    className: 'throw',
    'data-use': typeof use === 'number' ? 'turn' : use,
    'data-start': isStart,
    'data-bad': isBad,
    children: (
      <>
        <small>{place}</small> {dice ? makeThrow(dice) : '?'}
        {isBad && <span className="visually-hidden">, {t('failed')}</span>}
        {use && (
          <span className="visually-hidden">
            , {use === 'draw' ? t('theDraw') : t('turn', { number: use })}
          </span>
        )}
      </>
    ),
  };
  return onSelect ? (
    <button type="button" aria-current={isSelected} onClick={onSelect} {...face} />
  ) : (
    <span {...face} />
  );
}

export function ThrowStrip({
  title,
  cells,
  rest = 0,
}: {
  title: ReactNode;
  cells: readonly Cell[];
  rest?: number;
}): ReactNode {
  const t = useText(reportText);
  const list = useRef<HTMLOListElement>(null);
  const selected = cells.findIndex(({ isSelected, isBad }) => isSelected || isBad);
  useEffect(() => {
    const item = list.current?.children[selected];
    if (item instanceof HTMLElement)
      list.current?.scrollTo({ left: item.offsetLeft - list.current.clientWidth / 2 });
  }, [selected]);
  return (
    <figure className="throw-strip">
      <figcaption className="label">{title}</figcaption>
      <ol ref={list}>
        {cells.map((cell) => (
          <li key={cell.place}>
            <Throwing cell={cell} />
          </li>
        ))}
        {rest > 0 && <li className="throw-rest">{t('moreThrows', { rest })}</li>}
      </ol>
    </figure>
  );
}

export function StripLegend({
  hasStart,
  hasBad = false,
}: {
  hasStart: boolean;
  hasBad?: boolean;
}): ReactNode {
  const t = useText(reportText);
  return (
    <p className="strip-legend">
      {hasStart && (
        <span>
          <i className="throw" data-start /> {t('legendStart')}
        </span>
      )}
      <span>
        <i className="throw" data-use="draw" /> {t('theDraw')}
      </span>
      <span>
        <i className="throw" data-use="turn" /> {t('legendUsed')}
      </span>
      {hasBad && (
        <span>
          <i className="throw" data-bad /> {t('failed')}
        </span>
      )}
    </p>
  );
}
