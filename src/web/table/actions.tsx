import { Check, Dices, FastForward, type LucideIcon, Play, Square, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { tableText } from './text.js';
import type { Deed, OwnTurn } from './use-turn.js';

const BUTTONS = {
  roll: { icon: Dices, shortcut: 'R' },
  confirm: { icon: Check, shortcut: 'C' },
  double: { shortcut: 'D' },
  undo: { icon: Undo2, shortcut: 'U' },
  finish: { icon: FastForward, shortcut: 'F' },
  stopFinishing: { icon: Square, shortcut: 'F' },
  backToGame: { icon: Play, shortcut: 'Escape' },
  showPanel: {},
} as const;

interface ActionButtonProps {
  readonly name: keyof typeof BUTTONS;
  readonly isMain?: boolean;
  readonly onPress: Deed;
}

/** Never `disabled`, which would throw away a keyboard's place between two turns. */
export function ActionButton({ name, isMain, onPress }: ActionButtonProps): ReactNode {
  const t = useText(tableText);
  const { icon: Icon, shortcut }: { icon?: LucideIcon; shortcut?: string } = BUTTONS[name];
  return (
    <button
      type="button"
      className={isMain ? 'button primary' : 'button'}
      aria-keyshortcuts={shortcut}
      aria-disabled={!onPress}
      onClick={onPress}
    >
      {Icon && <Icon />}
      {t(name)}
    </button>
  );
}

/** The two buttons that play the game. */
export function TurnButtons({ turn, hasCube }: { turn: OwnTurn; hasCube: boolean }): ReactNode {
  const main = turn.draft ? 'confirm' : 'roll';
  const possible = (['stopFinishing', 'undo', 'double', 'finish'] as const).find((name) => turn[name]);
  const other = possible ?? (turn.draft || !hasCube ? 'undo' : 'double');
  return (
    <>
      <ActionButton key={other} name={other} onPress={turn[other]} />
      <ActionButton name={main} isMain onPress={turn[main]} />
    </>
  );
}
