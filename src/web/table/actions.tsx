import { Check, Dices, type LucideIcon, Square, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useText } from '../i18n.js';
import { tableText } from './text.js';
import { type Intent, isResignation, outlastsTurn, type Questions } from './use-question.js';
import type { Deed, OwnTurn } from './use-turn.js';

interface ButtonKind {
  /** The style sheets give each place a rectangle of its own, which nothing else ever takes. */
  readonly place: 'step' | 'confirm' | 'call' | 'refuse' | 'consent' | 'yes';
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly isMain?: boolean;
  /** It stands in Roll's place only for a while. */
  readonly isGuest?: true;
  /** It does nothing but ask about this. */
  readonly asks?: Intent['type'];
}

/** Only Confirm and Yes do what cannot be undone, and each waits for the player to prepare it somewhere else. */
const BUTTONS = {
  roll: { place: 'step', icon: Dices, shortcut: 'R', isMain: true },
  undo: { place: 'step', icon: Undo2, shortcut: 'U' },
  stopFinishing: { place: 'step', icon: Square, shortcut: 'Escape', isGuest: true },
  cancel: { place: 'step', shortcut: 'Escape', isGuest: true },
  backToGame: { place: 'step', shortcut: 'Escape', isMain: true, isGuest: true },
  showPanel: { place: 'step', isMain: true, isGuest: true },
  double: { place: 'call', shortcut: 'D', asks: 'double' },
  finish: { place: 'call', shortcut: 'F', asks: 'finish' },
  drop: { place: 'refuse', asks: 'drop' },
  decline: { place: 'refuse', asks: 'decline-resignation' },
  take: { place: 'consent', asks: 'take' },
  accept: { place: 'consent', asks: 'accept-resignation' },
  confirm: { place: 'confirm', icon: Check, shortcut: 'C', isMain: true },
  yes: { place: 'yes', shortcut: 'Y' },
} satisfies Record<string, ButtonKind>;
type ButtonName = keyof typeof BUTTONS;
type Offered = readonly [name: ButtonName, onPress: Deed];

interface ActionsProps {
  readonly turn: OwnTurn;
  readonly questions: Questions;
  readonly isSeated: boolean;
  readonly hasCube: boolean;
  /** The way back, while the player looks at something other than the game as it stands. */
  readonly wayBack: Offered | undefined;
  readonly isCovered: boolean;
  /** The prompt. */
  readonly children: ReactNode;
}

function buttonsFor({ turn, questions, isSeated, hasCube, wayBack }: ActionsProps): Offered[] {
  const intent = questions.question?.intent;
  const own = (name: ButtonName & keyof OwnTurn): Offered => [name, turn[name]];
  const cancel: Offered = ['cancel', questions.withdraw];
  const yes: Offered[] = intent ? [['yes', turn.agree]] : [];
  if (isResignation(intent)) return [cancel, ...yes];
  if (wayBack) return [wayBack];
  if (!isSeated) return [];
  if (turn.offer === 'double') return [own('drop'), own('take'), ...yes];
  if (turn.offer === 'resignation') return [own('decline'), own('accept'), ...yes];
  const step = own(turn.stopFinishing ? 'stopFinishing' : turn.draft ? 'undo' : 'roll');
  const call = own(turn.double || (hasCube && !turn.finish) ? 'double' : 'finish');
  return [call, outlastsTurn(intent) ? cancel : step, own('confirm'), ...yes];
}

/** The buttons that play the game. None is ever `disabled`, which would throw away a keyboard's place. */
export function Actions(props: ActionsProps): ReactNode {
  const t = useText(tableText);
  const asked = props.questions.question?.intent.type;
  const buttons = buttonsFor(props);
  return (
    <div
      className="actions"
      tabIndex={-1}
      inert={props.isCovered}
      data-answering={buttons.some(([name]) => BUTTONS[name].place === 'consent')}
      data-asking={asked !== undefined}
    >
      {buttons.map(([name, onPress]) => {
        const { place, icon: Icon, shortcut, isMain, isGuest, asks }: ButtonKind = BUTTONS[name];
        return (
          <button
            key={name}
            type="button"
            className={isMain ? 'button primary' : name === 'yes' ? 'button yes' : 'button'}
            style={{ gridArea: place }}
            data-action={name}
            data-guest={isGuest}
            aria-keyshortcuts={shortcut}
            aria-pressed={asks && asks === asked}
            aria-disabled={!onPress}
            onClick={onPress}
          >
            {Icon && <Icon />}
            {name === 'yes' ? asked && t(`yes-${asked}`) : t(name)}
          </button>
        );
      })}
      {props.children}
    </div>
  );
}
